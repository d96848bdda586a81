import multiprocessing
import statistics
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from pathlib import Path

import attrs
import pytest

import bowers
from bowers import BotError, FiveCard, compare
from bowers._matches import schedule
from bowers.bots import ExpertBot, HeuristicBot, RandomBot
from tests.matches.test_play_game import quitter, stumbler

SHORT = FiveCard(target=3)


def match(games=60, **options):
    return compare(SHORT, HeuristicBot(), RandomBot(), games=games, **{"seed": 4} | options)


def test_a_bot_is_level_with_itself_because_each_deal_is_played_from_both_seats():
    result = compare(SHORT, HeuristicBot(), HeuristicBot(), games=20, seed=0)
    assert (result.win_rate, result.points_per_hand, result.seed) == (0.5, 0, 0)
    low, high = result.points_per_hand_interval
    assert -low == high > 0


def test_the_result_counts_what_the_games_did(monkeypatch):
    ends = []

    def watched(rules, bots, seed):
        ends.append((bots.index(HeuristicBot()), bowers.play_game(rules, bots, seed=seed)))
        return ends[-1][1]

    monkeypatch.setattr(schedule, "play_game", watched)
    result = match()
    hands = [(seat, hand) for seat, end in ends for hand in end.results]
    assert [seat for seat, _ in ends] == [0, 1] * 30
    assert (result.games, result.hands) == (60, len(hands))
    assert result.win_rate == pytest.approx(statistics.mean(e.winner == s for s, e in ends))
    margins = [hand.points[seat] - hand.points[1 - seat] for seat, hand in hands]
    assert result.points_per_hand == pytest.approx(statistics.mean(margins))


def test_a_match_without_a_seed_reports_one_that_repeats_it():
    result = match(games=4, seed=None)
    assert match(games=4, seed=result.seed) == result


def test_a_process_pool_gives_the_serial_result_and_the_serial_fault():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert match(games=420, executor=pool) == match(games=420)
        faults = []
        for executor in (pool, None):
            with pytest.raises(BotError, match="stumbler") as caught:
                compare(SHORT, stumbler, RandomBot(), games=40, seed=1, executor=executor)
            faults.append(caught.value.record)
            with pytest.raises(BotError, match=r"^quitter, .* raised SystemExit: 0"):
                compare(SHORT, RandomBot(), quitter, games=4, executor=executor)
    assert faults[0] == faults[1]


@attrs.frozen
class Checkpoint:
    """Plays by a file, which training may replace."""

    path: Path

    def __call__(self, view, rng):
        return view.legal_moves[int(self.path.read_text())]


def test_a_dask_cluster_gives_the_serial_result_and_never_an_earlier_matchs(tmp_path):
    from distributed import Client, LocalCluster  # Without it, the other tests can still run.

    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        assert match(executor=client.get_executor()) == match()

        class Lingering(Executor):
            """Holds its futures, as a busy cluster does for a while."""

            def submit(self, function):
                futures.append(client.submit(function))
                return futures[-1]

        futures, bots = [], (Checkpoint(tmp_path / "index"), RandomBot())
        for index in ("0", "-1"):
            bots[0].path.write_text(index)
            wanted = compare(SHORT, *bots, games=4, seed=1)
            assert compare(SHORT, *bots, games=4, seed=1, executor=Lingering()) == wanted


def test_only_a_bounded_number_of_batches_wait_at_once():
    class Counting(Executor):
        """Counts batches, and fails the first when its result is asked for."""

        submitted = 0

        def submit(self, function):
            self.submitted += 1
            future = Future()
            future.set_exception(TimeoutError())
            return future

    executor = Counting()
    with pytest.raises(TimeoutError):
        match(games=10**12, executor=executor)
    assert executor.submitted <= 256


def test_a_bot_is_named_with_the_settings_that_differ_from_its_defaults():
    result = compare(FiveCard(target=1), ExpertBot(effort=1), RandomBot(), games=4)
    assert result.names == ("ExpertBot(effort=1)", "RandomBot")


def test_a_number_of_workers_is_not_an_executor():
    with pytest.raises(TypeError, match=r"must be a concurrent\.futures\.Executor, not 4"):
        match(executor=4)


def test_progress_counts_games(capsys):
    match(games=8, progress=True)
    assert "8/8" in capsys.readouterr().err


def test_the_result_prints_as_a_table():
    result = bowers.MatchResult(
        names=("mine", "theirs"),
        games=1000,
        hands=9000,
        seed=1,
        win_rate=0.55,
        win_rate_interval=(0.5, 0.6),
        points_per_hand=0.1,
        points_per_hand_interval=(-0.05, 0.25),
    )
    assert str(result).splitlines() == [
        "mine against theirs: 1,000 games, 9,000 hands, seed 1",
        "                 estimate   95% interval",
        "win rate            55.0%   50.0% to 60.0%",
        "points per hand    +0.100   -0.050 to +0.250",
    ]


@pytest.mark.parametrize("games", [0, 2, 5, -4])
def test_games_are_even_and_at_least_four(games):
    with pytest.raises(ValueError, match="even and at least 4"):
        match(games=games)


class Lowball(FiveCard):
    def game_winner(self, scores):
        leader = super().game_winner(scores)
        return None if leader is None else 1 - leader


class FirstSeatWinsLevel(FiveCard):
    scoring = {0: bowers.rules.Points(1, 1)}

    def game_winner(self, scores):
        return 0 if any(scores) else None


def test_the_rules_say_who_won_whatever_the_points():
    result = compare(Lowball(target=3), HeuristicBot(), RandomBot(), games=60, seed=4)
    assert result.win_rate == pytest.approx(1 - match().win_rate)
    assert result.points_per_hand == match().points_per_hand


def test_games_won_on_level_scores_leave_the_interval_some_width():
    result = compare(FirstSeatWinsLevel(), RandomBot(), RandomBot(), games=4, seed=0)
    assert result.points_per_hand_interval[0] < 0 < result.points_per_hand_interval[1]


def test_on_game_gets_every_game_in_order_with_or_without_a_pool():
    alone, pooled = [], []
    result = match(on_game=lambda *game: alone.append(game))
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert match(executor=pool, on_game=lambda *game: pooled.append(game)) == result == match()
    assert pooled == alone
    assert [seat for _, seat in alone] == [0, 1] * 30
    assert result.win_rate == statistics.mean(end.winner == seat for end, seat in alone)
    for end, seat in alone:
        for step in bowers.history(end):
            if step.player == seat:
                assert step.move == HeuristicBot()(bowers.view(step.before, seat), None)


def test_games_that_wait_for_on_game_are_few_and_an_interrupted_result_counts_only_its_own():
    class Eager(Executor):
        def submit(self, function):
            future = Future()
            future.set_result(function())
            return future

    def counted(view, rng):
        begun.append(len(view.events) == 1)
        return RandomBot()(view, rng)

    def on_game(state, seat):
        if len(told) == 4:
            raise KeyboardInterrupt
        told.append(state)

    begun, told = [], []
    with pytest.raises(KeyboardInterrupt) as caught:
        compare(
            FiveCard(target=1), counted, counted, games=10**6, executor=Eager(), on_game=on_game
        )
    assert caught.value.result.games == 4
    assert 4 < sum(begun) < 600


def test_on_game_must_be_callable():
    with pytest.raises(TypeError, match="on_game must be callable"):
        match(on_game=[])


def test_rules_that_cannot_start_a_game_are_refused_before_any_is_sent_off():
    class Misspelt(FiveCard):
        revoke_point = 4

    bots = {"one": RandomBot(), "other": RandomBot()}
    with pytest.raises(bowers.RulesetError, match="revoke_points"):
        bowers.play_game(Misspelt(), [*bots.values()])
    with pytest.raises(bowers.RulesetError, match="revoke_points"):
        compare(Misspelt(), *bots.values(), games=4, executor=Executor())
    with pytest.raises(bowers.RulesetError, match="revoke_points"):
        bowers.tournament(Misspelt(), bots, games=4, executor=Executor())
