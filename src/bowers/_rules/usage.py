"""Which members of users' classes their own hooks use, going by the names in the code."""

import contextlib
import inspect
import re
import sys
import tokenize
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from types import CodeType, FunctionType, ModuleType
from typing import Any

import attrs

from bowers._rules.edits import function_in, is_users
from bowers._rules.house_rule import HouseRule
from bowers._rules.phase import Phase

_MAX_FOLLOWED = 2000  # The nearest come first, and a hook may lead into a large library.
_MAX_ITEMS = 64
_CALLED_BY_PYTHON = ("__init__", "__attrs_post_init__", "__getattr__", "__str__")


class Usage:
    """The users' functions that some values' hooks name, directly or through one another."""

    def __init__(
        self, values: Sequence[object], hooks_of: Callable[[object], Iterable[str]]
    ) -> None:
        self._classes = {cls for value in values for cls in type(value).__mro__ if is_users(cls)}
        self._functions: set[FunctionType] = set()
        waiting = deque(
            vars(cls).get(name)
            for value in values
            for cls in filter(is_users, type(value).__mro__)
            for name in (*hooks_of(value), *_CALLED_BY_PYTHON)
        )
        for value in values:
            for field in _settings(value).values():
                waiting += [
                    field.validator,
                    field.converter,
                    getattr(field.default, "factory", None),
                ]
        # The functions that are called without being named: hooks, and those in a dict or a list.
        self._entries = {function for member in waiting if (function := function_in(member))}
        seen: dict[int, object] = {}
        while waiting and len(seen) < _MAX_FOLLOWED:
            thing = waiting.popleft()
            if id(thing) not in seen:
                seen[id(thing)] = thing
                waiting += self._follow(thing)

    def uses(self, value: object, name: str) -> bool:
        """Tell whether any of the functions is a member of a value, or reads it."""
        if function_in(inspect.getattr_static(value, name, None)) in self._entries:
            return True
        # A constructor names each attribute that it sets, which is no use of it.
        is_set = name in _settings(value) or name in getattr(value, "__dict__", ())
        return any(
            _mentions(function, name) and not _is_only_the_engines(function, name, value)
            for function in self._functions
            if not (is_set and function.__name__ == "__init__")
        )

    def _follow(self, thing: object) -> Iterator[object]:
        """Note a user's function, and yield whatever it, a decorator or a helper class leads to."""
        yield getattr(thing, "__dict__", {}).get("__wrapped__")
        function = function_in(thing)
        if isinstance(thing, dict | list | tuple):
            items = list(thing.values() if isinstance(thing, dict) else thing)[:_MAX_ITEMS]
            self._entries.update(item for item in items if isinstance(item, FunctionType))
            yield from items
        elif function is None:
            for cls in (thing if isinstance(thing, type) else type(thing)).__mro__:
                if _is_followed(cls) and cls not in self._classes:
                    yield from vars(cls).values()
        elif _is_followed(function):
            self._functions.add(function)
            yield function.__defaults__
            for cell in function.__closure__ or ():
                with contextlib.suppress(ValueError):  # It is still empty.
                    yield cell.cell_contents
            names = _names_in(function.__code__)
            names |= {n for cls in self._classes for n in vars(cls) if _may_build(names, n)}
            found = [function.__globals__.get(name) for name in names]
            modules = [each for each in found if isinstance(each, ModuleType)]
            yield from found
            yield from (
                vars(home).get(name) for home in (*self._classes, *modules) for name in names
            )


def _is_followed(thing: object) -> bool:
    package = str(thing.__module__).partition(".")[0]
    return is_users(thing) and package not in sys.stdlib_module_names


def _names_in(code: CodeType) -> set[str]:
    """Return the attributes and globals that code names, and any text that ``getattr`` might."""
    names = {*code.co_names, *(each for each in code.co_consts if isinstance(each, str))}
    return names.union(*(_names_in(each) for each in code.co_consts if isinstance(each, CodeType)))


def _mentions(function: FunctionType, name: str) -> bool:
    names = _names_in(function.__code__)
    return name in names or _may_build(names, name)


def _may_build(names: set[str], name: str) -> bool:
    """Tell whether code may reach a member as ``getattr(self, "on_" + verb)`` would."""
    return "getattr" in names and any(
        part.endswith("_") and name.startswith(part) for part in names if part != "_"
    )


def _is_only_the_engines(function: FunctionType, name: str, value: object) -> bool:
    """Tell whether each mention of a name is of the engine's own member, as ``table.scores`` is."""
    try:
        owners = set(re.findall(rf"(\w*)\.{name}\b", inspect.getsource(function)))
    except (OSError, SyntaxError, tokenize.TokenError):  # Its file is missing, or has changed.
        return False
    engines = {"table", "hand"}
    if isinstance(value, HouseRule | Phase):
        engines.add("rules")
        if function.__name__ == "check":
            engines.update(function.__code__.co_varnames[1:2])  # Whatever it calls the ruleset.
    return bool(owners) and owners <= engines


def _settings(value: object) -> dict[str, Any]:
    kind = type(value)
    return attrs.fields_dict(kind) if attrs.has(kind) else {}
