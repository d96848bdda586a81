"""The nodes of the graph as observations, with holes where a hand's own cards go."""

# Compiled by mypyc.
from __future__ import annotations

from typing import Final

from bowers._core.moves import Discard
from bowers._core.native import i64
from bowers._engine.position import Position
from bowers._graph.nodes import places_of
from bowers._views.sight import observe
from bowers.adapters._encoding.numbering import Numbering
from bowers.adapters._encoding.observer import sheet_of


class Marks:
    """Cells to set or clear. Each is that of the card at a deck position, in a part of the row."""

    def __init__(self, added: set[tuple[int, int]], cleared: set[tuple[int, int]]) -> None:
        cells = sorted(added | cleared)
        self.places: Final = bytes([place for place, _ in cells])
        self.parts: Final = [part for _, part in cells]
        self.values: Final = bytes([cell in added for cell in cells])


class Stencil:
    """One player's row at a node, read off what the real observer writes for a specimen hand.

    Attributes:
        cells: The observation without its cards, as if it were this player's turn.
        held: The deck position of each card that has been in their hand. Whether it is still
            there depends on what they chose to discard.
        marked: The deck position and the part of each cell that is set for another card.
        hands_given_up: How often they have moved their whole hand to their discards.
    """

    def __init__(self, at: Numbering, specimen: Position, viewer: i64) -> None:
        sight, deck = observe(specimen, viewer), specimen.deal.deck
        naming, cells = at.naming_in(sight), sheet_of(sight, at).cells
        held: i64 = 0
        self.hands_given_up = 0
        for link in specimen.line():
            held |= link.reach(viewer) & ~link.face_up
            if isinstance(link.move, Discard):
                cells[at.moves + naming.action(link.move)] = 0
            elif link.parent is not None and link.parent.reach(viewer) & ~link.reach(viewer):
                self.hands_given_up += 1
        marked: set[tuple[int, int]] = set()
        # The parts from `seen` to `covers` each have a cell for every card.
        for part in [at.upcard, *range(at.seen, at.lacks, at.width)]:
            if cells.find(1, part, part + at.width) < 0:
                continue
            for place, card in enumerate(deck):
                is_held = part != at.upcard and held >> card & 1 != 0
                if cells[part + naming.columns[card]] and not is_held:
                    marked.add((place, part))
                cells[part + naming.columns[card]] = 0
        cells[at.turn], cells[at.turn + 1] = 1, 0
        self.naming: Final = naming
        self.cells: Final = cells
        self.hand: Final[int] = at.seen  # The part for the viewer's hand is the first of these.
        self.held: Final = places_of(held, deck)
        self.marked: Final = marked
        self.marks: Final = Marks(marked, set())
        self._patch: Patch | None = None

    def patch_from(self, earlier: Stencil) -> Patch | None:
        """Return how to get here from an earlier row of the hand, unless that must be redrawn."""
        patch = self._patch
        if patch is not None:  # One is enough, since a row's bids mostly tell what came before.
            return patch if patch.earlier is earlier else None
        if earlier.naming is not self.naming or earlier.hands_given_up != self.hands_given_up:
            return None
        self._patch = Patch(earlier, self)
        return self._patch


class Patch:
    """The difference between two stencils.

    Attributes:
        indices: The cells that change, apart from those of cards.
        values: What each of those becomes.
        marks: The cards that have moved, other than the player's discards.
    """

    def __init__(self, earlier: Stencil, later: Stencil) -> None:
        cells = later.cells
        self.earlier: Final = earlier
        self.indices: Final = [i for i in range(len(cells)) if cells[i] != earlier.cells[i]]
        self.values: Final = bytes([cells[index] for index in self.indices])
        gained = {(place, later.hand) for place in later.held if place not in earlier.held}
        added, cleared = later.marked - earlier.marked, earlier.marked - later.marked
        self.marks: Final = Marks(added | gained, cleared)


class Stencils:
    """Gives nodes that look alike one stencil, so that more of them stay in the cache."""

    def __init__(self, at: Numbering) -> None:
        self.at: Final = at
        self._known: Final[dict[object, Stencil]] = {}

    def of(self, specimen: Position, viewer: i64) -> Stencil:
        """Return a player's row at the node that a hand has reached."""
        new = Stencil(self.at, specimen, viewer)
        cards: object = frozenset(new.held), frozenset(new.marked), new.hands_given_up
        key: object = new.naming, bytes(new.cells), cards
        return self._known.setdefault(key, new)
