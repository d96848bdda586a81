"""The code in higher layers behind some of ``View``'s methods.

Following a real game, JSON and drawing are all built on ``View``, yet users call them as its
methods. Each such method imports this module when it is called. That is the only import from
``_views`` that points up the layers.
"""

from bowers._display.svg import picture
from bowers._display.text import full_text, plain_text
from bowers._formats.view import read_view, write_view
from bowers._real_table.following import accepted, first_view, next_view

__all__ = [
    "accepted",
    "first_view",
    "full_text",
    "next_view",
    "picture",
    "plain_text",
    "read_view",
    "write_view",
]
