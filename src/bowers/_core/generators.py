"""NumPy's random generators, behind the standard library's interface."""

import builtins
from random import Random
from typing import Any, Protocol


class NumPyGenerator(Protocol):
    """What is used of a ``numpy.random.Generator``, so that annotations need no NumPy."""

    def random(self) -> float: ...

    def bytes(self, length: int, /) -> builtins.bytes: ...


class NumPyRandom(Random):
    """Draws from a ``numpy.random.Generator``, and keeps no state of its own."""

    def __init__(self, generator: Any) -> None:
        self._generator = generator
        self.gauss_next = None

    def random(self) -> float:
        return float(self._generator.random())

    def getrandbits(self, k: int, /) -> int:
        return int.from_bytes(self._generator.bytes((k + 7) // 8)) >> -k % 8
