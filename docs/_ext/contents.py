"""Makes the sidebar from the index pages, whose tables link to every other page.

It also brings in the changelog, which lives outside this folder.
"""

import re
from pathlib import Path

LISTED_PAGE = re.compile(r"^\|.*\| \[[^]]+\]\(([\w/-]+)\.md\) \|$", re.MULTILINE)


def add_contents(app, name, source):
    """List each page that a table's last column links to, under the heading of its section."""
    if name.rpartition("/")[2] != "index":
        return
    parts = re.split(r"^## (.*)$", source[0], flags=re.MULTILINE)
    for heading, section in zip(parts[1::2], parts[2::2], strict=True):
        if pages := "\n".join(LISTED_PAGE.findall(section)):
            source[0] += f"\n```{{toctree}}\n:hidden:\n:caption: {heading}\n\n{pages}\n```\n"


def add_changelog(app, name, source):
    if name == "changelog":
        source[0] = Path(app.srcdir, "..", "CHANGELOG.md").read_text(encoding="utf-8")


def setup(app):
    app.connect("source-read", add_changelog)
    app.connect("source-read", add_contents)
    return {"parallel_read_safe": True}
