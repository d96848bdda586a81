"""What every game of a batch does, whether it steps on the graph or through the engine."""

# Compiled by mypyc.
from __future__ import annotations

from random import Random
from typing import Any, Final, NamedTuple

from bowers._core.bits import NO_CARD
from bowers._core.native import i64
from bowers._engine.deal import Shoe
from bowers._engine.ledger import Ledger
from bowers._engine.position import Position
from bowers._engine.slots import NOBODY
from bowers._game.flow import start
from bowers._game.state import State, apply
from bowers._rules.ruleset import Ruleset
from bowers.adapters._encoding.numbering import Naming, numbering_of
from bowers.adapters._encoding.observer import Sheet

MAX_IDLE_MOVES: Final = 1000
FIRST_DEALER: Final = 1


class Setting:
    """What the games of a batch share.

    Attributes:
        sheet: What each player of each game has seen.
    """

    def __init__(
        self, rules: Ruleset, canonical: bool, by_hand: bool, opponent: Any, games: int
    ) -> None:
        self.rules: Final = rules
        self.plan: Final = rules._plan
        self.numbering: Final = numbering_of(self.plan, canonical)
        self.by_hand: Final = by_hand
        self.opponent: Final = opponent
        self.opening: Final = Ledger(None, 0, 0, NOBODY)
        self.undealt: Final = start(Shoe(rules, self.plan, (), None, 0), FIRST_DEALER, self.opening)
        self.sheet: Final = Sheet(self.numbering, 2 * games)


class Progress(NamedTuple):
    """All that a copy needs to go on from where a lane is."""

    episodes: int
    state: State
    idle_moves: int
    seat: int = NOBODY
    rng: Random | None = None


class Lane:
    """One game of a batch: episode after episode, dealt from a seed.

    Attributes:
        done: Whether the episode has ended.
        reward: What an episode that has ended pays player 0. Player 1 gets the opposite.
    """

    def __init__(self, setting: Setting, seed: int) -> None:
        self._setting: Final = setting
        self._seed: Final = seed
        self._hands: Final = Shoe(setting.rules, setting.plan, (), seed, 0)
        self._episodes = 0
        self._idle_moves: i64 = 0
        self._naming = setting.numbering.plain
        self.done = True
        self.reward = 0

    def restart(self) -> None:
        """Begin the next episode in which the learner has a move to make."""
        raise NotImplementedError

    def play(self, action: i64, offered: bool) -> None:
        """Take an action that the mask offered, or else a revoke that ``check`` passed."""
        raise NotImplementedError

    def present(self, masks: bytearray, start: i64) -> i64:
        """Complete the row of the player to move, fill in their blank mask, and return them."""
        raise NotImplementedError

    def state(self) -> State:
        """Return the game with its whole history. Before the first episode it awaits a deck."""
        raise NotImplementedError

    def progress(self) -> Progress:
        """Describe the lane for ``resume``."""
        return Progress(self._episodes, self.state(), self._idle_moves)

    def resume(self, progress: Progress) -> None:
        """Bring a new lane to where another was."""
        raise NotImplementedError

    def check(self, action: i64) -> None:
        """Raise the reason, unless an action is legal or is a revoke that the rules penalise."""
        state = self.state()
        apply(state, self._naming.moves[action], player=state.turn)

    def _shoe_of(self, episode: int) -> Shoe:
        """Return the decks of an episode, counted from 0."""
        rules, plan = self._setting.rules, self._setting.plan
        if self._setting.by_hand:  # With only one deck, no time goes on dealing another hand.
            return Shoe(rules, plan, (self._hands.deck_for(episode),), None, 0)
        return Shoe(rules, plan, (), self._seed + episode, 0)

    def _naming_at(self, position: Position) -> Naming:
        place = position.deal.plan.upcard_place
        upcard: i64 = NO_CARD if place == NO_CARD else position.deal.deck[place]
        return self._setting.numbering.naming(position.ranking.number, position.maker, upcard)

    def _end_episode(self, score0: int, score1: int, winner: i64) -> None:
        self.done = True
        if self._setting.by_hand:
            self.reward = score0 - score1
        elif winner == NOBODY:
            self.reward = 0
        else:
            self.reward = -1 if winner else 1
