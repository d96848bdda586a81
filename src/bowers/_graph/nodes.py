"""The points of a hand up to its first lead, with deck positions in place of cards."""

# Compiled by mypyc.
from __future__ import annotations

from typing import Final

from bowers._core.bits import NO_CARD, bit, members, size
from bowers._core.moves import Discard, Move
from bowers._core.native import i64
from bowers._engine.deal import Deck
from bowers._engine.ledger import Ledger
from bowers._engine.plan import Ranking
from bowers._engine.position import Position
from bowers._engine.slots import NOBODY
from bowers._game.flow import advance
from bowers._rules.supposing import points_by_tricks

# Only a strange list of phases needs more. Draw euchre has the most, with about 700.
_MAX_NODES: Final = 2000
_DISCARD: Final[object] = Discard  # Compiled, a constant is quicker to find than a class.


class Node:
    """What is alike in all hands that have had the same bids, and as many discards.

    The graph ends where trick play begins, or where the hand is passed out.

    Attributes:
        turn: Who is to move, or ``NOBODY`` if the hand was passed out.
        bids: The legal moves other than discards and plays.
        after_bid: The node that each bid leads to.
        after_discard: The node that any discard leads to, if the mover may discard.
        points: In trick play, both players' points by the further tricks that player 0 takes.
            Before it, none.
    """

    def __init__(self, turn: i64, ranking: Ranking) -> None:
        self.turn: Final = turn
        self.ranking: Final = ranking
        self.bids: list[Move] = []
        self.after_bid: list[Node] = []
        self.after_discard: Node | None = None
        self.points: list[tuple[int, int]] = []
        # How the move that leads here changes the hands, apart from a card that it discards.
        self.gives_up_hand: i64 = NOBODY
        self.gains0 = b""
        self.gains1 = b""

    def after(self, move: Move) -> Node | None:
        """Return the node that a move leads to, or ``None`` if it leaves the graph."""
        if type(move) is _DISCARD:
            return self.after_discard
        for index, bid in enumerate(self.bids):
            if bid is move:
                return self.after_bid[index]
        return self.after_bid[self.bids.index(move)] if move in self.bids else None

    def reach_on_arrival(self, player: i64, reach: i64, face_up: i64, deck: Deck) -> i64:
        """Return a player's cards here, given those that they had at the node before."""
        if player == self.gives_up_hand:
            reach &= face_up
        return reach | cards_at(self.gains1 if player else self.gains0, deck)


def cards_at(places: bytes, deck: Deck) -> i64:
    """Return the set of cards at some positions of a deck."""
    cards: i64 = 0
    count: i64 = len(places)
    for index in range(count):
        card: i64 = deck[places[index]]
        cards |= 1 << card
    return cards


def tricks_node(position: Position) -> Node | None:
    """Return a node for ordinary trick play that is scored by its tricks, or else ``None``."""
    plan = position.deal.plan
    is_plain = plan.ends_in_plain_tricks and position.phase_index + 1 == len(plan.phases)
    points = points_by_tricks(position) if is_plain and _has_a_card_a_trick(position) else None
    if points is None:
        return None
    node = Node(position.turn, position.ranking)
    node.points = points
    return node


def learn(position: Position) -> Node | None:
    """Learn the graph from a position on, by asking the engine. Its phases must be blind.

    Return ``None`` if some line ends in tricks that cannot be played on masks.
    """
    try:
        return _Learner(position.ledger).visit(position)
    except Exception:  # If the fault is the ruleset's, the engine will say so in a real hand.
        return None


class _UnfitError(Exception):
    """The graph cannot describe these rules."""


class _Learner:
    """Walks every line of bidding on one deal."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger: Final = ledger
        self._nodes = 0

    def visit(self, position: Position) -> Node:
        """Return the node of a position, with all that follows it."""
        self._nodes += 1
        if self._nodes > _MAX_NODES:
            raise _UnfitError
        if position.phase_index + 1 == len(position.deal.plan.phases):
            leaf = tricks_node(position)
            if leaf is None:
                raise _UnfitError
            return leaf
        node = Node(position.turn, position.ranking)
        node.bids = [move for move in position.legal if type(move) is not _DISCARD]
        node.after_bid = [self._follow(position, bid) for bid in node.bids]
        if len(node.bids) < len(position.legal):  # One discard stands for any.
            discard = next(move for move in position.legal if type(move) is _DISCARD)
            node.after_discard = self._follow(position, discard)
        return node

    def _follow(self, before: Position, move: Move) -> Node:
        position = advance(before, move)
        if position.ledger is not self._ledger:  # Passed out: blind phases have no other ending.
            return Node(NOBODY, before.ranking)
        node = self.visit(position)
        mover, deck = before.turn, before.deal.deck
        if type(move) is not _DISCARD and before.reach(mover) & ~position.reach(mover):
            node.gives_up_hand = mover
        node.gains0 = places_of(position.reach0 & ~before.reach0, deck)
        node.gains1 = places_of(position.reach1 & ~before.reach1, deck)
        return node


def places_of(cards: i64, deck: Deck) -> bytes:
    """Return where a set of cards lies in a deck."""
    return bytes([deck.index(card) for card in members(cards)]) if cards else b""


def _has_a_card_a_trick(position: Position) -> bool:
    """Tell whether each player has just one card, covered or not, for each trick that is left."""
    covers: i64 = 0
    for cover, _ in position.covered_cards():
        covers |= bit(cover)
    mine, theirs = position.reach(position.turn), position.reach(1 - position.turn)
    if position.led != NO_CARD:
        theirs |= bit(position.led)
    left = position.deal.plan.tricks - position.tricks0 - position.tricks1
    return size(mine) + size(mine & covers) == left == size(theirs) + size(theirs & covers)
