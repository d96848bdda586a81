"""OpenSpiel's serialised text is storage: what any release wrote opens as the same hand."""

import base64
import json
import os
import pickle
import pickletools
import subprocess
import sys
from pathlib import Path

import pytest

pytest.importorskip("pyspiel")

import pyspiel

import bowers
from bowers.adapters.openspiel import load_game, state_of
from bowers.rules import CallRound, TrickPlay
from tests.adapters.stored.games import GAMES, course, install
from tests.adapters.stored.write import after
from tests.helpers import ROOT

FILES = sorted(Path(__file__).with_name("stored").glob("*.jsonl"))
ROWS = [
    pytest.param(row, id=f"{file.stem}-{row['game']}-{len(row['history'])}")
    for file in FILES
    for row in map(json.loads, file.read_text().splitlines())
    if row["game"] not in ("installed", "misspelt")
]
IN_A_FRESH_PROCESS = """
import contextlib, json, sys, pyspiel, bowers
from bowers.adapters import openspiel
from tests.adapters.stored.games import GAMES, course

for row in map(json.loads, sys.stdin):
    if "@" in row["text"]:
        with contextlib.suppress(bowers.RulesetError):
            openspiel.load_game(GAMES[row["game"]]())
    print(json.dumps(course(pyspiel.deserialize_game_and_state(row["text"])[1])))
"""


def text_of(state):
    return pyspiel.serialize_game_and_state(state.get_game(), state)


def opened(text):
    return pyspiel.deserialize_game_and_state(text)[1]


def stored(release, name):
    rows = map(json.loads, FILES[0].with_name(f"{release}.jsonl").read_text().splitlines())
    return [row for row in rows if row["game"] == name]


@pytest.mark.parametrize("row", ROWS)
def test_a_stored_hand_plays_on_as_its_release_did_and_can_be_stored_again(row):
    rules = GAMES[row["game"]]()
    load_game(rules)
    unread = text_of(opened(row["text"]))
    state = opened(row["text"])
    assert state_of(state).rules == rules
    again = text_of(state)
    for each in (state, opened(unread), opened(again), pickle.loads(pickle.dumps(state))):
        assert (each.history(), course(each)) == (row["history"], row["course"])


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_stored_hands_open_in_a_fresh_process(file, tmp_path):
    install(tmp_path)
    path = os.pathsep.join([str(Path(bowers.__file__).parents[1]), str(tmp_path)])
    output = subprocess.check_output(
        [sys.executable, "-c", IN_A_FRESH_PROCESS],
        input=file.read_text(),
        text=True,
        cwd=ROOT,
        env=os.environ | {"PYTHONPATH": path},
    )
    wanted = [json.loads(line)["course"] for line in file.read_text().splitlines()]
    assert list(map(json.loads, output.splitlines())) == wanted


def test_rules_with_ignored_code_open_a_stored_hand_but_deal_no_new_one():
    with pytest.raises(bowers.RulesetError, match="revoke_points"):
        load_game(GAMES["misspelt"]())
    row = stored("1.2", "misspelt")[1]
    game, state = pyspiel.deserialize_game_and_state(row["text"])
    assert course(state) == row["course"]
    with pytest.raises(bowers.RulesetError, match="revoke_points"):
        game.new_initial_state().apply_action(0)


def test_a_new_hand_of_an_old_texts_game_has_todays_rules():
    old, new = stored("1.0", "dealer-first")[0], stored("1.2", "dealer-first")[0]
    load_game(GAMES["dealer-first"]())
    game, state = pyspiel.deserialize_game_and_state(old["text"])
    assert course(state) == old["course"] != new["course"]
    assert course(after(game, 0, seed=0)) == new["course"]
    assert course(after(load_game(state_of(state).rules), 0, seed=0)) == new["course"]


@pytest.mark.parametrize("row", [stored("1.0", "piled")[1], stored("1.2", "five-card")[1]])
def test_text_that_is_written_now_names_no_code_of_the_library(row):
    game = load_game(GAMES[row["game"]]())
    for state in (after(game, 3, seed=0), opened(row["text"])):
        state.legal_actions()
        data = base64.b64decode(state.serialize().partition("__dict__=")[2])
        words = [word for _, word, _ in pickletools.genops(data) if isinstance(word, str)]
        assert [word for word in words if "bowers" in word or word.startswith("_")] == []


def test_a_label_does_not_depend_on_where_a_built_in_class_is_kept():
    code = (
        "import sys, bowers; from bowers.adapters.openspiel import load_game\n"
        "from tests.adapters.stored.games import GAMES\n"
        "bowers.Dummy.__module__ = 'bowers._moved'\n"
        "sys.modules['bowers._moved'] = bowers\n"
        "print(load_game(GAMES['own-house']()))"
    )
    output = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT)
    assert output.strip() == str(load_game(GAMES["own-house"]()))


def test_a_hand_whose_rule_has_changed_is_refused_rather_than_opened_as_another():
    opener = ["nondealer"]

    class Opening(CallRound):
        def begin(self, table):
            return getattr(table, opener[0])

    class Changing(bowers.Tableau):
        def phases(self):
            return Opening(), TrickPlay()

    text = text_of(after(load_game(Changing()), 2, seed=0))
    opener[0] = "dealer"
    load_game(Changing())
    with pytest.raises(bowers.RecordError, match="at action 24, it is not the turn of"):
        opened(text).legal_actions()
