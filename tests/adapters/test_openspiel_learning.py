"""Information-state tensors, policies as bots, house rules and edited rulesets."""

import random
import subprocess
import sys

import pytest

pytest.importorskip("pyspiel")

import numpy as np
import pyspiel
from open_spiel.python import observation, policy

import bowers
from bowers import variants
from bowers.adapters.openspiel import as_bot, from_policy, load_game, state_of
from bowers.bots import RandomBot
from bowers.house_rules import FarmersHand
from bowers.rules import HAND, CallRound, HouseRule, Phase, Points, TrickPlay
from tests.adapters.rulesets import MakerLeads, Tiny
from tests.adapters.test_openspiel import every_state, mirror, ordered_hearts, random_states
from tests.helpers import ROOT, dealt, each_house, play

DIGEST = 8  # The last entries, which the built-in phases must not need.


def test_tensors_and_information_states_match_one_to_one_in_a_whole_tree():
    game = load_game(Tiny())
    observer, pairs = observation.make_observation(game, observation.INFO_STATE_OBS_TYPE), set()
    for state in every_state(game.new_initial_state()):
        for player in (0, 1):
            observer.set_from(state, player)
            pairs.add((bowers.view(state_of(state), player), observer.tensor[:-DIGEST].tobytes()))
    assert len(pairs) == len(dict(pairs)) == len({tensor for _, tensor in pairs}) > 500


def tableau(face_up):
    return mirror(dealt(bowers.Tableau(), nondealer_face_up=face_up))


@pytest.mark.parametrize(
    ("make", "one", "other"),
    [
        (
            lambda moves: ordered_hearts(variants.Draw(), f"order-up, discard 9H, {moves}, draw"),
            "discard 9S, discard QH",
            "discard QH, discard 9S",
        ),
        (tableau, "9C AS", "AS 9C"),
    ],
)
def test_the_tensor_recalls_an_order_that_the_observation_drops(make, one, other):
    one, other = make(one), make(other)
    assert one.observation_tensor(0) == other.observation_tensor(0)
    assert one.information_state_tensor(0)[:-DIGEST] != other.information_state_tensor(0)[:-DIGEST]


class Flashing(Phase):
    """The nondealer shows their card again if the dealer's is a jack, and nothing else changes."""

    name = "flash"

    def begin(self, table):
        if table.cards(HAND[table.dealer])[0].rank is bowers.Rank.JACK:
            table.move_all(HAND[table.nondealer], HAND[table.nondealer], shown=True)


class Flash(Tiny):
    def phases(self):
        return Flashing(), CallRound(), TrickPlay()


def test_the_tensor_tells_apart_whatever_a_plug_in_shows():
    one, other = (mirror(dealt(Flash(), nondealer="AS", dealer=card)) for card in ("JH", "AH"))
    assert one.observation_tensor(0) == other.observation_tensor(0)
    assert one.information_state_tensor(0) != other.information_state_tensor(0)


class Recording(policy.UniformRandomPolicy):
    def action_probabilities(self, state, player_id=None):
        self.state = state
        first, *_, last = state.legal_actions()
        return {first: np.float32(0), last: np.float32(1)}


@pytest.mark.parametrize("dealer", [0, 1])
def test_a_policy_is_shown_the_hand_as_if_player_1_had_dealt(dealer):
    rules = bowers.FiveCard()
    deck = bowers.stack_deck(rules, seed=0, upcard="9H")
    state = play(bowers.new_game(rules, decks=[deck], dealer=dealer, scores=(4, 2)), "pass, pass")
    recording = Recording(load_game(rules))
    move = from_policy(recording)(bowers.view(state, state.turn), np.random.default_rng(0))
    usual = mirror(play(bowers.new_game(rules, decks=[deck]), "pass, pass"))
    assert recording.state.information_state_string() == usual.information_state_string()
    assert recording.state.history() != usual.history()
    assert str(move) == "call S"


def test_a_policy_can_be_entered_in_a_match():
    rules = bowers.Dummy(target=1)
    bot = from_policy(policy.UniformRandomPolicy(load_game(rules)))
    assert (
        bowers.compare(rules, bot, RandomBot(), games=4, seed=0).names[0] == "UniformRandomPolicy"
    )
    with pytest.raises(TypeError, match="an OpenSpiel policy"):
        from_policy(RandomBot())


def test_a_bot_takes_a_numpy_generator():
    state = ordered_hearts(moves="order-up")
    assert as_bot(RandomBot(), np.random.default_rng(0)).step(state) in state.legal_actions()


@each_house
def test_openspiel_accepts_house_rules(rules):
    game = load_game(rules)
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)
    assert state_of(pyspiel.load_game(str(game)).new_initial_state()).rules == rules
    assert game.max_utility() == {"five-card": 2, "tableau": 12}.get(rules.name, 4)


def test_a_game_string_names_house_rules_and_their_settings():
    rules = bowers.FiveCard(target=5, house_rules=["joker", FarmersHand(ace_no_face=True)])
    text = "bowers(rules=five-card;target:5+farmers-hand;ace_no_face:true+joker)"
    assert str(load_game(rules)) == text


def test_a_thrown_in_hand_is_worth_nothing():
    rules = bowers.FiveCard(house_rules=["farmers-hand"])
    state = mirror(play(dealt(rules, nondealer="9C 9D 9H 9S TC"), "throw-in"))
    assert (state.is_terminal(), state.returns()) == (True, [0, 0])


class Stalling(HouseRule):
    amends = (CallRound,)

    def all_moves(self, deck):
        return [bowers.Keep()]

    def apply(self, table, move):
        return table.turn


def test_only_a_house_rule_with_moves_of_its_own_can_lengthen_a_hand():
    games = [load_game(bowers.FiveCard(house_rules=[rule])) for rule in (MakerLeads(), Stalling())]
    assert [game.max_game_length() for game in games] == [15, 515]
    assert state_of(pyspiel.load_game(str(games[0])).new_initial_state()).rules.house_rules == (
        MakerLeads(),
    )


def test_a_game_follows_its_class_when_that_is_edited():
    class Edited(bowers.FiveCard):
        scoring = {0: Points(maker=1)}

    def margin(game):
        *_, end = random_states(game, random.Random(0))
        return end.returns()[state_of(end).maker]

    rules = Edited()
    old = load_game(rules)
    assert margin(old) == 1
    Edited.scoring = {0: Points(defender=1)}
    assert margin(old) == -1
    Edited.scoring = {0: Points(maker=7)}
    for game in (load_game(rules), load_game(Edited()), pyspiel.load_game(str(old))):
        assert (game.max_utility(), margin(game)) == (7, 7)
    with pytest.raises(bowers.RulesetError, match="load the game again"):
        old.new_initial_state()


SOLVER_IS_DROPPED = """
import gc, weakref, pyspiel, bowers
from bowers.adapters.openspiel import from_policy, load_game
from tests.adapters.rulesets import Tiny

def trained():
    solver = pyspiel.CFRSolver(load_game(Tiny()))
    solver.evaluate_and_update_policy()
    return solver.average_policy(), weakref.ref(solver)

policy, solver = trained()
bot = from_policy(policy)
del policy
gc.collect()
assert solver() is not None
assert bowers.compare(Tiny(target=1), bot, bot, games=4, seed=0).win_rate == 0.5
del bot
gc.collect()
assert solver() is None
"""


def test_a_native_solver_lives_as_long_as_the_bot_of_its_policy():
    # In a process of its own, since the fault was a crash.
    subprocess.run([sys.executable, "-c", SOLVER_IS_DROPPED], cwd=ROOT, check=True)
