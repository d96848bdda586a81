"""Running a command, and ending cleanly whatever happens."""

import argparse
import errno
import importlib
import os
import sys
from collections.abc import Sequence

import bowers
from bowers._cli.options import make_parser
from bowers._cli.terminal import CommandError, interrupts
from bowers._core.arguments import clip, printable
from bowers._matches.game import where_raised

_INTERRUPTED, _PIPE_CLOSED = 130, 141  # What a shell reports for SIGINT and SIGPIPE.


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    try:
        try:
            with interrupts():
                options = make_parser().parse_args(argv)
                return _run(options)
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except (CommandError, bowers.EuchreError) as error:
        print(f"bowers: {printable(error)}", file=sys.stderr)
    except OSError as error:  # A full disk, say.
        _discard_output()
        if _is_closed_pipe(error):
            return _PIPE_CLOSED
        print(f"bowers: {printable(error)}", file=sys.stderr)
    return 1


def _run(options: argparse.Namespace) -> int:
    try:
        return int(importlib.import_module(f"bowers._cli.commands.{options.command}").run(options))
    except (CommandError, bowers.EuchreError, OSError, KeyboardInterrupt):
        raise
    except BaseException as error:  # A plug-in may raise anything.
        what = f"{type(error).__name__}: {clip(str(error), 300)}".removesuffix(": ")
        raise CommandError(f"the game raised {what}{where_raised(error)}") from None


def _is_closed_pipe(error: OSError) -> bool:
    # Windows calls a write to a closed pipe an invalid argument, as it does a file's bad name.
    is_invalid_write = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (os.name == "nt" and is_invalid_write)


def _discard_output() -> None:
    """Keep Python from failing again when it flushes standard output at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
