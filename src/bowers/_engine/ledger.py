"""The scores and the public outcome of each finished hand, as a shared chain."""

# Compiled by mypyc.
from __future__ import annotations

from typing import Final

from bowers._core.bits import NO_CARD
from bowers._core.native import i64
from bowers._engine.plan import NO_TRUMP
from bowers._engine.slots import NOBODY

PLAYED_OUT: Final = "played"
PASSED_OUT: Final = "passed-out"
REVOKED: Final = "revoked"
THROWN_IN: Final = "thrown-in"


class Ledger:
    """The game after some hands, with how the last of them went.

    Views point here, so it must never hold a secret. Whoever adds a line fills in the
    hand's facts at once; after that it does not change.
    """

    __slots__ = (
        "answer", "as_json", "dealer", "ending", "hands", "is_folded", "leader", "led", "maker",
        "previous", "resigned", "score0", "score1", "skip", "taker", "tricks0", "tricks1", "trump",
        "winner",
    )  # fmt: skip

    def __init__(self, previous: Ledger | None, score0: int, score1: int, winner: i64) -> None:
        self.previous: Final = previous
        self.hands: Final[int] = 0 if previous is None else previous.hands + 1
        # Myers's jump pointer: with one long link a line, any other is a few links away.
        skip = previous
        if previous is not None and (near := previous.skip) is not None:
            far = near.skip
            if far is not None and previous.hands - near.hands == near.hands - far.hands:
                skip = far
        self.skip: Final[Ledger | None] = skip
        self.score0: Final = score0
        self.score1: Final = score1
        self.winner: Final = winner
        self.resigned: i64 = NOBODY
        self.ending = ""
        self.is_folded = False  # Whether the hand was scored before its last trick.
        self.dealer: i64 = NOBODY
        self.maker: i64 = NOBODY
        self.trump: i64 = NO_TRUMP
        self.tricks0: i64 = 0
        self.tricks1: i64 = 0
        # The last trick.
        self.leader: i64 = NOBODY
        self.led: i64 = NO_CARD
        self.answer: i64 = NO_CARD
        self.taker: i64 = NOBODY
        self.as_json = ""  # The hand's result, once a view has been written with it.

    def after(self, hands: int) -> Ledger:
        """Return the line that followed so many hands."""
        line = self
        while line.hands > hands and line.skip is not None and line.previous is not None:
            line = line.skip if line.skip.hands >= hands else line.previous
        return line

    def resigned_by(self, player: i64) -> Ledger:
        """Copy the line of an unfinished game with a resignation, or with none for ``NOBODY``."""
        winner: i64 = NOBODY if player == NOBODY else 1 - player
        line = Ledger(self.previous, self.score0, self.score1, winner)
        line.resigned, line.ending, line.is_folded = player, self.ending, self.is_folded
        line.dealer, line.maker, line.trump = self.dealer, self.maker, self.trump
        line.tricks0, line.tricks1 = self.tricks0, self.tricks1
        line.leader, line.taker = self.leader, self.taker
        line.led, line.answer = self.led, self.answer
        return line

    def same_as(self, other: Ledger) -> bool:
        """Compare two chains, in a loop because they can be very long."""
        mine: Ledger | None = self
        theirs: Ledger | None = other
        while mine is not theirs:
            if mine is None or theirs is None or mine._facts() != theirs._facts():
                return False
            mine, theirs = mine.previous, theirs.previous
        return True

    def _facts(self) -> list[object]:
        game: list[object] = [self.hands, self.score0, self.score1, self.ending, self.resigned]
        hand = [self.dealer, self.maker, self.trump, self.tricks0, self.tricks1]
        return [*game, *hand, self.leader, self.led, self.answer, self.taker]
