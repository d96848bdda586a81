"""A phase with the house rules that amend it."""

# Compiled by mypyc.
from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Final

from bowers._core.arguments import listing
from bowers._core.cards import Card
from bowers._core.errors import RulesetError
from bowers._core.moves import Move, Play
from bowers._engine.plan import NO_SHORTCUT
from bowers._rules.house_rule import HouseRule, clash, overriding
from bowers._rules.phase import Guest, Phase, moves_from, next_player
from bowers._rules.standard_phases import CallRound, OrderRound
from bowers._rules.table import Table

if TYPE_CHECKING:
    from bowers._rules.ruleset import Ruleset


class AmendedPhase(Guest):
    """Runs a phase under some house rules, in such a way that their order cannot matter.

    Every rule adds its moves first. Then each narrows that whole list, and a move is legal
    only if all of them allow it.
    """

    def __init__(self, phase: Phase, rules: list[HouseRule], deck: tuple[Card, ...]) -> None:
        super().__init__(phase)
        self._rules: Final = rules
        self._deck: Final = deck
        # A rule's answers may be of any type, as a phase's may.
        self._beginning: Final[list[Any]] = overriding(rules, "begin")
        self._offering: Final[list[Any]] = overriding(rules, "all_moves", "offer")
        self._narrowing: Final[list[Any]] = overriding(rules, "narrow")
        if len(self._beginning) > 1:
            raise clash(self._beginning, f"each says who begins the {phase.name} phase")
        # Any other phase may have a fixed order of turns, from which one would go missing.
        self._either_may_begin = isinstance(phase, OrderRound | CallRound) or any(
            isinstance(move, Play) for move in moves_from(phase.all_moves(deck), "all_moves")
        )
        self._owners: Final[dict[Any, Any]] = {}
        for rule in rules:
            for move in moves_from(rule.all_moves(deck), "all_moves"):
                if (owner := self._owners.setdefault(move, rule)) is not rule:
                    raise clash([owner, rule], f"each adds the move '{move}'")

    @property
    def name(self) -> Any:  # type: ignore[override]
        return self._phase.name

    @property
    def zones(self) -> Any:  # type: ignore[override]
        return self._phase.zones

    @property
    def draws(self) -> Any:  # type: ignore[override]
        return self._phase.draws

    def all_moves(self, deck: tuple[Card, ...]) -> Iterable[Move]:
        return *moves_from(self._phase.all_moves(deck), "all_moves"), *self._owners

    def begin(self, table: Table) -> int | None:
        player = super().begin(table)
        if player is None or not self._beginning:
            return player
        (rule,) = self._beginning
        chosen = rule.begin(table)
        if chosen not in (None, player) and not self._either_may_begin:
            raise RulesetError(
                f"{rule.name} cannot change who begins the {self.name} phase, which has its own "
                "order of turns: replace it in `phases` instead"
            )
        return player if chosen is None else next_player(chosen)

    def legal_moves(self, table: Table) -> Iterable[Move]:
        legal = offered = self._offered(table)
        for rule in self._narrowing:
            allowed = moves_from(rule.narrow(table, offered), "narrow")
            if not all(_among(move, offered) for move in allowed):
                raise RulesetError(f"{rule.name} adds a move in `narrow`: use `offer` for that")
            legal = tuple([move for move in legal if _among(move, allowed)])
        if len(offered) and not len(legal):
            names = listing([rule.name for rule in self._narrowing], "and")
            raise RulesetError(f"no move in the {self.name} phase is allowed by {names}")
        return legal

    def apply(self, table: Table, move: Move) -> int | None:
        owner = self._owners.get(move, self._phase) if self._owners else self._phase
        return next_player(owner.apply(table, move))

    def explain(self, table: Table, move: Move) -> str | None:
        offered = self._offered(table)
        if move in offered:
            for rule in self._narrowing:
                if move not in rule.narrow(table, offered):
                    return str(
                        rule.explain(table, move) or f"the house rule {rule.name} forbids it"
                    )
        elif move in self._owners and (reason := self._owners[move].explain(table, move)):
            return str(reason)
        return super().explain(table, move)

    def check(self, rules: Ruleset) -> None:
        self._phase.check(rules)

    def __reduce__(self) -> tuple[object, ...]:
        return AmendedPhase, (self._phase, self._rules, self._deck)

    def _offered(self, table: Table) -> tuple[Any, ...]:
        moves = own = moves_from(self._phase.legal_moves(table), "legal_moves")
        for rule in self._offering:
            more = moves_from(rule.offer(table, own), "offer")
            moves += tuple([move for move in more if not _among(move, moves)])
        return moves

    def _origin(self) -> Phase:
        origin: Phase = self._phase
        return origin

    def _house_rules(self) -> list[HouseRule]:
        return self._rules

    def _shortcut(self) -> int:
        return NO_SHORTCUT if self._offering or self._narrowing else self._origin()._shortcut()


def amends(rule: HouseRule, phase: Phase, deck: tuple[Card, ...]) -> bool:
    """Tell whether a phase is of a class that a rule names, or offers such a move."""
    things = phase, *moves_from(phase.all_moves(deck), "all_moves")
    return any(isinstance(thing, rule.amends) for thing in things)


def _among(move: object, moves: tuple[object, ...]) -> bool:
    """Do as ``in`` does, with fewer calls of ``==``, which is slow for a move."""
    return any(each is move for each in moves) or any(
        type(each) is type(move) and each == move for each in moves
    )
