import importlib
import shutil
import subprocess
import sys

import pytest

import bowers
from tests.helpers import ROOT

PUBLIC = [
    "bowers",
    "bowers.bots",
    "bowers.house_rules",
    "bowers.rules",
    "bowers.testing",
    "bowers.variants",
]


def test_each_public_thing_has_one_name():
    modules = [importlib.import_module(name) for name in PUBLIC]
    things = [getattr(module, name) for module in modules for name in module.__all__]
    assert len({id(thing) for thing in things}) == len(things)


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_module_shows_only_its_listed_names(name):
    module = importlib.import_module(name)
    shown = {key for key in dir(module) if not key.startswith("_")}
    inner = {"adapters", "bots", "house_rules", "rules", "testing", "variants"}
    assert shown == {*module.__all__, *(inner if name == "bowers" else ())}


def test_dir_lists_the_modules_that_have_not_loaded_yet():
    code = "import bowers; print(*dir(bowers))"
    shown = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert {"adapters", "bots", "house_rules", "rules", "testing", "variants"} <= shown


def test_an_unknown_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="no attribute 'joker'"):
        bowers.joker  # noqa: B018


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, bowers; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    heavy = {"numpy", "pyspiel", "pettingzoo", "hypothesis", "tqdm", "argparse"}
    later = {"bowers._cli", "bowers._display", "bowers.adapters", "bowers.bots"}
    assert not loaded & (heavy | later)


def test_the_package_can_be_imported_from_a_zip_file(tmp_path):
    archive = shutil.make_archive(tmp_path / "app", "zip", ROOT / "src", "bowers")
    code = f"import sys; sys.path[0] = {archive!r}; import bowers; print(bowers.scene.__code__)"
    assert "app.zip" in subprocess.check_output([sys.executable, "-c", code], text=True)


@pytest.mark.parametrize("name", ["Dummy", "variants.Draw", "rules.Phase", "View"])
def test_any_name_can_be_the_first_to_load(name):
    subprocess.run([sys.executable, "-c", f"import bowers; bowers.{name}"], check=True)
