"""The library's errors, and helpers that keep their messages short."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from typing import TYPE_CHECKING, SupportsIndex

if TYPE_CHECKING:
    from bowers._core.moves import Move

_MAX_QUOTED = 40
_MAX_LISTED = 12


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


def quote(value: object) -> str:
    """Show a piece of input in a message, at a bounded length and on one line."""
    if isinstance(value, str):
        return repr(value[:_MAX_QUOTED]) + ("..." if len(value) > _MAX_QUOTED else "")
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    if value is None or isinstance(value, int | float):
        return repr(value)
    if isinstance(value, type):
        return f"the class {clip(value.__name__)}"
    return f"a value of type {clip(type(value).__name__)}"


def clip(text: str, limit: int = _MAX_QUOTED) -> str:
    """Cut text down to a length that suits a message."""
    return text if len(text) <= limit else text[:limit] + "..."


def listing(items: Iterable[object], conjunction: str = "or") -> str:
    """Join items as prose does.

    >>> listing(["JD", "AH", "9C"])
    'JD, AH or 9C'
    """
    words = [str(item) for item in items]
    if len(words) > _MAX_LISTED:
        words[_MAX_LISTED:] = [f"{len(words) - _MAX_LISTED} more"]
    if len(words) < 2:
        return "".join(words) or "nothing"
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def whole_number(value: object, name: str) -> int:
    """Return an argument as an ``int``. NumPy's integers pass; booleans do not."""
    if type(value) is int:
        return value
    # NumPy 1 lets its bool_ stand for an index.
    if type(value).__name__ in ("bool", "bool_") or not isinstance(value, SupportsIndex):
        raise TypeError(f"{name} must be an integer, not {quote(value)}")
    return operator.index(value)


def player_number(value: object, name: str = "player") -> int:
    """Return an argument that must name a player."""
    player = whole_number(value, name)
    if player not in (0, 1):
        raise RulesetError(f"{name} must be 0 or 1, not {quote(player)}")
    return player
