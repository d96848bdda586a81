"""Valuing a state with every card known: exactly, or by random play."""

from random import Random
from typing import cast

import attrs

from bowers._core.arguments import check_rng, quote, whole_number
from bowers._core.dice import RandomDice
from bowers._core.errors import UnsolvableError
from bowers._core.generators import NumPyGenerator
from bowers._core.moves import Move, Play
from bowers._engine.position import Position
from bowers._engine.slots import NOBODY
from bowers._game.refusals import out_of_turn
from bowers._game.state import State, position_of
from bowers._solver.random_play import total_points
from bowers._solver.search import Search, payoffs, play_obstacle

# Compiled code does not notice Ctrl-C, so a long call comes back here between batches.
_BATCH = 4096


@attrs.frozen(kw_only=True)
class Solution:
    """How a hand ends when both players see every card and play perfectly.

    Attributes:
        tricks_won: Each player's tricks in the whole hand, counting those already taken.
        points: What the hand then scores for each player.
        best_move: A move that leads there.
        nodes: How many positions the search visited. Equality ignores it.
    """

    tricks_won: tuple[int, int]
    points: tuple[int, int]
    best_move: Move
    nodes: int = attrs.field(default=0, eq=False, repr=False)


def solve(state: State) -> Solution:
    """Find the exact result of the hand, from any point of trick play.

    Both players are taken to see every card, covered ones too, and never to revoke. It
    is safe to call from several threads.

    >>> deck = stack_deck(FiveCard(), nondealer="JH JD AH KH 9C", dealer="AC AS KS QS JS", seed=1)
    >>> state = new_game(FiveCard(), decks=[deck])
    >>> for move in ["pass", "pass", "call H"]:
    ...     state = apply(state, move)
    >>> solve(state).tricks_won
    (4, 1)

    Raises:
        UnsolvableError: Outside trick play, or if a plug-in changes how tricks are played
            or scores anything but their number.
    """
    problem = _Problem(state)
    tricks = problem.search.best()
    move = next(move for move in problem.moves if problem.search.achieves(move._number, tricks))
    return problem.solution(move, tricks)


def solve_moves(state: State) -> dict[Move, Solution]:
    """Find the exact result after each legal move, best first.

    Each solution's ``best_move`` is the move that it belongs to.

    Raises:
        UnsolvableError: As :func:`solve` does.
    """
    problem = _Problem(state)
    best = problem.search.best()
    tricks = {move: problem.search.after(move._number, best) for move in problem.moves}
    ranked = sorted(tricks, key=lambda move: -tricks[move])
    return {move: problem.solution(move, tricks[move]) for move in ranked}


class _Problem:
    """A state that the search can model."""

    def __init__(self, state: State) -> None:
        position = position_of(state)
        obstacle = play_obstacle(position)
        table = None if obstacle else payoffs(position)
        if table is None:
            reason = obstacle or "its scoring reads the cards played, or rewards losing tricks"
            raise UnsolvableError(f"cannot solve this state of {state.rules.name}: {reason}")
        self._position: Position = position
        self._payoffs = table
        self.moves = cast("tuple[Play, ...]", position.legal)
        self.search = Search(position)

    def solution(self, move: Move, tricks: int) -> Solution:
        """Describe the end of the hand, given the mover's further tricks."""
        position, left = self._position, len(self._payoffs) - 1
        more = left - tricks if position.turn else tricks
        tricks_won = position.tricks0 + more, position.tricks1 + left - more
        return Solution(
            tricks_won=tricks_won,
            points=self._payoffs[more],
            best_move=move,
            nodes=self.search.nodes,
        )


def rollout(state: State, rng: Random | NumPyGenerator, *, times: int = 1) -> tuple[float, float]:
    """Return each player's mean points for this hand, over some random finishes of it.

    In a finish, both players choose each move uniformly among their legal ones. The cards
    stay as they lie in the state, so a bot calls this on a ``sample`` of its view. If the
    game is over or awaits a deck, the result is the points of the hand that just ended.

    >>> import random
    >>> deck = stack_deck(FiveCard(), nondealer="JH JD AH KH QH", upcard="9H")
    >>> state = apply(new_game(FiveCard(), decks=[deck]), "order-up")
    >>> rollout(state, random.Random(1), times=100)
    (2.0, 0.0)

    Args:
        state: The game, at any point of a hand.
        rng: A ``random.Random`` or a NumPy ``Generator``.
        times: How many finishes to play. Many in one call cost far less than a call for each.

    Raises:
        ValueError: If ``times`` is less than 1.
        IllegalMoveError: If no hand has been dealt yet, or a player has resigned.
    """
    position, dice = position_of(state), RandomDice(check_rng(rng))
    times = whole_number(times, "times")
    if times < 1:
        raise ValueError(f"times must be at least 1, not {quote(times)}")
    if position.turn == NOBODY:
        if not position.is_scored():
            raise out_of_turn(position, None, NOBODY)
        first, second = state.results[-1].points
        return float(first), float(second)
    first = second = 0
    for done in range(0, times, _BATCH):
        points = total_points(position, dice, min(_BATCH, times - done))
        first, second = first + points[0], second + points[1]
    return first / times, second / times
