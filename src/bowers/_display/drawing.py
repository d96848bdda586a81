"""Cards as SVG elements, singly and in labelled groups.

Nothing here has an id, a class or a style sheet, so pictures on one page cannot clash.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final, Literal, NamedTuple
from xml.etree.ElementTree import Element, SubElement

from bowers._core.arguments import printable
from bowers._display.shape import SceneCard, ScenePile, SceneTrick, SceneTrump, SceneZone, Tabletop

ROOM: Final = 340  # The width of a row of cards.
TEXT: Final = 13  # The size of the smallest words.
CARD_WIDTH: Final = 44
CARD_HEIGHT: Final = 62
INDEX_WIDTH: Final = 21
"""How much of a card's left edge must show for it to be read."""

FELT: Final = "#17573f"
SHADE: Final = "#0f4230"
CHALK: Final = "#f4f8f3"
FADED: Final = "#b5d3c3"
GOLD: Final = "#ffd04d"
PAPER: Final = "#fffefa"
INK: Final = "#1c1f26"
_INKS: Final = {"red": "#c4162a", "black": INK}
_GREY: Final = "#cbd2cd"
_BLUE: Final = "#31508f"
_PURPLE: Final = "#6d2fa3"

# Each fills a square of side 20. Paths look the same everywhere; suit characters do not.
_SUITS: Final = {
    "♣": "M10 0a4.7 4.7 0 0 1 3.7 7.5a4.7 4.7 0 1 1-2.8 6.9q.3 4.1 2.6 5.6h-7"
    "q2.3-1.5 2.6-5.6a4.7 4.7 0 1 1-2.8-6.9a4.7 4.7 0 0 1 3.7-7.5z",
    "♦": "M10 0Q13.5 5.5 18 10Q13.5 14.5 10 20Q6.5 14.5 2 10Q6.5 5.5 10 0z",
    "♥": "M10 19.5C7 14.5 .5 11 .5 6C.5-.2 8.5-1 10 5C11.5-1 19.5-.2 19.5 6"
    "C19.5 11 13 14.5 10 19.5z",
    "♠": "M10 0C13 4.5 19 7.5 19 12C19 16.5 13.2 17.6 10.9 14Q11.2 18.3 13.5 20"
    "h-7Q8.8 18.3 9.1 14C6.8 17.6 1 16.5 1 12C1 7.5 7 4.5 10 0z",
}

_STAR: Final = "M10 0l3 6.6 7 .8-5.2 4.9 1.4 7.1-6.2-3.5-6.2 3.5 1.4-7.1L0 7.4l7-.8z"
_JESTERS_CAP: Final = (
    "M4 17Q5 9 1.5 8Q6 6 8 11Q8 5 10 2Q12 5 12 11Q14 6 18.5 8Q15 9 16 17zM4 18h12v2H4z"
    "M1.6 7.4a1.6 1.6 0 1 0 .01 0zM10 0a1.6 1.6 0 1 0 .01 0zM18.4 7.4a1.6 1.6 0 1 0 .01 0z"
)

Look = Literal["plain", "legal", "led", "face-down"]
_EDGES: Final = {"legal": ("#f0a800", 2.5), "led": ("#4cc3ff", 3.0)}
ROW_HEIGHT: Final = CARD_HEIGHT + 30
_SPACE: Final = 14
_LABEL_ROOM: Final = 150


def add(parent: Element, tag: str, **attributes: str | float) -> Element:
    """Append an element. Underscores in the names of attributes stand for hyphens."""
    written = {
        name.replace("_", "-"): value if isinstance(value, str) else f"{round(value, 2):g}"
        for name, value in attributes.items()
    }
    return SubElement(parent, tag, written)


def text_width(text: str, size: float) -> float:
    """Estimate generously, since the reader's font is not known."""
    return size * sum(0.58 if char.isascii() else 1 for char in text)


def fitted(text: str, size: float, room: float) -> str:
    """Make text printable, and cut it to fit a width."""
    text = printable(text[: int(room)])
    if text_width(text, size) <= room:
        return text
    while text_width(f"{text}...", size) > room:
        text = text[:-1]
    return f"{text}..."


def write(
    parent: Element, text: str, x: float, y: float, size: float, fill: str, **more: str | float
) -> None:
    """Draw one line of text."""
    add(parent, "text", x=x, y=y, font_size=size, fill=fill, **more).text = printable(text)


def box(
    parent: Element, x: float, y: float, width: float, height: float, **more: str | float
) -> None:
    """Draw a rectangle, with round corners by default."""
    add(parent, "rect", x=x, y=y, width=width, height=height, **{"rx": 5, **more})


def pip(parent: Element, of: SceneTrump, x: float, y: float, size: float) -> None:
    """Draw a suit's symbol."""
    _emblem(parent, _SUITS[of["suit"]], x, y, size, fill=_INKS[of["colour"]])


def star(parent: Element, x: float, y: float, size: float) -> None:
    """Draw the mark of a trump."""
    _emblem(parent, _STAR, x, y, size, fill=GOLD, stroke="#8a5a00", stroke_width=1.5)


def _emblem(
    parent: Element, path: str, x: float, y: float, size: float, **more: str | float
) -> None:
    add(parent, "path", d=path, transform=f"translate({x:g} {y:g}) scale({size / 20:g})", **more)


def face(parent: Element, card: SceneCard, x: float, look: Look) -> None:
    """Draw a card's face: raised if it is legal, and grey if it really lies face down."""
    group = add(parent, "g", transform=f"translate({x:g} {-5 * (look == 'legal')})")
    notes = ", ".join(["trump"] * card["trump"] + [look] * (look != "plain"))
    add(group, "title").text = f"{card['name']} ({notes})" if notes else card["name"]
    edge, weight = _EDGES.get(look, ("#5c6b63", 0.75))
    paper = _GREY if look == "face-down" else PAPER
    box(group, 0, 0, CARD_WIDTH, CARD_HEIGHT, fill=paper, stroke=edge, stroke_width=weight)
    index, path = card["rank"], _SUITS.get(card["suit"], _JESTERS_CAP)
    ink = _INKS[card["colour"]] if card["suit"] in _SUITS else _PURPLE
    narrow = {"textLength": "17", "lengthAdjust": "spacingAndGlyphs"} if len(index) > 1 else {}
    write(group, index, 11, 17, 16, ink, font_weight="bold", text_anchor="middle", **narrow)
    _emblem(group, path, 5, 21, 12, fill=ink)
    _emblem(group, path, 21, 37, 20, fill=ink)
    if card["trump"]:
        star(group, 4.5, 44, 13)


def back(parent: Element, x: float, y: float, count: int | None = None) -> None:
    """Draw a card's back, with the size of its stack if that is given."""
    box(parent, x, y, CARD_WIDTH, CARD_HEIGHT, fill=PAPER, stroke="#5c6b63", stroke_width=0.75)
    box(parent, x + 3, y + 3, CARD_WIDTH - 6, CARD_HEIGHT - 6, rx=3, fill=_BLUE)
    middle, centre = x + CARD_WIDTH / 2, y + CARD_HEIGHT / 2
    lozenge = f"M{middle:g} {centre - 23:g}l15 23-15 23-15-23z"
    add(parent, "path", d=lozenge, fill="none", stroke="#8fa8d8")
    if count is not None:
        write(parent, str(count), middle, centre + 5, 14, CHALK, text_anchor="middle")


def gap(parent: Element, x: float, y: float) -> None:
    """Outline a place where no card lies."""
    outline = {"fill": "none", "stroke": FADED, "stroke_dasharray": "3 4", "opacity": "0.6"}
    box(parent, x, y, CARD_WIDTH, CARD_HEIGHT, **outline)


class Group(NamedTuple):
    """Cards under one label, drawn from the origin of their own element."""

    element: Element
    width: float


def groups_of(shown: Tabletop, owner: int | None) -> Iterator[Group]:
    """Draw a player's cards, or with no owner the middle of the table."""
    zones = shown["zones"] if owner is None else shown["seats"][owner]["zones"]
    piles = [] if owner is None else shown["seats"][owner]["piles"]
    for zone in zones:
        if zone["cards"]:
            yield from _fans(shown, zone, crowded=bool(piles) or len(zones) > 2)
        else:
            yield _unseen(zone)
    yield from _piles(shown, piles)
    if owner is None:
        for trick in filter(None, [shown["trick"], *shown["tricks"][-1:]]):
            yield _trick(shown, trick)


def lay_out(parent: Element, groups: Iterable[Group], x: float, y: float) -> float:
    """Put groups in centred rows, and return the height that they take."""
    rows: list[list[Group]] = [[]]
    for group in groups:
        if rows[-1] and _span([*rows[-1], group]) > ROOM:
            rows.append([])
        rows[-1].append(group)
    for number, row in enumerate(rows):
        left = x + (ROOM - _span(row)) / 2
        for element, width in row:
            element.set("transform", f"translate({round(left)} {y + number * ROW_HEIGHT:g})")
            parent.append(element)
            left += width + _SPACE
    return len(rows) * ROW_HEIGHT


def _span(row: Sequence[Group]) -> float:
    return sum(group.width + _SPACE for group in row) - _SPACE


def _labelled(label: str, cards_width: float) -> tuple[Group, Element]:
    """Start a group, and return it with the element in which to draw its cards."""
    label = fitted(label, TEXT, _LABEL_ROOM)
    width = max(cards_width, text_width(label, TEXT))
    element = Element("g")
    baseline = CARD_HEIGHT + 23
    write(element, label, width / 2, baseline, TEXT, FADED, text_anchor="middle")
    cards = add(element, "g", transform=f"translate({round((width - cards_width) / 2)} 8)")
    return Group(element, width), cards


def _face(canvas: Element, shown: Tabletop, card: SceneCard, x: float, look: Look) -> None:
    """Draw a card in a look, unless it is one that the player may use now."""
    is_legal = any(move["card"] == card["text"] for move in shown["moves"])
    face(canvas, card, x, "legal" if is_legal else look)


def _fans(shown: Tabletop, zone: SceneZone, *, crowded: bool) -> Iterator[Group]:
    cards, in_play = zone["cards"], zone["kind"] != "aside"
    step = CARD_WIDTH + 4 if in_play and not crowded and len(cards) <= 6 else INDEX_WIDTH
    most = (ROOM - CARD_WIDTH) // step + 1
    for start in range(0, len(cards), most):
        fan = cards[start : start + most]
        group, canvas = _labelled(zone["label"], CARD_WIDTH + step * (len(fan) - 1))
        for number, card in enumerate(fan):
            _face(canvas, shown, card, number * step, "plain" if in_play else "face-down")
        yield group


def _unseen(zone: SceneZone) -> Group:
    count = zone["unseen"]
    fanned = zone["kind"] == "hand" and count <= 12
    step, shown = (16, count) if fanned else (4, min(count, 3))
    group, canvas = _labelled(zone["label"], CARD_WIDTH + step * (shown - 1))
    add(canvas, "title").text = f"{count} unseen"
    for number in range(shown):
        is_top = not fanned and number == shown - 1
        back(canvas, number * step, 0, count if is_top else None)
    return group


def _piles(shown: Tabletop, piles: Sequence[ScenePile]) -> Iterator[Group]:
    shift = INDEX_WIDTH if shown["player"] is None else 6
    step = CARD_WIDTH + shift + 6
    most = ROOM // step
    for start in range(0, len(piles), most):
        row = piles[start : start + most]
        group, canvas = _labelled("piles", step * len(row) - 6)
        for number, pile in enumerate(row):
            x = number * step
            if pile["under"]:
                _face(canvas, shown, pile["under"], x, "face-down")
            elif pile["covered"]:
                back(canvas, x, 0)
            if pile["top"]:
                _face(canvas, shown, pile["top"], x + shift, "plain")
            elif not pile["covered"]:
                gap(canvas, x + shift, 0)
        yield group


def _trick(shown: Tabletop, trick: SceneTrick) -> Group:
    cards, winner = trick["cards"], trick["winner"]
    who, verb = (trick["leader"], "led") if winner is None else (winner, "won")
    step = CARD_WIDTH + 4 if winner is None else INDEX_WIDTH
    name = fitted(shown["seats"][who]["name"], TEXT, 105)
    group, canvas = _labelled(f"{name} {verb}", CARD_WIDTH + step)
    for number, card in enumerate(cards):
        face(canvas, card, number * step, "led" if winner is None and not number else "plain")
    if len(cards) == 1:
        gap(canvas, step, 0)
    return group
