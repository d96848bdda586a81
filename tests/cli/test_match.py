import json
import multiprocessing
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
