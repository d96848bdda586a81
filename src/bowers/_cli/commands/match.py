"""``bowers match``: one bot against another."""

import contextlib
import itertools
import json
import multiprocessing
import os
import pickle
import secrets
import signal
import sys
import threading
from argparse import Namespace
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

import attrs

import bowers
from bowers._cli.loading import choose_bot, choose_rules, load_file, loaded_files
from bowers._cli.saving import SaveFile, remove_drafts
from bowers._cli.terminal import CommandError, Terminal, interrupts
from bowers._core.arguments import printable
from bowers._formats.rules import write_rules
from bowers.bots import Bot

_T = TypeVar("_T")
_STDOUT, _STDERR = 1, 2
_MOST_WINDOWS_WORKERS = 61  # A process pool refuses more there.
_SEED_BITS = 48  # Every JSON reader keeps a number of this size exactly.


def run(options: Namespace) -> int:
    """Play a match, print its result, and return the exit status."""
    if options.games < 4 or options.games % 2:
        raise CommandError(f"--games must be even and at least 4, not {options.games}")
    progress = sys.stderr.isatty() if options.progress is None else options.progress
    seed = secrets.randbits(_SEED_BITS) if options.seed is None else options.seed
    result = None
    try:
        with _output_to_stderr():
            rules = choose_rules(options)
            a, b = (_entrant(name, rules, options) for name in (options.bot_a, options.bot_b))
            on_game = _saver(options.save, options.games) if options.save else None
            with _pool(min(options.workers, options.games // 2)) as executor:
                try:
                    result = bowers.compare(
                        rules, a, b, games=options.games, seed=seed, executor=executor,
                        progress=progress, on_game=on_game,
                    )  # fmt: skip
                except (KeyboardInterrupt, BrokenExecutor) as error:  # Ctrl-C breaks the pool.
                    result = getattr(error, "result", None)
                    raise
    except KeyboardInterrupt:
        finished = result.games if result else 0
        print(f"\nStopped after {finished:,} of {options.games:,} games.", file=sys.stderr)
        raise
    except bowers.BotError as error:
        raise CommandError(f"{error} ({_keep_fault(error)})") from None
    except BrokenExecutor:
        finished = result.games if result else 0
        raise CommandError(
            f"a worker process died after {finished:,} of {options.games:,} games; "
            "try again without --workers"
        ) from None
    finally:
        if result is not None:
            _show(result, rules, options)
    return 0


@contextlib.contextmanager
def _output_to_stderr() -> Iterator[None]:
    """Keep out of the result whatever bots and plug-ins print, in Python or below it."""
    python_stdout, real_stdout = sys.stdout, os.dup(_STDOUT)
    os.dup2(_STDERR, _STDOUT)
    try:
        with contextlib.redirect_stdout(sys.stderr):
            yield
    finally:
        python_stdout.flush()
        os.dup2(real_stdout, _STDOUT)
        os.close(real_stdout)


def _show(result: bowers.MatchResult, rules: bowers.Ruleset, options: Namespace) -> None:
    result = attrs.evolve(result, names=(printable(options.bot_a), printable(options.bot_b)))
    if options.json:
        print(json.dumps({"rules": write_rules(rules), **attrs.asdict(result)}))
    else:
        Terminal().say(str(result))


def _saver(folder: Path, games: int) -> Callable[[bowers.State, int], None]:
    """Make a folder ready, and return what saves each game there, named for how it went."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CommandError(f"cannot make the folder {folder}: {error.strerror}") from None
    remove_drafts(folder)
    if any(folder.glob("game-*-as-p[01].json")):
        raise CommandError(f"{folder} already holds a match's games; choose another folder")
    file, numbers = SaveFile(), itertools.count(1)

    def save(state: bowers.State, seat: int) -> None:
        outcome = "won" if state.winner == seat else "lost"
        name = f"game-{next(numbers):0{len(str(games))}}-{outcome}-as-p{seat}.json"
        file.save_as(folder / name, bowers.dumps(state))

    return save


def _keep_fault(fault: bowers.BotError) -> str:
    """Save the game in which a bot failed, and say what became of it."""
    try:
        return f"the game is saved in {SaveFile().save(fault.record, stem='bowers-fault')}"
    except CommandError as error:
        return str(error)


def _entrant(name: str, rules: bowers.Ruleset, options: Namespace) -> Bot:
    bot = choose_bot(name, rules, options.effort)
    if options.workers > 1:
        try:
            pickle.dumps(bot)
        except Exception as error:
            raise CommandError(f"--workers needs {name} to pickle: {error}") from None
    return bot


def _start_worker(files: list[Path]) -> None:
    """Set up a worker process to leave Ctrl-C to its parent, and to end when its parent does."""

    def watch() -> None:
        if (parent := multiprocessing.parent_process()) is not None:
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Each worker would print a traceback.
    threading.Thread(target=watch, daemon=True).start()
    os.dup2(_STDERR, _STDOUT)  # Only a forked worker is sure to inherit its parent's redirection.
    sys.stdout = sys.stderr
    for path in files:
        load_file(path)


class _Workers(ProcessPoolExecutor):
    """A pool whose processes can be ended in the middle of their games.

    A KeyboardInterrupt in a pool's own code can leave it stuck. So Ctrl-C ends the
    workers instead, which stops the match with the error of a broken pool.
    """

    def __init__(self, count: int) -> None:
        most = _MOST_WINDOWS_WORKERS if sys.platform == "win32" else count
        super().__init__(min(count, most), initializer=_start_worker, initargs=(loaded_files,))
        self._others = set(multiprocessing.active_children())
        self._submitting = False
        self.interrupted = False

    def submit(self, fn: Callable[..., _T], /, *args: Any, **kwargs: Any) -> Future[_T]:
        self._submitting = True
        future = super().submit(fn, *args, **kwargs)
        # Python 3.11 prints a traceback if it loses a worker while it has a cancelled future.
        future.cancel = lambda: False  # type: ignore[method-assign]
        self._submitting = False
        if self.interrupted:
            raise BrokenExecutor
        return future

    def interrupt(self) -> None:
        self.interrupted = True
        if not self._submitting:
            self.end()

    def end(self) -> None:
        for process in set(multiprocessing.active_children()) - self._others:
            process.kill()


@contextlib.contextmanager
def _pool(workers: int) -> Iterator[Executor | None]:
    if workers == 1:
        yield None
        return
    pool = _Workers(workers)
    with interrupts(wait=True, notify=pool.interrupt), pool:
        try:
            yield pool
        except BaseException:
            pool.end()
            raise
