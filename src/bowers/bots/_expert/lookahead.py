"""The expert's search: how each move ends in an imagined deal."""

# Compiled by mypyc.
from __future__ import annotations

from typing import Final, TypeAlias

from bowers._core.dice import SeededDice
from bowers._core.moves import CardMove, Move
from bowers._core.native import i64
from bowers._engine.deal import Shoe
from bowers._engine.plan import TRICK_PLAY
from bowers._engine.position import Position
from bowers._engine.score import THROWN_IN, ScoreLine
from bowers._engine.slots import NOBODY
from bowers._game.flow import advance, start
from bowers._rules.ruleset import Ruleset
from bowers._rules.scoring import points_for
from bowers._solver.model import payoffs, play_obstacle
from bowers._solver.search import Search
from bowers.bots._expert.policy import Habits, habits_for

_MAX_ROLLOUT: Final = 500

# The player's points, the opponent's, the player's tricks, whether the same dealer deals
# again, and whether the player is euchred.
Ending: TypeAlias = tuple[int, int, int, bool, bool]


class Lookahead:
    """Finds how one player's moves end in imagined deals."""

    def __init__(self, player: i64, habits: Habits) -> None:
        self._player: Final = player
        self._habits: Final = habits
        self._solved: Final[dict[tuple[int, int, int, int], int]] = {}
        self._scoring_fits: Final[dict[tuple[object, ...], bool]] = {}

    def endings(self, deal: Position) -> list[Ending]:
        """Return the end of each legal move, if the deal is played open-handed from then."""
        if not self._can_solve(deal):
            self._solved.clear()
            return [self._roll_out(deal, move) for move in deal.legal]
        search = Search(deal)
        tricks = (deal.deal.plan.tricks - deal.tricks0 - deal.tricks1) // 2
        endings: list[Ending] = []
        for move in deal.legal:
            tricks = search.after(move._number, tricks)  # type: ignore[attr-defined]
            endings.append(self._solved_ending(deal, tricks))
        return endings

    def _can_solve(self, position: Position) -> bool:
        if position.deal.plan.shortcuts[position.phase_index] != TRICK_PLAY or play_obstacle(
            position
        ):
            return False
        # A plug-in's bid may change the scoring, even into playing to lose tricks.
        contract = _contract(position)
        if contract not in self._scoring_fits:
            self._scoring_fits[contract] = payoffs(position) is not None
        return self._scoring_fits[contract]

    def _roll_out(self, deal: Position, move: Move) -> Ending:
        """Make a move, and follow habit until the solver can take over."""
        position = advance(deal, move)
        for _ in range(_MAX_ROLLOUT):
            if position.turn == NOBODY:
                before, after = deal.ledger, position.ledger
                points = after.score0 - before.score0, after.score1 - before.score1
                return self._ending(position, points, position.tricks0, position.tricks1)
            if self._can_solve(position):
                return self._solved_ending(position, self._best(position))
            position = advance(position, self._habits.choose(position))
        return 0, 0, 0, False, False

    def _best(self, position: Position) -> i64:
        """Solve a position, unless other bids in this deal led to the same play."""
        mover = position.turn
        key = (
            position.reach(mover),
            position.reach(1 - mover),
            position.ranking.number,
            position.led,
        )
        if key not in self._solved:
            self._solved[key] = Search(position).best()
        return self._solved[key]

    def _solved_ending(self, position: Position, further: i64) -> Ending:
        """Describe a hand in which the mover takes so many further tricks."""
        tricks = position.deal.plan.tricks
        tricks0 = (
            tricks - position.tricks1 - further if position.turn else position.tricks0 + further
        )
        points = points_for(position, tricks0, tricks - tricks0)
        return self._ending(position, points, tricks0, tricks - tricks0)

    def _ending(self, end: Position, points: tuple[int, int], won0: int, won1: int) -> Ending:
        mine, theirs = (points[1], points[0]) if self._player else points
        redeal = end.turn == NOBODY and end.ledger.ending == THROWN_IN
        euchred = end.maker == self._player and theirs > mine
        return mine, theirs, won1 if self._player else won0, redeal, euchred


def typical_hands(rules: Ruleset, count: int) -> list[tuple[int, int]]:
    """Play some hands by habit. Return the dealer's points and the nondealer's in each."""
    habits, found = habits_for(rules), []
    for number in range(count):
        deck = rules._plan.deck.copy()
        SeededDice(b"typical", number).shuffle(deck)
        shoe = Shoe(rules, rules._plan, (tuple(deck),), None, 0)
        position = start(shoe, 0, ScoreLine(None, 0, 0, NOBODY))
        for _ in range(_MAX_ROLLOUT):
            if position.turn == NOBODY:
                break
            position = advance(position, habits.choose(position))
        if position.ledger.ending != THROWN_IN:
            found.append((position.ledger.score0, position.ledger.score1))
    return found


def _contract(position: Position) -> tuple[object, ...]:
    """Return what the bidding has settled, as a key."""
    key: list[object] = [position.maker, position.ranking.number]
    while position.parent is not None:
        if not isinstance(position.move, CardMove):
            key.append(position.move)
        position = position.parent
    return tuple(key)
