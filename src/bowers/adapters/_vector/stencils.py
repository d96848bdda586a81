"""The nodes of the graph as observations, with holes where a hand's own cards go."""

# Compiled by mypyc.
from __future__ import annotations

from typing import Final

from bowers._core.moves import Discard
from bowers._core.native import i64
from bowers._engine.position import Position
from bowers._engine.slots import NOBODY
from bowers._game.flow import advance
from bowers._graph.graph import graph_of, specimens
from bowers._rules.ruleset import Ruleset
from bowers._graph.nodes import Node, places_of
from bowers._views.sight import observe
from bowers.adapters._encoding.numbering import NO_ACTION, Numbering
from bowers.adapters._encoding.observer import sheet_of


class Stencil:
    """One player's row at a node, read off what the real observer writes for a specimen hand.

    Attributes:
        cells: The observation without its cards, as if it were this player's turn.
        held: The deck position of each card that has been in their hand. Whether it is still
            there depends on what they chose to discard.
        places: The deck position of each other card that is marked in a part of the observation.
        parts: How far into the observation each of those parts begins.
    """

    def __init__(self, at: Numbering, specimen: Position, viewer: i64) -> None:
        sight, deck = observe(specimen, viewer), specimen.deal.deck
        naming, cells = at.naming_in(sight), sheet_of(sight, at).cells
        held: i64 = 0
        for link in specimen.line():
            held |= link.reach(viewer) & ~link.face_up
        places: list[int] = []
        self.parts: Final[list[int]] = []
        # The parts from `seen` to `covers` each have a cell for every card.
        for part in [at.upcard, *range(at.seen, at.lacks, at.width)]:
            if cells.find(1, part, part + at.width) < 0:
                continue
            for place, card in enumerate(deck):
                is_held = part != at.upcard and held >> card & 1 != 0
                if cells[part + naming.columns[card]] and not is_held:
                    places.append(place)
                    self.parts.append(part)
                cells[part + naming.columns[card]] = 0
        for link in specimen.line():
            if isinstance(link.move, Discard):
                cells[at.moves + naming.action(link.move)] = 0
        cells[at.turn], cells[at.turn + 1] = 1, 0
        self.naming: Final = naming
        self.cells: Final = bytes(cells)
        self.held: Final = places_of(held, deck)
        self.places: Final = bytes(places)


class Stencils:
    """Gives nodes that look alike one stencil, so that more of them stay in the cache."""

    def __init__(self, at: Numbering) -> None:
        self.at: Final = at
        self._known: Final[dict[object, Stencil]] = {}

    def of(self, specimen: Position, viewer: i64) -> Stencil:
        """Return a player's row at the node that a hand has reached."""
        new = Stencil(self.at, specimen, viewer)
        key: object = new.naming, new.cells, new.held, new.places, tuple(new.parts)
        return self._known.setdefault(key, new)


class Stop:
    """A node as the games of one batch use it. Each is made when a game first reaches it.

    It repeats what every step asks of its node, which then need not be fetched from memory.

    Attributes:
        specimen: A hand that has reached the node. Only its cards differ from another's.
        bids: The action id of each legal move that names no card.
        is_mid_discarding: Whether the mover has just discarded, and nothing else has changed.
        face_up: The deck positions of the face-up cards.
        covers: Those of them that lie on another card.
        covered: The position of the card under each of those.
    """

    def __init__(self, stencils: Stencils, node: Node, specimen: Position) -> None:
        self.turn: Final = node.turn
        self.is_first_lead: Final = len(node.points) > 0
        self.may_discard: Final = node.after_discard is not None
        self.changes_hands: Final = node.gives_up_hand != NOBODY or bool(node.gains0 + node.gains1)
        self.is_mid_discarding: Final = _is_mid_discarding(specimen)
        self.naming: Final = stencils.at.naming_in(observe(specimen, 0))
        self.bids: Final = bytes([self.naming.action(bid) for bid in node.bids])
        self._stencil0: Stencil | None = None
        self._stencil1: Stencil | None = None
        self._after_bid: Final[list[Stop | None]] = [None] * len(node.bids)
        self._after_discard: Stop | None = None
        self._stencils: Final = stencils
        self.node: Final = node
        self.specimen: Final = specimen
        deal = specimen.deal
        self.face_up: Final = places_of(specimen.face_up, deal.deck)
        self.covers: Final = bytes([pile.cover for pile in deal.plan.covers[deal.dealer]])
        self.covered: Final = bytes([pile.place for pile in deal.plan.covers[deal.dealer]])

    def stencil(self, viewer: i64) -> Stencil:
        """Return a player's row here."""
        stencil = self._stencil1 if viewer else self._stencil0
        if stencil is None:
            stencil = self._stencils.of(self.specimen, viewer)
            if viewer:
                self._stencil1 = stencil
            else:
                self._stencil0 = stencil
        return stencil

    def after_bid(self, action: i64) -> Stop:
        """Return where a legal bid leads."""
        index: i64 = 0
        while self.bids[index] != action:
            index += 1
        stop = self._after_bid[index]
        if stop is None:
            specimen = advance(self.specimen, self.node.bids[index])
            stop = self._after_bid[index] = Stop(self._stencils, self.node.after_bid[index], specimen)
        return stop

    def after_discard(self) -> Stop:
        """Return where any discard leads."""
        stop = self._after_discard
        if stop is None:
            node = self.node.after_discard
            assert node is not None
            discard = next(move for move in self.specimen.legal if isinstance(move, Discard))
            stop = self._after_discard = Stop(self._stencils, node, advance(self.specimen, discard))
        return stop


def _is_mid_discarding(position: Position) -> bool:
    before = position.parent
    return (
        before is not None
        and isinstance(position.move, Discard)
        and position.turn == before.turn
        and position.phase_index == before.phase_index
    )


def first_stops(rules: Ruleset, at: Numbering) -> dict[int, Stop]:
    """Return the stop for each root of a ruleset's graph."""
    hands, roots = specimens(rules, at.plan), graph_of(rules, at.plan).roots
    stencils = Stencils(at)
    return {number: Stop(stencils, node, hands[number]) for number, node in roots.items()}
