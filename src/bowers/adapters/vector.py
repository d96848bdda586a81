"""Many games at once, as NumPy arrays. It needs the extra ``numpy``."""

from __future__ import annotations

import copy
from functools import partial
from typing import Literal, NamedTuple, SupportsIndex, final

from bowers._core.arguments import printable, quote, whole_number
from bowers._core.errors import IllegalMoveError, needing_extra
from bowers._game.start import choose_seed
from bowers._game.state import State
from bowers._matches.game import Bot, check_bot, derive_seed
from bowers._rules.ruleset import Ruleset
from bowers.adapters._lanes import Lane, step_all
from bowers.adapters._options import check_choice
from bowers.adapters.encoding import Encoding

with needing_extra("numpy"):
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

__all__ = ["Batch", "VectorEnv"]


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
        n: The number of games.
        seed: Fixes every deal, seat and choice of the opponent. By default it is secret.
        episode: A ``"game"`` pays 1 to its winner and -1 to its loser. A ``"hand"`` is dealt
            at 0-0, and pays each player their points less the other's. Either ends, and pays
            nothing, once 1,000 moves in a row have left the scores unchanged.
        opponent: A bot that takes one seat, which is drawn for each episode. Without one,
            you make both players' moves.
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
        opponent: Bot | None = None,
        canonical_suits: bool = False,
    ) -> None:
        self.encoding = Encoding(rules, canonical_suits=canonical_suits)
        if whole_number(n, "n") < 1:
            raise ValueError(f"n must be at least 1, not {quote(int(n))}")
        check_choice(episode, "episode", "game", "hand")
        if opponent is not None:
            check_bot(opponent)
        canonical, numbering = self.encoding._canonical, self.encoding._numbering
        self._rows = numbering.blank * (2 * int(n))  # What each player of each game has seen.
        self._masks = np.zeros((int(n), numbering.actions), np.int8)
        lane = partial(Lane, rules, canonical, episode == "hand", opponent)
        seed = choose_seed(seed)
        self._lanes = [lane(derive_seed(seed, "lane", i), self._rows, i) for i in range(n)]
        self._ready = False

    def reset(self) -> Batch:
        """Start a new episode in every game."""
        return self._advance(None, b"")

    def step(self, actions: ArrayLike) -> Batch:
        """Make one move in every game, and then any that the opponent has to make.

        Raises:
            IllegalMoveError: If an action is not legal. The message names its game, and no
                game changes. A revoke is penalised instead if the ruleset says so.
            BotError: If the opponent fails. The environment then needs a ``reset``.
        """
        if not self._ready:
            raise RuntimeError("call reset() before the first step, and after one is cut short")
        return self._advance(*self._check_actions(actions))

    def state(self, i: SupportsIndex) -> State:
        """Return game ``i``, counted from 0. It knows every card."""
        number, count = whole_number(i, "i"), len(self._lanes)
        if not -count <= number < count:
            raise IndexError(f"there is no game {quote(number)}: they run from 0 to {count - 1}")
        state = self._lanes[number].state()
        if state.awaiting_deck:
            raise RuntimeError("there is no game yet: call reset() first")
        return state

    def __copy__(self) -> VectorEnv:
        opponent = self._lanes[0]._opponent  # The copy shares this, and has games of its own.
        return copy.deepcopy(self, {id(opponent): opponent})

    def __repr__(self) -> str:
        return f"<VectorEnv of {len(self._lanes):,} games of {printable(self.encoding.rules.name)}>"

    def _check_actions(self, actions: ArrayLike) -> tuple[list[int], bytes]:
        """Return the ids, and whether the mask offered each. One that it did not is a revoke."""
        array = np.asarray(actions)
        if array.shape != (len(self._lanes),):
            raise ValueError(
                f"actions must have one id for each game, in the shape ({len(self._lanes)},), "
                f"not {array.shape}"
            )
        if array.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not of type {array.dtype}")
        masks = self._masks
        inside = array.clip(0, min(masks.shape[1] - 1, np.iinfo(array.dtype).max))
        offered = (inside == array) & (masks[np.arange(len(array)), inside] == 1)
        for number in np.flatnonzero(~offered):
            try:
                self._lanes[number].check(self.encoding._check_action(array[number]))
            except IllegalMoveError as error:
                error.args = (f"game {number}, action {array[number]}: {error}",)
                raise
        return array.tolist(), offered.tobytes()

    def _advance(self, actions: list[int] | None, offered: bytes) -> Batch:
        self.encoding._check_current()
        self._ready = False  # An error now would leave only some of the games moved.
        count = len(self._lanes)
        rows = np.frombuffer(self._rows, np.uint8).reshape(2 * count, -1)
        rows &= np.frombuffer(self.encoding._numbering.lasting, np.uint8)
        turns = bytearray(count)
        ended, paid = map(np.array, step_all(self._lanes, actions, offered, turns))
        players = np.array(turns, np.int64)
        rewards, done = np.zeros((count, 2), np.float32), np.zeros(count, np.bool_)
        if len(ended):
            rewards[ended, 0], rewards[ended, 1], done[ended] = paid, -paid, True
        movers_rows = rows.take(np.arange(0, 2 * count, 2) + players, axis=0)
        observations, self._masks = self.encoding._expand(movers_rows.data)
        self._ready = True
        return Batch(observations, self._masks.copy(), players, rewards, done)
