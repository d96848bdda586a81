"""Any bot as a model of the opponent: the chance that it makes each legal move."""

import inspect
from collections import Counter
from collections.abc import Callable, Mapping
from random import Random

from bowers._beliefs.weighting import Model
from bowers._core.arguments import quote
from bowers._core.moves import Move
from bowers._engine.position import Position
from bowers._game.shorthand import read_move
from bowers._views.sight import observe
from bowers._views.view import View

_MOST_ASKS = 16


def model_of(bot: Callable[[View, Random], Move], rng: Random) -> Model:
    """Read a bot's ``policy`` if it has one, or else find its chances by asking for moves."""
    policy = getattr(bot, "policy", None)
    if not inspect.isroutine(policy):  # A bot may well keep its network under that name.
        return _Poll(bot, rng).chances

    def chances(position: Position) -> list[float]:
        stated = policy(_movers_view(position))
        if not isinstance(stated, Mapping):
            raise TypeError(f"a bot's policy must map moves to chances, not be {quote(stated)}")
        found = [float(stated.get(move, 0)) for move in position.legal]
        if not all(0 <= chance <= 1.001 for chance in found):
            raise ValueError(f"a bot's policy must give chances from 0 to 1, not {found}")
        return found

    return chances


class _Poll:
    """Counts a bot's answers to each view.

    The more often the bot has changed its answer, the more times it is asked. One that
    never has is soon asked only once about each view.
    """

    def __init__(self, bot: Callable[[View, Random], Move], rng: Random) -> None:
        self._bot = bot
        self._rng = rng
        self._answers: dict[View, Counter[Move]] = {}
        self._repeats = 0
        self._changes = 0

    def chances(self, position: Position) -> list[float]:
        view = _movers_view(position)
        answers = self._answers.setdefault(view, Counter())
        asks = _MOST_ASKS * (self._changes + 2) // (self._repeats + 2)
        for _ in range(asks or (1 if self._changes or not answers else 0)):
            move = self._ask(view, position)
            if answers:
                self._repeats += 1
                self._changes += move != next(iter(answers))
            answers[move] += 1
        asked = answers.total()
        return [answers[move] / asked for move in position.legal]

    def _ask(self, view: View, position: Position) -> Move:
        move: object = self._bot(view, self._rng)
        if isinstance(move, str):
            return read_move(position, move)
        if not isinstance(move, Move):
            raise TypeError(f"the opponent must return a Move or its text, not {quote(move)}")
        return move


def _movers_view(position: Position) -> View:
    return View(observe(position, position.turn))
