"""Bots' moves and the expert's reviews, worked out in other processes so that no game waits."""

import asyncio
import multiprocessing
import os
import random
import signal
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from typing import Any, TypeVar

from screens import corrections
from store import Store

import bowers
from bowers.bots import GradedBot

# Workers start only as they are needed. With more of them than cores, a quick bot shares a core
# with the slow ones, and does not queue behind them.
MOST_WORKERS = 16
MOST_REVIEWS = 2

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

    async def wake_bot(self, game: str) -> None:
        """Let the game's bot move, if it has one and it is that bot's turn."""
        self._start(self._play, game)

    async def start_review(self, game: str) -> None:
        """Have the expert look over a finished game, and store what it finds."""
        self._start(self._review, game)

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
        seats = await asyncio.to_thread(self._store.seats, game)
        levels = {player: seat.level for player, seat in enumerate(seats) if seat and seat.level}
        while levels and (state := await asyncio.to_thread(self._store.load, game)).turn in levels:
            await self._move(game, state, levels[state.turn])

    async def _move(self, game: str, state: bowers.State, level: int) -> None:
        move = await self._run(GradedBot(level), bowers.view(state, state.turn), random.Random())
        # The other player may have resigned in the meantime.
        await asyncio.to_thread(
            self._store.update, game, lambda now: bowers.apply(now, move) if now == state else now
        )

    async def _review(self, game: str) -> None:
        state = await asyncio.to_thread(self._store.load, game)
        seats = await asyncio.to_thread(self._store.seats, game)
        async with self._reviewers:
            found = await self._run(corrections, state, seats)
        await asyncio.to_thread(self._store.add_review, game, found)

    async def _run(self, work: Callable[..., T], *arguments: object) -> T:
        pool = self._pool
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, work, *arguments)
        except BrokenProcessPool:  # A worker was killed, which ends the whole pool.
            if pool is self._pool:
                self._pool = new_pool()
            raise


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
