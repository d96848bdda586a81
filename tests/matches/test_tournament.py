import math
import random
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import attrs
import pytest

import bowers
from bowers import BotError, FiveCard
from bowers._matches.tournament import elo_ratings
from bowers.bots import HeuristicBot, RandomBot
from tests.matches.test_play_game import quitter

SHORT = FiveCard(target=3)


def first_move(view, rng):
    return view.legal_moves[0]


BOTS = {"random": RandomBot(), "first": first_move, "heuristic": HeuristicBot()}


def test_a_tournament_is_a_match_between_every_two_bots_on_the_same_deals():
    result = bowers.tournament(SHORT, BOTS, games=20, seed=0)
    pairings = [("random", "first"), ("random", "heuristic"), ("first", "heuristic")]
    assert result.matches == tuple(
        attrs.evolve(bowers.compare(SHORT, BOTS[a], BOTS[b], games=20, seed=0), names=(a, b))
        for a, b in pairings
    )
    assert next(iter(result.ratings)) == "heuristic"
    assert list(result.ratings.values()) == sorted(result.ratings.values(), reverse=True)


def test_the_reported_seed_repeats_a_tournament_on_a_process_pool():
    result = bowers.tournament(SHORT, BOTS, games=4)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert bowers.tournament(SHORT, BOTS, games=4, seed=result.seed, executor=pool) == result


def test_one_bar_counts_every_game(capsys):
    bowers.tournament(SHORT, BOTS, games=4, progress=True)
    assert "12/12" in capsys.readouterr().err


def test_a_fault_names_the_bot_as_it_was_entered():
    with pytest.raises(BotError, match=r"^mine, as player") as caught:
        bowers.tournament(SHORT, {"random": RandomBot(), "mine": quitter}, games=4)
    assert caught.value.bot == "mine"


def test_the_result_prints_as_a_table_in_which_names_stay_text():
    match = bowers.compare(SHORT, RandomBot(), RandomBot(), games=4)
    rates = {("b\x1b", "alpha"): 0.25, ("b\x1b", "c"): 0.5, ("alpha", "c"): 1.0}
    result = bowers.TournamentResult(
        matches=tuple(attrs.evolve(match, names=n, win_rate=rate) for n, rate in rates.items()),
        ratings={"alpha": 130.4, "b\x1b": -0.2, "c": -130.2},
        seed=1,
    )
    assert str(result).splitlines() == [
        "3 bots: 12 games, seed 1",
        "             Elo     v 1     v 2     v 3",
        " 1  alpha   +130       -   75.0%  100.0%",
        r" 2  b\x1b     +0   25.0%       -   50.0%",
        " 3  c       -130    0.0%   50.0%       -",
    ]


@pytest.mark.parametrize(
    ("bots", "error", "message"),
    [
        ([RandomBot(), HeuristicBot()], TypeError, "a mapping of names to bots"),
        ({"only": RandomBot()}, ValueError, "at least 2 bots, not 1"),
        ({1: RandomBot(), 2: RandomBot()}, TypeError, "name must be text, not 1"),
        ({"a": RandomBot(), "b": RandomBot}, TypeError, r"write RandomBot\(\)"),
    ],
)
def test_entrants_are_checked_before_play(bots, error, message):
    with pytest.raises(error, match=message):
        bowers.tournament(SHORT, bots, games=4)


def test_odds_of_ten_to_one_are_400_points():
    assert elo_ratings([[0, 99], [9, 0]]) == pytest.approx([200, -200])


def test_a_sweep_is_rated_as_if_each_bot_had_won_once_more():
    gap = 400 * math.log10(1001)
    assert elo_ratings([[0, 0], [1000, 0]]) == pytest.approx([-gap / 2, gap / 2])


@pytest.mark.parametrize("games", [4, 1000, 10**7])
def test_ratings_expect_each_bot_to_win_as_often_as_it_did(games):
    rng = random.Random(games)
    for count in [2, 3, 4, 6, 12] * 4:
        wins = [[0] * count for _ in range(count)]
        for a in range(count):
            for b in range(a):
                wins[a][b] = rng.choice([games, games, games // 2, rng.randint(0, games)])
                wins[b][a] = games - wins[a][b]
        ratings = elo_ratings(wins)
        assert sum(ratings) == pytest.approx(0, abs=1e-6)
        for mine, won in zip(ratings, wins, strict=True):
            share = sum(1 / (1 + 10 ** ((theirs - mine) / 400)) for theirs in ratings) - 0.5
            assert share * (games + 2) == pytest.approx(sum(won) + count - 1, abs=1e-3)
