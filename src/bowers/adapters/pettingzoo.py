"""Any ruleset as a PettingZoo environment. It needs the extra ``pettingzoo``.

Importing this module registers an id for each named ruleset, such as ``bowers/five-card-v0``.
"""

from __future__ import annotations

import copy
from collections.abc import Mapping
from random import Random
from typing import Any, Final, Literal, NoReturn, SupportsIndex, final

from typing_extensions import override

from bowers._core.arguments import quote, redefinition, whole_number
from bowers._core.errors import RulesetError, needing_extra
from bowers._game.start import new_game
from bowers._game.state import State, apply
from bowers._rules.ruleset import Ruleset, for_new_game
from bowers._views.view import View, view
from bowers.adapters._options import (
    RENDER_MODES,
    check_choice,
    environment_ids,
    render_view,
    split_options,
)

with needing_extra("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv, register  # type: ignore[import-untyped]

    from bowers.adapters.encoding import Encoding

__all__ = ["Environment", "env"]

_AGENTS: Final = ("player_0", "player_1")
_SET_BY_RESET = ("agents", "agent_selection", "rewards", "terminations", "truncations", "infos")


def env(
    rules: Ruleset,
    *,
    render_mode: Literal["ansi", "human"] | None = None,
    max_idle_moves: int = 1000,
    canonical_suits: bool = False,
) -> Environment:
    """Return an AEC environment whose episode is a game, worth 1 to win and -1 to lose.

    >>> game = env(FiveCard(target=1))
    >>> game.reset(seed=7)
    >>> game.agent_selection, game.observe("player_0")["action_mask"].nonzero()[0].tolist()
    ('player_0', [0, 1])

    Args:
        rules: The variant and its settings. With ``target=1`` an episode is one scored hand.
        render_mode: With ``"ansi"``, ``render`` returns the table as text. With ``"human"``
            it is printed, and again after every move.
        max_idle_moves: An episode is truncated after this many moves in a row leave the
            scores unchanged, as when every hand is passed out.
        canonical_suits: Whether the encoding renames the suits.
    """
    return Environment(rules, render_mode, max_idle_moves, canonical_suits)


@final
class Environment(AECEnv):  # type: ignore[misc]
    """A game between ``player_0`` and ``player_1``. Get one from :func:`env`.

    It can be copied and pickled at any point, and the copy plays on by itself.

    Attributes:
        encoding: What the action ids and observations mean.
    """

    def __init__(
        self,
        rules: Ruleset,
        render_mode: str | None,
        max_idle_moves: int,
        canonical_suits: bool,
    ) -> None:
        super().__init__()
        rules, _ = for_new_game(rules)
        self.encoding = Encoding(rules, canonical_suits=canonical_suits)
        self.metadata = {
            "name": f"bowers_{rules.name.replace('-', '_')}_v0",
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        check_choice(render_mode, "render_mode", *RENDER_MODES, None)
        if whole_number(max_idle_moves, "max_idle_moves") < 1:
            raise ValueError(f"max_idle_moves must be at least 1, not {quote(max_idle_moves)}")
        self.render_mode = render_mode
        self.possible_agents = list(_AGENTS)
        # Each agent has spaces of its own, because each space has its own generator.
        actions = len(rules.all_moves)
        self.action_spaces: dict[str, spaces.Discrete[np.int64]] = {
            agent: spaces.Discrete(actions) for agent in _AGENTS
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-1, 1, (self.encoding.size,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in _AGENTS
        }
        self._max_idle_moves = max_idle_moves
        self._idle_moves = 0
        self._seeds: Random | None = None
        self._game: State | None = None

    @override
    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        """Return the space of action ids."""
        return self.action_spaces[_AGENTS[_player(agent)]]

    @override
    def observation_space(self, agent: str) -> spaces.Dict:
        """Return the space of what ``observe`` gives."""
        return self.observation_spaces[_AGENTS[_player(agent)]]

    @override
    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Start an episode.

        Args:
            seed: Deals as :func:`bowers.new_game` does, and fixes the games of the later
                resets that have no seed. Until one is given, every game has a secret seed.
            options: Under ``"state"``, a game in progress to play on instead. Other keys
                are ignored.
        """
        given = None if options is None else options.get("state")
        if given is not None:
            self._check_start(given)
        if seed is not None:
            seed = whole_number(seed, "seed")
            self._seeds = Random(f"bowers {seed}")
        elif self._seeds is not None:
            seed = self._seeds.getrandbits(128)
        game = new_game(self.encoding.rules, seed=seed) if given is None else given
        self.agents = list(_AGENTS)
        self.rewards = dict.fromkeys(_AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(_AGENTS, 0.0)
        self.terminations = dict.fromkeys(_AGENTS, False)
        self.truncations = dict.fromkeys(_AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in _AGENTS}
        self._idle_moves = 0
        self._arrive(game)

    @override
    def step(self, action: SupportsIndex | None) -> None:
        """Make the selected agent's move. Once the episode has ended, each takes ``None``.

        Raises:
            IllegalMoveError: If the action is not legal, in which case nothing changes. A
                revoke is penalised instead if the ruleset says so.
        """
        before = self._started()
        if not self.agents:
            raise RuntimeError("the episode has ended: call reset() to start another")
        agent = self.agent_selection
        if self._is_done(agent):
            self._was_dead_step(action)
            return
        move = self.encoding.move(action, self.view(agent))  # type: ignore[arg-type]
        game = apply(before, move, player=before.turn)
        self._idle_moves = self._idle_moves + 1 if game.scores == before.scores else 0
        if game.winner is not None:
            self.rewards = {_AGENTS[p]: 1.0 if p == game.winner else -1.0 for p in (0, 1)}
            self._accumulate_rewards()
            self.terminations = dict.fromkeys(_AGENTS, True)
        elif self._idle_moves >= self._max_idle_moves or game.awaiting_deck:
            self.truncations = dict.fromkeys(_AGENTS, True)
        self._arrive(game)

    @override
    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """Return an agent's ``"observation"`` and ``"action_mask"``, as new arrays."""
        observation, mask = self.encoding._encode(self.view(agent))
        if self._is_done(agent):
            mask[:] = 0
        return {"observation": observation, "action_mask": mask}

    def view(self, agent: str) -> View:
        """Return what an agent may know, which is what a bowers bot takes."""
        return view(self._started(), _player(agent))

    @override
    def render(self) -> str | None:
        """Show the table as the selected agent sees it, with no other card."""
        self._started()
        return render_view(lambda: self.view(self.agent_selection), self.render_mode)

    @override
    def close(self) -> None:
        """Do nothing, since the environment holds no resources."""

    def __copy__(self) -> Environment:
        # A shallow copy would share the dictionaries that a step changes.
        return copy.deepcopy(self)

    def __getattr__(self, name: str) -> NoReturn:
        advice = " until reset() is called" if name in _SET_BY_RESET else ""
        raise AttributeError(f"the environment has no attribute {name!r}{advice}")

    def _is_done(self, agent: str) -> bool:
        # A wrapper may have set these, and an agent that has left is in neither.
        return bool(self.terminations.get(agent, True) or self.truncations[agent])

    def _started(self) -> State:
        if self._game is None:
            raise RuntimeError("there is no game yet: call reset() first")
        return self._game

    def _arrive(self, game: State) -> None:
        self._game = game
        self.agent_selection = _AGENTS[game.turn or 0]
        if self.render_mode == "human":
            self.render()

    def _check_start(self, state: object) -> None:
        if not isinstance(state, State):
            raise TypeError(f"the option 'state' must be a State, not {quote(state)}")
        if state.rules != self.encoding.rules:
            raise RulesetError(
                redefinition(state.rules, [self.encoding.rules])
                or f"this plays {self.encoding.rules!r}, but the state is of {state.rules!r}"
            )
        if state.turn is None:
            raise RulesetError("the option 'state' must be a game in which somebody is to move")


def _player(agent: str) -> int:
    if agent not in _AGENTS:
        raise ValueError(f"agent must be 'player_0' or 'player_1', not {quote(agent)}")
    return _AGENTS.index(agent)


def _named(name: str, **options: Any) -> Environment:
    """Make a registered environment. Any option that is not one of ``env``'s is a setting."""
    rules, own = split_options(name, options, "render_mode", "max_idle_moves", "canonical_suits")
    return env(rules, **own)


for _id, _name in environment_ids():
    register("aec", _id, f"{__name__}:_named", kwargs={"name": _name})
