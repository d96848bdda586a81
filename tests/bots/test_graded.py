import pickle
from collections import Counter
from random import Random

import pytest

import bowers
from bowers import Dummy, FiveCard
from bowers.bots import EquilibriumBot, ExpertBot, GradedBot, HeuristicBot
from tests.helpers import dealt, play, random_hand


def choices(level, state):
    seen, rng = bowers.view(state, state.turn), Random(0)
    return Counter(str(GradedBot(level)(seen, rng)) for _ in range(200))


@pytest.mark.parametrize(
    ("level", "rules", "bot"),
    [
        (3, Dummy(), HeuristicBot()),
        (5, FiveCard(), EquilibriumBot()),
        (5, FiveCard(stick_the_dealer=False), ExpertBot()),
    ],
)
def test_level_plays_as_the_bot_that_it_stands_for(level, rules, bot):
    for state in random_hand(bowers.new_game(rules, seed=1), Random(1)):
        seen = bowers.view(state, state.turn)
        assert GradedBot(level)(seen, Random(2)) == bot(seen, Random(2))


@pytest.mark.parametrize("level", range(1, 6))
def test_every_level_pickles_and_plays_house_rules(level):
    bot = pickle.loads(pickle.dumps(GradedBot(level)))
    assert bot == GradedBot(level)
    rules = FiveCard(target=1, house_rules=["joker", "no-trump"])
    assert bowers.play_game(rules, (bot, GradedBot(1)), seed=1).is_over


@pytest.mark.parametrize("level", [1, 2])
def test_beginner_misjudges_whether_to_bid_but_calls_the_best_suit(level):
    state = play(dealt(FiveCard(), nondealer="AH KH 9H TC 9D", upcard="9S"), "pass, pass")
    assert set(choices(level, state)) == {"pass", "call H"}


@pytest.mark.parametrize("level", [1, 2])
def test_beginner_misses_a_trick_but_never_throws_a_bower_away(level):
    hands = {"nondealer": "AS KS QS JS TS", "dealer": "JH JD TH 9C AD", "upcard": "9H"}
    state = play(dealt(FiveCard(), **hands), "pass, order-up")
    assert set(choices(level, state)) == {"discard 9C"}
    assert set(choices(level, play(state, "discard AD, play AS"))) == {"play 9H", "play 9C"}


def test_each_low_level_beats_the_one_below():
    for level in (2, 3):
        match = bowers.compare(FiveCard(), GradedBot(level), GradedBot(level - 1), games=60, seed=2)
        assert match.points_per_hand_interval[0] > 0


@pytest.mark.parametrize(
    ("level", "error"), [(0, ValueError), (6, ValueError), ("3", TypeError), (2.5, TypeError)]
)
def test_level_is_a_whole_number_from_one_to_five(level, error):
    with pytest.raises(error, match="level must be"):
        GradedBot(level)
