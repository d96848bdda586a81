"""Making trump: the two rounds of bidding."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar, Final

from bowers._core.cards import SUITS, Card
from bowers._core.errors import RulesetError, listing
from bowers._core.moves import Call, Move, OrderUp, Pass
from bowers._core.native import i64, mypyc_attr
from bowers._engine.phase import Phase
from bowers._engine.plan import NO_CARD, NO_TRUMP, NOBODY
from bowers._engine.position import Position
from bowers._engine.ruleset import Ruleset
from bowers._engine.table import Table
from bowers._engine.zones import UPCARD

_ONLY_PASS: Final[tuple[Move, ...]] = (Pass(),)
_FIRST_ROUND: Final[tuple[Move, ...]] = (*_ONLY_PASS, OrderUp())
_CALLS: Final[tuple[Move, ...]] = tuple([Call(suit) for suit in SUITS])
_CALLS_BUT: Final = [_CALLS[:suit] + _CALLS[suit + 1 :] for suit in range(NO_TRUMP + 1)]


@mypyc_attr(allow_interpreted_subclasses=True)
class OrderRound(Phase):
    """The ``"order"`` phase: the nondealer, then the dealer, may order up the upcard."""

    name: ClassVar[str] = "order"

    def all_moves(self, deck: tuple[Card, ...]) -> Iterable[Move]:
        return _FIRST_ROUND

    def legal_moves(self, table: Table) -> Iterable[Move]:
        return _FIRST_ROUND

    def apply(self, table: Table, move: Move) -> int | None:
        position = table._changing()
        if type(move) is Pass:
            return position.deal.dealer if position.step == 0 else None
        position.maker = position.turn
        position.ranking = position.deal.plan.rankings[_upcard_suit(position)]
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
        if table._position.maker != NOBODY:
            return None
        table._changing().turn_down_upcard()
        return 1 - table._position.deal.dealer

    def legal_moves(self, table: Table) -> Iterable[Move]:
        calls = _CALLS_BUT[_upcard_suit(table._position)]
        return calls if _is_stuck(table) else _ONLY_PASS + calls

    def apply(self, table: Table, move: Move) -> int | None:
        if isinstance(move, Call):
            table._changing().maker = table._position.turn
            table.set_trump(move.suit)
        elif table.step == 0:
            return table.dealer
        else:
            table.pass_out()
        return None

    def explain(self, table: Table, move: Move) -> str | None:
        options = listing(self.legal_moves(table))
        if isinstance(move, Pass) and _is_stuck(table):
            return f"the dealer is stuck, so you must {options}"
        if isinstance(move, Call) and SUITS.index(move.suit) == _upcard_suit(table._position):
            return f"{move.suit.name.lower()} were turned down, so you may {options}"
        return None


def _is_stuck(table: Table) -> bool:
    return table.step > 0 and table.rules.stick_the_dealer


def _upcard_suit(position: Position) -> i64:
    """Return the number of the upcard's printed suit, or ``NO_TRUMP`` if there is none."""
    place = position.deal.plan.upcard_place
    if place == NO_CARD:
        return NO_TRUMP
    card: i64 = position.deal.deck[place]
    return card >> 3
