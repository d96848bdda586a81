"""The command on a real pseudo-terminal."""

import json
import os
import signal
import sys

import pytest

from tests.cli.helpers import example, keep, kept, moves_in

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.posix


@pytest.fixture
def spawn():
    children = []

    def start(line, **variables):
        usual = {"TERM": "xterm", "LC_ALL": "C.UTF-8", "NO_COLOR": ""}
        child = pexpect.spawn(
            sys.executable,
            ["-m", "bowers", *line.split()],
            env=os.environ | usual | variables,
            encoding="utf-8",
            timeout=50,
        )
        child.delaybeforesend = None
        children.append(child)
        return child

    yield start
    for child in children:
        child.close(force=True)


def finish(child):
    """Wait for the end, and return the exit status and the rest of the output."""
    rest = child.read()
    assert "Traceback" not in rest
    return child.wait(), rest


def test_whole_game_is_played(spawn):
    child = spawn("play --bot heuristic --seed 1 --save game.json")
    pauses = 0
    while (prompt := child.expect(["> ", "next hand. ", r"(You|bot)\s+wins?\s+the\s+game"])) != 2:
        child.sendline(["1", "save" if pauses == 0 else ""][prompt])
        pauses += prompt
    winner = ["You", "bot"].index(child.match[1])
    if winner == 1:
        child.expect("type undo> ")
        child.sendline("")
    assert finish(child)[0] == 0
    assert kept().scores[winner] >= 10
    assert pauses == len(kept().results)  # One between each two hands, and one more to save.


def test_ctrl_c_saves_and_the_printed_command_resumes(spawn):
    child = spawn("play --bot mine:first --seed 1")
    child.expect("> ")
    child.sendline("pass")
    child.expect("> ")
    child.sendintr()
    status, rest = finish(child)
    assert (status, moves_in("bowers-game.json")) == (130, ["pass", "pass"])

    child = spawn(rest.partition("To play on: bowers ")[2])
    child.expect("You pass.*The bot passes.*> ")
    child.sendline("2")
    child.expect("> ")
    child.sendeof()
    assert finish(child)[0] == 0
    assert moves_in("bowers-game.json")[2].startswith("call")


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_game_is_saved_if_it_is_stopped_while_the_bot_thinks(name, spawn):
    keep(example())
    child = spawn("play --resume game.json --bot mine:slow")
    child.expect("> ")
    child.sendline("order up")
    child.expect("pondering")
    child.kill(getattr(signal, name))
    assert (finish(child)[0], moves_in()) == (130, ["order-up"])


def test_refusal_spells_cards_as_the_table_does(spawn):
    keep(example("order-up, discard 9C"))
    child = spawn("play --resume game.json")
    child.expect("> ")
    child.sendline("tc")
    child.expect("cannot play 10♣: you do not hold it; you may play J♦")


def test_ctrl_c_stops_a_match_and_its_workers(spawn):
    child = spawn("match five-card mine:slow mine:slow --workers 2 --no-progress")
    child.expect("pondering.*pondering")
    for _ in range(3):
        child.sendintr()
    assert finish(child)[0] == 130  # The output ends only when every worker has gone.


@pytest.mark.parametrize("workers", [1, 2])
def test_a_second_ctrl_c_as_the_command_exits_is_ignored(workers, spawn):
    child = spawn(f"match five-card mine:Insistent random --workers {workers} --no-progress")
    child.expect("pondering")
    child.sendintr()
    status, rest = finish(child)
    assert (status, "KeyboardInterrupt" in rest) == (130, False)


@pytest.mark.parametrize("workers", [1, 2])
def test_ctrl_c_prints_the_result_of_the_finished_games(workers, spawn):
    line = "match five-card mine:tiring random --games 100 --target 1 --seed 1 --json --no-progress"
    child = spawn(f"{line} --workers {workers}")
    child.expect("pondering" + ".*pondering" * (workers - 1))
    child.sendintr()
    status, rest = finish(child)
    games = json.loads(rest.splitlines()[-1])["games"]
    assert (status, 0 < games < 100) == (130, True)
    assert f"Stopped after {games} of 100 games." in rest


@pytest.mark.parametrize(
    ("option", "variables", "upcard"),
    [
        ("", {}, "\x1b[1;31m9♥\x1b[0m"),
        ("", {"NO_COLOR": "1"}, "upcard 9♥"),
        ("", {"TERM": "dumb"}, "upcard 9♥"),
        ("", {"PYTHONIOENCODING": "latin-1"}, "\x1b[1;31m9H\x1b[0m"),
        ("--ascii", {"NO_COLOR": "1"}, "upcard 9H"),
    ],
    ids=["colour", "no-colour", "dumb", "latin-1", "ascii"],
)
def test_suits_are_shown_as_the_terminal_allows(option, variables, upcard, spawn):
    keep(example())
    status, out = finish(spawn(f"replay game.json {option}", **variables))
    assert (status, upcard in out) == (0, True)
