"""Views as dictionary keys, and as arguments and values in either build."""

import copy
import os
import pickle
import random
import subprocess
import sys

import pytest

import bowers
from bowers import FiveCard, View
from tests.helpers import each_house, each_variant
from tests.views.games import playout

STATE = bowers.new_game(FiveCard(), seed=0)
SEEN = bowers.view(STATE, 0)
DEAL = {"player": 0, "hand": SEEN.hand, "upcard": SEEN.upcard}


@each_variant
def test_different_views_of_a_deal_hash_differently(variant):
    start, rng = bowers.new_game(variant(target=1), seed=1), random.Random(1)
    states = [state for _ in range(30) for state in playout(start, rng)]
    views = {bowers.view(state, player) for state in states for player in (0, 1)}
    assert len({hash(seen) for seen in views}) == len(views) > 200


@each_house
def test_a_hash_does_not_depend_on_which_views_were_hashed_before(rules):
    rng = random.Random(1)
    for state in playout(bowers.new_game(rules, seed=1), rng, hands=2):
        seen = bowers.view(state, 1)
        twin = bowers.view(bowers.sample(seen, rng), 1)
        assert {seen: "found"}[twin] == {seen: "found"}[pickle.loads(pickle.dumps(seen))]


def test_a_view_hashed_in_another_process_is_found_in_this_one():
    program = (
        "import bowers, pickle, sys; "
        "state = bowers.apply(bowers.new_game(bowers.Tableau(), seed=1), 'call H'); "
        "sys.stdout.buffer.write(pickle.dumps({bowers.view(state, 0): 'found'}))"
    )
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    table = pickle.loads(subprocess.check_output([sys.executable, "-c", program], env=environment))
    state = bowers.apply(bowers.new_game(bowers.Tableau(), seed=1), "call H")
    assert table[bowers.view(state, 0)] == "found"


def test_every_value_of_a_view_pickles_and_copies():
    states = playout(bowers.new_game(bowers.Tableau(), seed=1), random.Random(1), hands=2)
    seen = bowers.view(states[-4], 0)
    values = [getattr(seen, name) for name in dir(View) if not name.startswith("_")]
    for value in [seen, *(value for value in values if not callable(value))]:
        for protocol in (2, pickle.HIGHEST_PROTOCOL):
            assert pickle.loads(pickle.dumps(value, protocol)) == value
        assert copy.copy(value) == copy.deepcopy(value) == value


@pytest.mark.parametrize("kind", [bytes, bytearray])
def test_json_may_be_bytes_of_either_kind(kind):
    assert View.from_json(kind(SEEN.to_json(), "utf-8")) == SEEN


TAKERS = {
    "view": lambda value: bowers.view(value, 0),
    "last_hand": lambda value: bowers.last_hand(value, 0),
    "last_hand-player": lambda value: bowers.last_hand(STATE, value),
    "from_json": View.from_json,
    "from_json-rules": lambda value: View.from_json(SEEN.to_json(), rules=value),
    "from_deal": lambda value: View.from_deal(value, **DEAL),
    "after": SEEN.after,
    "after-saw": lambda value: SEEN.after("pass", saw=value),
    "solve": bowers.solve,
    "rollout": lambda value: bowers.rollout(value, random.Random()),
    "rollout-rng": lambda value: bowers.rollout(STATE, value),
    "rollout-times": lambda value: bowers.rollout(STATE, random.Random(), times=value),
} | {
    f"from_deal-{name}": lambda value, name=name: View.from_deal(FiveCard(), **DEAL | {name: value})
    for name in ["player", "hand", "upcard", "face_up", "dealer", "scores", "saw"]
}


@pytest.mark.parametrize("call", TAKERS.values(), ids=list(TAKERS))
def test_a_wrong_type_is_refused_in_the_librarys_own_words(call):
    with pytest.raises(TypeError, match=r", not 1\.5$"):
        call(1.5)
