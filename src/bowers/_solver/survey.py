"""What kind of game a ruleset is: where its tricks begin, and whether they are worth taking.

The answers that come from random hands only steer a search or a bot. No exact result rests on them.
"""

import contextlib
import math
from typing import NamedTuple

from bowers._core.bits import NO_CARD
from bowers._core.cards import CARDS
from bowers._core.dice import SeededDice
from bowers._core.errors import RulesetError
from bowers._core.moves import CardMove, Play
from bowers._engine.deal import Shoe
from bowers._engine.ledger import Ledger
from bowers._engine.plan import Plan
from bowers._engine.position import Position
from bowers._engine.slots import NOBODY
from bowers._game.flow import advance, start
from bowers._rules.ruleset import Ruleset, remembered
from bowers._rules.supposing import points_by_tricks
from bowers._solver.search import payoffs, play_obstacle

LONGEST_HAND = 300  # In moves. A plug-in may let the players go on for ever.
_HANDS = 48


class Survey(NamedTuple):
    """What some random hands show of a ruleset."""

    is_ordinary: bool  # The bit-mask search understood every one.
    tricks_pay: bool  # On the whole, whoever took more tricks scored more.
    tricks_can_hurt: bool  # Under some contract, another trick would have cost points.


@remembered
def survey(rules: Ruleset) -> Survey:
    """Play some hands at random, the same ones each time, and see how they are scored."""
    is_ordinary, can_hurt, agreement = True, False, 0
    for number in range(_HANDS):
        with contextlib.suppress(RulesetError):  # It is for a real game to raise, if it gets there.
            line = _random_hand(rules, number)
            lead, end = next(filter(in_trick_play, line), None), line[-1]
            if lead is None:
                continue
            is_ordinary = is_ordinary and not play_obstacle(lead) and payoffs(lead) is not None
            margins = margins_by_tricks(lead)
            can_hurt = can_hurt or margins != sorted(margins)
            agreement += (end.tricks0 - end.tricks1) * (end.ledger.score0 - end.ledger.score1)
    tricks_pay = is_ordinary or agreement >= 0
    return Survey(is_ordinary, tricks_pay, can_hurt or not tricks_pay)


def first_position(rules: Ruleset, dice: SeededDice) -> Position:
    """Deal a lone hand at no score, with player 0 as the dealer."""
    deck = rules._plan.deck.copy()
    dice.shuffle(deck)
    shoe = Shoe(rules, rules._plan, (tuple(deck),), None, 0)
    return start(shoe, 0, Ledger(None, 0, 0, NOBODY))


def _random_hand(rules: Ruleset, number: int) -> list[Position]:
    dice = SeededDice(b"survey", number)
    position = first_position(rules, dice)
    for _ in range(LONGEST_HAND):
        if position.turn == NOBODY:
            break
        position = advance(position, position.legal[dice.below_large(len(position.legal))])
    return position.line()


def first_trick_phase(plan: Plan) -> int:
    """Return the index of the phase in which the tricks begin, or else the number of phases."""
    deck = tuple(CARDS[number] for number in plan.deck)
    by_phase = [tuple(phase.all_moves(deck)) for phase in plan.phases]
    for index, moves in enumerate(by_phase):
        if any(isinstance(move, Play) for move in moves):
            return index
    # A plug-in may play its cards by a move of its own.
    shows_cards = any(isinstance(move, CardMove) and move.face_up for move in by_phase[-1])
    return len(by_phase) - 1 if shows_cards else len(by_phase)


def in_trick_play(position: Position) -> bool:
    """Tell whether a hand in progress has reached its tricks."""
    if position.turn == NOBODY:
        return False
    if position.led != NO_CARD or position.tricks0 or position.tricks1:
        return True
    return position.phase_index >= position.deal.plan.derived(first_trick_phase)


def margins_by_tricks(position: Position) -> list[int]:
    """List player 0's points less player 1's, for each number of further tricks that 0 may take.

    The list is empty if the number of tricks does not settle the points.
    """
    try:
        points = points_by_tricks(position) or []
    except Exception:  # Scoring may count on a move that is yet to be made.
        return []
    return [first - second for first, second in points]


def next_trick_pays(margins: list[int]) -> bool:
    """Tell whether the next trick is worth taking, if each later one is a toss-up.

    What one player gains the other loses, so the answer is the same for both.
    """
    later = len(margins) - 2
    gains = [math.comb(later, won) * (margins[won + 1] - margins[won]) for won in range(later + 1)]
    return sum(gains) >= 0
