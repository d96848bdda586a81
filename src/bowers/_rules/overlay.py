"""Making ``rules.deck``, ``rules.score`` and the rest obey the house rules.

Any subclass or mixin may override those members, so the rulebook's are set on the instance,
where Python looks before it looks at any class.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs

from bowers._core.errors import RulesetError
from bowers._rules.house_rule import overriding
from bowers._rules.rulebook import Rulebook

if TYPE_CHECKING:
    from bowers._rules.ruleset import Ruleset

_MEMBERS = ("deck", "ranking", "phases", "score", "penalty", "game_winner")


def overlay(rules: Ruleset, book: Rulebook) -> None:
    """Hide the members of a ruleset's class behind the rulebook's, and behind no earlier one's."""
    changed = _changed_members(book)
    for name in _MEMBERS:
        if name in attrs.fields_dict(type(rules)):
            if name in changed and getattr(rules, name) != getattr(book, name):
                why = f"has `{name}` as a setting, so no rule can change it"
                raise RulesetError(f"{rules.name} {why}")
        elif name in changed:
            object.__setattr__(rules, name, getattr(book, name))
        elif isinstance(getattr(vars(rules).get(name), "__self__", None), Rulebook):
            del vars(rules)[name]


def _changed_members(book: Rulebook) -> list[str]:
    if book.variant.is_rescored:
        return ["score", "penalty"]
    hooks = [h for h in ("score", "penalty", "game_winner") if overriding(book.house_rules, h)]
    return ["deck", "ranking", "phases", *hooks] if book.house_rules else []


class OverlaidProperty:
    """Stands for a ``deck`` that is a property, which Python would put before the instance's."""

    def __init__(self, member: property) -> None:
        self.fget = member.fget
        self._member = member

    def __get__(self, instance: object, owner: type | None = None) -> object:
        return self._member.__get__(instance, owner)
