"""Hard kills, faulty plug-ins, full disks and Windows."""

import errno
import os
import signal
import subprocess
import sys
import tempfile
import types
from pathlib import Path

import pytest

from bowers._cli import saving
from bowers._cli.commands import match
from tests.cli.helpers import RESUME, example, install, keep, kept, moves_in

FAULTY = """
import sys, bowers

class Faulty(bowers.FiveCard):
    name = "faulty"

    def score(self, hand):
        {}
"""


def start(line, **streams):
    words = [sys.executable, "-m", "bowers", *line.split()]
    return subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **streams)


def read_until(process, text, times=1):
    seen = b""
    while seen.count(text) < times:
        more = process.stdout.read1()
        assert more, seen
        seen += more


def full(*args):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize(
    ("option", "name"),
    [("--resume game.json", "game.json"), ("--save a.json", "a.json"), ("", "bowers-game.json")],
)
def test_hard_kill_loses_no_move(option, name):
    keep(example())
    with start(f"play --bot mine:slow {option}", stdin=subprocess.PIPE) as game:
        game.stdin.write(b"order up\n")
        game.stdin.flush()
        read_until(game, b"pondering")
        game.kill()
    assert moves_in(name) == ["order-up"]


def test_file_that_nobody_asked_for_gives_way_to_a_named_one(command, folder):
    command("play --bot mine:first", "pass", "save named.json")
    assert [path.name for path in folder.glob("*.json")] == ["named.json"]


def test_finished_game_stays_if_it_was_saved_on_request(command):
    command("play --bot mine:first --target 1", "save", *"1" * 12)
    assert kept("bowers-game.json").is_over


def test_full_disk_is_told_once_and_the_game_goes_on(command, monkeypatch):
    keep(example())
    monkeypatch.setattr(os, "fsync", full)
    status, out, err = command(RESUME, "order up", "JH", "JD")
    assert (status, out.count("No space left"), err.count("No space left")) == (1, 1, 1)
    assert out.count("> ") == 4


@pytest.mark.posix
def test_workers_end_when_the_match_is_killed():
    line = "match five-card mine:slow mine:slow --workers 2"
    with start(line, start_new_session=True) as running:
        read_until(running, b"pondering", times=2)
        running.kill()
        try:
            running.communicate(timeout=20)  # The output ends only when every worker has gone.
        except subprocess.TimeoutExpired:
            os.killpg(running.pid, signal.SIGKILL)
            raise


@pytest.mark.parametrize(
    "line",
    [
        "play --bot mine:quitter --dealer you",
        "play --bot leaves:bot",
        "match five-card mine:quitter random",
        "match five-card mine:quitter random --workers 2 --games 4",
    ],
)
def test_bot_that_exits_is_a_fault(line, command):
    Path("leaves.py").write_text("raise SystemExit")
    status, _, err = command(line)
    assert status == 1
    assert "SystemExit" in err.splitlines()[-1]


def test_bots_error_is_told_even_if_its_game_cannot_be_saved(command, monkeypatch):
    monkeypatch.setattr(os, "fsync", full)
    status, _, err = command("match five-card mine:broken random")
    assert (status, err.count("\n")) == (1, 1)
    assert "raised KeyError" in err
    assert "cannot save to bowers-fault.json: No space left" in err


@pytest.mark.parametrize(
    ("fault", "told"),
    [("1 / 0", "ZeroDivisionError"), ("len(3)", "TypeError"), ("sys.exit(0)", "SystemExit")],
)
@pytest.mark.parametrize("line", ["play faulty --bot mine:first", "match faulty random random"])
def test_plug_in_that_raises_gives_one_line(line, fault, told, command, monkeypatch):
    install("faulty", "Faulty", FAULTY.format(fault), monkeypatch)
    status, _, err = command(line, *"1" * 12)
    assert (status, "Traceback" in err) == (1, False)
    assert f"bowers: the game raised {told}" in err.splitlines()[-1]
    assert err.endswith(f"(in Faulty.score, at line 8 of {Path.cwd() / 'plug_in.py'})\n")


def test_file_over_the_size_limit_is_refused_not_cut_short(command):
    keep(example())
    with Path("game.json").open("ab") as file:
        file.write(b" " * 2**26 + b"and the rest")
    status, _, err = command("replay game.json")
    Path("game.json").unlink()
    assert (status, "too large: the limit is 64 MiB" in err) == (1, True)


def test_windows_folder_that_denies_writing_is_tried_once(command, monkeypatch):
    tries = []

    def deny(path, *args, **options):
        tries.append(path)
        assert len(tries) < 100
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(os, "open", deny)
    monkeypatch.setattr(tempfile, "_os", types.SimpleNamespace(**vars(os) | {"name": "nt"}))
    status, _, err = command("play --save game.json")
    assert (status, len(tries)) == (1, 1)
    assert err == "bowers: cannot save to game.json: Access is denied\n"


def test_windows_gets_no_more_workers_than_it_allows(monkeypatch):
    monkeypatch.setattr(match, "sys", types.SimpleNamespace(platform="win32"))
    with match._Workers(62) as pool:
        assert pool._max_workers == 61


@pytest.mark.parametrize(
    ("platform", "name", "quoted"),
    [
        ("linux", "my game.json", "'my game.json'"),
        ("linux", "-1.json", "./-1.json"),
        ("win32", "Ann's & mine.json", '"Ann\'s & mine.json"'),
        ("win32", r".\game.json", r".\game.json"),
    ],
)
@pytest.mark.posix
def test_resume_command_suits_the_systems_shell(platform, name, quoted, command, monkeypatch):
    class System:
        def __getattr__(self, key):
            return platform if key == "platform" else getattr(sys, key)

    monkeypatch.setattr(saving, "sys", System())
    assert command("play", f"save {name}").err.endswith(f"bowers play --resume {quoted}\n")
