import copy
import pickle
import threading

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import bowers
from bowers.adapters.gymnasium import env
from bowers.adapters.vector import VectorEnv
from bowers.bots import RandomBot
from tests.adapters.rulesets import Wager
from tests.helpers import HOUSE


def finish(table):
    """Take the last legal action until the episode ends, and return what each step gave."""
    steps = []
    while not steps or not any(steps[-1][2:4]):
        steps.append(table.step(table.action_masks().nonzero()[0][-1]))
    return steps


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", bowers.ruleset_names())
def test_gymnasium_accepts_each_registered_environment(name):
    check_env(gymnasium.make(f"bowers/{name}-v0", opponent=RandomBot()).unwrapped)


@pytest.mark.parametrize("rules", [*HOUSE, Wager()], ids=lambda rules: rules.name)
def test_gymnasium_accepts_house_rules_and_plug_ins(rules):
    table = env(rules, opponent=RandomBot(), episode="hand", canonical_suits=True)
    check_env(table, skip_render_check=True)


def test_a_registered_environment_takes_settings_and_options():
    table = gymnasium.make("bowers/dummy-v0", target=1, house_rules=["joker"], episode="hand")
    _, info = table.reset(seed=0)
    assert table.unwrapped.encoding.rules == bowers.Dummy(target=1, house_rules=["joker"])
    assert np.array_equal(table.get_wrapper_attr("action_masks")(), info["action_mask"])


@pytest.mark.parametrize("episode", ["game", "hand"])
def test_the_last_step_pays_the_learner_in_either_seat(episode):
    table, seats = env(bowers.Dummy(target=3), opponent=RandomBot(), episode=episode), set()
    for seed in range(6):
        table.reset(seed=seed)
        *earlier, (observation, reward, terminated, truncated, _) = finish(table)
        view = table.view()
        margin = view.scores[view.player] - view.scores[1 - view.player]
        assert reward == (margin if episode == "hand" else np.sign(margin)) != 0
        assert (terminated, truncated, any(step[1] for step in earlier)) == (True, False, False)
        assert np.array_equal(observation, table.encoding.observe(view))
        seats.add(view.player)
    assert seats == {0, 1}


@pytest.mark.parametrize(("episode", "worst"), [("game", -1), ("hand", -4)])
def test_an_illegal_action_forfeits_the_episode_and_says_why(episode, worst):
    table = env(bowers.Dummy(), opponent=RandomBot(), episode=episode)
    table.reset(seed=0)
    with pytest.raises(bowers.IllegalMoveError, match="no action 99"):
        table.step(99)
    _, reward, terminated, _, info = table.step(table.action_masks().argmin())
    assert (reward, terminated, info["illegal_action"][:6]) == (worst, True, "cannot")
    with pytest.raises(RuntimeError, match=r"call reset\(\)"):
        table.step(0)


def test_endless_passing_is_truncated():
    table = env(bowers.FiveCard(stick_the_dealer=False), opponent=lambda view, rng: bowers.Pass())
    table.reset(seed=0)
    ends = [table.step(0)[1:4] for _ in range(500)]
    assert ends == [(0, False, False)] * 499 + [(0, False, True)]


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda table: pickle.loads(pickle.dumps(table))]
)
def test_a_copy_plays_on_alike_and_by_itself(duplicate):
    table = env(bowers.FiveCard(target=2), opponent=RandomBot(), render_mode="ansi")
    table.reset(seed=3)
    twin = duplicate(table)
    assert len(finish(twin)) == len(finish(table))
    assert twin.render() == str(table.view())


def test_a_shallow_copy_shares_an_opponent_that_cannot_be_copied():
    class Network:
        def __init__(self):
            self.lock, self.calls = threading.Lock(), 0

        def __call__(self, view, rng):
            self.calls += 1
            return view.legal_moves[0]

    one, other = Network(), Network()
    twin = copy.copy(env(bowers.FiveCard(target=1), opponent=one))
    twin.reset(seed=0)
    finish(twin)
    copy.copy(VectorEnv(bowers.FiveCard(), 8, seed=0, opponent=other)).reset()
    assert one.calls > 0 < other.calls


@pytest.mark.filterwarnings("ignore:.*not in the possible render_modes")
def test_asking_for_pixels_is_the_type_error_after_which_stable_baselines_asks_for_none():
    with pytest.raises(TypeError, match="render_mode='rgb_array'") as caught:
        gymnasium.make("bowers/five-card-v0", render_mode="rgb_array")
    assert isinstance(caught.value, ValueError)  # As it was in 1.1.


@pytest.mark.filterwarnings("error")
def test_gymnasium_collects_frames_of_text():
    table = gymnasium.make("bowers/five-card-v0", render_mode="ansi_list")
    table.reset(seed=0)
    first = str(table.unwrapped.view())
    table.step(table.unwrapped.action_masks().argmax())
    assert table.render() == [first, str(table.unwrapped.view())]
