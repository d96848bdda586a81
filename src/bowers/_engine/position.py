"""Where the cards lie, and how they move outside tricks and discards."""

from __future__ import annotations

from typing import Final

from bowers._core.bits import size
from bowers._core.moves import Move
from bowers._core.native import i64
from bowers._engine.deal import Deal
from bowers._engine.ledger import Ledger
from bowers._engine.log import Step, Transfer
from bowers._engine.plan import (
    FACE_UP_AREA,
    HAND_AREA,
    NO_CARD,
    NO_TRUMP,
    NOBODY,
    PLAYED_AREA,
    TURNED_DOWN_AREA,
    UPCARD_AREA,
    Area,
    Ranking,
)
from bowers._engine.singles import SINGLES, Single


class Position:
    """A hand after some moves, secrets and all.

    A position starts as a copy of its parent, changes while one move is applied, and
    is then fixed for good. The chain of parents is the hand's log: each link has its
    move and the transfers that the move caused, marked with who saw them.

    Only the cards within a player's reach are stored. The contents of other areas are
    seldom needed, so they are read from the log, which keeps a position small.
    """

    __slots__ = (
        "covers", "deal", "drawn", "face_up", "lacks", "led", "ledger", "legal", "maker", "move",
        "parent", "ranking", "reach0", "reach1", "seen0", "seen1", "stage", "step", "transfers",
        "tricks0", "tricks1", "turn",
    )  # fmt: skip

    def __init__(self, deal: Deal, parent: Position | None, move: Move | None) -> None:
        self.deal: Final = deal
        self.parent: Final = parent
        self.move: Final = move
        self.ledger: Ledger = deal.ledger
        self.transfers: tuple[Transfer, ...] = ()
        self.lacks: i64 = 0  # Cards that the move showed its player not to have in reach.
        self.legal: tuple[Move, ...] = ()
        # Each player's copy of the log, made when it is first asked for.
        self.seen0: Step | None = None
        self.seen1: Step | None = None
        if parent is None:
            face_up0: i64 = deal.dealt_to(FACE_UP_AREA) if deal.plan.deals_face_up else 0
            face_up1: i64 = deal.dealt_to(FACE_UP_AREA + 1) if face_up0 else 0
            # Each player's hand and face-up cards.
            self.reach0: i64 = deal.dealt_to(HAND_AREA) | face_up0
            self.reach1: i64 = deal.dealt_to(HAND_AREA + 1) | face_up1
            self.face_up: i64 = face_up0 | face_up1
            self.covers: i64 = self.face_up  # Cards that may lie on another.
            self.drawn: i64 = 0  # Deck positions that have left a face-down area.
            self.stage: i64 = 0  # The index of the phase.
            self.step: i64 = 0  # Moves made in the phase.
            self.turn: i64 = NOBODY
            self.maker: i64 = NOBODY
            self.ranking: Ranking = deal.plan.rankings[NO_TRUMP]
            self.led: i64 = NO_CARD
            self.tricks0: i64 = 0
            self.tricks1: i64 = 0
        else:
            self.reach0 = parent.reach0
            self.reach1 = parent.reach1
            self.face_up = parent.face_up
            self.covers = parent.covers
            self.drawn = parent.drawn
            self.stage = parent.stage
            self.step = parent.step
            self.turn = parent.turn
            self.maker = parent.maker
            self.ranking = parent.ranking
            self.led = parent.led
            self.tricks0 = parent.tricks0
            self.tricks1 = parent.tricks1

    def phase_name(self) -> str:
        """Return the name of the phase, or of the reason that nobody is to move."""
        if self.turn != NOBODY:
            return self.deal.plan.phase_names[self.stage]
        return "awaiting-deck" if self.ledger.winner == NOBODY else "over"

    def line(self) -> list[Position]:
        """Return this hand's positions, from the deal to this one."""
        line = [self]
        earlier = self.parent
        while earlier is not None:
            line.append(earlier)
            earlier = earlier.parent
        line.reverse()
        return line

    def reach(self, player: i64) -> i64:
        """Return the cards that a player can pick up and play."""
        return self.reach1 if player else self.reach0

    def cards_in(self, area: Area) -> i64:
        """Return the cards in an area."""
        number = area.number
        if number < FACE_UP_AREA:
            return self.reach(number - HAND_AREA) & ~self.face_up
        if number < PLAYED_AREA:
            return self.reach(number - FACE_UP_AREA) & self.face_up
        cards = self.deal.dealt_to(number)
        link: Position | None = self
        while link is not None:
            for transfer in link.transfers:
                if transfer.source == number:
                    cards ^= transfer.cards
                if transfer.target == number:
                    cards ^= transfer.cards
            link = link.parent
        return cards

    def covered_cards(self) -> list[tuple[int, int]]:
        """List each card that is still covered, as ``(cover, card)``.

        In the middle of a trick, the cover may be the card that was led.
        """
        deal = self.deal
        return [
            (deal.deck[pile.cover], deal.deck[pile.place])
            for pile in deal.plan.piles[deal.dealer]
            if not self.drawn & pile.bit
        ]

    def transfer(self, cards: i64, source: Area, target: Area, seers: i64, places: i64) -> None:
        """Move cards. Whoever sees either area sees them, as do the further ``seers``."""
        if source.number < PLAYED_AREA:
            self._toggle(source.number, cards)
        if target.number < PLAYED_AREA:
            self._toggle(target.number, cards)
        seers |= source.seers | target.seers
        self.drawn |= places
        count = size(cards)
        self.transfers += (Transfer(source.number, target.number, count, cards, places, seers),)

    def take_upcard(self, player: i64) -> bool:
        """Move the upcard to a player's hand, if it is still there."""
        single = self._untouched_upcard()
        if single is None:
            return self._empty_upcard_area(HAND_AREA + player)
        self._toggle(HAND_AREA + player, single.bit)
        self.transfers = single.taken_up1 if player else single.taken_up0
        return True

    def turn_down_upcard(self) -> None:
        """Turn the upcard down, if it is still there."""
        single = self._untouched_upcard()
        if single is None:
            self._empty_upcard_area(TURNED_DOWN_AREA)
        else:
            self.transfers = single.turned_down

    def draw(self, source: Area, target: Area, wanted: i64, seers: i64) -> i64:
        """Move up to so many cards from the top of a face-down area, and count them."""
        cards: i64 = 0
        places: i64 = 0
        count: i64 = 0
        deck = self.deal.deck
        for number in source.places[self.deal.dealer]:
            if count == wanted:
                break
            place: i64 = number
            place_bit: i64 = 1 << place
            if not self.drawn & place_bit:
                cards |= SINGLES[deck[place]].bit
                places |= place_bit
                count += 1
        if count:
            self.transfer(cards, source, target, seers, places)
        return count

    def turn_up(self) -> None:
        """Turn up each covered card that has lost its cover."""
        gone = self.covers & ~self.face_up
        self.covers ^= gone
        deck = self.deal.deck
        for pile in self.deal.plan.piles[self.deal.dealer]:
            cover = SINGLES[deck[pile.cover]].bit
            if gone & cover and not self.drawn & pile.bit:
                card = deck[pile.place]
                self._toggle(FACE_UP_AREA + pile.owner, SINGLES[card].bit)
                self.drawn |= pile.bit
                self.transfers += pile.flips[card]
                if gone == cover:
                    return

    def _untouched_upcard(self) -> Single | None:
        """Return the upcard if no card has moved since the deal, which is the usual case."""
        link: Position | None = self
        while link is not None:
            if link.transfers:
                return None
            link = link.parent
        place = self.deal.plan.upcard_place
        return None if place == NO_CARD else SINGLES[self.deal.deck[place]]

    def _empty_upcard_area(self, target: i64) -> bool:
        areas = self.deal.plan.areas
        cards = self.cards_in(areas[UPCARD_AREA])
        if cards:
            self.transfer(cards, areas[UPCARD_AREA], areas[target], 0, 0)
        return cards != 0

    def _toggle(self, area: i64, cards: i64) -> None:
        if area & 1:  # A player's areas share their parity.
            self.reach1 ^= cards
        else:
            self.reach0 ^= cards
        if area >= FACE_UP_AREA:
            self.face_up ^= cards
