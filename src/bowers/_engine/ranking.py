"""Which cards follow and beat which."""

# Compiled by mypyc.
from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Final

from bowers._core.bits import CARD_COUNT, bit
from bowers._core.cards import CARDS, SUITS, Card, Suit
from bowers._core.masks import mask_of

NO_TRUMP: Final = 4


class Ranking:
    """How cards follow and beat each other under one trump."""

    def __init__(self, trump: Suit | None, suits: Mapping[Suit, Sequence[Card]]) -> None:
        self.trump: Final = trump
        self.number: Final = NO_TRUMP if trump is None else SUITS.index(trump)
        self.suits: Final = {suit: tuple(suits.get(suit, ())) for suit in SUITS}
        trumps_first = sorted(SUITS, key=lambda suit: suit is not trump)
        as_held = [card._number for suit in trumps_first for card in self.suits[suit]]
        self.place_in_hand: Final = {card: place for place, card in enumerate(as_held)}
        self.suit_of: Final = [card.suit for card in CARDS]
        self.follows: Final = [0] * CARD_COUNT
        self.beaten_by: Final = [0] * CARD_COUNT
        trumps = 0 if trump is None else mask_of(self.suits[trump])
        for suit, cards in self.suits.items():
            whole_suit = mask_of(cards)
            better = 0 if suit is trump else trumps
            for card in cards:
                self.suit_of[card._number] = suit
                self.follows[card._number] = whole_suit
                self.beaten_by[card._number] = better
                better |= bit(card._number)
