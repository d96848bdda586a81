"""Where the cards lie, and how they move outside tricks and discards."""

# Compiled by mypyc.
from __future__ import annotations

from typing import Final

from bowers._core.bits import NO_CARD, lowest, size
from bowers._core.moves import Move
from bowers._core.native import i64
from bowers._engine.deal import Deal
from bowers._engine.ledger import Ledger
from bowers._engine.log import BY_CARD, Movement, SeenMove
from bowers._engine.plan import NO_TRUMP, Ranking
from bowers._engine.slots import FACE_UP_SLOT, HAND_SLOT, NOBODY, OWN_SLOT, PLAYED_SLOT, ZoneSlot


class Position:
    """A hand after some moves, secrets and all.

    A position starts as a copy of its parent, changes while one move is applied, and
    is then fixed for good. The chain of parents is the hand's log: each link has its
    move and the movements that the move caused, marked with who saw them.

    Only the cards within a player's reach, and a ruleset's first zone, are stored. Other
    slots are seldom needed, so they are read from the log, which keeps a position small.
    """

    __slots__ = (
        "covering",
        "deal",
        "drawn",
        "face_up",
        "lacks",
        "led",
        "ledger",
        "legal",
        "maker",
        "move",
        "movements",
        "moves_in_phase",
        "own",
        "parent",
        "phase_index",
        "ranking",
        "reach0",
        "reach1",
        "seen0",
        "seen1",
        "tricks0",
        "tricks1",
        "turn",
    )  # fmt: skip

    def __init__(self, deal: Deal, parent: Position | None, move: Move | None) -> None:
        self.deal: Final = deal
        self.parent: Final = parent
        self.move: Final = move
        self.ledger: Ledger = deal.ledger
        self.movements: tuple[Movement, ...] = ()
        self.lacks: i64 = 0  # Cards that the move showed its player not to have in reach.
        self.legal: tuple[Move, ...] = ()
        # Each player's copy of the log, made when it is first asked for.
        self.seen0: SeenMove | None = None
        self.seen1: SeenMove | None = None
        if parent is None:
            face_up0: i64 = deal.dealt_to(FACE_UP_SLOT) if deal.plan.deals_face_up else 0
            face_up1: i64 = deal.dealt_to(FACE_UP_SLOT + 1) if face_up0 else 0
            # Each player's hand and face-up cards.
            self.reach0: i64 = deal.dealt_to(HAND_SLOT) | face_up0
            self.reach1: i64 = deal.dealt_to(HAND_SLOT + 1) | face_up1
            self.face_up: i64 = face_up0 | face_up1
            self.covering: i64 = self.face_up  # Cards that may lie on another.
            self.drawn: i64 = 0  # Deck positions that have left a face-down slot.
            self.own: i64 = 0  # How OWN_SLOT differs from its deal.
            self.phase_index: i64 = 0
            self.moves_in_phase: i64 = 0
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
            self.covering = parent.covering
            self.drawn = parent.drawn
            self.own = parent.own
            self.phase_index = parent.phase_index
            self.moves_in_phase = parent.moves_in_phase
            self.turn = parent.turn
            self.maker = parent.maker
            self.ranking = parent.ranking
            self.led = parent.led
            self.tricks0 = parent.tricks0
            self.tricks1 = parent.tricks1

    def phase_name(self) -> str:
        """Return the name of the phase, or of the reason that nobody is to move."""
        if self.turn != NOBODY:
            return self.deal.plan.phase_names[self.phase_index]
        return "awaiting-deck" if self.ledger.winner == NOBODY else "over"

    def is_scored(self) -> bool:
        """Tell whether this position ends its hand with a result."""
        return self.ledger.hands > self.deal.ledger.hands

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

    def cards_in(self, slot: ZoneSlot) -> i64:
        """Return the cards in a slot."""
        number = slot.number
        if number < FACE_UP_SLOT:
            return self.reach(number - HAND_SLOT) & ~self.face_up
        if number < PLAYED_SLOT:
            return self.reach(number - FACE_UP_SLOT) & self.face_up
        cards: i64 = self.deal.dealt_to(number) if slot.place_mask(0) else 0
        if number == OWN_SLOT:
            return cards ^ self.own
        link = self if cards or slot.seers else None  # Only the deal fills a face-down slot.
        while link is not None:
            for movement in link.movements:
                if movement.source == number:
                    cards ^= movement.cards
                if movement.target == number:
                    cards ^= movement.cards
            link = link.parent
        return cards

    def covered_cards(self) -> list[tuple[int, int]]:
        """List each card that is still covered, as ``(cover, card)``.

        In the middle of a trick, the cover may be the card that was led.
        """
        deal = self.deal
        return [
            (deal.deck[pile.cover], deal.deck[pile.place])
            for pile in deal.plan.covers[deal.dealer]
            if not self.drawn & pile.bit
        ]

    def move_cards(
        self, cards: i64, source: ZoneSlot, target: ZoneSlot, seers: i64, places: i64
    ) -> None:
        """Move cards. Whoever sees either slot sees them, as do the further ``seers``."""
        self._toggle(source.number, cards)
        self._toggle(target.number, cards)
        seers |= source.seers | target.seers
        self.drawn |= places
        entry = Movement(source.number, target.number, size(cards), cards, places, seers)
        entries: tuple[Movement, ...] = (entry,)
        self.movements = self.movements + entries if len(self.movements) else entries

    def draw(self, source: ZoneSlot, target: ZoneSlot, wanted: i64, seers: i64) -> i64:
        """Move up to so many cards from the top of a face-down slot, and count them."""
        cards: i64 = 0
        places: i64 = 0
        count: i64 = 0
        left = source.place_mask(self.deal.dealer) & ~self.drawn
        while left and count < wanted:
            cards |= BY_CARD[self.deal.deck[lowest(left)]].bit
            places |= left & -left
            left &= left - 1
            count += 1
        if count:
            self.move_cards(cards, source, target, seers, places)
        return count

    def turn_up(self) -> None:
        """Turn up each covered card that has lost its cover."""
        gone = self.covering & ~self.face_up
        self.covering ^= gone
        deck = self.deal.deck
        for pile in self.deal.plan.covers[self.deal.dealer]:
            cover = BY_CARD[deck[pile.cover]].bit
            if gone & cover and not self.drawn & pile.bit:
                card = deck[pile.place]
                self._toggle(FACE_UP_SLOT + pile.owner, BY_CARD[card].bit)
                self.drawn |= pile.bit
                self.movements += pile.flips[card]
                if gone == cover:
                    return

    def _toggle(self, slot: i64, cards: i64) -> None:
        if slot == OWN_SLOT:
            self.own ^= cards
        elif slot < PLAYED_SLOT:
            if slot & 1:  # A player's slots share their parity.
                self.reach1 ^= cards
            else:
                self.reach0 ^= cards
            if slot >= FACE_UP_SLOT:
                self.face_up ^= cards
