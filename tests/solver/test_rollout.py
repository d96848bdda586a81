import math
import random
import signal
import statistics

import pytest

import bowers
from bowers import FiveCard, Tableau, rollout
from tests.adapters.fooling import FOOLING
from tests.adapters.rulesets import (
    DiscardsBesidePiles,
    DiscardsChooseLeader,
    MakerLeads,
    Stake,
    Staking,
    Tiny,
    Wager,
    through_the_engine,
)
from tests.helpers import FURTHER, HOUSE, MAIN, dealt, each_variant, play
from tests.plugins.stretching import STRETCHING, DrawAfterTricks, MustTrump, SetBack
from tests.plugins.test_early_endings import FoldsInPlay, StuckDealerFolds
from tests.solver.test_solve import LastCardBonus, NoFollowing, SpareCards, in_play

ODD = [DrawAfterTricks, MustTrump, SetBack, LastCardBonus, NoFollowing, SpareCards]


def chances(state):
    """Return the exact chance of each pair of points, using only the rules."""
    if state.results:
        return {state.results[0].points: 1.0}
    moves, found = bowers.legal_moves(state), {}
    for move in moves:
        for points, chance in chances(bowers.apply(state, move)).items():
            found[points] = found.get(points, 0) + chance / len(moves)
    return found


def assert_matches_expectation(state, times):
    exact, means = chances(state), rollout(state, random.Random(0), times=times)
    for player in (0, 1):
        mean = sum(points[player] * chance for points, chance in exact.items())
        variance = sum((points[player] - mean) ** 2 * chance for points, chance in exact.items())
        assert means[player] == pytest.approx(mean, abs=4 * math.sqrt(variance / times) + 1e-9)
    return len(exact) > 1


def late_positions(rules):
    states = [in_play(rules, seed, cards_left) for seed in range(4) for cards_left in (7, 8)]
    return [state for state in states if state.turn is not None]


@each_variant
def test_the_mean_matches_the_exact_expectation(variant):
    states = late_positions(variant(stick_the_dealer=True))
    assert sum(assert_matches_expectation(state, 500) for state in states)


@pytest.mark.parametrize("variant", ODD)
def test_the_mean_is_exact_where_a_plugin_changes_play_or_scoring(variant):
    states = [in_play(variant(), seed, 5 + seed % 3) for seed in range(6)]
    assert sum(assert_matches_expectation(state, 200) for state in states)


class CountsMoves(bowers.Dummy):
    def score(self, hand):
        return bowers.rules.Points(maker=len(hand.moves), defender=hand.moves[-1][0])


class ManyStakes(Staking):
    """It has more moves than one throw of the dice can choose among."""

    def legal_moves(self, table):
        return map(Stake, range(300))


class BigWager(Wager):
    def phases(self):
        *bidding, _, tricks = super().phases()
        return *bidding, ManyStakes(), tricks


WITH_PLAIN_TRICKS = [
    *(cls() for cls in (*MAIN, *FURTHER, Tiny, BigWager, CountsMoves, DiscardsBesidePiles)),
    *(cls(stick_the_dealer=False) for cls in MAIN),
    *HOUSE,
    *(bowers.Dummy(house_rules=[rule()]) for rule in (MakerLeads, FoldsInPlay)),
    *FOOLING,
]


@pytest.mark.parametrize("rules", WITH_PLAIN_TRICKS, ids=lambda rules: rules.name)
def test_one_finish_ends_as_the_engines_does_from_every_point_of_a_hand(rules):
    pair, rng = (rules, through_the_engine(rules)), random.Random(3)
    for deal in range(4):
        start = {"seed": deal, "dealer": deal % 2, "scores": (deal, 0)}
        quick, slow = (bowers.new_game(each, **start) for each in pair)
        while not quick.results:
            for seed in rng.sample(range(10**6), 3):
                assert rollout(quick, random.Random(seed)) == rollout(slow, random.Random(seed))
            move = rng.choice(bowers.legal_moves(quick))
            quick, slow = bowers.apply(quick, move), bowers.apply(slow, move)


def points_by_a_plain_loop(state, rng):
    while not state.results:
        state = bowers.apply(state, rng.choice(bowers.legal_moves(state)))
    return state.results[0].points


@pytest.mark.parametrize(
    "rules",
    [
        *WITH_PLAIN_TRICKS,
        DiscardsChooseLeader(),
        bowers.Dummy(house_rules=[StuckDealerFolds()]),
        *(cls() for cls in (*STRETCHING, *ODD)),
    ],
    ids=lambda rules: rules.name,
)
def test_many_finishes_from_the_deal_have_the_mean_of_a_plain_loop(rules):
    state, rng, times = bowers.new_game(rules, seed=5), random.Random(5), 200
    finishes = [points_by_a_plain_loop(state, rng) for _ in range(times)]
    for mean, points in zip(
        rollout(state, rng, times=times), zip(*finishes, strict=True), strict=True
    ):
        error = statistics.stdev(points) * math.sqrt(2 / times)
        assert mean == pytest.approx(statistics.mean(points), abs=4 * error + 0.02)


@pytest.mark.parametrize("times", [1, 15, 16, 4096, 4097])
@pytest.mark.parametrize("house_rules", [[], ["must-hold-trump"]])
def test_every_finish_is_counted_once(house_rules, times):
    class PointEach(bowers.Dummy):
        scoring = {0: bowers.rules.Points(1, 1)}

        def score(self, hand):
            return self.scoring[0]

    state = bowers.new_game(PointEach(house_rules=house_rules), seed=0)
    assert rollout(state, random.Random(0), times=times) == (1, 1)


def test_a_built_in_phase_that_is_patched_after_a_rollout_is_obeyed(monkeypatch):
    def never_alone(phase, table):
        return [bowers.TakeDummy()]

    rules = bowers.Dummy()
    deck = bowers.stack_deck(
        rules, nondealer="JH JD AH KH QH", nondealer_dummy="TH TC TD", upcard="TS", seed=0
    )
    state = play(bowers.new_game(rules, decks=[deck]), "pass, pass")
    before = rollout(state, random.Random(0), times=500)
    choice = next(phase for phase in rules.phases() if phase.name == "alone")
    monkeypatch.setattr(type(choice), "legal_moves", never_alone)
    finishes = {rollout(state, random.Random(seed)) for seed in range(300)}
    assert (4, 0) not in finishes
    assert rollout(state, random.Random(0), times=500)[0] < before[0]


def test_bids_are_random_too_and_only_this_hands_points_count():
    # A player orders up 1 time in 2, and calls a suit 3 times in 4.
    class OnePoint(FiveCard):
        scoring = {0: bowers.rules.Points(maker=1)}

    state = bowers.new_game(OnePoint(stick_the_dealer=False), seed=1, scores=(7, 3))
    nondealer, dealer = 1 / 2 + 1 / 4 * 3 / 4, 1 / 4 + 1 / 16 * 3 / 4
    means = rollout(state, random.Random(0), times=2000)
    assert means == pytest.approx((nondealer, dealer), abs=0.04)


def test_an_ended_hand_gives_its_points_and_an_undealt_one_is_refused():
    state = dealt(FiveCard(), nondealer="JH JD AH KH QH", upcard="9H")
    state = play(state, "order-up, discard 9H")
    while state.turn is not None:
        state = bowers.apply(state, bowers.legal_moves(state)[0])
    assert rollout(state, random.Random()) == (2, 0)
    with pytest.raises(bowers.IllegalMoveError, match="awaits a deck"):
        rollout(bowers.new_game(FiveCard(), decks=[]), random.Random())


@pytest.mark.parametrize("times", [0, -1])
def test_there_must_be_a_finish_to_average(times):
    with pytest.raises(ValueError, match="times must be at least 1"):
        rollout(bowers.new_game(FiveCard()), random.Random(), times=times)


def test_a_numpy_generator_and_count_will_do():
    numpy = pytest.importorskip("numpy")
    state = in_play(Tableau(), 1, 24)
    means = [rollout(state, numpy.random.default_rng(1), times=numpy.int64(5)) for _ in range(2)]
    assert means[0] == means[1]
    assert sum(means[0]) == pytest.approx(12)


@pytest.mark.posix
def test_an_endless_call_answers_ctrl_c_even_if_no_move_is_a_choice():
    state = in_play(FiveCard(), 1, 2)
    previous = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
    try:
        with pytest.raises(KeyboardInterrupt):
            rollout(state, random.Random(), times=10**30)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)
