"""The open-hand search for any rules: alpha-beta on the engine's own moves.

It asks "can the player reach this ending?", and moves that bar until it has the exact value
(the method called MTD). The rules are a black box, so two shortcuts are taken only where they
are known to be sound:

- Two orders of play that leave every card in the same place share their bounds, unless a hook
  read the order of play somewhere below them.
- In ordinary trick play that is scored by the number of tricks, touching cards are tried once,
  and the search stops when no number of further tricks could change its answer.
"""

# Compiled by mypyc.
from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

from bowers._core.bits import NO_CARD
from bowers._core.moves import Move, Play
from bowers._core.native import i64
from bowers._engine.deal import Deal, Shoe
from bowers._engine.position import Position
from bowers._engine.slots import NOBODY, PLAYED_SLOT
from bowers._game.flow import advance
from bowers._rules.supposing import points_by_tricks
from bowers._solver.endings import Ending, Endings
from bowers._solver.ordering import best_first, without_equals
from bowers._solver.search import play_obstacle
from bowers._solver.survey import LONGEST_HAND, margins_by_tricks, next_trick_pays, survey

LAST_TRICKS: Final = 3  # So many are searched in full, however shallow the search.
_PAUSE_EVERY: Final = 256  # Positions.
_PLAY: Final[object] = Play  # Compiled, a constant is quicker to find than an imported name.
_LONGEST_HAND: Final[i64] = LONGEST_HAND


class OverBudgetError(Exception):
    """A search would take more positions than it may, or has found a hand with no end."""


class Bounds:
    """What is known of a position at the start of a trick."""

    def __init__(self) -> None:
        self.at_least: Ending | None = None
        self.at_most: Ending | None = None
        self.best_move: Move | None = None


class EngineSearch:
    """Finds how one deal ends, for the player of ``endings``, within a budget of positions.

    Every move is tried in the next ``depth`` tricks and in the last few. In any between, each
    player makes just the likeliest move. ``pause`` is called now and then, and may raise.
    """

    def __init__(
        self,
        position: Position,
        endings: Endings,
        budget: i64,
        depth: i64,
        pause: Callable[[], None],
    ) -> None:
        self._start: Final = _last_hand(position)
        self._deal: Final = self._start.deal
        self._endings: Final = endings
        self._budget: Final = budget
        self._pause: Final = pause
        self._horizon: Final[i64] = position.tricks0 + position.tricks1 + depth
        self._margins: Final = margins_by_tricks(position)
        self._tricks_pay: Final = bool(self._margins) or survey(position.deal.shoe.rules).tricks_pay
        self._wanted: Final[dict[int, bool]] = {}
        # The ending for each number of further tricks for player 0, if nothing else matters.
        self._by_tricks: Final[list[Ending]] = []
        if not play_obstacle(position) and points_by_tricks(position) is not None:
            for tricks0 in range(position.tricks0, self._deal.plan.tricks - position.tricks1 + 1):
                self._by_tricks.append(endings.supposed(position, tricks0))
        self._known: Final[dict[object, Bounds]] = {}
        self._contexts: Final[dict[object, int]] = {}
        self._latest: Ending | None = None
        self._bar: Any = None
        self._must_exceed = False
        self.nodes: i64 = 0

    def best(self) -> Ending:
        """Return the ending of best play."""
        return self._value(None)

    def after(self, move: Move) -> Ending:
        """Return the ending of best play after a move."""
        return self._value(move)

    def achieves(self, move: Move, ending: Ending) -> bool:
        """Tell whether a move does as well for the player as some ending."""
        return self._passes(self._ask(move, ending, False))

    def likeliest(self, first: Move | None) -> Ending:
        """Return the ending if, after any first move, each player makes the likeliest one."""
        position = self._start if first is None else advance(self._start, first)
        for _ in range(_LONGEST_HAND):
            if position.turn == NOBODY:
                return self._endings.reached(position)
            self.nodes += 1
            position = advance(position, best_first(position, self._wants_trick(position), None)[0])
        return self._endings.unfinished()

    def _value(self, first: Move | None) -> Ending:
        """Walk from a guess to the exact ending. Each answer is a bound, and the next bar."""
        bound = self._ask(first, self._latest or self.likeliest(first), False)
        is_rising = self._passes(bound)
        while True:
            closer = self._ask(first, bound, is_rising)
            if self._passes(closer) != is_rising:
                self._latest = bound
                return bound
            bound = closer

    def _ask(self, first: Move | None, bar: Ending, must_exceed: bool) -> Ending:
        self._bar, self._must_exceed = bar.worth, must_exceed
        if first is None:
            return self._search(self._start, 0, 0, False)
        return self._follow(self._start, first, 0, 0)

    def _passes(self, ending: Ending) -> bool:
        if self._must_exceed:
            return bool(ending.worth > self._bar)
        return bool(ending.worth >= self._bar)

    def _follow(self, position: Position, move: Move, context: int, length: i64) -> Ending:
        """Make a move, and search on."""
        self.nodes += 1
        if self.nodes > self._budget:
            raise OverBudgetError(f"its search needs more than {self._budget:,} positions")
        if length > _LONGEST_HAND:
            raise OverBudgetError(f"its hand can go on for more than {_LONGEST_HAND} moves")
        if self.nodes % _PAUSE_EVERY == 0:
            self._pause()
        reads = self._deal.plays_read
        after = advance(position, move)
        if after.turn == NOBODY:
            return self._endings.reached(after)
        context = self._context_after(context, position.turn, after)
        return self._search(after, context, length + 1, self._deal.plays_read == reads)

    def _search(self, position: Position, context: int, length: i64, is_shared: bool) -> Ending:
        """Return a lower bound that passes the bar, or an upper bound that does not.

        ``is_shared`` says that the position's legal moves owe nothing to the order of play.
        """
        known: Bounds | None = None
        if position.led == NO_CARD:
            settled = self._settled(position)
            if settled is not None:
                return settled
            known = self._bounds(position, context)
            if is_shared and known.at_least is not None and self._passes(known.at_least):
                return known.at_least
            if is_shared and known.at_most is not None and not self._passes(known.at_most):
                return known.at_most

        reads, is_mine = self._deal.plays_read, position.turn == self._endings.player
        moves = self._moves(position, None if known is None else known.best_move)
        best_move = moves[0]
        best = self._follow(position, best_move, context, length)
        for index in range(1, len(moves)):
            if self._passes(best) == is_mine:
                break
            ending = self._follow(position, moves[index], context, length)
            if ending.worth > best.worth if is_mine else ending.worth < best.worth:
                best, best_move = ending, moves[index]

        if known is not None:
            known.best_move = best_move
            if is_shared and self._deal.plays_read == reads:
                if self._passes(best):
                    known.at_least = best
                else:
                    known.at_most = best
        return best

    def _settled(self, position: Position) -> Ending | None:
        """Return a bound, if every number of further tricks falls on one side of the bar."""
        if not len(self._by_tricks):
            return None
        fewest = position.tricks0 - self._start.tricks0
        worst = best = self._by_tricks[fewest]
        for index in range(fewest + 1, fewest + tricks_left(position) + 1):
            ending = self._by_tricks[index]
            if ending.worth < worst.worth:
                worst = ending
            elif ending.worth > best.worth:
                best = ending
        if self._passes(worst):
            return worst
        return None if self._passes(best) else best

    def _moves(self, position: Position, favourite: Move | None) -> list[Move]:
        if len(position.legal) == 1:
            return [position.legal[0]]
        moves = best_first(position, self._wants_trick(position), favourite)
        is_past_horizon = position.tricks0 + position.tricks1 >= self._horizon
        if is_past_horizon and tricks_left(position) > LAST_TRICKS:
            return [moves[0]]
        return without_equals(position, moves) if len(self._by_tricks) else moves

    def _wants_trick(self, position: Position) -> bool:
        """Read from the scoring whether the players want the next trick."""
        if not len(self._margins):
            return self._tricks_pay
        fewest, left = position.tricks0 - self._start.tricks0, tricks_left(position)
        key: int = fewest << 8 | left & 0xFF
        wanted = self._wanted.get(key)
        if wanted is None:
            wanted = self._wanted[key] = next_trick_pays(self._margins[fewest : fewest + left + 1])
        return wanted

    def _bounds(self, position: Position, context: int) -> Bounds:
        key: object = (
            context, position.reach0, position.reach1, position.face_up, position.covering,
            position.drawn, position.phase_index, position.moves_in_phase, position.turn,
            position.maker, position.ranking.number, position.tricks0, position.tricks1,
        )  # fmt: skip
        known = self._known.get(key)
        if known is None:
            known = self._known[key] = Bounds()
        return known

    def _context_after(self, context: int, mover: i64, after: Position) -> int:
        """Number whatever else a hook can learn of the line so far, besides a position's masks.

        That is each move that is not a plain play, and each card that goes to another zone.
        """
        if type(after.move) is not _PLAY:
            context = self._numbered((context, mover, type(after.move), after.move))
        for movement in after.movements:
            leaves_a_zone = movement.source >= PLAYED_SLOT and not movement.places
            if leaves_a_zone or movement.target > PLAYED_SLOT:
                facts = context, movement.source, movement.target, movement.cards
                context = self._numbered(facts)
        return context

    def _numbered(self, facts: object) -> int:
        return self._contexts.setdefault(facts, len(self._contexts) + 1)


def tricks_left(position: Position) -> i64:
    """Count the tricks that are yet to be won."""
    return position.deal.plan.tricks - position.tricks0 - position.tricks1


def _last_hand(position: Position) -> Position:
    """Copy a position into a game with no further deck, so that no ending deals another hand."""
    deal = position.deal
    shoe = Shoe(deal.shoe.rules, deal.plan, (deal.deck,), None, deal.ledger.hands)
    own_deal = Deal(shoe, deal.deck, deal.dealer, deal.ledger, None)
    copy = Position(own_deal, position, None)
    copy.legal = position.legal
    return copy
