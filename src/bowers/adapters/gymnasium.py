"""Any ruleset as a Gymnasium environment, against a bot. It needs the extra ``gymnasium``.

Importing this module registers an id for each named ruleset, such as ``bowers/five-card-v0``.
"""

from __future__ import annotations

import copy
import dataclasses
import math
from typing import Any, Literal, SupportsIndex, final

from typing_extensions import override

from bowers._core.errors import IllegalMoveError, needing_extra
from bowers._game.state import apply
from bowers._matches.game import Bot
from bowers._rules.ruleset import Ruleset, for_new_game
from bowers._views.view import View, view
from bowers.adapters._against_bot import Episode, begin_episode
from bowers.adapters._limits import max_margin
from bowers.adapters._options import (
    RENDER_MODES,
    check_choice,
    environment_ids,
    opponent_of,
    render_view,
    split_options,
)
from bowers.bots._named import BUILT_IN

with needing_extra("gymnasium"):
    import gymnasium
    import numpy as np
    from gymnasium.envs.registration import EnvSpec
    from numpy.typing import NDArray

    from bowers.adapters.encoding import Encoding

__all__ = ["LearnerEnv", "env"]


def env(
    rules: Ruleset,
    *,
    opponent: Bot | str,
    episode: Literal["game", "hand"] = "game",
    canonical_suits: bool = False,
    render_mode: Literal["ansi", "human"] | None = None,
) -> LearnerEnv:
    """Return an environment in which one learner plays a bot, from a seat drawn at each reset.

    >>> game = env(FiveCard(), opponent="heuristic", episode="hand")
    >>> observation, info = game.reset(seed=7)
    >>> observation, reward, terminated, truncated, info = game.step(game.action_masks().argmax())

    Args:
        rules: The variant and its settings.
        opponent: The bot in the other seat, or the name that ``bowers match`` has for it, such
            as ``"random"``, ``"level-2"`` or ``"module:name"``.
        episode: A ``"game"`` pays 1 for a win and -1 for a loss. A ``"hand"`` is dealt at 0-0,
            and pays the learner's points less the opponent's.
        canonical_suits: Whether the encoding renames the suits.
        render_mode: With ``"ansi"``, ``render`` returns the learner's view as text. With
            ``"human"`` it is printed after every reset and step.
    """
    rules, _ = for_new_game(rules)
    check_choice(episode, "episode", "game", "hand")
    check_choice(render_mode, "render_mode", *RENDER_MODES, None)
    encoding = Encoding(rules, canonical_suits=canonical_suits)
    return LearnerEnv(encoding, opponent_of(opponent, rules), episode == "hand", render_mode)


@final
class LearnerEnv(gymnasium.Env["NDArray[np.float32]", SupportsIndex]):
    """One learner against a bot. Get one from ``env``, or from ``gymnasium.make``.

    Attributes:
        encoding: What the action ids and observations mean.
    """

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}

    def __init__(
        self, encoding: Encoding, opponent: Bot, by_hand: bool, render_mode: str | None
    ) -> None:
        self.encoding = encoding
        self.render_mode = render_mode
        self.action_space = gymnasium.spaces.Discrete(len(encoding.rules.all_moves))
        self.observation_space = gymnasium.spaces.Box(-1, 1, (encoding.size,), np.float32)
        self._opponent, self._by_hand = opponent, by_hand
        self._episode: Episode | None = None
        self._spec: EnvSpec | None = None
        self._mask = np.zeros(len(encoding.rules.all_moves), np.int8)

    @property
    @override
    def spec(self) -> EnvSpec | None:
        """How ``gymnasium.make`` made this. A built-in opponent is named, so JSON can hold it."""
        return self._spec

    @spec.setter
    def spec(self, spec: EnvSpec | None) -> None:
        if spec is not None:
            for name, bot in BUILT_IN.items():
                if bot == spec.kwargs.get("opponent"):
                    spec = dataclasses.replace(spec, kwargs=spec.kwargs | {"opponent": name})
        self._spec = spec

    @override
    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        """Start an episode. A seed fixes it, and those of the later resets that have none."""
        if options:
            raise ValueError("this environment takes no options")
        super().reset(seed=seed)
        self.encoding._check_current()
        rules, secret = self.encoding.rules, int.from_bytes(self.np_random.bytes(16))
        self._episode = None  # If the opponent fails, the last episode must not go on.
        self._episode = begin_episode(rules, self._opponent, secret, by_hand=self._by_hand)
        return self._observe()

    @override
    def step(
        self, action: SupportsIndex
    ) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        """Make the learner's move, and then the opponent's.

        Gymnasium lets an agent take any action of the space, so one that is not legal does
        not raise. It ends the episode with the worst reward that the rules allow, and
        ``info["illegal_action"]`` says why.
        """
        episode, number = self._started(), self.encoding._check_action(action)
        if episode.is_over:
            raise RuntimeError("the episode has ended: call reset() to start another")
        move = self.encoding.move(number, self.view())
        try:
            state = apply(episode.state, move, player=episode.seat)
        except IllegalMoveError as error:
            episode.is_forfeited = True
            observation, info = self._observe()
            return observation, -self._forfeit(), True, False, info | {"illegal_action": str(error)}
        self._episode = None  # If the opponent fails, only a reset can go on.
        episode.go_on(state)
        self._episode = episode
        terminated = episode.state.turn is None
        reward = self._reward(episode) if terminated else 0.0
        observation, info = self._observe()
        return observation, reward, terminated, episode.is_over and not terminated, info

    def action_masks(self) -> NDArray[np.int8]:
        """Return 1 for each action that the learner may take now, and 0 for the others."""
        self._started()
        return self._mask.copy()

    def view(self) -> View:
        """Return what the learner may know, which is what a bowers bot takes."""
        episode = self._started()
        return view(episode.state, episode.seat)

    @override
    def render(self) -> Any:
        """Show the table as the learner sees it."""
        return render_view(self.view, self.render_mode)

    def __copy__(self) -> LearnerEnv:
        # The copy shares the opponent, and has a game of its own.
        return copy.deepcopy(self, {id(self._opponent): self._opponent})

    def _started(self) -> Episode:
        if self._episode is None:
            raise RuntimeError("there is no game under way: call reset() first")
        return self._episode

    def _observe(self) -> tuple[NDArray[np.float32], dict[str, Any]]:
        observation, self._mask = self.encoding._encode(self.view())
        if self._started().is_over:
            self._mask[:] = 0
        if self.render_mode == "human":
            self.render()
        return observation, {"action_mask": self._mask.copy()}

    def _reward(self, episode: Episode) -> float:
        state, seat = episode.state, episode.seat
        if self._by_hand:
            return float(state.scores[seat] - state.scores[1 - seat])
        return 1.0 if state.winner == seat else -1.0

    def _forfeit(self) -> float:
        rules = self.encoding.rules
        worst = max_margin(rules) if self._by_hand else 1.0
        return worst if worst < math.inf else float(rules.target)


def _named(name: str, opponent: Bot | str | None = None, **options: Any) -> LearnerEnv:
    """Make a registered environment. Any option that is not one of ``env``'s is a setting."""
    if options.get("render_mode") == "rgb_array":
        # Stable-Baselines3 asks for pixels first, and does without them after a TypeError.
        raise TypeError("there is no render_mode='rgb_array': use 'ansi' or 'human'")
    rules, own = split_options(name, options, "episode", "canonical_suits", "render_mode")
    return env(rules, opponent="heuristic" if opponent is None else opponent, **own)


# `gymnasium.make` looks here for the modes that it can collect in a list, as in "ansi_list".
_named.metadata = LearnerEnv.metadata  # type: ignore[attr-defined]

for _id, _name in environment_ids():
    gymnasium.register(_id, f"{__name__}:_named", kwargs={"name": _name})
