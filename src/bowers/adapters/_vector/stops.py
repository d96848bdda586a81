"""The graph of the bidding as one batch walks it, in action ids."""

# Compiled by mypyc.
from __future__ import annotations

from typing import Final

from bowers._core.moves import Discard
from bowers._core.native import i64
from bowers._engine.position import Position
from bowers._engine.slots import NOBODY
from bowers._game.flow import advance
from bowers._graph.graph import graph_of, specimens
from bowers._graph.nodes import Node, places_of
from bowers._rules.ruleset import Ruleset
from bowers._views.sight import observe
from bowers.adapters._encoding.numbering import Numbering
from bowers.adapters._vector.stencils import Stencil, Stencils


class Stop:
    """A node as the games of one batch use it. Each is made when a game first reaches it.

    It repeats what every step asks of its node, which then need not be fetched from memory.

    Attributes:
        changes_hands: Whether the move that leads here gives a player cards, or takes all theirs.
        specimen: A hand that has reached the node. Only its cards differ from another's.
        bids: The action id of each legal move that names no card.
        face_up: The deck positions of the face-up cards.
        covers: Those of them that lie on another card.
        covered: The position of the card under each of those.
    """

    def __init__(self, stencils: Stencils, node: Node, specimen: Position) -> None:
        self.turn: Final = node.turn
        self.is_first_lead: Final = len(node.points) > 0
        self.may_discard: Final = node.after_discard is not None
        self.changes_hands: Final = node.gives_up_hand != NOBODY or bool(node.gains0 + node.gains1)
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
            stop = self._after_bid[index] = Stop(
                self._stencils, self.node.after_bid[index], specimen
            )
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


def first_stops(rules: Ruleset, at: Numbering) -> dict[int, Stop]:
    """Return the stop for each root of a ruleset's graph."""
    hands, roots = specimens(rules, at.plan), graph_of(rules, at.plan).roots
    stencils = Stencils(at)
    return {number: Stop(stencils, node, hands[number]) for number, node in roots.items()}
