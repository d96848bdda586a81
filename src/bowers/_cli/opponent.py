"""Remembering whom a saved game is against.

A record holds no names, so the opponent is noted in a file beside it: ``game.json.opponent``.
"""

import contextlib
import json
from pathlib import Path
from typing import NamedTuple

from bowers import RecordError
from bowers._cli.keeping import open_own
from bowers._cli.saving import SaveFile, read_file
from bowers._cli.terminal import CommandError, interrupts

_FORMAT = "bowers-opponent"


class Opponent(NamedTuple):
    """A bot as the command line names it, and the expert's effort if one was given."""

    bot: str = "expert"
    effort: int | None = None

    def as_options(self) -> list[str]:
        """Return the words of a command line that choose this opponent."""
        words = []
        if self.bot.startswith("level-") and not _is_code(self.bot):
            words += ["--level", self.bot.removeprefix("level-")]
        elif self.bot != Opponent().bot:
            words += ["--bot", self.bot]
        if self.effort is not None:
            words += ["--effort", str(self.effort)]
        return words


def recall(record: Path) -> Opponent:
    """Return the opponent that is noted beside a record, or else the default one."""
    path = _note_of(record)
    if not path.exists():
        return Opponent()
    try:
        return _read(read_file(path))
    except RecordError as error:
        raise CommandError(f"cannot load {path}: {error}; give --level or --bot") from None


def note(record: Path, opponent: Opponent) -> None:
    """Note an opponent beside a record. The default needs no note, and a module gets none."""
    if opponent == Opponent() or _is_code(opponent.bot):
        forget(record)
        return
    text = json.dumps({"format": _FORMAT, "version": 1, **opponent._asdict()})
    with interrupts(wait=True):
        _file(record).save_as(_note_of(record), f"{text}\n")


def forget(record: Path) -> None:
    """Delete the note beside a record, if it has one."""
    _file(record).remove()


def _note_of(record: Path) -> Path:
    return record.with_name(f"{record.name}.opponent")


def _file(record: Path) -> SaveFile:
    """Return a record's note as a file that may be replaced, if a note is what lies there."""
    path = _note_of(record)
    with contextlib.suppress(CommandError, RecordError):
        data = read_file(path)
        _read(data)
        return SaveFile(path, data)
    return SaveFile()


def _read(data: bytes) -> Opponent:
    fields = open_own(data, _FORMAT, "bot", "effort")
    bot = fields["bot"].text()
    if _is_code(bot):
        raise fields["bot"].fault("a file cannot name code to import")
    return Opponent(bot, fields["effort"].or_none(lambda effort: effort.integer(1)))


def _is_code(bot: str) -> bool:
    return ":" in bot
