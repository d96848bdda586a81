"""The expert's bounds on its work. The clock here ticks each time that it is read."""

import itertools
import math
import time
from random import Random

import pytest

import bowers
from bowers import FiveCard, Tableau
from bowers._beliefs.sampler import Sampler
from bowers.bots import ExpertBot
from tests.helpers import dealt, play
from tests.solver.odd_rules import MustOvertake


@pytest.fixture
def clock(monkeypatch):
    ticks = itertools.count()
    monkeypatch.setattr(time, "monotonic", lambda: float(next(ticks)))
    return ticks


def opening(rules):
    return bowers.view(bowers.new_game(rules, seed=1), 0)


@pytest.mark.parametrize("weighting", [True, False])
@pytest.mark.parametrize("moves", ["pass", "pass, pass"])
def test_the_search_stops_when_its_time_is_up_whatever_the_effort(clock, moves, weighting):
    state = play(bowers.new_game(FiveCard(), seed=1), moves)
    bot = ExpertBot(effort=100_000, seconds=300, weighting=weighting)
    [_, second, *_] = bot.analyse(bowers.view(state, state.turn), Random(1)).values()
    assert 300 < next(clock) < 310
    assert second.error < math.inf


def test_every_move_is_rated_even_if_there_is_no_time_to_solve_a_deal(clock):
    seen = opening(Tableau(target=32))
    assert set(ExpertBot(seconds=1).analyse(seen, Random(1))) == set(seen.legal_moves)
    assert next(clock) < 10


def test_time_to_spare_changes_nothing_even_after_a_hurried_first_move(clock):
    seen = opening(FiveCard(target=17))
    ExpertBot(seconds=1)(seen, Random(1))
    limited = ExpertBot(effort=10, seconds=10**9).analyse(seen, Random(1))
    assert limited == ExpertBot(effort=10).analyse(seen, Random(1))


def five_hearts():
    """The stuck dealer has called a suit that they lack, which proves five hearts."""
    rules = FiveCard(house_rules=["must-hold-trump"])
    state = dealt(rules, nondealer="AS KS 9C TC 9D", dealer="TH JH QH KH AH", upcard="9H")
    return bowers.view(play(state, "pass, pass, pass, call S, play AS, play TH"), 0)


def test_few_deals_are_drawn_when_hardly_any_fits_the_bids(monkeypatch):
    samplers = []
    monkeypatch.setattr(
        "bowers.bots._expert.bot.Sampler",
        lambda *arguments: samplers.append(Sampler(*arguments)) or samplers[0],
    )
    ExpertBot(effort=20).analyse(five_hearts(), Random(1))
    assert 0 < samplers[0].barred < 20_000


def test_a_move_is_made_even_if_no_deal_is_found_in_time(clock):
    seen = five_hearts()
    assert ExpertBot(seconds=1)(seen, Random(1)) in seen.legal_moves


def test_a_time_limit_gives_a_rougher_opinion_and_never_an_error(clock):
    bot, seen = ExpertBot(seconds=1), five_hearts()
    assert set(bot.analyse(seen, Random(1))) == set(seen.legal_moves)
    assert set(bot.estimates(seen, Random(1))) == set(seen.legal_moves)
    assert bot.review(bowers.sample(seen, Random(1)), Random(1), player=0) == []


def test_a_search_through_the_engine_stops_when_its_time_is_up(clock):
    seen = opening(Tableau(house_rules=[MustOvertake()]))
    assert len(ExpertBot(effort=100_000, seconds=100).analyse(seen, Random(1))) == 5
    assert next(clock) < 150


def test_a_huge_effort_or_time_is_refused_at_once():
    with pytest.raises(ValueError, match="effort must be at most 100,000, not 100001"):
        ExpertBot(effort=100_001)
    with pytest.raises(ValueError, match="seconds is too large"):
        ExpertBot(seconds=10**400)


@pytest.mark.parametrize("seconds", [0, -1, math.nan, True, "1"])
def test_seconds_is_a_positive_number(seconds):
    kind = TypeError if isinstance(seconds, bool | str) else ValueError
    with pytest.raises(kind, match="seconds must be"):
        ExpertBot(seconds=seconds)


def test_a_late_expert_does_not_work_out_every_score_of_a_long_race():
    asked = set()

    class ByCards(bowers.FiveCard):
        def score(self, hand):
            ranks = [move.card.rank.value for _, move in hand.moves if type(move) is bowers.Play]
            return bowers.rules.Points(ranks[0] - 8, ranks[1] - 8)

        def game_winner(self, scores):
            asked.add(scores)
            return super().game_winner(scores)

    seen = bowers.view(bowers.new_game(ByCards(target=60), seed=1), 0)
    assert ExpertBot(seconds=1e-6).analyse(seen, Random(1)).keys() == set(seen.legal_moves)
    assert len(asked) < 60 * 60 / 2
