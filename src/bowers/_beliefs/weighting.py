"""Favouring the deals in which a model of the opponent makes the moves that were seen.

A history of the hand counts by the product of the chances of the opponent's moves in it.
Uniform histories are drawn, weighed, and then resampled so that each counts once, which is
known as importance sampling.
"""

# Compiled by mypyc.
from collections.abc import Callable, Iterator
from typing import Final, TypeAlias

from bowers._beliefs.sampler import Sampler
from bowers._core.bits import bit
from bowers._core.dice import Dice
from bowers._core.errors import SamplingError
from bowers._core.moves import CardMove, Concealed, Discard, Move
from bowers._core.native import i64
from bowers._engine.log import SeenMove
from bowers._engine.position import Position

Model: TypeAlias = Callable[[Position], list[float]]  # The chance of each legal move.

# Added to every move's chance. A move that no deal explains then counts alike in all of
# them, and so says nothing, while the other moves still do.
_DOUBT: Final = 1e-4
_LEAST_DRAWN: Final = 100
_MAX_RETELLINGS: Final = 1_000


def imagine(
    sampler: Sampler,
    count: int,
    model: Model | None,
    limit: int,
    is_enough: Callable[[], bool] | None = None,
    light: float = 0.1,
) -> list[tuple[Position, int]]:
    """Return deals, each with the number of times that it counts. Those add up to ``count``.

    With a model, it draws until the weighed deals are as good as ``count`` free ones, or
    until it has drawn ``limit``. Once it has a deal, ``is_enough`` may stop it sooner, and
    without a model the deals are then fewer. One that weighs less than ``light`` times the mean
    may be dropped.
    """
    opponent = 1 - sampler.replayer.sight.player
    if model is None or all(step.player != opponent for step in sampler.replayer.steps):
        return [(deal, 1) for deal in _draws(sampler, count, is_enough)]
    scales = Scales(sampler, model)
    deals: list[Position] = []
    weights: list[float] = []
    total = squares = 0.0
    for drawn, uniform in enumerate(_draws(sampler, limit, is_enough), 1):
        deal, weight = scales.weigh(uniform, light * total / drawn)
        if sampler.seed is not None:
            sampler.seed += 1  # So that each deal has later decks of its own.
        if weight > 0:
            deals.append(deal)
            weights.append(weight)
            total += weight
            squares += weight * weight
        if drawn >= max(2 * count, _LEAST_DRAWN) and total * total >= count * squares:
            break
    # Evenly spaced marks along the weights pick deals with less noise than free draws.
    chosen: list[tuple[Position, int]] = []
    start, reached, marks = _fraction(sampler.dice), 0.0, 0
    for index, deal in enumerate(deals):
        reached += weights[index]
        passed = int(start + reached / total * count)
        if passed > marks:
            chosen.append((deal, passed - marks))
            marks = passed
    return chosen


def _draws(
    sampler: Sampler, limit: int, is_enough: Callable[[], bool] | None
) -> Iterator[Position]:
    yield sampler.draw_trusting()
    for _ in range(limit - 1):
        if is_enough is not None and is_enough():
            return
        try:
            yield sampler.draw_trusting()
        except SamplingError:
            if is_enough is None:
                raise
            return


class Scales:
    """Weighs uniform histories for one sight, without bias.

    A sampler's face-down moves are random, so hardly any would match the model's: one in
    2,016 for a dealer's four discards from six and then eight cards. So the deck is kept,
    and the model makes those moves afresh. The sampler draws a deck once for each series of
    face-down moves that fits it, and the weight divides that number out again.
    """

    def __init__(self, sampler: Sampler, model: Model) -> None:
        self._replayer: Final = sampler.replayer
        self._steps: Final = sampler.replayer.steps
        self._opponent: Final = 1 - sampler.replayer.sight.player
        self._dice: Final = sampler.dice
        self._model: Final = model
        # For each face-down move, by its index, the cards that it cannot have named.
        self._kept: Final = {
            index: _shown_later(self._steps, index)
            for index, step in enumerate(self._steps)
            if type(step.move) is Concealed
        }

    def weigh(self, drawn: Position, light: float) -> tuple[Position, float]:
        """Return a history with the same deck as a drawn one, and its weight.

        One that falls below ``light`` is either raised to that or dropped, by a fair
        chance, which saves asking the model about the rest of its moves.
        """
        if not self._kept:
            return drawn, self._weigh_open_moves(drawn, 1.0, light)
        line = drawn.line()
        share = 1.0  # The chance that a random retelling is the drawn history.
        for index in self._kept:
            share /= len(self._options(line[index - 1], index))
        retold, chance = self._retell(line, self._model)
        if retold is None:
            return drawn, self._weigh_open_moves(drawn, share * _DOUBT, light)
        weight = self._weigh_open_moves(retold, share * chance, light)
        # Where only some random retellings fit, each is a larger share of those that do.
        # The mean number of tries until one fits is just that factor.
        tries = 1
        while weight > 0 and tries < _MAX_RETELLINGS and self._retell(line, None)[0] is None:
            tries += 1
        return retold, weight * tries

    def _weigh_open_moves(self, deal: Position, weight: float, light: float) -> float:
        line = deal.line()
        for index in range(1, len(line)):
            before, move = line[index - 1], line[index].move
            if before.turn != self._opponent or len(before.legal) < 2 or index in self._kept:
                continue
            if weight < light:
                if _fraction(self._dice) * light >= weight:
                    return 0.0
                weight = light
            for number, legal in enumerate(before.legal):  # A revoke is not among them.
                if legal is move:
                    weight *= self._model(before)[number] + _DOUBT
        return weight

    def _retell(self, line: list[Position], model: Model | None) -> tuple[Position | None, float]:
        """Play a deck again, with new face-down moves that a model or else the dice choose.

        Return the end, if it still fits, and the model's chance of keeping to the options.
        """
        chance = 1.0
        position = line[0]
        for index in range(1, len(line)):
            move = line[index].move
            if index in self._kept:
                options = self._options(position, index)
                if model is None or len(position.legal) == 1:
                    chances = [1.0] * len(options)
                else:
                    rated = model(position)
                    chances = [rated[number] for number in options]
                total = 0.0
                for each in chances:
                    total += each
                if not total > 0:
                    return None, 0.0
                chance *= total
                move = position.legal[options[_choose(self._dice, chances, total)]]
            if position is line[index - 1] and move is line[index].move:
                position = line[index]
                continue
            after = None if move is None else self._follow(position, index, move)
            if after is None:
                return None, 0.0
            position = after
        return position if self._replayer.ends_at(position) else None, chance

    def _follow(self, position: Position, index: int, move: Move) -> Position | None:
        return self._replayer.follow(position, self._steps[index], move)

    def _options(self, position: Position, index: int) -> list[int]:
        """Return the numbers of the legal moves that a face-down move may have been."""
        kind: object = self._steps[index].move.kind  # type: ignore[union-attr]
        kept: i64 = self._kept[index]
        return [
            number
            for number, move in enumerate(position.legal)
            if type(move) is kind and isinstance(move, CardMove) and not kept & bit(move._number)
        ]


def _shown_later(steps: list[SeenMove], index: int) -> i64:
    """Return the cards seen after a step, if it is a discard that never came back."""
    step = steps[index]
    if step.move != Concealed(Discard):
        return 0
    unseen = [each.target for each in step.movements if not each.cards and not each.places]
    shown: i64 = 0
    for later in steps[index + 1 :]:
        for movement in later.movements:
            if movement.source in unseen:
                return 0
            shown |= movement.cards
    return shown if len(unseen) == 1 else 0


def _choose(dice: Dice, chances: list[float], total: float) -> int:
    """Choose an index, in proportion to its chance."""
    mark = _fraction(dice) * total
    for index, chance in enumerate(chances):
        mark -= chance
        if mark < 0:
            return index
    return len(chances) - 1


def _fraction(dice: Dice) -> float:
    """Choose a number from 0 up to 1."""
    return dice.below_large(1 << 24) / (1 << 24)
