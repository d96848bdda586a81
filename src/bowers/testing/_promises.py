"""The promises that every ruleset must keep, and how a broken one is reported."""

from __future__ import annotations

import contextlib
import enum
from collections.abc import Iterator

from bowers import State, dumps


class BrokenPromiseError(AssertionError):
    """A ruleset failed :func:`check_ruleset`. The message ends with ``record``.

    If the ruleset raised an exception, that is the ``__cause__``.

    Attributes:
        promise: The name of the promise, such as ``"views do not leak"``.
        record: The game at the fault, for ``loads(record, rules=rules)``. If a move or a
            deal failed, the record stops just before it, and the message names it.
    """

    def __init__(self, message: str, promise: str = "", record: str = "") -> None:
        super().__init__(message)
        self.promise = promise
        self.record = record


class Promise(enum.Enum):
    """Something that the engine's users rely on, whatever the ruleset."""

    CARDS = "cards are conserved"
    END = "hands end"
    WINNER = "games end with a winner"
    MOVES = "legal_moves and apply agree"
    MEMORY = "phases keep no memory"
    SCORING = "scoring depends only on the outcome"
    SECRECY = "views do not leak"
    SAMPLES = "samples fit and vary"
    RECORDS = "records round-trip"
    VIEW_JSON = "view JSON round-trips"
    PICKLES = "pickles round-trip"

    def broken(self, state: State, fault: str) -> BrokenPromiseError:
        """Return the error that reports a fault at a state."""
        record = dumps(state)
        return BrokenPromiseError(
            f'{state.rules.name} breaks the promise "{self.value}": {fault}.\n'
            f"To get there, call bowers.loads(record, rules=rules) with this record:\n{record}",
            self.value,
            record,
        )

    @contextlib.contextmanager
    def at_stake(self, state: State, action: str) -> Iterator[None]:
        """Report whatever an action raises as a breach of this promise."""
        try:
            yield
        except BrokenPromiseError:
            raise
        except Exception as error:
            raise self.broken(state, f"{action} raised {type(error).__name__}: {error}") from error
