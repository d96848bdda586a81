"""The graph of a ruleset: learnt once, and shared by all its games."""

# Compiled by mypyc.
from __future__ import annotations

from typing import Final

from bowers._core.bits import NO_CARD, printed_suit
from bowers._core.native import i64
from bowers._engine.deal import Deck, Shoe
from bowers._engine.ledger import Ledger
from bowers._engine.plan import Plan
from bowers._engine.position import Position
from bowers._engine.slots import NOBODY
from bowers._game.flow import start
from bowers._graph.blindness import Blindness
from bowers._graph.nodes import Node, learn, places_of
from bowers._rules.ruleset import Ruleset


class Graph:
    """Every line of a ruleset's bidding. It is kept on the plan, so it holds no position.

    Attributes:
        blindness: Which phases can be learnt.
        roots: The first node of a hand, by ``root_of`` its deal. There are none unless the graph
            covers whole hands.
    """

    def __init__(self, rules: Ruleset, plan: Plan) -> None:
        self.blindness: Final = Blindness(plan.phases)
        self.roots: Final = _learn_roots(rules, plan) if self.blindness.first_phase == 0 else {}

    def node_at(self, position: Position) -> Node | None:
        """Return the node of a position in the bidding, or ``None`` if the graph lacks it."""
        parent, move, deal = position.parent, position.move, position.deal
        if not len(self.roots):
            return None
        if parent is None or move is None:
            return self.roots[root_of(deal.plan, deal.deck, deal.dealer)]
        before = self.node_at(parent)
        return None if before is None else before.after(move)


def graph_of(rules: Ruleset, plan: Plan) -> Graph:
    """Return the graph of a ruleset as its classes are now."""
    kept = plan.derived(_PLACE)
    if len(kept) and kept[0].blindness.holds():
        return kept[0]
    graph = Graph(rules, plan)
    kept[:] = [graph]
    return graph


def _place_on_plan(plan: Plan) -> list[Graph]:
    return []


_PLACE: Final = _place_on_plan  # Compiled, a constant is quicker to find than a function.


def root_of(plan: Plan, deck: Deck, dealer: i64) -> i64:
    """Number the first node of a hand, by all that blind phases may read of the deal."""
    place = plan.upcard_place
    return dealer if place == NO_CARD else 2 * printed_suit(deck[place]) + dealer


def specimens(rules: Ruleset, plan: Plan) -> dict[int, Position]:
    """Deal one hand for each root, in a game that has no further deck."""
    opening = Ledger(None, 0, 0, NOBODY)
    hands: dict[int, Position] = {}
    for cut in range(len(plan.deck)):  # Each card is the upcard after one of the cuts.
        deck = tuple(plan.deck[cut:] + plan.deck[:cut])
        for dealer in range(2):
            root = root_of(plan, deck, dealer)
            if root not in hands:
                hands[root] = start(Shoe(rules, plan, (deck,), None, 0), dealer, opening)
    return hands


def _learn_roots(rules: Ruleset, plan: Plan) -> dict[int, Node]:
    roots: dict[int, Node] = {}
    for number, position in specimens(rules, plan).items():
        root = learn(position)
        if root is None:
            return {}
        root.gains0 = places_of(position.reach0, position.deal.deck)
        root.gains1 = places_of(position.reach1, position.deal.deck)
        roots[number] = root
    return roots
