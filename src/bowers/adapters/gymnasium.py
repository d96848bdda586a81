"""Any ruleset as a Gymnasium environment, against a bot. It needs the extra ``gymnasium``.

Importing this module registers an id for each named ruleset, such as ``bowers/five-card-v0``.
"""

from __future__ import annotations

import copy
import math
from typing import Any, Literal, SupportsIndex, final

from typing_extensions import override

from bowers._core.errors import IllegalMoveError, needing_extra
from bowers._matches.game import Bot, check_bot
from bowers._rules.ruleset import Ruleset
from bowers._views.view import View, view
from bowers.adapters._lanes import Lane
from bowers.adapters._limits import max_margin
from bowers.adapters._options import (
    RENDER_MODES,
    check_choice,
    environment_ids,
    render_view,
    split_options,
)
from bowers.bots import HeuristicBot

with needing_extra("gymnasium"):
    import gymnasium
    import numpy as np
    from numpy.typing import NDArray

    from bowers.adapters.encoding import Encoding

__all__ = ["LearnerEnv", "env"]


def env(
    rules: Ruleset,
    *,
    opponent: Bot,
    episode: Literal["game", "hand"] = "game",
    canonical_suits: bool = False,
    render_mode: Literal["ansi", "human"] | None = None,
) -> LearnerEnv:
    """Return an environment in which one learner plays a bot, from a seat drawn at each reset.

    >>> table = env(FiveCard(), opponent=HeuristicBot(), episode="hand")
    >>> observation, info = table.reset(seed=7)
    >>> observation, reward, terminated, truncated, info = table.step(table.action_masks().argmax())

    Args:
        rules: The variant and its settings.
        opponent: The bot in the other seat.
        episode: A ``"game"`` pays 1 for a win and -1 for a loss. A ``"hand"`` is dealt at 0-0,
            and pays the learner's points less the opponent's.
        canonical_suits: Whether the encoding renames the suits.
        render_mode: With ``"ansi"``, ``render`` returns the learner's view as text. With
            ``"human"`` it is printed after every reset and step.
    """
    check_bot(opponent)
    check_choice(episode, "episode", "game", "hand")
    check_choice(render_mode, "render_mode", *RENDER_MODES, None)
    encoding = Encoding(rules, canonical_suits=canonical_suits)
    return LearnerEnv(encoding, opponent, episode == "hand", render_mode)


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
        self._lane: Lane | None = None
        self._mask = np.zeros(len(encoding.rules.all_moves), np.int8)

    @override
    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        """Start an episode. A seed fixes it, and those of the later resets that have none."""
        if options:
            raise ValueError("this environment takes no options")
        super().reset(seed=seed)
        self.encoding._check_current()
        rules, canonical = self.encoding.rules, self.encoding._canonical
        secret = int.from_bytes(self.np_random.bytes(16))
        lane = Lane(rules, canonical, self._by_hand, self._opponent, secret)
        lane.restart()
        self._lane = lane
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
        lane, number = self._started(), self.encoding._check_action(action)
        if lane.done:
            raise RuntimeError("the episode has ended: call reset() to start another")
        offered = bool(self._mask[number])
        try:
            if not offered:
                lane.check(number)
        except IllegalMoveError as error:
            lane.done = True
            observation, info = self._observe()
            return observation, -self._forfeit(), True, False, info | {"illegal_action": str(error)}
        self._lane = None  # If the opponent fails, only a reset can go on.
        lane.play(number, offered)
        self._lane = lane
        terminated = lane.state().turn is None
        reward = float(lane.reward() * (-1 if lane.seat else 1) if terminated else 0)
        observation, info = self._observe()
        return observation, reward, terminated, lane.done and not terminated, info

    def action_masks(self) -> NDArray[np.int8]:
        """Return 1 for each action that the learner may take now, and 0 for the others."""
        self._started()
        return self._mask.copy()

    def view(self) -> View:
        """Return what the learner may know, which is what a bowers bot takes."""
        lane = self._started()
        return view(lane.state(), lane.seat)

    @override
    def render(self) -> Any:
        """Show the table as the learner sees it."""
        return render_view(self.view, self.render_mode)

    def __copy__(self) -> LearnerEnv:
        # The copy shares the opponent, and has a game of its own.
        return copy.deepcopy(self, {id(self._opponent): self._opponent})

    def _started(self) -> Lane:
        if self._lane is None:
            raise RuntimeError("there is no game under way: call reset() first")
        return self._lane

    def _observe(self) -> tuple[NDArray[np.float32], dict[str, Any]]:
        observation, self._mask = self.encoding._encode(self.view())
        if self.render_mode == "human":
            self.render()
        return observation, {"action_mask": self._mask.copy()}

    def _forfeit(self) -> float:
        rules = self.encoding.rules
        worst = max_margin(rules) if self._by_hand else 1.0
        return worst if worst < math.inf else float(rules.target)


class _NoPixelsError(ValueError, TypeError):
    """Stable-Baselines3 asks for pixels first, and does without them only after a TypeError."""


def _named(name: str, opponent: Bot | None = None, **options: Any) -> LearnerEnv:
    """Make a registered environment. Any option that is not one of ``env``'s is a setting."""
    if options.get("render_mode") == "rgb_array":
        raise _NoPixelsError("there is no render_mode='rgb_array': use 'ansi' or 'human'")
    rules, own = split_options(name, options, "episode", "canonical_suits", "render_mode")
    return env(rules, opponent=HeuristicBot() if opponent is None else opponent, **own)


# `gymnasium.make` looks here for the modes that it can collect in a list, as in "ansi_list".
_named.metadata = LearnerEnv.metadata  # type: ignore[attr-defined]

for _id, _name in environment_ids():
    gymnasium.register(_id, f"{__name__}:_named", kwargs={"name": _name})
