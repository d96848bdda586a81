"""Writing what a player has seen as a row of bytes, which ``Encoding`` expands to floats.

Pairs put the viewer first, so a player's index is ``player ^ viewer``.
"""

# Compiled by mypyc.
import struct
from typing import Any, Final

from bowers._core.bits import NO_CARD, bit, lowest
from bowers._core.moves import Concealed
from bowers._core.native import i64
from bowers._engine.ledger import Ledger
from bowers._engine.log import Movement, SeenMove
from bowers._engine.plan import NO_TRUMP
from bowers._engine.position import Position
from bowers._engine.slots import DECK_SLOT, NOBODY, PLAYED_SLOT
from bowers._views.sight import Sight, upcard_in
from bowers.adapters._encoding.numbering import NO_ACTION, Naming, Numbering

_CONCEALED: Final[object] = Concealed  # Compiled, a constant is quicker to find than a class.
_PACK_FLOAT: Final[Any] = struct.Struct("f").pack
SCORE_BYTES: Final[i64] = 4  # A single-precision float.


class Sheet:
    """What some viewers have seen, with a row for each in three blocks of bytes.

    With a thousand games under way much time goes on fetching memory, so all share the blocks.

    Attributes:
        cells: A whole number for each entry of the observation, but for the scores.
        scores: The viewer's and then the other's, which do not fit in a byte.
        notes: An observer's own. They say, counting from 1, in which zone each card was last
            seen, and then which card covers each deck position.
    """

    def __init__(self, at: Numbering, rows: int) -> None:
        self.cells: Final = bytearray(rows * int(at.size))
        self.scores: Final = bytearray(rows * 2 * int(SCORE_BYTES))
        self.notes: Final = bytearray(rows * 2 * int(at.width))


class Observer:
    """Keeps one player's row of a sheet up to date as they see a hand's steps."""

    def __init__(self, at: Numbering, viewer: i64, sheet: Sheet, row: i64) -> None:
        self._at: Final = at
        self._viewer: Final = viewer
        self._zones: Final = at.zone_indices[viewer]
        self._sheet: Final = sheet
        self._rows: Final = sheet.cells
        self._start: Final = row * at.size
        self._scores: Final = row * 2 * SCORE_BYTES
        self._notes: Final = row * 2 * at.width
        self._naming = at.plain
        self._dealer: i64 = 0

    def begin(self, naming: Naming, dealer: i64, ledger: Ledger, target: int) -> None:
        """Forget everything, ready to read a hand from its deal."""
        at, sheet, start = self._at, self._sheet, self._start
        self._naming, self._dealer = naming, dealer
        sheet.cells[start : start + at.size] = at.blank
        sheet.cells[start + at.dealer + (dealer ^ self._viewer)] = 1
        sheet.notes[self._notes : self._notes + 2 * at.width] = at.blank[: 2 * at.width]
        first, second = score_bytes(ledger.score0, target), score_bytes(ledger.score1, target)
        scores = second + first if self._viewer else first + second
        sheet.scores[self._scores : self._scores + 2 * SCORE_BYTES] = scores

    def read(self, step: SeenMove) -> None:
        """Take in the hand's next step."""
        move = step.move
        if move is None:
            self._read_deal(step)
        else:
            action: i64 = NO_ACTION if type(move) is _CONCEALED else self._naming.action(move)
            self.read_move(step.player, action, step.movements, step.lacks)

    def read_move(
        self, player: i64, action: i64, movements: tuple[Movement, ...], lacks: i64
    ) -> None:
        """Take in the parts of a step that has a move."""
        at, side = self._at, player ^ self._viewer
        if action != NO_ACTION:
            self._rows[self._start + at.moves + side * at.actions + action] = 1
        if lacks:
            self._mark(at.lacks + side * at.width, lacks & at.plan.deck_mask)
        for movement in movements:
            self._read_movement(movement)

    def read_moment(self, now: Sight | Position, phase: i64) -> None:
        """Add the public facts of the moment.

        Before the next moment, the caller must clear them with ``Numbering.lasting``.
        """
        at, viewer, naming = self._at, self._viewer, self._naming
        turn: i64 = now.turn
        maker: i64 = now.maker
        trump: i64 = now.ranking.number
        led: i64 = now.led
        rows, start = self._rows, self._start
        if turn != NOBODY:
            rows[start + at.turn + (turn ^ viewer)] = 1
            rows[start + at.phase_at[phase]] = 1
        if maker != NOBODY:
            rows[start + at.maker + (maker ^ viewer)] = 1
        if trump != NO_TRUMP:
            rows[start + at.trump + naming.suits[trump]] = 1
        if led != NO_CARD:
            rows[start + at.led + naming.columns[led]] = 1
        rows[start + at.tricks_won + viewer] = min(now.tricks0, at.plan.tricks)
        rows[start + at.tricks_won + 1 - viewer] = min(now.tricks1, at.plan.tricks)

    def _read_deal(self, step: SeenMove) -> None:
        at, dealer = self._at, self._dealer
        for slot in at.plan.slots:
            if not slot.seers and slot.places[dealer]:
                self._count(slot.number, len(slot.places[dealer]))
        if (upcard := upcard_in(step)) != NO_CARD:
            self._mark(at.upcard, bit(upcard))
        for movement in step.movements:
            for pile in at.plan.covers[dealer]:
                if movement.places == bit(pile.cover):
                    column: i64 = self._naming.columns[lowest(movement.cards)]
                    self._rows[self._start + at.covers + column] = 1
                    self._sheet.notes[self._notes + at.width + pile.place] = column + 1
            self._read_movement(movement)

    def _read_movement(self, movement: Movement) -> None:
        at, rows, start, notes = self._at, self._rows, self._start, self._sheet.notes
        if movement.source != DECK_SLOT:
            self._count(movement.source, -movement.count)
            places = movement.places
            while places:
                cover: i64 = notes[self._notes + at.width + lowest(places)]
                if cover:
                    rows[start + at.covers + cover - 1] = 0
                places &= places - 1
        count = self._count(movement.target, movement.count)
        zone: i64 = self._zones[movement.target]
        cards = movement.cards
        while cards:
            column: i64 = self._naming.columns[lowest(cards)]
            before: i64 = notes[self._notes + column]
            if before:
                rows[start + at.seen + (before - 1) * at.width + column] = 0
            notes[self._notes + column] = zone + 1
            rows[start + at.seen + zone * at.width + column] = 1
            if movement.target == PLAYED_SLOT:
                rows[start + at.play_order + column] = count
            cards &= cards - 1

    def _count(self, slot: i64, more: i64) -> i64:
        zone: i64 = self._zones[slot]
        index = self._at.counts + zone
        count: i64 = self._rows[self._start + index] + more
        self._rows[self._start + index] = count
        return count

    def _mark(self, part: i64, cards: i64) -> None:
        while cards:
            column: i64 = self._naming.columns[lowest(cards)]
            self._rows[self._start + part + column] = 1
            cards &= cards - 1


def sheet_of(sight: Sight, numbering: Numbering) -> Sheet:
    """Return a sheet whose one row is a view's."""
    sheet = Sheet(numbering, 1)
    observer = Observer(numbering, sight.player, sheet, 0)
    observer.begin(numbering.naming_in(sight), sight.dealer, sight.ledger, sight.rules.target)
    for step in sight.steps():
        observer.read(step)
    phase = 0 if sight.turn == NOBODY else sight.plan.phase_names.index(sight.phase)
    observer.read_moment(sight, phase)
    return sheet


def score_bytes(score: int, target: int) -> bytes:
    """Return a score as a row holds it: a share of the target, from -1 to 1."""
    share = 1.0 if score > target else -1.0 if score < -target else score / target
    packed: bytes = _PACK_FLOAT(share)
    return packed
