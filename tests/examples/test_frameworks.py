"""The examples for OpenSpiel and PettingZoo run, at a small size."""

import re
import runpy
import sys

import numpy as np
import pytest

from tests.helpers import ROOT

pytest.importorskip("pettingzoo")
pytest.importorskip("pyspiel")


@pytest.fixture
def run(monkeypatch, capsys):
    def run(command):
        name, *arguments = command.split()
        monkeypatch.setattr(sys, "argv", [name, *arguments])
        runpy.run_path(str(ROOT / "examples" / name), run_name="__main__")
        return capsys.readouterr().out

    before = np.random.get_state()
    yield run
    np.random.set_state(before)


def test_ismcts_plays_a_bowers_bot_and_repeats(run):
    command = "openspiel_ismcts.py --hands 2 --simulations 15 --seed 3"
    output = run(command)
    points = [int(text) for text in re.findall(r"points ([+-]\d+)", output)]
    assert len(points) == 2
    assert all(abs(each) in (1, 2) for each in points)
    assert f"{sum(points):+} points in all" in output
    assert run(command) == output


def test_mccfr_makes_a_tiny_ruleset_less_exploitable(run):
    output = run("openspiel_mccfr.py --iterations 300 --rounds 1")
    untrained, trained = map(float, re.findall(r"exploitability (\S+)", output))
    assert 0 <= trained < untrained / 3


def test_random_agents_play_games_to_the_target(run):
    command = "pettingzoo_random.py --games 2 --variant tableau"
    output = run(command)
    games = re.findall(r"player_(\d) won, with scores of \((\d+), (\d+)\)", output)
    assert len(games) == 2
    assert all(int(scores[int(winner)]) >= 31 for winner, *scores in games)
    assert run(command) == output
