"""Opponents for people, from a beginner up."""

from random import Random

import attrs

from bowers._core.arguments import check_rng, quote, whole_number
from bowers._core.generators import NumPyGenerator
from bowers._core.moves import CardMove, Keep, Move, Pass, Play
from bowers._solver.survey import survey
from bowers._views.view import View
from bowers.bots._basic import moves_to_choose
from bowers.bots._equilibrium.bot import EquilibriumBot, can_play
from bowers.bots._expert.bot import ExpertBot
from bowers.bots._heuristic import HeuristicBot, appeal, card_worths

LEVELS = range(1, 6)
# For each low level: by how many tricks it typically misjudges a hand when it bids, and
# how often it plays its lowest card without looking for a better.
_FAULTS = {1: (1.2, 0.6), 2: (0.6, 0.3)}
_HASTY_EFFORT = 6
# Rules of thumb may be backwards under other rules. There, each low level searches as little as it
# can, and so often makes any move instead.
_LAPSES = {1: 0.75, 2: 0.45, 3: 0.15}
_LEAST_EFFORT = 2


def _level(value: int) -> int:
    level = whole_number(value, "level")
    if level not in LEVELS:
        raise ValueError(f"level must be from 1 to 5, not {quote(level)}")
    return level


@attrs.frozen
class GradedBot:
    """An opponent for a person, at one of five strengths, for any rules.

    Levels 1 and 2 are beginners: they misjudge their hands in the bidding, and miss tricks
    by playing low. Level 3 is ``HeuristicBot``, and level 4 is ``ExpertBot`` in a hurry.
    Level 5 is ``EquilibriumBot`` if that plays the rules, and otherwise ``ExpertBot``.

    Under rules that change the tricks or what they are worth, levels 1 to 3 are the expert in a
    greater hurry, with more or fewer random moves.

    >>> play_game(FiveCard(), (GradedBot(1), GradedBot(3)), seed=1).winner
    1

    Attributes:
        level: From 1, the easiest, to 5.
    """

    level: int = attrs.field(converter=_level)

    def __call__(self, view: View, rng: Random | NumPyGenerator) -> Move:
        """Choose a move."""
        moves, rng = moves_to_choose(view), check_rng(rng)
        if self.level in _LAPSES and not survey(view.rules).is_ordinary:
            if rng.random() < _LAPSES[self.level]:
                return rng.choice(moves)
            return ExpertBot(effort=_LEAST_EFFORT)(view, rng)
        if self.level in _FAULTS:
            return _beginners_move(view, rng, *_FAULTS[self.level])
        if self.level == 3:
            return HeuristicBot()(view, rng)
        if self.level == 4:
            return ExpertBot(effort=_HASTY_EFFORT)(view, rng)
        return (EquilibriumBot() if can_play(view.rules) else ExpertBot())(view, rng)


def _beginners_move(view: View, rng: Random, misjudgement: float, lapses: float) -> Move:
    plays = [move for move in view.legal_moves if isinstance(move, Play)]
    if plays and rng.random() < lapses:
        worth = card_worths(view.rules, view.trump)
        return min(plays, key=lambda play: worth[play.card])
    # One error serves for every bid, so that even a rash call is of the best suit.
    optimism = rng.gauss(0, misjudgement) if view.maker is None else 0.0

    def felt_appeal(move: Move) -> float:
        is_bid = not isinstance(move, Pass | Keep | CardMove)
        return appeal(view, move) + optimism * is_bid

    return max(view.legal_moves, key=felt_appeal)
