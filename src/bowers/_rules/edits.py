"""Noticing that the code behind a plan was edited, as it is in a notebook."""

# Compiled by mypyc.

import dis
from collections.abc import Iterable
from types import CodeType, FunctionType, ModuleType
from typing import Any, Final

_MAX_DEPTH: Final = 3  # How far helpers that call helpers are followed.


class Sources:
    """What the users' classes behind some values held at one moment, and the globals they use.

    The library's own classes never change, so for them this holds nothing and costs nothing.
    """

    def __init__(self, values: Iterable[object]) -> None:
        self._collections: Final[list[tuple[Iterable[object], list[object]]]] = []
        self._codes: Final[list[tuple[FunctionType, object]]] = []
        self._globals: Final[dict[tuple[int, str], tuple[dict[str, object], str, object]]] = {}
        for cls in {cls for value in values for cls in type(value).__mro__ if _is_users(cls)}:
            self._watch_items(vars(cls).values())
            for name, member in vars(cls).items():
                if name.startswith("__"):
                    continue
                if type(member) is dict or type(member) is list:
                    self._watch_items(member.values() if isinstance(member, dict) else member)
                self._watch_code(getattr(member, "fget", member), _MAX_DEPTH)

    def unchanged(self) -> bool:
        """Tell whether each attribute, method's code and global is still the same object."""
        for function, code in self._codes:
            if function.__code__ is not code:
                return False
        for space, name, value in self._globals.values():
            if space.get(name) is not value:
                return False
        for live, then in self._collections:
            now = list(live)
            if len(now) != len(then) or not all(now[n] is then[n] for n in range(len(now))):
                return False
        return True

    def _watch_items(self, live: Iterable[object]) -> None:
        self._collections.append((live, list(live)))

    def _watch_code(self, function: object, depth: int) -> None:
        if not (depth > 0 and isinstance(function, FunctionType) and _is_users(function)):
            return
        self._codes.append((function, function.__code__))
        for path in _global_paths(function.__code__):
            self._watch_path(function.__globals__, path, function.__code__, depth)

    def _watch_path(
        self, space: dict[str, object], path: list[str], code: CodeType, depth: int
    ) -> None:
        """Watch a global that the code loads, and what it reads there if that is a module."""
        name = path[0]
        if name not in space:
            return
        value = space[name]
        if (id(space), name) not in self._globals:
            self._globals[id(space), name] = space, name, value
            self._watch_code(value, depth - 1)
        if not (isinstance(value, ModuleType) and _is_users(value)):
            return
        if len(path) > 1:
            self._watch_path(vars(value), path[1:], code, depth)
        elif depth:  # The module is passed on, so any attribute that the code names may be its.
            for attribute in {each for part in _parts(code) for each in part.co_names}:
                self._watch_path(vars(value), [attribute], code, depth - 1)


def _is_users(thing: Any) -> bool:
    home = thing.__name__ if isinstance(thing, ModuleType) else str(thing.__module__)
    return home.partition(".")[0] not in ("bowers", "builtins")


def _global_paths(code: CodeType) -> list[list[str]]:
    """Return each global that the code loads, followed by the attributes that it reads there."""
    paths: list[list[str]] = []
    in_path = False
    for part in _parts(code):
        for step in dis.get_instructions(part):
            if step.opname in ("LOAD_GLOBAL", "LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS"):
                paths.append([step.argval])
                in_path = True
            elif in_path and step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
                paths[-1].append(step.argval)
            elif step.opname != "EXTENDED_ARG":
                in_path = False
    return paths


def _parts(code: CodeType) -> list[CodeType]:
    """Return the code, and that of each function, class and comprehension inside it."""
    inner = [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    return [code, *[part for each in inner for part in _parts(each)]]
