"""A table as an SVG picture."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from typing import Final
from xml.etree.ElementTree import Element, tostring

from bowers._core.arguments import listing, printable
from bowers._core.english import Person, plural, suit_in_words
from bowers._core.moves import Call, CardMove, Move
from bowers._display import drawing
from bowers._display.drawing import (
    CHALK,
    FADED,
    GOLD,
    INK,
    SHADE,
    add,
    box,
    groups_of,
    lay_out,
    write,
)
from bowers._display.narration import narrate, verdict
from bowers._display.scene import Scene, is_no_trump, outcome, playing_to
from bowers._display.text import table_text
from bowers._views.view import View

_WIDTH: Final = 620
_MARGIN: Final = 16
_ROOM: Final = _WIDTH - 2 * _MARGIN
_PLATE: Final = 124
_NOTE_INDENT: Final = 72
_NAMES: Final = ("player 0", "player 1")


def table_svg(scene: Scene) -> str:
    """Draw a scene. It brings its own felt, so the page's colours do not matter."""
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
    add(svg, "title").text = printable(scene.title)
    add(svg, "desc").text = table_text(scene)
    felt = add(svg, "rect", x=1, y=1, rx=14, fill=drawing.FELT, stroke="#3f8a6b", stroke_width=2)
    table = add(svg, "g", font_family="Helvetica, Arial, sans-serif")

    near = 0 if scene.is_open else scene.view.player
    _heading(table, scene)
    y = 44 + _seat(table, scene, 1 - near, 44)
    y += _middle(table, scene, y + 4) + 10
    y += _seat(table, scene, near, y)
    y += _footer(table, scene, y) + 14

    felt.attrib |= {"width": str(_WIDTH - 2), "height": f"{y - 2:g}"}
    svg.attrib |= {"width": str(_WIDTH), "height": f"{y:g}", "viewBox": f"0 0 {_WIDTH} {y:g}"}
    # Character references keep it right in whichever encoding it is saved.
    return tostring(svg, encoding="unicode").encode("ascii", "xmlcharrefreplace").decode()


def _heading(table: Element, scene: Scene) -> None:
    view = scene.view
    name = drawing.fitted(view.rules.name, 16, 300)
    write(table, name, _MARGIN, 28, 15, CHALK, font_weight="bold")
    right = _WIDTH - _MARGIN
    if label := "trump" if view.trump else "no trump" if is_no_trump(view) else "":
        box(table, right - 92, 12, 92, 23, rx=11.5, fill=drawing.PAPER)
        write(table, label, right - 46, 28, 12, INK, font_weight="bold", text_anchor="middle")
    if view.trump is not None:
        drawing.pip(table, view.trump, right - 83, 16.5, 14)
        drawing.star(table, right - 22, 16.5, 13)
    hand = len(view.results) + (view.turn is not None or view.resigned is not None)
    progress = f"hand {max(hand, 1)}{playing_to(view)}"
    write(table, progress, right - 104 * bool(label), 28, 12, FADED, text_anchor="end")


def _seat(table: Element, scene: Scene, player: int, y: float) -> float:
    view = scene.view
    edge = GOLD if player in (view.turn, view.winner) else SHADE
    box(table, _MARGIN, y + 4, _PLATE, 76, rx=9, fill=SHADE, stroke=edge, stroke_width=1.5)
    x = _MARGIN + 10
    write(table, f"Player {player}", x, y + 23, 13, CHALK, font_weight="bold")
    score = str(view.scores[player])
    size = min(20, 76 / len(score))
    right = _MARGIN + _PLATE - 10
    write(table, score, right, y + 26, size, CHALK, font_weight="bold", text_anchor="end")
    write(table, "score", right, y + 39, 10, FADED, text_anchor="end")
    tricks = view.tricks_won[player]
    write(table, f"{tricks} {plural(tricks, 'trick')}", x, y + 39, 12, FADED)
    for role, holder in (("dealer", view.dealer), ("maker", view.maker)):
        if holder == player:
            box(table, x, y + 53, 49, 18, rx=9, fill=FADED)
            write(table, role, x + 24.5, y + 66, 11, INK, text_anchor="middle")
            x += 55
    room = _ROOM - _PLATE - 12
    return lay_out(table, groups_of(scene, player, room), _MARGIN + _PLATE + 12, y, room)


def _middle(table: Element, scene: Scene, y: float) -> float:
    mat = add(table, "rect", x=_MARGIN, y=y, width=_ROOM, rx=9, fill=SHADE, opacity=0.55)
    room = _ROOM - 16
    height = lay_out(table, groups_of(scene, None, room), _MARGIN + 8, y + 2, room) + 4
    mat.set("height", f"{height:g}")
    return height


def _footer(table: Element, scene: Scene, y: float) -> float:
    height = 0
    for label, note, colour in (*_notes(scene.view), *_key(scene)):
        write(table, label, _MARGIN, y + height + 17, 12, FADED)
        text = printable(note)
        columns = (_ROOM - _NOTE_INDENT) // drawing.text_width("x" if text.isascii() else "…", 12)
        for line in textwrap.wrap(text, int(columns), max_lines=6, placeholder=" ..."):
            height += 17
            write(table, line, _MARGIN + _NOTE_INDENT, y + height, 12, colour)
    return height


def _notes(view: View) -> Iterator[tuple[str, str, str]]:
    _, *moves = narrate(view, names=_NAMES) or [""]
    if view.results and not moves:
        people = Person(_NAMES[0]), Person(_NAMES[1])
        yield "Last hand", verdict(view.results[-1], view.rules, people), CHALK
    if view.bids:
        yield "Bids", ", ".join(f"{player}: {_say(move)}" for player, move in view.bids), CHALK
    if moves:
        yield "Last move", moves[-1], CHALK
    if view.turn is None:
        yield "Game", outcome(view), GOLD
        return
    options = listing(dict.fromkeys(map(_say, view.legal_moves)))
    doing = f": {options}" if view.legal_moves else f", in the {view.phase} phase"
    yield "To move", f"player {view.turn}{doing}", GOLD


def _key(scene: Scene) -> Iterator[tuple[str, str, str]]:
    notes = ["A star marks a trump."] if scene.view.trump is not None else []
    if any(pile.covered for player in (0, 1) for pile in scene.piles(player)):
        notes.append("A pile's face-down card is turned up after the trick that uncovers it.")
    if notes:
        yield "Key", " ".join(notes), FADED


def _say(move: Move) -> str:
    if isinstance(move, CardMove):
        return f"{move.verb} a raised card"
    return f"call {suit_in_words(move.suit)}" if type(move) is Call else str(move)
