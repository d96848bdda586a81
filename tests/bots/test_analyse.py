"""The expert's points, chances of winning and errors."""

import math
import statistics
from random import Random

import attrs
import pytest

import bowers
from bowers import FiveCard, OrderUp, Pass, ThrowIn
from bowers._engine.slots import NOBODY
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
    assert values == sorted(values, reverse=True)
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


def first_to(target):
    return lambda *scores: NOBODY if max(scores) < target else scores.index(max(scores))


def first_chance(hands, winner, scores):
    return Race(hands, winner).chances(scores, scores)[0]


TOSSES = {(1, 0): 0.5, (0, 1): 0.5}


def test_a_race_of_single_points_follows_the_binomial_law():
    # Needing 2 against 3 is winning at least 2 of 4 fair tosses.
    assert first_chance(TOSSES, first_to(3), (1, 0)) == pytest.approx(11 / 16)
    far = sum(math.comb(209, won) for won in range(100, 210)) / 2**209
    assert first_chance(TOSSES, first_to(110), (10, 0)) == pytest.approx(far, abs=0.002)


def test_a_blank_hand_passes_the_deal():
    # The dealer wins at once half the time, and else becomes the nondealer: p = 1/2 + (1 - p)/2.
    assert first_chance({(1, 0): 0.5, (0, 0): 0.5}, first_to(1), (0, 0)) == pytest.approx(2 / 3)
    assert first_chance({(0, 0): 1.0}, first_to(5), (4, 0)) == 0.5


@pytest.mark.parametrize("base", [0, 127, 1000])
def test_a_race_to_a_lead_follows_the_gamblers_ruin(base):
    def winner(first, second):
        return NOBODY if abs(first - second) < 5 else int(second > first)

    assert first_chance(TOSSES, winner, (base + 2, base)) == pytest.approx(7 / 10, abs=0.001)


class LeadByFive(FiveCard):
    def game_winner(self, scores):
        return None if abs(scores[0] - scores[1]) < 5 else scores.index(max(scores))


class Handicap(FiveCard):
    def game_winner(self, scores):
        return 0 if scores[0] >= 4 else 1 if scores[1] >= 12 else None


def test_the_chance_of_winning_follows_the_rules_own_winner():
    by_two = FiveCard(house_rules=["win-by-two"])
    assert 0.6 < sure_march((8, 9), by_two).win_chance < 0.9
    assert sure_march((9, 9), by_two).win_chance == 1
    assert sure_march((3, 0), LeadByFive()).win_chance == 1
    assert sure_march((28, 30), LeadByFive()).win_chance == pytest.approx(0.5, abs=0.05)
    assert sure_march((2, 11), Handicap()).win_chance == 1
    assert sure_march((0, 2), Handicap()).win_chance > 0.95


@pytest.mark.parametrize(
    ("target", "scores"), [(10, (9, 9)), (64, (62, 0)), (64, (0, 62)), (10**9, (0, 0))]
)
@pytest.mark.parametrize("seed", range(3))
def test_one_measure_orders_the_moves_at_any_score(target, scores, seed):
    state = play(bowers.new_game(FiveCard(target=target), seed=seed, scores=scores), "pass, pass")
    assert_one_order(bowers.view(state, 0), effort=6)


def test_the_score_counts_in_tableau_even_where_one_point_changes_nothing():
    seen = view_at(
        (24, 24),
        bowers.Tableau(),
        nondealer="KC QH 9S AS",
        nondealer_face_up="TC 9H AC KS",
        dealer_face_up="KH QD JH QS",
    )
    assert_one_order(seen, effort=3, seed=4)


def assert_one_order(seen, effort, seed=1):
    bot = ExpertBot(effort=effort)
    analysis, estimates = bot.analyse(seen, Random(seed)), bot.estimates(seen, Random(seed))
    merits = [(each.win_chance, each.points) for each in analysis.values()]
    assert merits == sorted(merits, reverse=True)
    assert list(estimates) == list(analysis)
    assert list(estimates.values()) == sorted(estimates.values(), reverse=True)


@pytest.mark.parametrize(("target", "scores"), [(10**9, (10**8, 0)), (5000, (0, 4900))])
def test_it_plays_for_points_when_no_hand_can_change_the_chance_of_winning(target, scores):
    seen = view_at(scores, FiveCard(target=target), nondealer="JH JD AH KH QH", upcard="9H")
    assert next(iter(ExpertBot(effort=10).estimates(seen, Random(1)).items())) == (OrderUp(), 2)
