"""Which members of users' classes their own hooks use, going by the names in the code."""

import contextlib
import inspect
import re
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from types import CodeType, FunctionType, ModuleType

import attrs

from bowers._rules.edits import function_in, is_users
from bowers._rules.house_rule import HouseRule
from bowers._rules.phase import Phase

_MAX_FOLLOWED = 2000  # The nearest come first, and a hook may lead into a large library.
_CALLED_BY_PYTHON = ("__init__", "__attrs_post_init__", "__str__")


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
        self._hooks = {function for member in waiting if (function := function_in(member))}
        seen: dict[int, object] = {}
        while waiting and len(seen) < _MAX_FOLLOWED:
            thing = waiting.popleft()
            if id(thing) not in seen:
                seen[id(thing)] = thing
                waiting += self._follow(thing)

    def uses(self, value: object, name: str) -> bool:
        """Tell whether a member of a value is a hook by another name, or one of them reads it."""
        if function_in(inspect.getattr_static(value, name, None)) in self._hooks:
            return True
        # A constructor names each attribute that it sets, which is no use of it.
        kind = type(value)
        settings = attrs.fields_dict(kind) if attrs.has(kind) else {}
        is_set = name in settings or name in getattr(value, "__dict__", ())
        return any(
            name in _names_in(function.__code__) and not _means_the_engines(function, name, value)
            for function in self._functions
            if not (is_set and function.__name__ == "__init__")
        )

    def _follow(self, thing: object) -> Iterator[object]:
        """Note a user's function, and yield whatever it, a decorator or a helper class leads to."""
        yield getattr(thing, "__dict__", {}).get("__wrapped__")
        function = function_in(thing)
        if function is None:
            for cls in (thing if isinstance(thing, type) else type(thing)).__mro__:
                if _is_followed(cls) and cls not in self._classes:
                    yield from vars(cls).values()
        elif _is_followed(function):
            self._functions.add(function)
            for cell in function.__closure__ or ():
                with contextlib.suppress(ValueError):  # It is still empty.
                    yield cell.cell_contents
            names = _names_in(function.__code__)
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


def _means_the_engines(function: FunctionType, name: str, value: object) -> bool:
    """Tell whether a function's only mentions of a name are such as ``table.scores``."""
    try:
        owners = set(re.findall(rf"(\w*)\.{name}\b", inspect.getsource(function)))
    except OSError:
        return False
    if isinstance(value, HouseRule | Phase):
        return bool(owners) and owners <= {"table", "hand", "rules"}
    return bool(owners) and owners <= {"table", "hand"}
