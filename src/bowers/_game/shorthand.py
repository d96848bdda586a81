"""Reading a move, even one whose words make sense only at one point of a game."""

import contextlib
import re
from collections.abc import Sequence
from typing import NamedTuple

from bowers._core.arguments import listing, quote
from bowers._core.cards import JOKER, Card, Rank, Suit, spell
from bowers._core.errors import NotationError
from bowers._core.moves import Call, CardMove, Concealed, DrawCards, Move, OrderUp, Play, as_heard
from bowers._core.notation import find_card, find_suit, normalise, parse_cards, standard_vocabulary
from bowers._engine.position import Position
from bowers._engine.zones import HAND
from bowers._game.phrases import HIDDEN_CARD, find_exchange, in_notation
from bowers._rules.ruleset import Ruleset, check_rules
from bowers._rules.standard_phases import OrderRound
from bowers._rules.table import Table

_BOWER = re.compile(r"\b(?:the )?(right|left)(?: bower)?\b")


def parse_move(text: str, *, rules: Ruleset | None = None) -> Move:
    """Read a move, in any case and spacing. A plug-in's own moves need its ``rules``.

    >>> print(parse_move("Pick it up"), parse_move("play 10♠"), sep=", ")
    order-up, play TS

    Raises:
        NotationError: If the text is not a move.
    """
    if not isinstance(text, str):
        raise TypeError(f"expected the text of a move, not {quote(text)}")
    if rules is None:
        return standard_vocabulary().read(text)
    return check_rules(rules)._plan.read_move(text)


def read_move(position: Position, text: str) -> Move:
    """Parse the mover's text. The answer, or the error, depends only on what they see."""
    with contextlib.suppress(NotationError):  # Most text is plain notation, which needs no table.
        return position.deal.plan.read_move(text)
    table = Table(position, False)
    reader = MoveReader(
        rules=table.rules,
        phase=position.phase_name(),
        offered=position.legal,
        trump=table.trump,
        upcard=table.upcard,
        hand_size=table.count(HAND[table.turn]),
    )
    move, *others = reader.read(text)
    if others:
        raise NotationError(f"{quote(text)} is not a move: give one card at a time")
    return move


def hidden_move(rules: Ruleset, verb: str) -> Concealed | None:
    """Return what the opponent hears of a move with this verb, if its card stays face down."""
    for move in map(as_heard, rules._plan.moves):
        if isinstance(move, Concealed) and verb == normalise(move.kind.verb, "a verb"):
            return move
    return None


class MoveReader(NamedTuple):
    """Reads text by what the mover can see. The engine is left to judge what is legal."""

    rules: Ruleset
    phase: str
    offered: Sequence[Move]
    trump: Suit | None
    upcard: Card | None
    hand_size: int

    def read(self, text: str) -> list[Move]:
        """Return the move that text means, or one for each card if it names several."""
        try:
            return [self.rules._plan.read_move(text)]
        except NotationError as error:
            unread = error
        words = in_notation(normalise(text, "a move").rstrip(".! "))
        # This comes before the bowers, since a plug-in's move may say "left" or "right".
        if move := self._find(words):
            return [move]
        words = _BOWER.sub(lambda found: str(self._bower(found[1], text)).lower(), words)
        move = self._bid(words, text) or self._draw(words, text) or self._concealed(words)
        if move := move or self._find(words):
            return [move]
        if cards := _cards_in(words):
            return [self._only_move_with(card, text) for card in cards]
        if moves := self._verb_and_cards(words):
            return moves
        raise unread

    def _find(self, notation: str) -> Move | None:
        try:
            return self.rules._plan.read_move(notation)
        except NotationError:
            return None

    def _bower(self, side: str, text: str) -> Card:
        if self.trump is None:
            raise NotationError(f"{quote(text)} is not a move: there are no bowers without a trump")
        ranked = self.rules._plan.ranking(self.trump).suits[self.trump]
        trumps = [card for card in ranked if card != JOKER]
        right, left = Card(Rank.JACK, self.trump), Card(Rank.JACK, self.trump.same_colour)
        if side == "left" and left in trumps:
            return left
        if side == "right" and (left in trumps or trumps[:1] == [right]):
            return right
        raise NotationError(f"{quote(text)} is not a move: these rules have no bowers")

    def _bid(self, words: str, text: str) -> Move | None:
        """Read "order up hearts", or a bare suit in a phase that has bids."""
        suit = find_suit(words.removeprefix("order up "))
        if suit is None:
            return None
        is_order_round = self.phase == OrderRound.name
        upcard = self.upcard if is_order_round or OrderUp() in self.offered else None
        if words.startswith("order up "):
            if upcard is not None and upcard.suit is not suit:
                raise NotationError(
                    f"{quote(text)} is not a move: the upcard is {upcard}, so only "
                    f"{upcard.suit.name.lower()} can be ordered up"
                )
            return OrderUp()
        is_upcards_suit = upcard is not None and upcard.suit is suit
        if is_upcards_suit and (is_order_round or Call(suit) not in self.offered):
            return OrderUp()
        return Call(suit) if self._has_bids() else None

    def _has_bids(self) -> bool:
        moves = [*self.offered, *declared_moves(self.rules, self.phase)]
        return any(isinstance(move, Call | OrderUp) for move in moves)

    def _draw(self, words: str, text: str) -> Move | None:
        """Read a draw that says how many cards it takes."""
        exchange = find_exchange(words)
        if exchange is None or exchange.verb != DrawCards.verb:
            return None
        lacking = self.rules.tricks - self.hand_size
        if DrawCards() in self.offered and exchange.number != lacking:
            raise NotationError(
                f"{quote(text)} is not a move: a draw replaces the discards, which number {lacking}"
            )
        return DrawCards()

    def _concealed(self, words: str) -> Move | None:
        """Read a report of a move whose card stayed face down, such as "discard a card"."""
        for phrase in HIDDEN_CARD:
            if words.endswith(f" {phrase}"):
                return hidden_move(self.rules, words.removesuffix(f" {phrase}"))
        return None

    def _verb_and_cards(self, words: str) -> list[Move]:
        """Read a verb and its cards: as one move of a plug-in's, or else as a move for each."""
        verb, _, rest = words.partition(" ")
        cards = _cards_in(rest)
        if verb == Play.verb:  # "Play the jack of hearts, the right bower" names one card twice.
            cards = tuple(dict.fromkeys(cards))
        if len(cards) > 1:
            for order in (cards, sorted(cards)):
                if move := self._find(f"{verb} {spell(order)}"):
                    return [move]
        try:
            return [self.rules._plan.read_move(f"{verb} {card}") for card in cards]
        except NotationError:
            return []

    def _only_move_with(self, card: Card, text: str) -> Move:
        """Return what a bare card means, even if that move will be refused."""
        offered = [move for move in self.offered if isinstance(move, CardMove)]
        if not offered:
            return Play(card)
        meanings: list[Move] = [move for move in offered if move.card == card]
        if not meanings:
            verbs = dict.fromkeys(move.verb for move in offered)
            meanings = [self.rules._plan.read_move(f"{verb} {card}") for verb in verbs]
        if len(meanings) > 1:
            choices = listing(f"'{move}'" for move in meanings)
            raise NotationError(f"{quote(text)} could be {choices}: say which")
        return meanings[0]


def declared_moves(rules: Ruleset, phase_name: str) -> list[Move]:
    """Return every move that the phases of some name can ever offer."""
    phases = [phase for phase in rules._plan.phases if phase.name == phase_name]
    return list(dict.fromkeys(move for phase in phases for move in phase.all_moves(rules.deck)))


def _cards_in(words: str) -> tuple[Card, ...]:
    try:
        return (card,) if (card := find_card(words)) else parse_cards(words)
    except NotationError:
        return ()
