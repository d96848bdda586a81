"""A batch on the graph of the bidding against one that steps through the engine."""

import copy
import functools

import attrs
import numpy as np
import pytest

import bowers
from bowers.adapters.vector import VectorEnv
from bowers.house_rules import NoTrump
from bowers.rules import HAND, Points
from tests.adapters import fooling
from tests.adapters.rulesets import DiscardsBesidePiles, through_the_engine
from tests.adapters.test_vector import as_bytes, random_actions, run
from tests.helpers import FURTHER, MAIN

ON_THE_GRAPH = [
    *(cls(stick_the_dealer=stick) for cls in MAIN for stick in (True, False)),
    *(cls() for cls in FURTHER if cls.name != "market"),
    bowers.FiveCard(target=3, house_rules=["joker", "no-trump", "super-euchre", "win-by-two"]),
    bowers.Tableau(with_bowers=False, house_rules=["joker", "no-trump"]),
    bowers.Dummy(house_rules=["joker", "no-trump", "defend-alone"]),
    DiscardsBesidePiles(),
    fooling.ScoresTheBids(),
    fooling.EndsOnAnEvenScore(),
    fooling.OddLayout(),
    fooling.SwapsAndDraws(),
]
MODES = [("game", False), ("game", True), ("hand", False), ("hand", True)]
GAMES, STEPS = 30, 100  # For each ruleset and mode, which makes 216,000 steps on the graph.


def is_on_the_graph(env):
    return env._games.is_on_graph


def assert_steps_as_the_engine(rules, games, steps, choose=random_actions, **options):
    env = VectorEnv(rules, games, seed=11, **options)
    engine = VectorEnv(through_the_engine(rules), games, seed=11, **options)
    assert not is_on_the_graph(engine)
    batch, expected, rng = env.reset(), engine.reset(), np.random.default_rng(0)
    for step in range(steps):
        assert as_bytes([batch]) == as_bytes([expected]), step
        if step % 40 == 39:  # Asking for a state, or going on with a copy, changes nothing.
            env = copy.copy(env)
            assert story(env.state(0)) == story(engine.state(0))
        actions = choose(batch, rng)
        batch, expected = env.step(actions), engine.step(actions)
    return env


def story(state):
    return state.scores, [(each.player, each.move) for each in bowers.history(state)]


@pytest.mark.parametrize(("episode", "canonical"), MODES)
@pytest.mark.parametrize("rules", ON_THE_GRAPH, ids=lambda rules: rules.name)
def test_the_graph_steps_as_the_engine_does(rules, episode, canonical):
    rules = attrs.evolve(rules, target=min(rules.target, 20 if rules.tricks > 5 else 4))
    options = {"episode": episode, "canonical_suits": canonical}
    assert is_on_the_graph(assert_steps_as_the_engine(rules, GAMES, STEPS, **options))


@pytest.mark.parametrize("rules", fooling.FOOLING, ids=repr)
def test_no_plug_in_fools_the_graph(rules):
    assert_steps_as_the_engine(rules, 30, 70)


@pytest.mark.parametrize("episode", ["game", "hand"])
@pytest.mark.parametrize("variant", MAIN)
def test_revokes_are_penalised_as_the_engine_does(variant, episode):
    rules = variant(illegal_play_penalty=True)
    encoding, revokes = VectorEnv(rules, 1).encoding, []

    def any_card_in_hand(batch, rng):
        actions = random_actions(batch, rng)
        for i, observation in enumerate(batch.observations):
            parts = encoding.split(observation)
            if parts["led"].any():
                held = np.flatnonzero(parts["seen"][encoding.zones.index(HAND[0])])
                if len(held):
                    actions[i] = encoding.action(bowers.Play(encoding.cards[rng.choice(held)]))
                    revokes.append(not batch.masks[i, actions[i]])
        return actions

    assert_steps_as_the_engine(rules, 6, 90, any_card_in_hand, episode=episode)
    assert sum(revokes) > 5


def test_scoring_and_winning_are_asked_afresh_at_every_hand():
    club = {"points": lambda hand: 1, "target": 3}

    class Club(bowers.FiveCard):
        def score(self, hand):
            return Points(maker=club["points"](hand))

        def game_winner(self, scores):
            return next((p for p in (0, 1) if scores[p] >= club["target"]), None)

    def rewards(env, steps):
        return {pay for batch in run(env, env.reset(), steps) for pay in batch.rewards.flat}

    hands, games = VectorEnv(Club(), 20, seed=0, episode="hand"), VectorEnv(Club(), 20, seed=0)
    assert rewards(hands, 15) == {0, 1, -1}
    assert rewards(games, 15) == {0}
    club["target"] = 1
    assert rewards(games, 15) == {0, 1, -1}
    club["points"] = lambda hand: 8
    assert rewards(hands, 15) == {0, 8, -8}
    club["points"] = lambda hand: sum(isinstance(move, bowers.Play) for _, move in hand.moves)
    assert rewards(hands, 15) == {0, 10, -10}
    club["points"] = lambda hand: 3 * (hand.last(bowers.Play).card in Club.deck)
    assert rewards(hands, 15) == {0, 3, -3}


def patch_the_choice(monkeypatch):
    choice = type(next(phase for phase in bowers.Dummy().phases() if phase.name == "alone"))

    @functools.wraps(choice.legal_moves)
    def legal_moves(phase, table):
        return fooling.alone_with_two_jacks(table)

    monkeypatch.setattr(choice, "legal_moves", legal_moves)


def patch_the_house_rule(monkeypatch):
    usual = NoTrump.offer

    def offer(rule, table, moves):
        return usual(rule, table, moves) if fooling.holds_two_jacks(table) else []

    monkeypatch.setattr(NoTrump, "offer", offer)


@pytest.mark.parametrize("patch", [patch_the_choice, patch_the_house_rule])
def test_a_built_in_class_that_is_patched_is_obeyed(patch, monkeypatch):
    rules = bowers.Dummy(house_rules=["no-trump"])
    earlier = VectorEnv(rules, 1)
    patch(monkeypatch)
    assert_steps_as_the_engine(rules, 30, 30)
    with pytest.raises(bowers.RulesetError, match="has been edited"):
        earlier.reset()


def test_a_batch_of_several_blocks_has_each_game_in_its_own_row():
    env = VectorEnv(bowers.FiveCard(), 1100, seed=0, episode="hand")
    *_, batch = run(env, env.reset(), 13)
    for i in range(0, 1100, 7):
        seen = bowers.view(env.state(i), batch.players[i])
        assert np.array_equal(batch.observations[i], env.encoding.observe(seen))
        assert np.array_equal(batch.masks[i], env.encoding.mask(seen))
