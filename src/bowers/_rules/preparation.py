"""Working a ruleset out: its variant, then its rulebook, then its plan."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING

from bowers._core.arguments import listing, quote, without_numpy
from bowers._core.errors import RulesetError
from bowers._engine.plan import Plan
from bowers._rules.clashes import Clash, clashes_over_cards, clashes_over_points
from bowers._rules.edition import TODAY, Edition
from bowers._rules.edits import Snapshot
from bowers._rules.house_rule import check_declaration
from bowers._rules.ignored import ignored_code
from bowers._rules.overlay import overlay
from bowers._rules.phase import Phase
from bowers._rules.planning import make_plan
from bowers._rules.rulebook import Rulebook
from bowers._rules.variant import blaming, read_variant

if TYPE_CHECKING:
    from bowers._rules.ruleset import Ruleset

_MAX_SHARED = 128
_LATEST: dict[tuple[Ruleset, Edition | None], Prepared] = {}  # What equal rulesets may share.


class Prepared:
    """All that is worked out for one ruleset.

    Attributes:
        book: The variant and its house rules, combined.
        snapshot: The classes behind them, as they were.
        objections: Why no new game may start. A stored one can still be played.
    """

    def __init__(self, rules: Ruleset, edition: Edition) -> None:
        for rule in rules.house_rules:
            check_declaration(rule)
        self._rules = rules
        variant = read_variant(rules, edition.scorer(rules))
        self.book = Rulebook(variant, rules.house_rules, rules.target, edition.phase)
        self.snapshot = Snapshot([])
        self.objections: list[str] = []

    @functools.cached_property
    def plan(self) -> Plan:
        """The rulebook as the engine reads it. A house rule's ``check`` may be first to ask."""
        return make_plan(self._rules, self.book)


def prepare(rules: Ruleset, *, is_copy: bool = False) -> Prepared:
    """Work a new ruleset out, or say why it is impossible, and put its house rules in force.

    Users' code may read anything, so a ruleset that has some is worked out afresh, unless it
    ``is_copy`` of another. Any other shares the work of an equal one.
    """
    key = rules, rules._edition
    prepared = _LATEST.get(key)
    if (
        prepared
        and prepared.snapshot.is_current()
        and (is_copy or not prepared.plan.has_users_code)
    ):
        put_in_force(rules, prepared)
        return prepared

    edition = rules._edition or TODAY
    prepared = Prepared(rules, edition)
    put_in_force(rules, prepared)  # The checks are of the ruleset as it will be played.
    objections = _ask_house_rules(rules)
    clashes = _refusing_pairs(clashes_over_cards(prepared.book)) if edition.checks_order else []

    plan = prepared.plan
    phases = [phase._origin() for phase in plan.phases]
    _check_amends(rules, plan)
    objections += _ask_phases(rules, phases)
    if edition.checks_order:
        clashes += _refusing_pairs(clashes_over_points(prepared.book, plan))
        # No new game starts with such a clash, and a stored one goes on in the order of names.
        objections += [str(clash.error()) for clash in clashes[:1]]
        prepared.book.checks_order = not clashes

    prepared.objections = objections + ignored_code(rules, phases, plan.moves)
    prepared.snapshot = Snapshot([rules, *rules.house_rules, *phases])
    plan.has_users_code = prepared.snapshot.has_users_code
    if len(_LATEST) >= _MAX_SHARED:
        _LATEST.clear()
    _LATEST[key] = prepared
    return prepared


def put_in_force(rules: Ruleset, prepared: Prepared) -> None:
    """Have a ruleset play by what was worked out for it, or for an equal one."""
    overlay(rules, prepared.book)
    vars(rules)["_prepared"] = prepared


def _ask_house_rules(rules: Ruleset) -> list[str]:
    objections = []
    for rule in rules.house_rules:
        try:
            objections += _call_check(rule.check, rule.name, rules)
        except RulesetError as error:
            raise RulesetError(f"{rules.name} cannot take {rule.name}: {error}") from None
    return objections


def _ask_phases(rules: Ruleset, phases: list[Phase]) -> list[str]:
    objections = []
    with blaming(rules):
        for phase in phases:
            objections += _call_check(phase.check, type(phase).__name__, rules)
    return objections


def _call_check(check: Callable[[Ruleset], object], owner: str, rules: Ruleset) -> list[str]:
    """Call a ``check``, and object if it tries to refuse by returning ``False`` or a reason."""
    answer = without_numpy(check(rules))
    if answer is False or isinstance(answer, str | Exception):
        return [
            f"`check` of {owner} returned {quote(answer)}: to refuse, it must raise RulesetError"
        ]
    return []


def _check_amends(rules: Ruleset, plan: Plan) -> None:
    for rule in rules.house_rules:
        if rule.amends and not any(rule in phase._house_rules() for phase in plan.phases):
            kinds = listing(kind.__name__ for kind in rule.amends)
            why = f"it amends {kinds}, which no phase here is or offers"
            raise RulesetError(f"{rules.name} cannot take {rule.name}: {why}")


def _refusing_pairs(clashes: list[Clash]) -> list[Clash]:
    """Raise for two rules that clash, and return the clashes that take more."""
    for clash in clashes:
        if len(clash.rules) == 2:
            raise clash.error()
    return clashes
