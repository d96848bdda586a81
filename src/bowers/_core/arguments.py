"""Checking what callers pass, and showing it briefly in messages."""

# Compiled by mypyc.
from __future__ import annotations

import operator
import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex, cast

from bowers._core.english import joined
from bowers._core.errors import RulesetError

if TYPE_CHECKING:
    from random import Random

_MAX_QUOTED = 40
_MAX_LISTED = 12
_HARMFUL = (
    r"[\x00-\x1f\x7f-\x9f"  # Controls.
    r"\u2028\u2029"  # Separators of lines and paragraphs.
    r"\u202a-\u202e\u2066-\u2069"  # Overrides of the direction of writing.
    r"\ud800-\udfff\ufffe\uffff]"  # What UTF-8 or XML cannot hold.
)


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
    return joined(words, conjunction) or "nothing"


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


def player_names(names: object) -> list[str]:
    """Return an argument that must name both players, safe to print."""
    if isinstance(names, str) or not isinstance(names, Sequence):
        raise TypeError(f"names must be a pair of texts, one for each player, not {quote(names)}")
    if len(names) != 2 or not all(isinstance(name, str) and name.strip() for name in names):
        raise ValueError("names must be two texts that are not blank, one for each player")
    return [printable(name.strip()) for name in names]


def score_pair(given: object) -> tuple[int, int]:
    """Return an argument that must be each player's points."""
    scores = given if type(given) is tuple else without_numpy(given)
    if not isinstance(scores, tuple | list):
        raise TypeError(f"scores must be a pair of integers, not {quote(scores)}")
    if len(scores) != 2:
        raise RulesetError(f"scores must be a pair of integers, not {len(scores)} of them")
    return whole_number(scores[0], "a score"), whole_number(scores[1], "a score")


def printable(text: object) -> str:
    r"""Put text on one line, spelling out what would disturb a terminal or a page.

    >>> print(printable("bell\a"))
    bell\x07
    """
    return re.sub(_HARMFUL, lambda found: ascii(found[0])[1:-1], str(text))


def without_numpy(value: Any) -> object:
    """Turn a NumPy scalar or array into Python's own kind, and leave anything else alone."""
    is_numpy = type(value) is not int and type(value).__module__ == "numpy"
    return value.tolist() if is_numpy and hasattr(value, "tolist") else value


def true_or_false(value: object, name: str) -> bool:
    """Return an argument as a ``bool``. NumPy's booleans pass; numbers do not."""
    flag = without_numpy(value)
    if not isinstance(flag, bool):
        raise TypeError(f"{name} must be True or False, not {quote(value)}")
    return flag


def check_rng(rng: object) -> Random:
    """Return an argument that must be a ``random.Random`` or a NumPy generator, as the first."""
    if hasattr(rng, "randbytes"):
        return cast("Random", rng)
    if hasattr(rng, "bytes") and hasattr(rng, "random"):
        from bowers._core.generators import NumPyRandom  # `random` is slow to import.

        return NumPyRandom(rng)
    raise TypeError(f"rng must be a random.Random or a NumPy Generator, not {quote(rng)}")


def redefinition(one: object, others: Iterable[object]) -> str | None:
    """Explain a mismatch between values whose classes differ but have one name."""
    kind = type(one)
    for other in map(type, others):
        if other is not kind and other.__qualname__ == kind.__qualname__:
            return (
                f"the class {clip(kind.__name__)} was redefined, as when a notebook cell is run "
                "again; make the ruleset and its games afresh"
            )
    return None
