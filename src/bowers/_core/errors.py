"""The library's errors."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bowers._core.moves import Move


class EuchreError(Exception):
    """The base of every error that the library defines."""

    __module__ = "bowers"

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # Tracebacks then show the name to import, rather than a private module.
        if cls.__module__.startswith("bowers._"):
            cls.__module__ = "bowers"


class IllegalMoveError(EuchreError, ValueError):
    """A move was refused, and the game is unchanged.

    The text and attributes depend only on the move and on what its player can see,
    so they are safe to send to that player.

    Attributes:
        move: The move tried, or ``None`` if it was text that was never read.
        legal_moves: What that player may do instead; empty out of turn.
    """

    def __init__(
        self, message: str, move: Move | None = None, legal_moves: tuple[Move, ...] = ()
    ) -> None:
        super().__init__(message)
        self.move = move
        self.legal_moves = legal_moves


class RevokeError(IllegalMoveError):
    """A card was refused because its player could have followed suit."""


class NotationError(EuchreError, ValueError):
    """Text does not spell a card, a suit or a move."""


class RecordError(EuchreError, ValueError):
    """A record or a view's JSON is damaged, illegal, too large or too new."""


class RulesetError(EuchreError, ValueError):
    """A ruleset is impossible, or a deck, start or player number does not fit it."""


class SamplingError(EuchreError, ValueError):
    """No deal that fits a view was found."""


class UnsolvableError(EuchreError, ValueError):
    """A state is outside trick play, or its play is beyond the solver's model."""


@contextlib.contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    """Say how to install an extra, if an import in the block misses one of its packages."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"this needs {error.name}, which comes with the extra bowers[{extra}]: "
            f'in a checkout of bowers, run pip install ".[{extra}]"',
            name=error.name,
        ) from error
