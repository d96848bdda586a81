import subprocess
import sys

import pytest

import bowers.adapters


def test_the_package_loads_no_framework_until_an_adapter_is_used():
    pytest.importorskip("pettingzoo")
    code = (
        "import sys, bowers.adapters\n"
        "def loaded(): print(*sorted({'numpy', 'pettingzoo', 'pyspiel'} & set(sys.modules)))\n"
        "loaded()\n"
        "bowers.adapters.pettingzoo.env\n"
        "loaded()"
    )
    output = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert output.splitlines() == ["", "numpy pettingzoo"]


def test_the_vector_environment_needs_only_numpy():
    code = "import sys, bowers.adapters.vector; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert loaded & {"numpy", "gymnasium", "pettingzoo", "pyspiel"} == {"numpy"}


def test_the_package_lists_its_modules_and_has_no_others():
    assert {"encoding", "gymnasium", "openspiel", "pettingzoo", "vector"} <= set(
        dir(bowers.adapters)
    )
    with pytest.raises(AttributeError, match="gym"):
        bowers.adapters.gym  # noqa: B018


@pytest.mark.parametrize(
    ("adapter", "missing", "extra"),
    [
        ("openspiel", "pyspiel", "openspiel"),
        ("openspiel", "numpy", "openspiel"),
        ("pettingzoo", "pettingzoo", "pettingzoo"),
        ("pettingzoo", "gymnasium", "pettingzoo"),
        ("pettingzoo", "numpy", "pettingzoo"),
        ("gymnasium", "gymnasium", "gymnasium"),
        ("gymnasium", "numpy", "gymnasium"),
        ("encoding", "numpy", "numpy"),
        ("vector", "numpy", "numpy"),
    ],
)
def test_a_missing_extra_says_what_to_install(adapter, missing, extra, monkeypatch):
    pytest.importorskip(f"bowers.adapters.{adapter}")
    monkeypatch.delitem(sys.modules, f"bowers.adapters.{adapter}")
    monkeypatch.delattr(bowers.adapters, adapter)
    monkeypatch.setitem(sys.modules, missing, None)
    with pytest.raises(ImportError, match=rf"needs {missing}.*bowers\[{extra}\]"):
        getattr(bowers.adapters, adapter)
