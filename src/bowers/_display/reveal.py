"""Turning every card face up, on purpose."""

from collections.abc import Mapping, Sequence
from typing import SupportsIndex

from bowers._core.arguments import printable
from bowers._core.cards import CARDS
from bowers._core.masks import cards_of
from bowers._display.scene import scene_for
from bowers._display.shape import Scene
from bowers._display.svg import picture
from bowers._display.text import full_text
from bowers._engine.position import Position
from bowers._engine.slots import DECK_SLOT, ZoneSlot
from bowers._engine.zones import Zone
from bowers._game.state import State, position_of
from bowers._views.events import Contents
from bowers._views.sight import ALL_SEEING, observe
from bowers._views.view import View


class OpenTable:
    """A state with every card showing. Get one from :func:`reveal`.

    ``print`` shows it as text, and a notebook draws it. Two are equal if their states are.
    """

    __slots__ = ("_position", "_view")

    def __init__(self, state: State) -> None:
        self._position = position_of(state)
        self._view = View(observe(self._position, ALL_SEEING))

    @property
    def zones(self) -> Mapping[Zone, Contents]:
        """The cards in every zone, from the top if it is face down, and otherwise sorted."""
        return {
            slot.zone: _contents(self._position, slot)
            for slot in self._position.deal.plan.slots
            if slot.number != DECK_SLOT
        }

    def scene(
        self, *, names: Sequence[str] | None = None, since: SupportsIndex | str | None = None
    ) -> Scene:
        """Return what :func:`scene` does, with every card showing and the mover's ``moves``.

        It has no viewer, so nobody is addressed as "you".
        """
        return scene_for(self._position, ALL_SEEING, names, since, self.zones)

    def to_svg(self, *, names: Sequence[str] | None = None) -> str:
        """Draw the table as :meth:`View.to_svg` does, with face-down cards showing in grey."""
        return picture(self._view, names, self.zones)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __str__(self) -> str:
        return full_text(self._view, None, self.zones)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, OpenTable):
            return NotImplemented
        return State(self._position) == State(other._position)

    def __hash__(self) -> int:
        return hash(State(self._position))

    def __reduce__(self) -> tuple[object, ...]:
        return reveal, (State(self._position),)

    def __repr__(self) -> str:
        return f"<OpenTable {printable(self._view.rules.name)}>"


def reveal(state: State) -> OpenTable:
    """Show every card of a state, for debugging and analysis. Never give it to a player.

    >>> from bowers.rules import HAND
    >>> deck = stack_deck(FiveCard(), dealer="9C TC JC QC KC")
    >>> print(*reveal(new_game(FiveCard(), decks=[deck])).zones[HAND[1]].cards)
    9C TC JC QC KC
    """
    return OpenTable(state)


def view_of_last_move(state: State, player: int | None) -> View:
    """Return the view that ends with a state's last move. For ``None``, it shows every card."""
    position = position_of(state)
    if position.move is None:  # The move ended a hand, and the next has been dealt.
        position = position.deal.previous or position
    return View(observe(position, ALL_SEEING if player is None else player))


def _contents(position: Position, slot: ZoneSlot) -> Contents:
    deal = position.deal
    if slot.seers or not deal.deck:
        cards = cards_of(position.cards_in(slot))
    else:
        places = [place for place in slot.places[deal.dealer] if not position.drawn >> place & 1]
        cards = tuple(CARDS[deal.deck[place]] for place in places)
    return Contents(len(cards), cards)
