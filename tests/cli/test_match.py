import json
import multiprocessing
import subprocess
import sys

import pytest

import bowers
from bowers.bots import HeuristicBot, RandomBot
from tests.cli.helpers import kept


def test_json_holds_what_compare_gives(command):
    status, out, err = command("match dummy heuristic random --games 6 --seed 0 --target 3 --json")
    wanted = bowers.compare(bowers.Dummy(target=3), HeuristicBot(), RandomBot(), games=6, seed=0)
    result = json.loads(out)
    assert (status, err) == (0, "")
    assert (result["names"], result["games"], result["seed"]) == (["heuristic", "random"], 6, 0)
    assert (result["rules"]["name"], result["rules"]["settings"]["target"]) == ("dummy", 3)
    assert result["points_per_hand_interval"] == list(wanted.points_per_hand_interval)


def test_equilibrium_bot_is_known_by_name(command):
    out = command("match five-card equilibrium random --games 4 --target 1").out
    assert out.startswith("equilibrium against random: 4 games")


def test_workers_give_the_same_table(command):
    line = "match five-card mine:first mine.py:Last --games 8 --seed 1"
    alone = command(line)
    assert alone.out.startswith("mine:first against mine.py:Last: 8 games")
    assert command(f"{line} --workers 2") == alone


def test_printed_seed_repeats_the_match_even_if_a_bot_prints(command):
    line = "match five-card mine:chatty expert --effort 1 --games 4 --target 1 --json"
    out = command(line).out
    assert command(f"{line} --seed {int(float(json.loads(out)['seed']))}").out == out


def test_progress_bar_is_on_request_or_on_a_terminal(command, monkeypatch):
    line = "match five-card random random --games 4"
    assert "4/4" in command(f"{line} --progress").err
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "4/4" in command(line).err
    assert command(f"{line} --no-progress").err == ""


@pytest.mark.parametrize("workers", [1, 2])
def test_bots_fault_is_one_line_and_a_saved_game(workers, command):
    status, _, err = command(f"match tableau mine:broken random --workers {workers}")
    assert (status, err.count("\n")) == (1, 1)
    assert "raised KeyError" in err
    assert "bowers-fault.json" in err
    assert kept("bowers-fault.json").turn == 0


@pytest.mark.parametrize("workers", [1, 2])
def test_bots_are_loaded_from_files_even_of_one_name(workers, command, folder, monkeypatch):
    wanted = command("match five-card mine:first mine:Last --games 4 --seed 1 --json").out
    for name, index in ("old", 0), ("new", -1):
        (folder / name).mkdir()
        (folder / name / f"beside_{name}.py").write_text(f"INDEX = {index}")
        (folder / name / "bot.py").write_text(
            f"from beside_{name} import INDEX\ndef bot(view, rng): return view.legal_moves[INDEX]"
        )
    monkeypatch.chdir(folder / "old")
    spawning = multiprocessing.get_context("spawn")  # Such workers inherit no modules.
    monkeypatch.setattr(multiprocessing, "get_context", lambda *args: spawning)
    monkeypatch.setattr("bowers._cli.loading.loaded_files", files := [])
    monkeypatch.setattr("bowers._cli.commands.match.loaded_files", files)
    bots = ["../old/bot.py:bot", f"{folder / 'new' / 'bot.py'}:bot"]
    options = f"--games 4 --seed 1 --json --workers {workers}".split()
    status, out, err = command(["match", "five-card", *bots, *options])
    assert (status, err) == (0, "")
    assert json.loads(out) == json.loads(wanted) | {"names": bots}


def test_file_that_is_missing_is_named(command):
    assert "FileNotFoundError" in command("match five-card ../absent.py:bot random").err


@pytest.mark.parametrize("workers", [1, 2])
def test_bots_fault_names_its_own_line(workers, command, folder):
    source = "def bot(view, rng):\n    return pick(rng)\ndef pick(rng):\n    return rng.choice([])"
    (folder / "plug_in.py").write_text(source)
    err = command(f"match five-card plug_in:bot random --workers {workers}").err
    assert f"(in pick, at line 4 of {folder / 'plug_in.py'})" in err


@pytest.mark.parametrize("workers", [1, 2])
def test_saved_games_are_named_for_the_first_bots_result_and_seat(workers, command, folder):
    line = f"match five-card level-2 level-1 --games 10 --seed 1 --json --workers {workers}"
    result = json.loads(command(f"{line} --save new/games").out)
    files = sorted((folder / "new" / "games").iterdir())
    assert len(files) == 10
    for number, file in enumerate(files):
        seat = number % 2
        outcome = "won" if kept(file).winner == seat else "lost"
        assert file.name == f"game-{number + 1:02}-{outcome}-as-p{seat}.json"
    assert 0 < sum("won" in file.name for file in files) / 10 == result["win_rate"] < 1


@pytest.mark.parametrize(
    ("place", "told"),
    [(".", "already holds a match's games"), ("mine.py", "cannot make the folder")],
)
def test_saving_a_match_overwrites_nothing(place, told, command, folder):
    command("match five-card random random --games 4 --save .")
    before = {file: file.read_bytes() for file in folder.iterdir()}
    status, out, err = command(f"match five-card random random --games 4 --save {place}")
    assert (status, out, told in err, len(before)) == (1, "", True, 5)
    assert {file: file.read_bytes() for file in folder.iterdir()} == before


NOISY = """
import os, sys, bowers
print("loading")

class Rules(bowers.FiveCard):
    pass

def bot(view, rng):
    print("hmm")
    print("well", file=sys.__stdout__)
    os.write(1, b"from C")
    return view.legal_moves[0]
"""


@pytest.mark.parametrize("method", [None, *multiprocessing.get_all_start_methods()])
def test_nothing_that_a_bot_or_a_plug_in_prints_spoils_the_json(method, folder):
    (folder / "noisy.py").write_text(NOISY)
    code = (
        f"import multiprocessing, runpy; multiprocessing.set_start_method({method!r}); "
        "runpy.run_module('bowers', run_name='__main__')"
    )
    line = "match noisy:Rules noisy:bot random --games 4 --target 1 --json --workers"
    words = [sys.executable, "-c", code, *line.split(), "2" if method else "1"]
    ran = subprocess.run(words, capture_output=True, text=True, check=True)
    assert json.loads(ran.stdout)["games"] == 4
    assert all(word in ran.stderr for word in ("loading", "hmm", "from C"))


DOOMED = """
import os, pathlib, time

def bot(view, rng):
    # The worker with the first pair waits there until the other has begun the last, and dies.
    if set(map(str, view.hand)) == {first}:
        while not pathlib.Path("last").exists():
            time.sleep(0.01)
        os._exit(3)
    if set(map(str, view.hand)) == {last}:
        pathlib.Path("last").touch()
        time.sleep(60)
    return view.legal_moves[0]
"""


def test_games_that_were_finished_are_saved_when_a_worker_dies(command, folder):
    options = "random --games 10 --target 1 --seed 1 --json --save"
    command(f"match five-card mine:first {options} whole")
    whole = [kept(file) for file in sorted((folder / "whole").iterdir())]
    starts = [bowers.view(next(bowers.history(game)).before, 0) for game in (whole[0], whole[8])]
    first, last = (set(map(str, view.hand)) for view in starts)
    (folder / "plug_in.py").write_text(DOOMED.format(first=first, last=last))
    status, out, err = command(f"match five-card plug_in:bot {options} part --workers 2")
    assert (status, json.loads(out)["games"]) == (1, 6)
    assert "died after 6 of 10 games" in err
    assert [kept(file) for file in sorted((folder / "part").iterdir())] == whole[2:8]


@pytest.mark.parametrize("workers", [1, 2])
def test_bot_that_is_cancelled_is_at_fault(workers, command, folder):
    source = "import asyncio\ndef bot(view, rng): raise asyncio.CancelledError"
    (folder / "plug_in.py").write_text(source)
    status, _, err = command(f"match five-card plug_in:bot random --games 4 --workers {workers}")
    assert (status, err.count("\n"), "raised CancelledError" in err) == (1, 1, True)


def test_module_that_is_cancelled_as_it_loads_is_named(command, folder):
    (folder / "plug_in.py").write_text("import asyncio\nraise asyncio.CancelledError")
    assert "cannot load plug_in:bot: Cancelled" in command("match five-card plug_in:bot random").err


@pytest.mark.parametrize("depth", [600, 100_000])
def test_deeply_nested_setting_is_refused(depth, command):
    setting = "target=" + "[" * depth + "]" * depth
    status, _, err = command(["match", "five-card", "random", "random", "--set", setting])
    assert (status, "nested at most" in err, len(err) < 200) == (1, True, True)
