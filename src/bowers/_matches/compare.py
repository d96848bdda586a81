"""Duplicate matches."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor

import attrs

from bowers._core.arguments import printable
from bowers._game.state import State
from bowers._matches.game import Bot, check_bot, name_of
from bowers._matches.schedule import Schedule
from bowers._rules.ruleset import Ruleset


@attrs.frozen(kw_only=True)
class MatchResult:
    """How one bot did against another. ``print`` shows its figures in columns.

    The intervals are 95% ones over the pairs of games. They allow for what a short match
    may not have shown, so they have some width even if every pair came out the same.

    Attributes:
        names: The names of ``bot_a`` and ``bot_b``.
        games: The number of games played.
        hands: The number of hands dealt in them, passed-out ones too.
        seed: Give this to :func:`compare` to play the same match again.
        win_rate: The share of games that ``bot_a`` won.
        win_rate_interval: Its interval.
        points_per_hand: ``bot_a``'s points less ``bot_b``'s, divided by ``hands``.
        points_per_hand_interval: Its interval.
    """

    names: tuple[str, str]
    games: int
    hands: int
    seed: int
    win_rate: float
    win_rate_interval: tuple[float, float]
    points_per_hand: float
    points_per_hand_interval: tuple[float, float]

    def __str__(self) -> str:
        wins, points = self.win_rate_interval, self.points_per_hand_interval
        return (
            f"{printable(self.names[0])} against {printable(self.names[1])}: "
            f"{self.games:,} games, {self.hands:,} hands, seed {self.seed}\n"
            f"{'':16}{'estimate':>9}   95% interval\n"
            f"{'win rate':16}{self.win_rate:9.1%}   {wins[0]:.1%} to {wins[1]:.1%}\n"
            f"{'points per hand':16}{self.points_per_hand:+9.3f}   "
            f"{points[0]:+.3f} to {points[1]:+.3f}"
        )


def compare(
    rules: Ruleset,
    bot_a: Bot,
    bot_b: Bot,
    *,
    games: int,
    seed: int | None = None,
    executor: Executor | None = None,
    progress: bool = False,
    on_game: Callable[[State, int], object] | None = None,
) -> MatchResult:
    """Measure one bot against another.

    Each series of deals is played twice with the seats swapped, so that most of the luck
    cancels. A bot that remembered the first game's cards could cheat in the second. Memory
    does not grow with the number of games.

    >>> from bowers.bots import HeuristicBot, RandomBot
    >>> result = compare(FiveCard(), HeuristicBot(), RandomBot(), games=20, seed=1)
    >>> result.points_per_hand_interval[0] > 0
    True

    Args:
        rules: The variant and its settings.
        bot_a: The bot that the result describes.
        bot_b: Its opponent.
        games: An even number, at least 4.
        seed: Fixes the deals and the bots' ``rng``. By default, a random one.
        executor: A pool of threads or processes, or Dask's. It plays batches of games, with
            the same result as without it unless a bot keeps something between calls. The
            rules and bots must pickle if it uses other processes. It is left running.
        progress: Whether to show a progress bar.
        on_game: Called as ``on_game(state, seat)`` with each finished game and the seat
            of ``bot_a`` in it. The calls come in order, and in the caller's own thread.

    Raises:
        BotError: As :func:`play_game` does.
        KeyboardInterrupt: On Ctrl-C. The error's ``result`` is a :class:`MatchResult` of
            the pairs of games that were finished, or ``None`` if none was. A
            :class:`BotError` and a ``BrokenExecutor`` have the same attribute.
    """
    check_bot(bot_a)
    check_bot(bot_b)
    schedule = Schedule(rules, [(bot_a, bot_b)], games, seed, on_game)
    return schedule.play(lambda played: next(match_results(played)), executor, progress)


def match_results(schedule: Schedule) -> Iterator[MatchResult]:
    """Describe each match that has a finished pair of games."""
    for (bot_a, bot_b), tally in zip(schedule.pairings, schedule.tallies, strict=True):
        if tally.pairs:
            win_rate, win_interval = tally.win_rate()
            points, points_interval = tally.points_per_hand()
            yield MatchResult(
                names=(name_of(bot_a), name_of(bot_b)),
                games=2 * tally.pairs,
                hands=tally.hands,
                seed=schedule.seed,
                win_rate=win_rate,
                win_rate_interval=win_interval,
                points_per_hand=points,
                points_per_hand_interval=points_interval,
            )
