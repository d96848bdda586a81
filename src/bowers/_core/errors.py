"""The library's errors."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bowers._core.moves import Move

_SEATS = ("player 0", "player 1")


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

    If ``apply`` was told the ``player``, the error holds only what that player can see, and
    is safe to send to them. If not, its text is safe to show to either player, but its
    type and attributes are for the player to move alone.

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
        self._wording: list[str | int] = [message]

    def to_text(self, names: Sequence[str] | None = None) -> str:
        """Return the message, with the players' names in place of their numbers.

        >>> try:
        ...     apply(new_game(FiveCard()), "pass", player=1)
        ... except IllegalMoveError as error:
        ...     print(error.to_text(["Ann", "Bob"]))
        it is Ann's turn, so Bob cannot move
        """
        from bowers._core.arguments import player_names  # That module raises these errors.

        if names is None:
            return _spell(self._wording, _SEATS)
        # The message may be shown to either player, so it speaks to neither.
        quoted = [f'"{name}"' if name.lower() == "you" else name for name in player_names(names)]
        return _spell(self._wording, quoted)


class RevokeError(IllegalMoveError):
    """A card was refused because its player could have followed suit."""


def refusal(
    kind: type[IllegalMoveError],
    wording: list[str | int],
    move: Move | None,
    legal_moves: tuple[Move, ...] = (),
) -> IllegalMoveError:
    """Make an error from pieces of text, with a player's number wherever they are named."""
    error = kind(_spell(wording, _SEATS), move, legal_moves)
    error._wording = wording
    return error


def _spell(wording: list[str | int], names: Sequence[str]) -> str:
    return "".join(piece if isinstance(piece, str) else names[piece] for piece in wording)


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
