import asyncio
import copy
import hashlib
import pickle
import threading

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env

import bowers
from bowers.adapters.gymnasium import env
from bowers.adapters.vector import VectorEnv
from bowers.bots import ExpertBot, GradedBot, RandomBot
from tests.adapters.rulesets import Wager
from tests.adapters.stored.games import Misspelt
from tests.helpers import HOUSE


def finish(game):
    """Take the last legal action until the episode ends, and return what each step gave."""
    steps = []
    while not steps or not any(steps[-1][2:4]):
        steps.append(game.step(game.action_masks().nonzero()[0][-1]))
    return steps


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", bowers.ruleset_names())
def test_gymnasium_accepts_each_registered_environment(name):
    check_env(gymnasium.make(f"bowers/{name}-v0", opponent=RandomBot()).unwrapped)


@pytest.mark.parametrize("rules", [*HOUSE, Wager()], ids=lambda rules: rules.name)
def test_gymnasium_accepts_house_rules_and_plug_ins(rules):
    game = env(rules, opponent=RandomBot(), episode="hand", canonical_suits=True)
    check_env(game, skip_render_check=True)


def test_a_registered_environment_takes_settings_and_options():
    game = gymnasium.make("bowers/dummy-v0", target=1, house_rules=["joker"], episode="hand")
    _, info = game.reset(seed=0)
    assert game.unwrapped.encoding.rules == bowers.Dummy(target=1, house_rules=["joker"])
    assert np.array_equal(game.get_wrapper_attr("action_masks")(), info["action_mask"])


@pytest.mark.parametrize("episode", ["game", "hand"])
def test_the_last_step_pays_the_learner_in_either_seat(episode):
    game, seats = env(bowers.Dummy(target=3), opponent=RandomBot(), episode=episode), set()
    for seed in range(6):
        game.reset(seed=seed)
        *earlier, (observation, reward, terminated, truncated, _) = finish(game)
        view = game.view()
        margin = view.scores[view.player] - view.scores[1 - view.player]
        assert reward == (margin if episode == "hand" else np.sign(margin)) != 0
        assert (terminated, truncated, any(step[1] for step in earlier)) == (True, False, False)
        assert np.array_equal(observation, game.encoding.observe(view))
        seats.add(view.player)
    assert seats == {0, 1}


@pytest.mark.parametrize(("episode", "worst"), [("game", -1), ("hand", -4)])
def test_an_illegal_action_forfeits_the_episode_and_says_why(episode, worst):
    game = env(bowers.Dummy(), opponent=RandomBot(), episode=episode)
    game.reset(seed=0)
    with pytest.raises(bowers.IllegalMoveError, match="no action 99"):
        game.step(99)
    _, reward, terminated, _, info = game.step(game.action_masks().argmin())
    assert (reward, terminated, info["illegal_action"][:6]) == (worst, True, "cannot")
    assert (info["action_mask"].sum(), game.action_masks().sum()) == (0, 0)
    with pytest.raises(RuntimeError, match=r"call reset\(\)"):
        game.step(0)


def test_endless_passing_is_truncated():
    game = env(bowers.FiveCard(stick_the_dealer=False), opponent=lambda view, rng: bowers.Pass())
    game.reset(seed=0)
    ends = [game.step(0)[1:4] for _ in range(500)]
    assert ends == [(0, False, False)] * 499 + [(0, False, True)]
    assert not game.action_masks().any()


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_copy_plays_on_alike_and_by_itself(duplicate):
    game = env(bowers.FiveCard(target=2), opponent=RandomBot(), render_mode="ansi")
    game.reset(seed=3)
    twin = duplicate(game)
    assert len(finish(twin)) == len(finish(game))
    assert twin.render() == str(game.view())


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
    with pytest.raises(TypeError, match="render_mode='rgb_array'"):
        gymnasium.make("bowers/five-card-v0", render_mode="rgb_array")


@pytest.mark.filterwarnings("error")
def test_gymnasium_collects_frames_of_text():
    game = gymnasium.make("bowers/five-card-v0", render_mode="ansi_list")
    game.reset(seed=0)
    first = str(game.unwrapped.view())
    game.step(game.unwrapped.action_masks().argmax())
    assert game.render() == [first, str(game.unwrapped.view())]


def played(game):
    game.reset(seed=5)
    finish(game.unwrapped)
    return game.unwrapped.view()


@pytest.mark.parametrize(
    ("name", "bot"),
    [
        ("random", RandomBot()),
        (" Level-2", GradedBot(2)),
        ("expert", ExpertBot()),
        ("bowers.bots:RandomBot", RandomBot()),
    ],
)
def test_an_opponent_can_be_named_and_its_spec_written_as_json(name, bot):
    wanted = played(env(bowers.FiveCard(target=2), opponent=bot))
    assert played(env(bowers.FiveCard(target=2), opponent=name)) == wanted
    for opponent in (name, bot):
        text = gymnasium.make("bowers/five-card-v0", target=2, opponent=opponent).spec.to_json()
        assert played(gymnasium.make(EnvSpec.from_json(text))) == wanted


def test_a_spec_never_names_a_bot_with_other_settings():
    game = gymnasium.make("bowers/five-card-v0", opponent=ExpertBot(effort=1))
    assert game.spec.kwargs["opponent"] == ExpertBot(effort=1)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("genius", "no bot 'genius': give random, "),
        ("math:pi", "not a bot"),
        ("equilibrium", "plays only FiveCard"),
    ],
)
def test_a_name_that_gives_no_opponent_is_refused_at_once(name, message):
    with pytest.raises(ValueError, match=message):
        env(bowers.Tableau(), opponent=name)


def test_an_opponent_that_fails_is_blamed_and_a_reset_is_needed():
    def cancelled(view, rng):
        if view.phase == "play":
            raise asyncio.CancelledError
        return view.legal_moves[0]

    game = env(bowers.FiveCard(), opponent=cancelled)
    with pytest.raises(bowers.BotError, match="raised CancelledError"):
        played(game)
    with pytest.raises(RuntimeError, match=r"call reset\(\)"):
        game.step(0)


def test_each_move_is_made_once():
    made = []

    class Counted(bowers.rules.CallRound):
        def apply(self, table, move):
            made.append(move)
            return super().apply(table, move)

    class Counting(bowers.Tableau):
        def phases(self):
            return Counted(), bowers.rules.TrickPlay()

    game = env(Counting(), opponent=lambda view, rng: view.legal_moves[0], episode="hand")
    for _ in range(2):  # The first episode also finds out about the rules.
        made.clear()
        game.reset(seed=0)
        while game.view().phase == "call":
            game.step(game.action_masks().argmax())
    assert made == [event.move for event in game.view().events[1 : len(made) + 1]]
    assert len(made) == 2


def test_rules_with_ignored_code_are_refused():
    with pytest.raises(bowers.RulesetError, match="revoke_points"):
        env(Misspelt(), opponent="random")


@pytest.mark.parametrize("setting", ["target", "house_rules"])
def test_a_deeply_nested_setting_is_refused(setting):
    nested = []
    for _ in range(5000):
        nested = [nested]
    with pytest.raises(bowers.RulesetError, match="nested at most"):
        gymnasium.make("bowers/five-card-v0", **{setting: nested})


@pytest.mark.parametrize(
    ("episode", "digest"), [("game", "4f678930f3f6"), ("hand", "e26102baeec0")]
)
def test_a_seed_gives_the_episodes_that_it_gave_in_1_2(episode, digest):
    def opponent(view, rng):
        return view.legal_moves[int(rng.random() * len(view.legal_moves))]

    game, seen = env(bowers.Dummy(target=3), opponent=opponent, episode=episode), hashlib.sha256()
    for seed in (7, None, None):
        game.reset(seed=seed)
        for observation, reward, *_ in finish(game):
            seen.update(observation.astype("<f4").tobytes() + str(int(reward)).encode())
    assert seen.hexdigest()[:12] == digest
