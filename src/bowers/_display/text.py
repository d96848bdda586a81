"""The card table as lines of text. The terminal prints the same rows, in colour."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol

from bowers._core.arguments import printable
from bowers._core.cards import CARDS, Card, Suit
from bowers._core.english import suit_in_words
from bowers._display.narration import People, people_named, verdict
from bowers._display.shape import SceneCard, ScenePile, Tabletop
from bowers._display.stakes import fixed_goal
from bowers._display.tabletop import label, tabletop
from bowers._engine.zones import Zone
from bowers._views.events import Contents
from bowers._views.view import View

TRUMP_MARK = "*"
_GAP = "   "
_CARD_BY_TEXT = {str(card): card for card in CARDS}


class Ink(Protocol):
    """How to write cards and suits, and to set text apart as ``"dim"`` or ``"reverse"``."""

    def card(self, card: Card) -> str: ...
    def suit(self, suit: Suit) -> str: ...
    def style(self, text: str, style: str) -> str: ...


class PlainInk:
    """Writes ASCII, with no styles."""

    def card(self, card: Card) -> str:
        return str(card)

    def suit(self, suit: Suit) -> str:
        return suit_in_words(suit)

    def style(self, text: str, style: str) -> str:
        return text


PLAIN = PlainInk()


class Row(NamedTuple):
    """One line: a label with its padding, and items between which the line may be broken."""

    lead: str
    items: list[str]


def text_rows(
    view: View,
    names: Sequence[str] | None,
    revealed: Mapping[Zone, Contents] | None = None,
    ink: Ink = PLAIN,
) -> list[Row]:
    """Lay out the standing and the cards, with the viewer's own seat nearest."""
    return _aligned(_Writer(view, names, revealed, ink).rows(), indent="  ")


def plain_text(
    view: View, names: Sequence[str] | None, revealed: Mapping[Zone, Contents] | None = None
) -> str:
    """Return the rows as one text, and then whose turn it is."""
    writer = _Writer(view, names, revealed, PLAIN)
    return _as_text([*writer.rows(), ("", [writer.shown["status"]])])


def full_text(
    view: View,
    names: Sequence[str] | None = None,
    revealed: Mapping[Zone, Contents] | None = None,
) -> str:
    """Return the rows under a title, and then the hand so far, as ``print`` shows a view."""
    writer = _Writer(view, names, revealed, PLAIN)
    return _as_text([("", [title(writer.shown)]), *writer.rows(), *writer.story()])


def title(shown: Tabletop) -> str:
    """Name the ruleset, and whose cards these are."""
    whose = "all cards showing" if shown["player"] is None else f"seen by player {shown['player']}"
    return f"{shown['rules']}, {whose}"


def marked(card: Card, view: View, ink: Ink = PLAIN) -> str:
    """Write a card, with a mark if it is a trump."""
    ranking = view._sight.ranking
    is_trump = ranking.trump is not None and card in ranking.suits[ranking.trump]
    return ink.card(card) + (TRUMP_MARK if is_trump else "")


_Labelled = tuple[str | None, list[str]]  # An empty label takes no room; `None` takes a label's.


def _aligned(rows: Sequence[_Labelled], indent: str = "") -> list[Row]:
    width = max(len(name or "") for name, _ in rows) + 2
    return [
        Row(indent if name == "" else indent + (name or "").ljust(width), items)
        for name, items in rows
    ]


def _as_text(rows: Sequence[_Labelled]) -> str:
    return "\n".join(row.lead + _GAP.join(row.items) for row in _aligned(rows))


class _Writer:
    def __init__(
        self,
        view: View,
        names: Sequence[str] | None,
        revealed: Mapping[Zone, Contents] | None,
        ink: Ink,
    ) -> None:
        self._view, self._ink = view, ink
        self.shown = tabletop(view, names, revealed)
        self._people: People = people_named(names, view.player)

    def rows(self) -> list[_Labelled]:
        view, ink = self._view, self._ink
        rows: list[_Labelled] = [("", list(self._standing()))]
        near = view.player if view.player in (0, 1) else 0
        for owner in (1 - near, None, near):
            if items := [f"{ink.style(name, 'dim')} {cards}" for name, cards in self._held(owner)]:
                rows.append(("Table" if owner is None else self._people[owner].title, items))
        if view.led is not None:
            lead = f"{marked(view.led, view, ink)} by {self._people[view.tricks[-1].leader]}"
            rows.append(("Led", [ink.style(lead, "bold")]))
        if notes := self._key():
            rows.append((None, [ink.style(note, "dim") for note in notes]))
        return rows

    def story(self) -> Iterator[_Labelled]:
        view, people = self._view, self._people
        if view.results:
            yield "Last hand", [verdict(view.results[-1], people)]
        if view.bids:
            said = [
                f"{people[by].title}: {label(m, view, view.maker == 1 - by)}" for by, m in view.bids
            ]
            yield "Bids", said
        for number, trick in enumerate(view.tricks, 1):
            if trick.winner is not None:
                cards = " ".join(map(str, trick.cards))
                led, won = people[trick.leader], people[trick.winner]
                yield f"Trick {number}", [f"{cards}, led by {led} and won by {won}"]
        if moves := self.shown["moves"]:
            yield "Moves", [", ".join(printable(move["text"]) for move in moves)]
        yield "", [self.shown["status"]]

    def _standing(self) -> Iterator[str]:
        view, people = self._view, self._people
        aim = fixed_goal(view.rules) or self.shown["goal"]
        yield f"Score: {self._tally(view.scores)} ({aim})"
        yield f"Dealer: {people[view.dealer].title}"
        maker = "" if view.maker is None else f" ({people[view.maker].title})"
        if view.trump is not None:
            yield f"Trump: {self._ink.suit(view.trump)}{maker}"
        elif self.shown["trump"]:
            yield f"No trump{maker}"
        elif view.maker is not None:
            yield f"Maker: {people[view.maker].title}"
        if any(view.tricks_won):
            yield f"Tricks: {self._tally(view.tricks_won)}"

    def _tally(self, pair: tuple[int, int]) -> str:
        return ", ".join(
            f"{person.title} has {count}"
            if person.name[-1].isdigit()
            else f"{person.title} {count}"
            for person, count in zip(self._people, pair, strict=True)
        )

    def _held(self, owner: int | None) -> Iterator[tuple[str, str]]:
        """Yield a label and the cards for each of a player's zones and piles, or the middle's."""
        shown = self.shown
        for zone in shown["zones"] if owner is None else shown["seats"][owner]["zones"]:
            cards = " ".join(map(self._card, zone["cards"]))
            yield zone["label"], cards or f"{zone['unseen']} unseen"
        if owner is not None and (piles := shown["seats"][owner]["piles"]):
            yield "piles", " ".join(map(self._pile, piles))

    def _card(self, face: SceneCard) -> str:
        return marked(_CARD_BY_TEXT[face["text"]], self._view, self._ink)

    def _pile(self, pile: ScenePile) -> str:
        top = self._card(pile["top"]) if pile["top"] else "--"
        if not pile["covered"]:
            return top
        return f"{top}/{self._card(pile['under']) if pile['under'] else '??'}"

    def _key(self) -> list[str]:
        """Explain the marks that are in use."""
        piles = [pile for seat in self.shown["seats"] for pile in seat["piles"]]
        notes = []
        if self._view.trump is not None:
            notes.append(f"{TRUMP_MARK} a trump")
        if any(pile["covered"] for pile in piles):
            beneath = "/" if self.shown["player"] is None else "/??"
            notes.append(f"{beneath} a face-down card beneath")
        if any(pile["top"] is None for pile in piles):
            notes.append("-- no face-up card")
        return notes
