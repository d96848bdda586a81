"""Writing both players' rows for a game on the graph, where there is no log for an observer."""

# Compiled by mypyc.
from __future__ import annotations

from typing import Final

from bowers._core.bits import lowest
from bowers._core.native import i64
from bowers._engine.deal import Deck
from bowers._engine.slots import (
    COVERED_SLOT,
    DECK_SLOT,
    DISCARDS_SLOT,
    FACE_UP_SLOT,
    HAND_SLOT,
    PLAYED_SLOT,
)
from bowers.adapters._encoding.numbering import Naming, Numbering
from bowers.adapters._encoding.observer import write_scores
from bowers.adapters._vector.stencils import Stencil

_SIDES: Final[i64] = 2


class Rows:
    """Writes what an ``Observer`` would, for each player of one game.

    Where a cell comes in a pair, the viewer's is first. So a fact about a player goes in the
    first cell of their own row, and in the second cell of the other's. A row is shown only on its
    player's turn, so the part ``turn`` never changes.
    """

    def __init__(self, at: Numbering, rows: bytearray, number: i64) -> None:
        self._at: Final = at
        self._rows: Final = rows
        self._start: Final[i64] = 2 * number * at.row_length

    def write_scores(self, score0: int, score1: int, target: int) -> None:
        """Show the scores, which stay until they are next written."""
        write_scores(self._rows, self._row(0) + self._at.scores, score0, score1, target)
        write_scores(self._rows, self._row(1) + self._at.scores, score1, score0, target)

    def draw(
        self, viewer: i64, stencil: Stencil, naming: Naming, deck: Deck, reach: i64, discarded: i64
    ) -> None:
        """Write a player's row afresh: a node's stencil, and then the cards of this hand."""
        at, rows, row, columns = self._at, self._rows, self._row(viewer), naming.columns
        rows[row : row + at.size] = stencil.cells
        count: i64 = len(stencil.places)
        for index in range(count):
            card: i64 = deck[stencil.places[index]]
            part: i64 = stencil.parts[index]
            column: i64 = columns[card]
            rows[row + part + column] = 1
        hand, discards = self._seen(row, HAND_SLOT), self._seen(row, DISCARDS_SLOT)
        count = len(stencil.held)
        for index in range(count):
            card = deck[stencil.held[index]]
            column = columns[card]
            rows[(hand if reach >> card & 1 else discards) + column] = 1
            if discarded >> card & 1:
                action: i64 = naming.discards[card]
                rows[row + at.moves + action] = 1

    def play(self, mover: i64, column: i64, action: i64, was_face_up: bool, played: i64) -> None:
        """Show a card that is played. ``played`` counts it and those before it."""
        at, rows = self._at, self._rows
        source: i64 = FACE_UP_SLOT if was_face_up else HAND_SLOT
        for side in range(_SIDES):
            row = self._row(mover ^ side)
            rows[self._seen(row, source + side) + column] = 0
            rows[self._seen(row, PLAYED_SLOT) + column] = 1
            rows[self._count(row, source + side)] -= 1
            rows[self._count(row, PLAYED_SLOT)] = played
            rows[row + at.play_order + column] = played
            rows[row + at.moves + side * at.actions + action] = 1

    def show_led(self, viewer: i64, column: i64, shown: i64) -> None:
        """Mark or clear the card that a player has to answer. The leader is never shown it."""
        self._rows[self._row(viewer) + self._at.led + column] = shown

    def take_trick(self, winner: i64) -> None:
        """Count a trick."""
        for side in range(_SIDES):
            self._rows[self._row(winner ^ side) + self._at.tricks_won + side] += 1

    def show_void(self, player: i64, suit: i64, columns: bytes) -> None:
        """Mark the cards of a suit that a player could not follow."""
        at, rows = self._at, self._rows
        own, other = self._row(player) + at.lacks, self._row(1 - player) + at.lacks + at.width
        while suit:
            column: i64 = columns[lowest(suit)]
            rows[own + column] = rows[other + column] = 1
            suit &= suit - 1

    def turn_up(self, owner: i64, cover_column: i64, column: i64) -> None:
        """Show a card that has lost its cover."""
        rows = self._rows
        for side in range(_SIDES):
            row = self._row(owner ^ side)
            rows[row + self._at.covers + cover_column] = 0
            rows[self._count(row, COVERED_SLOT + side)] -= 1
            rows[self._count(row, FACE_UP_SLOT + side)] += 1
            rows[self._seen(row, FACE_UP_SLOT + side) + column] = 1

    def _row(self, viewer: i64) -> i64:
        return self._start + viewer * self._at.row_length

    def _seen(self, row: i64, slot: i64) -> i64:
        """Return where a row marks the cards of a standard zone, counting the viewer as 0."""
        return row + self._at.seen + _zone(slot) * self._at.width

    def _count(self, row: i64, slot: i64) -> i64:
        return row + self._at.counts + _zone(slot)


def _zone(slot: i64) -> i64:
    """Return a standard zone's index in an observation, which leaves out the deck."""
    return slot if slot < DECK_SLOT else slot - 1
