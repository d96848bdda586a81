import asyncio
import copy
import gc
import pickle
import signal

import attrs
import numpy as np
import pytest

import bowers
from bowers.adapters.encoding import Encoding
from bowers.adapters.vector import VectorEnv
from bowers.bots import RandomBot
from bowers.rules import Points
from tests.adapters.rulesets import (
    DiscardsBesidePiles,
    DiscardsChooseLeader,
    Endless,
    MakerLeads,
    Tiny,
    Wager,
)
from tests.helpers import FURTHER, HOUSE, MAIN
from tests.plugins.stretching import STRETCHING


class LastCardCounts(bowers.FiveCard):
    """Its scoring needs every play of the hand."""

    def score(self, hand):
        return Points(maker=len(hand.moves) - 10, defender=int(hand.moves[-2][0] == hand.maker))


RULESETS = [
    *(cls(target=3) for cls in (*MAIN, *FURTHER, Wager, LastCardCounts)),
    *HOUSE,
    bowers.FiveCard(target=2, house_rules=[MakerLeads()]),
]


def random_actions(batch, rng):
    return (batch.masks * (1 + rng.random(batch.masks.shape))).argmax(axis=1)


def run(env, batch, steps, seed=0):
    rng, batches = np.random.default_rng(seed), [batch]
    for _ in range(steps):
        batches.append(env.step(random_actions(batches[-1], rng)))
    return batches


def as_bytes(batches):
    return [[array.tobytes() for array in batch] for batch in batches]


@pytest.mark.parametrize(
    ("episode", "canonical"), [("game", False), ("game", True), ("hand", True), ("hand", False)]
)
@pytest.mark.parametrize("rules", RULESETS, ids=lambda rules: rules.name)
def test_every_batch_is_the_encoding_of_the_engines_own_views(rules, episode, canonical):
    env = VectorEnv(rules, 2, seed=1 + canonical, episode=episode, canonical_suits=canonical)
    encoding, rng = Encoding(rules, canonical_suits=canonical), np.random.default_rng(0)
    batch = env.reset()
    states = [env.state(0), env.state(1)]
    for _ in range(70 if episode == "game" else 30):
        views = [bowers.view(state, state.turn) for state in states]
        assert batch.players.tolist() == [state.turn for state in states]
        assert np.array_equal(batch.observations, [encoding.observe(view) for view in views])
        assert np.array_equal(batch.masks, [encoding.mask(view) for view in views])
        actions = random_actions(batch, rng)
        batch = env.step(actions)
        for i, view in enumerate(views):
            after = states[i] = bowers.apply(states[i], encoding.move(actions[i], view))
            if episode == "hand":
                done, pay = len(after.results) == 1, after.scores[0] - after.scores[1]
            else:
                done, pay = after.is_over, {0: 1, 1: -1, None: 0}[after.winner]
            assert (batch.done[i], batch.rewards[i].tolist()) == (done, [pay, -pay])
            if done:
                states[i] = env.state(i)
                assert list(bowers.history(states[i])) == []
    assert states == [env.state(0), env.state(1)]


def test_a_seed_fixes_each_games_deals_whatever_the_number_of_games():
    envs = [VectorEnv(bowers.FiveCard(), n, seed=5, episode="hand") for n in (2, 9)]
    dealt = []
    for _ in range(3):
        small, large = (env.reset() for env in envs)
        assert np.array_equal(small.observations, large.observations[:2])
        dealt += [row.tobytes() for row in large.observations]
    assert len(set(dealt)) == 27
    secret = [VectorEnv(bowers.Tableau(), 1).reset().observations for _ in range(2)]
    assert not np.array_equal(*secret)


def test_arrays_are_the_callers_to_keep_and_to_change():
    env, twin = (VectorEnv(bowers.FiveCard(), 3, seed=0, episode="hand") for _ in range(2))
    batch, rng, copies = env.reset(), np.random.default_rng(0), []
    for _ in range(20):
        copies += as_bytes([batch])
        actions = random_actions(batch, rng)
        for array in batch:
            array[:] = 1
        batch = env.step(actions)
    assert as_bytes(run(twin, twin.reset(), 19)) == copies


@pytest.mark.parametrize(
    ("actions", "error", "message"),
    [
        ([0, 1, 4], bowers.IllegalMoveError, "game 2, action 4: cannot call H"),
        ([0, 54, 0], bowers.IllegalMoveError, "game 1, .*no action 54"),
        ([0, -54, 0], bowers.IllegalMoveError, "game 1, .*no action -54"),
        (np.array([0, 0, 2**64 - 1], np.uint64), bowers.IllegalMoveError, "game 2, .*no action"),
        ([0, 0], ValueError, r"shape \(3,\), not \(2,\)"),
        ([0.0, 1.0, 0.0], TypeError, "integers"),
        ([True, True, False], TypeError, "integers"),
    ],
)
def test_a_wrong_action_names_its_game_and_changes_none(actions, error, message):
    env, twin = (VectorEnv(bowers.FiveCard(), 3, seed=0) for _ in range(2))
    batch = env.reset()
    with pytest.raises(error, match=message):
        env.step(actions)
    assert as_bytes(run(env, batch, 3)) == as_bytes(run(twin, twin.reset(), 3))


def test_a_revoke_is_penalised_if_the_ruleset_says_so():
    env = VectorEnv(bowers.Tableau(illegal_play_penalty=True), 1, seed=0, episode="hand")
    *_, batch = run(env, env.reset(), 6)
    while True:
        state = env.state(0)
        view = bowers.view(state, state.turn)
        if revokes := [c for c in view.hand if view.led and bowers.Play(c) not in view.legal_moves]:
            break
        *_, batch = run(env, batch, 1)
    batch = env.step([env.encoding.action(bowers.Play(revokes[0]))])
    assert batch.done[0]
    assert batch.rewards[0, state.turn] == -state.rules.revoke_points


def first_move(view, rng):
    return view.legal_moves[0]


def test_an_opponent_takes_one_seat_which_is_drawn_for_each_episode():
    rules = bowers.FiveCard(target=2)
    env, rng = VectorEnv(rules, 4, seed=0, opponent=first_move), np.random.default_rng(0)
    batch, seats = env.reset(), []
    for _ in range(100):
        states, actions = [env.state(i) for i in range(4)], random_actions(batch, rng)
        before, batch = batch, env.step(actions)
        for i, state in enumerate(states):
            seat = before.players[i]
            assert np.array_equal(
                before.observations[i], env.encoding.observe(bowers.view(state, seat))
            )
            after = bowers.apply(state, rules.all_moves[actions[i]])
            while after.turn == 1 - seat:
                after = bowers.apply(after, bowers.legal_moves(after)[0])
            assert batch.done[i] == after.is_over
            if after.is_over:
                assert batch.rewards[i, after.winner] == 1
                seats.append((seat, batch.players[i]))
            else:
                assert env.state(i) == after
    assert len(set(seats)) == 4


@pytest.mark.parametrize("in_text", [0, 0.2], ids=["moves", "some-text"])
@pytest.mark.parametrize(
    "rules",
    [*RULESETS, DiscardsBesidePiles(), DiscardsChooseLeader(), Tiny(), *(c() for c in STRETCHING)],
    ids=lambda rules: rules.name,
)
def test_both_seats_see_what_the_engine_would_show_them(rules, in_text):
    given = []

    def opponent(view, rng):
        given.append(view)
        move = rng.choice(view.legal_moves)
        return str(move) if rng.random() < in_text else move

    env = VectorEnv(attrs.evolve(rules, target=1000), 1, seed=3, opponent=opponent)
    *batches, last = run(env, env.reset(), 40)
    final, seat = env.state(0), last.players[0]
    views = [bowers.view(step.before, step.player) for step in bowers.history(final)]
    assert len(final.results) > 1
    assert given == [view for view in views if view.player != seat]
    observed = [env.encoding.observe(view) for view in views if view.player == seat]
    assert np.array_equal([batch.observations[0] for batch in batches], observed)


def test_an_opponents_error_comes_with_its_cause_and_the_whole_game():
    given = []

    def tires(view, rng):
        given.append(view)
        if view.results and sum(view.tricks_won) == 2:
            raise KeyError("tired")
        return view.legal_moves[0]

    env = VectorEnv(bowers.FiveCard(), 1, seed=0, opponent=tires)
    with pytest.raises(
        bowers.BotError, match=r"in hand 2, raised KeyError.*tires, at line"
    ) as caught:
        run(env, env.reset(), 20)
    assert isinstance(caught.value.__cause__, KeyError)
    assert bowers.view(bowers.loads(caught.value.record), given[-1].player) == given[-1]


def test_an_opponents_fault_is_blamed_on_it_and_calls_for_a_reset():
    env = VectorEnv(bowers.FiveCard(), 8, seed=0, opponent=lambda view, rng: bowers.Pass())
    with pytest.raises(bowers.BotError, match="made an illegal move"):
        run(env, env.reset(), 5)
    with pytest.raises(RuntimeError, match=r"call reset\(\)"):
        env.step([0] * 8)


@pytest.mark.parametrize("rules", [bowers.FiveCard(stick_the_dealer=False), Endless()], ids=repr)
def test_endless_passing_ends_with_no_reward(rules):
    env = VectorEnv(rules, 1, seed=0)
    env.reset()
    batches = [env.step([0]) for _ in range(1001)]
    assert [number for number, batch in enumerate(batches, 1) if batch.done[0]] == [1000]
    assert not batches[999].rewards.any()


@pytest.mark.parametrize("opponent", [None, first_move])
def test_finished_hands_are_not_kept_alive(opponent):
    def positions():
        gc.collect()
        return sum(type(thing).__name__ == "Position" for thing in gc.get_objects())

    rules = bowers.FiveCard(target=1000, house_rules=["must-hold-trump"])
    env = VectorEnv(rules, 1, seed=0, opponent=opponent)
    batch, before = env.reset(), positions()
    run(env, batch, 300)
    assert positions() - before < 40
    movers = [decision.player for decision in bowers.history(env.state(0))]
    assert (movers.count(batch.players[0]) if opponent else len(movers)) == 300


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))]
)
@pytest.mark.parametrize("opponent", [None, RandomBot()])
def test_a_copy_plays_on_alike(duplicate, opponent):
    env = VectorEnv(bowers.Dummy(target=2), 2, seed=0, opponent=opponent, canonical_suits=True)
    *_, batch = run(env, env.reset(), 17)
    twin = duplicate(env)
    assert as_bytes(run(twin, batch, 40)) == as_bytes(run(env, batch, 40))


@pytest.mark.parametrize("opponent", [None, "random"])
def test_a_copy_made_before_the_first_reset_has_the_same_games(opponent):
    env = VectorEnv(bowers.FiveCard(), 2, seed=0, opponent=opponent)
    twin = pickle.loads(pickle.dumps(env))
    assert as_bytes(run(twin, twin.reset(), 20)) == as_bytes(run(env, env.reset(), 20))


def test_a_state_keeps_its_history_when_a_copy_plays_on():
    rules = bowers.FiveCard(target=3, house_rules=["must-hold-trump"])
    env = VectorEnv(rules, 8, seed=0)
    *_, batch = run(env, env.reset(), 20)
    twin = copy.copy(env)
    states = [twin.state(i) for i in range(8)]
    records = [bowers.dumps(state) for state in states]
    run(twin, batch, 20)
    assert [bowers.dumps(state) for state in states] == records
    assert all(bowers.legal_moves(state) for state in states)


@pytest.mark.posix
@pytest.mark.parametrize("house_rules", [[], ["must-hold-trump"]])
def test_after_ctrl_c_the_games_can_be_read_copied_and_reset(house_rules):
    env = VectorEnv(bowers.Dummy(target=2, house_rules=house_rules), 20, seed=0)
    previous = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    try:
        for _ in range(10):
            batch = env.reset()
            for i, observation in enumerate(batch.observations):
                seen = bowers.view(env.state(i), 0)
                assert np.array_equal(observation, env.encoding.observe(seen))
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.01)
            with pytest.raises(KeyboardInterrupt):
                run(env, batch, 10**9)
            twin = copy.deepcopy(env)
            assert [twin.state(i) for i in range(20)] == [env.state(i) for i in range(20)]
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


def test_rules_that_no_new_game_may_have_are_refused():
    class Misspelt(bowers.FiveCard):
        def scores(self, hand):
            return Points(maker=3)

    with pytest.raises(bowers.RulesetError, match="score"):
        VectorEnv(Misspelt(), 1)


def test_an_opponent_that_is_cancelled_is_blamed():
    def cancelled(view, rng):
        raise asyncio.CancelledError

    with pytest.raises(bowers.BotError, match="CancelledError"):
        VectorEnv(bowers.FiveCard(), 8, seed=0, opponent=cancelled).reset()


def test_an_environment_whose_rules_were_edited_says_so():
    class Edited(bowers.FiveCard):
        pass

    env = VectorEnv(Edited(), 1, seed=0)
    Edited.scoring = {0: Points(maker=7)}
    with pytest.raises(bowers.RulesetError, match="has been edited"):
        env.reset()
    env = VectorEnv(Edited(), 1, seed=0, episode="hand")
    assert max(batch.rewards.max() for batch in run(env, env.reset(), 15)) == 7


@pytest.mark.parametrize(
    ("use", "error", "message"),
    [
        (lambda rules: VectorEnv(rules, 0), ValueError, "at least 1"),
        (lambda rules: VectorEnv(rules, 1_000_001), ValueError, "at most 1,000,000, not"),
        (lambda rules: VectorEnv(rules, 10**400), ValueError, "at most 1,000,000, not"),
        (lambda rules: VectorEnv(rules, 1.5), TypeError, "n must be an integer"),
        (lambda rules: VectorEnv(rules, 1, episode="trick"), ValueError, "'game' or 'hand'"),
        (lambda rules: VectorEnv(rules, 1, opponent=RandomBot), TypeError, r"RandomBot\(\)"),
        (lambda rules: VectorEnv(rules, 1).step([0]), RuntimeError, r"call reset\(\)"),
        (lambda rules: VectorEnv(rules, 1).state(0), RuntimeError, r"call reset\(\)"),
        (lambda rules: VectorEnv(rules, 2).state(2), IndexError, "no game 2"),
    ],
)
def test_misuse_is_named(use, error, message):
    with pytest.raises(error, match=message):
        use(bowers.FiveCard())


def test_a_plug_ins_name_stays_text_in_the_repr():
    class Loud(bowers.FiveCard):
        name = "bell\a"

    assert repr(VectorEnv(Loud(), 2)) == r"<VectorEnv of 2 games of bell\x07>"
