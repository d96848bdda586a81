"""The expert's points, chances of winning and errors."""

import math
import statistics
from random import Random

import attrs
import pytest

import bowers
from bowers import FiveCard, OrderUp, Pass, ThrowIn
from bowers.bots import ExpertBot
from bowers.bots._expert.win_chance import Race
from tests.helpers import dealt, play
from tests.plugins.stretching import SetBack


def view_at(scores, rules=FiveCard(), moves="", **holdings):  # noqa: B008
    deck = bowers.stack_deck(rules, seed=0, **holdings)
    state = bowers.new_game(rules, decks=[deck], scores=scores)
    state = play(state, moves) if moves else state
    return bowers.view(state, state.turn)


def sure_march(scores, rules=FiveCard()):  # noqa: B008
    seen = view_at(scores, rules, nondealer="JH JD AH KH QH", upcard="9H")
    return ExpertBot(effort=4).analyse(seen, Random(1))[OrderUp()]


@pytest.mark.parametrize(("score_aware", "field"), [(True, "win_chance"), (False, "points")])
@pytest.mark.parametrize("seed", range(3))
def test_the_best_move_comes_first_and_is_the_bots_own(score_aware, field, seed):
    bot = ExpertBot(effort=10, score_aware=score_aware)
    state = play(bowers.new_game(FiveCard(), seed=seed, scores=(6, 8)), "pass, pass")
    seen = bowers.view(state, 0)
    analysis = bot.analyse(seen, Random(1))
    values = [getattr(each, field) for each in analysis.values()]
    assert values == pytest.approx(sorted(values, reverse=True), abs=1e-4)
    assert set(analysis) == set(seen.legal_moves)
    assert list(analysis) == list(bot.estimates(seen, Random(1)))
    assert next(iter(analysis)) == bot(seen, Random(1))


def test_a_sure_march_is_two_points_and_wins_from_eight():
    assert attrs.astuple(sure_march((8, 9))) == (2, 1, 0, 0, 5, 0)
    assert sure_march((7, 9)).win_chance < 1


def test_whoever_deals_next_has_the_better_chance_at_nine_all():
    dealing_next = sure_march((7, 9)).win_chance
    seen = view_at((9, 7), moves="pass, order-up", dealer="JH JD AH KH 9C", upcard="QH")
    [best, *_] = ExpertBot(effort=4).analyse(seen, Random(1)).values()
    assert best.points == 2
    assert 0.6 < dealing_next < 0.75  # Bots that deal win about two hands in three.
    assert best.win_chance == pytest.approx(1 - dealing_next)


def test_the_same_player_deals_after_a_hand_is_thrown_in():
    rules = FiveCard(house_rules=["farmers-hand"])
    seen = view_at((9, 9), rules, "keep", dealer="9C TC 9D TH 9S")
    thrown = ExpertBot(effort=4).analyse(seen, Random(1))[ThrowIn()]
    assert thrown.points == 0
    assert thrown.win_chance > 0.55


@pytest.mark.parametrize("variant", [FiveCard, SetBack])
def test_a_lead_counts_for_less_the_further_off_the_target_is(variant):
    chances = [sure_march((5, 0), variant(target=n)).win_chance for n in (20, 100, 10**9)]
    assert 1 > chances[0] > chances[1] > chances[2] > 0.5


def test_the_error_is_the_spread_of_the_gap_from_one_run_to_the_next():
    seen = view_at((0, 0), nondealer="JH AH KH AS TC", upcard="9H")
    runs = [ExpertBot(effort=10).analyse(seen, Random(seed)) for seed in range(30)]
    gaps = [run[OrderUp()].points - run[Pass()].points for run in runs]
    errors = [run[OrderUp()].error + run[Pass()].error for run in runs]
    assert statistics.fmean(errors) == pytest.approx(statistics.stdev(gaps), rel=0.3)


def test_one_deal_says_nothing_of_the_error():
    analysis = ExpertBot(effort=1).analyse(bowers.view(dealt(FiveCard()), 0), Random(1))
    assert [each.error for each in analysis.values()] == [0, math.inf]


def test_a_race_of_single_points_follows_the_binomial_law():
    # Needing 2 against 3 is winning at least 2 of 4 fair tosses.
    assert Race({(1, 0): 0.5, (0, 1): 0.5}).chance(2, 3, True) == pytest.approx(11 / 16)
    far = sum(math.comb(209, won) for won in range(100, 210)) / 2**209
    assert Race({(1, 0): 0.5, (0, 1): 0.5}).chance(100, 110, True) == pytest.approx(far, abs=0.002)


def test_a_blank_hand_passes_the_deal():
    # The dealer wins at once half the time, and else becomes the nondealer: p = 1/2 + (1 - p)/2.
    assert Race({(1, 0): 0.5, (0, 0): 0.5}).chance(1, 1, True) == pytest.approx(2 / 3)
    assert Race({(0, 0): 1.0}).chance(1, 5, True) == 0.5
