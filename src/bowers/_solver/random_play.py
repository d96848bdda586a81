"""Finishing a hand at random, many times over.

Any ruleset is played by the engine. Once a hand is in ordinary trick play, the rest is played
on bare masks with no log. Both ways make the same choices from the same dice.
"""

# Compiled by mypyc.
from __future__ import annotations

from typing import Final

from bowers._core.bits import CARD_COUNT, NO_CARD, bit, lowest, size
from bowers._core.dice import Dice
from bowers._core.native import i64
from bowers._engine.position import Position
from bowers._game.flow import advance
from bowers._rules.scoring import points_by_tricks
from bowers._solver.model import play_obstacle


def total_points(start: Position, dice: Dice, times: i64) -> tuple[int, int]:
    """Add up each player's points over some random finishes of a hand in progress."""
    before = start.ledger
    at_start = _bare_tricks(start)
    total0 = total1 = 0
    for _ in range(times):
        position, tricks = start, at_start
        while tricks is None and position.ledger is before:
            legal = position.legal
            choice = dice.below_large(len(legal)) if len(legal) > 1 else 0
            position = advance(position, legal[choice])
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


class BareTricks:
    """The tricks that are left in a hand, and what each number of them is worth."""

    def __init__(self, position: Position, points: list[tuple[int, int]]) -> None:
        self._points: Final = points
        self._follows: Final = position.ranking.follows
        self._beaten_by: Final = position.ranking.beaten_by
        self._led: Final[i64] = position.led
        self._leader: Final[i64] = position.turn if position.led == NO_CARD else 1 - position.turn
        self._leads: i64 = position.reach(self._leader)
        self._answers: Final[i64] = position.reach(1 - self._leader)
        self._covers: i64 = 0
        self._under: Final = [0] * (CARD_COUNT if position.covering else 0)
        for cover, card in position.covered_cards():
            self._covers |= bit(cover)
            self._under[cover] = card
        if position.led != NO_CARD:
            self._leads |= bit(position.led)  # It is led again in every finish.

    def finish(self, dice: Dice) -> tuple[int, int]:
        """Play the tricks out at random, and return each player's points."""
        leader, leads, answers, led = self._leader, self._leads, self._answers, self._led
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


def _bare_tricks(position: Position) -> BareTricks | None:
    plan = position.deal.plan
    if position.phase_index + 1 < len(plan.phases) or play_obstacle(position):
        return None
    points = points_by_tricks(position)
    return None if points is None else BareTricks(position, points)


def _any_of(cards: i64, dice: Dice) -> i64:
    """Choose one of some cards, with no throw of the dice if there is no choice."""
    if cards & (cards - 1):
        for _ in range(dice.below(size(cards))):
            cards &= cards - 1
    return lowest(cards)
