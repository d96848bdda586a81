"""The interface between the engine and one part of a hand."""

# Compiled by mypyc.
from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Final, cast

from bowers._core.arguments import quote, without_numpy
from bowers._core.cards import Card
from bowers._core.errors import RulesetError
from bowers._core.moves import Move, sort_key
from bowers._core.native import mypyc_attr
from bowers._engine.plan import NO_SHORTCUT
from bowers._engine.zones import Zone
from bowers._rules.table import Table

if TYPE_CHECKING:
    from bowers._rules.house_rule import HouseRule
    from bowers._rules.ruleset import Ruleset


@mypyc_attr(allow_interpreted_subclasses=True)
class Phase:
    """One part of a hand: who acts, what they may do, and what follows.

    One instance serves every game of a ruleset, so a phase keeps no memory of its own.
    It reads what has happened from the :class:`Table`. What it offers a player must
    depend only on what that player can see.

    Attributes:
        name: What ``state.phase`` says during this phase.
        zones: The zones that it uses beyond the standard ones and those dealt to.
        draws: The most cards that it may take from the stock.
    """

    name: ClassVar[str] = ""
    zones: ClassVar[tuple[Zone, ...]] = ()
    draws: ClassVar[int] = 0

    def __init__(self, *args: object, **settings: object) -> None:
        # Left to itself, compiled code would take any arguments and drop them.
        next_init = cast("Any", super)(Phase, self).__init__
        if (args or settings) and getattr(next_init, "__objclass__", None) is object:
            raise TypeError(f"{type(self).__name__}() takes no arguments: change it in a subclass")
        next_init(*args, **settings)

    def all_moves(self, deck: tuple[Card, ...]) -> Iterable[Move]:
        """Return every move that this phase can ever offer, in a stable order or as a set."""
        return ()

    def begin(self, table: Table) -> int | None:
        """Prepare the table, and return who moves first, or ``None`` to skip the phase.

        By default the nondealer begins.
        """
        return table.nondealer

    def legal_moves(self, table: Table) -> Iterable[Move]:
        """Return what ``table.turn`` may do: one move or more, in a stable order or as a set."""
        return ()

    def apply(self, table: Table, move: Move) -> int | None:
        """Carry out a legal move, and return who moves next, or ``None`` to end the phase."""
        return None

    def explain(self, table: Table, move: Move) -> str | None:
        """Say why a move is not legal, or return ``None`` for the engine's own words.

        The mover reads this, so it may use only what they can see.
        """
        return None

    def is_revoke(self, table: Table, move: Move) -> bool:
        """Tell whether a ``Play`` that is not legal is a revoke, and so can be penalised."""
        return False

    def check(self, rules: Ruleset) -> None:
        """Raise :class:`~bowers.RulesetError` if this phase cannot work in a ruleset."""

    def __getstate__(self) -> object:
        # The compiler's own version would leave out a subclass's attributes.
        return cast("Any", object).__getstate__(self)

    def _origin(self) -> Phase:
        """Return the phase as it was before any house rule amended it."""
        return self

    def _house_rules(self) -> list[HouseRule]:
        """Return the house rules that amend it."""
        return []

    def _shortcut(self) -> int:
        """Say which built-in phase's moves this one has unchanged, if any."""
        return NO_SHORTCUT


class Guest(Phase):
    """Stands in for a phase, and turns its answers into the exact types that the engine takes.

    Compiled code would otherwise refuse an answer, such as ``None`` for false, that plain
    Python lets through.
    """

    def __init__(self, phase: Phase) -> None:
        self._phase: Final[Any] = phase

    def begin(self, table: Table) -> int | None:
        return next_player(self._phase.begin(table))

    def legal_moves(self, table: Table) -> Iterable[Move]:
        return moves_from(self._phase.legal_moves(table), "legal_moves")

    def apply(self, table: Table, move: Move) -> int | None:
        return next_player(self._phase.apply(table, move))

    def explain(self, table: Table, move: Move) -> str | None:
        reason: object = self._phase.explain(table, move)
        return str(reason) if reason else None

    def is_revoke(self, table: Table, move: Move) -> bool:
        answer: object = self._phase.is_revoke(table, move)
        return bool(answer)


def moves_from(answer: Any, hook: str) -> tuple[Any, ...]:
    """Return the moves that a hook gave, in an order that is the same in every process."""
    if type(answer) is tuple or type(answer) is list:
        return tuple(answer)
    if isinstance(answer, set | frozenset):
        return tuple(sorted(answer, key=sort_key))
    if not isinstance(answer, Iterable):
        raise TypeError(f"`{hook}` must return some moves, not {quote(answer)}")
    return tuple(answer)


def next_player(answer: object) -> int | None:
    """Return the player that a hook gave, if any."""
    if answer is None:
        return None
    if type(answer) is int and 0 <= answer <= 1:
        return answer
    player = without_numpy(answer)
    for number in range(2):
        if player == number:
            return number
    kind = RulesetError if isinstance(player, int) else TypeError
    raise kind(f"a phase must return player 0, player 1 or None, not {quote(player)}")
