"""Writing the players' rows for games on the graph, where there is no log for an observer."""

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
from bowers.adapters._encoding.numbering import Numbering
from bowers.adapters._encoding.observer import SCORE_BYTES, Sheet, score_bytes
from bowers.adapters._vector.stencils import Marks, Patch, Stencil

_SIDES: Final[i64] = 2
_USUAL_SCORES: Final = 64


class Rows:
    """Writes what an ``Observer`` would, for each player of each game.

    A *seat* numbers a row: it is twice the number of the game, plus the player. So ``seat ^ 1`` is
    the opponent's. Where cells come in a pair the viewer's is first, so a fact about a player goes
    on side 0 of their own row, and on side 1 of the other's.

    A row is shown only on its player's turn, so the part ``turn`` never changes.
    """

    def __init__(self, at: Numbering, sheet: Sheet, target: int) -> None:
        self._at: Final = at
        self._rows: Final = sheet.cells
        self._scores: Final = sheet.scores
        self._target: Final = target
        self._usual_scores: Final = [score_bytes(score, target) for score in range(_USUAL_SCORES)]

    def show_scores(self, seat: i64, mine: int, theirs: int) -> None:
        """Show a player's score and their opponent's, which stay until they are next written."""
        self._show_score(seat, mine)
        self._show_score(seat ^ 1, theirs)

    def draw(self, seat: i64, stencil: Stencil, deck: Deck, reach: i64, discarded: i64) -> None:
        """Write a player's row afresh: a node's stencil, and then the cards of this hand."""
        at, rows, row, columns = self._at, self._rows, self._row(seat), stencil.naming.columns
        rows[row : row + at.size] = stencil.cells
        self._mark(row, stencil.marks, deck, columns)
        hand, discards = self._seen(row, HAND_SLOT), self._seen(row, DISCARDS_SLOT)
        count: i64 = len(stencil.held)
        for index in range(count):
            card: i64 = deck[stencil.held[index]]
            column: i64 = columns[card]
            rows[(hand if reach >> card & 1 else discards) + column] = 1
            if discarded >> card & 1:
                action: i64 = stencil.naming.discards[card]
                rows[row + at.moves + action] = 1

    def patch(self, seat: i64, patch: Patch, deck: Deck, columns: bytes) -> None:
        """Bring a player's row from one node to a later one."""
        rows, row = self._rows, self._row(seat)
        count: i64 = len(patch.values)
        for index in range(count):
            cell: i64 = patch.indices[index]
            rows[row + cell] = patch.values[index]
        self._mark(row, patch.marks, deck, columns)

    def discard(self, seat: i64, column: i64, action: i64) -> None:
        """Show a player which card they have discarded. The next node's stencil counts it."""
        rows, row = self._rows, self._row(seat)
        rows[self._seen(row, HAND_SLOT) + column] = 0
        rows[self._seen(row, DISCARDS_SLOT) + column] = 1
        rows[row + self._at.moves + action] = 1

    def play(self, seat: i64, column: i64, action: i64, source: i64, left: i64, order: i64) -> None:
        """Show a card that is played from a slot, which has so many left. ``order`` is from 1."""
        at, rows = self._at, self._rows
        for side in range(_SIDES):
            row = self._row(seat ^ side)
            rows[self._seen(row, source + side) + column] = 0
            rows[self._seen(row, PLAYED_SLOT) + column] = 1
            rows[self._count(row, source + side)] = left
            rows[self._count(row, PLAYED_SLOT)] = order
            rows[row + at.play_order + column] = order
            rows[row + at.moves + side * at.actions + action] = 1

    def show_led(self, seat: i64, column: i64, shown: i64) -> None:
        """Mark or clear the card that a player has to answer. The leader is never shown it."""
        self._rows[self._row(seat) + self._at.led + column] = shown

    def show_tricks(self, seat: i64, tricks: i64) -> None:
        """Show how many tricks a player has taken."""
        for side in range(_SIDES):
            self._rows[self._row(seat ^ side) + self._at.tricks_won + side] = tricks

    def show_void(self, seat: i64, suit: i64, columns: bytes) -> None:
        """Mark the cards of a suit that a player could not follow."""
        at, rows = self._at, self._rows
        own, other = self._row(seat) + at.lacks, self._row(seat ^ 1) + at.lacks + at.width
        while suit:
            column: i64 = columns[lowest(suit)]
            rows[own + column] = rows[other + column] = 1
            suit &= suit - 1

    def turn_up(self, seat: i64, cover: i64, column: i64, covered: i64, face_up: i64) -> None:
        """Show a card that has lost its cover, and count its owner's covered and face-up cards."""
        rows = self._rows
        for side in range(_SIDES):
            row = self._row(seat ^ side)
            rows[row + self._at.covers + cover] = 0
            rows[self._count(row, COVERED_SLOT + side)] = covered
            rows[self._count(row, FACE_UP_SLOT + side)] = face_up
            rows[self._seen(row, FACE_UP_SLOT + side) + column] = 1

    def _mark(self, row: i64, marks: Marks, deck: Deck, columns: bytes) -> None:
        count: i64 = len(marks.places)
        for index in range(count):
            card: i64 = deck[marks.places[index]]
            part: i64 = marks.parts[index]
            column: i64 = columns[card]
            self._rows[row + part + column] = marks.values[index]

    def _show_score(self, seat: i64, score: int) -> None:
        is_usual = 0 <= score < _USUAL_SCORES
        packed = self._usual_scores[score] if is_usual else score_bytes(score, self._target)
        for side in range(_SIDES):
            start = (2 * (seat ^ side) + side) * SCORE_BYTES
            for index in range(SCORE_BYTES):
                self._scores[start + index] = packed[index]

    def _row(self, seat: i64) -> i64:
        return seat * self._at.size

    def _seen(self, row: i64, slot: i64) -> i64:
        """Return where a row marks the cards of a standard zone, counting the viewer as 0."""
        return row + self._at.seen + _zone(slot) * self._at.width

    def _count(self, row: i64, slot: i64) -> i64:
        return row + self._at.counts + _zone(slot)


def _zone(slot: i64) -> i64:
    """Return a standard zone's index in an observation, which leaves out the deck."""
    return slot if slot < DECK_SLOT else slot - 1
