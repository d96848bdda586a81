"""Finding the mistakes in a game."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING

import attrs

from bowers._core.arguments import check_rng, player_number
from bowers._core.generators import NumPyGenerator
from bowers._core.moves import Move
from bowers._game.history import Decision, history
from bowers._game.state import State
from bowers._views.view import view
from bowers.bots._expert.win_chance import Stakes

if TYPE_CHECKING:
    from bowers.bots._expert.bot import ExpertBot

# A gap must be this many standard errors, since a game has dozens of moves for noise to
# strike, and the best of several estimates tends to be a lucky one.
_LEAST_ERRORS = 3
_LEAST_CHANCE, _LEAST_POINTS = 0.005, 0.05  # A smaller gap is not worth a person's attention.


@attrs.frozen(kw_only=True)
class Mistake:
    """A move that :meth:`ExpertBot.review` finds clearly worse than another.

    Attributes:
        decision: The move, with the states on either side. They hold every card, so show
            a player only a view of them.
        better: The move that the expert would have made.
        loss: How much the move lowered its player's chance of winning the game, from 0
            to 1, or their expected points if the bot is not ``score_aware``.
    """

    decision: Decision
    better: Move
    loss: float


def verdicts(
    bot: ExpertBot, state: State, rng: Random | NumPyGenerator, player: int | None
) -> Iterator[tuple[Decision, Mistake | None]]:
    """Yield each decision of a game as soon as it is judged, with its mistake if it is one."""
    players = (0, 1) if player is None else (player_number(player),)
    # Every search starts from one seed, so that no verdict depends on another's hidden cards.
    seed = check_rng(rng).random()
    for decision in history(state):
        yield decision, _judge(bot, decision, Random(seed)) if decision.player in players else None


def _judge(bot: ExpertBot, decision: Decision, rng: Random) -> Mistake | None:
    seen = view(decision.before, decision.player)
    if seen.legal_moves == (decision.move,):
        return None
    analysis = bot.analyse(seen, rng)
    better, best = next(iter(analysis.items()))
    made = analysis.get(decision.move)
    if made is None:  # A revoke is not searched, and is a mistake even if it cost nothing.
        worth = best.win_chance if bot.score_aware else best.points
        loss = max(worth - _worth_of_revoke(decision, bot.score_aware), 0.0)
        return Mistake(decision=decision, better=better, loss=loss)
    if bot.score_aware:
        loss, error, least = best.win_chance - made.win_chance, made.win_error, _LEAST_CHANCE
    else:
        loss, error, least = best.points - made.points, made.error, _LEAST_POINTS
    is_clear = loss >= max(least, _LEAST_ERRORS * error)
    return Mistake(decision=decision, better=better, loss=loss) if is_clear else None


def _worth_of_revoke(decision: Decision, score_aware: bool) -> float:
    before, me = decision.before, decision.player
    points = decision.after.results[-1].points
    if not score_aware:
        return points[me] - points[1 - me]
    stakes = Stakes(view(before, me), is_late=lambda: False)
    return stakes.chance(points[me], points[1 - me], False)
