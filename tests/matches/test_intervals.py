"""A 95% interval must hold the truth about that often, above all where little is seen."""

import functools

import numpy as np
import pytest
from scipy import stats

from bowers._matches.tally import Tally

PAIRS = 50  # A match of 100 games.


def of_pair(first, second, hands):
    return Tally.of_pair(first, second, hands, wins=(first > 0) + (second > 0))


def tally_of(pairs):
    return functools.reduce(Tally.plus, (of_pair(*pair) for pair in pairs))


def win_interval(won, split, lost):
    return Tally(won + split + lost, both_won=won, both_lost=lost).win_rate()[1]


@functools.cache
def every_match():
    """Return each way that the pairs can be won, split and lost, and its interval."""
    ways = [(w, s, PAIRS - w - s) for w in range(PAIRS + 1) for s in range(PAIRS + 1 - w)]
    return np.array(ways), np.array([win_interval(*way) for way in ways])


def exactly(both_won, both_lost):
    """Return the win rate's coverage and mean width, given the chance of each kind of pair."""
    ways, intervals = every_match()
    chances = stats.multinomial.pmf(
        ways, PAIRS, [both_won, max(1 - both_won - both_lost, 0), both_lost]
    )
    truth = (1 + both_won - both_lost) / 2
    low, high = intervals.T
    return chances[(low <= truth) & (truth <= high)].sum(), chances @ (high - low)


@pytest.mark.parametrize(
    ("counts", "difference"),
    [
        ((26, 18, 4), (0.2548067, 0.6251933)),  # The example of R's statpsych::ci.prop.ps.
        ((6, 139, 16), (-0.1195, -0.0032)),  # That of contingencytables, on cavo_2012.
    ],
)
def test_the_win_rates_interval_is_that_of_bonett_and_price(counts, difference, monkeypatch):
    monkeypatch.setattr("bowers._matches.tally._STANDARD_ERRORS", stats.norm.ppf(0.975))
    assert [2 * end - 1 for end in win_interval(*counts)] == pytest.approx(difference, abs=5e-5)


@pytest.mark.parametrize("both_lost", [0, 0.0025, 0.01, 0.025, 0.05])
def test_a_true_win_rate_of_95_percent_is_covered_however_the_losses_pair_up(both_lost):
    assert exactly(0.9 + both_lost, both_lost)[0] >= 0.93


def test_the_win_rate_of_near_identical_bots_is_covered():
    rare = np.arange(0, 0.101, 0.005)
    assert min(exactly(won, lost)[0] for won in rare for lost in rare if won >= lost) >= 0.93


def test_the_win_rate_is_covered_when_one_bot_never_loses_a_pair():
    # Coverage is at its most jagged here, and a coarse grid steps over the dips.
    assert min(exactly(won, 0)[0] for won in np.arange(0, 1, 0.0005)) >= 0.93


def test_every_win_rate_is_covered_and_not_needlessly_often():
    grid = [(won / 20, lost / 20) for won in range(21) for lost in range(min(won, 20 - won) + 1)]
    coverages = [exactly(*chances)[0] for chances in grid]
    assert min(coverages) >= 0.93
    assert np.mean(coverages) <= 0.965


@pytest.mark.parametrize(("won", "lost"), [(0.25, 0.25), (0.3, 0.1), (0.6, 0.05), (0.15, 0.1)])
def test_an_ordinary_win_rates_interval_is_as_narrow_as_its_true_spread_allows(won, lost):
    deviation = np.sqrt((won + lost - (won - lost) ** 2) / 4 / PAIRS)
    assert exactly(won, lost)[1] <= 1.05 * 2 * 1.96 * deviation


def test_the_win_rates_interval_has_width_holds_its_estimate_and_rises_with_each_win():
    for won, split, lost in every_match()[0].tolist():
        low, high = win_interval(won, split, lost)
        assert 0 <= low <= (won + split / 2) / PAIRS <= high <= 1
        assert high - low > 0.05
        better = [(won + 1, split - 1, lost)] * (split > 0) + [(won, split + 1, lost - 1)] * (
            lost > 0
        )
        for counts in better:
            assert np.all(np.array(win_interval(*counts)) >= (low, high))


def test_points_are_less_sure_as_a_sweep_is_spoilt_and_never_certain():
    matches = [
        [(7, 7, 20)] * (PAIRS - spoilt) + [(7, -7, 20)] * spoilt for spoilt in range(PAIRS + 1)
    ]
    lows = []
    for pairs in matches:
        estimate, (low, high) = tally_of(pairs).points_per_hand()
        assert low < estimate < high
        lows.append(low)
    assert lows == sorted(lows, reverse=True)


def test_the_points_interval_is_a_ratio_estimators_with_two_pairs_added():
    pairs = [(7, 1, 19), (-5, 5, 24), (1, -7, 15), (5, 5, 22)]  # The root mean square is 5.
    margins = np.array([8, 0, -6, 10, 10, -10])
    hands = np.array([19, 24, 15, 22, 20, 20])
    ratio = margins.sum() / hands.sum()
    error = np.std(margins - ratio * hands) / np.sqrt(6) / hands.mean()
    estimate, interval = tally_of(pairs).points_per_hand()
    assert estimate == 12 / 80
    assert interval == pytest.approx((ratio - 2 * error, ratio + 2 * error))


def model_games(rng, count, edge, target):
    """Race to the target, a bot taking each hand's 1 or 2 points with the chance `edge`."""
    points = rng.choice([1, 2], (count, 2 * target), p=[0.55, 0.45])
    mine = rng.random(points.shape) < edge
    scores = np.cumsum(points * mine, axis=1), np.cumsum(points * ~mine, axis=1)
    last = np.argmax(np.maximum(*scores) >= target, axis=1)
    return (scores[0] - scores[1])[np.arange(count), last], last + 1


def simulated(edge, differing, target):
    """Return the coverage of points per hand, and the mean width over the ideal one.

    A pair's second game mirrors its first, and so cancels it, unless the bots differ in it.
    """
    rng, count = np.random.default_rng(0), 2000
    differs = np.arange(count) < differing * count
    (first, hands), (second, more) = (model_games(rng, count, edge, target) for _ in range(2))
    second, hands = np.where(differs, second, -first), hands + np.where(differs, more, hands)
    pairs = np.array([of_pair(*pair) for pair in np.c_[first, second, hands].tolist()])
    truth = (first + second).sum() / hands.sum()
    matches = pairs[rng.integers(count, size=(3000, PAIRS))].sum(axis=1).tolist()
    estimates, intervals = zip(*(Tally(*sums).points_per_hand() for sums in matches), strict=True)
    low, high = np.array(intervals).T
    return np.mean((low <= truth) & (truth <= high)), np.mean(high - low) / (
        3.92 * np.std(estimates)
    )


@pytest.mark.parametrize("target", [1, 10])
@pytest.mark.parametrize("differing", [0.005, 0.02, 0.05, 0.1, 0.3, 1])
@pytest.mark.parametrize("edge", [0.5, 0.6, 0.73, 0.95])  # At 0.73, 95% of games to 10 are won.
def test_points_per_hand_are_covered_however_seldom_the_bots_differ(edge, differing, target):
    assert simulated(edge, differing, target)[0] >= 0.93


@pytest.mark.parametrize(("edge", "differing"), [(0.5, 1), (0.55, 0.7), (0.6, 1)])
def test_an_ordinary_points_interval_is_near_the_narrowest_that_could_cover(edge, differing):
    assert simulated(edge, differing, 10)[1] <= 1.15
