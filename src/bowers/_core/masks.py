"""Between cards and their bit masks."""

# Compiled by mypyc.
from __future__ import annotations

from collections.abc import Iterable
from typing import Final

from bowers._core.arguments import quote
from bowers._core.bits import CARD_COUNT, HALF_WIDTH, LOW_HALF, bit, members
from bowers._core.cards import CARDS, Card
from bowers._core.moves import CardMove
from bowers._core.native import i64

_CARDS: Final = CARDS  # Compiled, a constant is quicker to find than an imported name.
_MAX_MENUS: Final = 32
_MENUS: Final[dict[object, Menu]] = {}


def mask_of(cards: Iterable[Card]) -> i64:
    """Return the set of some cards."""
    mask: i64 = 0
    for card in cards:
        mask |= bit(card._number)
    return mask


def cards_of(mask: i64) -> tuple[Card, ...]:
    """Return the cards of a set, sorted."""
    return tuple([_CARDS[number] for number in members(mask)]) if mask else ()


class Menu:
    """Turns a set of cards into moves of one kind, without making any new move.

    It remembers the moves for each half of a set. Whole sets are too many to keep, and
    joining four suits is slower than joining two halves.
    """

    def __init__(self, kind: type[CardMove]) -> None:
        self._by_card: Final = [kind(card) for card in CARDS]
        self._low: Final[list[tuple[CardMove, ...] | None]] = [None] * (LOW_HALF + 1)
        self._high: Final[list[tuple[CardMove, ...] | None]] = [None] * (
            1 << CARD_COUNT - HALF_WIDTH
        )

    def moves(self, mask: i64) -> tuple[CardMove, ...]:
        """Return a move for each card of a set, sorted."""
        index = _packed(mask & LOW_HALF)
        low = self._low[index]
        if low is None:
            low = self._low[index] = self._list(mask & LOW_HALF)
        if mask <= LOW_HALF:
            return low
        index = _packed(mask >> HALF_WIDTH)
        high = self._high[index]
        if high is None:
            high = self._high[index] = self._list(mask & ~LOW_HALF)
        return low + high if len(low) else high

    def _list(self, mask: i64) -> tuple[CardMove, ...]:
        return tuple([self._by_card[number] for number in members(mask)])


def _packed(half: i64) -> i64:
    """Move the sevens and eights to the top, so that the usual sets lie close in memory."""
    from_nine, below_nine = half >> 2 & 0x3F | half >> 4 & 0xFC0, half & 3 | half >> 6 & 12
    return half & ~LOW_HALF | below_nine << 12 | from_nine


def menu_of(kind: type[CardMove]) -> Menu:
    """Return the shared menu for a kind of move."""
    menu = _MENUS.get(kind)  # Compiled, this is several times as quick as `lru_cache`.
    if menu is None:
        if not (isinstance(kind, type) and issubclass(kind, CardMove)):
            raise TypeError(f"expected a kind of CardMove, such as Discard, not {quote(kind)}")
        if len(_MENUS) == _MAX_MENUS:
            _MENUS.clear()
        menu = _MENUS[kind] = Menu(kind)
    return menu
