"""A phase with the house rules that amend it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from bowers._core.arguments import listing
from bowers._core.cards import Card
from bowers._core.errors import RulesetError
from bowers._core.moves import Move, Play
from bowers._engine.plan import NO_SHORTCUT
from bowers._rules.house_rule import HouseRule, clash, overriding
from bowers._rules.phase import Guest, Phase, moves_from
from bowers._rules.stock_phases import CallRound, OrderRound
from bowers._rules.table import Table

if TYPE_CHECKING:
    from bowers._rules.ruleset import Ruleset


class AmendedPhase(Phase):
    """Runs a phase under some house rules, in such a way that their order cannot matter.

    Every rule adds its moves first. Then each narrows that whole list, and a move is legal
    only if all of them allow it.
    """

    def __init__(self, phase: Phase, rules: list[HouseRule], deck: tuple[Card, ...]) -> None:
        vars(self).update(name=phase.name, zones=phase.zones, draws=phase.draws)
        self._phase = phase
        self._runner = Guest(phase)
        self._beginning = overriding(rules, "begin")
        self._offering = overriding(rules, "all_moves", "offer")
        self._narrowing = overriding(rules, "narrow")
        if len(self._beginning) > 1:
            raise clash(self._beginning, f"each says who begins the {phase.name} phase")
        # Any other phase may have a fixed order of turns, from which one would go missing.
        self._either_may_begin = isinstance(phase, OrderRound | CallRound) or any(
            isinstance(move, Play) for move in moves_from(phase.all_moves(deck), "all_moves")
        )
        self._owners: dict[Move, HouseRule] = {}
        for rule in rules:
            for move in moves_from(rule.all_moves(deck), "all_moves"):
                if (owner := self._owners.setdefault(move, rule)) is not rule:
                    raise clash([owner, rule], f"each adds the move '{move}'")

    def all_moves(self, deck: tuple[Card, ...]) -> Iterable[Move]:
        return *moves_from(self._phase.all_moves(deck), "all_moves"), *self._owners

    def begin(self, table: Table) -> int | None:
        player = self._runner.begin(table)
        if player is None or not self._beginning:
            return player
        (rule,) = self._beginning
        chosen = rule.begin(table)
        if chosen not in (None, player) and not self._either_may_begin:
            raise RulesetError(
                f"{rule.name} cannot change who begins the {self.name} phase, which has its own "
                "order of turns: replace it in `phases` instead"
            )
        return player if chosen is None else chosen

    def legal_moves(self, table: Table) -> Iterable[Move]:
        legal = offered = self._offered(table)
        for rule in self._narrowing:
            allowed = moves_from(rule.narrow(table, offered), "narrow")
            if not all(move in offered for move in allowed):
                raise RulesetError(f"{rule.name} adds a move in `narrow`: use `offer` for that")
            legal = tuple([move for move in legal if move in allowed])
        if offered and not legal:
            names = listing((rule.name for rule in self._narrowing), "and")
            raise RulesetError(f"no move in the {self.name} phase is allowed by {names}")
        return legal

    def apply(self, table: Table, move: Move) -> int | None:
        return self._owners.get(move, self._phase).apply(table, move)

    def explain(self, table: Table, move: Move) -> str | None:
        offered = self._offered(table)
        for rule in self._narrowing if move in offered else ():
            if move not in rule.narrow(table, offered):
                return rule.explain(table, move) or f"the house rule {rule.name} forbids it"
        return self._phase.explain(table, move)

    def is_revoke(self, table: Table, move: Move) -> bool:
        return self._phase.is_revoke(table, move)

    def check(self, rules: Ruleset) -> None:
        self._phase.check(rules)

    def _offered(self, table: Table) -> tuple[Move, ...]:
        moves = own = tuple(self._runner.legal_moves(table))
        for rule in self._offering:
            more = moves_from(rule.offer(table, own), "offer")
            moves += tuple([move for move in more if move not in moves])
        return moves

    def _origin(self) -> Phase:
        return self._phase

    def _shortcut(self) -> int:
        return NO_SHORTCUT if self._offering or self._narrowing else self._phase._shortcut()
