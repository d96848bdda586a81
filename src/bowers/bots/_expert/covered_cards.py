"""Allowing, in a bid, for the covered cards that the solver sees and the players do not.

With every card in sight, the first leader always finds the right lead, and a strong hand never
goes wrong. Real players do, and one trick can turn a contract into a euchre. So before the first
lead, a solved number of tricks is spread into the chances of those near it.

The figures were fitted to hands of tableau that the expert played against itself.
"""

import functools
import math

_LEADERS_LOSS = 0.29  # In tricks.
_SHRINKAGE = 0.08  # The share of a lead in tricks that is lost.
# A player who lets the other make trump, and keeps the lead, holds better cards than the model of
# an opponent can tell from their pass.
_PASSERS_EDGE = 0.2
_VARIANCE = 0.83
_COVERED_IN_TABLEAU = 8


@functools.lru_cache(1024)
def leaders_chances(solved: int, tricks: int, covered: int, has_passed: bool) -> tuple[float, ...]:
    """Return the chance that the first leader really takes each number of tricks, from none up.

    ``has_passed`` says that the leader is the opponent, and is not the maker.
    """
    share = covered / _COVERED_IN_TABLEAU
    loss = _LEADERS_LOSS + _SHRINKAGE * (solved - tricks / 2)
    if has_passed:
        loss -= _PASSERS_EDGE
    mean = solved - share * loss
    weights = [
        math.exp(-((taken - mean) ** 2) / (2 * share * _VARIANCE)) for taken in range(tricks + 1)
    ]
    return tuple(weight / math.fsum(weights) for weight in weights)
