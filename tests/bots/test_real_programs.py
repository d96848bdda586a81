"""Bots and beliefs with NumPy, under Ctrl-C, and when a ruleset's class is edited."""

import itertools
import signal
import sys
from random import Random

import numpy as np
import pytest

import bowers
from bowers import FiveCard
from bowers.bots import ExpertBot, HeuristicBot, RandomBot
from bowers.rules import Points, rank_cards
from tests.bots.test_bots import choice, each_bot, each_thinker
from tests.helpers import dealt, play

SEEN = bowers.view(play(bowers.new_game(FiveCard(), seed=1), "pass"), 1)


@each_bot
def test_a_bot_takes_a_numpy_generator(bot):
    assert bot(SEEN, np.random.default_rng(1)) in SEEN.legal_moves


def test_a_numpy_generator_is_drawn_from_and_repeats():
    rng = np.random.default_rng(1)
    assert {RandomBot()(SEEN, rng) for _ in range(30)} == set(SEEN.legal_moves)
    first, second = (bowers.sample(SEEN, rng) for _ in range(2))
    assert first != second
    assert bowers.sample(SEEN, np.random.default_rng(2)) == bowers.sample(
        SEEN, np.random.default_rng(2)
    )


def test_the_experts_settings_may_be_numpys():
    bot = ExpertBot(effort=np.int64(3), weighting=np.False_, score_aware=np.True_)
    assert repr(bot) == "ExpertBot(effort=3, weighting=False, score_aware=True, seconds=None)"


@pytest.mark.parametrize(
    "call", [bowers.sample, bowers.beliefs, RandomBot(), ExpertBot(), ExpertBot().analyse]
)
def test_a_wrong_argument_is_refused_in_the_librarys_own_words(call):
    with pytest.raises(
        TypeError, match=r"^rng must be a random\.Random or a NumPy Generator, not 7$"
    ):
        call(SEEN, 7)
    with pytest.raises(TypeError, match=r"^(expected|a bot takes) a View, not None"):
        call(None, Random())


@pytest.mark.parametrize(
    "search",
    [
        lambda: ExpertBot(effort=5000)(SEEN, Random(1)),
        lambda: ExpertBot(effort=5000, weighting=False)(SEEN, Random(1)),
        lambda: bowers.beliefs(SEEN, Random(1), deals=10_000).holds("JH"),
        lambda: bowers.beliefs(SEEN, Random(1), deals=10_000, opponent=None).holds("JH"),
        lambda: bowers.beliefs(SEEN, Random(1), deals=10_000, opponent=HeuristicBot()),
    ],
)
def test_a_long_search_keeps_giving_ctrl_c_a_chance(search):
    # Compiled code notices a signal only when it calls Python code, so this interrupts one such
    # call, later than any in the search's set-up.
    calls = itertools.count()

    def interrupt(frame, event, argument):
        if event == "call" and next(calls) == 2000:
            raise KeyboardInterrupt

    ExpertBot(effort=1)(SEEN, Random(1))
    sys.setprofile(interrupt)
    try:
        with pytest.raises(KeyboardInterrupt):
            search()
    finally:
        sys.setprofile(None)


@pytest.mark.posix
def test_a_signal_that_has_waited_through_compiled_code_does_not_abort_the_process():
    def hash_and_search():
        min(map(hash, itertools.repeat(SEEN, 3_000_000)))  # No Python code runs between these.
        ExpertBot(effort=10**5)(SEEN, Random(1))

    before = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.1)
        with pytest.raises(KeyboardInterrupt):
            hash_and_search()
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


@each_thinker
def test_a_bot_follows_an_edit_to_the_ranking(bot):
    class Edited(FiveCard):
        pass

    def bid():
        return choice(bot, dealt(Edited(), nondealer="JH JD AH AS AC", upcard="9H"))

    def upside_down(self, trump):
        return {suit: cards[::-1] for suit, cards in rank_cards(self.deck, trump).items()}

    assert bid() == "order-up"
    Edited.ranking = upside_down
    assert bid() == "pass"


def test_the_chance_of_winning_follows_an_edit_to_the_scoring():
    class Edited(FiveCard):
        scoring = {3: Points(maker=1), 0: Points(defender=1)}

    def chance():
        state = dealt(Edited(), nondealer="JH JD AH KH QH", upcard="9H")
        analysis = ExpertBot(effort=2).analyse(bowers.view(state, 0), Random(1))
        return analysis[bowers.OrderUp()].win_chance

    one_up = chance()
    Edited.scoring = {3: Points(maker=1), 0: Points(defender=10)}
    assert chance() != pytest.approx(one_up, abs=0.01)
