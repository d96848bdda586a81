"""Quick random choices for rollouts. Dealing needs exact chances, and so has other dice."""

# Compiled by mypyc.
from typing import Any, Final

from bowers._core.bits import members, size
from bowers._core.native import i64

_FRACTION_BITS: Final = 52
_WHOLE: Final = float(1 << _FRACTION_BITS)
_MOST_OUTCOMES: Final = 1 << 24
_MOST_FACES: Final = 1 << 8

# A set of cards is looked up in thirds.
_THIRD: Final = 11
_THIRD_MASK: Final = (1 << _THIRD) - 1
_ROW_BITS: Final = 4
_SIZES: Final = bytes([mask.bit_count() for mask in range(1 << _THIRD)])
_MEMBERS: Final = b"".join(
    [bytes(members(mask)).ljust(1 << _ROW_BITS) for mask in range(1 << _THIRD)]
)


class Picker:
    """Makes many choices from each random fraction, by reading it in a mixed radix.

    A fraction is dropped while 20 of its bits are unread, so no chance is off by more than a
    millionth of itself. A choice of one thing uses none of it.
    """

    def __init__(self, rng: Any) -> None:
        self._rng: Final = rng
        self._fraction: i64 = 0
        self._outcomes: i64 = _MOST_OUTCOMES

    def below(self, limit: i64) -> i64:
        """Choose a number below a limit of at most 256."""
        if self._outcomes >= _MOST_OUTCOMES:
            fraction: float = self._rng.random()
            self._fraction, self._outcomes = int(fraction * _WHOLE), 1
        scaled = self._fraction * limit
        self._fraction = scaled & (1 << _FRACTION_BITS) - 1
        self._outcomes *= limit
        return scaled >> _FRACTION_BITS

    def below_any(self, limit: i64) -> i64:
        """Choose a number below a limit of any size."""
        if limit <= _MOST_FACES:
            return self.below(limit)
        choice: i64 = self._rng.randrange(limit)
        return choice

    def card(self, cards: i64) -> i64:
        """Choose one of some cards."""
        return card_at(cards, self.below(size(cards)))


def card_at(cards: i64, index: i64) -> i64:
    """Return one of a set of cards, counting from the lowest.

    A branch on a random index would be mispredicted, so each test gives a mask of all or no bits.
    """
    low: i64 = _SIZES[cards & _THIRD_MASK]
    middle: i64 = _SIZES[cards >> _THIRD & _THIRD_MASK]
    is_past_low = low - 1 - index >> 63
    is_past_middle = low + middle - 1 - index >> 63
    first = (is_past_low & _THIRD) + (is_past_middle & _THIRD)
    index -= (is_past_low & low) + (is_past_middle & middle)
    member: i64 = _MEMBERS[(cards >> first & _THIRD_MASK) << _ROW_BITS | index]
    return first + member
