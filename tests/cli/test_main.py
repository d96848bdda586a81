import os
import subprocess
import sys
from pathlib import Path

import pytest

import bowers
from tests.cli.helpers import example, install, keep, kept

PLUG_IN = """
import attrs, bowers

@attrs.frozen(kw_only=True)
class House(bowers.FiveCard):
    name = "house"
    motto: str = ""
    bonuses: tuple = ()
"""


def test_version_names_the_build(command):
    build = "compiled" if bowers.COMPILED else "pure Python"
    assert command("--version") == (0, f"bowers {bowers.__version__} ({build})\n", "")


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("", 2, "required: command"),
        ("play --effort 0", 2, "a whole number from 1 up, not '0'"),
        ("advise --effort 999999999", 2, "effort must be at most"),
        ("play tablo", 1, "there are five-card, tableau"),
        ("play --set with_bowers=off", 1, "five-card has no setting 'with_bowers'; it has stick"),
        ("play --set target", 1, "--set target=VALUE"),
        ("play --set stick_the_dealer=maybe", 1, "must be on or off"),
        ("play --target ten", 1, "target must be an integer, not 'ten'"),
        ("play --bot clever", 1, "give random, heuristic, expert, equilibrium, level-1, "),
        ("play tableau --bot equilibrium", 1, "ExpertBot plays any rules"),
        ("match five-card equilibrium random --rule joker", 1, "ExpertBot plays any rules"),
        ("play --bot absent:bot", 1, "No module named 'absent'"),
        ("play --bot mine:absent", 1, "no attribute 'absent'"),
        ("play --bot mine:number", 1, "is not a bot"),
        ("play --save game.json", 1, "game.json already exists"),
        ("play --save no/game.json", 1, "cannot save to"),
        ("play --resume game.json --seed 0", 1, "keeps its rules and deals"),
        ("play --resume over.json", 1, "is over"),
        ("match dummy random random --games 5", 1, "even and at least 4"),
        ("match dummy mine:nameless random --workers 2", 1, "needs mine:nameless to pickle"),
        ("match dummy mine:fatal random --workers 2 --games 4", 1, "a worker process died"),
        ("replay absent\u202e.json", 1, r"cannot read absent\u202e.json: No such file"),
        ("replay .", 1, "cannot read ."),
        ("replay mine.py", 1, "cannot load mine.py"),
    ],
)
def test_mistake_gives_one_clear_line(line, status, cause, command):
    keep(example())
    keep(
        example("order-up, discard 9C, play JH, play AC", illegal_play_penalty=True, target=1),
        "over.json",
    )
    ran = command(line)
    assert (ran.status, ran.out, ran.err.count("\n")) == (status, "", 1)
    assert cause in ran.err


def test_installed_ruleset_is_played_with_its_own_settings(command, monkeypatch):
    install("house", "House", PLUG_IN, monkeypatch)
    assert "house" in command("play --help").out
    command("play house --set motto=12 --set bonuses=[1,2] --save game.json")
    assert (kept().rules.motto, kept().rules.bonuses) == ("12", (1, 2))


@pytest.mark.parametrize("line", ["replay game.json", "play --save new.json"])
def test_closed_pipe_gives_no_traceback_and_loses_no_game(line):
    keep(example())
    reader, writer = os.pipe()
    os.close(reader)
    words = [sys.executable, "-m", "bowers", *line.split()]
    ran = subprocess.run(words, stdout=writer, stderr=subprocess.PIPE, text=True, check=False)
    os.close(writer)
    saved = "Saved. To play on: bowers play --resume new.json" if "new" in line else ""
    assert (ran.returncode, ran.stderr.strip()) == (141, saved)
    assert Path("new.json").exists() == bool(saved)
