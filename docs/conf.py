"""Sphinx's settings.

The pages are plain Markdown, so that they read well in the repository too. The extensions in
``_ext`` add what only Sphinx can show.
"""

import sys
from pathlib import Path

import bowers

sys.path.insert(0, str(Path(__file__).parent / "_ext"))

project = "bowers"
release = version = bowers.__version__
copyright = "2026, the bowers contributors"

extensions = ["myst_parser", "sphinx_copybutton", "contents", "name_links", "reference"]
exclude_patterns = ["_build"]
myst_heading_anchors = 3

html_theme = "furo"
html_title = f"bowers {release}"
html_static_path = ["_static"]
html_css_files = ["manual.css"]
copybutton_prompt_text = r">>> |\.\.\. |\$ "
copybutton_prompt_is_regexp = True

maximum_signature_line_length = 80
python_display_short_literal_types = True
toc_object_entries_show_parents = "hide"

# The build works offline, so other projects' names are left unlinked. Ours are all checked.
BUILT_INS = r"bool|bytearray|bytes|dict|float|int|list|object|set|str|tuple|type|None"
ERRORS = "Exception|(Assertion|Import|Index|Runtime|Type|Value)Error"
TYPING = "Any|Callable|Iterable|Iterator|Literal|Mapping|Sequence|[A-Z]"
IMPORTED = "AECEnv|ArrayLike|Env|EnvSpec|Executor|NDArray|NumPyGenerator|Random|SearchStrategy"
QUALIFIED = r"(concurrent|gymnasium|hypothesis|np|numpy|pettingzoo|pyspiel|random|spaces)\..*"
nitpick_ignore_regex = [("py:.*", "|".join([BUILT_INS, ERRORS, TYPING, IMPORTED, QUALIFIED]))]
