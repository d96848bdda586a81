"""Where the cards lie, and the only code that moves them."""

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
    UPCARD_AREA,
    Area,
    Ranking,
)


class Position:
    """A hand after some moves, secrets and all.

    A position starts as a copy of its parent, changes while one move is applied, and
    is then fixed for good. The chain of parents is the hand's log: each link has its
    move and the transfers that the move caused, marked with who saw them.

    Only the cards within a player's reach are stored. The contents of other areas are
    seldom needed, so they are read from the log, which keeps a position small.
    """

    __slots__ = (
        "covers", "deal", "drawn", "face_up0", "face_up1", "hand0", "hand1", "lacks", "led",
        "ledger", "legal", "maker", "move", "parent", "ranking", "seen0", "seen1",
        "stage", "step", "transfers", "tricks0", "tricks1", "turn",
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
            self.hand0: i64 = deal.dealt_to(HAND_AREA)
            self.hand1: i64 = deal.dealt_to(HAND_AREA + 1)
            self.face_up0: i64 = deal.dealt_to(FACE_UP_AREA) if deal.plan.deals_face_up else 0
            self.face_up1: i64 = deal.dealt_to(FACE_UP_AREA + 1) if self.face_up0 else 0
            self.covers: i64 = self.face_up0 | self.face_up1  # Cards that may lie on another.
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
            self.hand0 = parent.hand0
            self.hand1 = parent.hand1
            self.face_up0 = parent.face_up0
            self.face_up1 = parent.face_up1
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
        return self.hand1 | self.face_up1 if player else self.hand0 | self.face_up0

    def cards_in(self, area: Area) -> i64:
        """Return the cards in an area."""
        number = area.number
        if number < FACE_UP_AREA:
            return self.hand1 if number - HAND_AREA else self.hand0
        if number < PLAYED_AREA:
            return self.face_up1 if number - FACE_UP_AREA else self.face_up0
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

    def move_upcard(self, target: i64) -> bool:
        """Move the upcard to an area, if it is still there."""
        areas = self.deal.plan.areas
        source = areas[UPCARD_AREA]
        card = self.cards_in(source)
        if card:
            self.transfer(card, source, areas[target], 0, 0)
        return card != 0

    def discard(self, card: i64) -> bool:
        """Move a card from the mover's hand to their discards, if it is there."""
        single: i64 = 1 << card
        if not (self.hand1 if self.turn else self.hand0) & single:
            return False
        self.hand0 &= ~single
        self.hand1 &= ~single
        transfers = self.deal.plan.discards[self.turn * 32 + card]
        self.transfers = self.transfers + transfers if self.transfers else transfers
        return True

    def draw(self, source: Area, target: Area, wanted: i64, seers: i64) -> i64:
        """Move up to so many cards from the top of a face-down area, and count them."""
        cards: i64 = 0
        places: i64 = 0
        count: i64 = 0
        for number in source.places[self.deal.dealer]:
            place: i64 = number
            if count == wanted:
                break
            if not self.drawn >> place & 1:
                card: i64 = self.deal.deck[place]
                cards |= 1 << card
                places |= 1 << place
                count += 1
        if count:
            self.transfer(cards, source, target, seers, places)
        return count

    def turn_up(self) -> None:
        """Turn up each covered card that has lost its cover."""
        deal = self.deal
        gone = self.covers & ~(self.face_up0 | self.face_up1)
        self.covers ^= gone
        for pile in deal.plan.piles[deal.dealer]:
            if self.drawn & pile.bit:
                continue
            cover: i64 = deal.deck[pile.cover]
            if gone >> cover & 1:
                card: i64 = deal.deck[pile.place]
                if pile.owner:
                    self.face_up1 |= 1 << card
                else:
                    self.face_up0 |= 1 << card
                self.drawn |= pile.bit
                self.transfers += pile.flips[card]

    def _toggle(self, area: i64, cards: i64) -> None:
        if area == HAND_AREA:
            self.hand0 ^= cards
        elif area == HAND_AREA + 1:
            self.hand1 ^= cards
        elif area == FACE_UP_AREA:
            self.face_up0 ^= cards
        else:
            self.face_up1 ^= cards
