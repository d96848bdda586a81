"""One episode between a learner and a bot, played through the engine."""

from random import Random
from typing import Final

import attrs

from bowers._core.errors import RulesetError
from bowers._engine.deal import Shoe
from bowers._game.flow import deal_next
from bowers._game.start import new_game
from bowers._game.state import State
from bowers._matches.game import Bot, derive_seed, let_move
from bowers._rules.ruleset import Ruleset
from bowers.adapters._vector.lane import MAX_IDLE_MOVES

_MAX_SKIPPED: Final = 1000


@attrs.define(eq=False)
class Episode:
    """A game or a hand. Until it is over, the learner is to move.

    Attributes:
        seat: The learner's.
        seed: The game's, or 0 for a single hand.
        rng: The opponent's.
        idle_moves: How many moves in a row have left the scores unchanged.
    """

    state: State
    seat: int
    seed: int
    opponent: Bot
    rng: Random
    idle_moves: int = 0
    is_forfeited: bool = False

    @property
    def is_over(self) -> bool:
        """Whether the episode was played out, cut short or forfeited."""
        return self.state.turn is None or self.idle_moves == MAX_IDLE_MOVES or self.is_forfeited

    def go_on(self, state: State) -> None:
        """Take the state after the learner's move, and let the opponent answer."""
        self._arrive(state)
        self.let_opponent_move()

    def let_opponent_move(self) -> None:
        """Play on until it is the learner's turn, or the episode is over."""
        while self.state.turn != self.seat and not self.is_over:
            self._arrive(let_move(self.state, self.opponent, self.rng, self.seed))

    def _arrive(self, state: State) -> None:
        self.idle_moves = self.idle_moves + 1 if state.scores == self.state.scores else 0
        self.state = state


def begin_episode(rules: Ruleset, opponent: Bot, seed: int, *, by_hand: bool) -> Episode:
    """Return a seed's first episode in which the learner has a move to make."""
    rng = Random(derive_seed(seed, "opponent", 0))
    for number in range(_MAX_SKIPPED):
        if by_hand:
            deck = Shoe(rules, rules._plan, (), seed, 0).deck_for(number)
            game_seed, state = 0, State(deal_next(new_game(rules, decks=[])._position, deck))
        else:
            game_seed, state = seed + number, new_game(rules, seed=seed + number)
        episode = Episode(state, rng.getrandbits(1), game_seed, opponent, rng)
        episode.let_opponent_move()
        if not episode.is_over:
            return episode
    raise RulesetError(f"the opponent ended {_MAX_SKIPPED:,} episodes before any other move")
