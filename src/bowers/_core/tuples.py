"""Named tuples that survive ``attrs.asdict``."""

import functools
from typing import Any, TypeVar

T = TypeVar("T")


def rebuildable(kind: type[T]) -> type[T]:
    """Let a named tuple be made from one list of its fields, as ``attrs.asdict`` makes it.

    Where the later fields have defaults, the whole list would become the first field.
    """
    make: Any = kind.__new__

    @functools.wraps(make)
    def remake(cls: type[T], *fields: Any, **named: Any) -> Any:
        is_listed = len(fields) == 1 and type(fields[0]) is list and not named
        return make(cls, *(fields[0] if is_listed else fields), **named)

    kind.__new__ = staticmethod(remake)  # type: ignore[assignment]
    return kind
