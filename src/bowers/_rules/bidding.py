"""Making trump: the two rounds of bidding."""

# Compiled by mypyc.
from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar, Final

from bowers._core.arguments import listing
from bowers._core.cards import SUITS, Card, Suit
from bowers._core.errors import RulesetError
from bowers._core.moves import Call, Move, OrderUp, Pass
from bowers._core.native import mypyc_attr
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
            return None if _bids_last(table) else 1 - table.turn
        table.set_maker(table.turn)
        table.set_trump(_upcard_suit(table))
        return None

    def check(self, rules: Ruleset) -> None:
        if not any(entry[0] == UPCARD for entry in rules.layout):
            raise RulesetError("OrderRound needs an upcard, and the layout deals none")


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
        return calls if _is_stuck(table) else _ONLY_PASS + calls

    def apply(self, table: Table, move: Move) -> int | None:
        if isinstance(move, Call):
            table.set_maker(table.turn)
            table.set_trump(move.suit)
        elif _bids_last(table):
            table.pass_out()
        else:
            return 1 - table.turn
        return None

    def explain(self, table: Table, move: Move) -> str | None:
        options = listing(table._position.legal)  # With any that house rules add or take away.
        if isinstance(move, Pass) and _is_stuck(table):
            seat = "dealer" if table.turn == table.dealer else "nondealer"
            return f"the {seat} is stuck, so you must {options}"
        if isinstance(move, Call) and move.suit is _upcard_suit(table):
            return f"{move.suit.name.lower()} were turned down, so you may {options}"
        return None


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


def _is_stuck(table: Table) -> bool:
    return _bids_last(table) and table.rules.stick_the_dealer


def _upcard_suit(table: Table) -> Suit | None:
    upcard = table.upcard
    return None if upcard is None else upcard.suit
