"""Finishing a hand at random, many times over.

Finishes follow the graph of the bidding where there is one, and play ordinary tricks on bare
masks. The engine makes every other move, once for all the finishes that choose it. For a single
finish, both ways make the same choices from the same generator.
"""

# Compiled by mypyc.
from __future__ import annotations

from typing import Any, Final

from bowers._core.bits import CARD_COUNT, NO_CARD, bit, lowest, size
from bowers._core.native import i64
from bowers._engine.position import Position
from bowers._engine.slots import NOBODY
from bowers._game.flow import advance
from bowers._graph.graph import graph_of
from bowers._graph.nodes import Node, learn, tricks_node
from bowers._solver.picking import Picker, card_at

# With fewer finishes than this, learning the rest of one hand's bidding costs more than it saves.
_WORTH_LEARNING: Final = 16
_NO_PILES: Final = b""


def total_points(start: Position, rng: Any, times: i64) -> tuple[int, int]:
    """Add up each player's points over some random finishes of a hand in progress."""
    tally = _Tally(start, Picker(rng))
    node = tally.node_at(start, times)
    if node is None:
        tally.finish_by_engine(times)
    else:
        tally.finish_on_graph(start, node, times)
    return tally.points0, tally.points1


class _Tally:
    """Plays finishes of one hand, and adds up their points."""

    def __init__(self, start: Position, picker: Picker) -> None:
        self._start: Final = start
        self._picker: Final = picker
        self._covers: i64 = 0
        self._beneath = _NO_PILES  # By the number of the cover.
        self.points0 = 0
        self.points1 = 0

    def node_at(self, position: Position, times: i64) -> Node | None:
        """Return a node from which to make so many finishes, unless the engine must go on."""
        deal = position.deal
        if position.phase_index + 1 == len(deal.plan.phases):
            is_new = position is self._start or position.moves_in_phase == 0
            return tricks_node(position) if is_new else None
        if position is not self._start and times < _WORTH_LEARNING:
            return None
        graph = graph_of(deal.shoe.rules, deal.plan)
        is_blind = position.phase_index >= graph.blindness.first_phase
        node = graph.node_at(position)
        return learn(position) if node is None and is_blind and times >= _WORTH_LEARNING else node

    def finish_by_engine(self, times: i64) -> None:
        """Share the finishes among the legal moves at random, until they can use a node."""
        waiting = [(self._start, times)]
        while waiting:
            position, count = waiting.pop()
            if count == 1:
                self._finish_alone(position)
                continue
            legal = position.legal
            shares = [0] * len(legal)
            for _ in range(count):
                shares[self._picker.below_any(len(legal))] += 1
            for move, share in zip(legal, shares):  # noqa: B905 - mypyc inlines only this form
                if share:
                    after = advance(position, move)
                    if not self._finishes(after, share):
                        waiting.append((after, share))

    def finish_on_graph(self, position: Position, first: Node, times: i64) -> None:
        """Make finishes from a position that a node describes."""
        picker, deck, face_up = self._picker, position.deal.deck, position.face_up
        self._note_piles(position)
        for _ in range(times):
            node, reach0, reach1 = first, position.reach0, position.reach1
            while node.turn != NOBODY and not len(node.points):
                bids: i64 = len(node.after_bid)
                after = node.after_discard
                if after is None:
                    node = node.after_bid[picker.below(bids)]
                else:
                    hand = (reach1 if node.turn else reach0) & ~face_up
                    choice = picker.below(bids + size(hand))
                    if choice < bids:
                        node = node.after_bid[choice]
                    else:
                        kept = ~bit(card_at(hand, choice - bids))
                        node, reach0, reach1 = after, reach0 & kept, reach1 & kept
                reach0 = node.reach_on_arrival(0, reach0, face_up, deck)
                reach1 = node.reach_on_arrival(1, reach1, face_up, deck)
            if node.turn != NOBODY:
                points0, points1 = node.points[self._play(node, reach0, reach1, position.led)]
                self.points0 += points0
                self.points1 += points1

    def _finish_alone(self, position: Position) -> None:
        while True:
            position = advance(
                position, position.legal[self._picker.below_any(len(position.legal))]
            )
            if self._finishes(position, 1):
                return

    def _finishes(self, position: Position, times: i64) -> bool:
        """Make the finishes that have reached a position, unless they need the engine."""
        before, ledger = self._start.ledger, position.ledger
        if ledger is not before:
            # Compiled code must not multiply a large `int`.
            gain0: Any = ledger.score0 - before.score0
            gain1: Any = ledger.score1 - before.score1
            self.points0 += gain0 * times
            self.points1 += gain1 * times
            return True
        node = self.node_at(position, times)
        if node is not None:
            self.finish_on_graph(position, node, times)
        return node is not None

    def _note_piles(self, position: Position) -> None:
        self._covers = 0
        if position.covering:
            beneath = bytearray(CARD_COUNT)
            for cover, card in position.covered_cards():
                self._covers |= bit(cover)
                beneath[cover] = card
            self._beneath = bytes(beneath)

    def _play(self, node: Node, reach0: i64, reach1: i64, led: i64) -> i64:
        """Play the tricks at random, and return how many player 0 takes."""
        picker, follows, beaten_by = self._picker, node.ranking.follows, node.ranking.beaten_by
        leader = node.turn if led == NO_CARD else 1 - node.turn
        leads, answers = (reach1, reach0) if leader else (reach0, reach1)
        if led != NO_CARD:
            leads |= bit(led)
        taken_by_0: i64 = 0
        while answers:
            if led == NO_CARD:
                led = picker.card(leads) if leads & (leads - 1) else lowest(leads)
            suit: i64 = follows[led]
            better: i64 = beaten_by[led]
            answer = answers
            if answers & (answers - 1):
                answer = 1 << picker.card(answers & suit or answers)
            leads, answers = leads ^ 1 << led, answers ^ answer
            if self._covers:
                leads |= self._uncovered_by(led)
                answers |= self._uncovered_by(lowest(answer))
            if better & answer:
                leader, leads, answers = 1 - leader, answers, leads
            taken_by_0 += 1 - leader
            led = NO_CARD
        return taken_by_0

    def _uncovered_by(self, card: i64) -> i64:
        """Return the set of the card that lies under another, which may be empty."""
        beneath: i64 = self._beneath[card]
        return (self._covers >> card & 1) << beneath
