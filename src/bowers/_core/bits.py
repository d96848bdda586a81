"""Card numbers, and sets of them as masks in which bit ``n`` stands for card ``n``.

Each suit is a run of eight numbers from its seven to its ace. The joker follows the last ace.
"""

# Compiled by mypyc.
from typing import Final

from bowers._core.native import i64, mypyc_attr

CARD_COUNT: Final = 33
NO_CARD: Final = -1
# Lookups are indexed by half a mask: the first two suits, or the rest.
HALF_WIDTH: Final = 16
LOW_HALF: Final = (1 << HALF_WIDTH) - 1
_MASK_WIDTH: Final = CARD_COUNT + 3  # The solver leaves a gap between suits.


def card_number(suit: int, rank: int) -> int:
    """Return a card's number, from the indices of its suit and rank."""
    return suit * 8 + rank


def printed_suit(card: i64) -> i64:
    """Return the index of the suit that is printed on a card."""
    return card >> 3 if card < 32 else 3


def _count_bits() -> bytes:
    """Return the size of every half of a set, at the index of its mask."""
    sizes, add_one = b"\0", bytes([*range(1, 256), 0])
    for _ in range(_MASK_WIDTH // 2):
        sizes += sizes.translate(add_one)
    return sizes


_SIZES: Final = _count_bits()


def bit(number: i64) -> i64:
    """Return the set of one member."""
    return 1 << number


def size(mask: i64) -> i64:
    """Count the members of a set. Compiled, this beats ``int.bit_count``."""
    return _SIZES[mask & (1 << _MASK_WIDTH // 2) - 1] + _SIZES[mask >> _MASK_WIDTH // 2]


if __file__.endswith((".py", ".pyc")):  # Uncompiled, the built-in is the quicker.
    size = int.bit_count  # type: ignore[assignment]


def lowest(mask: i64) -> i64:
    """Return the lowest member of a set that is not empty."""
    return size((mask & -mask) - 1)


def members(mask: i64) -> list[int]:
    """List the members of a set, lowest first."""
    found: list[int] = []
    while mask:
        found.append(lowest(mask))
        mask &= mask - 1
    return found


@mypyc_attr(allow_interpreted_subclasses=True)
class Numbered:
    """Holds a card's number outside the attrs fields, where users would meet it.

    It is compiled, so that the engine reads the number without a lookup by name.
    """

    __slots__ = ("_number",)
    _number: i64
