import errno
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from bowers._cli.saving import SaveFile
from bowers._cli.terminal import CommandError
from tests.cli.helpers import RESUME, example, keep, kept, moves_in


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir() if path.name != "mine.py"}


def fail(*args):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_end_of_input_saves_each_game_under_a_name_of_its_own(command):
    first = command("play --bot mine:first", "pass")
    second = command("play dummy --bot heuristic --effort 3")
    assert (first.status, second.status) == (0, 0)
    assert moves_in("bowers-game.json") == ["pass", "pass"]
    assert kept("bowers-game-2.json").rules.name == "dummy"
    assert "bowers play --resume bowers-game-2.json --bot heuristic --effort 3\n" in second.err


def test_save_refuses_another_file_and_then_follows_the_new_name(command):
    start = keep(example())
    Path("other.json").write_text("precious")
    typed = ["save other.json", "save no/such.json", "save 'My Game.json'", "pass", "save"]
    out = command(RESUME, *typed).out
    assert "other.json already exists" in out
    assert f"cannot save to {Path('no/such.json')}: No such file" in out
    assert out.count("Saved to My Game.json.") == 2
    assert (Path("other.json").read_text(), kept()) == ("precious", start)
    assert moves_in("My Game.json") == ["pass", "pass"]


def test_resumed_game_can_go_on_in_a_new_file(command):
    start = keep(example())
    command(f"{RESUME} --save branch.json", "pass")
    assert (kept(), moves_in("branch.json")) == (start, ["pass", "pass"])


def test_file_that_changed_since_it_was_read_is_left_alone(folder):
    file = SaveFile(Path("game.json"))
    file.save("mine")
    Path("game.json").write_text("theirs")
    file.save("mine, later")
    assert contents(folder) == {"game.json": "theirs", "bowers-game.json": "mine, later"}


def test_failed_save_leaves_the_old_file_whole_and_nothing_else(folder, monkeypatch):
    file = SaveFile(Path("game.json"))
    file.save("old")
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(CommandError, match=r"cannot save to game\.json: No space left"):
        file.save("new")
    assert contents(folder) == {"game.json": "old"}


def test_saving_needs_no_hard_links(folder, monkeypatch):
    monkeypatch.setattr(Path, "hardlink_to", fail)
    SaveFile().save("one")
    SaveFile().save("two")
    assert contents(folder) == {"bowers-game.json": "one", "bowers-game-2.json": "two"}


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot remove the current folder")
def test_game_goes_to_the_temporary_folder_as_a_last_resort(folder, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    (folder / "gone").mkdir()
    monkeypatch.chdir("gone")
    (folder / "gone").rmdir()
    SaveFile(Path("game.json")).save("safe")
    assert contents(folder) == {"bowers-game.json": "safe"}


KILLED_IN_MID_SAVE = """
import os, runpy
os.fsync = lambda file: os._exit(9)
runpy.run_module("bowers", run_name="__main__")
"""


@pytest.mark.parametrize(
    "line", ["play --bot heuristic", "match five-card random random --games 4 --save ."]
)
def test_draft_that_a_kill_left_is_removed_by_the_next_run(line, command, folder):
    words = [sys.executable, "-c", KILLED_IN_MID_SAVE, *line.split()]
    subprocess.run(words, input=b"pass\n", capture_output=True, check=False)
    assert len(list(folder.glob(".bowers-*"))) == 1
    Path(".bowers-notes").write_text("precious")
    command(line, "pass")
    assert [path.name for path in folder.glob(".bowers-*")] == [".bowers-notes"]


def test_game_that_tidies_a_folder_does_not_spoil_anothers_save(folder, monkeypatch):
    file = SaveFile(Path("game.json"))
    file.save("old")

    def meanwhile(descriptor):
        monkeypatch.setattr(os, "fsync", lambda descriptor: None)
        SaveFile(Path("other.json")).save("theirs")

    monkeypatch.setattr(os, "fsync", meanwhile)
    file.save("new")
    assert contents(folder) == {"game.json": "new", "other.json": "theirs"}
