"""Sets of cards as bit masks: bit ``n`` stands for the card whose number is ``n``."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final

from bowers._core.cards import CARDS, Card
from bowers._core.moves import CardMove
from bowers._core.native import i64


def _count_bits() -> bytes:
    """Return the size of every set of 16, at the index of its mask."""
    sizes, add_one = b"\0", bytes([*range(1, 256), 0])
    for _ in range(16):
        sizes += sizes.translate(add_one)
    return sizes


_SIZES: Final = _count_bits()


def bit(number: i64) -> i64:
    """Return the set of one member."""
    return 1 << number


def size(mask: i64) -> i64:
    """Count the members of a set of up to 32. Compiled, this beats ``int.bit_count``."""
    return _SIZES[mask & 0xFFFF] + _SIZES[mask >> 16]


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


def mask_of(cards: Iterable[Card]) -> i64:
    """Return the set of some cards."""
    mask: i64 = 0
    for card in cards:
        mask |= bit(card._number)
    return mask


def cards_of(mask: i64) -> tuple[Card, ...]:
    """Return the cards of a set, sorted."""
    return tuple([CARDS[number] for number in members(mask)])


class Menu:
    """Turns a set of cards into moves of one kind, without making any new move.

    It remembers the moves for each half of a set. Whole sets are too many to keep, and
    joining four suits is slower than joining two halves.
    """

    def __init__(self, kind: type[CardMove]) -> None:
        self._by_card: Final = [kind(card) for card in CARDS]
        self._low: Final[list[tuple[CardMove, ...] | None]] = [None] * 0x10000
        self._high: Final[list[tuple[CardMove, ...] | None]] = [None] * 0x10000

    def moves(self, mask: i64) -> tuple[CardMove, ...]:
        """Return a move for each card of a set, sorted."""
        low = self._low[mask & 0xFFFF]
        if low is None:
            low = self._low[mask & 0xFFFF] = self._list(mask & 0xFFFF)
        if mask <= 0xFFFF:
            return low
        high = self._high[mask >> 16]
        if high is None:
            high = self._high[mask >> 16] = self._list(mask & ~0xFFFF)
        return low + high if low else high

    def _list(self, mask: i64) -> tuple[CardMove, ...]:
        return tuple([self._by_card[number] for number in members(mask)])


_MENUS: Final[dict[type[CardMove], Menu]] = {}


def menu_of(kind: type[CardMove]) -> Menu:
    """Return the shared menu for a kind of move."""
    menu = _MENUS.get(kind)
    if menu is None:
        menu = _MENUS[kind] = Menu(kind)
    return menu
