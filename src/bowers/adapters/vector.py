"""Many games at once, as NumPy arrays. It needs the extra ``numpy``."""

from __future__ import annotations

import copy
from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple, SupportsIndex, final

from bowers._core.arguments import printable, quote, whole_number
from bowers._core.errors import IllegalMoveError, needing_extra
from bowers._game.start import choose_seed, new_game
from bowers._game.state import State
from bowers._matches.game import Bot
from bowers._rules.ruleset import Ruleset
from bowers.adapters._options import check_choice, opponent_of
from bowers.adapters._vector.games import Games, Output
from bowers.adapters.encoding import Encoding

with needing_extra("numpy"):
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

__all__ = ["Batch", "VectorEnv"]

MAX_GAMES = 1_000_000  # They take about 5 GB.
# So many games are stepped and then turned into floats, while their rows are still in the cache.
_BLOCK = 512


class Batch(NamedTuple):
    """Every game after a reset or a step, with a row for each. The arrays are yours to keep.

    Where an episode has just ended, ``rewards`` and ``done`` tell of that episode, and the
    other arrays show the start of the next.
    """

    observations: NDArray[np.float32]
    """What the player to move sees, as ``Encoding.observe`` gives it."""
    masks: NDArray[np.int8]
    """1 for each action that they may take, and 0 for the others."""
    players: NDArray[np.int64]
    """Who is to move."""
    rewards: NDArray[np.float32]
    """What the step paid player 0 and player 1."""
    done: NDArray[np.bool_]
    """Whether the step ended an episode."""


@final
class VectorEnv:
    """Plays ``n`` games side by side. One that ends starts again in the same step.

    >>> env = VectorEnv(FiveCard(), 64, seed=7, episode="hand")
    >>> batch = env.reset()
    >>> batch = env.step(batch.masks.argmax(axis=1))
    >>> batch.observations.shape, batch.rewards.shape
    ((64, 570), (64, 2))

    Args:
        rules: The variant and its settings.
        n: The number of games, at most a million.
        seed: Fixes every deal, seat and choice of the opponent. By default it is secret.
        episode: A ``"game"`` pays 1 to its winner and -1 to its loser. A ``"hand"`` is dealt
            at 0-0, and pays each player their points less the other's. Either ends, and pays
            nothing, once 1,000 moves in a row have left the scores unchanged.
        opponent: A bot, or a name such as ``"random"``. It takes one seat, which is drawn for
            each episode. Without one, you make both players' moves.
        canonical_suits: Whether the encoding renames the suits.

    Attributes:
        encoding: What the action ids and observations mean.
    """

    def __init__(
        self,
        rules: Ruleset,
        n: int,
        *,
        seed: int | None = None,
        episode: Literal["game", "hand"] = "game",
        opponent: Bot | str | None = None,
        canonical_suits: bool = False,
    ) -> None:
        rules = new_game(rules, decks=[]).rules  # It refuses those that no new game may have.
        self.encoding = Encoding(rules, canonical_suits=canonical_suits)
        count = whole_number(n, "n")
        if not 1 <= count <= MAX_GAMES:
            raise ValueError(f"n must be at least 1 and at most {MAX_GAMES:,}, not {quote(count)}")
        check_choice(episode, "episode", "game", "hand")
        bot = None if opponent is None else opponent_of(opponent, rules)
        canonical, by_hand = self.encoding._canonical, episode == "hand"
        self._games = Games(rules, canonical, by_hand, bot, choose_seed(seed), count)
        self._masks: bytes | None = None  # Those last offered, unless the games need a reset.

    def reset(self) -> Batch:
        """Start a new episode in every game."""
        self.encoding._check_current()
        return self._advance(self._games.restart)

    def step(self, actions: ArrayLike) -> Batch:
        """Make one move in every game, and then any that the opponent has to make.

        Raises:
            IllegalMoveError: If an action is not legal. The message names its game, and no
                game changes. A revoke is penalised instead if the ruleset says so.
            BotError: If the opponent fails. The environment then needs a ``reset``.
        """
        masks = self._masks
        if masks is None:
            raise RuntimeError("call reset() before the first step, and after one is cut short")
        self.encoding._check_current()
        return self._advance(partial(self._games.step, self._check_actions(actions, masks), masks))

    def state(self, i: SupportsIndex) -> State:
        """Return game ``i``, counted from 0. It knows every card."""
        number, count = whole_number(i, "i"), len(self._games.lanes)
        if not -count <= number < count:
            raise IndexError(f"there is no game {quote(number)}: they run from 0 to {count - 1}")
        state = self._games.lanes[number].state()
        if state.awaiting_deck:
            raise RuntimeError("there is no game yet: call reset() first")
        return state

    def __copy__(self) -> VectorEnv:
        opponent = self._games.setting.opponent  # The copy shares this, and has games of its own.
        return copy.deepcopy(self, {id(opponent): opponent})

    def __repr__(self) -> str:
        count, name = len(self._games.lanes), printable(self.encoding.rules.name)
        return f"<VectorEnv of {count:,} games of {name}>"

    def _check_actions(self, actions: ArrayLike, masks: bytes) -> list[int]:
        """Return the ids, if each is legal or is a revoke that the rules penalise."""
        array, lanes = np.asarray(actions), self._games.lanes
        if array.shape != (len(lanes),):
            raise ValueError(
                f"actions must have one id for each game, in the shape ({len(lanes)},), "
                f"not {array.shape}"
            )
        if array.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not of type {array.dtype}")
        ids: list[int] = array.tolist()
        for number in self._games.unoffered(ids, masks):
            try:
                lanes[number].check(self.encoding._check_action(ids[number]))
            except IllegalMoveError as error:
                error.args = (f"game {number}, action {ids[number]}: {error}",)
                raise
        return ids

    def _advance(self, move: Callable[[int, int, Output], None]) -> Batch:
        """Call ``move`` on each block of games, and gather what their players see."""
        self._masks = None  # An error now would leave only some of the games moved.
        games, at = self._games, self._games.setting.numbering
        count = len(games.lanes)
        output = Output(count, at.actions)
        cells = np.frombuffer(games.setting.sheet.cells, np.uint8).reshape(2 * count, -1)
        scores = np.frombuffer(games.setting.sheet.scores, np.float32).reshape(2 * count, 2)
        players = np.frombuffer(output.players, np.uint8)
        observations = np.empty((count, at.size), np.float32)
        for first in range(0, count, _BLOCK):
            stop = min(first + _BLOCK, count)
            if not games.is_on_graph:
                cells[2 * first : 2 * stop] &= np.frombuffer(at.lasting, np.uint8)
            move(first, stop, output)
            movers = np.arange(2 * first, 2 * stop, 2) + players[first:stop]
            block = observations[first:stop]
            block[:] = cells.take(movers, axis=0)
            self.encoding._finish(block.T, scores.take(movers, axis=0).T)
        rewards, done = np.zeros((count, 2), np.float32), np.zeros(count, np.bool_)
        if output.ended:
            ended, paid = np.array(output.ended), np.array(output.rewards)
            rewards[ended, 0], rewards[ended, 1], done[ended] = paid, -paid, True
        masks = np.frombuffer(output.masks, np.int8).reshape(count, -1)
        batch = Batch(observations, masks, players.astype(np.int64), rewards, done)
        self._masks = bytes(output.masks)
        return batch
