"""Deciding whether the search's picture of trick play fits a position."""

# Compiled by mypyc.
from __future__ import annotations

from bowers._core.bits import NO_CARD, bit, size
from bowers._core.native import i64
from bowers._engine.position import Position
from bowers._engine.slots import NOBODY
from bowers._rules.scoring import points_by_tricks


def play_obstacle(position: Position) -> str | None:
    """Say why the search cannot model the play from a position, if it cannot."""
    plan = position.deal.plan
    if position.turn == NOBODY:
        return "no hand is in progress"
    if not plan.ends_in_plain_tricks:
        return "its last phase is not the stock TrickPlay, and the solver models no other"
    if position.phase_index != len(plan.phases) - 1:
        return f"trick play has not begun; this is the {position.phase_name()} phase"
    left = plan.tricks - position.tricks0 - position.tricks1
    led: i64 = 0 if position.led == NO_CARD else 1 << position.led
    mine, theirs = position.reach(position.turn), position.reach(1 - position.turn) | led
    covers: i64 = 0
    for cover, _ in position.covered_cards():
        covers |= bit(cover)
    if size(mine) + size(mine & covers) != left or size(theirs) + size(theirs & covers) != left:
        return "the players do not each hold one card for every trick left"
    return None


def payoffs(position: Position) -> list[tuple[int, int]] | None:
    """Return ``points_by_tricks``, or ``None`` if taking more tricks can ever hurt.

    Only when it cannot is playing for tricks the same as playing for points.
    """
    table = points_by_tricks(position)
    if table is not None:
        for more in range(1, len(table)):
            if table[more][0] - table[more][1] < table[more - 1][0] - table[more - 1][1]:
                return None
    return table
