"""Rulesets as the text of an OpenSpiel game parameter. No two share a label.

A built-in or installed ruleset is its name and changed settings, as in
``tableau;target:20``, and each house rule follows a plus sign in the same form. Any other is
its name and a digest, as in ``Tiny@5f0c...``, which only a process that has labelled the same
ruleset can read. A label is never an import path.
"""

import contextlib
import hashlib
import json
import re
import secrets
from typing import Any, Final

import attrs

from bowers._core.arguments import clip, quote
from bowers._core.errors import RulesetError
from bowers._formats.rules import write_rules
from bowers._rules.house_rule import HouseRule
from bowers._rules.ruleset import Ruleset, remembered
from bowers._rules.settings import defaults_of, make_value, settings_of
from bowers._variants.registry import find_house_rule, find_ruleset
from bowers.adapters._openspiel.old_texts import old_digests

# OpenSpiel's game strings give meanings to brackets, commas, equals signs and numbers.
_SAFE: Final = re.compile(r'[A-Za-z][\w.;:"+-]*', re.ASCII)
_CUSTOM: Final[dict[str, Ruleset]] = {}
_RANDOM_DIGESTS: Final[dict[Ruleset, str]] = {}


@remembered
def label_of(rules: Ruleset) -> str:
    """Return the label from which ``ruleset_of`` gives these rules back."""
    return _plain_label(rules) or _custom_label(rules)


def renew(rules: Ruleset) -> None:
    """Have a custom label stand for this very ruleset. An equal one may have read older globals."""
    if (label := label_of(rules)) in _CUSTOM:
        _CUSTOM[label] = rules


def ruleset_of(label: str) -> Ruleset:
    """Return the ruleset that a label stands for."""
    if "@" in label:
        return _custom_ruleset(label)
    (name, *settings), *others = (part.split(";") for part in label.split("+"))
    kind = find_ruleset(name)
    try:
        rules = make_value(kind, _read(settings), typed=True)
        house = [make_value(find_house_rule(n), _read(rest), typed=True) for n, *rest in others]
        return attrs.evolve(rules, house_rules=house) if house else rules
    except ValueError as error:
        raise RulesetError(
            f"cannot read {quote(label)}, which should be like 'tableau;target:20+joker': "
            f"{clip(str(error), 200)}"
        ) from None


def _custom_ruleset(label: str) -> Ruleset:
    if label in _CUSTOM:
        return _CUSTOM[label]
    name, _, digest = label.partition("@")
    for known, rules in reversed(_CUSTOM.items()):
        if known.startswith(f"{name}@") and digest in old_digests(rules):
            return rules
    raise RulesetError(
        f"{quote(label)} is a custom ruleset: first pass it to "
        "bowers.adapters.openspiel.load_game in this process"
    )


def _read(settings: list[str]) -> dict[str, str]:
    return dict(each.split(":", 1) for each in settings)


def _written(value: Ruleset | HouseRule) -> str:
    defaults = defaults_of(type(value))
    changed = [
        f"{key}:{json.dumps(setting)}"
        for key, setting in settings_of(value).items()
        if key != "house_rules" and setting != defaults[key]
    ]
    return ";".join([value.name, *changed])


def _plain_label(rules: Ruleset) -> str | None:
    with contextlib.suppress(TypeError, ValueError):
        label = "+".join([_written(rules), *map(_written, rules.house_rules)])
        if _SAFE.fullmatch(label) and ruleset_of(label) == rules:
            return label
    return None


def _custom_label(rules: Ruleset) -> str:
    name = re.sub(r"[^\w-]", "-", rules.name, flags=re.ASCII)
    classes = [_public_name(type(each)) for each in (rules, *rules.house_rules)]
    label = f"{name}@{_digest(rules, classes)}"
    # Such rulesets may differ in their code alone, so no other process may take one for its own.
    if any("<locals>" in each for each in classes) or _CUSTOM.get(label, rules) != rules:
        label = f"{name}@{_RANDOM_DIGESTS.setdefault(rules, secrets.token_hex(8))}"
    _CUSTOM.setdefault(label, rules)
    return label


def _public_name(kind: type) -> str:
    is_built_in = kind.__module__.startswith("bowers.")
    return f"{'bowers' if is_built_in else kind.__module__}:{kind.__qualname__}"


def _digest(rules: Ruleset, classes: list[str]) -> str:
    """Hash what tells rulesets apart. Stored text depends on this, so it must never change."""
    written: Any = write_rules(rules)
    facts = {
        "classes": classes,
        "settings": [each["settings"] for each in (written, *written.get("house_rules", []))],
        "deck": [str(card) for card in rules.deck],
        "layout": list(rules.layout),
        "tricks": rules.tricks,
        "scoring": sorted(rules.scoring.items()),
        "phases": list(rules._plan.phase_names),
        "moves": [str(move) for move in rules.all_moves],
    }
    text = json.dumps(facts, sort_keys=True, default=str)
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()
