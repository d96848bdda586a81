"""Phases in which players discard, face down, to return to their number of cards."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar, Final, cast

from bowers._core.bits import mask_of, menu_of, size
from bowers._core.cards import Card
from bowers._core.moves import Discard, Move
from bowers._core.native import mypyc_attr
from bowers._engine.phase import Phase
from bowers._engine.plan import HAND_AREA
from bowers._engine.table import Table

_DISCARDS: Final = menu_of(Discard)


@mypyc_attr(allow_interpreted_subclasses=True)
class DiscardDown(Phase):
    """A ``"discard"`` phase: the nondealer, then the dealer, discards any spare cards.

    Each goes down to as many cards as there are tricks, one move a card.
    """

    name: ClassVar[str] = "discard"

    def all_moves(self, deck: tuple[Card, ...]) -> Iterable[Move]:
        return _DISCARDS.moves(mask_of(deck))

    def begin(self, table: Table) -> int | None:
        return _next_to_discard(table)

    def legal_moves(self, table: Table) -> Iterable[Move]:
        position = table._position
        return _DISCARDS.moves(position.hand1 if position.turn else position.hand0)

    def apply(self, table: Table, move: Move) -> int | None:
        table._changing().discard(cast("Discard", move)._number)
        return _next_to_discard(table)


@mypyc_attr(allow_interpreted_subclasses=True)
class DealerDiscard(DiscardDown):
    """A ``"discard"`` phase: the dealer takes an ordered upcard, and discards one card.

    It is skipped if the upcard was turned down.
    """

    def begin(self, table: Table) -> int | None:
        position = table._changing()
        dealer = position.deal.dealer
        return dealer if position.move_upcard(HAND_AREA + dealer) else None

    def apply(self, table: Table, move: Move) -> int | None:
        table._changing().discard(cast("Discard", move)._number)
        return None


def _next_to_discard(table: Table) -> int | None:
    position = table._position
    deal = position.deal
    if size(position.reach(1 - deal.dealer)) > deal.plan.tricks:
        return 1 - deal.dealer
    return deal.dealer if size(position.reach(deal.dealer)) > deal.plan.tricks else None
