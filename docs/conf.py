"""Sphinx's settings, and the pictures that the pages show."""

from pathlib import Path
from random import Random

import bowers

project = "bowers"
release = version = bowers.__version__
copyright = "2026, the bowers contributors"

extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon", "sphinx_copybutton"]
exclude_patterns = ["_build"]
myst_heading_anchors = 3

html_theme = "furo"
html_title = f"bowers {release}"
copybutton_prompt_text = r">>> |\.\.\. |\$ "
copybutton_prompt_is_regexp = True

autodoc_member_order = "bysource"
autodoc_default_options = {"members": True}
autodoc_inherit_docstrings = False
napoleon_use_ivar = True
python_use_unqualified_type_names = True
toc_object_entries_show_parents = "hide"

# The build works offline, so other projects' names are left unlinked. Ours are all checked.
OTHER_PROJECTS = "collections|concurrent|enum|gymnasium|hypothesis|numpy|pettingzoo|pyspiel|random"
BUILT_INS = "bool|bytes|dict|float|int|list|object|str|tuple|type|AssertionError|ValueError"
UNQUALIFIED = r"Executor|NDArray|Random|SearchStrategy|np\.\w+"
TYPE_VARIABLES = r"bowers\._engine\.\w+\.M"
nitpick_ignore_regex = [
    ("py:.*", rf"({OTHER_PROJECTS})\..*|{BUILT_INS}|{UNQUALIFIED}|{TYPE_VARIABLES}")
]


def picture(rules):
    """Draw a table at a moment that shows what is special about a variant."""
    state, rng, bot = bowers.new_game(rules, seed=12), Random(0), bowers.bots.HeuristicBot()
    stock_phases = ("order", "call", "discard", "play")
    while state.phase in stock_phases and sum(state.tricks_won) < 1:
        state = bowers.apply(state, bot(bowers.view(state, state.turn), rng))
    if state.phase == "play":
        state = bowers.apply(state, bot(bowers.view(state, state.turn), rng))
    return bowers.view(state, state.turn).to_svg()


def draw_pictures(app):
    folder = Path(app.srcdir, "_pictures")
    folder.mkdir(exist_ok=True)
    for name in bowers.ruleset_names():
        (folder / f"{name}.svg").write_text(picture(bowers.find_ruleset(name)()))


def hide_private_constructors(app, what, name, obj, options, signature, returns):
    """These come from functions, and what they are made of is private."""
    made_for_you = ("State", "View", "OpenTable", "Table", "Outcome", "Environment")
    return ("", None) if what == "class" and obj.__name__ in made_for_you else None


def setup(app):
    app.connect("builder-inited", draw_pictures)
    app.connect("autodoc-process-signature", hide_private_constructors)
