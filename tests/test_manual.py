"""The manual is complete, and reads as plain Markdown. `nox -s docs` checks the built pages."""

import ast
import re
import runpy
from collections import Counter
from pathlib import Path

import attrs
import pytest

import bowers
from tests.helpers import FURTHER, MAIN, ROOT

DOCS = ROOT / "docs"
MANUAL = sorted([*DOCS.glob("*.md"), *DOCS.glob("api/*.md")])
each_page = pytest.mark.parametrize(
    "page",
    [ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL],
    ids=lambda page: page.relative_to(ROOT).as_posix(),
)


def read(page):
    return page.read_text(encoding="utf-8")


def prose(page):
    return re.sub(r"^```.*?^```$", "", read(page), flags=re.MULTILINE | re.DOTALL)


def links(page):
    """Return the file and the heading of each link and picture within the repository."""
    targets = re.findall(r"\]\((?!https?://)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / file).resolve() if file else page, part) for file, part in targets]


def anchors(page):
    headings = re.findall(r"^#+ (.*)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def public_names():
    """Read each public module's `__all__` from its source, since some need a framework."""
    yield from bowers.__all__
    package = Path(bowers.__file__).parent
    for path in package.rglob("*.py"):
        parts = [p for p in path.relative_to(package).with_suffix("").parts if p != "__init__"]
        if parts and not any(part.startswith("_") for part in parts):
            for node in ast.parse(path.read_bytes()).body:
                if ast.unparse(node).startswith("__all__ = "):
                    yield from (".".join([*parts, name]) for name in ast.literal_eval(node.value))


def test_every_public_name_is_in_one_summary_table_of_the_reference():
    """The build writes an entry for each row, so the table is also the page's contents."""
    rows = [
        name
        for page in DOCS.glob("api/*.md")
        for name in re.findall(r"^\| `([\w.]+)` \| .+ \|$", read(page), re.MULTILINE)
    ]
    assert {"apply", "rules.HAND", "adapters.openspiel.load_game"} <= set(rows)
    assert Counter(rows) == Counter(public_names())


@each_page
def test_no_page_shows_a_role_or_a_directive(page):
    markup = r"\{[\w:-]+\}`.*|:\w+:`.*|^(?:```+|:::+)\{.*|^\(.+\)=$|^\.\. \w+::.*"
    assert re.findall(markup, read(page), re.MULTILINE) == []


@each_page
def test_every_link_and_picture_resolves(page):
    broken = [
        f"{file.name}#{part}"
        for file, part in links(page)
        if not file.exists() or (part and part not in anchors(file))
    ]
    assert broken == []


@pytest.mark.parametrize(
    ("contents", "folder"),
    [(ROOT / "README.md", DOCS), (DOCS / "index.md", DOCS), (DOCS / "api/index.md", DOCS / "api")],
    ids=["readme", "index", "reference"],
)
def test_the_tables_of_contents_list_every_page(contents, folder):
    pages = {page.resolve() for page in folder.glob("*.md") if page.name != "index.md"}
    assert pages - {file for file, _ in links(contents)} == set()


def test_the_pictures_are_what_the_library_draws():
    """If not, run `python docs/draw_pictures.py`."""
    drawn = runpy.run_path(str(DOCS / "draw_pictures.py"))["pictures"]()
    assert [name for name, svg in drawn.items() if read(DOCS / "pictures" / name) != svg] == []


def test_every_picture_is_shown():
    shown = {file for page in MANUAL for file, _ in links(page)}
    assert {picture.resolve() for picture in (DOCS / "pictures").iterdir()} - shown == set()


def test_the_rules_name_every_variant_house_rule_and_setting():
    house_rules = [getattr(bowers.house_rules, name) for name in bowers.house_rules.__all__]
    text = read(DOCS / "rules.md")
    for cls in MAIN + FURTHER + house_rules:
        assert f"| [{cls.name}](#" in text
        assert [field.name for field in attrs.fields(cls) if field.name not in text] == []
