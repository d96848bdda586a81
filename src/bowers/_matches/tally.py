"""Running totals over pairs of games, and the intervals that follow from them.

Both intervals make the adjustment of Bonett and Price (2012): two pairs are added to
those played, one in which each bot wins both games. See docs/matches.md.
"""

from __future__ import annotations

import math
from typing import NamedTuple, TypeAlias

Estimate: TypeAlias = tuple[float, tuple[float, float]]  # A value, and its 95% interval.

# With the usual 1.96, coverage dips just under 93% for some near-identical bots.
_STANDARD_ERRORS = 2


class Tally(NamedTuple):
    """Sums over pairs. They are integers, so the order of adding cannot change a result."""

    pairs: int = 0
    both_won: int = 0
    both_lost: int = 0
    margin: int = 0
    margin_squared: int = 0
    game_margin_squared: int = 0
    hands: int = 0
    hands_squared: int = 0
    margin_by_hands: int = 0

    @classmethod
    def of_pair(cls, first: int, second: int, hands: int, wins: int) -> Tally:
        """Describe a pair by the first bot's final lead in each game, their hands and its wins."""
        margin = first + second
        return cls(
            pairs=1,
            both_won=int(wins == 2),
            both_lost=int(wins == 0),
            margin=margin,
            margin_squared=margin**2,
            game_margin_squared=max(first**2, 1) + max(second**2, 1),
            hands=hands,
            hands_squared=hands**2,
            margin_by_hands=margin * hands,
        )

    def plus(self, other: Tally) -> Tally:
        """Add two tallies."""
        return Tally(*(a + b for a, b in zip(self, other, strict=True)))

    def win_rate(self) -> Estimate:
        """Return the share of games won.

        Twice that share, less one, is the difference of two paired proportions: how often
        the first bot wins from seat 0, and how often the second does.
        """
        pairs, lead = self.pairs + 2, self.both_won - self.both_lost
        radius = _STANDARD_ERRORS * math.sqrt(self.both_won + self.both_lost + 2 - lead**2 / pairs)
        low, high = ((pairs + end) / (2 * pairs) for end in (lead - radius, lead + radius))
        return (self.pairs + lead) / (2 * self.pairs), (max(low, 0.0), min(high, 1.0))

    def points_per_hand(self) -> Estimate:
        """Return the margin over all hands, as a ratio of two sums.

        Each added pair has the mean number of hands, and each of its games ends at the
        root mean square of the real games' margins. A game won on level scores counts as a
        margin of 1 there, so that this is never 0.
        """
        added_hands = self.hands / self.pairs
        added_margin_squared = 4 * self.game_margin_squared / (2 * self.pairs)
        hands = self.hands + 2 * added_hands
        centre = self.margin / hands
        residuals = (
            (self.margin_squared + 2 * added_margin_squared)
            - 2 * centre * self.margin_by_hands
            + centre**2 * (self.hands_squared + 2 * added_hands**2)
        )
        radius = _STANDARD_ERRORS * math.sqrt(residuals) / hands
        return self.margin / self.hands, (centre - radius, centre + radius)
