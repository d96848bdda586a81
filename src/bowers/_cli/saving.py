"""Reading records, and keeping a person's game on disk without harm to any other file."""

import contextlib
import itertools
import os
import re
import secrets
import shlex
import shutil
import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

import bowers
from bowers._cli.loading import recorded_rules
from bowers._cli.terminal import CommandError
from bowers._core.arguments import printable
from bowers._formats.documents import MAX_SIZE

_DRAFTS = ".bowers-" + "[0-9a-f]" * 16
_MOST_DRAFTS = 5


def read_file(path: Path) -> bytes:
    """Read a file, or as much of it as shows that it is too large to load."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_SIZE + 1)
    except OSError as error:
        raise CommandError(f"cannot read {path}: {error.strerror}") from None


def read_record(path: Path, options: Namespace) -> tuple[bowers.State, bytes]:
    """Return the game in a file, and the file's bytes."""
    data = read_file(path)
    try:
        return bowers.loads(data, rules=recorded_rules(data, options)), data
    except bowers.RecordError as error:
        raise CommandError(f"cannot load {path}: {error}") from None


class SaveFile:
    """Where one game is kept. It replaces a file only if that is as this game left it.

    Attributes:
        path: The file, once the game has one.
    """

    def __init__(self, path: Path | None = None, contents: bytes | None = None) -> None:
        self.path = path
        self._contents = contents
        self._tidied: set[Path] = set()

    def check(self, path: Path) -> None:
        """Refuse a path that the game could not be saved to."""
        try:
            if path.exists() and not self._owns(path):
                raise CommandError(f"{path} already exists; choose another name")
            with _draft(path.parent):
                pass
        except (OSError, ValueError) as error:
            raise _cannot_save(path, error) from None

    def save_as(self, path: Path, record: str) -> Path:
        """Save to a file, which becomes the game's own."""
        self.check(path)
        try:
            self._write(path, record.encode(), replace=self._owns(path))
        except OSError as error:
            raise _cannot_save(path, error) from None
        return path

    def save(self, record: str, stem: str = "bowers-game") -> Path:
        """Save to the game's own file, or failing that to a new one wherever it can."""
        if self.path is not None:
            # Another game may have been saved there since, or the folder may have gone.
            with contextlib.suppress(CommandError):
                return self.save_as(self.path, record)
        with contextlib.suppress(OSError):
            return self._save_new(Path(), stem, record.encode())
        try:
            return self._save_new(Path(tempfile.gettempdir()), stem, record.encode())
        except OSError as error:
            raise _cannot_save(self.path or Path(f"{stem}.json"), error) from None

    def remove(self) -> None:
        """Delete the game's own file, if it has one."""
        with contextlib.suppress(OSError):
            if self.path is not None and self._owns(self.path):
                self.path.unlink()
        self.path = None

    def _save_new(self, folder: Path, stem: str, data: bytes) -> Path:
        path, numbers = folder / f"{stem}.json", itertools.count(2)
        while True:
            with contextlib.suppress(FileExistsError):
                self._write(path, data, replace=False)
                return path
            path = folder / f"{stem}-{next(numbers)}.json"

    def _owns(self, path: Path) -> bool:
        if self.path is None or path.resolve() != self.path.resolve() or not path.is_file():
            return False
        return path.read_bytes() == self._contents

    def _write(self, path: Path, data: bytes, *, replace: bool) -> None:
        """Write beside the file, and give the result its name only when it is whole."""
        target = path.resolve() if replace else path  # A link stays a link.
        if target.parent not in self._tidied:
            self._tidied.add(target.parent)
            remove_drafts(target.parent)
        for attempt in range(1, _MOST_DRAFTS + 1):
            try:
                _write_by_draft(target, data, replace=replace)
                break
            except FileNotFoundError:  # Another game may have removed the draft as it tidied.
                if attempt == _MOST_DRAFTS:
                    raise
        self.path, self._contents = path, data


def remove_drafts(folder: Path) -> None:
    """Remove the drafts that killed processes have left. A living one writes its draft again."""
    for draft in folder.glob(_DRAFTS):
        with contextlib.suppress(OSError):
            draft.unlink()


def _write_by_draft(target: Path, data: bytes, *, replace: bool) -> None:
    with _draft(target.parent) as draft:
        with draft.open("r+b") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if replace:
            shutil.copymode(target, draft)
            draft.replace(target)
        else:
            _name_new(draft, target)


@contextlib.contextmanager
def _draft(folder: Path) -> Iterator[Path]:
    """Make an empty private file, and remove it afterwards unless it has been renamed."""
    # On Windows, `tempfile` tries for ever in a folder that denies writing (cpython#66305).
    draft = folder / f".bowers-{secrets.token_hex(8)}"
    draft.touch(0o600, exist_ok=False)
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def _name_new(draft: Path, target: Path) -> None:
    """Give a file a name, or raise FileExistsError if the name is taken."""
    try:
        target.hardlink_to(draft)  # Unlike renaming, this cannot replace anything.
    except OSError:
        if os.path.lexists(target):
            raise FileExistsError(target) from None
        draft.rename(target)  # Some file systems have no links.


def _cannot_save(path: Path, error: Exception) -> CommandError:
    return CommandError(f"cannot save to {path}: {getattr(error, 'strerror', None) or error}")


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
