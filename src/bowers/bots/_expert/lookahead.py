"""The expert's search: how each move ends in each of some imagined deals.

It walks all the deals together, and splits them by what the player would see. At each of the
player's turns it tries the same plans in every deal of a group, so no choice rests on a card
that is still hidden. The solver takes over at the first lead.
"""

# Compiled by mypyc.
import math
from collections.abc import Callable
from typing import Final, TypeAlias

from bowers._core.moves import Play
from bowers._core.native import i64
from bowers._engine.ledger import THROWN_IN
from bowers._engine.plan import TRICK_PLAY
from bowers._engine.position import Position
from bowers._engine.slots import NOBODY
from bowers._game.flow import advance, attempt
from bowers._rules.scoring import points_for
from bowers._solver.search import Search, payoffs, play_obstacle
from bowers._views.sight import observe
from bowers.bots._expert.plans import Moves, openers, plans_for
from bowers.bots._expert.policy import MAX_ROLLOUT, Habits, contract

_LATER_PLANS: Final = 6  # The most plans that are tried at a later turn.
_DEALS_A_PLAN: Final = 3  # Fewer deals than this for each plan cannot tell the plans apart.
_TRUST: Final = 3.0  # Habit's opinion of a plan counts as much as so many deals.
_QUICK: Final = 5  # So few tricks are solved in no time.

# The player's points, the opponent's, the player's tricks, whether the same dealer deals
# again, and whether the player is euchred.
Ending: TypeAlias = tuple[int, int, int, bool, bool]
Group: TypeAlias = dict[int, Position]  # Where some deals stand, by each one's number.
Ends: TypeAlias = dict[int, Ending]


class OutOfTimeError(Exception):
    """A search was cut short."""


class Lookahead:
    """Finds how one player's moves end in imagined deals, which each count so many times.

    ``worth`` values an ending in points. Once ``is_late`` says so, a search raises
    ``OutOfTimeError``. Without ``is_late`` it hurries instead, and solves only the last tricks.
    """

    def __init__(
        self,
        deals: list[tuple[Position, int]],
        habits: Habits,
        worth: Callable[[Ending], float],
        is_late: Callable[[], bool] | None,
    ) -> None:
        self._deals: Final = deals
        self._player: Final = deals[0][0].turn
        self._habits: Final = habits
        self._worth: Final = worth
        self._is_late: Final = is_late
        self._played: Final[list[list[Ending]]] = []
        self._solved: Final[dict[tuple[int, ...], int]] = {}
        self._scoring_fits: Final[dict[tuple[object, ...], bool]] = {}

    def endings(self, count: int, budget: int) -> list[list[Ending]]:
        """Return each legal move's ends in the first so many deals, by about ``budget`` plans."""
        first = self._deals[0][0]
        if self._can_solve(first):
            for deal, _ in self._deals[len(self._played) : count]:
                self._played.append(self._solve_each_play(deal))
            return [[row[index] for row in self._played] for index in range(len(first.legal))]
        group = {number: self._deals[number][0] for number in range(count)}
        plans = plans_for(first, self._habits, min(budget, count // _DEALS_A_PLAN + 1))
        tried = self._try(list(plans), group, budget)
        totals = {moves: self._total(ends) for moves, ends in tried.items()}
        found: list[list[Ending]] = []
        for move in first.legal:
            best = max([moves for moves in plans if move in openers(moves)], key=totals.__getitem__)
            found.append([ending for _, ending in sorted(tried[best].items())])
        return found

    def _try(self, plans: list[Moves], group: Group, budget: int) -> dict[Moves, Ends]:
        """Return the ends of each plan. First moves share the budget, and then their plans do."""
        firsts = [moves[0] for moves in plans]
        tried: dict[Moves, Ends] = {}
        for moves in plans:
            share = budget // len(set(firsts)) // firsts.count(moves[0])
            after = {number: self._follow(position, moves) for number, position in group.items()}
            tried[moves] = self._finish(after, min(share, _LATER_PLANS))
        return tried

    def _follow(self, position: Position, moves: Moves) -> Position:
        """Make a plan's moves, as far as this deal allows them."""
        for move in moves:
            after = attempt(position, move) if position.turn == self._player else None
            if after is None:
                break
            position = after
        return position

    def _finish(self, deals: Group, budget: int) -> Ends:
        """Play some deals out, trying about ``budget`` plans at the player's next turn."""
        ends: Ends = {}
        groups: dict[int, Group] = {}
        for number, position in deals.items():
            reached = self._roll_out(number, position, budget)
            if isinstance(reached, Position):
                groups.setdefault(observe(reached, self._player).digest(), {})[number] = reached
            else:
                ends[number] = reached
        for group in groups.values():
            ends.update(self._choose(group, budget))
        return ends

    def _choose(self, group: Group, budget: int) -> Ends:
        """Play out deals that the player cannot tell apart, from their turn."""
        first = next(iter(group.values()))
        if len(group) < _DEALS_A_PLAN * len(first.legal):
            return self._finish(group, 0)
        plans = plans_for(first, self._habits, budget - len(first.legal) + 1)
        tried = self._try(list(plans), group, budget)
        rows = list(tried.values())
        totals = [self._total(tried[moves]) - _TRUST * regret for moves, regret in plans.items()]
        ends: Ends = {}
        for number in group:
            # Each deal gets the plan that is best in the others, so that its own hidden cards
            # have no say, however small the group.
            others = [total - self._value(rows[at], number) for at, total in enumerate(totals)]
            ends[number] = rows[others.index(max(others))][number]
        return ends

    def _total(self, ends: Ends) -> float:
        return math.fsum([self._value(ends, number) for number in ends])

    def _value(self, ends: Ends, number: int) -> float:
        return self._deals[number][1] * self._worth(ends[number])

    def _roll_out(self, number: int, position: Position, budget: int) -> Ending | Position:
        """Follow habit until the solver can take over, or the player has a choice to plan."""
        self._check_time()
        for _ in range(MAX_ROLLOUT):
            if position.turn == NOBODY:
                before, after = position.deal.ledger, position.ledger
                points = after.score0 - before.score0, after.score1 - before.score1
                return self._ending(position, points, position.tricks0, position.tricks1)
            if self._can_solve(position):
                return self._solved_ending(position, self._best(number, position))
            can_plan = position.turn == self._player and 1 < len(position.legal) <= budget
            if can_plan and type(position.legal[-1]) is not Play:
                return position
            position = advance(position, self._habits.choose(position))
        return 0, 0, 0, False, False

    def _check_time(self) -> None:
        if self._is_late is not None and self._is_late():
            raise OutOfTimeError

    def _can_solve(self, position: Position) -> bool:
        if position.deal.plan.shortcuts[position.phase_index] != TRICK_PLAY:
            return False
        if play_obstacle(position) or (self._is_late is None and _tricks_left(position) > _QUICK):
            return False
        # A plug-in's bid may change the scoring, even into playing to lose tricks.
        key = contract(position)
        fits = self._scoring_fits.get(key)
        if fits is None:
            fits = self._scoring_fits[key] = payoffs(position) is not None
        return fits

    def _solve_each_play(self, deal: Position) -> list[Ending]:
        search, tricks = Search(deal), _tricks_left(deal) // 2
        endings: list[Ending] = []
        for move in deal.legal:
            self._check_time()
            tricks = search.after(move._number, tricks)  # type: ignore[attr-defined]
            endings.append(self._solved_ending(deal, tricks))
        return endings

    def _best(self, number: int, position: Position) -> i64:
        """Solve a position. A long one is remembered, as other bids may lead to the same play."""
        if _tricks_left(position) <= _QUICK:
            return Search(position).best()
        mine, theirs = position.reach(position.turn), position.reach(1 - position.turn)
        key = number, mine, theirs, position.ranking.number, position.led, position.drawn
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


def _tricks_left(position: Position) -> i64:
    return position.deal.plan.tricks - position.tricks0 - position.tricks1
