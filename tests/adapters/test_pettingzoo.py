import copy
import pickle
import random

import pytest

pytest.importorskip("pettingzoo")

import numpy as np
import pettingzoo
from pettingzoo.test import api_test, seed_test
from pettingzoo.utils import TerminateIllegalWrapper

import bowers
from bowers.adapters.pettingzoo import env
from tests.adapters.rulesets import Endless, each_ruleset, hand_with_twin
from tests.adapters.stored.games import Misspelt
from tests.helpers import dealt, each_house, play

AGENTS = ["player_0", "player_1"]


def started(rules, seed=0, state=None, **options):
    game = env(rules, **options)
    game.reset(seed=seed, options={"state": state})
    return game


def run(game, rng, limit=10_000):
    """Play at random, and return what each agent was told."""
    told = []
    for agent in game.agent_iter(limit):
        seen, reward, terminated, truncated, info = game.last()
        told.append((agent, seen["observation"].tobytes(), reward, terminated, truncated, info))
        legal = seen["action_mask"].nonzero()[0]
        game.step(None if terminated or truncated else legal[rng.randrange(len(legal))])
    return told


# PettingZoo excuses only its own card games from the advice against a dictionary with a mask.
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably should be")
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@each_ruleset
def test_pettingzoo_accepts_the_environment(variant):
    api_test(env(variant()), num_cycles=500)
    seed_test(lambda: env(variant()), num_cycles=30)


@each_ruleset
def test_an_episode_is_the_game_of_its_seed(variant):
    rules, rng = variant(), random.Random(0)
    game, state = started(rules, seed=5), bowers.new_game(rules, seed=5)
    while not state.is_over:
        assert game.agent_selection == AGENTS[state.turn]
        assert not any([*game.rewards.values(), *game.terminations.values()])
        player = rng.randrange(2)  # So that an agent often misses some moves.
        seen, view = game.observe(AGENTS[player]), bowers.view(state, player)
        assert game.view(AGENTS[player]) == view
        assert np.array_equal(seen["observation"], game.encoding.observe(view))
        assert np.array_equal(seen["action_mask"], game.encoding.mask(view))
        move = rng.choice(bowers.legal_moves(state))
        state = bowers.apply(state, move)
        game.step(rules.all_moves.index(move))
    ends = {agent: (reward, done, cut) for agent, _, reward, done, cut, _ in run(game, rng)}
    assert ends == {
        AGENTS[state.winner]: (1, True, False),
        AGENTS[1 - state.winner]: (-1, True, False),
    }


def test_a_target_of_one_is_a_single_hand():
    game = started(bowers.Tableau(target=1))
    run(game, random.Random(0))
    assert len(game.view("player_0").results) == 1


def test_masks_are_int8_and_observations_are_the_callers_to_change():
    game = started(bowers.FiveCard())
    first = game.observe("player_0")
    assert (first["action_mask"].dtype, first["observation"].dtype) == (np.int8, np.float32)
    kept = copy.deepcopy(first)
    for array in first.values():
        array[:] = 1
    assert all(np.array_equal(game.observe("player_0")[key], kept[key]) for key in kept)


@each_ruleset
def test_nothing_given_to_an_agent_depends_on_unseen_cards(variant):
    game, compared = env(variant(), render_mode="ansi"), 0
    for player, *states in hand_with_twin(variant(), random.Random(3)):
        if states[0].turn is None:
            continue
        given = []
        for state in states:
            game.reset(options={"state": state})
            arrays = [array.tobytes() for array in game.observe(AGENTS[player]).values()]
            text = game.render() if state.turn == player else None
            given.append((arrays, text, game.infos, game.rewards))
        assert given[0] == given[1]
        compared += 1
    assert compared > 10


def test_resets_after_a_seeded_one_continue_its_sequence():
    def first_hands(seed):
        game, hands = started(bowers.FiveCard(), seed=seed), []
        for _ in range(4):
            hands.append(game.view("player_0").hand)
            game.reset()
        return hands

    assert first_hands(0) == first_hands(np.int64(0))
    assert len({*first_hands(0), *first_hands(1), *first_hands(-1)}) == 12


def test_unseeded_environments_deal_differently():
    tables = [started(bowers.Tableau(), seed=None) for _ in range(2)]
    assert tables[0].view("player_0") != tables[1].view("player_0")


@pytest.mark.parametrize("rules", [bowers.FiveCard(stick_the_dealer=False), Endless()], ids=repr)
def test_endless_passing_is_truncated(rules):
    game = started(rules)
    for _ in range(1000):
        assert not any(game.truncations.values())
        game.step(0)
    assert [told[2:5] for told in run(game, None)] == [(0, False, True)] * 2
    game.reset()
    game.step(0)
    assert not any(game.truncations.values())


def test_a_game_that_keeps_scoring_is_not_truncated():
    told = run(started(bowers.FiveCard(), max_idle_moves=14), random.Random(0))
    assert len(told) > 50
    assert told[-1][3:5] == (True, False)


def test_a_game_that_runs_out_of_decks_is_truncated():
    rules = bowers.FiveCard()
    assert run(started(rules, state=dealt(rules)), random.Random(0))[-1][2:5] == (0, False, True)


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_copy_plays_on_alike_and_by_itself(duplicate):
    game = started(bowers.Dummy(target=4))
    run(game, random.Random(0), limit=25)
    twin = duplicate(game)
    for _ in range(2):
        assert run(twin, random.Random(1)) == run(game, random.Random(1))
        twin.reset()
        game.reset()


def facing_a_trump_lead(rules):
    start = dealt(rules, nondealer="AH KH QH TH 9S", dealer="JD 9C TC QC KC", upcard="9H")
    return started(rules, state=play(start, "order-up, discard 9H, play AH"))


@pytest.mark.parametrize(
    ("action", "error", "message"),
    [
        (0, bowers.IllegalMoveError, "cannot pass: in the play phase you may play JD"),
        (30, bowers.RevokeError, "cannot play 9C: .*hearts were led"),
        (54, bowers.IllegalMoveError, "no action 54"),
        (None, TypeError, "an action must be an integer, not None"),
    ],
)
def test_an_illegal_action_is_explained_and_changes_nothing(action, error, message):
    game = facing_a_trump_lead(bowers.FiveCard())
    before = game.view("player_1")
    with pytest.raises(error, match=message):
        game.step(action)
    assert (game.agent_selection, game.view("player_1")) == ("player_1", before)


def test_a_revoke_is_penalised_if_the_ruleset_says_so():
    game = facing_a_trump_lead(bowers.FiveCard(illegal_play_penalty=True, target=1))
    game.step(game.encoding.action("play 9C"))
    assert game.rewards == {"player_0": 1, "player_1": -1}


def test_rendering_shows_the_selected_agents_view(capsys):
    rules = bowers.FiveCard()
    start = bowers.new_game(rules, seed=0)
    views = [bowers.view(start, 0), bowers.view(play(start, "pass"), 1)]
    assert started(rules, render_mode="ansi").render() == str(views[0])
    started(rules, render_mode="human").step(0)
    assert capsys.readouterr().out == f"{views[0]}\n\n{views[1]}\n\n"
    with pytest.warns(UserWarning, match="render_mode"):
        assert started(rules).render() is None


def test_an_environment_must_be_reset_before_and_after_an_episode():
    game = env(bowers.FiveCard(target=1))
    for use in (lambda: game.step(0), lambda: game.observe("player_0"), game.render):
        with pytest.raises(RuntimeError, match=r"call reset\(\)"):
            use()
    with pytest.raises(AttributeError, match=r"until reset\(\) is called"):
        game.last()
    game.reset(seed=0)
    run(game, random.Random(0))
    with pytest.raises(RuntimeError, match="has ended"):
        game.step(None)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"render_mode": "rgb_array"}, ValueError, "'ansi', 'human' or None"),
        ({"max_idle_moves": 0}, ValueError, "at least 1"),
        ({"seed": "7"}, TypeError, "seed must be an integer"),
        ({"state": "pass"}, TypeError, "must be a State"),
        ({"state": dealt(bowers.Dummy())}, bowers.RulesetError, "the state is of Dummy"),
        ({"state": bowers.new_game(bowers.FiveCard(), decks=[])}, bowers.RulesetError, "to move"),
    ],
)
def test_bad_options_are_named(options, error, message):
    with pytest.raises(error, match=message):
        started(bowers.FiveCard(), **options)


@each_house
def test_house_rules_are_played_to_the_end_in_canonical_suits(rules):
    game = started(rules, canonical_suits=True)
    assert sorted(told[2] for told in run(game, random.Random(0))[-2:]) == [-1, 1]


@pytest.mark.parametrize("flags", ["truncations", "terminations"])
def test_a_wrapper_may_end_an_episode(flags):
    game = started(bowers.FiveCard())
    game.step(0)
    getattr(game, flags).update(dict.fromkeys(AGENTS, True))
    assert [told[0] for told in run(game, None)] == ["player_1", "player_0"]
    assert game.agents == []


def test_each_ruleset_is_registered_and_takes_its_settings():
    for name in bowers.ruleset_names():
        assert pettingzoo.spec("aec", f"bowers/{name}-v0").namespace == "bowers"
    game = pettingzoo.make(
        "aec", "bowers/dummy-v0", target=3, house_rules=["joker"], render_mode="ansi"
    )
    assert game.encoding.rules == bowers.Dummy(target=3, house_rules=["joker"])
    assert game.render_mode == "ansi"


def test_a_wrong_agent_or_ruleset_is_named():
    with pytest.raises(ValueError, match="'player_0' or 'player_1', not 0"):
        started(bowers.FiveCard()).observe(0)
    with pytest.raises(TypeError, match=r"write FiveCard\(\)"):
        env(bowers.FiveCard)


def test_no_mask_offers_a_move_once_the_episode_is_truncated_or_forfeited():
    truncated = env(bowers.FiveCard(), max_idle_moves=1)
    forfeited = TerminateIllegalWrapper(env(bowers.FiveCard()), illegal_reward=-1)
    for game, action in [(truncated, 0), (forfeited, 30)]:
        game.reset(seed=0)
        game.last()
        game.step(action)
        assert not any(game.observe(agent)["action_mask"].any() for agent in game.possible_agents)


def test_rules_with_ignored_code_are_refused():
    with pytest.raises(bowers.RulesetError, match="revoke_points"):
        env(Misspelt())
