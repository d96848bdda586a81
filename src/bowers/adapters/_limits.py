"""How much a hand of any ruleset can score, and how long it can last."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Mapping
from typing import Final, NamedTuple, NoReturn, cast

from bowers._core.cards import SUITS, Suit
from bowers._core.moves import Move, as_heard
from bowers._engine.outcome import Outcome
from bowers._engine.ruleset import Ruleset
from bowers._phases.bidding import CallRound, OrderRound
from bowers._phases.discarding import DealerDiscard, DiscardDown
from bowers._phases.tricks import TrickPlay

# A phase does not say how long it lasts, so those that the engine does not know share this.
OTHER_PHASES_MOVES: Final = 500
_MAX_TRIALS: Final = 200_000


def max_moves(rules: Ruleset) -> int:
    """Return the number of moves after which a hand is not played on."""
    known: dict[object, int] = {
        OrderRound.apply: 2,
        CallRound.apply: 2,
        DealerDiscard.apply: 1,
        DiscardDown.apply: len(rules.deck) - rules.tricks,
        TrickPlay.apply: 2 * rules.tricks,
    }
    lengths = [known.get(type(phase).apply, 0) for phase in rules._plan.phases]
    return sum(lengths) + (0 if all(lengths) else OTHER_PHASES_MOVES)


def max_margin(rules: Ruleset) -> float:
    """Return the most by which a hand can be won, or infinity if that cannot be told.

    The ruleset scores every outcome that it can tell apart: each time that it asks for a
    move, it is tried again with every possible answer.
    """
    pending = list(_endings(rules))
    heard = [move for move in rules.all_moves if as_heard(move) is move]
    margin = 0
    for _ in range(_MAX_TRIALS):
        if not pending:
            return float(margin)
        hand = pending.pop()
        try:
            maker, defender = rules.score(cast("Outcome", hand))
        except _Unanswered as question:
            if question.kind is None:
                break
            for move in (None, *(move for move in heard if isinstance(move, question.kind))):
                pending.append(hand._replace(answers={**hand.answers, question.kind: move}))
        except Exception:  # Scoring need not cope with a hand that cannot happen.
            continue
        else:
            margin = max(margin, abs(maker - defender))
    return math.inf


class _Unanswered(BaseException):
    """Scoring asked for the last move of a kind, or, with no kind, for every move."""

    def __init__(self, kind: type[Move] | None) -> None:
        self.kind = kind


class _Supposed(NamedTuple):
    """Stands in for the outcome of a hand that nobody played."""

    dealer: int
    maker: int
    trump: Suit | None
    maker_tricks: int
    defender_tricks: int
    answers: Mapping[type[Move], Move | None]

    @property
    def moves(self) -> NoReturn:
        raise _Unanswered(None)

    def last(self, kind: type[Move]) -> Move | None:
        if kind not in self.answers:
            raise _Unanswered(kind)
        return self.answers[kind]


def _endings(rules: Ruleset) -> Iterator[_Supposed]:
    # Only a hand that ends in the stock trick play is sure to have all its tricks.
    plain = rules._plan.ends_in_plain_tricks
    totals = [rules.tricks] if plain else range(len(rules.deck) // 2 + 1)
    for maker, trump, total in itertools.product((0, 1), (*SUITS, None), totals):
        for tricks in range(total + 1):
            yield _Supposed(1, maker, trump, tricks, total - tricks, {})
