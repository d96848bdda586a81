"""The phases that most variants are made of: two rounds of bidding, discarding, and tricks."""

# Compiled by mypyc.
from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Final, cast

from bowers._core.arguments import listing
from bowers._core.bits import NO_CARD
from bowers._core.cards import JOKER, SUITS, Card, Rank, Suit
from bowers._core.english import suit_in_words
from bowers._core.errors import RulesetError
from bowers._core.masks import mask_of
from bowers._core.moves import Call, CardMove, Discard, Move, OrderUp, Pass, Play
from bowers._core.native import i64, mypyc_attr
from bowers._engine.plan import DISCARD_DOWN, DISCARD_ONE, NO_SHORTCUT, TRICK_PLAY
from bowers._engine.play import (
    DISCARD_MOVES,
    PLAY_MOVES,
    fails_to_follow,
    legal_discards,
    legal_plays,
    next_to_discard,
    play_card,
)
from bowers._engine.slots import HAND_SLOT, UPCARD_SLOT, player_or_none
from bowers._engine.zones import TURNED_DOWN, UPCARD
from bowers._rules.phase import Phase
from bowers._rules.table import Table

if TYPE_CHECKING:
    from bowers._rules.ruleset import Ruleset

_PASS: Final[object] = Pass  # Compiled, a constant is quicker to find than an imported name.
_ONLY_PASS: Final[tuple[Move, ...]] = (Pass(),)
_FIRST_ROUND: Final[tuple[Move, ...]] = (*_ONLY_PASS, OrderUp())
_CALLS: Final[tuple[Move, ...]] = tuple([Call(suit) for suit in SUITS])
_CALLS_BUT: Final = [_CALLS[:suit] + _CALLS[suit + 1 :] for suit in range(len(SUITS))]


@mypyc_attr(allow_interpreted_subclasses=True)
class OrderRound(Phase):
    """The ``"order"`` phase: the nondealer, then the dealer, may order up the upcard."""

    name: ClassVar[str] = "order"

    def all_moves(self, deck: tuple[Card, ...]) -> Iterable[Move]:
        return _FIRST_ROUND

    def legal_moves(self, table: Table) -> Iterable[Move]:
        return _FIRST_ROUND

    def apply(self, table: Table, move: Move) -> int | None:
        if type(move) is _PASS:
            return self._next_bidder(table)
        table.set_maker(table.turn)
        table.set_trump(_upcard_suit(table))
        return None

    def check(self, rules: Ruleset) -> None:
        if not any(entry[0] == UPCARD for entry in rules.layout):
            raise RulesetError("OrderRound needs an upcard, and the layout deals none")

    def _next_bidder(self, table: Table) -> int | None:
        return None if _bids_last(table) else 1 - table.turn


@mypyc_attr(allow_interpreted_subclasses=True)
class CallRound(Phase):
    """The ``"call"`` phase: the nondealer, then the dealer, may name trump.

    It is skipped if there is a maker already. Any upcard is turned down, and its suit
    cannot be called. Under stick-the-dealer, the dealer cannot pass.
    """

    name: ClassVar[str] = "call"

    def all_moves(self, deck: tuple[Card, ...]) -> Iterable[Move]:
        return _ONLY_PASS + _CALLS

    def begin(self, table: Table) -> int | None:
        if table.maker is not None:
            return None
        table.move_all(UPCARD, TURNED_DOWN)
        return table.nondealer

    def legal_moves(self, table: Table) -> Iterable[Move]:
        barred = _upcard_suit(table)
        calls = _CALLS if barred is None else _CALLS_BUT[SUITS.index(barred)]
        return calls if self._is_stuck(table) else _ONLY_PASS + calls

    def apply(self, table: Table, move: Move) -> int | None:
        if isinstance(move, Call):
            table.set_maker(table.turn)
            table.set_trump(move.suit)
            return None
        bidder = self._next_bidder(table)
        if bidder is None:
            table.pass_out()
        return bidder

    def explain(self, table: Table, move: Move) -> str | None:
        options = listing(table._position.legal)  # With any that house rules add or take away.
        if isinstance(move, Pass) and self._is_stuck(table):
            seat = "dealer" if table.turn == table.dealer else "nondealer"
            return f"the {seat} is stuck, so you must {options}"
        if isinstance(move, Call) and move.suit is _upcard_suit(table):
            return f"{suit_in_words(move.suit)} were turned down, so you may {options}"
        return None

    def _next_bidder(self, table: Table) -> int | None:
        return None if _bids_last(table) else 1 - table.turn

    def _is_stuck(self, table: Table) -> bool:
        return self._next_bidder(table) is None and table.rules.stick_the_dealer


def _bids_last(table: Table) -> bool:
    """Tell whether a pass would end the round: there has been one, or the mover bids second.

    Neither the seat nor the count of moves tells, since a house rule may have the dealer
    begin, or add a move that keeps the turn.
    """
    link = table._position
    while link.moves_in_phase and link.parent is not None:
        # A move that is still being applied has not been counted.
        if type(link.move) is _PASS and link.moves_in_phase > link.parent.moves_in_phase:
            return True
        link = link.parent
    return link.turn != table._position.turn


def _upcard_suit(table: Table) -> Suit | None:
    upcard = table.upcard
    return None if upcard is None else upcard.suit


@mypyc_attr(allow_interpreted_subclasses=True)
class DiscardDown(Phase):
    """A ``"discard"`` phase: the nondealer, then the dealer, discards any spare cards.

    Each goes down to as many cards as there are tricks, one move a card. Face-up and
    covered cards count, though only cards in hand can go.
    """

    name: ClassVar[str] = "discard"

    def all_moves(self, deck: tuple[Card, ...]) -> Iterable[Move]:
        return DISCARD_MOVES.moves(mask_of(deck))

    def begin(self, table: Table) -> int | None:
        return self._next_to_discard(table)

    # `Any` lets a subclass declare that it returns other moves too.
    def legal_moves(self, table: Table) -> Iterable[Discard | Any]:
        return legal_discards(table._position)

    def apply(self, table: Table, move: Move) -> int | None:
        table.discard(cast("Discard", move).card)
        return self._next_to_discard(table)

    def _next_to_discard(self, table: Table) -> int | None:
        return player_or_none(next_to_discard(table._position))

    def _shortcut(self) -> int:
        kind = type(self)
        same = kind.apply is DiscardDown.apply and kind.legal_moves is DiscardDown.legal_moves
        return DISCARD_DOWN if same else NO_SHORTCUT


@mypyc_attr(allow_interpreted_subclasses=True)
class DealerDiscard(DiscardDown):
    """A ``"discard"`` phase: the dealer takes an ordered upcard, and discards one card.

    It is skipped if the upcard was turned down.
    """

    def begin(self, table: Table) -> int | None:
        position, dealer = table._changing(), table.dealer
        source, hand = position.deal.plan.slots[UPCARD_SLOT], HAND_SLOT + dealer
        upcard = position.cards_in(source)
        if not upcard:
            return None
        position.move_cards(upcard, source, position.deal.plan.slots[hand], 0, 0)
        return dealer

    def apply(self, table: Table, move: Move) -> int | None:
        table.discard(cast("Discard", move).card)
        return None

    def _shortcut(self) -> int:
        kind = type(self)
        same = kind.apply is DealerDiscard.apply and kind.legal_moves is DiscardDown.legal_moves
        return DISCARD_ONE if same else NO_SHORTCUT


@mypyc_attr(allow_interpreted_subclasses=True)
class TrickPlay(Phase):
    """The ``"play"`` phase: the nondealer leads, and each trick's winner leads the next.

    Players use their hands and their face-up cards, and must follow suit. It ends after
    the ruleset's number of tricks.

    A subclass may change who begins, narrow ``legal_moves``, or act after ``apply``.

    Attributes:
        follow_suit: Clear this in a subclass to let players ignore the suit led.
    """

    name: ClassVar[str] = "play"
    follow_suit: ClassVar[bool] = True

    def all_moves(self, deck: tuple[Card, ...]) -> Iterable[Move]:
        return PLAY_MOVES.moves(mask_of(deck))

    # `Any` lets a subclass declare that it returns other moves too.
    def legal_moves(self, table: Table) -> Iterable[Play | Any]:
        position = table._position
        if position.led == NO_CARD or self._follows():
            return legal_plays(position)
        return PLAY_MOVES.moves(position.reach(position.turn))

    def apply(self, table: Table, move: Move) -> int | None:
        position = table._changing()
        card: i64 = cast("Play", move).card._number
        follow_suit = self._follows()
        if not position.reach(position.turn) >> card & 1:
            raise RulesetError("a phase played a card that is not within the mover's reach")
        if follow_suit and fails_to_follow(position, card):
            # Sampling takes a card of another suit as proof of a void.
            raise RulesetError("to let players ignore the suit led, set `follow_suit = False`")
        turn = play_card(position, card, follow_suit)
        return None if position.tricks0 + position.tricks1 == position.deal.plan.tricks else turn

    def is_revoke(self, table: Table, move: Move) -> bool:
        if not (self._follows() and isinstance(move, Play)):
            return False
        return fails_to_follow(table._position, move.card._number)

    def explain(self, table: Table, move: Move) -> str | None:
        led, trump = table.led, table.trump
        if led is None or not isinstance(move, Play) or not self.is_revoke(table, move):
            return None
        position = table._position
        suit_of, spell = position.ranking.suit_of, table._spell or str
        cards = [legal.card for legal in position.legal if isinstance(legal, CardMove)]
        reason = f"{suit_in_words(suit_of[led._number])} were led"
        # A card that has left its printed suit makes the ruling look like a mistake.
        for card in (move.card, led, *cards):
            suit = suit_of[card._number]
            if suit is not card.suit or card == JOKER:
                who, what = "it" if card == move.card else spell(card), _title(card, suit, trump)
                reason = f"{who} is {what}a {suit_in_words(suit)[:-1]} now, and {reason}"
                break
        return f"{reason}, so you must play {listing([spell(card) for card in cards])}"

    def _follows(self) -> bool:
        phase: Any = self  # An instance may have its own setting, which compiled code would miss.
        return bool(phase.follow_suit)

    def _shortcut(self) -> int:
        kind = type(self)
        same = kind.apply is TrickPlay.apply and kind.legal_moves is TrickPlay.legal_moves
        return TRICK_PLAY if same and self._follows() else NO_SHORTCUT


def _title(card: Card, suit: Suit, trump: Suit | None) -> str:
    if card == JOKER:
        return "the joker, "
    return "the left bower, " if card.rank is Rank.JACK and suit is trump else ""
