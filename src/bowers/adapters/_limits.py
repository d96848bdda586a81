"""How much a hand of any ruleset can score, and how long it can last."""

import math
from typing import Final

from bowers._rules.house_rule import overriding
from bowers._rules.outcome import Outcome
from bowers._rules.planning import plays_every_trick
from bowers._rules.ruleset import Ruleset, remembered
from bowers._rules.scoring import points_of
from bowers._rules.standard_phases import (
    CallRound,
    DealerDiscard,
    DiscardDown,
    OrderRound,
    TrickPlay,
)
from bowers._rules.supposing import supposed_verdicts

# A phase does not say how long it lasts, so those that the engine does not know share this.
OTHER_PHASES_MOVES: Final = 500


def max_moves(rules: Ruleset) -> int:
    """Return the number of moves after which a hand is not played on."""
    known: dict[object, int] = {
        OrderRound.apply: 2,
        CallRound.apply: 2,
        DealerDiscard.apply: 1,
        DiscardDown.apply: len(rules.deck) - rules.tricks,
        TrickPlay.apply: 2 * rules.tricks,
    }
    lengths = [known.get(type(phase._origin()).apply, 0) for phase in rules._plan.phases]
    is_exact = all(lengths) and not overriding(rules.house_rules, "apply")
    return sum(lengths) + (0 if is_exact else OTHER_PHASES_MOVES)


@remembered
def max_margin(rules: Ruleset) -> float:
    """Return the most by which a hand can be won, or infinity if that cannot be told."""
    plan, margin = rules._plan, 0
    # Ordinary trick play has all its tricks, unless it is skipped.
    most = plan.tricks if plan.ends_in_plain_tricks else len(plan.deck) // 2

    def points(hand: Outcome) -> tuple[int, int]:
        try:
            return points_of(rules, hand)
        except Exception:
            if not plan.ends_in_plain_tricks or hand.maker_tricks + hand.defender_tricks == most:
                raise
            return 0, 0  # The tricks may never be skipped, so scoring need not allow for it.

    for total in [most] if plays_every_trick(plan) else range(most + 1):
        for taken in range(total + 1):
            scores = supposed_verdicts(plan, points, (taken, total - taken))
            if scores is None:
                return math.inf
            margin = max(margin, *(abs(first - second) for first, second in scores))
    return float(margin)
