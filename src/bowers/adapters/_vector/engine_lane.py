"""A game of a batch that steps through the engine, and so takes any rules and any opponent."""

# Compiled by mypyc.
from __future__ import annotations

from random import Random
from typing import Final

from bowers._core.errors import RulesetError
from bowers._core.moves import Move
from bowers._core.native import i64
from bowers._engine.position import Position
from bowers._engine.slots import NOBODY
from bowers._game.flow import advance, start
from bowers._game.state import State
from bowers._game.transcript import replay_move
from bowers._matches.game import apply_choice, blame, derive_seed
from bowers._views.sight import as_seen, observe, redact
from bowers._views.view import View
from bowers.adapters._encoding.numbering import NO_ACTION
from bowers.adapters._encoding.observer import Observer
from bowers.adapters._vector.lane import FIRST_DEALER, MAX_IDLE_MOVES, Lane, Progress, Setting

_PLAYERS: Final[i64] = 2
_NO_MOVES: Final[tuple[Move, ...]] = ()  # Compiled, a bare () would be a tuple of fixed length.


class EngineLane(Lane):
    """Makes a position for each move, which each learner's observer reads.

    Keeping whole games would be several times slower, mostly in Python's garbage collector. So
    the lane forgets each hand when it ends, and makes the moves again if it is asked for the
    true state.
    """

    def __init__(self, setting: Setting, seed: int, number: i64) -> None:
        super().__init__(setting, seed)
        self._observer0: Final = Observer(setting.numbering, 0, setting.sheet, 2 * number)
        self._observer1: Final = Observer(setting.numbering, 1, setting.sheet, 2 * number + 1)
        self._rng: Random | None = None
        if setting.opponent is not None:
            self._rng = Random(derive_seed(seed, "opponent", 0))
        self._seat: i64 = NOBODY  # The learner's, if there is an opponent.
        self._position = setting.undealt
        self._earlier = setting.undealt  # It has the game's whole history, and lacks these moves:
        self._moves: list[Move] = []
        self._spent: Position | None = None  # What is left of the last hand.

    def restart(self) -> None:
        for _ in range(MAX_IDLE_MOVES):
            opening = start(self._shoe_of(self._episodes), FIRST_DEALER, self._setting.opening)
            self._episodes += 1
            self._position, self._earlier, self._moves = opening, opening, []
            if self._rng is not None:
                self._seat = self._rng.getrandbits(1)
            self.done, self._idle_moves = False, 0
            self._show_hand(opening)
            self._let_opponent_move()
            if not self.done:
                return
        raise RulesetError(f"the opponent ended {MAX_IDLE_MOVES:,} episodes before any other move")

    def play(self, action: i64, offered: bool) -> None:
        move = self._naming.moves[action]
        after = advance(self._position, move) if offered else replay_move(self._position, move)
        self._arrive(after, move, action)
        self._let_opponent_move()

    def present(self, masks: bytearray, start: i64) -> i64:
        position = self._position
        self._observer(position.turn).read_moment(position, position.phase_index)
        self._naming.offer(position.legal, masks, start)
        return position.turn

    def state(self) -> State:
        position = self._earlier
        for move in self._moves:
            position = replay_move(position, move)
        self._earlier, self._moves = position, []
        return State(position)

    def progress(self) -> Progress:
        return Progress(self._episodes, self.state(), self._idle_moves, self._seat, self._rng)

    def resume(self, progress: Progress) -> None:
        self._episodes, state, self._idle_moves, self._seat, self._rng = progress
        self._position = self._earlier = state._position
        self.done = state.turn is None
        if not self.done:
            self._show_hand(self._position)

    def _observer(self, player: i64) -> Observer:
        return self._observer1 if player else self._observer0

    def _arrive(self, position: Position, move: Move, action: i64) -> None:
        """Go on to the position that a move has led to."""
        before, ledger = self._position, position.ledger
        self._position = position
        self._moves.append(move)
        self._idle_moves += 1
        is_new_hand = ledger is not before.ledger
        self._forget(before, position, is_new_hand)
        if ledger.score0 != before.ledger.score0 or ledger.score1 != before.ledger.score1:
            self._idle_moves = 0
        if position.turn == NOBODY or self._idle_moves == MAX_IDLE_MOVES:
            self._end_episode(ledger.score0, ledger.score1, ledger.winner)
        elif is_new_hand or self._is_renamed(before, position):
            self._show_hand(position)
        else:
            self._show_move(position, before.turn, action)

    def _forget(self, before: Position, position: Position, is_new_hand: bool) -> None:
        """Free about as many objects as a move has made, so that no garbage collection starts.

        Hands that were freed whole would not do that, since a batch's tend to end together.
        """
        if before is not self._earlier:  # Else a state leads to it.
            before.legal = _NO_MOVES
        if is_new_hand:
            self._spent = before
            if position.parent is None:
                position.deal.previous = None
        elif self._spent is not None:
            self._spent = self._spent.parent

    def _is_renamed(self, before: Position, position: Position) -> bool:
        if position.ranking is before.ranking and position.maker == before.maker:
            return False
        return self._naming_at(position) is not self._naming

    def _show_hand(self, position: Position) -> None:
        """Give each learner's observer all that they have seen of a hand."""
        deal = position.deal
        self._naming = self._naming_at(position)
        line = position.line()
        for player in range(_PLAYERS):
            if self._seat != 1 - player:
                observer = self._observer(player)
                observer.begin(self._naming, deal.dealer, deal.ledger, deal.shoe.target)
                for link in line:
                    observer.read(redact(link, player, None))

    def _show_move(self, position: Position, mover: i64, action: i64) -> None:
        heard: i64 = action if self._setting.numbering.is_heard[action] else NO_ACTION
        for player in range(_PLAYERS):
            if self._seat != 1 - player:
                known = action if player == mover else heard
                seen = as_seen(position.movements, player)
                self._observer(player).read_move(mover, known, seen, position.lacks)

    def _let_opponent_move(self) -> None:
        # Without an opponent the seat is nobody's, and no turn is the other seat's.
        while not self.done and self._position.turn == 1 - self._seat:
            position, bot = self._position, self._setting.opponent
            try:
                choice = bot(View(observe(position, position.turn)), self._rng)
            except BaseException as error:
                blame(self.state(), bot, position.deal.shoe.seed or 0, error)
            move = self._move_meant(choice)
            self._arrive(replay_move(position, move), move, self._naming.action(move))

    def _move_meant(self, choice: object) -> Move:
        """Return the move that the opponent has chosen, or raise a ``BotError``."""
        position = self._position
        for move in position.legal:
            if move is choice:
                return move
        seed = position.deal.shoe.seed or 0
        after = apply_choice(self.state(), self._setting.opponent, seed, choice)._position
        # A hand's last move may have dealt the next hand.
        ended = after.deal.previous if after.move is None else after
        assert ended is not None
        assert ended.move is not None
        return ended.move
