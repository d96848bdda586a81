"""Finding a ruleset or a house rule by name. A name is a key here, never an import path."""

from __future__ import annotations

import functools
import os
import re
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, TypeVar

from bowers._core.arguments import clip, listing, quote
from bowers._core.errors import RulesetError
from bowers._core.notation import normalise
from bowers._rules.house_rule import HouseRule
from bowers._rules.ruleset import Ruleset
from bowers._variants.draw import Draw
from bowers._variants.dummy import Dummy
from bowers._variants.extra_hand import ExtraHand
from bowers._variants.five_card import FiveCard
from bowers._variants.historical import Historical
from bowers._variants.house.defend_alone import DefendAlone
from bowers._variants.house.farmers_hand import FarmersHand
from bowers._variants.house.joker import Joker
from bowers._variants.house.must_hold_trump import MustHoldTrump
from bowers._variants.house.no_trump import NoTrump
from bowers._variants.house.super_euchre import SuperEuchre
from bowers._variants.house.win_by_two import WinByTwo
from bowers._variants.market import Market
from bowers._variants.reduced_deck import ReducedDeck
from bowers._variants.tableau import Tableau

if TYPE_CHECKING:
    from importlib.metadata import EntryPoints

BUILT_IN: dict[str, type[Ruleset]] = {
    cls.name: cls
    for cls in (FiveCard, Tableau, Dummy, Historical, ReducedDeck, ExtraHand, Draw, Market)
}
_HOUSE_RULES: dict[str, type[HouseRule]] = {
    cls.name: cls
    for cls in (Joker, NoTrump, MustHoldTrump, FarmersHand, DefendAlone, SuperEuchre, WinByTwo)
}
_ALIASES = {"dummyhand": Dummy.name}
_RULESET_GROUP, _HOUSE_RULE_GROUP = "bowers.rulesets", "bowers.house_rules"

V = TypeVar("V", Ruleset, HouseRule)


def ruleset_names() -> tuple[str, ...]:
    """Return the names of the built-in rulesets, and then of the installed ones.

    >>> ruleset_names()[:3]
    ('five-card', 'tableau', 'dummy')
    """
    return (*BUILT_IN, *sorted(_installed(_RULESET_GROUP).names - set(BUILT_IN)))


def find_ruleset(name: str) -> type[Ruleset]:
    """Return the class of a built-in ruleset, or of a ``bowers.rulesets`` entry point.

    Case, spaces and hyphens do not matter, and ``dummy`` is also called ``dummy-hand``.

    >>> find_ruleset("tableau")(target=20) == Tableau(target=20)
    True

    Raises:
        RulesetError: If there is none of that name, or its plug-in is broken.
    """
    if not isinstance(name, str):
        raise TypeError(f"expected a ruleset's name, not {quote(name)}")
    return _find(name, Ruleset, BUILT_IN, _RULESET_GROUP, "ruleset")


def house_rule_names() -> tuple[str, ...]:
    """Return the names of the built-in house rules, and then of the installed ones."""
    return (*_HOUSE_RULES, *sorted(_installed(_HOUSE_RULE_GROUP).names - set(_HOUSE_RULES)))


def find_house_rule(name: str) -> type[HouseRule]:
    """Return the class of a built-in or installed house rule, however its name is spelt."""
    return _find(name, HouseRule, _HOUSE_RULES, _HOUSE_RULE_GROUP, "house rule")


def _find(
    typed: str, base: type[V], built_in: Mapping[str, type[V]], group: str, what: str
) -> type[V]:
    if typed in built_in:
        return built_in[typed]
    known = [*built_in, *sorted(_installed(group).names - set(built_in))]
    letters = _letters(typed)
    alike = [name for name in known if _letters(name) == letters or name == _ALIASES.get(letters)]
    if not alike:
        raise RulesetError(
            f"the {what} {quote(typed)} is neither built in nor installed; "
            f"there are {listing(known, 'and')}"
        )
    name = typed.strip() if typed.strip() in alike else alike[0]
    return built_in.get(name) or _load(name, base, group, what)


def _letters(name: str) -> str:
    return re.sub("[ '\u2019]", "", normalise(name[:100], "a name"))


def _load(name: str, base: type[V], group: str, what: str) -> type[V]:
    entries = {entry.value: entry for entry in _installed(group) if entry.name == name}
    if len(entries) > 1:
        raise RulesetError(f"the {what} {name!r} is installed as {listing(entries, 'and')}")
    (entry,) = entries.values()
    try:
        found = entry.load()
    except (Exception, SystemExit) as error:
        reason = clip(f"{type(error).__name__}: {error}", 200)
        raise RulesetError(f"the plug-in for {name!r} failed to load: {reason}") from error
    if not (isinstance(found, type) and issubclass(found, base) and found.name == name):
        raise RulesetError(
            f"{entry.value} must be a {base.__name__} subclass whose name is {name!r}"
        )
    return found


def _installed(group: str) -> EntryPoints:
    # Searching is slow. Installing or removing a package changes its folder's time.
    return _search(group, *((folder, _changed_at(folder)) for folder in sys.path))


def _changed_at(folder: str) -> int | None:
    try:
        return os.stat(folder or os.curdir).st_mtime_ns  # noqa: PTH116
    except OSError:  # Python's own imports pass over a folder that is missing or unreadable.
        return None


@functools.lru_cache(maxsize=4)
def _search(group: str, *_folders: object) -> EntryPoints:
    from importlib.metadata import entry_points  # Slow to import, and seldom needed.

    return entry_points(group=group)
