"""Phases in which players discard, face down, to return to their number of cards."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar, cast

from bowers._core.bits import mask_of
from bowers._core.cards import Card
from bowers._core.moves import Discard, Move
from bowers._core.native import mypyc_attr
from bowers._engine.discards import DISCARDS, legal_discards, next_to_discard
from bowers._engine.phase import Phase
from bowers._engine.plan import DISCARD_DOWN, DISCARD_ONE, NO_SHORTCUT, NOBODY
from bowers._engine.table import Table


@mypyc_attr(allow_interpreted_subclasses=True)
class DiscardDown(Phase):
    """A ``"discard"`` phase: the nondealer, then the dealer, discards any spare cards.

    Each goes down to as many cards as there are tricks, one move a card.
    """

    name: ClassVar[str] = "discard"

    def all_moves(self, deck: tuple[Card, ...]) -> Iterable[Move]:
        return DISCARDS.moves(mask_of(deck))

    def begin(self, table: Table) -> int | None:
        player = next_to_discard(table._position)
        return None if player == NOBODY else player

    def legal_moves(self, table: Table) -> Iterable[Move]:
        return legal_discards(table._position)

    def apply(self, table: Table, move: Move) -> int | None:
        table.discard(cast("Discard", move).card)
        player = next_to_discard(table._position)
        return None if player == NOBODY else player

    def _shortcut(self) -> int:
        kind = type(self)
        stock = kind.apply is DiscardDown.apply and kind.legal_moves is DiscardDown.legal_moves
        return DISCARD_DOWN if stock else NO_SHORTCUT


@mypyc_attr(allow_interpreted_subclasses=True)
class DealerDiscard(DiscardDown):
    """A ``"discard"`` phase: the dealer takes an ordered upcard, and discards one card.

    It is skipped if the upcard was turned down.
    """

    def begin(self, table: Table) -> int | None:
        position = table._changing()
        dealer = position.deal.dealer
        return dealer if position.take_upcard(dealer) else None

    def apply(self, table: Table, move: Move) -> int | None:
        table.discard(cast("Discard", move).card)
        return None

    def _shortcut(self) -> int:
        kind = type(self)
        stock = kind.apply is DealerDiscard.apply and kind.legal_moves is DiscardDown.legal_moves
        return DISCARD_ONE if stock else NO_SHORTCUT
