"""Running bots, hints and reviews in other processes, so that no game waits for them."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

import opinions
from store import ConflictError, Game, Store, UnknownGameError

import bowers

# Workers start only as they are needed. With more of them than cores, a quick bot shares a core
# with the slow ones, and does not queue behind them.
MOST_WORKERS = 16
MOST_REVIEWS = 2
MOST_HINTS = 4

T = TypeVar("T")


class Thinker:
    """Starts whatever work a game is waiting for, unless it is under way.

    Each request about a game asks for this again, so work that a restart cut short begins anew.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._pool = new_pool()
        self._jobs: dict[object, asyncio.Task[None]] = {}
        self._reviewers = asyncio.Semaphore(MOST_REVIEWS)
        self._advisers = asyncio.Semaphore(MOST_HINTS)

    def wake_bot(self, game: Game) -> None:
        """Let the game's bot move, if it has one and it is that bot's turn."""
        if is_bots_turn(game):
            self._start(self._play, game.id)

    def start_review(self, game: Game) -> None:
        """Have the expert look over a finished game, and store what it finds."""
        self._start(self._review, game.id)

    async def hint(self, state: bowers.State) -> dict[str, str]:
        """Ask the expert what the player to move should do, from their view alone."""
        labels = {move["text"]: move["label"] for move in bowers.scene(state, state.turn)["moves"]}
        async with self._advisers:
            return await self._run(opinions.hint, bowers.view(state, state.turn), labels)

    def stop(self) -> None:
        """End the workers, even in the middle of a search."""
        for job in self._jobs.values():
            job.cancel()
        for worker in multiprocessing.active_children():
            worker.terminate()
        self._pool.shutdown()

    def _start(self, work: Callable[[str], Coroutine[Any, Any, None]], game: str) -> None:
        if (key := (work, game)) not in self._jobs:
            self._jobs[key] = asyncio.create_task(work(game))
            self._jobs[key].add_done_callback(lambda _: self._jobs.pop(key))

    async def _play(self, game: str) -> None:
        while is_bots_turn(seen := self._store.game(game)):
            level, view = seen.seats[seen.bot].level, bowers.view(seen.state, seen.bot)
            move, seconds_early = await self._run(opinions.bots_move, level, view)
            await asyncio.sleep(seconds_early)
            with suppress(ConflictError):  # The other player has resigned, or taken a move back.
                self._store.move(seen, seen.bot, move)

    async def _review(self, game: str) -> None:
        seen = self._store.game(game)
        person = None if seen.bot is None else 1 - seen.bot
        async with self._reviewers:
            found = await self._run(opinions.corrections, seen.state, person)
        with suppress(ConflictError, UnknownGameError):
            self._store.add_review(seen, found)

    async def _run(self, work: Callable[..., T], *arguments: object) -> T:
        pool = self._pool
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, work, *arguments)
        except BrokenProcessPool:  # A worker was killed, which ends the whole pool.
            if pool is self._pool:
                self._pool = new_pool()
            raise


def is_bots_turn(game: Game) -> bool:
    return game.bot is not None and game.state.turn == game.bot


def new_pool() -> ProcessPoolExecutor:
    # A forked worker would inherit the server's socket and its threads' locks.
    return ProcessPoolExecutor(MOST_WORKERS, multiprocessing.get_context("spawn"), follow_server)


def follow_server() -> None:
    """Make a worker leave Ctrl-C to the server, and end when the server does, however that is."""

    def wait() -> None:
        multiprocessing.parent_process().join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
