import _thread
import itertools
import pickle
import signal
import threading
from concurrent.futures import BrokenExecutor, Executor, Future

import attrs
import pytest

import bowers
from bowers import BotError, FiveCard, compare
from bowers.bots import HeuristicBot, RandomBot

SHORT = FiveCard(target=1)  # One hand a game.


def stopping(game, error=KeyboardInterrupt):
    """Return a random bot that raises at its first move of a game, counted from 1."""
    begun = itertools.count(1)

    def stopper(view, rng):
        is_first = all(event.player != view.player for event in view.events)
        if is_first and next(begun) == game:
            raise error
        return RandomBot()(view, rng)

    return stopper


def test_ctrl_c_leaves_the_finished_pairs_on_a_plain_keyboard_interrupt():
    with pytest.raises(KeyboardInterrupt) as caught:
        compare(SHORT, stopping(12), HeuristicBot(), games=1000, seed=3)
    expected = compare(SHORT, stopping(None), HeuristicBot(), games=10, seed=3)
    assert caught.type is KeyboardInterrupt
    assert caught.value.result == expected
    assert str(expected) in caught.value.__notes__[0]


def test_ctrl_c_before_a_pair_is_finished_leaves_no_result():
    with pytest.raises(KeyboardInterrupt) as caught:
        compare(SHORT, stopping(2), HeuristicBot(), games=1000)
    assert caught.value.result is None


def test_a_bots_fault_keeps_the_finished_pairs_too():
    with pytest.raises(BotError) as caught:
        compare(SHORT, stopping(3, KeyError), HeuristicBot(), games=1000)
    assert pickle.loads(pickle.dumps(caught.value)).result.games == 2


@attrs.define
class Breaking(Executor):
    """Loses its third batch, and breaks on being given its seventh."""

    refuses: bool
    submitted: int = 0

    def submit(self, function):
        self.submitted += 1
        future = Future()
        if self.submitted == 3:
            future.set_exception(BrokenExecutor())
        elif self.submitted < 7:
            future.set_result(function())
        elif self.refuses:
            raise BrokenExecutor
        return future


@pytest.mark.parametrize("refuses", [False, True])
def test_a_broken_executor_keeps_every_batch_that_finished(refuses):
    with pytest.raises(BrokenExecutor) as caught:
        compare(SHORT, RandomBot(), HeuristicBot(), games=100, executor=Breaking(refuses))
    assert (caught.value.result.games, caught.value.result.hands) == (10, 10)


@pytest.mark.parametrize("refuses", [False, True])
def test_games_that_overtook_a_lost_batch_reach_on_game_in_order(refuses):
    def play(kept, **options):
        bots = RandomBot(), HeuristicBot()
        compare(SHORT, *bots, games=20, seed=1, on_game=lambda *game: kept.append(game), **options)

    whole, saved = [], []
    play(whole)
    with pytest.raises(BrokenExecutor) as caught:
        play(saved, executor=Breaking(refuses))
    assert saved == whole[:4] + whole[6:12]
    assert caught.value.result.games == 10


def test_ctrl_c_is_noticed_while_a_batch_is_awaited(request):
    # A shell ignores Ctrl-C for whatever it runs in the background.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, handler))
    batch = Future()

    class Stalled(Executor):
        def submit(self, function):
            return batch

    # As with Ctrl-C on Windows before Python 3.14, this wakes no thread that waits on a lock.
    ctrl_c = threading.Timer(0.5, _thread.interrupt_main)
    rescue = threading.Timer(20, batch.set_exception, [BrokenExecutor()])
    with pytest.raises(KeyboardInterrupt):  # noqa: PT012
        rescue.start()
        ctrl_c.start()
        compare(SHORT, RandomBot(), HeuristicBot(), games=4, executor=Stalled())
    rescue.cancel()
    assert batch.cancelled()


def test_an_interrupted_tournament_has_played_its_matches_evenly():
    bots = {"heuristic": HeuristicBot(), "random": RandomBot(), "stopper": stopping(21)}
    with pytest.raises(KeyboardInterrupt) as caught:
        bowers.tournament(SHORT, bots, games=1000, seed=3)
    assert [match.games for match in caught.value.result.matches] == [12, 10, 10]
    assert caught.value.result.ratings.keys() == bots.keys()


def test_a_bot_that_has_finished_no_pair_is_not_rated():
    bots = {"heuristic": HeuristicBot(), "random": RandomBot(), "stopper": stopping(1)}
    with pytest.raises(KeyboardInterrupt) as caught:
        bowers.tournament(SHORT, bots, games=1000, seed=3)
    assert caught.value.result.ratings.keys() == {"heuristic", "random"}
