"""What a new game may be. The page builds its form from this, and so names no variant."""

import functools
import inspect
import logging
from contextlib import suppress
from importlib.metadata import entry_points
from typing import Any

import bowers
from bowers import house_rules

LEVELS = {1: "Beginner", 2: "Casual", 3: "Steady", 4: "Strong", 5: "Expert"}
SWITCHES = {"stick_the_dealer": "The dealer may not pass the last chance to bid."}


@functools.cache
def choices() -> dict[str, Any]:
    """List every variant and house rule, installed ones too, and the levels of bot."""
    variants = []
    for name in bowers.ruleset_names():
        try:
            variants.append(variant(bowers.find_ruleset(name)()))
        except bowers.RulesetError as error:
            logging.getLogger(__name__).warning("%s is not on offer: %s", name, error)
    levels = [{"level": level, "title": title} for level, title in LEVELS.items()]
    return {"variants": variants, "levels": levels}


def summary(rules: bowers.Ruleset) -> dict[str, Any]:
    """Describe the rules of one game."""
    return {
        **described(type(rules)),
        "target": rules.target,
        "usual_target": type(rules)().target,
        "house_rules": [described(type(rule)) for rule in rules.house_rules],
        "switches": [
            {"name": name, "title": title(name), "about": about, "on": getattr(rules, name)}
            for name, about in SWITCHES.items()
        ],
    }


def variant(rules: bowers.Ruleset) -> dict[str, Any]:
    """Describe a variant as it comes, with each house rule that it can take."""
    built_in = [getattr(house_rules, kind).name for kind in house_rules.__all__]
    installed = entry_points(group="bowers.house_rules").names.difference(built_in)
    offered = []
    for name in [*built_in, *sorted(installed)]:
        with suppress(bowers.RulesetError):
            taken = type(rules)(house_rules=[name]).house_rules
            offered += [described(type(rule)) for rule in taken if rule.name == name]
    return {**summary(rules), "house_rules": offered}


@functools.cache
def described(kind: Any) -> dict[str, str]:
    """Describe a variant or a house rule by the first paragraph of its docstring."""
    about = (inspect.getdoc(kind) or "").partition("\n\n")[0].replace("`", "")
    return {"name": kind.name, "title": title(kind.name), "about": " ".join(about.split())}


def title(name: str) -> str:
    return name.replace("-", " ").replace("_", " ").capitalize()
