"""Where the unseen cards may lie, and a uniform choice among those placements."""

# Compiled by mypyc.
import math
from typing import Any, Final

from bowers._core.bits import CARD_COUNT, bit, size
from bowers._core.dice import Dice
from bowers._core.errors import SamplingError
from bowers._core.native import i64
from bowers._engine.log import Movement, SeenMove
from bowers._engine.plan import Plan
from bowers._engine.slots import HAND_SLOT

_ROOM_BITS: Final = 6
_COUNTS: Final = range(CARD_COUNT + 1)
_CHOOSE: Final = [[math.comb(n, k) for k in _COUNTS] for n in _COUNTS]


class Holding:
    """What a player can work out about a place that they do not see."""

    __slots__ = ("cards", "certain", "possible", "unknown")

    def __init__(self) -> None:
        self.certain: i64 = 0  # Cards known to be here.
        self.unknown: i64 = 0  # How many others there are.
        self.possible: i64 = 0  # Cards that those may be.
        self.cards: i64 = 0  # What the current try has put here.


class Knowledge:
    """The result of reading a player's log forwards.

    All face-down slots share one holding, the pool, since a card there could equally
    be at any of their positions. ``possible`` may be too generous, but never too strict.
    """

    def __init__(self, plan: Plan, player: i64, steps: list[SeenMove]) -> None:
        self.pool: Final = Holding()
        self.pool.unknown = len(plan.deck)
        self.pool.possible = plan.deck_mask
        self.holdings: Final[list[Holding]] = []
        self.by_slot: Final[list[Holding | None]] = []  # None where the player sees.
        for slot in plan.slots:
            if not slot.seers:
                self.by_slot.append(self.pool)
            elif slot.seers >> player & 1:
                self.by_slot.append(None)
            else:
                self.holdings.append(Holding())
                self.by_slot.append(self.holdings[-1])
        self.holdings.append(self.pool)
        self.undrawn: i64 = bit(len(plan.deck)) - 1  # Deck positions still in the pool.
        self._in_sight: i64 = 0
        for step in steps:
            hand = self.by_slot[HAND_SLOT + step.player] if step.lacks else None
            if hand is not None:
                hand.possible &= ~step.lacks
            for movement in step.movements:
                self._note(movement)

    def _note(self, movement: Movement) -> None:
        source, target = self.by_slot[movement.source], self.by_slot[movement.target]
        drawn = movement.count if source is self.pool else 0
        if size(movement.places) != drawn or movement.places & ~self.undrawn:
            raise SamplingError("cards are drawn from the wrong deck positions")
        self.undrawn ^= movement.places
        if target is self.pool:
            raise SamplingError("a card is put back face down")
        if movement.cards:
            self._take_seen(source, movement.cards)
            if target is None:
                self._in_sight |= movement.cards
            else:
                target.certain |= movement.cards
        elif source is None or target is None:
            raise SamplingError("cards move unseen although the player sees their zone")
        else:
            _pass_unseen(source, target, movement.count)

    def _take_seen(self, source: Holding | None, cards: i64) -> None:
        if source is None:
            misplaced = cards & ~self._in_sight
            self._in_sight &= ~cards
        else:
            new = cards & ~source.certain
            misplaced = new & ~source.possible
            source.certain &= ~cards
            source.unknown -= size(new)
            for holding in self.holdings:
                holding.possible &= ~new
            if source.unknown < 0:
                misplaced = cards
            elif source.unknown == 0:
                source.possible = 0
        if misplaced:
            raise SamplingError("a card comes from a zone that cannot have held it")


def _pass_unseen(source: Holding, target: Holding, count: i64) -> None:
    held = source.unknown + size(source.certain)
    if count > held:
        raise SamplingError("more cards leave a zone than it holds")
    certain, possible = source.certain, source.possible
    source.certain = 0
    if count == held:
        unknown = source.unknown
        source.unknown = source.possible = 0
        target.certain |= certain
        target.unknown += unknown
        target.possible |= possible
    else:
        # Any card may have been the one chosen, so none is certain any more.
        source.unknown = held - count
        source.possible |= certain
        target.unknown += count
        target.possible |= possible | certain


class Placer:
    """Deals the unknown cards out so that every allowed placement is equally likely.

    The holdings are served in order, the one that allows the fewest cards first. That is
    fair as long as each allows every card that those before it do, since it then has as
    many to choose from whatever they took. The few *awkward* cards that break this rule
    go first, each to a holding with a chance in proportion to the ways of placing the rest.
    """

    def __init__(self, knowledge: Knowledge) -> None:
        self._holdings: Final = _strictest_first(knowledge.holdings)
        self._rooms = 0  # Each holding's number of unknown cards, packed into one number.
        awkward: i64 = 0
        allowed: i64 = 0
        room: i64 = 0
        for index, holding in enumerate(self._holdings):
            if holding.unknown:
                awkward |= allowed & ~holding.possible
                allowed |= holding.possible
                room += holding.unknown
                unknown: int = holding.unknown
                self._rooms |= unknown << _ROOM_BITS * index
        self._awkward: Final = awkward
        self._ways: Final[dict[int, int]] = {}
        if room != size(allowed) or not self._count(awkward, self._rooms):
            raise SamplingError("the unseen cards do not fit the voids shown")

    def place(self, dice: Dice) -> None:
        """Set ``cards`` in every holding."""
        for holding in self._holdings:
            holding.cards = holding.certain
        rooms, awkward = self._rooms, self._awkward
        while awkward:
            choice = dice.below_large(self._count(awkward, rooms))
            for index, holding in enumerate(self._holdings):
                choice -= self._count_with(awkward, rooms, index)
                if choice < 0:
                    holding.cards |= awkward & -awkward
                    rooms -= 1 << _ROOM_BITS * index
                    break
            awkward &= awkward - 1
        free = ~self._awkward
        for holding in self._holdings:
            room = holding.unknown - size(holding.cards ^ holding.certain)
            if room:
                cards = pick_some(dice, holding.possible & free, room)
                holding.cards |= cards
                free ^= cards

    def _count(self, awkward: i64, rooms: int) -> int:
        """Count the ways to place some awkward cards, and then all the others."""
        if not awkward:
            return self._count_rest(rooms)
        ways = self._ways.get(rooms)
        if ways is None:
            ways = 0
            for index in range(len(self._holdings)):
                ways += self._count_with(awkward, rooms, index)
            self._ways[rooms] = ways
        return ways

    def _count_with(self, awkward: i64, rooms: int, index: int) -> int:
        """Count those ways in which the lowest awkward card goes to one holding."""
        card = awkward & -awkward
        if not _room(rooms, index) or not self._holdings[index].possible & card:
            return 0
        return self._count(awkward ^ card, rooms - (1 << _ROOM_BITS * index))

    def _count_rest(self, rooms: int) -> int:
        ways: Any = 1  # Compiled, a product of large ints aborts if Ctrl-C meets it.
        taken: i64 = 0
        for index, holding in enumerate(self._holdings):
            room: i64 = _room(rooms, index)
            if room:
                left = size(holding.possible & ~self._awkward) - taken
                if left < room:
                    return 0
                ways *= _CHOOSE[left][room]
                taken += room
        return int(ways)


def pick(dice: Dice, cards: i64, count: i64) -> i64:
    """Choose one of a set of ``count`` cards, as a set of one."""
    skipped = dice.below(count) if count > 1 else 0
    while skipped:
        cards &= cards - 1
        skipped -= 1
    return cards & -cards


def pick_some(dice: Dice, cards: i64, wanted: i64) -> i64:
    """Choose so many of a set of cards."""
    count = size(cards)
    if 2 * wanted > count:
        return cards ^ pick_some(dice, cards, count - wanted)
    rest = cards
    while wanted > 0:
        rest ^= pick(dice, rest, count)
        count -= 1
        wanted -= 1
    return cards ^ rest


def _strictest_first(holdings: list[Holding]) -> list[Holding]:
    """Sort a few holdings. Compiled, ``sorted`` with a key would add 4% to each ``sample``."""
    ordered = holdings.copy()
    for end in range(1, len(ordered)):
        at = end
        while at and size(ordered[at].possible) < size(ordered[at - 1].possible):
            ordered[at], ordered[at - 1] = ordered[at - 1], ordered[at]
            at -= 1
    return ordered


def _room(rooms: int, index: int) -> int:
    return rooms >> _ROOM_BITS * index & (1 << _ROOM_BITS) - 1
