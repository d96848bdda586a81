"""`help()` works on every public name. The compiler drops docstrings unless they are put back."""

import inspect
import pydoc
import random
import re

import pytest

import bowers
from bowers import rules, variants

PUBLIC = {
    f"{home.__name__}.{name}": getattr(home, name)
    for home in (bowers, rules, variants)
    for name in home.__all__
    if callable(getattr(home, name))
}
CLASSES = {name: thing for name, thing in PUBLIC.items() if isinstance(thing, type)}


def prose(thing):
    """Return a docstring, unless it is only the signature that Python supplies."""
    text = inspect.getdoc(thing) or ""
    return text if text.partition("\n\n")[0].rstrip().endswith(".") else ""


@pytest.mark.parametrize("name", PUBLIC)
def test_help_shows_a_description(name):
    thing = PUBLIC[name]
    assert thing.__doc__
    assert prose(thing)
    assert prose(thing).splitlines()[0] in pydoc.render_doc(thing, renderer=pydoc.plaintext)


@pytest.mark.parametrize("name", CLASSES)
def test_every_public_member_is_described_by_itself_or_its_class(name):
    lineage = [cls for cls in CLASSES[name].__mro__ if cls.__module__.startswith("bowers")]
    described = "".join(cls.__doc__ or "" for cls in lineage)
    bare = [
        member
        for member, value in vars(CLASSES[name]).items()
        if not member.startswith("_")
        and (inspect.isroutine(value) or inspect.isdatadescriptor(value))
        and not re.search(rf"^ *{member}:|``{member}``", described, re.MULTILINE)
        and not any(prose(getattr(cls, member)) for cls in lineage if member in vars(cls))
    ]
    assert bare == []


def test_help_opens_with_a_map_of_real_names_and_every_submodule():
    rows = re.findall(r"^    (\S.*?)  +\S", bowers.__doc__, re.MULTILINE)
    names = {name.removeprefix("bowers.") for row in rows for name in row.split(", ")}
    assert names - set(bowers.__all__) == {n for n in dir(bowers) if n[0] != "_"} - {
        *bowers.__all__
    }
    assert {"new_game", "apply", "view"} <= names


def test_help_shows_the_parameters():
    assert list(inspect.signature(bowers.apply).parameters) == ["state", "move", "player"]
    assert list(inspect.signature(bowers.legal_moves).parameters) == ["state"]


@pytest.mark.parametrize(
    ("call", "member"),
    [
        ("bowers.view(state, 0)", "hand"),
        ("bowers.last_hand(state, 0)", "hand"),
        ("bowers.apply(state, 'pass')", "scores"),
        ("bowers.legal_moves(state)", "index"),
        ("bowers.sample(seen, rng)", "scores"),
        ("bowers.view(state, 0).after('pass')", "hand"),
    ],
)
def test_a_notebook_and_an_editor_complete_after_a_call(call, member):
    jedi = pytest.importorskip("jedi")
    state = bowers.new_game(bowers.FiveCard(), seed=0)
    names = {
        "bowers": bowers,
        "state": state,
        "seen": bowers.view(state, 0),
        "rng": random.Random(),
    }
    notebook = jedi.Interpreter(f"{call}.", [names])
    assert member in [each.name for each in notebook.complete()]
    editor = jedi.Script(f"import bowers\n{call}.", environment=jedi.InterpreterEnvironment())
    assert member in [each.name for each in editor.complete()]
