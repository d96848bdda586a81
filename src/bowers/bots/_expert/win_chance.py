"""The chance of winning the game from any score, and so what a hand's points are worth."""

import bisect
import functools
import math
from collections import Counter
from collections.abc import Callable
from statistics import NormalDist

from bowers._engine.slots import NOBODY
from bowers._rules.ruleset import Ruleset, remembered
from bowers._rules.supposing import winner_at
from bowers._views.view import View
from bowers.bots._expert.policy import typical_hand

_HANDS = 600  # How many hands are played to learn how a ruleset scores,
_FEWEST_HANDS = 20  # and how many when time is short.
_HORIZON = 64  # Further than this from a win, the race follows a bell curve.
_SPAN = 128  # A game that need never end is followed exactly for at least so many points.
_FARTHEST = 2**30  # A player who needs more points is taken to need so many.
_FREE_STEPS = 20_000  # An ordinary game needs fewer, and takes them even when time is short.
_DISPUTED = 2  # In place of a winner, at a score where the rules cannot name one.
# Chances are multiples of this. Their sums are then exact, and rounding decides no choice.
_GRAIN = 2.0**-36

Pair = tuple[int, int]


class Stakes:
    """Values the ways in which a hand may end, for the player of a view."""

    def __init__(self, view: View, is_late: Callable[[], bool]) -> None:
        self._race = _race_for(view.rules, is_late)
        self._view = view
        self._is_rough = not self._race.work_out(view.scores, view.scores, is_late)
        self._level = (self.chance(1, 0, False) + self.chance(0, 1, False)) / 2
        # At some scores a single point changes nothing, and only a large hand does.
        self.point = max(
            (self.chance(points, 0, False) - self.chance(0, points, False)) / (2 * points)
            for points in (1, self._race.most)
        )

    def chance(self, mine: int, theirs: int, redeal: bool) -> float:
        """Return the chance of winning the game after a hand in which each scores so much.

        The deal passes to the other player, unless there is a ``redeal``.
        """
        view, (score0, score1) = self._view, self._view.scores
        won0, won1 = (theirs, mine) if view.player else (mine, theirs)
        scores, race = (score0 + won0, score1 + won1), self._race
        chances = race.roughly(*scores) if self._is_rough else race.chances(scores, view.scores)
        first = round(chances[view.dealer if redeal else 1 - view.dealer] / _GRAIN) * _GRAIN
        return 1 - first if view.player else first

    def in_points(self, chance: float) -> float:
        """Turn a chance of winning into units of an ordinary point at this score."""
        return (chance - self._level) / max(self.point, _GRAIN)


class Race:
    """The chance of winning from each score between equal players, before a hand is dealt.

    ``hands`` gives the chance that the dealer and the nondealer score each pair of points.
    ``winner`` says who has won at two scores, or ``NOBODY``.
    """

    def __init__(self, hands: dict[Pair, float], winner: Callable[[int, int], int]) -> None:
        self._winner = winner
        self._blank = hands.get((0, 0), 0.0)
        self._hands = {points: chance for points, chance in hands.items() if any(points)}
        self._countable = all(min(points) >= 0 for points in hands)
        self._known: dict[int, dict[Pair, tuple[float, float]]] = {}
        self._edge = math.fsum(chance * (d - n) for (d, n), chance in hands.items())
        self._variance = math.fsum(
            chance * (d - n - self._edge) ** 2 for (d, n), chance in hands.items()
        )
        self._pace = math.fsum(
            chance * (max(d, 0) + max(n, 0)) / 2 for (d, n), chance in hands.items()
        )
        self.most = max([1, *map(max, hands)])
        self.chances = functools.lru_cache(1024)(self._chances)

    def _chances(self, scores: Pair, before: Pair) -> tuple[float, float]:
        """Return player 0's chance if they deal, and if player 1 does.

        The scores ``before`` the last hand settle the method, so that it is the same for
        all the ways in which that hand could end.
        """
        known = self.work_out(scores, before, lambda: False)
        return known[scores] if known else self.roughly(*scores)

    def work_out(
        self, scores: Pair, before: Pair, is_late: Callable[[], bool]
    ) -> dict[Pair, tuple[float, float]] | None:
        """Find the exact chances from some scores on, unless that cannot be done or is too slow."""
        (first, second), near = before, range(1, _HORIZON + 1)
        if not (
            self._countable
            and self._pace
            and any(self._winner(first + more, second) != NOBODY for more in near)
            and any(self._winner(first, second + more) != NOBODY for more in near)
        ):
            return None
        last_total = (sum(before) // _SPAN + 2) * _SPAN
        known = self._known.setdefault(last_total, {})
        steps = 0
        waiting = [scores]
        while waiting:
            first, second = now = waiting.pop()
            if now in known:
                continue
            if sum(now) >= last_total or self._winner(first, second) != NOBODY:
                known[now] = self.roughly(first, second)
                continue
            nexts = [(first + a, second + b) for d, n in self._hands for a, b in ((d, n), (n, d))]
            steps += len(nexts)
            if steps > _FREE_STEPS and is_late():
                return None
            if unknown := [later for later in nexts if later not in known]:
                waiting += now, *unknown
                continue
            hands, blank = self._hands.items(), self._blank
            zero = math.fsum(chance * known[first + d, second + n][1] for (d, n), chance in hands)
            one = math.fsum(chance * known[first + n, second + d][0] for (d, n), chance in hands)
            # After a hand that scores nothing, the same scores return with the other dealer.
            scale = 1 - blank**2
            known[now] = (zero + blank * one) / scale, (one + blank * zero) / scale
        return known

    def roughly(self, first: int, second: int) -> tuple[float, float]:
        """Treat the game as a race for the points that each player needs."""
        winner = self._winner(first, second)
        if winner == _DISPUTED:
            return 0.5, 0.5
        if winner != NOBODY:
            return 1.0 - winner, 1.0 - winner
        if not self._pace:
            return 0.5, 0.5
        need0 = _least(lambda more: self._winner(first + more, second) != NOBODY)
        need1 = _least(lambda more: self._winner(first, second + more) != NOBODY)
        hands_left = max((need0 + need1) / 2 / self._pace, 1)
        curve = NormalDist(need0 - need1, math.sqrt(max(self._variance, 0.01) * hands_left))
        return curve.cdf(self._edge / 2), curve.cdf(-self._edge / 2)


def _least(is_enough: Callable[[int], bool]) -> int:
    """Return the least positive number that is enough, by doubling and then halving."""
    low, high = 0, 1
    while high < _FARTHEST and not is_enough(high):
        low, high = high, 2 * high
    return bisect.bisect_left(range(high), True, low + 1, key=is_enough)


def _race_for(rules: Ruleset, is_late: Callable[[], bool]) -> Race:
    """Model future hands on some that are played by habit. A later call plays any left over."""
    played = _played(rules)
    while (number := len(played)) < _HANDS:
        if number >= _FEWEST_HANDS and is_late():
            return _race_so_far(rules)
        played[number] = typical_hand(rules, number)
    return _whole_race(rules)


@remembered
def _played(rules: Ruleset) -> dict[int, Pair | None]:
    return {}


def _race_so_far(rules: Ruleset) -> Race:
    hands = Counter(filter(None, _played(rules).copy().values()))
    chances = {points: times / hands.total() for points, times in hands.items()}
    return Race(chances, functools.lru_cache(1 << 14)(functools.partial(_winner, rules)))


def _winner(rules: Ruleset, first: int, second: int) -> int:
    try:
        return winner_at(rules, rules._plan, first, second)
    except Exception:  # The game may never reach this score. If it does, it will raise then.
        return _DISPUTED


_whole_race = remembered(_race_so_far)
