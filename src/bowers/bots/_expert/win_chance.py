"""The chance of winning the game from any score, and so what a hand's points are worth."""

from __future__ import annotations

import math
from collections import Counter
from statistics import NormalDist

from bowers._rules.ruleset import Ruleset, remembered
from bowers.bots._expert.lookahead import typical_hands

_HANDS = 600  # How many hands are played to learn how a ruleset scores.
_HORIZON = 64  # Further than this from the target, the race follows a bell curve.


class Stakes:
    """Values the ways in which a hand may end, for one player at one score."""

    def __init__(self, rules: Ruleset, mine: int, theirs: int, dealing: bool) -> None:
        self._race = _race_for(rules)
        self._needs = rules.target - mine, rules.target - theirs
        self._dealing = dealing
        won, lost = self.chance(1, 0, False), self.chance(0, 1, False)
        self._level, self._point = (won + lost) / 2, (won - lost) / 2

    def chance(self, mine: int, theirs: int, redeal: bool) -> float:
        """Return the chance of winning the game after a hand in which each scores so much.

        The deal passes to the other player, unless there is a ``redeal``.
        """
        i_need, they_need = self._needs[0] - mine, self._needs[1] - theirs
        return self._race.chance(i_need, they_need, self._dealing == redeal)

    def in_points(self, chance: float, margin: float) -> float:
        """Turn a chance of winning into units of an ordinary point at this score."""
        if self._point < 1e-9:  # The game is as good as decided.
            return margin
        return (chance - self._level) / self._point


class Race:
    """The chance of winning from each score between equal players, before a hand is dealt.

    ``hands`` gives the chance that the dealer and the nondealer score each pair of points.
    """

    def __init__(self, hands: dict[tuple[int, int], float]) -> None:
        self._blank = hands.get((0, 0), 0.0)
        self._hands = {points: chance for points, chance in hands.items() if any(points)}
        self._countable = all(min(points) >= 0 for points in hands)
        self._known: dict[tuple[int, int], float] = {}
        self._edge = math.fsum(chance * (d - n) for (d, n), chance in hands.items())
        self._variance = math.fsum(
            chance * (d - n - self._edge) ** 2 for (d, n), chance in hands.items()
        )
        self._pace = math.fsum(
            chance * (max(d, 0) + max(n, 0)) / 2 for (d, n), chance in hands.items()
        )

    def chance(self, i_need: int, they_need: int, dealing: bool) -> float:
        """Return the chance that I win, given the points that each needs and who deals."""
        if i_need != they_need and min(i_need, they_need) <= 0:
            return float(i_need < they_need)
        if not self._pace:
            return 0.5
        if self._countable and max(i_need, they_need) <= _HORIZON:
            if dealing:
                return self._for_dealer(i_need, they_need)
            return 1 - self._for_dealer(they_need, i_need)
        hands_left = max((i_need + they_need) / 2 / self._pace, 1)
        lead = they_need - i_need + (self._edge if dealing else -self._edge) / 2
        return NormalDist().cdf(lead / math.sqrt(max(self._variance, 0.01) * hands_left))

    def _for_dealer(self, dealer: int, other: int) -> float:
        """Return the dealer's chance, given what each needs."""
        if dealer == other <= 0:
            dealer = other = 1  # Level past the target, the next to score more wins.
        if (dealer, other) not in self._known:
            # After a hand that scores nothing, the same needs return with the roles swapped.
            mine, theirs = self._by_scoring(dealer, other), self._by_scoring(other, dealer)
            blank = self._blank
            self._known[dealer, other] = (mine + blank * (1 - theirs - blank)) / (1 - blank**2)
        return self._known[dealer, other]

    def _by_scoring(self, dealer: int, other: int) -> float:
        """Return the chance that the next hand scores, and its dealer then wins the game."""
        total = 0.0
        for (won, lost), chance in self._hands.items():
            level = dealer - won == other - lost <= 0
            total += chance * (0.5 if level else self.chance(dealer - won, other - lost, False))
        return total


@remembered
def _race_for(rules: Ruleset) -> Race:
    """Model future hands on some that are played by rules of thumb."""
    hands = Counter(typical_hands(rules, _HANDS))
    return Race({points: times / hands.total() for points, times in hands.items()})
