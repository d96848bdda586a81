"""Working a ruleset out: its variant, then its rulebook, then its plan."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING

from bowers._core.arguments import listing, quote, without_numpy
from bowers._core.errors import RulesetError
from bowers._engine.plan import Plan
from bowers._rules.clashes import Clash, clashes_over_cards, clashes_over_points
from bowers._rules.edition import TODAY, Edition
from bowers._rules.edits import Snapshot
from bowers._rules.house_rule import check_declaration
from bowers._rules.ignored import ignored_code
from bowers._rules.overlay import overlay, remove_overlay
from bowers._rules.planning import make_plan
from bowers._rules.rulebook import Rulebook
from bowers._rules.variant import blaming, read_variant

if TYPE_CHECKING:
    from bowers._rules.ruleset import Ruleset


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
        self.snapshot = Snapshot([rules, *rules.house_rules])
        self.objections: list[str] = []

    @functools.cached_property
    def plan(self) -> Plan:
        """The rulebook as the engine reads it. A house rule's ``check`` may be first to ask."""
        return make_plan(self._rules, self.book)


def prepare(rules: Ruleset, *, is_copy: bool = False) -> Prepared:
    """Work a ruleset out, or say why it is impossible, and put its house rules in force.

    Users' code may read anything, so a ruleset that has some is worked out afresh, unless it
    ``is_copy`` of another. Any other shares the work of an equal one.
    """
    _forget(rules)
    latest = _latest_for(rules, rules._edition)
    for shared in latest:
        if shared.snapshot.is_current() and (is_copy or not shared.snapshot.has_users_code):
            _install(rules, shared)
            return shared
    prepared = Prepared(rules, rules._edition or TODAY)
    _install(rules, prepared)
    try:
        _check(rules, prepared)
    except BaseException:
        _forget(rules)
        raise
    latest[:] = [prepared]
    return prepared


@functools.lru_cache(maxsize=128)
def _latest_for(rules: Ruleset, edition: Edition | None) -> list[Prepared]:
    """Return the one place where equal rulesets keep their latest work. It starts empty."""
    return []


def _install(rules: Ruleset, prepared: Prepared) -> None:
    overlay(rules, prepared.book)
    vars(rules)["_prepared"] = prepared


def _forget(rules: Ruleset) -> None:
    if (stale := vars(rules).pop("_prepared", None)) is not None:
        remove_overlay(rules, stale.book)


def _check(rules: Ruleset, prepared: Prepared) -> None:
    """Raise if the rules cannot be played, and note any objection to a new game of them."""
    book, objections = prepared.book, prepared.objections
    checks_order = (rules._edition or TODAY).checks_order
    for rule in rules.house_rules:
        try:
            objections += _heed(rule.name, rule.check(rules))  # type: ignore[func-returns-value]
        except RulesetError as error:
            raise RulesetError(f"{rules.name} cannot take {rule.name}: {error}") from None
    clashes = _refusing_pairs(clashes_over_cards(book)) if checks_order else []

    plan = prepared.plan
    phases = [phase._origin() for phase in plan.phases]
    prepared.snapshot = Snapshot([rules, *rules.house_rules, *phases])
    plan.has_users_code = prepared.snapshot.has_users_code
    for rule in rules.house_rules:
        if rule.amends and not any(rule in phase._house_rules() for phase in plan.phases):
            kinds = listing(kind.__name__ for kind in rule.amends)
            why = f"it amends {kinds}, which no phase here is or offers"
            raise RulesetError(f"{rules.name} cannot take {rule.name}: {why}")
    with blaming(rules):
        for phase in phases:
            objections += _heed(type(phase).__name__, phase.check(rules))  # type: ignore[func-returns-value]

    if checks_order:
        clashes += _refusing_pairs(clashes_over_points(book, plan))
    objections += [str(clash.error()) for clash in clashes[:1]]
    # Only a stored game gets past that objection, and it goes on in the order of the names.
    book.checks_order = checks_order and not clashes
    objections += ignored_code(rules, phases, plan.moves)


def _refusing_pairs(clashes: list[Clash]) -> list[Clash]:
    """Raise for two rules that clash, and return the clashes that take more."""
    for clash in clashes:
        if len(clash.rules) == 2:
            raise clash.error()
    return clashes


def _heed(owner: str, answer: object) -> list[str]:
    """Object if a ``check`` has tried to refuse the ruleset by what it returned."""
    answer = without_numpy(answer)
    if answer is None or (answer and not isinstance(answer, str | Exception)):
        return []
    return [f"`check` of {owner} returned {quote(answer)}: to refuse, it must raise RulesetError"]
