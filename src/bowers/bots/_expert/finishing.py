"""How the tricks of an imagined deal end, by the best search that fits the rules and the time."""

# Compiled by mypyc.
from collections.abc import Callable
from typing import Final

from bowers._core.bits import NO_CARD
from bowers._core.moves import Move
from bowers._core.native import i64
from bowers._engine.plan import TRICK_PLAY
from bowers._engine.position import Position
from bowers._solver.endings import Ending, Endings
from bowers._solver.engine_search import LAST_TRICKS, EngineSearch, OverBudgetError, tricks_left
from bowers._solver.search import Search, payoffs, play_obstacle
from bowers._solver.survey import first_trick_phase
from bowers.bots._expert.covered_cards import leaders_chances
from bowers.bots._expert.policy import contract

_QUICK: Final = 5  # So few tricks are solved in no time.
_SPARE_POSITIONS: Final = 5_000  # How far one search may overrun before it is given up.


class OutOfTimeError(Exception):
    """A search was cut short."""


class Finisher:
    """Takes over at the tricks, for the deals of one decision.

    A search through the engine goes as deep as about ``allowance`` positions permit. Once
    ``is_late`` says so, any search raises ``OutOfTimeError``. Without ``is_late`` it hurries
    instead, and solves only the last tricks.
    """

    def __init__(
        self, endings: Endings, allowance: i64, is_late: Callable[[], bool] | None
    ) -> None:
        self.endings: Final = endings
        self.positions: int = 0  # How many the searches through the engine have visited.
        self._allowance: Final = allowance
        self._is_late: Final = is_late
        self._first_phase: i64 = -1
        self._depth: i64 = -1  # In tricks. The first search settles it, so that all are alike.
        self._solved: Final[dict[object, int]] = {}
        self._searched: Final[dict[object, Ending]] = {}
        self._spread: Final[dict[object, Ending]] = {}
        self._scoring_fits: Final[dict[object, bool]] = {}

    def check_time(self) -> None:
        """Raise ``OutOfTimeError`` if it is late."""
        if self._is_late is not None and self._is_late():
            raise OutOfTimeError

    def takes_over(self, position: Position) -> bool:
        """Tell whether a hand in progress has reached its tricks."""
        if self._first_phase < 0:
            self._first_phase = position.deal.plan.derived(first_trick_phase)
        has_led = position.led != NO_CARD or position.tricks0 + position.tricks1 > 0
        return has_led or position.phase_index >= self._first_phase

    def ending(self, number: int, position: Position) -> Ending:
        """Return how a deal ends from a position. ``number`` says which deal it is."""
        if self._fits_masks(position):
            tricks = self._most_tricks(number, position)
            if position.covering and tricks_left(position) == position.deal.plan.tricks:
                return self._blind(position, tricks)
            return self._counted(position, tricks)
        # Each round of more deals comes back to the same lines in the earlier ones.
        key = number, tuple([link.move for link in position.line()])
        if key not in self._searched:
            self._searched[key] = self._search(position, [None])[0]
        return self._searched[key]

    def after_each_move(self, position: Position) -> list[Ending]:
        """Return how a deal ends after each legal move."""
        if not self._fits_masks(position):
            self.check_time()
            return self._search(position, list(position.legal))
        search, tricks = Search(position), tricks_left(position) // 2
        endings: list[Ending] = []
        for move in position.legal:
            self.check_time()
            tricks = search.after(move._number, tricks)  # type: ignore[attr-defined]
            endings.append(self._counted(position, tricks))
        return endings

    def _fits_masks(self, position: Position) -> bool:
        if position.deal.plan.shortcuts[position.phase_index] != TRICK_PLAY:
            return False
        if play_obstacle(position) or (self._is_late is None and tricks_left(position) > _QUICK):
            return False
        # A plug-in's bid may change the scoring, even into playing to lose tricks.
        key = contract(position)
        fits = self._scoring_fits.get(key)
        if fits is None:
            fits = self._scoring_fits[key] = payoffs(position) is not None
        return fits

    def _most_tricks(self, number: int, position: Position) -> i64:
        """Solve a position. A long one is remembered, as other bids may lead to the same play."""
        if tricks_left(position) <= _QUICK:
            return Search(position).best()
        mine, theirs = position.reach(position.turn), position.reach(1 - position.turn)
        key = number, mine, theirs, position.ranking.number, position.led, position.drawn
        if key not in self._solved:
            self._solved[key] = Search(position).best()
        return self._solved[key]

    def _counted(self, position: Position, further: i64) -> Ending:
        """Describe a hand in which the mover takes so many further tricks."""
        taken_by_0 = tricks_left(position) - further if position.turn else further
        return self.endings.supposed(position, position.tricks0 + taken_by_0)

    def _blind(self, position: Position, solved: int) -> Ending:
        """Describe a hand that is yet to be played, by players who cannot see covered cards."""
        covered, tricks = len(position.covered_cards()), position.deal.plan.tricks
        if not covered:
            return self._counted(position, solved)
        by_tricks = [self._counted(position, taken) for taken in range(tricks + 1)]
        has_passed = position.turn != self.endings.player and position.turn != position.maker
        key = solved, has_passed, tuple(by_tricks)
        if key not in self._spread:
            chances = leaders_chances(solved, tricks, covered, has_passed)
            parts = list(zip(by_tricks, chances, strict=True))
            self._spread[key] = self.endings.unsure(by_tricks[solved], parts)
        return self._spread[key]

    def _search(self, position: Position, firsts: list[Move | None]) -> list[Ending]:
        """Search through the engine after each of some moves, or after none."""
        if self._depth < 0:
            self._depth = self._deepest(position)
        budget = len(firsts) * (self._allowance + _SPARE_POSITIONS)
        search = EngineSearch(position, self.endings, budget, self._depth, self.check_time)
        try:
            found = [search.best() if move is None else search.after(move) for move in firsts]
        except OverBudgetError:
            self._depth = max(self._depth - 1, 0)
            found = [search.likeliest(move) for move in firsts]
        self.positions += search.nodes
        return found

    def _deepest(self, position: Position) -> i64:
        """Find how many tricks the allowance can search in full, by iterative deepening."""
        if self._is_late is None:
            return 0
        whole = tricks_left(position)
        if whole <= _QUICK:
            return whole
        depth: i64 = 0
        while depth + LAST_TRICKS < whole:
            search = EngineSearch(
                position, self.endings, self._allowance, depth + 1, self.check_time
            )
            try:
                search.best()
            except OverBudgetError:
                break
            depth += 1
        return depth
