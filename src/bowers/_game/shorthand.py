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
from bowers._rules.ruleset import Ruleset, check_rules
from bowers._rules.standard_phases import OrderRound
from bowers._rules.table import Table

_COUNTS = {"no": 0, "a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
# What the narration says of a move, and the same in the words that the rest of this file reads.
_REWORDINGS = {
    r"^(call|choose|defend|discard|draw|go|keep|lead|order|pass|play|swap|take|throw)e?s\b": r"\1",
    r'^choose "(.+)"(?: with( .+))?$': r"\1\2",
    r"^lead ": "play ",
    r"^(take .+) from the market$": r"\1",
    r"^defend alone$": "alone",
    r"^(?:choose to )?use the dummy$": "take dummy",
    r"^(keep|swap|throw in) the hand(?: for the unseen one)?$": r"\1",
}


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


def read_move(position: Position, text: str, *, at_table: bool = False) -> Move:
    """Parse the mover's text. The answer, or the error, depends only on what they see."""
    with contextlib.suppress(NotationError):
        return position.deal.plan.read_move(text)
    table = Table(position, False)
    held = table.count(HAND[table.turn])
    phase = position.phase_name()
    move, *others = MoveReader(
        table.rules, phase, position.legal, table.trump, table.upcard, held, at_table
    ).read(text)
    if others:
        raise NotationError(f"{quote(text)} is not a move: give one card at a time")
    return move


def find_count(words: str) -> tuple[str, int] | None:
    """Return the verb and the number in words such as "draw 2" or "discards a card"."""
    found = re.fullmatch(rf"(draw|discard)s? ([0-9]|{'|'.join(_COUNTS)})(?: cards?)?", words)
    if found is None:
        return None
    return found[1], _COUNTS[found[2]] if found[2] in _COUNTS else int(found[2])


class MoveReader(NamedTuple):
    """Reads text by what the mover can see. The engine is left to judge what is legal."""

    rules: Ruleset
    phase: str
    offered: Sequence[Move]
    trump: Suit | None
    upcard: Card | None
    held: int  # The size of the mover's hand.
    at_table: bool = True  # If so, a bare card is an attempt to play it, even during bidding.

    def read(self, text: str) -> list[Move]:
        """Return the move that text means, or one for each card if it names several."""
        try:
            return [self.rules._plan.read_move(text)]
        except NotationError as error:
            unread = error
        words = normalise(text, "a move").rstrip(".! ")
        for said, meant in _REWORDINGS.items():
            words = re.sub(said, meant, words)
        with contextlib.suppress(NotationError):  # A plug-in's move may say "left" or "right".
            return [self.rules._plan.read_move(words)]
        bower = r"\b(?:the )?(right|left)(?: bower)?\b"
        words = re.sub(bower, lambda found: str(self._bower(found[1], text)).lower(), words)
        move = self._bid(words, text) or self._draw(words, text) or self._concealed(words)
        if moves := [move] if move else self._with_cards(words, text):
            return moves
        raise unread

    def _bower(self, side: str, text: str) -> Card:
        if self.trump is None:
            raise NotationError(f"{quote(text)} is not a move: there are no bowers without a trump")
        trumps = [c for c in self.rules._plan.ranking(self.trump).suits[self.trump] if c != JOKER]
        right, left = Card(Rank.JACK, self.trump), Card(Rank.JACK, self.trump.same_colour)
        if left not in trumps and (side == "left" or trumps[:1] != [right]):
            raise NotationError(f"{quote(text)} is not a move: these rules have no bowers")
        return left if side == "left" else right

    def _bid(self, words: str, text: str) -> Move | None:
        """Read "order up hearts", or a bare suit in a phase that has bids."""
        upcard, is_ordering = self.upcard, self.phase == OrderRound.name
        if suit := find_suit(words.removeprefix("order up ")):
            is_upcards = upcard is not None and upcard.suit is suit
            may_order = is_ordering or OrderUp() in self.offered
            if words.startswith("order up "):
                if may_order and upcard and not is_upcards:
                    raise NotationError(
                        f"{quote(text)} is not a move: the upcard is {upcard}, so only "
                        f"{upcard.suit.name.lower()} can be ordered up"
                    )
                return OrderUp()
            if is_upcards and may_order and (is_ordering or Call(suit) not in self.offered):
                return OrderUp()
            phases = (phase for phase in self.rules._plan.phases if phase.name == self.phase)
            declared = [move for phase in phases for move in phase.all_moves(self.rules.deck)]
            if any(isinstance(move, Call | OrderUp) for move in (*self.offered, *declared)):
                return Call(suit)
        return None

    def _draw(self, words: str, text: str) -> Move | None:
        verb, count = find_count(words) or ("", 0)
        if verb != DrawCards.verb:
            return None
        if DrawCards() in self.offered and count != (lacking := self.rules.tricks - self.held):
            raise NotationError(
                f"{quote(text)} is not a move: a draw replaces the discards, which number {lacking}"
            )
        return DrawCards()

    def _concealed(self, words: str) -> Move | None:
        """Read a report of a move whose card stayed face down, such as "discard a card"."""
        if found := re.fullmatch(r"(.+) a (?:hidden )?card", words):
            for move in map(as_heard, self.rules._plan.moves):
                if isinstance(move, Concealed) and found[1] == normalise(move.kind.verb, "a verb"):
                    return move
        return None

    def _with_cards(self, words: str, text: str) -> list[Move]:
        """Read cards, with or without a verb before them."""
        with contextlib.suppress(NotationError):
            return [self.rules._plan.read_move(words)]
        verb, _, rest = words.partition(" ")
        if cards := _cards_in(words):
            return [self._only_move_with(card, text) for card in cards]
        cards = _cards_in(rest)
        if verb == Play.verb:  # "Play the jack of hearts, the right bower" names one card twice.
            cards = tuple(dict.fromkeys(cards))
        for order in (cards, sorted(cards)) if len(cards) > 1 else ():
            with contextlib.suppress(NotationError):  # A plug-in's one move may name them all.
                return [self.rules._plan.read_move(f"{verb} {spell(order)}")]
        with contextlib.suppress(NotationError):
            return [self.rules._plan.read_move(f"{verb} {card}") for card in cards]
        return []

    def _only_move_with(self, card: Card, text: str) -> Move:
        """Return what a bare card means, even if that move will be refused."""
        offered = [move for move in self.offered if isinstance(move, CardMove)]
        matching = [move for move in offered if move.card == card]
        if len(matching) == 1:
            return matching[0]
        spellings = [*map(str, matching)] or [f"{move.verb} {card}" for move in offered]
        if len(set(spellings)) > 1:
            choices = listing(f"'{spelling}'" for spelling in dict.fromkeys(spellings))
            raise NotationError(f"{quote(text)} could be {choices}: say which")
        if not spellings and not self.at_table:
            raise NotationError(f"{quote(text)} is not a move in the {self.phase} phase")
        return self.rules._plan.read_move(spellings[0]) if spellings else Play(card)


def _cards_in(words: str) -> tuple[Card, ...]:
    try:
        return (card,) if (card := find_card(words)) else parse_cards(words)
    except NotationError:
        return ()
