"""A ruleset in JSON: its name and settings, and those of each of its house rules."""

import enum
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

import attrs

from bowers._core.arguments import clip, listing, quote
from bowers._core.errors import EuchreError, RulesetError
from bowers._formats.documents import Node
from bowers._rules.house_rule import HouseRule
from bowers._rules.ruleset import Ruleset, check_rules
from bowers._rules.settings import defaults_of, like, make_value, settings_of
from bowers._variants.registry import find_house_rule, find_ruleset

Named: TypeAlias = Ruleset | HouseRule

_HOUSE_RULES = "house_rules"
_COMMON_SETTINGS = ("stick_the_dealer", "illegal_play_penalty", "target")


class Wording(NamedTuple):
    """How messages speak of the rules that the caller gave, and ask for those that are missing."""

    given: str = "rules="
    give_ruleset: str = "pass it as rules=..., or its class in known=[...]"
    give_house_rule: str = "pass a ruleset that has it as rules=..., or its class in known=[...]"
    give_value: str = "pass it as rules=..."


IN_PYTHON = Wording()


class _Entry(NamedTuple):
    """What a document says of its ruleset, or of one house rule."""

    node: Node
    base: type[Named]
    name: str
    settings: Node
    custom: bool
    wording: Wording


def write_rules(rules: Ruleset) -> dict[str, object]:
    """Describe a ruleset."""
    house_rules = [_write_entry(rule) for rule in rules.house_rules]
    return _write_entry(rules) | ({_HOUSE_RULES: house_rules} if house_rules else {})


def read_rules(
    node: Node,
    version: int,
    given: Ruleset | None,
    known: Iterable[type[Named]] = (),
    wording: Wording = IN_PYTHON,
) -> Ruleset:
    """Rebuild the ruleset that a document names, or check the caller's against it.

    A name is sought among the ``known`` classes before those that are built in or installed.
    """
    classes = _check_known(known)
    optional = ["custom", _HOUSE_RULES] if version > 1 else ["custom"]
    fields = node.fields("name", "settings", optional=optional)
    entry = _read_entry(node, Ruleset, fields, wording)
    for key in _COMMON_SETTINGS:
        if key not in entry.settings.mapping():
            raise entry.settings.fault(f"the key {key!r} is missing")
    house_entries = _read_house_entries(fields.get(_HOUSE_RULES), wording)
    if given is not None:
        _check_match(entry, check_rules(given))
        _check_house_rules(entry, house_entries, given)
        return given
    kind = _class_of(entry, classes)
    house_rules = tuple(_make(each, _class_of(each, classes), {}) for each in house_entries)
    # A class may have house rules by default, and the document has the last word.
    stated = house_rules or defaults_of(kind).get(_HOUSE_RULES)
    return check_rules(_make(entry, kind, {_HOUSE_RULES: house_rules} if stated else {}))


def has_users_classes(rules: Ruleset) -> bool:
    """Tell whether any of a game's rules are not this library's, and so may be edited."""
    kinds = map(type, (rules, *rules.house_rules))
    return any(not kind.__module__.startswith("bowers.") for kind in kinds)


def _check_known(known: object) -> list[type[Named]]:
    if isinstance(known, str | bytes | type) or not isinstance(known, Iterable):
        raise TypeError(f"known must be a list of classes, as in known=[Mine], not {quote(known)}")
    classes = []
    for kind in known:
        if isinstance(kind, Ruleset | HouseRule):
            name = type(kind).__name__
            raise TypeError(f"known takes classes, not values: write {name}, not {name}()")
        if not (isinstance(kind, type) and issubclass(kind, Ruleset | HouseRule)):
            raise TypeError(f"known takes Ruleset and HouseRule classes, not {quote(kind)}")
        classes.append(kind)
    return classes


def _write_entry(value: Named) -> dict[str, object]:
    borrows_name = _owner_of_name(type(value)) not in (type(value), None)
    custom = {"custom": True} if borrows_name else {}
    return {"name": value.name, "settings": _write_settings(settings_of(value)), **custom}


def _read_entry(node: Node, base: type[Named], fields: dict[str, Node], wording: Wording) -> _Entry:
    name, settings = fields["name"].text(), fields["settings"]
    if _HOUSE_RULES in settings.mapping():
        raise settings.fault(f"unknown key {_HOUSE_RULES!r}: it belongs beside the settings")
    return _Entry(node, base, name, settings, bool(fields["custom"].or_none(Node.flag)), wording)


def _read_house_entries(node: Node | None, wording: Wording) -> Iterator[_Entry]:
    if node is None or node.value is None:
        return
    names = set()
    for item in node.items("house rule"):
        fields = item.fields("name", "settings", optional=["custom"])
        entry = _read_entry(item, HouseRule, fields, wording)
        if entry.name in names:
            raise item.fault(f"{quote(entry.name)} is given twice")
        names.add(entry.name)
        yield entry


def _look_up(base: type[Named], name: str) -> type[Named]:
    found = find_ruleset(name) if issubclass(base, Ruleset) else find_house_rule(name)
    if found.name != name:  # A user's class Joker is not the built-in joker.
        raise RulesetError(f"there is no {quote(name)}, only {found.name!r}")
    return found


def _owner_of_name(kind: type[Named]) -> type[Named] | None:
    """Return the class that a class's name stands for, if any: a parent's, or one looked up."""
    for parent in kind.__mro__[1:]:
        if vars(parent).get("name") == kind.name:
            return parent
    try:
        return _look_up(kind, kind.name)
    except EuchreError:
        return None


def _is_class_of(entry: _Entry, kind: type[Named]) -> bool:
    if not issubclass(kind, entry.base) or kind.name != entry.name:
        return False
    # With no owner, the plug-in whose name was borrowed may have been removed since.
    owner = _owner_of_name(kind)
    return owner is None or entry.custom == (owner is not kind)


def _class_of(entry: _Entry, classes: Sequence[type[Named]]) -> type[Named]:
    named = {kind for kind in classes if _is_class_of(entry, kind)}
    if len(named) > 1:
        raise entry.node.fault(
            f"{len(named)} of the known classes have the name {quote(entry.name)}: pass only one"
        )
    if named:
        return named.pop()
    is_ruleset = entry.base is Ruleset
    advice = entry.wording.give_ruleset if is_ruleset else entry.wording.give_house_rule
    if entry.custom:
        what = "ruleset" if is_ruleset else "house rule"
        raise entry.node.fault(
            f"this is a custom {what} that shares the name {quote(entry.name)}: {advice}"
        )
    try:
        return _look_up(entry.base, entry.name)
    except EuchreError as error:
        raise entry.node.fault(f"{error}. Install its plug-in, or {advice}") from error.__cause__


def _make(entry: _Entry, kind: type[Named], more: dict[str, object]) -> Named:
    settings, defaults = entry.settings.mapping(), defaults_of(kind)
    with entry.settings.blamed():
        for key, value in settings.items():
            if key not in defaults:
                break  # make_value says so, without reading the value.
            if isinstance(value, list) and type(defaults[key]) in (bool, int):
                raise RulesetError(f"{key} must be one value, not a list")
            if _is_unsaved(value):
                why = f"{clip(key)} is not plain data, so the ruleset cannot be rebuilt"
                raise RulesetError(f"{why}: {entry.wording.give_value}")
        return make_value(kind, settings | more)


def _check_house_rules(whole: _Entry, entries: Iterator[_Entry], given: Ruleset) -> None:
    source = whole.wording.given
    unmatched = {rule.name: rule for rule in given.house_rules}
    for entry in entries:
        if entry.name not in unmatched:
            raise entry.node.fault(f"{source} lacks the house rule {quote(entry.name)}")
        _check_match(entry, unmatched.pop(entry.name))
    if unmatched:
        spare = listing(unmatched, "and")
        raise whole.node.fault(f"this game is without {spare}, which {source} has")


def _check_match(entry: _Entry, given: Named) -> None:
    source = entry.wording.given
    if not _is_class_of(entry, type(given)):
        named = ("a custom " if entry.custom else "") + quote(entry.name)
        verb = "is" if entry.base is Ruleset else "has"
        raise entry.node.fault(f"this is {named}, but {source} {verb} {type(given).__name__}")
    actual = _write_settings(settings_of(given))
    # A setting that the document lacks was added since, and so was at its default.
    stored = _write_settings(defaults_of(type(given))) | entry.settings.mapping()
    for key, value in stored.items():
        if key not in actual:
            raise entry.node.fault(f"{source} has no setting {quote(key)}")
        mine = like(None, actual[key])
        if value != actual[key] or type(like(mine, value)) is not type(mine):
            raise entry.node.fault(
                f"{key} is {quote(value)} here, but {quote(actual[key])} in {source}"
            )


def _write_settings(settings: dict[str, Any]) -> dict[str, object]:
    return {key: _write_setting(value) for key, value in settings.items() if key != _HOUSE_RULES}


def _write_setting(value: object) -> object:
    if type(value) is float and math.isfinite(value):
        return value
    if value is None or type(value) in (bool, int, str):
        return value
    if type(value) is tuple:
        return [_write_setting(item) for item in value]
    # Anything else cannot be rebuilt, but a stable label still catches a mismatch.
    if isinstance(value, enum.Enum | tuple) or attrs.has(type(value)):
        return {"unsaved": repr(value).partition(" at 0x")[0]}
    return {"unsaved": getattr(value, "__qualname__", type(value).__qualname__)}


def _is_unsaved(value: object) -> bool:
    return any(map(_is_unsaved, value)) if isinstance(value, list) else isinstance(value, dict)
