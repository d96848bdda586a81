"""Running totals over pairs of games, and the intervals that follow from them."""

from __future__ import annotations

import math
from typing import NamedTuple

# Student's t at 97.5%, for the degrees of freedom at which the series below is poor.
_SMALL_T = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}


class Tally(NamedTuple):
    """Sums over pairs. They are integers, so the order of adding cannot change a result."""

    pairs: int = 0
    wins: int = 0
    wins_squared: int = 0
    margin: int = 0
    margin_squared: int = 0
    hands: int = 0
    hands_squared: int = 0
    margin_by_hands: int = 0

    @classmethod
    def of_pair(cls, wins: int, margin: int, hands: int) -> Tally:
        """Describe one pair of games, from the first bot's side."""
        return cls(1, wins, wins**2, margin, margin**2, hands, hands**2, margin * hands)

    def plus(self, other: Tally) -> Tally:
        """Add two tallies."""
        return Tally(*(a + b for a, b in zip(self, other, strict=True)))

    def win_rate(self) -> tuple[float, tuple[float, float]]:
        """Return the share of games won, and its 95% interval."""
        rate = self.wins / (2 * self.pairs)
        if rate in (0, 1):
            # A clean sweep shows no spread, which is not the same as certainty.
            doubt = 1 - 0.025 ** (1 / self.pairs)
            return rate, (1 - doubt, 1.0) if rate else (0.0, doubt)
        radius = self._radius((self.pairs * self.wins_squared - self.wins**2) / self.pairs) / 2
        return rate, (max(rate - radius, 0.0), min(rate + radius, 1.0))

    def points_per_hand(self) -> tuple[float, tuple[float, float]]:
        """Return the margin over all hands, and its 95% interval as a ratio of two sums."""
        margin, hands = self.margin, self.hands
        residuals = (
            self.margin_squared * hands**2
            - 2 * self.margin_by_hands * margin * hands
            + self.hands_squared * margin**2
        ) / hands**2
        rate, radius = margin / hands, self._radius(residuals) * self.pairs / hands
        return rate, (rate - radius, rate + radius)

    def _radius(self, squared_deviations: float) -> float:
        """Return half the width of the interval for a mean over pairs."""
        freedom = self.pairs - 1
        return t_quantile(freedom) * math.sqrt(squared_deviations / freedom / self.pairs)


def t_quantile(freedom: int) -> float:
    """Return Student's t at 97.5%, to about three decimals (Cornish and Fisher's series)."""
    series = (1.959964, 2.372271, 2.822499, 2.555850, 1.589534)
    return _SMALL_T.get(freedom) or sum(term / freedom**n for n, term in enumerate(series))
