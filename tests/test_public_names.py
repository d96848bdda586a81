import ast
import importlib
import inspect
import subprocess
import sys
from collections import Counter

import attrs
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


def constructors():
    """Describe the arguments of each public class that attrs makes."""
    for module in map(importlib.import_module, PUBLIC):
        for name in module.__all__:
            thing = getattr(module, name)
            if isinstance(thing, type) and attrs.has(thing):
                signature = inspect.signature(thing)
                plain = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
                yield f"{module.__name__}.{name}{inspect.Signature(plain)}"


def test_constructors_keep_their_released_arguments():
    assert list(constructors()) == (ROOT / "tests" / "constructors.txt").read_text().splitlines()


def test_no_two_classes_share_a_name():
    names = Counter(
        node.name
        for path in (ROOT / "src").rglob("*.py")
        for node in ast.parse(path.read_bytes()).body
        if isinstance(node, ast.ClassDef)
    )
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.parametrize("name", ["Dummy", "variants.Draw", "rules.Phase", "View"])
def test_any_name_can_be_the_first_to_load(name):
    subprocess.run([sys.executable, "-c", f"import bowers; bowers.{name}"], check=True)
