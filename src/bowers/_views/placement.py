"""Where the cards that a player cannot see may lie, and a uniform choice among those ways."""

from __future__ import annotations

from typing import Final

from bowers._core.bits import bit, members, size
from bowers._core.dice import Dice
from bowers._core.errors import SamplingError
from bowers._core.native import i64
from bowers._engine.log import Step, Transfer
from bowers._engine.plan import HAND_AREA, Plan

_ROOM_BITS: Final = 6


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

    All face-down areas share one holding, the pool, since a card there could equally
    be at any of their positions. ``possible`` may be too generous, but never too strict.
    """

    def __init__(self, plan: Plan, player: i64, steps: list[Step]) -> None:
        self.pool: Final = Holding()
        self.pool.unknown = len(plan.deck)
        self.pool.possible = plan.deck_mask
        self.holdings: Final[list[Holding]] = []
        self.by_area: Final[list[Holding | None]] = []  # None where the player sees.
        for area in plan.areas:
            if not area.seers:
                self.by_area.append(self.pool)
            elif area.seers >> player & 1:
                self.by_area.append(None)
            else:
                self.holdings.append(Holding())
                self.by_area.append(self.holdings[-1])
        self.holdings.append(self.pool)
        self.undrawn: i64 = bit(len(plan.deck)) - 1  # Deck positions still in the pool.
        self._in_sight: i64 = 0
        for step in steps:
            hand = self.by_area[HAND_AREA + step.player] if step.lacks else None
            if hand is not None:
                hand.possible &= ~step.lacks
            for transfer in step.transfers:
                self._note(transfer)

    def _note(self, transfer: Transfer) -> None:
        source, target = self.by_area[transfer.source], self.by_area[transfer.target]
        drawn = transfer.count if source is self.pool else 0
        if size(transfer.places) != drawn or transfer.places & ~self.undrawn:
            raise SamplingError("cards are drawn from the wrong deck positions")
        self.undrawn ^= transfer.places
        if target is self.pool:
            raise SamplingError("a card is put back face down")
        if transfer.cards:
            self._take_seen(source, transfer.cards)
            if target is None:
                self._in_sight |= transfer.cards
            else:
                target.certain |= transfer.cards
        elif source is None or target is None:
            raise SamplingError("cards move unseen although the player sees their zone")
        else:
            _pass_unseen(source, target, transfer.count)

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

    Only the cards that are allowed in some holdings but not all need care. Each goes to
    a holding with a chance in proportion to the ways of seating the rest of them after
    it. The other cards fill what room is left.
    """

    def __init__(self, knowledge: Knowledge) -> None:
        self._all: Final = knowledge.holdings
        self._open: Final = [holding for holding in self._all if holding.unknown]
        somewhere: i64 = 0
        twice: i64 = 0
        everywhere: i64 = -1
        for holding in self._open:
            twice |= somewhere & holding.possible
            somewhere |= holding.possible
            everywhere &= holding.possible
        self._forced: Final[i64] = somewhere & ~twice
        self._free: Final[i64] = twice & everywhere
        self._choosy: Final = members(twice & ~everywhere)
        self._ways: Final[dict[int, int]] = {}
        self._rooms = 0  # Each open holding's spare room, packed into one number.
        spare = size(twice)
        for index, holding in enumerate(self._open):
            room: int = holding.unknown - size(holding.possible & self._forced)
            if room < 0:
                raise SamplingError("the unseen cards do not fit the voids shown")
            self._rooms |= room << _ROOM_BITS * index
            spare -= room
        if spare or not self._count(0, self._rooms):
            raise SamplingError("the unseen cards do not fit the voids shown")

    def place(self, dice: Dice) -> None:
        """Set ``cards`` in every holding."""
        for holding in self._all:
            holding.cards = holding.certain | (holding.possible & self._forced)
        rooms = self._rooms
        for done, card in enumerate(self._choosy):
            choice = dice.below_large(self._count(done, rooms))
            for index, holding in enumerate(self._open):
                choice -= self._count_with(done, rooms, index)
                if choice < 0:
                    holding.cards |= bit(card)
                    rooms -= 1 << _ROOM_BITS * index
                    break
        free = self._free
        for index, holding in enumerate(self._open):
            cards = dice.subset(free, _room(rooms, index))
            holding.cards |= cards
            free ^= cards

    def _count(self, done: int, rooms: int) -> int:
        """Count the ways to give a seat to each choosy card after the first ``done``."""
        if done == len(self._choosy):
            return 1
        ways = self._ways.get(rooms)
        if ways is None:
            ways = 0
            for index in range(len(self._open)):
                ways += self._count_with(done, rooms, index)
            self._ways[rooms] = ways
        return ways

    def _count_with(self, done: int, rooms: int, index: int) -> int:
        """Count those ways in which the next card goes to one holding."""
        room = _room(rooms, index)
        if not room or not self._open[index].possible & bit(self._choosy[done]):
            return 0
        return room * self._count(done + 1, rooms - (1 << _ROOM_BITS * index))


def _room(rooms: int, index: int) -> int:
    return rooms >> _ROOM_BITS * index & (1 << _ROOM_BITS) - 1
