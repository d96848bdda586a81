"""Asking a ruleset about hands and scores that are only supposed, and remembering its answers."""

# Compiled by mypyc.
from __future__ import annotations

import itertools
from collections.abc import Callable
from typing import TYPE_CHECKING, Final, TypeVar

from bowers._core.cards import SUITS
from bowers._core.moves import CardMove, Move, as_heard
from bowers._core.native import i64
from bowers._engine.plan import Plan
from bowers._engine.position import Position
from bowers._rules.outcome import Outcome, last_move, outcome_of, read_plays
from bowers._rules.scoring import points_of, winner_of

if TYPE_CHECKING:
    from bowers._rules.ruleset import Ruleset

T = TypeVar("T")
_MAX_SUPPOSED: Final = 20_000
_MAX_CASES: Final = 8
_KEPT_SCORE_BITS: Final = 7  # The winner is remembered for scores from 0 to 127.


class _UnplayedError(Exception):
    """Scoring looked for a card that has not been played yet."""


def points_for(
    position: Position, tricks0: i64, tricks1: i64, ahead: bool = False
) -> tuple[int, int]:
    """Return each player's points if a hand were played out to the given tricks.

    The answer may be remembered.
    ``ahead`` says that some of its cards are still to be played, so scoring cannot read them.
    """
    deal = position.deal
    bidding = position.ranking.number << 2 | position.maker << 1 | deal.dealer
    facts: int = tricks0 << 10 | tricks1 << 5 | bidding
    points = deal.plan.known_points.get(facts)
    if points is None:
        cases = deal.plan.known_cases.setdefault(facts, [])
        for bids, known in cases:
            if all(last_move(position, kind, player) is bid for kind, player, bid in bids):
                return known
        outcome = outcome_of(position, tricks0, tricks1)
        try:
            points = points_of(deal.shoe.rules, outcome)
        except Exception:  # Scoring may well fail for want of the card that it looked for.
            if not (ahead and read_plays(outcome)):
                raise
        if points is None or (ahead and read_plays(outcome)):
            raise _UnplayedError
        bids = [(kind, player, bid) for (kind, player), bid in outcome._asked.items()]
        names_cards = read_plays(outcome) or any(isinstance(bid, CardMove) for _, _, bid in bids)
        if not bids:
            deal.plan.known_points[facts] = points
        elif len(cases) < _MAX_CASES and not names_cards:
            cases.append((bids, points))
    return points


def points_by_tricks(position: Position) -> list[tuple[int, int]] | None:
    """List the hand's points for each number of further tricks that player 0 may take.

    Return ``None`` if they also depend on which cards are played.
    """
    tricks = position.deal.plan.tricks
    try:
        return [
            points_for(position, tricks0, tricks - tricks0, ahead=True)
            for tricks0 in range(position.tricks0, tricks - position.tricks1 + 1)
        ]
    except _UnplayedError:
        return None


def winner_at(rules: Ruleset, plan: Plan, score0: int, score1: int) -> i64:
    """Return who would have won at some scores. The answer may be remembered."""
    if (score0 | score1) >> _KEPT_SCORE_BITS:
        return winner_of(rules, score0, score1)
    key = score0 << _KEPT_SCORE_BITS | score1
    winner = plan.known_winners.get(key)
    if winner is None:
        winner = plan.known_winners[key] = winner_of(rules, score0, score1)
    return winner


def telling_scores(target: int) -> list[tuple[int, int]]:
    """List the scores at which rules for winning tend to differ: low, and around the target."""
    points = sorted({*range(13), *range(max(target - 6, 0), target + 7)})
    return [(first, second) for first in points for second in points]


def supposed_verdicts(
    plan: Plan, judge: Callable[[Outcome], T], tricks: tuple[int, int]
) -> list[T] | None:
    """Judge each hand with these tricks that scoring can tell apart, those without bids first.

    Each time that the judge asks for a move, it is tried again with every possible answer.
    Return ``None`` if it reads every move, or the hands are too many.
    """
    heard = [move for move in plan.moves if as_heard(move) is move]
    hands = [
        Outcome(None, dealer, maker, trump, (tricks[maker], tricks[1 - maker]))
        for dealer, maker, trump in itertools.product((1, 0), (0, 1), (*SUITS, None))
    ]
    verdicts: list[T] = []
    failure: Exception | None = None
    for hand in hands:
        told = len(hand._asked)
        try:
            verdicts.append(judge(hand))
        except Exception as error:
            # Scoring may count on a trump or a bid that every real hand of its game has.
            if hand.trump is not None and None not in hand._asked.values():
                raise
            failure = error
        if Move in [kind for kind, _ in hand._asked] or len(hands) > _MAX_SUPPOSED:
            return None
        asked = list(hand._asked.items())
        for index in range(told, len(asked)):
            question = asked[index][0]
            for move in heard:
                if isinstance(move, question[0]):
                    twin = Outcome(None, hand.dealer, hand.maker, hand.trump, hand._tricks)
                    twin._asked = dict([*asked[:index], (question, move)])
                    hands.append(twin)
    if failure is not None and not verdicts:
        raise failure
    return verdicts
