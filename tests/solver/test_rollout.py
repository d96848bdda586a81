import functools
import math
import random
import signal

import pytest

import bowers
from bowers import FiveCard, Tableau, rollout
from bowers._core.dice import RandomDice
from bowers.rules import TrickPlay
from tests.adapters.rulesets import (
    DiscardsBesidePiles,
    DiscardsChooseLeader,
    MakerLeads,
    Stake,
    Staking,
    Tiny,
    Wager,
)
from tests.helpers import FURTHER, HOUSE, MAIN, dealt, each_variant, play, random_hand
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


class LoggedPlay(TrickPlay):
    """The built-in phase, disguised so that every move goes through the engine."""

    def apply(self, table, move):
        return super().apply(table, move)


@functools.cache
def logged(variant):
    class Logged(variant):
        def phases(self):
            return *super().phases()[:-1], LoggedPlay()

    return Logged


@pytest.mark.parametrize("rules", [FiveCard(), Tableau(), bowers.Dummy(), *HOUSE], ids=repr)
def test_bare_tricks_end_as_the_engines_do_from_every_point_of_a_hand(rules):
    slow_rules = logged(type(rules))(house_rules=rules.house_rules, stick_the_dealer=True)
    quick_rules = type(rules)(house_rules=rules.house_rules, stick_the_dealer=True)
    quick, slow = (bowers.new_game(each, seed=3) for each in (quick_rules, slow_rules))
    rng = random.Random(3)
    while not quick.results:
        assert rollout(quick, random.Random(1), times=8) == rollout(slow, random.Random(1), times=8)
        move = rng.choice(bowers.legal_moves(quick))
        quick, slow = bowers.apply(quick, move), bowers.apply(slow, move)


class CountsMoves(bowers.Dummy):
    def score(self, hand):
        return bowers.rules.Points(maker=len(hand.moves), defender=hand.moves[-1][0])


class ManyStakes(Staking):
    """It has more moves than one byte of the dice can choose among."""

    def legal_moves(self, table):
        return map(Stake, range(300))


class BigWager(Wager):
    def phases(self):
        *bidding, _, tricks = super().phases()
        return *bidding, ManyStakes(), tricks


def mean_by_the_engine(start, dice, times):
    totals = [0, 0]
    for _ in range(times):
        state = start
        while not state.results:
            moves = bowers.legal_moves(state)
            state = bowers.apply(state, moves[dice.below_large(len(moves))])
        totals = [total + points for total, points in zip(totals, state.scores, strict=True)]
    return totals[0] / times, totals[1] / times


@pytest.mark.parametrize(
    "rules",
    [
        *(cls() for cls in (*MAIN, *FURTHER, *STRETCHING, *ODD)),
        *(
            cls()
            for cls in (Tiny, BigWager, CountsMoves, DiscardsBesidePiles, DiscardsChooseLeader)
        ),
        *HOUSE,
        *(
            bowers.Dummy(house_rules=[rule()])
            for rule in (MakerLeads, FoldsInPlay, StuckDealerFolds)
        ),
    ],
    ids=lambda rules: rules.name,
)
def test_a_rollout_makes_the_choices_of_a_plain_loop_with_the_same_dice(rules):
    *states, _ = random_hand(bowers.new_game(rules, seed=5), random.Random(5))
    for number, state in enumerate(states[:12]):
        times = 6 if number else 60
        expected = mean_by_the_engine(state, RandomDice(random.Random(number)), times)
        assert rollout(state, random.Random(number), times=times) == expected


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
