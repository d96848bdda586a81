"""One hand of any ruleset as an OpenSpiel game. It needs the extra ``openspiel``."""

from __future__ import annotations

import base64
import pickle
from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Any, Final

import attrs
from typing_extensions import override

from bowers._beliefs.sampler import sample
from bowers._core.arguments import check_rng, player_number, quote
from bowers._core.cards import CARDS
from bowers._core.dice import SeededDice
from bowers._core.errors import RulesetError, needing_extra
from bowers._core.generators import NumPyGenerator
from bowers._core.moves import Move
from bowers._game.state import State
from bowers._game.transcript import moves_of
from bowers._matches.game import name_of
from bowers._rules.ruleset import Ruleset, check_rules
from bowers._views.view import View, view

with needing_extra("openspiel"):
    import numpy as np
    import pyspiel  # type: ignore[import-not-found]

    from bowers.adapters._openspiel.episode import CHANCE, TERMINAL, Episode, Terms, terms_of
    from bowers.adapters._openspiel.labels import label_of, ruleset_of
    from bowers.adapters._openspiel.recall import RecallTensor

__all__ = ["as_bot", "from_policy", "load_game", "state_of"]

_GAME_TYPE: Final = pyspiel.GameType(
    short_name="bowers",
    long_name="Two-handed euchre",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=True,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification={"rules": "five-card"},
)
_NO_ATTRIBUTES: Final = base64.b64encode(pickle.dumps({})).decode()


def load_game(rules: Ruleset) -> pyspiel.Game:
    """Return an OpenSpiel game of one hand, which player 1 deals at 0-0.

    A player's return is their points less their opponent's.

    >>> game = load_game(Dummy())
    >>> str(game), game.max_utility()
    ('bowers(rules=dummy)', 4.0)
    """
    return _Game({"rules": label_of(check_rules(rules))})


def state_of(state: pyspiel.State) -> State:
    """Return the bowers state behind an OpenSpiel one. It awaits a deck until the deal ends.

    >>> state_of(load_game(FiveCard()).new_initial_state()).awaiting_deck
    True
    """
    return State(_hand_of(state).position)


def as_bot(bot: Callable[[View, Random], Move], rng: Random | NumPyGenerator) -> pyspiel.Bot:
    """Return an OpenSpiel bot that gives a bowers bot the view of the player to move."""
    if not callable(bot):
        raise TypeError(f"bot must be a callable (view, rng) -> Move, not {quote(bot)}")
    return _Bot(bot, check_rng(rng))


def from_policy(policy: Any) -> Callable[[View, Random | NumPyGenerator], Move]:
    """Return a bowers bot that draws its moves from an OpenSpiel policy.

    It plays whole games, and either seat. The policy is shown each hand as player 1 would have
    dealt it at 0-0, with the cards that the bot cannot see dealt afresh.

    >>> from open_spiel.python.policy import UniformRandomPolicy
    >>> bot = from_policy(UniformRandomPolicy(load_game(FiveCard())))
    >>> play_game(FiveCard(), (bot, bot), seed=7).is_over
    True
    """
    if not hasattr(policy, "action_probabilities"):
        raise TypeError(f"policy must be an OpenSpiel policy, not {quote(policy)}")
    return _OpenSpielPolicy(policy)


class _Game(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, parameters: Mapping[str, str]) -> None:
        terms = self._terms = terms_of(ruleset_of(parameters["rules"]))
        utility = terms.max_margin or 1.0  # OpenSpiel insists on a range.
        info = pyspiel.GameInfo(
            num_distinct_actions=len(terms.rules.all_moves),
            max_chance_outcomes=len(terms.deck),
            num_players=2,
            min_utility=-utility,
            max_utility=utility,
            utility_sum=0.0,
            max_game_length=terms.max_moves,
        )
        super().__init__(_GAME_TYPE, info, parameters)

    @override
    def new_initial_state(self) -> _State:
        old, self._terms = self._terms, terms_of(self._terms.rules)
        if old is not self._terms and old.limits != self._terms.limits:
            self._terms = old
            raise RulesetError(f"the code of {old.rules.name} has been edited: load the game again")
        return _State(self)

    @override
    def max_chance_nodes_in_history(self) -> int:
        return len(self._terms.places)

    def make_py_observer(self, kind: Any = None, parameters: Any = None) -> _Observer | None:
        """Return the observer of observations or of information states, or else ``None``."""
        if isinstance(kind, dict):  # From C++, with no kind, the parameters come first.
            kind, parameters = None, kind
        if parameters:
            raise ValueError("the observers of bowers take no parameters")
        if kind is None:
            kind = pyspiel.IIGObservationType(perfect_recall=False)
        if not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            return None
        return _Observer(self._terms, kind.perfect_recall)

    @override
    def __reduce__(self) -> tuple[object, ...]:
        # OpenSpiel's own pickles fail in a process that has yet to import this module.
        return load_game, (self._terms.rules,)


class _State(pyspiel.State):  # type: ignore[misc]
    """OpenSpiel clones and serialises each attribute, so a state has only one.

    Some methods repeat what the base class does, to spare a search the trip through C++.
    """

    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self._hand = Episode(game._terms)

    @override
    def current_player(self) -> int:
        return self._hand.player

    @override
    def is_chance_node(self) -> bool:
        return self._hand.player == CHANCE

    @override
    def is_terminal(self) -> bool:
        return self._hand.player == TERMINAL

    @override
    def legal_actions(self, player: int | None = None) -> list[int]:
        if player is None or player == self._hand.player:
            return self._hand.legal_actions()
        return list(super().legal_actions(player))

    @override
    def chance_outcomes(self) -> list[tuple[int, float]]:
        outcomes = self._hand.legal_actions() if self.is_chance_node() else []
        return [(outcome, 1 / len(outcomes)) for outcome in outcomes]

    @override
    def returns(self) -> list[float]:
        margin = self._hand.margin()
        return [float(margin), float(-margin)]

    @override
    def information_state_string(self, player: int | None = None) -> str:
        hand = self._hand
        if player is None and hand.player >= 0:
            return hand.recall(hand.player)
        return hand.recall(player_number(player))

    @override
    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> _State:
        dice = SeededDice(float(sampler()).hex().encode(), 0)
        hand = self._hand.resample(player_number(player), dice)
        # Only deserialising sets OpenSpiel's own history without making each move again.
        history = [f"{CHANCE}:{outcome}" for outcome in hand.dealt]
        movers = hand.position.line()
        history += [f"{link.turn}:{move}" for link, move in zip(movers, hand.moves, strict=False)]
        twin: _State = self.get_game().deserialize_state(
            f"history={','.join(history)}\nmove_number={len(history)}\n__dict__={_NO_ATTRIBUTES}"
        )
        twin._hand = hand
        return twin

    def _legal_actions(self, player: int) -> list[int]:
        return self._hand.legal_actions()

    def _apply_action(self, action: int) -> None:
        self._hand.apply(action)

    def _action_to_string(self, player: int, action: int) -> str:
        terms = self._hand.terms
        if player == CHANCE:
            return f"deal {CARDS[terms.deck[action]]}"
        return str(terms.encoding.move(action))

    @override
    def __str__(self) -> str:
        hand = self._hand
        cards = [str(CARDS[hand.terms.deck[outcome]]) for outcome in hand.dealt]
        moves = [str(hand.terms.encoding.move(action)) for action in hand.moves]
        return ", ".join([" ".join(["deal", *cards]), *moves])

    def __copy__(self) -> Any:
        return self.clone()

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()

    @override
    def __reduce__(self) -> tuple[object, ...]:
        return _replay, (self.get_game(), self.history())


class _Observer:
    """What OpenSpiel reads strings and tensors from."""

    def __init__(self, terms: Terms, perfect_recall: bool) -> None:
        self._encoding = terms.encoding
        self._recall = RecallTensor(terms.encoding, terms.max_moves) if perfect_recall else None
        if self._recall is None:
            self.tensor = np.zeros(terms.encoding.size, np.float32)
            self.dict = terms.encoding.split(self.tensor)
        else:
            self.tensor, self.dict = self._recall.tensor, self._recall.parts

    def set_from(self, state: _State, player: int) -> None:
        seen = view(state_of(state), player)
        if self._recall is None:
            self.tensor[:] = self._encoding.observe(seen)
        else:
            self._recall.set_from(seen, state.information_state_string(player))

    def string_from(self, state: _State, player: int) -> str:
        if self._recall is None:
            return str(view(state_of(state), player))
        return state.information_state_string(player)


@attrs.frozen(eq=False)
class _OpenSpielPolicy:
    policy: Any

    @property
    def __name__(self) -> str:
        """What matches call the bot."""
        return name_of(self.policy)

    def __call__(self, view: View, rng: Random | NumPyGenerator) -> Move:
        rng, game = check_rng(rng), load_game(view.rules)
        terms, position = terms_of(view.rules), sample(view, rng)._position
        dealt = [terms.outcomes[position.deal.deck[place]] for place in terms.places]
        state = _replay(game, [*dealt, *map(terms.action, moves_of(position))])
        chances = dict(self.policy.action_probabilities(state))
        return terms.encoding.move(
            rng.choices(list(chances), list(map(float, chances.values())))[0]
        )


class _Bot(pyspiel.Bot):  # type: ignore[misc]
    def __init__(self, bot: Callable[[View, Random], Move], rng: Random) -> None:
        super().__init__()
        self._bot, self._rng = bot, rng

    @override
    def step(self, state: _State) -> int:
        hand = _hand_of(state)
        if hand.player < 0:
            raise RulesetError("a bot cannot move: the deal is unfinished, or the hand is over")
        return hand.terms.encoding.action(self._bot(view(state_of(state), hand.player), self._rng))

    @override
    def restart_at(self, state: _State) -> None:
        """Do nothing, since a bot keeps nothing between moves."""


def _hand_of(state: object) -> Episode:
    if not isinstance(state, _State):
        raise TypeError(f"expected a state of a game from load_game, not {quote(state)}")
    return state._hand


def _replay(game: _Game, history: Iterable[int]) -> _State:
    state = game.new_initial_state()
    for action in history:
        state.apply_action(action)
    return state


pyspiel.register_game(_GAME_TYPE, _Game)
