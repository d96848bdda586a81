"""Noticing that a class was edited, as ``%autoreload`` does in a notebook."""

# Compiled by mypyc.
from collections.abc import Iterable, Mapping
from types import FunctionType
from typing import Any, Final


class Snapshot:
    """The attributes of the classes behind some values, and the code of their functions.

    Attributes:
        has_users_code: Whether any of it comes from outside the library.
    """

    def __init__(self, values: Iterable[object]) -> None:
        classes = {cls for value in values for cls in type(value).__mro__ if _is_editable(cls)}
        self._classes: Final = [_ClassSnapshot(cls) for cls in classes]
        self.has_users_code: Final = any(each.has_users_code for each in self._classes)

    def is_current(self) -> bool:
        """Tell whether each attribute, and each function's code, is still the same object."""
        return all(each.is_current() for each in self._classes)


class _ClassSnapshot:
    def __init__(self, cls: type) -> None:
        self._live: Final[Any] = vars(cls)
        self._size = len(self._live)
        self._members: Final = _members(self._live)
        members = [member for _, member in self._members]
        functions = [found for member in members if (found := function_in(member))]
        self._code: Final[list[tuple[Any, object]]] = [(f, f.__code__) for f in functions]
        # A scoring or a layout may be edited in place.
        self._containers: Final[list[tuple[Any, Any]]] = [
            (member, member.copy()) for member in members if type(member) in (dict, list)
        ]
        self.has_users_code: Final = (
            is_users(cls)
            or any(is_users(function) for function in functions)
            or any(_is_other_code(member) for member in members)
        )

    def is_current(self) -> bool:
        if len(self._live) != self._size:
            if len(_members(self._live)) != len(self._members):
                return False
            self._size = len(self._live)
        try:
            return (
                all(self._live[name] is member for name, member in self._members)
                and all(function.__code__ is code for function, code in self._code)
                and all(container == copy for container, copy in self._containers)
            )
        except (KeyError, ValueError):  # A member is gone, or an array replaced another.
            return False


def function_in(member: Any) -> Any:
    """Return the Python function of a method, property or the like, or else ``None``."""
    for holder in ("fget", "func", "__func__"):
        if holder in dir(type(member)) or holder in getattr(member, "__dict__", ()):
            member = getattr(member, holder)
    return member if isinstance(member, FunctionType) else None


def is_users(thing: Any) -> bool:
    """Tell whether a class or a function comes from outside the library."""
    # A decorator may have given a function the module of the one that it wraps.
    home = (
        thing.__globals__.get("__name__") if isinstance(thing, FunctionType) else thing.__module__
    )
    return str(home).partition(".")[0] not in ("bowers", "builtins")


def _is_other_code(member: object) -> bool:
    """Tell whether a member is such as a mock or a partial, which no built-in class has."""
    return function_in(member) is None and (callable(member) or "__get__" in dir(type(member)))


def _is_editable(cls: type) -> bool:
    # The built-in variants and house rules are ordinary classes, which a user may patch.
    return is_users(cls) or cls.__module__.startswith("bowers._variants")


def _members(space: Mapping[str, Any]) -> list[tuple[str, Any]]:
    """Leave out what Python and attrs put on a class, some of it long after it is made."""
    return [
        (name, member)
        for name, member in space.items()
        if not name.startswith("__") or name == "__init__"
    ]
