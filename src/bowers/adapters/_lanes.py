"""Games that run side by side, each starting again when its episode ends."""

# Compiled by mypyc.
from random import Random
from typing import Any, Final

from bowers._core.bits import NO_CARD
from bowers._core.errors import RulesetError
from bowers._core.moves import Move
from bowers._core.native import i64
from bowers._engine.deal import Shoe
from bowers._engine.log import Movement
from bowers._engine.position import Position
from bowers._engine.slots import NOBODY
from bowers._game.flow import advance, start
from bowers._game.results import ledger_of
from bowers._game.state import State, apply
from bowers._game.transcript import replay_move
from bowers._matches.game import Bot, apply_choice, blame, derive_seed
from bowers._rules.ruleset import Ruleset
from bowers._views.sight import as_seen, extend_log, last_step, observe, redact
from bowers._views.view import View
from bowers.adapters._encoding.numbering import NO_ACTION, numbering_of
from bowers.adapters._encoding.observer import Observer
from bowers.adapters._limits import first_unread_phase

MAX_IDLE_MOVES: Final = 1000
_PLAYERS: Final[i64] = 2
# Compiled code would take a bare () for a tuple of fixed length.
_NO_MOVEMENTS: Final[tuple[Movement, ...]] = ()
_NO_MOVES: Final[tuple[Move, ...]] = ()


class Lane:
    """One episode after another, dealt from a seed, and the opponent if there is one.

    Making and keeping every position is several times slower, mostly in Python's garbage
    collector. So a lane forgets each hand when it ends, discards and plays tricks on one
    position that it changes in place, and makes the game's moves again if it is asked for the
    true state. An opponent gets a view, so it has a log where a learner has an observer.

    Lanes may share ``rows``. Each has two of them, one for each player, from twice its ``number``.

    Attributes:
        done: Whether the episode has ended.
        seat: The learner's, if there is an opponent.
    """

    def __init__(
        self,
        rules: Ruleset,
        canonical: bool,
        by_hand: bool,
        opponent: Bot | None,
        seed: int,
        rows: bytearray | None = None,
        number: int = 0,
    ) -> None:
        plan = rules._plan
        numbering = numbering_of(plan, canonical)
        rows = numbering.blank * 2 if rows is None else rows
        self._numbering: Final = numbering
        self._last_phase: Final[i64] = len(plan.phases) - 1
        self._last_trick: Final[i64] = plan.tricks - 1
        self._quick_phase: Final[i64] = first_unread_phase(rules)
        self._by_hand: Final = by_hand
        self._opponent: Final[Any] = opponent  # It may return anything.
        self._seed: Final = seed
        self._making: Final[object] = rules, canonical, by_hand, opponent, seed, rows, number
        self._shoe: Final = Shoe(rules, plan, (), seed, 0)
        self._opening: Final = ledger_of((), (0, 0), rules)
        self._observer0: Final = Observer(numbering, 0, rows, 2 * number)
        self._observer1: Final = Observer(numbering, 1, rows, 2 * number + 1)
        self._rng = None if opponent is None else Random(derive_seed(seed, "opponent", 0))
        self._episodes = 0
        self._idle_moves: i64 = 0
        self._naming = numbering.plain
        self._position = start(Shoe(rules, plan, (), None, 0), 1, self._opening)
        self._ledger = self._opening
        self._earlier = self._position  # It has the game's whole history, and lacks these moves:
        self._moves: list[Move] = []
        self.done = True
        self.seat: i64 = NOBODY

    def restart(self) -> None:
        """Begin the next episode in which the learner has a move to make."""
        shoe, rules = self._shoe, self._shoe.rules
        for _ in range(MAX_IDLE_MOVES):
            if self._by_hand:  # With only one deck, no time goes on dealing another hand.
                source = Shoe(rules, rules._plan, (shoe.deck_for(self._episodes),), None, 0)
            else:
                source = Shoe(rules, rules._plan, (), self._seed + self._episodes, 0)
            self._episodes += 1
            self._earlier, self._moves = start(source, 1, self._opening), []
            if self._rng is not None:
                self.seat = self._rng.getrandbits(1)
            self._arrive(self._earlier)
            self.done, self._idle_moves = False, 0
            self._let_opponent_move()
            if not self.done:
                return
        raise RulesetError(f"the opponent ended {MAX_IDLE_MOVES:,} episodes before any other move")

    def check(self, action: i64) -> None:
        """Raise the reason, unless an action is legal or is a revoke that the rules penalise."""
        apply(self.state(), self._naming.moves[action])

    def play(self, action: i64, offered: bool) -> None:
        """Take an action that the mask offered or ``check`` passed, and let the opponent answer."""
        move = self._naming.moves[action]
        if offered:
            self._make(move, action)
        else:
            self._moves.append(move)
            self._arrive(self.state()._position)
        self._let_opponent_move()

    def present(self) -> i64:
        """Complete the row of the player to move, and return that player."""
        position = self._position
        self._observer(position.turn).read_moment(position, position.phase_index)
        if self._owns(position):  # The mask has them now, and memory is quickest to free while hot.
            position.legal = _NO_MOVES
        return position.turn

    def reward(self) -> int:
        """Return what the episode that has ended pays player 0. Player 1 gets the opposite."""
        ledger = self._ledger
        if self._by_hand:
            return ledger.score0 - ledger.score1
        return 0 if ledger.winner == NOBODY else -1 if ledger.winner else 1

    def state(self) -> State:
        """Return the game, with its whole history."""
        position = self._earlier
        for move in self._moves:
            position = replay_move(position, move)
        self._earlier, self._moves = position, []
        return State(position)

    def __reduce__(self) -> tuple[object, ...]:
        progress = self._rng, self._episodes, self._idle_moves, self.seat, self.done
        return _restore, (self._making, progress, self.state())

    def _make(self, move: Move, action: i64) -> None:
        """Make a legal move."""
        position = self._position
        self._moves.append(move)
        is_quick = position.phase_index >= self._quick_phase and position.parent is not None
        # An opponent's later views show the last trick, which the engine reads from the log.
        is_logged = self.seat != NOBODY and position.tricks0 + position.tricks1 == self._last_trick
        if is_quick and not is_logged and self._owns(position):
            self._play_in_place(position, move, action)
        else:
            self._arrive(advance(position, move))

    def _play_in_place(self, position: Position, move: Move, action: i64) -> None:
        """Discard or play a card without making a position."""
        mover = position.turn
        heard: i64 = action if position.phase_index == self._last_phase else NO_ACTION
        log = None if self.seat == NOBODY else last_step(position, 1 - self.seat, 0)
        position.movements, position.lacks = _NO_MOVEMENTS, 0
        after = advance(position, move, True)
        if after.ledger is not self._ledger:
            self._arrive(after)
            return
        for player in range(_PLAYERS):
            if log is not None and player != self.seat:
                extend_log(position, player, log, mover, move)
            else:
                seen, known = (
                    as_seen(position.movements, player),
                    action if player == mover else heard,
                )
                self._observer(player).read_move(mover, known, seen, position.lacks)
        self._idle_moves += 1
        self.done = self._idle_moves == MAX_IDLE_MOVES

    def _observer(self, player: i64) -> Observer:
        return self._observer1 if player else self._observer0

    def _owns(self, position: Position) -> bool:
        """Tell whether no state leads to the lane's latest position, so that it may change."""
        return position is not self._earlier

    def _arrive(self, position: Position) -> None:
        before, ledger = self._ledger, position.ledger
        self._idle_moves += 1
        if ledger is not before:
            self._ledger = ledger
            if ledger.score0 != before.score0 or ledger.score1 != before.score1:
                self._idle_moves = 0
        self.done = position.turn == NOBODY or self._idle_moves == MAX_IDLE_MOVES
        if position.parent is None and self._owns(position):
            position.deal.previous = None
        self._position = position
        if not self.done:
            self._show(position, position.parent is None)

    def _show(self, position: Position, from_the_deal: bool) -> None:
        """Give each observer what their player saw of the latest step, or of the whole hand."""
        deal = position.deal
        place = deal.plan.upcard_place
        upcard: i64 = NO_CARD if place == NO_CARD else deal.deck[place]
        naming = self._numbering.naming(position.ranking.number, position.maker, upcard)
        afresh = from_the_deal or naming is not self._naming
        self._naming = naming
        for player in range(_PLAYERS):
            if self.seat == 1 - player:
                continue
            observer = self._observer(player)
            if afresh:
                observer.begin(naming, deal.dealer, deal.ledger, deal.shoe.target)
                for link in position.line():
                    observer.read(redact(link, player, None))
            else:
                observer.read(redact(position, player, None))

    def _let_opponent_move(self) -> None:
        # Without an opponent the seat is nobody's, and no turn is the other seat's.
        while not self.done and self._position.turn == 1 - self.seat:
            position, bot = self._position, self._opponent
            try:
                choice = bot(View(observe(position, position.turn)), self._rng)
            except (Exception, SystemExit) as error:
                blame(self.state(), bot, position.deal.shoe.seed or 0, error)
            for move in position.legal:
                if move is choice:
                    self._make(move, self._naming.action(move))
                    break
            else:
                state = apply_choice(self.state(), bot, position.deal.shoe.seed or 0, choice)
                self._earlier = state._position
                self._arrive(self._earlier)


def _restore(making: Any, progress: Any, state: State) -> Lane:
    lane, position = Lane(*making), state._position
    lane._rng, lane._episodes, lane._idle_moves, lane.seat, lane.done = progress
    lane._position, lane._earlier, lane._ledger = position, position, position.ledger
    if not lane.done:
        lane._show(position, True)
    return lane


def step_all(
    lanes: list[Lane], actions: list[int] | None, offered: bytes, players: bytearray
) -> tuple[list[int], list[int]]:
    """Take an action in each lane, or restart them all, and write who is to move.

    Return the lanes whose episodes ended, and what each paid player 0.
    """
    ended: list[int] = []
    rewards: list[int] = []
    for number, lane in enumerate(lanes):
        if actions is None:
            lane.restart()
        else:
            lane.play(actions[number], offered[number] == 1)
            if lane.done:
                ended.append(number)
                rewards.append(lane.reward())
                lane.restart()
        players[number] = lane.present()
    return ended, rewards
