"""Discarding from the hand, face down."""

from __future__ import annotations

from typing import Final

from bowers._core.bits import menu_of, size
from bowers._core.moves import Discard, Move
from bowers._core.native import i64
from bowers._engine.plan import NOBODY
from bowers._engine.position import Position
from bowers._engine.singles import SINGLES

DISCARDS: Final = menu_of(Discard)


def legal_discards(position: Position) -> tuple[Move, ...]:
    """Return a discard for each card in the mover's hand."""
    reach = position.reach1 if position.turn else position.reach0
    return DISCARDS.moves(reach & ~position.face_up if position.face_up else reach)


def discard_card(position: Position, card: i64) -> None:
    """Move a card that is in the mover's hand to their discards."""
    single = SINGLES[card]
    if position.turn:
        position.reach1 ^= single.bit
        entry = single.discarded1
    else:
        position.reach0 ^= single.bit
        entry = single.discarded0
    position.transfers = position.transfers + entry if position.transfers else entry


def next_to_discard(position: Position) -> i64:
    """Return who holds more cards than there are tricks, the nondealer first, or ``NOBODY``."""
    deal = position.deal
    if size(position.reach0 if deal.dealer else position.reach1) > deal.plan.tricks:
        return 1 - deal.dealer
    if size(position.reach1 if deal.dealer else position.reach0) > deal.plan.tricks:
        return deal.dealer
    return NOBODY
