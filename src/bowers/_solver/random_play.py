"""Finishing a hand at random, many times over.

Any ruleset is played by the engine, and finishes that begin alike share their positions. The
last discards and the tricks, if they are the ordinary ones, are played on bare masks with no log.
Every way makes the same choices from the same dice.
"""

# Compiled by mypyc.
from __future__ import annotations

from typing import Final

from bowers._core.bits import CARD_COUNT, NO_CARD, bit, lowest, size
from bowers._core.dice import Dice
from bowers._core.native import i64
from bowers._engine.ledger import Ledger
from bowers._engine.position import Position
from bowers._game.flow import advance
from bowers._rules.scoring import points_by_tricks
from bowers._solver.search import play_obstacle


def total_points(start: Position, dice: Dice, times: i64) -> tuple[int, int]:
    """Add up each player's points over some random finishes of a hand in progress."""
    before = start.ledger
    root = Fork(start, before, times)
    total0 = total1 = 0
    for _ in range(times):
        fork = root
        while fork.visits_each:
            fork = fork.onward(dice, before)
        position, tricks = fork.position, fork.tricks
        while tricks is None and position.ledger is before:
            position = advance(position, position.legal[dice.below_large(len(position.legal))])
            if position.moves_in_phase == 0 and position.ledger is before:
                tricks = _bare_tricks(position)
        if tricks is None:
            total0 += position.ledger.score0 - before.score0
            total1 += position.ledger.score1 - before.score1
        else:
            points0, points1 = tricks.finish(dice)
            total0 += points0
            total1 += points1
    return total0, total1


class Fork:
    """A position that is kept for the finishes that will reach it again."""

    def __init__(self, position: Position, before: Ledger, visits: i64) -> None:
        goes_on = position.ledger is before
        self.position: Final = position
        self.tricks: Final = _bare_tricks(position) if goes_on else None
        moves: i64 = len(position.legal) if goes_on and self.tricks is None else 0
        # Where less than one finish is expected to make each move, no more is kept.
        self.visits_each: Final[i64] = visits // moves if moves and visits > 1 else 0
        self._next: Final[list[Fork | None]] = [None] * moves

    def onward(self, dice: Dice, before: Ledger) -> Fork:
        """Make a random move."""
        choice = dice.below_large(len(self._next))
        fork = self._next[choice]
        if fork is None:
            after = advance(self.position, self.position.legal[choice])
            fork = self._next[choice] = Fork(after, before, self.visits_each)
        return fork


class BareTricks:
    """The discards and tricks that are left in a hand, and what each number of tricks is worth.

    ``position`` is in trick play, and shows how many cards each player discards after ``start``.
    """

    def __init__(self, start: Position, position: Position, points: list[tuple[int, int]]) -> None:
        self._points: Final = points
        self._follows: Final = position.ranking.follows
        self._beaten_by: Final = position.ranking.beaten_by
        self._led: Final[i64] = position.led
        self._leader: Final[i64] = position.turn if position.led == NO_CARD else 1 - position.turn
        self._leads: i64 = start.reach(self._leader)
        self._answers: Final[i64] = start.reach(1 - self._leader)
        self._in_hand: Final[i64] = (self._leads | self._answers) & ~start.face_up
        self._spare_leads: Final = size(self._leads ^ position.reach(self._leader))
        self._spare_answers: Final = size(self._answers ^ position.reach(1 - self._leader))
        self._covers: i64 = 0
        self._under: Final = [0] * (CARD_COUNT if position.covering else 0)
        for cover, card in position.covered_cards():
            self._covers |= bit(cover)
            self._under[cover] = card
        if position.led != NO_CARD:
            self._leads |= bit(position.led)  # It is led again in every finish.

    def finish(self, dice: Dice) -> tuple[int, int]:
        """Play the hand out at random, and return each player's points."""
        leader, leads, answers, led = self._leader, self._leads, self._answers, self._led
        for _ in range(self._spare_leads):
            leads ^= 1 << _any_of(leads & self._in_hand, dice)
        for _ in range(self._spare_answers):
            answers ^= 1 << _any_of(answers & self._in_hand, dice)
        taken_by_0: i64 = 0
        while answers:
            if led == NO_CARD:
                led = _any_of(leads, dice)
            suit: i64 = self._follows[led]
            answer = _any_of(answers & suit or answers, dice)
            leads ^= self._swing(led)
            answers ^= self._swing(answer)
            better: i64 = self._beaten_by[led]
            if better >> answer & 1:
                leader, leads, answers = 1 - leader, answers, leads
            taken_by_0 += 1 - leader
            led = NO_CARD
        return self._points[taken_by_0]

    def _swing(self, card: i64) -> i64:
        """Return how playing a card changes its owner's reach."""
        if not self._covers >> card & 1:
            return 1 << card
        beneath: i64 = self._under[card]
        return 1 << card | 1 << beneath


def _bare_tricks(start: Position) -> BareTricks | None:
    plan, position = start.deal.plan, start
    if start.phase_index < plan.first_plain_phase:
        return None
    while position.phase_index + 1 < len(plan.phases):
        position = advance(position, position.legal[0])
    points = None if play_obstacle(position) else points_by_tricks(position)
    return None if points is None else BareTricks(start, position, points)


def _any_of(cards: i64, dice: Dice) -> i64:
    """Choose one of some cards, with no throw of the dice if there is no choice."""
    if cards & (cards - 1):
        for _ in range(dice.below(size(cards))):
            cards &= cards - 1
    return lowest(cards)
