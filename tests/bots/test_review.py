from random import Random

import pytest

import bowers
from bowers import Call, FiveCard, OrderUp, Pass, Play, Suit, parse_card
from bowers.bots import Analysis, ExpertBot, RandomBot
from tests.helpers import dealt, play

QUICK = ExpertBot(effort=10)
FOR_POINTS = ExpertBot(effort=10, score_aware=False)


def five_best_hearts(moves, **settings):
    hands = {"nondealer": "JH JD AH KH QH", "dealer": "9H TC QC KC AC", "upcard": "9S"}
    return play(dealt(FiveCard(**settings), **hands), moves)


def summary(mistakes):
    return [(each.decision.player, each.decision.move, each.better, each.loss) for each in mistakes]


def test_calling_a_suit_that_one_lacks_costs_a_march_and_a_euchre():
    state = five_best_hearts("pass, pass, call C")
    (mistake,) = FOR_POINTS.review(state, Random(0), player=0)
    assert (mistake.decision.after, mistake.better) == (state, Call(Suit.HEARTS))
    assert 3 < mistake.loss <= 4


def test_loss_is_in_the_chance_of_winning_if_the_bot_plays_to_the_score():
    (mistake,) = QUICK.review(five_best_hearts("pass, pass, call C", target=1), Random(0), player=0)
    assert 0.7 < mistake.loss <= 1


def test_choice_among_equals_is_no_mistake():
    state = five_best_hearts("pass, pass, call H, play QH, play 9H, play KH")
    assert QUICK.review(state, Random(0), player=0) == []


def rating(**fields):
    return Analysis(**{"win_error": 0, "tricks": 0, "euchred": 0} | fields)


@pytest.mark.parametrize(
    ("bot", "made", "losses"),
    [
        (QUICK, rating(points=1, error=0, win_chance=0.25, win_error=0.1), [0.5]),
        (QUICK, rating(points=-2, error=0, win_chance=0.25, win_error=0.2), []),
        (QUICK, rating(points=-2, error=0, win_chance=0.749, win_error=0), []),
        (FOR_POINTS, rating(points=-2, error=0.5, win_chance=1, win_error=1), [2]),
        (FOR_POINTS, rating(points=-2, error=0.7, win_chance=0, win_error=0), []),
        (FOR_POINTS, rating(points=-0.01, error=0, win_chance=0, win_error=0), []),
    ],
)
def test_one_measure_finds_and_sizes_a_gap_well_outside_its_error(bot, made, losses, monkeypatch):
    analysis = {OrderUp(): rating(points=0, error=0, win_chance=0.75), Pass(): made}
    monkeypatch.setattr(ExpertBot, "analyse", lambda *args: analysis)
    assert [each.loss for each in bot.review(five_best_hearts("pass"), Random(0))] == losses


@pytest.mark.parametrize(("bot", "loss"), [(QUICK, 1), (FOR_POINTS, 4)])
def test_revoke_that_throws_away_a_march_costs_the_march_and_the_penalty(bot, loss):
    hands = {"nondealer": "9C TC QC KC AC", "dealer": "JH JD AH KH JC", "upcard": "QH"}
    state = dealt(FiveCard(illegal_play_penalty=True, target=1), **hands)
    state = play(state, "pass, order-up, discard QH, play 9C, play JH")
    revoke = bot.review(state, Random(0), player=1)[-1]
    assert revoke.better == Play(parse_card("JC"))
    assert revoke.loss == pytest.approx(loss, rel=0.3)


def test_one_players_review_is_their_part_of_the_whole():
    end = bowers.play_game(FiveCard(target=5), (RandomBot(), RandomBot()), seed=1)
    whole = QUICK.review(end, Random(0))
    for player in (0, 1):
        part = QUICK.review(end, Random(0), player=player)
        assert part == [each for each in whole if each.decision.player == player] != []


def test_one_players_review_does_not_depend_on_the_others_cards():
    state = five_best_hearts("pass, pass, call C")
    twin = bowers.sample(bowers.view(state, 0), Random(1))
    assert bowers.view(twin, 1).hand != bowers.view(state, 1).hand
    first, second = (summary(QUICK.review(each, Random(0), player=0)) for each in (state, twin))
    assert first == second != []


def test_review_checks_its_arguments():
    state = five_best_hearts("pass")
    with pytest.raises(ValueError, match="player"):
        QUICK.review(state, Random(0), player=2)
    with pytest.raises(TypeError, match="State"):
        QUICK.review(bowers.view(state, 0), Random(0))
