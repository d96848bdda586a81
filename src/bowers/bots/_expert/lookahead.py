"""The expert's search: how each move ends in each of some imagined deals.

It walks all the deals together, and splits them by what the player would see. At each of the
player's turns it tries the same plans in every deal of a group, so no choice rests on a card
that is still hidden. The solver takes over at the first lead.
"""

# Compiled by mypyc.
import math
from typing import Final, TypeAlias

from bowers._core.moves import Play
from bowers._engine.position import Position
from bowers._engine.slots import NOBODY
from bowers._game.flow import advance, attempt
from bowers._solver.endings import Ending
from bowers._solver.survey import LONGEST_HAND
from bowers._views.sight import observe
from bowers.bots._expert.finishing import Finisher
from bowers.bots._expert.plans import Moves, openers, plans_for
from bowers.bots._expert.policy import Habits

_LATER_PLANS: Final = 6  # The most plans that are tried at a later turn.
_DEALS_A_PLAN: Final = 3  # Fewer deals than this for each plan cannot tell the plans apart.
_TRUST: Final = 3.0  # Habit's opinion of a plan counts as much as so many deals.
# Where plans abound, as for three discards, so many times the budget are tried in one of so many
# deals, and one of so many of the budget goes on to the rest.
_WIDER: Final = 3
_TRIAL_SHARE: Final = 5
_SHORTLIST_SHARE: Final = 3

Group: TypeAlias = dict[int, Position]  # Where some deals stand, by each one's number.
Ends: TypeAlias = dict[int, Ending]


class Lookahead:
    """Finds how one player's moves end in imagined deals, which each count so many times."""

    def __init__(
        self, deals: list[tuple[Position, int]], habits: Habits, finisher: Finisher
    ) -> None:
        self._deals: Final = deals
        self._player: Final = deals[0][0].turn
        self._habits: Final = habits
        self._finisher: Final = finisher
        self._played: Final[list[list[Ending]]] = []

    def endings(self, count: int, budget: int, is_lucky: bool) -> list[list[Ending]]:
        """Return each legal move's ends in the first so many deals, by about ``budget`` plans.

        ``is_lucky`` says that a few deals tell less about a plan than habit does.
        """
        first = self._deals[0][0]
        if self._finisher.takes_over(first):
            for deal, _ in self._deals[len(self._played) : count]:
                self._played.append(self._finisher.after_each_move(deal))
            return [[row[index] for row in self._played] for index in range(len(first.legal))]
        most = min(budget, count // _DEALS_A_PLAN + 1)
        candidates = plans_for(first, self._habits, most if is_lucky else _WIDER * most)
        plans = list(candidates)
        if len(plans) > max(most, len(first.legal)) and not is_lucky:
            plans, budget = self._shortlist(candidates, count, most), 0
        tried = self._try(plans, self._first_deals(count), budget)
        totals = {moves: self._total(ends) for moves, ends in tried.items()}
        found: list[list[Ending]] = []
        for move in first.legal:
            best = max([moves for moves in plans if move in openers(moves)], key=totals.__getitem__)
            found.append([ending for _, ending in sorted(tried[best].items())])
        return found

    def _first_deals(self, count: int) -> Group:
        return {number: self._deals[number][0] for number in range(count)}

    def _shortlist(self, plans: dict[Moves, float], count: int, most: int) -> list[Moves]:
        """Try many plans in a few deals. Keep the best, and the best after each first move."""
        tried = self._try(list(plans), self._first_deals(count // _TRIAL_SHARE + 1), 0)
        merits = {moves: self._total(tried[moves]) - _TRUST * plans[moves] for moves in plans}
        ranked = sorted(plans, key=merits.__getitem__, reverse=True)
        kept = set(ranked[: most // _SHORTLIST_SHARE + 1])
        for move in self._deals[0][0].legal:
            kept.update([moves for moves in ranked if move in openers(moves)][:1])
        return [moves for moves in plans if moves in kept]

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
        worth: float = ends[number].worth
        return self._deals[number][1] * worth

    def _roll_out(self, number: int, position: Position, budget: int) -> Ending | Position:
        """Follow habit until the solver can take over, or the player has a choice to plan."""
        finisher = self._finisher
        finisher.check_time()
        for _ in range(LONGEST_HAND):
            if position.turn == NOBODY:
                return finisher.endings.reached(position)
            if finisher.takes_over(position):
                return finisher.ending(number, position)
            can_plan = position.turn == self._player and 1 < len(position.legal) <= budget
            if can_plan and type(position.legal[-1]) is not Play:
                return position
            position = advance(position, self._habits.choose(position))
        return finisher.endings.unfinished()
