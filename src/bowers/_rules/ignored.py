"""Finding users' code that looks meant for the engine, but that play would never reach."""

from __future__ import annotations

import inspect
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import attrs

from bowers._core.arguments import listing
from bowers._core.moves import Move
from bowers._rules.edits import function_in, is_users
from bowers._rules.house_rule import HOOKS, HouseRule, overriding
from bowers._rules.phase import Phase
from bowers._rules.standard_phases import TrickPlay
from bowers._rules.usage import Usage
from bowers._rules.variant import overrides

if TYPE_CHECKING:
    from bowers._rules.ruleset import Ruleset

# A ruleset's members that are worked out from others.
_DERIVED = {"beats": "ranking", "suit_of": "ranking", "all_moves": "phases"}
# Names that are not near a hook's in spelling, with the hooks that do what they suggest.
_SYNONYMS = {
    "legal_moves": ("narrow", "offer"),
    "moves": ("narrow", "offer", "legal_moves", "all_moves"),
    "filter": ("narrow", "legal_moves"),
    "filter_moves": ("narrow", "legal_moves"),
    "is_legal": ("narrow", "legal_moves"),
    "narrow": ("legal_moves",),
    "offer": ("legal_moves",),
    "points": ("score",),
    "scoring": ("score",),
    "revoke_points": ("penalty",),
    "winner": ("game_winner",),
    "target": ("game_winner",),
    "target_score": ("target", "game_winner"),
    "points_to_win": ("target", "game_winner"),
    "winning_score": ("target", "game_winner"),
    "beats": ("ranking",),
    "suit_of": ("ranking",),
    "hand_size": ("layout", "tricks"),
    "leader": ("begin",),
}
_FILLER = re.compile(r"^(get|compute|calculate|n|num|number_of)_")
_SOLE_HOOKS = ("follow_suit", "narrow", "offer", "amends", "legal_moves", "begin", "is_revoke")


def ignored_code(rules: Ruleset, phases: Sequence[Phase], moves: Iterable[Move]) -> list[str]:
    """Describe each such member of a ruleset, its house rules, its phases and its moves."""
    one_of_each = {type(move): move for move in moves}
    values = [rules, *rules.house_rules, *phases, *one_of_each.values()]
    values = [value for value in values if any(map(is_users, type(value).__mro__))]
    faults = [
        f"play would ignore `{name}` of {rules.name}: override `{source}` instead"
        for name, source in _DERIVED.items()
        if overrides(rules, name)
    ]
    faults += [fault for value in values for fault in _shadowed_hooks(value)]
    suspects = [
        (value, name, advice)
        for value in values
        for name in _own_names(value)
        if (advice := _advice(value, name, rules))
    ]
    usage = Usage(values if suspects else [], _hooks)
    for value, name, advice in suspects:
        if not usage.uses(value, name):
            faults.append(f"play would ignore `{name}` of {_title(value)}: {advice}")
    return faults or [fault for rule in rules.house_rules for fault in _idle_hooks(rule)]


def _idle_hooks(rule: HouseRule) -> Iterator[str]:
    if not overriding([rule], *HOOKS):
        hooks = listing(f"`{hook}`" for hook in ("score", "narrow", "offer", "game_winner"))
        yield f"{rule.name} overrides no hook, such as {hooks}, so it would change nothing"
    elif overriding([rule], "explain") and not overriding([rule], "narrow", "all_moves"):
        yield f"play would ignore `explain` of {rule.name}: forbid the move in `narrow`"


def _title(value: Any) -> str:
    return type(value).__name__ if isinstance(value, Phase | Move) else str(value.name)


def _hooks(value: object) -> list[str]:
    """List the public names that the library's classes give a value."""
    bases = [cls for cls in type(value).__mro__ if not is_users(cls)]
    names = [name for cls in bases for name in (*vars(cls), *_settings(cls))]
    names += ["verb"] if isinstance(value, Move) else []
    return [name for name in dict.fromkeys(names) if not name.startswith("_")]


def _settings(cls: type) -> dict[str, attrs.Attribute[Any]]:
    return attrs.fields_dict(cls) if attrs.has(cls) else {}


def _own_names(value: object) -> list[str]:
    """List the public names that users' classes add. A move's fields are part of its text."""
    known = {*_hooks(value), *(_settings(type(value)) if isinstance(value, Move) else ())}
    return [name for name in dir(value) if not name.startswith("_") and name not in known]


def _advice(value: object, name: str, rules: Ruleset) -> str | None:
    """Say what a name was probably meant to be, or return ``None`` if it suggests nothing."""
    import difflib  # Slow to import, and needed only for users' classes.

    hooks = [hook for hook in _hooks(value) if value is not rules or hook not in _DERIVED]
    plain = _FILLER.sub("", name.lower())
    meant = (
        [hook for hook in (plain, *_SYNONYMS.get(plain, ())) if hook in hooks]
        or difflib.get_close_matches(re.sub("ies$", "y", plain), hooks, 2, 0.8)
        or _hooks_called_like(value, name, hooks)
    )
    if _serves(value, name, meant):
        return None
    advice = [f"did you mean {listing(f'`{hook}`' for hook in meant)}?"] if meant else []
    if isinstance(value, HouseRule | Phase) and name in _hooks(rules) and name not in _DERIVED:
        advice.insert(0, "set it on the ruleset or a subclass of it")
    elif not advice and name in _SOLE_HOOKS and not isinstance(value, Move):
        home = next(cls for cls in (HouseRule, Phase, TrickPlay) if hasattr(cls, name))
        advice.append(f"it belongs to a subclass of {home.__name__}")
    return ", or ".join(advice) or None


def _serves(value: object, name: str, hooks: list[str]) -> bool:
    """Tell whether a member looks made to go with some hooks, rather than to replace one."""
    member = _member(value, name)
    function = function_in(member)
    if function is None or isinstance(member, staticmethod):
        return any(_is_stated(value, hook) for hook in hooks)  # As in `scoring = SCORES`.
    names = function.__code__.co_names  # An app's shorthand calls the hook that it is named for.
    return "super" not in names and any(hook in names for hook in hooks)


def _shadowed_hooks(value: object) -> Iterator[str]:
    """Describe each hook of a mixin that comes after the library's class among the bases."""
    order = type(value).__mro__
    for hook in _hooks(value):
        authors = [cls for cls in order if hook in vars(cls)]
        if authors and not is_users(authors[0]) and hook not in _settings(type(value)):
            for mixin in authors:
                if all(is_users(base) or base is object for base in mixin.__mro__):
                    advice = f"put {mixin.__name__} first among the bases of {_title(value)}"
                    yield f"play would ignore `{hook}` of {mixin.__name__}: {advice}"


def _member(value: object, name: str) -> object:
    return inspect.getattr_static(value, name, None)


def _is_stated(value: object, hook: str) -> bool:
    """Tell whether a user's class gives a hook some data, or a setting another default."""
    if hook in _settings(type(value)):
        library = next(cls for cls in type(value).__mro__ if not is_users(cls))
        return bool(_settings(type(value))[hook].default != _settings(library)[hook].default)
    author = next((cls for cls in type(value).__mro__ if hook in vars(cls)), object)
    return is_users(author) and not function_in(_member(value, hook))


def _hooks_called_like(value: object, name: str, hooks: list[str]) -> list[str]:
    """Find the hooks with just the parameters that a method has, such as ``(table, moves)``."""
    bases = [cls for cls in type(value).__mro__ if not is_users(cls)]
    wanted = _parameters(vars(type(value)).get(name))
    if len(wanted) < 2:
        return []
    return [hook for hook in hooks if _parameters(getattr(bases[0], hook, None)) == wanted]


def _parameters(member: object) -> list[str]:
    is_function = inspect.isfunction(member) or inspect.ismethoddescriptor(member)
    return (
        list(inspect.signature(member).parameters)[1:] if is_function and callable(member) else []
    )
