"""The strategy, which gives each situation a mix, and the file that holds it.

The file is one zlib stream. After a heading come the gaps between the sorted keys, and then the
mixes. Each list is written a byte at a time, all its lowest bytes first, which compresses best.
"""

import functools
import sys
import threading
import zlib
from array import array
from bisect import bisect_left
from collections.abc import Callable
from importlib.resources import files
from importlib.resources.abc import Traversable
from itertools import accumulate
from typing import NamedTuple

from bowers._core.errors import EuchreError

HEADING = b"bowers five-card 1\n"
KEY_BYTES = 8
MIX_BYTES = 3
SHIPPED: Traversable = files(__package__) / "five-card.strategy"

_loading = threading.Lock()
_PATIENCE = 5  # Seconds to wait for another thread to read the strategy.


class Strategy(NamedTuple):
    """Keys in order, and the mix of each."""

    keys: "array[int]"
    mixes: "array[int]"

    def mix(self, key: int) -> int:
        """Return the mix for a key, or 0 if it has none."""
        place = bisect_left(self.keys, key)
        return self.mixes[place] if place < len(self.keys) and self.keys[place] == key else 0


def read_strategy(file: Traversable) -> Strategy:
    """Read a strategy, or raise an error that says what is wrong with it."""
    try:
        data = zlib.decompress(file.read_bytes())
        body = memoryview(data)[len(HEADING) :]
        count, spare = divmod(len(body), KEY_BYTES + MIX_BYTES)
        if not data.startswith(HEADING) or spare or not count:
            raise ValueError("it does not hold a strategy")
    except (OSError, ValueError, zlib.error) as error:
        raise EuchreError(
            f"EquilibriumBot's strategy, {file}, is missing or damaged ({error}); reinstall bowers"
        ) from error
    keys = array("Q", accumulate(_numbers("Q", body[: count * KEY_BYTES], count)))
    return Strategy(keys, _numbers("I", body[count * KEY_BYTES :], count))


def _numbers(kind: str, planes: memoryview, count: int) -> "array[int]":
    width = array(kind).itemsize
    joined = bytearray(count * width)
    for byte in range(len(planes) // count):
        place = byte if sys.byteorder == "little" else width - 1 - byte
        joined[place::width] = planes[byte * count : (byte + 1) * count]
    return array(kind, joined)


_read_once = functools.cache(read_strategy)


@functools.cache
def _mixes_in(file: Traversable) -> Callable[[int], int]:
    # Ctrl-C can leave a lock held. So nobody waits for good, or at all once the strategy is read.
    held = _loading.acquire(timeout=_PATIENCE)
    try:
        strategy = _read_once(file)  # type: ignore[arg-type]  # Real paths can be hashed.
    finally:
        if held:
            _loading.release()
    return functools.lru_cache(1 << 14)(strategy.mix)


def shipped_mixes() -> Callable[[int], int]:
    """Return the ``mix`` of the package's strategy, which the first thread to need it reads.

    It is quicker for keys that were lately asked.
    """
    return _mixes_in(SHIPPED)  # type: ignore[arg-type]
