"""Every example in the README, the manual and the docstrings runs."""

import code
import doctest
import importlib
import pkgutil
import re
import sys
import types

import pytest

import bowers
import bowers.rules
from tests.helpers import ROOT

PAGES = [ROOT / "README.md", ROOT / "PYPI.md", *sorted((ROOT / "docs").glob("*.md"))]
MODULES = ["bowers"] + [
    module.name
    for module in pkgutil.walk_packages(bowers.__path__, "bowers.")
    if not module.name.endswith(("__main__", "__mypyc", "hook-bowers"))
]
# Pages that need a package which cannot be installed everywhere.
NEEDS = {"adapters.md": ["pettingzoo", "pyspiel"], "embedding.md": ["pydantic"]}
BLOCK = re.compile(r"^```(python|pycon)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
each_front_page = pytest.mark.parametrize(
    "page",
    [ROOT / name for name in ("README.md", "PYPI.md", "docs/tutorial.md")],
    ids=lambda page: page.name,
)


def failures(test):
    report = []
    doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(
        test, out=report.append, clear_globs=False
    )
    return "".join(report)


def test_a_true_example_passes_under_pytest_v(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["pytest", "-v"])  # Doctest looks there for itself.
    assert failures(doctest.DocTestParser().get_doctest(">>> 1\n1", {}, "one", None, 0)) == ""


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page, tmp_path, monkeypatch):
    """A page is one program: `python` blocks run, and `pycon` blocks are doctests."""
    for name in NEEDS.get(page.name, ()):
        pytest.importorskip(name)
    monkeypatch.chdir(tmp_path)
    module = types.ModuleType("page")  # Classes that the page defines can then be pickled.
    monkeypatch.setitem(sys.modules, "page", module)
    text = page.read_text(encoding="utf-8")
    for block in BLOCK.finditer(text):
        line = text.count("\n", 0, block.start(2))
        if block[1] == "python":
            exec(compile("\n" * line + block[2], page, "exec"), vars(module))
        else:
            test = doctest.DocTestParser().get_doctest(block[2], {}, page.name, str(page), line)
            test.globs = vars(module)
            assert failures(test) == ""


@each_front_page
def test_a_front_page_passes_the_standard_doctest_command(page, capsys):
    """That takes a closing fence for output, unless a blank line comes before it."""
    result = doctest.testfile(str(page), module_relative=False, verbose=False, encoding="utf-8")
    assert (result.failed, capsys.readouterr().out) == (0, "")
    assert result.attempted
    assert "```python" not in page.read_text(encoding="utf-8")


@each_front_page
def test_a_front_page_can_be_typed_at_the_prompt(page):
    """There a block needs a blank line after it."""
    waiting = []
    for prompt, line in re.findall(r"^(>>>|\.\.\.) ?(.*)$", page.read_text("utf-8"), re.MULTILINE):
        assert (prompt == "...") == bool(waiting), line
        waiting.append(line)
        if code.compile_command("\n".join(waiting)):
            waiting.clear()
    assert waiting == []


@pytest.mark.parametrize("name", MODULES)
def test_docstrings(name):
    """A docstring's examples may use any name from `bowers` and `bowers.rules`."""
    for adapter, framework in ("openspiel", "pyspiel"), ("pettingzoo", "pettingzoo"):
        if adapter in name:
            pytest.importorskip(framework)
    module = importlib.import_module(name)
    public = {key: getattr(home, key) for home in (bowers, bowers.rules) for key in home.__all__}
    for test in doctest.DocTestFinder().find(module, globs=vars(module) | public):
        assert failures(test) == ""


def test_ci_runs_the_readmes_commands():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    install, test = re.findall(r"^\$ (.*)$", readme, re.MULTILINE)[:2]
    assert f"  {install} || exit\n  {test} || exit\n" in (ROOT / ".ci" / "run").read_text()


def test_the_pypi_page_needs_no_file_beside_it():
    page = (ROOT / "PYPI.md").read_text(encoding="utf-8")
    assert re.findall(r"\]\((?!https://).*?\)", page) == []
