"""Valuing a state exactly, with every card known."""

import contextlib
from collections.abc import Iterator
from typing import cast

import attrs

from bowers._core.errors import UnsolvableError
from bowers._core.moves import Move, Play
from bowers._engine.position import Position
from bowers._engine.slots import NOBODY
from bowers._game.state import State, position_of
from bowers._solver.endings import Ending, Endings
from bowers._solver.engine_search import EngineSearch, OverBudgetError, tricks_left
from bowers._solver.search import Search, payoffs, play_obstacle
from bowers._solver.survey import in_trick_play

MOST_POSITIONS = 500_000  # The budget of one call's search through the engine.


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

    Both players are taken to see every card, covered ones too, and never to revoke. Each
    plays for their points less the opponent's, and then for tricks. That holds under any
    rules. It is safe to call from several threads.

    >>> deck = stack_deck(FiveCard(), nondealer="JH JD AH KH 9C", dealer="AC AS KS QS JS", seed=1)
    >>> state = new_game(FiveCard(), decks=[deck])
    >>> for move in ["pass", "pass", "call H"]:
    ...     state = apply(state, move)
    >>> solve(state).tricks_won
    (4, 1)

    Raises:
        UnsolvableError: Outside trick play, or past a budget of 500,000 positions. The budget
            applies only to plug-ins that change how tricks are played, score anything but
            their number, or reward losing them.
    """
    position = position_of(state)
    points = None if play_obstacle(position) else payoffs(position)
    if points is not None:
        return _ForTricks(position, points).best()
    with _within_budget(state):
        return _ForPoints(_solvable(state)).best()


def solve_moves(state: State) -> dict[Move, Solution]:
    """Find the exact result after each legal move, best first.

    Each solution's ``best_move`` is the move that it belongs to.

    Raises:
        UnsolvableError: As :func:`solve` does.
    """
    position = position_of(state)
    points = None if play_obstacle(position) else payoffs(position)
    if points is not None:
        return _ForTricks(position, points).each_move()
    with _within_budget(state):
        return _ForPoints(_solvable(state)).each_move()


def _solvable(state: State) -> Position:
    position = position_of(state)
    if position.turn == NOBODY:
        raise _refusal(state, "no hand is in progress")
    if not in_trick_play(position):
        phase = position.phase_name()
        raise _refusal(state, f"trick play has not begun; this is the {phase} phase")
    return position


@contextlib.contextmanager
def _within_budget(state: State) -> Iterator[None]:
    try:
        yield
    except OverBudgetError as error:
        why = play_obstacle(state._position) or "its scoring reads cards or rewards lost tricks"
        raise _refusal(state, f"{error}, and the quicker search does not fit, as {why}") from None


def _refusal(state: State, reason: str) -> UnsolvableError:
    return UnsolvableError(f"cannot solve this state of {state.rules.name}: {reason}")


class _ForTricks:
    """Solves on bit masks, where playing for tricks is the same as playing for points."""

    def __init__(self, position: Position, points: list[tuple[int, int]]) -> None:
        self._position = position
        self._points = points
        self._moves = cast("tuple[Play, ...]", position.legal)
        self._search = Search(position)

    def best(self) -> Solution:
        tricks = self._search.best()
        move = next(move for move in self._moves if self._search.achieves(move._number, tricks))
        return self._solution(move, tricks)

    def each_move(self) -> dict[Move, Solution]:
        best = self._search.best()
        tricks = {move: self._search.after(move._number, best) for move in self._moves}
        ranked = sorted(tricks, key=lambda move: -tricks[move])
        return {move: self._solution(move, tricks[move]) for move in ranked}

    def _solution(self, move: Move, tricks: int) -> Solution:
        """Describe the end of the hand, given the mover's further tricks."""
        position, left = self._position, len(self._points) - 1
        more = left - tricks if position.turn else tricks
        return Solution(
            tricks_won=(position.tricks0 + more, position.tricks1 + left - more),
            points=self._points[more],
            best_move=move,
            nodes=self._search.nodes,
        )


class _ForPoints:
    """Solves through the engine, under any rules."""

    def __init__(self, position: Position) -> None:
        self._player = position.turn
        self._moves = position.legal
        endings = Endings(position.turn, self._worth)
        # Compiled code does not notice Ctrl-C, but a call of any Python function does.
        self._search = EngineSearch(
            position, endings, MOST_POSITIONS, tricks_left(position), lambda: None
        )

    def best(self) -> Solution:
        ending = self._search.best()
        move = next(move for move in self._moves if self._search.achieves(move, ending))
        return self._solution(move, ending)

    def each_move(self) -> dict[Move, Solution]:
        endings = {move: self._search.after(move) for move in self._moves}
        ranked = sorted(endings, key=lambda move: endings[move].worth, reverse=True)
        return {move: self._solution(move, endings[move]) for move in ranked}

    def _worth(self, ending: Ending) -> tuple[int, ...]:
        # The last two mean nothing to the players. They put all endings in one order, so that
        # the result is the same from each position along the best line.
        side = -1 if self._player else 1
        return (
            ending.mine - ending.theirs,
            ending.tricks - ending.their_tricks,
            side * (ending.mine + ending.theirs),
            side * (ending.tricks + ending.their_tricks),
        )

    def _solution(self, move: Move, ending: Ending) -> Solution:
        tricks, points = (ending.tricks, ending.their_tricks), (ending.mine, ending.theirs)
        if self._player:
            tricks, points = (tricks[1], tricks[0]), (points[1], points[0])
        return Solution(tricks_won=tricks, points=points, best_move=move, nodes=self._search.nodes)
