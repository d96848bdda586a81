"""Reduced-deck euchre."""

from bowers import FiveCard, Rank
from bowers.rules import HAND, UPCARD, Points, deck_from


class ReducedDeck(FiveCard):
    """Sixteen cards, four each. The maker needs three of the four tricks."""

    name = "reduced-deck"
    deck = deck_from(Rank.JACK)
    layout = [(HAND, 2), (HAND, 2), (UPCARD, 1)]
    tricks = 4
    scoring = {4: Points(maker=2), 3: Points(maker=1), 0: Points(defender=2)}
