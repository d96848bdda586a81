import asyncio
import functools
import pickle
import random
import sys

import pytest

import bowers
from bowers import BotError, FiveCard, play_game
from bowers.bots import HeuristicBot, RandomBot


def passer(view, rng):
    return bowers.Pass()


def quitter(view, rng):
    sys.exit(0)


def stumbler(view, rng, error=KeyError):
    if view.tricks_won == (1, 1):
        raise error("dropped the cards")
    return rng.choice(view.legal_moves)


def test_a_game_is_dealt_as_new_game_deals_it():
    end = play_game(FiveCard(), (RandomBot(), HeuristicBot()), seed=0)
    assert end.is_over
    assert next(bowers.history(end)).before == bowers.new_game(FiveCard(), seed=0)
    assert play_game(FiveCard(), (RandomBot(), HeuristicBot()), seed=0) == end


def test_each_bot_gets_its_own_view_and_an_rng_unrelated_to_the_seed():
    first = {}

    def spy(view, rng):
        first.setdefault(view.player, (type(view), rng.getstate()))
        return rng.choice(view.legal_moves)

    play_game(FiveCard(target=1), (spy, spy), seed=7)
    assert {kind for kind, _ in first.values()} == {bowers.View}
    guesses = {random.Random(seed).getstate() for seed in range(20)}
    assert len({state for _, state in first.values()} - guesses) == 2


def test_a_bot_that_raises_is_named_with_a_record_and_seed_that_reproduce_it():
    bots = (RandomBot(), functools.partial(stumbler, error=OSError))
    with pytest.raises(BotError, match=r"^stumbler, as player 1 in hand \d+, raised OSError") as e:
        play_game(FiveCard(), bots, seed=1)
    error = pickle.loads(pickle.dumps(e.value))
    state = bowers.loads(error.record)
    assert (error.bot, state.turn, state.tricks_won) == ("stumbler", 1, (1, 1))
    assert isinstance(e.value.__cause__, OSError)
    with pytest.raises(BotError) as again:
        play_game(FiveCard(), bots, seed=error.seed)
    assert again.value.record == error.record


@pytest.mark.parametrize("move", [bowers.Alone(), "fold", None])
def test_an_illegal_move_names_its_bot(move):
    with pytest.raises(BotError, match="<lambda>, as player 0 in hand 1, made an illegal") as e:
        play_game(FiveCard(), (lambda view, rng: move, RandomBot()), seed=1)
    assert bowers.loads(e.value.record) == bowers.new_game(FiveCard(), seed=1)


def test_a_bot_that_calls_exit_is_at_fault():
    with pytest.raises(BotError, match="quitter, as player 0 in hand 1, raised SystemExit"):
        play_game(FiveCard(), (quitter, RandomBot()), seed=1)


@pytest.mark.parametrize(
    "error",
    [
        asyncio.CancelledError(),
        GeneratorExit(),
        BaseException(),
        BaseExceptionGroup("", [SystemExit()]),
    ],
    ids=lambda error: type(error).__name__,
)
def test_whatever_a_bot_raises_is_its_fault(error):
    def raiser(view, rng):
        raise error

    with pytest.raises(BotError, match=f"raiser, as player 0 .* raised {type(error).__name__}"):
        play_game(FiveCard(), (raiser, RandomBot()), seed=1)


def test_a_bot_is_told_what_it_could_have_done():
    with pytest.raises(BotError, match=r"cannot call .*order-up"):
        play_game(FiveCard(), (lambda view, rng: "call S", RandomBot()), seed=1)


def test_a_rulesets_own_error_is_not_blamed_on_a_bot():
    class Unscorable(FiveCard):
        def score(self, hand):
            return len(hand.maker_tricks)

    with pytest.raises(TypeError, match="has no len"):
        play_game(Unscorable(), (RandomBot(), RandomBot()))


def test_passing_for_ever_is_an_error():
    with pytest.raises(
        BotError,
        match=r"passer and passer have no winner after 2,500 hands, at 0-0, .* stick_the_dealer",
    ):
        play_game(FiveCard(stick_the_dealer=False), (passer, passer))


def test_scores_that_climb_level_for_ever_are_an_error():
    class Tie(FiveCard):
        scoring = {0: bowers.rules.Points(1, 1)}

    with pytest.raises(BotError, match="may never end"):
        play_game(Tie(), (RandomBot(), RandomBot()))


def test_rules_that_name_no_winner_are_stopped_without_blaming_passes():
    class Endless(FiveCard):
        def game_winner(self, scores):
            return None

    with pytest.raises(BotError, match=r"so the game may never end$") as caught:
        play_game(Endless(), (RandomBot(), RandomBot()), seed=1)
    state = bowers.loads(caught.value.record, rules=Endless())
    assert "{} hands, at {}-{},".format(len(state.results), *state.scores) in str(caught.value)


@pytest.mark.parametrize(
    ("bots", "message"),
    [
        (RandomBot(), "must be a pair"),
        ((RandomBot, RandomBot), r"write RandomBot\(\)"),
        (("random", passer), "must be callable"),
    ],
)
def test_bots_are_checked_before_play(bots, message):
    with pytest.raises(TypeError, match=message):
        play_game(FiveCard(), bots)
