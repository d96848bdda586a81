import copy
import gc
import json
import pickle
import random
import subprocess
import sys
from collections import Counter

import pytest

pytest.importorskip("pyspiel")

import attrs
import numpy as np
import pyspiel
from open_spiel.python import observation, rl_environment

import bowers
from bowers import variants
from bowers.adapters.encoding import Encoding
from bowers.adapters.openspiel import as_bot, load_game, state_of
from bowers.bots import RandomBot
from bowers.rules import CallRound, Points, TrickPlay
from tests.adapters.rulesets import (
    Dithering,
    Endless,
    MakerDraws,
    Tiny,
    Wager,
    each_ruleset,
    hand_with_twin,
)
from tests.helpers import ROOT, dealt, play


def replay(game, actions):
    state = game.new_initial_state()
    for action in actions:
        state.apply_action(action)
    return state


def mirror(state):
    """Make the OpenSpiel state of a one-hand game."""
    rules, game = state.rules, load_game(state.rules)
    cards = [sorted(rules.deck).index(card) for card in deck_of(state)]
    moves = [rules.all_moves.index(decision.move) for decision in bowers.history(state)]
    return replay(game, cards[: game.max_chance_nodes_in_history()] + moves)


def deck_of(state):
    return bowers.parse_cards(json.loads(bowers.dumps(state))["hands"][0]["deck"])


def random_states(game, rng):
    state = game.new_initial_state()
    yield state
    while not state.is_terminal():
        state = state.child(rng.choice(state.legal_actions()))
        yield state


def every_state(state):
    yield state
    for action in state.legal_actions():
        yield from every_state(state.child(action))


def experience(state, player):
    """List a player's information state and action at each of their turns, from the start."""
    earlier, turns = state.get_game().new_initial_state(), []
    for action in state.history():
        if earlier.current_player() == player:
            turns.append((earlier.information_state_string(), action))
        earlier.apply_action(action)
    return turns


def ordered_hearts(rules=None, moves="order-up, discard 9H, play AH"):
    holdings = {"nondealer": "AH KH QH JH 9S", "dealer": "JD 9C TC QC KC", "upcard": "9H"}
    return mirror(play(dealt(rules or bowers.FiveCard(), **holdings), moves))


@each_ruleset
def test_openspiel_accepts_the_game(variant):
    pyspiel.random_sim_test(load_game(variant()), num_sims=3, serialize=True, verbose=False)


def test_chance_deals_one_card_at_a_time_without_replacement():
    state = replay(load_game(Tiny()), [2])
    assert state.chance_outcomes() == [(0, 1 / 3), (1, 1 / 3), (3, 1 / 3)]
    names = [state.action_to_string(action) for action in state.legal_actions()]
    assert (str(state), names) == ("deal AH", ["deal JD", "deal JH", "deal AS"])


def test_returns_are_the_margin_of_points():
    tricks = "play JH, play JD, play AH, play 9C, play KH, play TC, play QH, play QC, play 9S"
    state = ordered_hearts(moves=f"order-up, discard 9H, {tricks}")
    assert state.returns() == [0, 0]
    state.apply_action(Encoding(bowers.FiveCard()).action("play KC"))
    assert (state.is_terminal(), state.returns()) == (True, [2, -2])


def test_a_passed_out_hand_is_worth_nothing():
    state = ordered_hearts(bowers.FiveCard(stick_the_dealer=False), "pass, pass, pass, pass")
    assert (state.is_terminal(), state.returns()) == (True, [0, 0])


def test_an_endless_hand_is_void_at_the_greatest_length():
    game = load_game(Endless())
    *_, end = random_states(game, random.Random(0))
    assert (len(end.history()), end.returns()) == (11 + game.max_game_length(), [0, 0])


@each_ruleset
def test_nothing_given_to_a_player_depends_on_unseen_cards(variant):
    def given(state, player):
        strings = state.information_state_string(player), state.observation_string(player)
        tensors = state.observation_tensor(player), state.information_state_tensor(player)
        return *strings, *tensors, state.legal_actions(player)

    told_apart = 0
    for player, *states in hand_with_twin(variant(), random.Random(4)):
        one, other = map(mirror, states)
        assert given(one, player) == given(other, player)
        told_apart += given(one, 1 - player) != given(other, 1 - player)
    assert told_apart


def test_information_states_are_views_and_have_perfect_recall_in_a_whole_tree():
    pasts, strings = {}, set()
    for state in every_state(load_game(Tiny()).new_initial_state()):
        for player in (0, 1):
            string, past = state.information_state_string(player), experience(state, player)
            assert pasts.setdefault(string, past) == past
            strings.add((string, bowers.view(state_of(state), player)))
    assert len(strings) == len(pasts) == len({view for _, view in strings}) > 500


def test_the_order_of_a_players_own_discards_is_recalled():
    rules = variants.Draw()
    one = ordered_hearts(rules, "order-up, discard 9H, discard 9S, discard QH, draw")
    other = ordered_hearts(rules, "order-up, discard 9H, discard QH, discard 9S, draw")
    assert one.information_state_string(0) != other.information_state_string(0)
    assert one.information_state_string(1) == other.information_state_string(1)


@each_ruleset
def test_a_resampled_state_has_a_true_history_that_the_player_lived_alike(variant):
    game, rng, changed = load_game(variant()), random.Random(5), 0
    for state in random_states(game, rng):
        player = rng.randrange(2)
        string = state.information_state_string(player) if rng.random() < 0.5 else None
        twin = state.resample_from_infostate(player, rng.random)
        again = replay(game, twin.history())
        assert twin.serialize().split("__dict__")[0] == again.serialize().split("__dict__")[0]
        assert (str(twin), twin.legal_actions()) == (str(again), again.legal_actions())
        for side in (0, 1):
            assert twin.information_state_string(side) == again.information_state_string(side)
        string = string or state.information_state_string(player)
        assert again.information_state_string(player) == string
        assert experience(again, player) == experience(state, player)
        changed += twin.history() != state.history()
    assert changed > 15


def test_resampling_is_uniform_and_depends_only_on_the_sampler():
    game = load_game(Tiny())
    rng, state, other = random.Random(0), replay(game, [0, 1, 2]), replay(game, [0, 3, 1])
    counts = Counter(str(state.resample_from_infostate(0, rng.random)) for _ in range(600))
    assert len(counts) == 6
    assert all(65 < count < 135 for count in counts.values())
    twins = [
        each.resample_from_infostate(0, pyspiel.UniformProbabilitySampler(7, 0.0, 1.0))
        for each in (state, other)
    ]
    assert twins[0].history() == twins[1].history()


@pytest.mark.parametrize(
    "duplicate",
    [
        copy.copy,
        copy.deepcopy,
        lambda state: pickle.loads(pickle.dumps(state)),
        lambda state: state.get_game().deserialize_state(state.serialize()),
    ],
)
def test_a_copy_plays_on_by_itself(duplicate):
    state = ordered_hearts(bowers.FiveCard(target=3))
    before, twin = state.information_state_string(0), duplicate(state)
    assert (twin.history(), state_of(twin)) == (state.history(), state_of(state))
    twin.apply_action(twin.legal_actions()[0])
    assert "play JD" in twin.information_state_string(0)
    assert state.information_state_string(0) == before


def test_states_load_in_a_fresh_process():
    plain, custom = ordered_hearts(bowers.FiveCard(target=3)), ordered_hearts(Wager(), "pass")
    texts = [pyspiel.serialize_game_and_state(each.get_game(), each) for each in (plain, custom)]
    code = (
        "import pickle, sys, pyspiel\n"
        "state, texts = pickle.load(sys.stdin.buffer)\n"
        "for each in [state, *(pyspiel.deserialize_game_and_state(text)[1] for text in texts)]:\n"
        "    print(each.get_game(), each)"
    )
    output = subprocess.check_output(
        [sys.executable, "-c", code], input=pickle.dumps((custom, texts)), cwd=ROOT
    )
    lines = [f"{each.get_game()} {each}" for each in (custom, plain, custom)]
    assert output.decode().splitlines() == lines


def test_a_game_string_names_a_built_in_ruleset_and_its_settings():
    text = "bowers(rules=tableau;target:20;with_bowers:false)"
    rules = bowers.Tableau(target=20, with_bowers=False)
    assert state_of(pyspiel.load_game(text).new_initial_state()).rules == rules
    assert str(load_game(rules)) == text
    assert str(pyspiel.load_game("bowers")) == "bowers(rules=five-card)"


def test_rulesets_of_one_name_are_never_confused():
    def namesake(points):
        class Namesake(bowers.FiveCard):
            name = "five-card"

            def score(self, hand):
                return Points(maker=points)

        return Namesake()

    @attrs.frozen(kw_only=True)
    class Odd(bowers.FiveCard):
        name = "a (b, c=1)"
        extra: frozenset = frozenset()

    redefined = [type("Again", (bowers.FiveCard,), {})() for _ in range(2)]
    rulesets = [bowers.FiveCard(), namesake(5), namesake(6), Odd(extra=frozenset("a")), *redefined]
    games = [load_game(rules) for rules in rulesets]
    for rules, game in zip(rulesets, games, strict=True):
        text = pyspiel.serialize_game_and_state(game, replay(game, [0]))
        assert state_of(pyspiel.deserialize_game_and_state(text)[1]).rules == rules
    assert [game.max_utility() for game in games[:3]] == [2, 5, 6]


@pytest.mark.parametrize(
    ("label", "message"),
    [
        ("Tiny@0123", "first pass it to"),
        ("os.system", "neither built in nor installed"),
        ("tableau;target", "should be like"),
        ("tableau;colour:1", "colour"),
        pytest.param("tableau;target:" + "[" * 600 + "]" * 600, "nested", id="nested"),
        pytest.param("tableau;target:" + "[" * 100_000, "nested", id="deeply-nested"),
    ],
)
def test_an_unknown_game_string_is_explained(label, message):
    with pytest.raises(bowers.RulesetError, match=message):
        pyspiel.load_game(f"bowers(rules={label})")


def test_an_illegal_action_is_explained_and_changes_nothing():
    state = ordered_hearts(bowers.FiveCard(illegal_play_penalty=True))
    dealing = replay(state.get_game(), [3])
    *_, over = random_states(state.get_game(), random.Random(0))
    cases = [
        (state, 30, "cannot play 9C: .*hearts were led"),
        (state, 99, "no action 99"),
        (dealing, 3, "cannot deal card 3"),
        (over, 0, "the hand is over"),
    ]
    for each, action, message in cases:
        before = str(each), each.history()
        with pytest.raises(bowers.IllegalMoveError, match=message):
            each.apply_action(action)
        assert (str(each), each.history()) == before


def test_a_phase_must_declare_its_draws_and_its_moves():
    class Greedy(MakerDraws):
        draws = 0

    class Secretive(Dithering):
        def legal_moves(self, table):
            return [bowers.Keep()]

    for phase, message in [(Greedy(), "`draws`"), (Secretive(), "`all_moves`")]:

        class Careless(Tiny):
            def phases(self, phase=phase):
                return CallRound(), phase, TrickPlay()

        with pytest.raises(bowers.RulesetError, match=message):
            replay(load_game(Careless()), [0, 1, 1])


def test_observers_give_the_shared_encoding_and_the_information_state():
    state = ordered_hearts()
    game, view = state.get_game(), bowers.view(state_of(state), 1)
    assert state.observation_tensor(1) == Encoding(view.rules).observe(view).tolist()
    assert state.observation_string(1) == str(view)
    observer = observation.make_observation(game)
    observer.set_from(state, 1)
    assert observer.dict["trump"].tolist() == [0, 0, 1, 0]
    assert game.make_observer({}) is not None
    recalling = observation.make_observation(game, observation.INFO_STATE_OBS_TYPE)
    recalling.set_from(state, 1)
    assert recalling.tensor.tolist() == state.information_state_tensor(1)
    assert recalling.string_from(state, 1) == state.information_state_string()


def test_other_kinds_of_observation_are_not_offered():
    game = load_game(bowers.FiveCard())
    public = pyspiel.IIGObservationType(
        perfect_recall=False, private_info=pyspiel.PrivateInfoType.NONE
    )
    assert observation.make_observation(game, public) is None
    with pytest.raises(ValueError, match="no parameters"):
        observation.make_observation(game, params={"colour": 1})
    with pytest.raises(TypeError, match="player must be an integer"):
        game.new_initial_state().information_state_string()


def test_openspiels_learning_environment_observes_the_game():
    env = rl_environment.Environment(load_game(bowers.FiveCard()))
    seen = env.reset().observations
    assert (len(seen["info_state"][0]), seen["legal_actions"]) == (570 + 15 + 24 + 8, [[0, 1], []])


def test_a_bowers_bot_gets_the_movers_view():
    def bot(view, rng):
        views.append(view)
        return view.legal_moves[-1]

    views, state = [], ordered_hearts(moves="order-up")
    player = as_bot(bot, random.Random(0))
    player.restart_at(state)
    assert state.action_to_string(player.step(state)) == "discard 9H"
    assert views == [bowers.view(state_of(state), 1)]
    with pytest.raises(bowers.RulesetError, match="the deal is unfinished"):
        player.step(state.get_game().new_initial_state())


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: load_game("five-card"), "must be a Ruleset"),
        (lambda: state_of(pyspiel.load_game("euchre").new_initial_state()), "from load_game"),
        (lambda: as_bot("expert", random.Random(0)), "must be callable"),
        (lambda: as_bot(print, 0), "random.Random"),
    ],
)
def test_a_wrong_argument_is_named(call, message):
    with pytest.raises(TypeError, match=message):
        call()


@pytest.mark.parametrize(
    "rules", [bowers.FiveCard(), bowers.Tableau(target=20, house_rules=["joker"]), Wager()]
)
def test_a_game_loaded_again_by_its_short_name_keeps_its_rules(rules):
    """This is what Shimmy does at each reset, with the parameters only if it was given them."""
    game = load_game(rules)
    name = game.get_type().short_name
    for again in (pyspiel.load_game(name), pyspiel.load_game(name, game.get_parameters())):
        assert (str(again), state_of(again.new_initial_state()).rules) == (str(game), rules)
    assert str(pyspiel.load_game("bowers")) == "bowers(rules=five-card)"


@pytest.mark.parametrize("rng", [random.Random(1), np.random.default_rng(1)])
def test_a_bot_pickles_with_its_generator(rng):
    state, bot = ordered_hearts(moves="order-up"), as_bot(RandomBot(), rng)
    bot.step(state)
    twin = pickle.loads(pickle.dumps(bot))
    assert [twin.step(state) for _ in range(12)] == [bot.step(state) for _ in range(12)]


def test_a_state_outlives_the_name_of_its_game():
    state = pyspiel.load_game("bowers(rules=dummy)").new_initial_state()
    gc.collect()
    assert len(state.legal_actions()) == 20


def test_a_ruleset_made_again_gives_a_game_that_obeys_a_changed_global():
    club = {"march": 2}

    class Club(bowers.FiveCard):
        def score(self, hand):
            return Points(maker=club["march"] if hand.maker_tricks == 5 else 1)

    assert load_game(Club()).max_utility() == 2
    club["march"] = 8
    game = load_game(Club())
    assert game.max_utility() == pyspiel.load_game(str(game)).max_utility() == 8
