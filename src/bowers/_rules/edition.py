"""The seam through which a stored game is played as the release that saved it played it.

``_formats`` has the editions themselves. No new game has one.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, TypeVar

if TYPE_CHECKING:
    from bowers._rules.phase import Phase
    from bowers._rules.ruleset import Ruleset

T = TypeVar("T")


def _as_it_is(value: T) -> T:
    return value


class Edition(NamedTuple):
    """How one release differed. Its functions must be ones that can be pickled."""

    name: str
    phase: Callable[[Phase], Phase] = _as_it_is  # What plays in place of a phase.
    scorer: Callable[[Ruleset], Ruleset] = _as_it_is  # Whose `score` and `penalty` are used.
    checks_order: bool = True  # If not, house rules that clash apply in the order of their names.


TODAY = Edition("today")
