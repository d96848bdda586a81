"""What a new game may be. The page builds its form from this, and so names no variant."""

import functools
import inspect
from typing import Any

import bowers
from bowers import house_rules

LEVELS = {1: "Beginner", 2: "Casual", 3: "Steady", 4: "Strong", 5: "Expert"}
HOUSE_RULES = [getattr(house_rules, name) for name in house_rules.__all__]
SWITCHES = {"stick_the_dealer": "The dealer may not pass the last chance to bid."}


@functools.cache
def choices() -> dict[str, Any]:
    """List every variant, installed ones too, and the levels of bot."""
    return {
        "variants": [variant(bowers.find_ruleset(name)()) for name in bowers.ruleset_names()],
        "levels": [{"level": level, "title": title} for level, title in LEVELS.items()],
    }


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
    offered = [described(rule) for rule in HOUSE_RULES if can_take(rules, rule.name)]
    return {**summary(rules), "house_rules": offered}


def can_take(rules: bowers.Ruleset, house_rule: str) -> bool:
    try:
        type(rules)(house_rules=[house_rule])
    except bowers.RulesetError:
        return False
    return True


def described(kind: Any) -> dict[str, str]:
    """Describe a variant or a house rule by the first paragraph of its docstring."""
    about = (inspect.getdoc(kind) or "").partition("\n\n")[0].replace("`", "")
    return {"name": kind.name, "title": title(kind.name), "about": " ".join(about.split())}


def title(name: str) -> str:
    return name.replace("-", " ").replace("_", " ").capitalize()
