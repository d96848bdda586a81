"""A table as an SVG picture, narrow enough to read on a phone."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import Final
from xml.etree.ElementTree import Element, tostring

from bowers._core.cards import Card, Rank
from bowers._core.english import one_of_suit, plural
from bowers._display import drawing
from bowers._display.drawing import CHALK, FADED, GOLD, INK, ROOM, SHADE, TEXT, add, box, write
from bowers._display.narration import Narrator, bower_title, verdict
from bowers._display.shape import Tabletop
from bowers._display.stakes import fixed_goal
from bowers._display.tabletop import tabletop
from bowers._display.text import full_text, title
from bowers._engine.zones import Zone
from bowers._views.events import Contents
from bowers._views.view import View

_MARGIN: Final = 10
_WIDTH: Final = ROOM + 2 * _MARGIN
_LEFT: Final = _MARGIN + 8
_RIGHT: Final = _WIDTH - _LEFT
_LINE: Final = 17


def picture(
    view: View, names: Sequence[str] | None, revealed: Mapping[Zone, Contents] | None = None
) -> str:
    """Draw a view's table. It brings its own felt, so the page's colours do not matter."""
    shown = tabletop(view, names, revealed)
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
    add(svg, "title").text = title(shown)
    add(svg, "desc").text = full_text(view, names, revealed)
    felt = add(svg, "rect", x=1, y=1, rx=14, fill=drawing.FELT, stroke="#3f8a6b", stroke_width=2)
    page = add(svg, "g", font_family="Helvetica, Arial, sans-serif")

    near = shown["player"] or 0
    _heading(page, shown, view)
    y = 52 + _plate(page, shown, 1 - near, 52)
    y += drawing.lay_out(page, drawing.groups_of(shown, 1 - near), _MARGIN, y)
    y += _middle(page, shown, y + 4) + 12
    y += drawing.lay_out(page, drawing.groups_of(shown, near), _MARGIN, y) + 2
    y += _plate(page, shown, near, y)
    y += _footer(page, shown, view, names, y) + 14

    felt.attrib |= {"width": str(_WIDTH - 2), "height": f"{y - 2:g}"}
    svg.attrib |= {"width": str(_WIDTH), "height": f"{y:g}", "viewBox": f"0 0 {_WIDTH} {y:g}"}
    # Character references keep it right in whichever encoding it is saved.
    return tostring(svg, encoding="unicode").encode("ascii", "xmlcharrefreplace").decode()


def _heading(page: Element, shown: Tabletop, view: View) -> None:
    write(page, drawing.fitted(shown["rules"], 16, 220), _LEFT, 25, 16, CHALK, font_weight="bold")
    aim = fixed_goal(view.rules)  # A plug-in's may be long, and goes in the footer.
    progress = f"hand {shown['hand']}, playing {aim}" if aim else f"hand {shown['hand']}"
    write(page, progress, _LEFT, 42, TEXT, FADED)
    if trump := shown["trump"]:
        box(page, _RIGHT - 92, 10, 92, 23, rx=11.5, fill=drawing.PAPER)
        label = "trump" if trump["suit"] else trump["name"]
        write(page, label, _RIGHT - 46, 26, TEXT, INK, font_weight="bold", text_anchor="middle")
        if trump["suit"]:
            drawing.pip(page, trump, _RIGHT - 84, 14.5, 14)
            drawing.star(page, _RIGHT - 22, 14.5, 13)


def _plate(page: Element, shown: Tabletop, player: int, y: float) -> float:
    seat = shown["seats"][player]
    bids = _wrapped(", ".join(seat["bids"]).capitalize())
    height = 44 + _LINE * len(bids)
    edge = GOLD if player == shown["turn"] else SHADE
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


def _middle(page: Element, shown: Tabletop, y: float) -> float:
    mat = add(page, "rect", x=_MARGIN, y=y, width=ROOM, rx=9, fill=SHADE, opacity=0.55)
    height = drawing.lay_out(page, drawing.groups_of(shown, None), _MARGIN, y + 2) + 4
    mat.set("height", f"{height:g}")
    return height


def _footer(
    page: Element, shown: Tabletop, view: View, names: Sequence[str] | None, y: float
) -> float:
    height = 0
    news, key = _news(view, names), " ".join(_key(shown, view))
    for note, colour in (news, CHALK), (shown["status"], GOLD), (key, FADED):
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
    narrator = Narrator(view, names)
    passages = list(narrator.tell(view.events))
    if len(passages) > 1:
        last = passages[-1]
        # The status line already tells who has won the game.
        return str(last._replace(standing="") if view.is_over else last)
    if view.results:
        return f"Last hand: {verdict(view.results[-1], narrator.people)}"
    return ""


def _key(shown: Tabletop, view: View) -> Iterator[str]:
    if shown["turn"] is not None:
        if not fixed_goal(view.rules):
            yield f"{shown['goal']}."
        has_cards = any(move["card"] for move in shown["moves"])
        choices = ", and the cards to choose from" if has_cards else ""
        yield f"A gold edge marks whose turn it is{choices}."
    if view.led is not None:
        yield "A blue edge marks the card led."
    if view.trump is not None:
        yield "A star marks a trump."
        jack = Card(Rank.JACK, view.trump.same_colour)
        if bower_title(jack, view._sight.ranking):
            yield f"The {jack.name} is the left bower, and counts as a {one_of_suit(view.trump)}."
    if any(pile["covered"] for seat in shown["seats"] for pile in seat["piles"]):
        yield "A pile's face-down card turns up after the trick that uncovers it."
