"""The promise that a ruleset's own ``game_winner`` names a player, steadily, and in the end."""

from __future__ import annotations

import itertools
from collections.abc import Collection
from random import Random

from bowers import Ruleset, State
from bowers._engine.deal import Shoe
from bowers._engine.score import ScoreLine
from bowers._engine.slots import NOBODY
from bowers._game.flow import start
from bowers._rules.scoring import checked_winner, telling_scores
from bowers.testing._promises import Promise

_RACES, _HANDS = 20, 50
_REPEATS = (*range(1, 64), *(2**power for power in range(6, 31)))


class Endings:
    """Asks the ruleset itself, because a game would get the answer that the engine kept."""

    def __init__(self, rules: Ruleset) -> None:
        self._rules = rules
        shoe = Shoe(rules, rules._plan, (), None, 0)  # new_game would ask before we could.
        self._state = State(start(shoe, 1, ScoreLine(None, 0, 0, NOBODY)))
        self._answers: dict[tuple[int, int], int | None] = {}

    def check_answers(self) -> None:
        """Check that some scores get an answer, and the same one however they are reached."""
        telling = telling_scores(self._rules.target)
        for scores in (*telling, *reversed(telling)):
            self._winner(scores)

    def check_races(self, hands: Collection[tuple[int, int]], rng: Random) -> None:
        """Check that hands with these points can end a game from any score that they lead to."""
        steps = sorted({(0, 0), *hands, *((second, first) for first, second in hands)})
        runs = sorted({(a + c, b + d) for (a, b), (c, d) in itertools.product(steps, steps)})
        for _ in range(_RACES):
            first = second = 0
            for gain, other_gain in rng.choices(steps, k=_HANDS):
                if self._winner((first, second)) is not None:
                    break
                later = ((first + a * n, second + b * n) for a, b in runs for n in _REPEATS)
                if all(self._winner(scores) is None for scores in later):
                    fault = (
                        f"`game_winner` names nobody however long it goes on from {first}-{second}"
                    )
                    raise Promise.WINNER.broken(self._state, fault)
                first, second = first + gain, second + other_gain

    def _winner(self, scores: tuple[int, int]) -> int | None:
        with Promise.WINNER.at_stake(self._state, f"asking who has won at {scores}"):
            winner = checked_winner(self._rules.game_winner(scores))
        if (earlier := self._answers.setdefault(scores, winner)) != winner:
            fault = f"at {scores}, `game_winner` said {earlier} once and {winner} another time"
            raise Promise.WINNER.broken(self._state, fault)
        return winner
