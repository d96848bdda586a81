"""A resumed game is against the opponent that it was saved with."""

from pathlib import Path

import pytest

from bowers.bots import ExpertBot
from tests.cli.helpers import example, keep, moves_in


def files(folder):
    return {path.name for path in folder.iterdir() if path.is_file()} - {"mine.py"}


@pytest.mark.parametrize(("option", "name"), [("--level 2", "level-2"), ("--bot random", "random")])
def test_resumed_game_has_the_same_opponent(option, name, command):
    command(f"play {option} --save game.json", "pass")
    assert moves_in()[0] == "pass"  # The file is still a record.
    _, out, err = command("play --resume game.json")
    assert f"against {name}." in out
    assert err.endswith(f"--resume game.json {option}\n")


def test_experts_effort_is_remembered(command, monkeypatch):
    efforts = []

    def first_move(self, view, rng):
        efforts.append(self.effort)
        return view.legal_moves[0]

    monkeypatch.setattr(ExpertBot, "__call__", first_move)
    command("play --effort 3 --save game.json")
    command("play --resume game.json", "pass")
    assert efforts == [3]


@pytest.mark.parametrize(("option", "name"), [("--level 4", "level-4"), ("--bot expert", "expert")])
def test_opponent_on_the_command_line_takes_over(option, name, command):
    command("play --level 2 --save game.json")
    command(f"play --resume game.json {option}")
    assert f"against {name}." in command("play --resume game.json").out


def test_opponent_follows_the_game_to_a_new_file(command, folder):
    command("play --level 1", "save named.json")
    command("play --resume named.json --save branch.json")
    assert not any(name.startswith("bowers-game") for name in files(folder))
    for name in ("named.json", "branch.json"):
        assert "against level-1." in command(f"play --resume {name}").out


def test_new_game_does_not_inherit_the_opponent_of_a_deleted_one(command, folder):
    command("play --level 1 --save game.json")
    Path("game.json").unlink()
    command("play --save game.json")
    assert files(folder) == {"game.json"}


def test_game_that_cannot_be_resumed_leaves_only_its_record(command, folder):
    command("play --level 1 --save game.json", "resign")
    assert files(folder) == {"game.json"}


def test_file_never_names_a_module_to_import(command, folder):
    command("play --bot mine:first --save game.json")
    assert files(folder) == {"game.json"}
    command("play --resume game.json --level 1")
    note = Path("game.json.opponent")
    note.write_text(note.read_text().replace("level-1", "mine:first"))
    status, _, err = command("play --resume game.json")
    assert (status, "cannot name code to import" in err) == (1, True)


def test_someone_elses_file_of_that_name_is_left_alone(command):
    keep(example())
    Path("game.json.opponent").write_text("precious")
    assert "give --level or --bot" in command("play --resume game.json").err
    assert "will not be remembered" in command("play --resume game.json --level 1").out
    command("play --resume game.json --bot expert")
    assert Path("game.json.opponent").read_text() == "precious"
