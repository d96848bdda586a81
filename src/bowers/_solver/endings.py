"""The ways in which a hand can end, and what each is worth to one player."""

# Compiled by mypyc.
from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, Final

from bowers._core.native import i64
from bowers._engine.ledger import THROWN_IN
from bowers._engine.position import Position
from bowers._rules.supposing import points_for


class Ending:
    """How a hand ends for one player. Its ``Endings`` makes each only once."""

    def __init__(
        self, mine: int, theirs: int, tricks: int, their_tricks: int, redeal: bool, euchred: bool
    ) -> None:
        self.mine: Final = mine  # The player's points,
        self.theirs: Final = theirs  # and the opponent's.
        self.tricks: Final = tricks
        self.their_tricks: Final = their_tricks
        self.redeal: Final = redeal  # Whether the same dealer deals again.
        self.euchred: Final = euchred
        self.worth: Any = 0  # The player prefers a greater one, and the opponent a lesser.
        self.parts: list[tuple[Ending, float]] = []  # If it is unsure, what it may turn out to be.


class Endings:
    """Describes the ends of hands from one seat, and values each with ``worth``."""

    def __init__(self, player: i64, worth: Callable[[Ending], object]) -> None:
        self.player: Final = player
        self._worth: Final = worth
        self._made: Final[dict[object, Ending]] = {}

    def reached(self, end: Position) -> Ending:
        """Describe a hand that is over."""
        before, after = end.deal.ledger, end.ledger
        points = after.score0 - before.score0, after.score1 - before.score1
        return self._ending(points, end.tricks0, end.tricks1, end.maker, after.ending == THROWN_IN)

    def supposed(self, position: Position, tricks0: i64) -> Ending:
        """Describe a hand that is played out, with so many tricks in all for player 0."""
        tricks1 = position.deal.plan.tricks - tricks0
        points = points_for(position, tricks0, tricks1)
        return self._ending(points, tricks0, tricks1, position.maker, False)

    def unsure(self, likeliest: Ending, parts: list[tuple[Ending, float]]) -> Ending:
        """Describe a hand that may end in several ways. Its worth is their mean."""
        ending = Ending(
            likeliest.mine,
            likeliest.theirs,
            likeliest.tricks,
            likeliest.their_tricks,
            likeliest.redeal,
            likeliest.euchred,
        )
        ending.parts = parts
        ending.worth = math.fsum([part.worth * chance for part, chance in parts])
        return ending

    def unfinished(self) -> Ending:
        """Stand in for the end of a hand that seems to go on for ever."""
        return self._ending((0, 0), 0, 0, 0, False)

    def _ending(
        self, points: tuple[int, int], tricks0: int, tricks1: int, maker: i64, redeal: bool
    ) -> Ending:
        key: object = points[0], points[1], tricks0, tricks1, maker, redeal
        ending = self._made.get(key)
        if ending is None:
            mine, theirs = (points[1], points[0]) if self.player else points
            tricks, their_tricks = (tricks1, tricks0) if self.player else (tricks0, tricks1)
            euchred = maker == self.player and theirs > mine
            ending = Ending(mine, theirs, tricks, their_tricks, redeal, euchred)
            ending.worth = self._worth(ending)
            self._made[key] = ending
        return ending
