"""Plans: the runs of moves that a player can make before learning anything new."""

from typing import Final, TypeAlias

from bowers._core.moves import Discard, Move, Play
from bowers._engine.position import Position
from bowers._game.flow import advance
from bowers.bots._expert.policy import Habits

_LONGEST: Final = 12  # A plug-in may let a player keep the turn for ever.

Moves: TypeAlias = tuple[Move, ...]


def plans_for(start: Position, habits: Habits, count: int) -> dict[Moves, float]:
    """Return the plans that appeal most, and any first move that those leave out.

    Each comes with its *regret*, which is how much less it appeals than habit's own choices.
    """
    whole: dict[Moves, float] = {}
    growing: list[tuple[Moves, float, Position]] = [((), 0.0, start)]
    while growing:
        longer: list[tuple[Moves, float, Position]] = []
        for moves, regret, position in growing:
            if len(moves) == _LONGEST or (moves and not _goes_on_blind(position, start.turn)):
                whole[moves] = regret
                continue
            for move, more in _regrets(position, habits).items():
                longer.append(((*moves, move), regret + more, position))
        kept: dict[object, tuple[Moves, float, Position]] = {}
        for moves, regret, position in sorted(longer, key=lambda plan: plan[1]):
            others = tuple([move for move in moves if type(move) is not Discard])
            key = frozenset(moves), others  # The order of discards makes no difference.
            if key not in kept and len(kept) < count:
                kept[key] = moves, regret, advance(position, moves[-1])
        growing = list(kept.values())
    plans = {moves: whole[moves] for moves in sorted(whole, key=whole.__getitem__)[:count]}
    begun = {move for moves in plans for move in openers(moves)}
    for move, regret in _regrets(start, habits).items():
        if move not in begun:
            plans[move,] = regret
    return plans


def openers(moves: Moves) -> Moves:
    """Return the moves with which a plan may begin, as discards can go in any order."""
    count = 0
    while count < len(moves) and type(moves[count]) is Discard:
        count += 1
    return moves[: max(count, 1)]


def _regrets(position: Position, habits: Habits) -> dict[Move, float]:
    appeals = habits.appeals(position)
    return {move: max(appeals) - appeals[index] for index, move in enumerate(position.legal)}


def _goes_on_blind(position: Position, player: int) -> bool:
    """Tell whether a player moves again before the tricks, and has seen no new card."""
    if position.turn != player or type(position.legal[-1]) is Play:
        return False
    slots = position.deal.plan.slots
    return not any(
        (movement.seers & ~slots[movement.source].seers) >> player & 1
        for movement in position.movements
    )
