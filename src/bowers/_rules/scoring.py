"""Asking a ruleset for points and the winner, and checking its answers."""

# Compiled by mypyc.
from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, cast

from bowers._core.arguments import quote, without_numpy
from bowers._core.errors import RulesetError
from bowers._core.native import i64
from bowers._engine.slots import NOBODY
from bowers._rules.outcome import Outcome
from bowers._rules.points import Points

if TYPE_CHECKING:
    from bowers._rules.ruleset import Ruleset

_POINTS: Final[object] = Points  # Compiled, a constant is quicker to find than an imported name.


def points_of(rules: Ruleset, outcome: Outcome) -> tuple[int, int]:
    """Return each player's points for a hand that was played out."""
    # Without the cast, compiled code would refuse a wrong answer first, in its own words.
    points: Any = checked_points(cast("Any", rules).score(outcome))
    return (points[1], points[0]) if outcome._maker else (points[0], points[1])


def checked_points(answer: Any) -> Points:
    """Return what a ``score`` gave, as ``Points`` of plain integers."""
    if type(answer) is _POINTS and type(answer[0]) is int and type(answer[1]) is int:
        return cast("Points", answer)
    if isinstance(answer, tuple) and len(answer) == 2:
        maker, defender = without_numpy(answer[0]), without_numpy(answer[1])
        if isinstance(maker, int) and isinstance(defender, int):
            return Points(int(maker), int(defender))
    raise RulesetError(f"`score` must return Points of two integers, not {quote(answer)}")


def penalty_of(rules: Ruleset, outcome: Outcome, offender: int) -> tuple[int, int]:
    """Return each player's points for a hand that ended in a revoke."""
    penalty = without_numpy(cast("Any", rules).penalty(outcome, offender))
    if not isinstance(penalty, int):
        raise RulesetError(f"`penalty` must return an integer, not {quote(penalty)}")
    return (penalty, 0) if offender else (0, penalty)


def winner_of(rules: Ruleset, score0: int, score1: int) -> i64:
    """Ask who has won at some scores. Return ``NOBODY`` if play goes on."""
    winner = checked_winner(cast("Any", rules).game_winner((score0, score1)))
    return NOBODY if winner is None else winner


def checked_winner(answer: object) -> int | None:
    """Return the player that a ``game_winner`` gave, if any."""
    if answer is None:
        return None
    winner = without_numpy(answer)
    if type(winner) is int and 0 <= winner <= 1:
        return winner
    raise RulesetError(f"`game_winner` must return player 0, player 1 or None, not {quote(answer)}")
