"""What a picture shows, whether it is drawn as text or as SVG."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from bowers._core.cards import Card
from bowers._core.moves import CallNoTrump
from bowers._display.narration import goal
from bowers._engine.zones import COVERED, FACE_UP, HAND, PLAYED, Zone
from bowers._rules.stock_phases import TrickPlay
from bowers._views.events import Contents
from bowers._views.view import View

TRUMP_MARK = "*"


class Stack(NamedTuple):
    """A pile, with the card underneath if that has been revealed."""

    top: Card | None
    covered: bool
    under: Card | None

    def text(self, spell: Callable[[Card], str]) -> str:
        """Write the top card, and after a slash the one beneath."""
        beneath = f"/{spell(self.under) if self.under else '??'}" if self.covered else ""
        return (spell(self.top) if self.top else "--") + beneath


class Showing:
    """A player's table, or the whole table if every zone is ``revealed``."""

    def __init__(self, view: View, revealed: Mapping[Zone, Contents] | None = None) -> None:
        self.view = view
        self.is_open = revealed is not None
        self._zones = view.zones if revealed is None else revealed

    @property
    def title(self) -> str:
        """The ruleset, and whose table this is."""
        whose = "all cards showing" if self.is_open else f"seen by player {self.view.player}"
        return f"{self.view.rules.name}, {whose}"

    def piles(self, player: int) -> list[Stack]:
        """Return a player's piles, or none once they have all been played."""
        beneath = iter(self._zones[COVERED[player]].cards)
        piles = [
            Stack(pile.top, pile.covered, next(beneath, None) if pile.covered else None)
            for pile in self.view.piles[player]
        ]
        return piles if any(pile.top or pile.covered for pile in piles) else []

    def zones(self, owner: int | None) -> Iterator[tuple[Zone, Contents]]:
        """Yield an owner's zones, hand first, without the cards of piles and tricks."""
        for zone in sorted(self._zones, key=lambda zone: zone not in HAND):
            if zone.owner == owner and zone != PLAYED:
                contents = self._outside_piles(zone)
                if contents.count:
                    yield zone, contents

    def _outside_piles(self, zone: Zone) -> Contents:
        contents = self._zones[zone]
        if zone.owner is None or zone not in (*FACE_UP, *COVERED):
            return contents
        if zone in COVERED:  # Each was dealt to a pile, and leaves it only by being turned up.
            return Contents(0, ())
        placed = [pile.top for pile in self.piles(zone.owner)]
        rest = tuple(card for card in contents.cards if card not in placed)
        return Contents(len(rest), rest)


Scene = Showing


def is_trump(view: View, card: Card) -> bool:
    """Tell whether a card is a trump now."""
    return card in view.rules.deck and view.rules.suit_of(card, view.trump) is view.trump


def is_no_trump(view: View) -> bool:
    """Tell a hand that is played without trump from one whose trump is still to be made."""
    if view.trump is not None or view.maker is None:
        return False
    is_called = any(move.verb == CallNoTrump.verb for _, move in view.bids)
    return is_called or view.phase == TrickPlay.name or bool(view.tricks)


def playing_to(view: View) -> str:
    """Return words such as ", playing to 10", if a few can say how the game is won."""
    return f", playing {words}" if (words := goal(view.rules)) else ""


def outcome(view: View) -> str:
    """Say why nobody is to move."""
    if view.resigned is not None:
        return f"won by player {view.winner}, as player {view.resigned} resigned"
    return "awaits a deck" if view.winner is None else f"won by player {view.winner}"


def legend(scene: Scene) -> list[str]:
    """Explain the marks that a table in text is using."""
    piles = [pile for player in (0, 1) for pile in scene.piles(player)]
    notes = {
        f"{TRUMP_MARK} a trump": scene.view.trump is not None,
        f"/{'' if scene.is_open else '??'} a face-down card beneath": any(p.covered for p in piles),
        "-- no face-up card": any(pile.top is None for pile in piles),
    }
    return [note for note, is_used in notes.items() if is_used]
