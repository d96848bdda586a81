"""Keeping a game in progress on disk, move by move."""

import copy
from argparse import Namespace
from pathlib import Path

from bowers._cli.loading import names_own_code
from bowers._cli.saving import SaveFile, rule_options
from bowers._cli.terminal import CommandError, interrupts
from bowers._formats.documents import Node, open_document


class Keeper:
    """Saves a game again and again. A file that nobody asked for gives way to a named one.

    ``file`` is the one that the game was resumed from, if any, and ``named`` the one that
    ``--save`` gives. With neither, a new file is named from ``stem``.
    """

    def __init__(self, file: SaveFile, named: Path | None, stem: str) -> None:
        if named is not None:
            file.check(named)
            if not named.exists():  # Otherwise it is the file that was resumed.
                file = SaveFile(named)
        self._file = file
        self._stem = stem
        self._is_asked_for = file.path is not None
        self._is_failing = False

    @property
    def path(self) -> Path | None:
        """The game's file, once it has one."""
        return self._file.path

    def keep_up(self, text: str) -> str | None:
        """Bring the file up to date, and return any news of it that the person needs."""
        before = self.path
        try:
            path = self.write(text)
        except CommandError as error:
            is_news = not self._is_failing
            self._is_failing = True
            return f"{error}; try 'save FILE' with another folder" if is_news else None
        self._is_failing = False
        if before in (None, path):
            return None
        return f"{before} has changed or cannot be written, so the game is now kept in {path}"

    def write(self, text: str) -> Path:
        """Bring the file up to date, or raise."""
        with interrupts(wait=True):
            return self._file.save(text, self._stem)

    def save(self, text: str, name: str) -> Path:
        """Save because the person asked, to the file that they named if any."""
        path = self._move_to(_typed_path(name), text) if name else self.write(text)
        self._is_asked_for = True
        return path

    def discard(self) -> None:
        """Delete the file, unless somebody asked for it."""
        if not self._is_asked_for:
            self._file.remove()

    def _move_to(self, path: Path, text: str) -> Path:
        earlier = copy.copy(self._file)
        with interrupts(wait=True):
            self._file.save_as(path, text)
        if not self._is_asked_for and earlier.path and earlier.path.resolve() != path.resolve():
            earlier.remove()
        return path


def open_own(data: bytes, name: str, *keys: str) -> dict[str, Node]:
    """Return the fields of a document in one of the command's own formats."""
    fields = open_document(data, name, "format", "version", *keys)
    if fields["version"].integer() != 1:
        raise fields["version"].fault(f"this release reads only version 1 of {name}")
    return fields


def check_resumable(options: Namespace, *others: str) -> None:
    """Refuse the options that a resumed game would have to ignore: its rules, and ``others``."""
    has_rules = options.variant or options.settings or options.house_rules
    has_others = any(getattr(options, name) is not None for name in others)
    if has_others or (has_rules and not names_own_code(options)):
        raise CommandError(
            f"a resumed game keeps its rules and deals, so give no {' or '.join(others)}, "
            "and no rules unless they come from a module:name"
        )


def own_rules(options: Namespace, *, variant_option: bool = False) -> list[str]:
    """Return the words that must name a game's rules again, since no file names a module."""
    if not names_own_code(options):
        return []
    if options.variant is None:
        return rule_options(options)
    variant = ["--variant", options.variant] if variant_option else [options.variant]
    return [*variant, *rule_options(options)]


def as_argument(path: Path) -> str:
    """Write a path so that it cannot be taken for an option."""
    return f"./{path}" if str(path).startswith("-") else str(path)


def _typed_path(name: str) -> Path:
    try:
        return Path(name.strip("'\"")).expanduser()
    except RuntimeError:
        raise CommandError(f"cannot save to {name}: there is no such home folder") from None
