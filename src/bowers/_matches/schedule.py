"""Playing the pairs of games of one match or several, here or on an executor."""

from __future__ import annotations

import contextlib
import uuid
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from functools import partial
from typing import TypeAlias, TypeVar

from bowers._core.arguments import quote, whole_number
from bowers._game.start import choose_seed
from bowers._game.state import State
from bowers._matches.game import Bot, BotError, derive_seed, play_game
from bowers._matches.tally import Tally
from bowers._rules.ruleset import Ruleset, for_new_game

R = TypeVar("R")
OnGame: TypeAlias = Callable[[State, int], object]
_Played: TypeAlias = tuple[Tally, list[tuple[State, int]]]  # With any games kept, and their seats.
_Batch: TypeAlias = tuple[int, Callable[[], _Played]]  # A match's number, and some of its play.

_BATCHES_IN_FLIGHT = 256
_MAX_BATCH = 50
_WAKE_SECONDS = 0.1


class Schedule:
    """Matches on the same deals. They advance together, so all have results if stopped early."""

    def __init__(
        self,
        rules: Ruleset,
        pairings: Sequence[tuple[Bot, Bot]],
        games: int,
        seed: int | None,
        on_game: OnGame | None = None,
    ) -> None:
        self.rules, _ = for_new_game(rules)
        self.games = whole_number(games, "games")
        if self.games < 4 or self.games % 2:
            raise ValueError(f"games must be even and at least 4, not {quote(self.games)}")
        if on_game is not None and not callable(on_game):
            raise TypeError(f"on_game must be callable as (state, seat), not {quote(on_game)}")
        self._on_game = on_game
        self._is_reporting = False  # It stays true if `on_game` raises.
        self.seed = choose_seed(seed)
        self.pairings = pairings
        self.tallies = [Tally()] * len(pairings)

    def play(
        self, summarise: Callable[[Schedule], R], executor: Executor | None, progress: bool
    ) -> R:
        """Play every match and return the summary, or leave it on the error that stops them."""
        if executor is not None and not hasattr(executor, "submit"):
            raise TypeError(
                f"executor must be a concurrent.futures.Executor, not {quote(executor)}"
            )
        try:
            with self._progress(progress) as advance:
                if executor is None:
                    for match, play in self._batches(1):
                        advance(self._add(match, play()))
                else:
                    self._play_on(executor, advance)
            return summarise(self)
        except (KeyboardInterrupt, BrokenExecutor, BotError) as error:
            result = summarise(self) if any(tally.pairs for tally in self.tallies) else None
            # Not a subclass: Python exits as a shell expects only for KeyboardInterrupt itself.
            vars(error)["result"] = result
            if result is not None and isinstance(error, KeyboardInterrupt):
                error.add_note(f"This error's `result` holds the finished games:\n{result}")
            raise

    def _play_on(self, executor: Executor, advance: Callable[[int], object]) -> None:
        """Collect batches in order, so that the first fault is the serial run's too."""
        # Executor.map would submit every batch at once.
        waiting: deque[tuple[int, Future[_Played]]] = deque()

        def collect() -> None:
            played = _awaited(waiting[0][1])
            advance(self._add(waiting.popleft()[0], played))

        # Whole games take room while they wait their turn, so they come a pair at a time.
        size = min(self.games // 200 + 1, _MAX_BATCH) if self._on_game is None else 1
        try:
            for match, play in self._batches(size):
                waiting.append((match, executor.submit(partial(_call, play, uuid.uuid4()))))
                if len(waiting) == _BATCHES_IN_FLIGHT:
                    collect()
            while waiting:
                collect()
        finally:
            # Later batches may have overtaken the one that failed, and their games still count.
            # They are read first, since Dask forgets a result when its future is cancelled.
            finished = [(match, each.result()) for match, each in waiting if _has_result(each)]
            for _, future in waiting:
                future.cancel()
            if not self._is_reporting:
                for match, played in finished:
                    self._add(match, played)

    def _batches(self, size: int) -> Iterator[_Batch]:
        pairs, keep = range(self.games // 2), self._on_game is not None
        for first in pairs[::size]:
            for match, bots in enumerate(self.pairings):
                batch = pairs[first : first + size]
                yield match, partial(_play_pairs, self.rules, bots, self.seed, batch, keep)

    def _add(self, match: int, played: _Played) -> int:
        """Report and count a finished batch, and return its number of games."""
        tally, games = played
        if self._on_game is not None:
            self._is_reporting = True
            for state, seat in games:
                self._on_game(state, seat)
            self._is_reporting = False
        self.tallies[match] = self.tallies[match].plus(tally)
        return 2 * tally.pairs

    @contextlib.contextmanager
    def _progress(self, shown: bool) -> Iterator[Callable[[int], object]]:
        if not shown:
            yield lambda games: None
            return
        from tqdm.auto import tqdm

        with tqdm(total=self.games * len(self.pairings), unit="game") as bar:
            yield bar.update


def _awaited(batch: Future[_Played]) -> _Played:
    """Wait in short spells, since on Windows before Python 3.14 Ctrl-C cannot end a wait."""
    while not batch.done():
        with contextlib.suppress(TimeoutError):
            batch.exception(_WAKE_SECONDS)
    return batch.result()


def _has_result(batch: Future[_Played]) -> bool:
    return batch.done() and not batch.cancelled() and batch.exception() is None


def _call(play: Callable[[], _Played], _unique: uuid.UUID) -> _Played:
    """Play a batch. Dask would answer a call that looks like an earlier one with that's result."""
    return play()


def _play_pairs(
    rules: Ruleset, bots: tuple[Bot, Bot], seed: int, pairs: range, keep: bool
) -> _Played:
    total, games = Tally(), []
    for pair in pairs:
        deals = derive_seed(seed, "pair", pair)
        one, other = play_game(rules, bots, seed=deals), play_game(rules, bots[::-1], seed=deals)
        leads = one.scores[0] - one.scores[1], other.scores[1] - other.scores[0]
        wins = (one.winner == 0) + (other.winner == 1)
        total = total.plus(Tally.of_pair(*leads, len(one.results) + len(other.results), wins))
        if keep:
            games += [(one, 0), (other, 1)]
    return total, games
