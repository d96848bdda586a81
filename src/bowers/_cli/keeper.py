"""Keeping a person's game on disk, and telling them how to come back to it."""

from __future__ import annotations

import contextlib
import copy
import re
import shlex
import sys
from argparse import Namespace
from pathlib import Path

import bowers
from bowers import State
from bowers._cli.choices import names_own_code
from bowers._cli.files import SaveFile
from bowers._cli.interrupts import interrupts
from bowers._cli.terminal import CommandError
from bowers._core.arguments import printable


class Keeper:
    """Saves a game after every move. A file that nobody asked for gives way to a named one."""

    def __init__(self, file: SaveFile, options: Namespace) -> None:
        self._file = file
        self._options = options
        self._is_wanted = file.path is not None
        self._is_failing = False

    def keep_up(self, state: State) -> str | None:
        """Bring the file up to date, and return any news of it that the person needs."""
        before, was_failing = self._file.path, self._is_failing
        try:
            path = self._write(state)
        except CommandError as error:
            self._is_failing = True
            return None if was_failing else f"{error}; try 'save FILE' with another folder"
        self._is_failing = False
        if before in (None, path):
            return None
        return f"{before} has changed or cannot be written, so the game is now kept in {path}"

    def save(self, state: State, name: str) -> Path:
        """Save because the person asked, to the file that they named if any."""
        try:
            named = Path(name.strip("'\"")).expanduser() if name else None
        except RuntimeError:
            raise CommandError(f"cannot save to {name}: there is no such home folder") from None
        earlier = SaveFile() if self._is_wanted else copy.copy(self._file)
        path = self._write(state, named)
        if earlier.path is not None and earlier.path.resolve() != path.resolve():
            earlier.remove()
        self._is_wanted = True
        return path

    def leave(self, state: State) -> None:
        """Save for the last time, and print the command that opens the file."""
        with interrupts(wait=True):
            words = self._command(state, self._write(state))
            say_command(f"Saved. To {'look back' if state.is_over else 'play on'}", words)

    def _write(self, state: State, path: Path | None = None) -> Path:
        with interrupts(wait=True):
            record = bowers.dumps(state)
            return self._file.save(record) if path is None else self._file.save_as(path, record)

    def _command(self, state: State, path: Path) -> list[str]:
        options = self._options
        file = f"./{path}" if str(path).startswith("-") else str(path)
        variant, rules = [], []
        if names_own_code(options):  # A record never names a module to import.
            variant = [options.variant] if options.variant else []
            rules = rule_options(options)
        if state.is_over:
            return ["bowers", "replay", file, *["--variant"] * len(variant), *variant, *rules]
        words = ["bowers", "play", *variant, *rules, "--resume", file]
        words += ["--bot", options.bot] if options.bot != "expert" else []
        words += ["--effort", str(options.effort)] if options.effort else []
        return words


def rule_options(options: Namespace) -> list[str]:
    """Return the words of a command line that gave its house rules and settings."""
    words = [word for name in options.house_rules for word in ("--rule", name)]
    return words + [word for setting in options.settings for word in ("--set", setting)]


def say_command(purpose: str, words: list[str]) -> None:
    """Print a command for the person to run later."""
    # Standard output may be the pipe whose closing ended the game.
    with contextlib.suppress(OSError):
        print(f"\n{purpose}: {printable(_joined(words))}", file=sys.stderr)


def _joined(words: list[str]) -> str:
    """Write a command as this system's shells read it."""
    if sys.platform != "win32":
        return shlex.join(words)
    # Both cmd and PowerShell take double quotes, and read a doubled one inside them.
    words = [word.replace('"', '""') for word in words]
    return " ".join(word if re.fullmatch(r"[\w.:=\\/-]+", word) else f'"{word}"' for word in words)
