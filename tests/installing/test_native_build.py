"""The real setup.py builds a package of a few lines, in every way that compiling can go."""

import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile

import pytest

from tests.helpers import ROOT

PYPROJECT = """
[project]
name = "bowers"
version = "1"
"""
MODULE = '''
# Compiled by mypyc.
from typing import NamedTuple


def count() -> int:
    """Count in {place}, with "quotes" and a \N{BLACK SPADE SUIT}."""
    return 5


class Pair(NamedTuple):
    """No C type."""

    first: int


class Trick:
    """A trick in {place}."""

    def lead(self) -> int:
        """Lead in {place}."""
        return 1

    @property
    def size(self) -> int:
        """The size in {place}."""
        return 2
'''
FALLBACK = "being installed as plain Python"
SUFFIX = sysconfig.get_config_var("EXT_SUFFIX")


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A checkout with two compiled modules of one name, and one that is not marked."""
    monkeypatch.chdir(tmp_path)
    for name in ("setup.py", "native_build.py"):
        shutil.copy(ROOT / name, tmp_path)
    write(tmp_path / "pyproject.toml", PYPROJECT)
    write(tmp_path / "src/bowers/__init__.py", "")
    write(tmp_path / "src/bowers/slow.py", "# Compiled by mypyc. Or so it would like.\n")
    for place in ("north", "south"):
        write(tmp_path / f"src/bowers/{place}/__init__.py", "")
        write(tmp_path / f"src/bowers/{place}/tricks.py", MODULE.format(place=place))
    return tmp_path


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def build(hook="build_wheel", **env):
    """Call a hook as pip does. Return the exit status and all that was printed."""
    program = f"from setuptools import build_meta; build_meta.{hook}('dist')"
    env = os.environ | {"BOWERS_PURE": "", "PYTHONPATH": ""} | env
    done = subprocess.run(
        [sys.executable, "-c", program], env=env, capture_output=True, text=True, check=False
    )
    return done.returncode, done.stdout + done.stderr


def installed(project, expression):
    """Unpack the wheel, and return what an expression prints there."""
    (wheel,) = project.glob("dist/*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(project / "site")
    imports = "from bowers.north import tricks as north; from bowers.south import tricks as south"
    command = [sys.executable, "-X", "utf8", "-S", "-c", f"{imports}; print({expression})"]
    return subprocess.check_output(command, cwd=project / "site", encoding="utf-8").strip()


def assert_plain(project):
    assert installed(project, "north.count(), north.__file__[-3:]") == "5 .py"
    assert [wheel.name for wheel in project.glob("dist/*")] == ["bowers-1-py3-none-any.whl"]
    assert list(project.glob(f"site/**/*{SUFFIX}")) == []


def no_mypyc(project):
    write(project / "mypyc/__init__.py", "raise ImportError('made for another Python')")
    return {}, "made for another Python"


def type_error(project):
    write(project / "src/bowers/wrong.py", "# Compiled by mypyc.\nsize: int = 'five'\n")
    return {}, "Incompatible types"


def no_c_for_it(project):
    nested = "# Compiled by mypyc.\ndef outer() -> None:\n    class Inner: ...\n"
    write(project / "src/bowers/nested.py", nested)
    return {}, "Nested class definitions not supported"


def missed_docstring(project):
    helper = project / "native_build.py"  # As if a newer mypyc had renamed its wrappers.
    write(helper, helper.read_text(encoding="utf-8").replace("CPyPy_", "CPyRenamed_"))
    return {}, "no place for the docstring of the function count"


def no_compiler(project):
    return {"CC": "no-such-compiler"}, "no-such-compiler"


def compiler_error(project):
    return {"CFLAGS": "--no-such-option"}, "no-such-option"


def linker_error(project):
    return {"LDFLAGS": "-lno-such-library"}, "no-such-library"


SLOW = [type_error, no_c_for_it, missed_docstring, no_compiler, compiler_error, linker_error]
FAULTS = [no_mypyc, *(pytest.param(fault, marks=pytest.mark.release) for fault in SLOW)]


@pytest.mark.parametrize("fault", FAULTS)
def test_a_failure_to_compile_gives_a_plain_wheel_and_says_why(project, fault):
    env, cause = fault(project)
    status, output = build(**env)
    assert status == 0, output
    assert FALLBACK in output
    assert cause in output
    assert_plain(project)


@pytest.mark.parametrize("fault", [no_mypyc, pytest.param(no_compiler, marks=pytest.mark.release)])
def test_bowers_pure_0_makes_a_failure_to_compile_an_error(project, fault):
    env, cause = fault(project)
    status, output = build(BOWERS_PURE="0", **env)
    assert status != 0
    assert cause in output
    assert list(project.glob("dist/*.whl")) == []


def test_a_misspelt_choice_is_refused(project):
    status, output = build(BOWERS_PURE="yes")
    assert status != 0
    assert "BOWERS_PURE must be 0, 1 or unset, not 'yes'" in output


def test_nothing_left_by_an_earlier_build_gets_into_a_wheel(project):
    native = f"build/lib.{sysconfig.get_platform()}-{sys.implementation.cache_tag}"
    for folder in ("build/lib", native, f"build/bdist.{sysconfig.get_platform()}/wheel"):
        write(project / folder / f"bowers/north/tricks{SUFFIX}", "stale")
        write(project / folder / "bowers/deleted.py", "stale")
    status, output = build(BOWERS_PURE="1")
    assert status == 0, output
    assert FALLBACK not in output
    assert_plain(project)
    assert not (project / "site/bowers/deleted.py").exists()
    assert list(project.glob("build-*")) == []


def test_a_plain_editable_install_removes_the_native_modules_that_would_hide_edits(project):
    stale = project / f"src/bowers/north/tricks{SUFFIX}"
    write(stale, "stale")
    status, output = build("build_editable", BOWERS_PURE="1")
    assert status == 0, output
    assert not stale.exists()


@pytest.mark.release
def test_marked_modules_are_compiled_and_each_keeps_its_own_docstrings(project):
    status, output = build(BOWERS_PURE="0")
    assert status == 0, output
    things = "m.count, m.Trick, m.Trick.lead, m.Trick.size"
    docs = installed(project, f"*(x.__doc__ for m in (north, south) for x in ({things})), sep='|'")
    assert docs.split("|") == [
        doc.format(place)
        for place in ("north", "south")
        for doc in (
            'Count in {}, with "quotes" and a \N{BLACK SPADE SUIT}.\n\n:rtype: int',
            "A trick in {}.",
            "Lead in {}.\n\n:rtype: int",
            "The size in {}.",
        )
    ]
    native = {path.name.removesuffix(SUFFIX) for path in project.glob(f"site/**/*{SUFFIX}")}
    assert native == {"tricks", "_native__mypyc"}
