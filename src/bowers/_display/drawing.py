"""Cards as SVG elements, singly and in labelled groups.

Nothing here has an id, a class or a style sheet, so pictures on one page cannot clash.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Final, Literal, NamedTuple
from xml.etree.ElementTree import Element, SubElement

from bowers._core.arguments import printable
from bowers._core.cards import JOKER, Card, Suit
from bowers._core.moves import CardMove
from bowers._display.scene import Scene, is_trump
from bowers._engine.zones import HAND, Zone
from bowers._game.results import Trick
from bowers._views.events import Contents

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
_RED: Final = "#c4162a"
_GREY: Final = "#cbd2cd"
_BLUE: Final = "#31508f"
_PURPLE: Final = "#6d2fa3"

# Each fills a square of side 20. Paths look the same everywhere; suit characters do not.
_SUITS: Final = {
    Suit.CLUBS: "M10 0a4.7 4.7 0 0 1 3.7 7.5a4.7 4.7 0 1 1-2.8 6.9q.3 4.1 2.6 5.6h-7"
    "q2.3-1.5 2.6-5.6a4.7 4.7 0 1 1-2.8-6.9a4.7 4.7 0 0 1 3.7-7.5z",
    Suit.DIAMONDS: "M10 0Q13.5 5.5 18 10Q13.5 14.5 10 20Q6.5 14.5 2 10Q6.5 5.5 10 0z",
    Suit.HEARTS: "M10 19.5C7 14.5 .5 11 .5 6C.5-.2 8.5-1 10 5C11.5-1 19.5-.2 19.5 6"
    "C19.5 11 13 14.5 10 19.5z",
    Suit.SPADES: "M10 0C13 4.5 19 7.5 19 12C19 16.5 13.2 17.6 10.9 14Q11.2 18.3 13.5 20"
    "h-7Q8.8 18.3 9.1 14C6.8 17.6 1 16.5 1 12C1 7.5 7 4.5 10 0z",
}

_STAR: Final = "M10 0l3 6.6 7 .8-5.2 4.9 1.4 7.1-6.2-3.5-6.2 3.5 1.4-7.1L0 7.4l7-.8z"
_JESTERS_CAP: Final = (
    "M4 17Q5 9 1.5 8Q6 6 8 11Q8 5 10 2Q12 5 12 11Q14 6 18.5 8Q15 9 16 17zM4 18h12v2H4z"
    "M1.6 7.4a1.6 1.6 0 1 0 .01 0zM10 0a1.6 1.6 0 1 0 .01 0zM18.4 7.4a1.6 1.6 0 1 0 .01 0z"
)

Look = Literal["plain", "legal", "led", "face-down"]
_EDGES: Final = {"legal": ("#f0a800", 2.5), "led": ("#4cc3ff", 3.0)}
ROW_HEIGHT: Final = CARD_HEIGHT + 28
_SPACE: Final = 20
_LABEL_SIZE: Final = 11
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


def pip(parent: Element, suit: Suit, x: float, y: float, size: float) -> None:
    """Draw a suit's symbol."""
    _emblem(parent, _SUITS[suit], x, y, size, fill=_RED if suit.is_red else INK)


def star(parent: Element, x: float, y: float, size: float) -> None:
    """Draw the mark of a trump."""
    _emblem(parent, _STAR, x, y, size, fill=GOLD, stroke="#8a5a00", stroke_width=1.5)


def _emblem(
    parent: Element, path: str, x: float, y: float, size: float, **more: str | float
) -> None:
    add(parent, "path", d=path, transform=f"translate({x:g} {y:g}) scale({size / 20:g})", **more)


def face(parent: Element, card: Card, x: float, y: float, look: Look, *, is_trump: bool) -> None:
    """Draw a card's face: raised if it is legal, and grey if it really lies face down."""
    group = add(parent, "g", transform=f"translate({x:g} {y - 5 * (look == 'legal'):g})")
    notes = ", ".join(["trump"] * is_trump + [look] * (look != "plain"))
    add(group, "title").text = f"{card.name} ({notes})" if notes else card.name
    edge, weight = _EDGES.get(look, ("#5c6b63", 0.75))
    paper = _GREY if look == "face-down" else PAPER
    box(group, 0, 0, CARD_WIDTH, CARD_HEIGHT, fill=paper, stroke=edge, stroke_width=weight)
    if card == JOKER:
        index, path, ink = str(card), _JESTERS_CAP, _PURPLE
    else:
        index, path = card.symbol.removesuffix(card.suit.symbol), _SUITS[card.suit]
        ink = _RED if card.suit.is_red else INK
    narrow = {"textLength": "17", "lengthAdjust": "spacingAndGlyphs"} if len(index) > 1 else {}
    write(group, index, 11, 17, 16, ink, font_weight="bold", text_anchor="middle", **narrow)
    _emblem(group, path, 5, 21, 12, fill=ink)
    _emblem(group, path, 21, 37, 20, fill=ink)
    if is_trump:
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


def groups_of(scene: Scene, owner: int | None, room: float) -> Iterator[Group]:
    """Draw a player's cards, or with no owner the middle of the table."""
    zones = list(scene.zones(owner))
    has_piles = owner is not None and bool(scene.piles(owner))
    for zone, contents in zones:
        if contents.cards:
            crowded = scene.is_open and (has_piles or len(zones) > 2)
            yield from _fans(scene, zone, contents.cards, room, crowded)
        else:
            yield _unseen(zone, contents)
    if owner is None:
        yield from _tricks(scene)
    else:
        yield from _piles(scene, owner, room)


def lay_out(parent: Element, groups: Iterable[Group], x: float, y: float, room: float) -> float:
    """Put groups in centred rows, and return the height that they take."""
    rows: list[list[Group]] = [[]]
    for group in groups:
        if rows[-1] and _span([*rows[-1], group]) > room:
            rows.append([])
        rows[-1].append(group)
    for number, row in enumerate(rows):
        left = x + (room - _span(row)) / 2
        for element, width in row:
            element.set("transform", f"translate({round(left)} {y + number * ROW_HEIGHT:g})")
            parent.append(element)
            left += width + _SPACE
    return len(rows) * ROW_HEIGHT


def _span(row: Sequence[Group]) -> float:
    return sum(group.width + _SPACE for group in row) - _SPACE


def _labelled(label: str, cards_width: float) -> tuple[Group, Element]:
    """Start a group, and return it with the element in which to draw its cards."""
    label = fitted(label, _LABEL_SIZE, _LABEL_ROOM)
    width = max(cards_width, text_width(label, _LABEL_SIZE))
    element = Element("g")
    baseline = CARD_HEIGHT + 22
    write(element, label, width / 2, baseline, _LABEL_SIZE, FADED, text_anchor="middle")
    cards = add(element, "g", transform=f"translate({round((width - cards_width) / 2)} 8)")
    return Group(element, width), cards


def _face(canvas: Element, scene: Scene, card: Card, x: float, look: Look) -> None:
    """Draw a card in a look, unless it is one that the player may use now."""
    is_legal = any(isinstance(m, CardMove) and m.card == card for m in scene.view.legal_moves)
    look = "legal" if is_legal else look
    face(canvas, card, x, 0, look, is_trump=is_trump(scene.view, card))


def _fans(
    scene: Scene, zone: Zone, cards: Sequence[Card], room: float, crowded: bool
) -> Iterator[Group]:
    if zone in HAND:
        cards = scene.view.rules.sort(cards, scene.view.trump)
    in_play = zone in HAND or zone.seen_by == "everyone"
    spread = in_play and not crowded and len(cards) <= 6
    step = CARD_WIDTH + 6 if spread else INDEX_WIDTH
    most = int(room - CARD_WIDTH) // step + 1
    for start in range(0, len(cards), most):
        fan = cards[start : start + most]
        group, canvas = _labelled(zone.name, CARD_WIDTH + step * (len(fan) - 1))
        for number, card in enumerate(fan):
            _face(canvas, scene, card, number * step, "plain" if in_play else "face-down")
        yield group


def _unseen(zone: Zone, contents: Contents) -> Group:
    fanned = zone in HAND and contents.count <= 12
    step, shown = (16, contents.count) if fanned else (4, min(contents.count, 3))
    group, canvas = _labelled(zone.name, CARD_WIDTH + step * (shown - 1))
    add(canvas, "title").text = f"{contents.count} unseen"
    for number in range(shown):
        is_top = not fanned and number == shown - 1
        back(canvas, number * step, 0, contents.count if is_top else None)
    return group


def _piles(scene: Scene, player: int, room: float) -> Iterator[Group]:
    piles = scene.piles(player)
    shift = INDEX_WIDTH if scene.is_open else 6
    step = CARD_WIDTH + shift + 6
    most = int(room) // step
    for start in range(0, len(piles), most):
        row = piles[start : start + most]
        group, canvas = _labelled("piles", step * len(row) - 6)
        for number, (top, covered, under) in enumerate(row):
            x = number * step
            if under:
                _face(canvas, scene, under, x, "face-down")
            elif covered:
                back(canvas, x, 0)
            if top:
                _face(canvas, scene, top, x + shift, "plain")
            elif not covered:
                gap(canvas, x + shift, 0)
        yield group


def _tricks(scene: Scene) -> Iterator[Group]:
    tricks = scene.view.tricks
    finished = [trick for trick in tricks if trick.winner is not None]
    if tricks and tricks[-1].winner is None:
        yield _trick(scene, f"led by player {tricks[-1].leader}", tricks[-1], CARD_WIDTH + 4)
    if finished:
        yield _trick(scene, f"won by player {finished[-1].winner}", finished[-1], INDEX_WIDTH)


def _trick(scene: Scene, label: str, trick: Trick, step: int) -> Group:
    group, canvas = _labelled(label, CARD_WIDTH + step)
    for number, card in enumerate(trick.cards):
        _face(canvas, scene, card, number * step, "led" if card == scene.view.led else "plain")
    if len(trick.cards) == 1:
        gap(canvas, step, 0)
    return group
