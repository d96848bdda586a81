"""Plug-ins are "installed" by putting a folder with their metadata on the path."""

import importlib
import os
import runpy
import shutil
import subprocess
import sys
import tomllib
import types
from pathlib import Path

import pytest

import bowers
from tests.helpers import ROOT, play

EXAMPLE = ROOT / "examples" / "auction-tableau"
MODULE = """
import bowers

class Kitchen(bowers.FiveCard):
    name = "kitchen"

class Rival(bowers.FiveCard):
    name = "kitchen"
"""


def install(site, project, entries):
    folder = site / f"{project.replace('-', '_')}-1.0.dist-info"
    folder.mkdir()
    (folder / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {project}\nVersion: 1.0\n")
    lines = [f"{name} = {target}" for name, target in entries.items()]
    (folder / "entry_points.txt").write_text("\n".join(["[bowers.rulesets]", *lines]))
    os.utime(site, ns=(0, len(list(site.iterdir())) * 10**9))  # Listings are cached by time.
    return folder


@pytest.fixture
def site(tmp_path, monkeypatch):
    (tmp_path / "kitchen_rules.py").write_text(MODULE)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield tmp_path
    sys.modules.pop("kitchen_rules", None)


@pytest.fixture
def game(site):
    rules = importlib.import_module("kitchen_rules").Kitchen(target=3)
    return play(bowers.new_game(rules, seed=0), "order-up")


def test_an_installed_ruleset_is_found_by_name(site, game):
    install(site, "kitchen", {"kitchen": "kitchen_rules:Kitchen"})
    assert "kitchen" in bowers.ruleset_names()
    assert bowers.find_ruleset("kitchen") is type(game.rules)
    assert bowers.loads(bowers.dumps(game)) == game
    assert bowers.View.from_json(bowers.view(game, 0).to_json()) == bowers.view(game, 0)


@pytest.mark.posix
def test_folders_on_the_path_that_cannot_be_read_are_passed_over(site, monkeypatch):
    install(site, "kitchen", {"kitchen": "kitchen_rules:Kitchen"})
    (site / "locked").mkdir(0)
    unreadable = [str(site / "locked" / "lib"), "x" * 5000]  # Root can read the first.
    monkeypatch.setattr(sys, "path", [*sys.path, *unreadable])
    assert "kitchen" in bowers.ruleset_names()
    assert bowers.find_ruleset("kitchen").name == "kitchen"
    (site / "locked").rmdir()


def test_pyinstaller_is_told_of_installed_rulesets_and_house_rules(monkeypatch):
    hooks = types.SimpleNamespace(
        collect_data_files=lambda package: [],
        collect_submodules=lambda package, wanted: [],
        collect_entry_point=lambda group: ([f"metadata of {group}"], [f"module of {group}"]),
    )
    monkeypatch.setitem(sys.modules, "PyInstaller.utils.hooks", hooks)
    found = runpy.run_path(str(Path(bowers.__file__).parent / "_pyinstaller" / "hook-bowers.py"))
    for group in ("bowers.rulesets", "bowers.house_rules"):
        assert f"metadata of {group}" in found["datas"]
        assert f"module of {group}" in found["hiddenimports"]


def test_without_its_plug_in_a_record_says_which_ruleset_is_missing(game):
    with pytest.raises(bowers.RecordError, match="'kitchen' is neither built in nor installed"):
        bowers.loads(bowers.dumps(game))


def test_a_ruleset_handed_to_loads_needs_no_entry_point(game):
    assert bowers.loads(bowers.dumps(game), rules=game.rules) == game


def test_a_name_in_a_record_is_never_imported(site):
    record = bowers.dumps(bowers.new_game(bowers.FiveCard(), seed=0))
    with pytest.raises(bowers.RecordError, match="neither built in nor installed"):
        bowers.loads(record.replace("five-card", "kitchen_rules:Kitchen"))
    assert "kitchen_rules" not in sys.modules


@pytest.mark.parametrize(
    ("target", "complaint"),
    [
        ("kitchen_sink:Kitchen", "failed to load: ModuleNotFoundError"),
        ("kitchen_rules:Parlour", "failed to load: AttributeError"),
        ("kitchen_rules", "must be a Ruleset subclass whose name is 'kitchen'"),
        ("bowers:FiveCard", "must be a Ruleset subclass whose name is 'kitchen'"),
    ],
)
def test_a_broken_plug_in_is_blamed(site, game, target, complaint):
    install(site, "kitchen", {"kitchen": target})
    with pytest.raises(bowers.RulesetError, match=complaint):
        bowers.find_ruleset("kitchen")
    with pytest.raises(bowers.RecordError, match=complaint):
        bowers.loads(bowers.dumps(game))


def test_a_broken_plug_in_does_not_harm_the_others(site, game):
    install(site, "kitchen", {"kitchen": "kitchen_rules:Kitchen", "sink": "kitchen_sink:Sink"})
    assert {"kitchen", "sink"} <= set(bowers.ruleset_names())
    assert bowers.loads(bowers.dumps(game)) == game


def test_two_plug_ins_of_one_name_are_refused_rather_than_guessed_between(site, game):
    install(site, "kitchen", {"kitchen": "kitchen_rules:Kitchen"})
    install(site, "rival", {"kitchen": "kitchen_rules:Rival"})
    with pytest.raises(bowers.RecordError, match="is installed as") as caught:
        bowers.loads(bowers.dumps(game))
    assert "kitchen_rules:Kitchen" in str(caught.value)
    assert "kitchen_rules:Rival" in str(caught.value)


def test_a_plug_in_cannot_replace_a_built_in_ruleset(site):
    install(site, "kitchen", {"five-card": "kitchen_rules:Kitchen"})
    assert bowers.find_ruleset("five-card") is bowers.FiveCard
    assert bowers.ruleset_names().count("five-card") == 1


def test_a_ruleset_never_loads_as_an_installed_namesake(site, game):
    install(site, "rival", {"kitchen": "kitchen_rules:Rival"})
    with pytest.raises(bowers.RecordError, match="custom ruleset that shares the name 'kitchen'"):
        bowers.loads(bowers.dumps(game))
    assert bowers.loads(bowers.dumps(game), rules=game.rules) == game


def test_the_example_plug_in_passes_its_own_tests(tmp_path):
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]
    shutil.copytree(EXAMPLE / "src" / "auction_tableau", tmp_path / "auction_tableau")
    install(tmp_path, project["name"], project["entry-points"]["bowers.rulesets"])
    path = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", EXAMPLE],
        env={**os.environ, "PYTHONPATH": path, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert run.returncode == 0, run.stdout + run.stderr
