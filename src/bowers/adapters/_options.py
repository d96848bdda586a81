"""The options and names that the environments have in common."""

import re
import warnings
from collections.abc import Callable, Iterator
from typing import Any

from bowers._core.arguments import listing, quote
from bowers._matches.game import Bot, check_bot
from bowers._rules.ruleset import Ruleset
from bowers._rules.settings import make_value
from bowers._variants.registry import find_ruleset, ruleset_names
from bowers.bots._named import find_bot

RENDER_MODES = ("ansi", "human")


def check_choice(value: object, name: str, *choices: str | None) -> None:
    """Refuse a value that is none of the choices."""
    if not isinstance(value, str | None) or value not in choices:
        raise ValueError(f"{name} must be {listing(map(repr, choices))}, not {quote(value)}")


def opponent_of(opponent: Bot | str, rules: Ruleset) -> Bot:
    """Return an argument that must be a bot, or the name that the command has for one."""
    if isinstance(opponent, str):
        return find_bot(opponent, rules)
    check_bot(opponent)
    return opponent


def render_view(seen: Callable[[], object], mode: str | None) -> str | None:
    """Return a view as text, print it or warn, as the render mode says."""
    if mode == "ansi":
        return str(seen())
    if mode is None:
        warnings.warn("nothing is rendered without render_mode='ansi' or 'human'", stacklevel=3)
    else:
        print(seen(), end="\n\n")
    return None


def split_options(name: str, options: dict[str, Any], *keys: str) -> tuple[Ruleset, dict[str, Any]]:
    """Return the named ruleset, and the environment's own options. All others are settings."""
    own = {key: value for key, value in options.items() if key in keys}
    settings = {key: value for key, value in options.items() if key not in keys}
    return make_value(find_ruleset(name), settings), own


def environment_ids() -> Iterator[tuple[str, str]]:
    """Yield the id and the name of each built-in or installed ruleset, and load none."""
    for name in ruleset_names():
        if re.fullmatch(r"[\w.-]+", name):  # The frameworks allow no other characters.
            yield f"bowers/{name}-v0", name
