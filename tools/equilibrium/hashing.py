"""Hash maps in arrays of records, whose ``key`` is 0 in an empty slot."""

import numba
import numpy as np
from llvmlite import ir
from numba.core.cgutils import get_or_insert_function, int32_t, voidptr_t
from numba.extending import intrinsic

from tools.equilibrium.chance import scramble
from tools.equilibrium.shared import kernel

_CACHE_LINE = 64


def hash_map(record: np.dtype, bits: int) -> np.ndarray:
    """Return ``2 ** bits`` empty slots, placed so that none straddles two lines of the cache."""
    memory = np.zeros((record.itemsize << bits) + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start - _CACHE_LINE].view(record)


@kernel
def slot_of(slots: np.ndarray, key: int) -> int:
    """Return where a key is, or else the empty slot where it would go."""
    last = len(slots) - 1
    slot = scramble(key) & last
    while slots[slot].key != key and slots[slot].key != 0:
        slot = slot + 1 & last
    return slot


@intrinsic
def _prefetch(_context, record):
    def emit(_context, builder, _signature, arguments):
        kind = ir.FunctionType(ir.VoidType(), [voidptr_t, int32_t, int32_t, int32_t])
        function = get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        to_read, keep_near, as_data = int32_t(0), int32_t(3), int32_t(1)
        builder.call(
            function, [builder.bitcast(arguments[0], voidptr_t), to_read, keep_near, as_data]
        )

    return numba.void(record), emit


@kernel
def fetch_early(slots: np.ndarray, key: int) -> None:
    """Have the processor start to fetch a key's slot, which takes longer than all else we do."""
    _prefetch(slots[scramble(key) & len(slots) - 1])
