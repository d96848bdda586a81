"""Matching the cards that an invented step showed with those that the player saw."""

from collections.abc import Sequence

from bowers._core.bits import bit, members, size
from bowers._core.cards import Card
from bowers._engine.log import Movement, SeenMove
from bowers._engine.slots import COVERED_SLOT, DECK_SLOT, FACE_UP_SLOT, HAND_SLOT
from bowers._real_table.refusals import Wanted, zone_name
from bowers._views.sight import Sight

_FLIPS = (COVERED_SLOT, COVERED_SLOT + 1)


class Shown:
    """The cards that an invented step brought into sight, in the groups that ``saw`` lists.

    Which cards they are is invented, so they never reach a message.
    """

    def __init__(self, sight: Sight, step: SeenMove, named: int) -> None:
        self._sight = sight
        self._step = step
        groups: dict[tuple[int, int, int], int] = {}
        for movement in step.movements:
            hidden = not sight.plan.slots[movement.source].seers >> sight.player & 1
            if hidden and (new := movement.cards & ~named):
                route = movement.source, movement.target, movement.places
                groups[route] = groups.get(route, 0) | new
            named |= movement.cards
        # Flips come first. The move that causes them answers a lead, so its own is second.
        own_flip = COVERED_SLOT + step.player
        routes = sorted(groups, key=lambda route: (route[0] not in _FLIPS, route[0] == own_flip))
        self._groups = {route: groups[route] for route in routes}
        self.count = sum(map(size, groups.values()))
        self.is_one_group = len(groups) == 1

    def agrees_with(self, saw: Sequence[Card]) -> bool:
        """Tell whether each group has the very cards that were reported for it."""
        names = self._names(saw)
        return all(_renamed(cards, names) == cards for cards in self._groups.values())

    def as_reported(self, saw: Sequence[Card]) -> SeenMove:
        """Return the step with the reported cards in place of the invented ones."""
        names, step = self._names(saw), self._step
        movements = tuple(
            Movement(m.source, m.target, m.count, _renamed(m.cards, names), m.places, m.seers)
            for m in step.movements
        )
        return SeenMove(step.previous, step.player, step.move, movements, step.lacks)

    def wanted(self) -> tuple[Wanted, ...]:
        """Say what ``saw`` must list."""
        return tuple(
            Wanted(size(cards), self._what(source, target))
            for (source, target, _), cards in self._groups.items()
        )

    def _names(self, saw: Sequence[Card]) -> dict[int, int]:
        invented = [card for cards in self._groups.values() for card in members(cards)]
        return dict(zip(invented, [card._number for card in saw], strict=True))

    def _what(self, source: int, target: int) -> str:
        sight = self._sight
        if source in _FLIPS:
            mine = source == COVERED_SLOT + sight.player
            return "turned up on your pile" if mine else "turned up on the opponent's pile"
        if source == DECK_SLOT:
            return f"dealt to {zone_name(sight, target)}"
        if (source, target) == (HAND_SLOT + 1 - sight.player, FACE_UP_SLOT + 1 - sight.player):
            return "in the opponent's hand"
        origin = f"from {zone_name(sight, source)}"
        return origin if source == target else f"{origin} to {zone_name(sight, target)}"


def _renamed(cards: int, names: dict[int, int]) -> int:
    return sum({bit(names.get(card, card)) for card in members(cards)})
