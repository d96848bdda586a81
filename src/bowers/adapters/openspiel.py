"""One hand of any ruleset as an OpenSpiel game. It needs the extra ``openspiel``."""

from __future__ import annotations

import base64
import functools
import pickle
from collections.abc import Callable, Mapping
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
from bowers._matches.game import check_bot, name_of
from bowers._rules.ruleset import Ruleset, check_rules, for_new_game
from bowers._views.view import View, view

with needing_extra("openspiel"):
    import numpy as np
    import pyspiel  # type: ignore[import-not-found]

    from bowers.adapters._openspiel.hand import CHANCE, TERMINAL, Hand, Terms, replay, terms_of
    from bowers.adapters._openspiel.labels import label_of, renew, ruleset_of
    from bowers.adapters._openspiel.old_texts import provide_old_modules, writer_of
    from bowers.adapters._openspiel.recall import RecallTensor
    from bowers.adapters._openspiel.solvers import tie_policies_to_solvers

__all__ = ["as_bot", "from_policy", "load_game", "state_of"]

_NAME: Final = "bowers"
_DEFAULT_LABEL: Final = "five-card"
_NO_ATTRIBUTES: Final = base64.b64encode(pickle.dumps({})).decode()


def load_game(rules: Ruleset) -> pyspiel.Game:
    """Return an OpenSpiel game of one hand, which player 1 deals at 0-0.

    A player's return is their points less their opponent's.

    >>> game = load_game(Dummy())
    >>> str(game), game.max_utility()
    ('bowers(rules=dummy)', 4.0)
    """
    label_of(check_rules(rules))  # Its stored hands can now be read, even if new ones are refused.
    return _game_of(for_new_game(rules)[0])


def state_of(state: pyspiel.State) -> State:
    """Return the bowers state behind an OpenSpiel one. It awaits a deck until the deal ends.

    >>> state_of(load_game(FiveCard()).new_initial_state()).awaiting_deck
    True
    """
    return State(_hand_of(state).position)


def as_bot(bot: Callable[[View, Random], Move], rng: Random | NumPyGenerator) -> pyspiel.Bot:
    """Return an OpenSpiel bot that gives a bowers bot the view of the player to move."""
    check_bot(bot)
    check_rng(rng)
    return _Bot(bot, rng)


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
    def __init__(self, source: Ruleset | Mapping[str, str]) -> None:
        """Take a ruleset, or the parameters that OpenSpiel has read from a game's string."""
        rules = source if isinstance(source, Ruleset) else ruleset_of(source["rules"])
        terms = self._terms = terms_of(rules)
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
        super().__init__(_game_type(_NAME, _DEFAULT_LABEL), info, {"rules": label_of(rules)})

    @override
    def get_type(self) -> pyspiel.GameType:
        """Return a type whose short name loads these very rules, as Shimmy does at each reset."""
        return _registered_type(self.get_parameters()["rules"])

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
        return _game_of, (self._terms.rules,)


class _State(pyspiel.State):  # type: ignore[misc]
    """OpenSpiel keeps the history, and clones and serialises each attribute beside it.

    So a state has only one, ``cache``, which is made from the history when it is first needed.
    Some methods repeat what the base class does, to spare a search the trip through C++.
    """

    cache: Hand | str = ""  # Text is what a serialised `Hand` comes back as.

    @property
    def _current(self) -> Hand:
        hand = self.cache
        if isinstance(hand, str):
            rules = self.get_game()._terms.rules
            history = [(each.player, each.action) for each in self.full_history()]
            if not history:
                rules, _ = for_new_game(rules)
            hand = replay(rules, history, hand or writer_of(vars(self)))
            self.__dict__ = {"cache": hand}  # An old text's attribute goes.
        return hand

    @override
    def current_player(self) -> int:
        return self._current.player

    @override
    def is_chance_node(self) -> bool:
        return self._current.player == CHANCE

    @override
    def is_terminal(self) -> bool:
        return self._current.player == TERMINAL

    @override
    def legal_actions(self, player: int | None = None) -> list[int]:
        if player is None or player == self._current.player:
            return self._current.legal_actions()
        return list(super().legal_actions(player))

    @override
    def chance_outcomes(self) -> list[tuple[int, float]]:
        outcomes = self._current.legal_actions() if self.is_chance_node() else []
        return [(outcome, 1 / len(outcomes)) for outcome in outcomes]

    @override
    def returns(self) -> list[float]:
        margin = self._current.margin()
        return [float(margin), float(-margin)]

    @override
    def information_state_string(self, player: int | None = None) -> str:
        hand = self._current
        if player is None and hand.player >= 0:
            return hand.recall(hand.player)
        return hand.recall(player_number(player))

    @override
    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> _State:
        dice = SeededDice(float(sampler()).hex().encode(), 0)
        hand = self._current.resample(player_number(player), dice)
        # Only deserialising sets OpenSpiel's own history without making each move again.
        history = [f"{CHANCE}:{outcome}" for outcome in hand.dealt]
        movers = hand.position.line()
        history += [f"{link.turn}:{move}" for link, move in zip(movers, hand.moves, strict=False)]
        twin: _State = self.get_game().deserialize_state(
            f"history={','.join(history)}\nmove_number={len(history)}\n__dict__={_NO_ATTRIBUTES}"
        )
        twin.cache = hand
        return twin

    def _legal_actions(self, player: int) -> list[int]:
        return self._current.legal_actions()

    def _apply_action(self, action: int) -> None:
        self._current.apply(action)

    def _action_to_string(self, player: int, action: int) -> str:
        terms = self._current.terms
        if player == CHANCE:
            return f"deal {CARDS[terms.deck[action]]}"
        return str(terms.encoding.move(action))

    @override
    def __str__(self) -> str:
        hand = self._current
        cards = [str(CARDS[hand.terms.deck[outcome]]) for outcome in hand.dealt]
        moves = [str(hand.terms.encoding.move(action)) for action in hand.moves]
        return ", ".join([" ".join(["deal", *cards]), *moves])

    def __copy__(self) -> Any:
        return self.clone()

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()

    @override
    def __reduce__(self) -> tuple[object, ...]:
        return _restore, (self.get_game(), self.serialize())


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
        rng = check_rng(rng)
        terms, position = terms_of(view.rules), sample(view, rng)._position
        state = _Game(view.rules).new_initial_state()
        state.cache = Hand(terms)
        dealt = [terms.outcomes[position.deal.deck[place]] for place in terms.places]
        for action in [*dealt, *map(terms.action, moves_of(position))]:
            state.apply_action(action)
        chances = dict(self.policy.action_probabilities(state))
        return terms.encoding.move(
            rng.choices(list(chances), list(map(float, chances.values())))[0]
        )


class _Bot(pyspiel.Bot):  # type: ignore[misc]
    def __init__(self, bot: Callable[[View, Random], Move], rng: Random | NumPyGenerator) -> None:
        super().__init__()
        self._bot, self._rng = bot, rng

    @override
    def step(self, state: _State) -> int:
        hand = _hand_of(state)
        if hand.player < 0:
            raise RulesetError("a bot cannot move: the deal is unfinished, or the hand is over")
        move = self._bot(view(state_of(state), hand.player), check_rng(self._rng))
        return hand.terms.encoding.action(move)

    @override
    def restart_at(self, state: _State) -> None:
        """Do nothing, since a bot keeps nothing between moves."""

    @override
    def __reduce__(self) -> tuple[object, ...]:
        return as_bot, (self._bot, self._rng)


def _hand_of(state: object) -> Hand:
    if not isinstance(state, _State):
        raise TypeError(f"expected a state of a game from load_game, not {quote(state)}")
    return state._current


def _restore(game: _Game, text: str) -> _State:
    state: _State = game.deserialize_state(text)
    return state


def _game_of(rules: Ruleset) -> _Game:
    renew(rules)
    return _Game(rules)


def _game_type(name: str, label: str) -> pyspiel.GameType:
    return pyspiel.GameType(
        short_name=name,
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
        parameter_specification={"rules": label},
    )


@functools.cache
def _registered_type(label: str) -> pyspiel.GameType:
    """Register a short name under which OpenSpiel loads a label's rules by default."""
    kind = _game_type(_NAME if label == _DEFAULT_LABEL else f"{_NAME}_{label}", label)
    pyspiel.register_game(kind, _Game)  # A function in its place would crash Python as it exits.
    return kind


_registered_type(_DEFAULT_LABEL)
provide_old_modules()
tie_policies_to_solvers()
