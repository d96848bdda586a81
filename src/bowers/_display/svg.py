"""A table as an SVG picture, narrow enough to read on a phone."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import Final
from xml.etree.ElementTree import Element, tostring

from bowers._core.cards import Card, Rank
from bowers._core.english import plural, suit_in_words
from bowers._display import drawing
from bowers._display.drawing import CHALK, FADED, GOLD, INK, ROOM, SHADE, TEXT, add, box, write
from bowers._display.narration import bower_title, narrate, people_named, verdict
from bowers._display.shape import Tabletop
from bowers._display.text import table_text, title
from bowers._views.view import View

_MARGIN: Final = 10
_WIDTH: Final = ROOM + 2 * _MARGIN
_LEFT: Final = _MARGIN + 8
_RIGHT: Final = _WIDTH - _LEFT
_LINE: Final = 17


def table_svg(table: Tabletop, view: View, names: Sequence[str] | None) -> str:
    """Draw a view's table. It brings its own felt, so the page's colours do not matter."""
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
    add(svg, "title").text = title(table)
    add(svg, "desc").text = table_text(table, view)
    felt = add(svg, "rect", x=1, y=1, rx=14, fill=drawing.FELT, stroke="#3f8a6b", stroke_width=2)
    page = add(svg, "g", font_family="Helvetica, Arial, sans-serif")

    near = table["player"] or 0
    _heading(page, table)
    y = 52 + _plate(page, table, 1 - near, 52)
    y += drawing.lay_out(page, drawing.groups_of(table, 1 - near), _MARGIN, y)
    y += _middle(page, table, y + 4) + 12
    y += drawing.lay_out(page, drawing.groups_of(table, near), _MARGIN, y) + 2
    y += _plate(page, table, near, y)
    y += _footer(page, table, view, names, y) + 14

    felt.attrib |= {"width": str(_WIDTH - 2), "height": f"{y - 2:g}"}
    svg.attrib |= {"width": str(_WIDTH), "height": f"{y:g}", "viewBox": f"0 0 {_WIDTH} {y:g}"}
    # Character references keep it right in whichever encoding it is saved.
    return tostring(svg, encoding="unicode").encode("ascii", "xmlcharrefreplace").decode()


def _heading(page: Element, table: Tabletop) -> None:
    write(page, drawing.fitted(table["rules"], 16, 220), _LEFT, 25, 16, CHALK, font_weight="bold")
    progress = ", ".join(filter(None, [f"hand {table['hand']}", table["goal"].lower()]))
    write(page, progress, _LEFT, 42, TEXT, FADED)
    if trump := table["trump"]:
        box(page, _RIGHT - 92, 10, 92, 23, rx=11.5, fill=drawing.PAPER)
        label = "trump" if trump["suit"] else trump["name"]
        write(page, label, _RIGHT - 46, 26, TEXT, INK, font_weight="bold", text_anchor="middle")
        if trump["suit"]:
            drawing.pip(page, trump, _RIGHT - 84, 14.5, 14)
            drawing.star(page, _RIGHT - 22, 14.5, 13)


def _plate(page: Element, table: Tabletop, player: int, y: float) -> float:
    seat = table["seats"][player]
    bids = _wrapped(", ".join(seat["bids"]).capitalize())
    height = 44 + _LINE * len(bids)
    edge = GOLD if player == table["turn"] else SHADE
    box(page, _MARGIN, y, ROOM, height, rx=9, fill=SHADE, stroke=edge, stroke_width=1.5)
    name = drawing.fitted(seat["name"], 16, 200)
    write(page, name, _LEFT, y + 19, 15, CHALK, font_weight="bold")
    write(
        page, str(seat["score"]), _RIGHT, y + 21, 19, CHALK, font_weight="bold", text_anchor="end"
    )
    write(page, "score", _RIGHT, y + 36, TEXT, FADED, text_anchor="end")
    facts = [*seat["roles"], f"{seat['tricks']} {plural(seat['tricks'], 'trick')}"]
    for number, line in enumerate([", ".join(facts), *bids]):
        write(page, line, _LEFT, y + 36 + _LINE * number, TEXT, CHALK if number else FADED)
    return height + 4


def _middle(page: Element, table: Tabletop, y: float) -> float:
    mat = add(page, "rect", x=_MARGIN, y=y, width=ROOM, rx=9, fill=SHADE, opacity=0.55)
    height = drawing.lay_out(page, drawing.groups_of(table, None), _MARGIN, y + 2) + 4
    mat.set("height", f"{height:g}")
    return height


def _footer(
    page: Element, table: Tabletop, view: View, names: Sequence[str] | None, y: float
) -> float:
    height = 0
    news, key = _news(view, names).removesuffix(table["status"]), " ".join(_key(table, view))
    for note, colour in (news, CHALK), (table["status"], GOLD), (key, FADED):
        height += 4 * bool(note)
        for line in _wrapped(note):
            height += _LINE
            write(page, line, _LEFT, y + height - 4, TEXT, colour)
    return height - 4


def _wrapped(text: str) -> list[str]:
    columns = ROOM / drawing.text_width("x" if text.isascii() else "…", TEXT)
    return textwrap.wrap(text, int(columns), max_lines=12, placeholder=" ...")


def _news(view: View, names: Sequence[str] | None) -> str:
    """Tell the last move, or else how the last hand went."""
    _, *moves = narrate(view, names=names) or [""]
    if moves or not view.results:
        return "".join(moves[-1:])
    return f"Last hand: {verdict(view.results[-1], view.rules, people_named(names, view.player))}"


def _key(table: Tabletop, view: View) -> Iterator[str]:
    if table["turn"] is not None:
        has_cards = any(move["card"] for move in table["moves"])
        yield f"A gold edge marks whose turn it is{', and the cards to choose from' * has_cards}."
    if view.led is not None:
        yield "A blue edge marks the card led."
    if view.trump is not None:
        yield "A star marks a trump."
        jack, suit = Card(Rank.JACK, view.trump.same_colour), suit_in_words(view.trump)
        if bower_title(jack, view._sight.ranking):
            yield f"The {jack.name} is the left bower, and counts as a {suit.removesuffix('s')}."
    if any(pile["covered"] for seat in table["seats"] for pile in seat["piles"]):
        yield "A pile's face-down card turns up after the trick that uncovers it."
