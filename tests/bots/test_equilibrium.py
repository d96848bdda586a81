import copy
import pickle
import subprocess
import sys
import threading
import zlib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np
import pytest

import bowers
from bowers import FiveCard
from bowers.adapters import gymnasium
from bowers.adapters.vector import VectorEnv
from bowers.bots import EquilibriumBot, HeuristicBot
from bowers.bots._equilibrium import strategy as stored
from bowers.rules import Points
from tests.helpers import dealt, play, random_hand

BOT = EquilibriumBot()


def decisions(rules, hands):
    """Yield the states of hands that are played at random, which no sane player would reach."""
    for seed in range(hands):
        start = bowers.new_game(rules, seed=seed, dealer=seed % 2)
        yield from list(random_hand(start, Random(seed)))[:-1]


def to_move(state):
    return bowers.view(state, state.turn)


def chances(state):
    return {str(move): chance for move, chance in BOT.policy(to_move(state)).items() if chance}


@pytest.fixture
def strategy_file(tmp_path, monkeypatch):
    monkeypatch.setattr(stored, "SHIPPED", tmp_path / "five-card.strategy")
    return stored.SHIPPED


@pytest.mark.parametrize(
    "rules", [FiveCard(), FiveCard(target=1), FiveCard(illegal_play_penalty=True)], ids=repr
)
def test_the_policy_shares_certainty_among_the_legal_moves_after_any_play(rules):
    for state in decisions(rules, 60):
        policy = BOT.policy(to_move(state))
        assert tuple(policy) == bowers.legal_moves(state)
        assert min(policy.values()) >= 0
        assert sum(policy.values()) == pytest.approx(1)


def test_cards_that_it_cannot_see_never_change_the_policy():
    rng = Random(1)
    for state in decisions(FiveCard(), 20):
        other = bowers.sample(to_move(state), rng)
        assert BOT.policy(to_move(other)) == BOT.policy(to_move(state))


def test_a_view_that_was_sent_as_json_has_the_same_policy():
    for seen in map(to_move, decisions(FiveCard(), 4)):
        assert BOT.policy(bowers.View.from_json(seen.to_json())) == BOT.policy(seen)


def test_it_picks_up_a_sure_march_and_keeps_its_trumps():
    state = dealt(FiveCard(), dealer="JH JD AH KH 9S", upcard="QH")
    assert chances(play(state, "pass")) == {"order-up": 1}
    assert chances(play(state, "pass, order-up")) == {"discard 9S": 1}


def test_touching_cards_are_equally_likely_but_the_known_upcard_goes_first():
    state = dealt(FiveCard(), nondealer="AS KS 9H TH 9D", dealer="AH KH JH JD 9C", upcard="QH")
    state = play(state, "pass, order-up, discard 9C")
    assert chances(state)["play AS"] == chances(state)["play KS"]
    assert chances(play(state, "play AS")) == {"play QH": 1}


@pytest.mark.parametrize("rng", [Random(2), np.random.default_rng(2)], ids=["random", "numpy"])
def test_moves_are_drawn_by_the_policy(rng):
    views = map(to_move, decisions(FiveCard(), 50))
    seen = next(v for v in views if len(set(BOT.policy(v).values())) > 2)
    drawn = Counter(BOT(seen, rng) for _ in range(1000))
    for move, chance in BOT.policy(seen).items():
        assert drawn[move] / 1000 == pytest.approx(chance, abs=0.06 if chance else 0)


def test_it_beats_the_heuristic():
    result = bowers.compare(FiveCard(), BOT, HeuristicBot(), games=60, seed=3)
    assert result.win_rate_interval[0] > 0.5


def test_beliefs_follow_its_bidding():
    # A dealer who holds the right bower seldom turns the upcard down.
    seen = bowers.View.from_deal(FiveCard(), player=0, hand="9H AS KC TD QS", upcard="QH")
    seen = seen.after("pass").after("pass")
    assert bowers.beliefs(seen, Random(1), opponent=None).holds("JH") == pytest.approx(
        5 / 18, abs=0.05
    )
    assert bowers.beliefs(seen, Random(1), opponent=BOT).holds("JH") < 5 / 18 / 2


def test_it_is_the_opponent_of_a_learner():
    env = VectorEnv(FiveCard(), 50, seed=1, episode="hand", opponent=BOT)
    batch, won = env.reset(), []
    for _ in range(40):
        seats, batch = batch.players, env.step(batch.masks.argmax(axis=1))
        won += batch.rewards[batch.done, seats[batch.done]].tolist()
    assert len(won) > 200
    assert np.mean(won) < 0  # The first legal move is a poor strategy.

    alone = gymnasium.env(FiveCard(), opponent=BOT)
    alone.reset(seed=1)
    while not (step := alone.step(alone.action_masks().argmax()))[2]:
        assert step[1] == 0
    assert step[1] == -1


def test_with_nothing_in_the_strategy_it_plays_like_a_beginner(strategy_file):
    strategy_file.write_bytes(
        zlib.compress(stored.HEADING + bytes(stored.KEY_BYTES + stored.MIX_BYTES))
    )
    state = dealt(FiveCard(), nondealer="JS AS 9S TD 9H", dealer="JH AH AD QD 9C", upcard="KH")
    assert chances(state) == {"pass": 1}
    assert chances(play(state, "pass")) == {"order-up": 1}
    assert chances(play(state, "pass, order-up")) == {"discard 9C": 1}
    assert chances(play(state, "pass, pass")) == {"call S": 1}
    assert chances(play(state, "pass, pass, call S")) == {"play JS": 1}
    assert chances(play(state, "pass, pass, call S, play JS")) == {"play 9C": 1}
    assert chances(play(state, "pass, pass, call S, play TD")) == {"play QD": 1}


class BigMarch(FiveCard):
    scoring = {5: Points(maker=3), 3: Points(maker=1), 0: Points(defender=2)}


@pytest.mark.parametrize(
    "rules",
    [
        bowers.Tableau(),
        bowers.variants.ReducedDeck(),
        FiveCard(stick_the_dealer=False),
        FiveCard(house_rules=["joker"]),
        FiveCard(house_rules=["must-hold-trump"]),
        BigMarch(),
    ],
    ids=repr,
)
def test_other_rules_are_refused_with_what_it_plays_and_who_plays_them(rules):
    seen = to_move(bowers.new_game(rules, seed=0))
    for ask in (BOT.policy, lambda view: BOT(view, Random(0))):
        with pytest.raises(bowers.RulesetError, match=r"FiveCard.*stick-the-dealer.*ExpertBot"):
            ask(seen)


def test_it_needs_a_view_with_a_move_to_make_and_an_rng():
    state = bowers.new_game(FiveCard(), seed=0)
    with pytest.raises(TypeError, match="takes a View"):
        BOT.policy(state)
    with pytest.raises(bowers.IllegalMoveError, match="not player 1's turn"):
        BOT.policy(bowers.view(state, 1))
    with pytest.raises(TypeError, match="rng must be"):
        BOT(to_move(state), 7)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: None,
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:5000] + bytes([data[5000] ^ 1]) + data[5001:],
        lambda data: zlib.compress(b"some other file, of the right length: ..."),
        lambda data: zlib.compress(stored.HEADING),
        lambda data: zlib.compress(stored.HEADING + bytes(12)),
    ],
    ids=["missing", "empty", "cut short", "one bit", "foreign", "no entries", "odd length"],
)
def test_a_damaged_strategy_is_an_error_that_says_what_to_do(damage, request):
    data = damage(stored.SHIPPED.read_bytes())
    file = request.getfixturevalue("strategy_file")
    if data is not None:
        file.write_bytes(data)
    with pytest.raises(
        bowers.EuchreError, match=r"five-card.strategy, is missing or dam.*reinstall"
    ):
        chances(bowers.new_game(FiveCard(), seed=0))


def test_the_strategy_is_under_four_megabytes():
    assert len(stored.SHIPPED.read_bytes()) < 4_000_000


def test_a_bot_that_has_played_still_pickles_small():
    chances(bowers.new_game(FiveCard(), seed=0))
    assert len(pickle.dumps(BOT)) < 200
    assert pickle.loads(pickle.dumps(BOT)) == copy.deepcopy(BOT) == BOT


def test_threads_that_start_together_read_the_strategy_once_and_agree(request):
    views = [to_move(state) for state in decisions(FiveCard(), 10)]
    expected, data = list(map(BOT.policy, views)), stored.SHIPPED.read_bytes()
    request.getfixturevalue("strategy_file").write_bytes(data)
    reads = stored._read_once.cache_info().misses
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(BOT.policy, views)) == expected
    assert stored._read_once.cache_info().misses == reads + 1


@pytest.mark.parametrize("already_read", [False, True])
def test_a_lock_left_held_by_ctrl_c_does_not_hang_it(already_read, strategy_file, monkeypatch):
    strategy_file.write_bytes(
        zlib.compress(stored.HEADING + bytes(stored.KEY_BYTES + stored.MIX_BYTES))
    )
    seen, moves = to_move(bowers.new_game(FiveCard(), seed=0)), []
    if already_read:
        BOT.policy(seen)
    monkeypatch.setattr(stored, "_PATIENCE", 3600 if already_read else 0.01, raising=False)
    thread = threading.Thread(target=lambda: moves.extend(BOT.policy(seen)))
    with stored._loading:
        thread.start()
        thread.join(10)
        assert moves == list(seen.legal_moves)


def test_the_strategy_is_read_on_first_use_and_without_numpy():
    code = """
import sys, bowers
from bowers.bots import EquilibriumBot
from bowers.bots._equilibrium.strategy import _read_once
bot = EquilibriumBot()
assert _read_once.cache_info().misses == 0
bot.policy(bowers.view(bowers.new_game(bowers.FiveCard()), 0))
assert _read_once.cache_info().misses == 1 and "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)
