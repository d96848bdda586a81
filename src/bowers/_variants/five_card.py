"""Five-card euchre."""

from collections.abc import Sequence

from bowers import Rank, Ruleset
from bowers.rules import (
    HAND,
    UPCARD,
    CallRound,
    DealerDiscard,
    OrderRound,
    Phase,
    Points,
    TrickPlay,
    deck_from,
)


class FiveCard(Ruleset):
    """The plain game: 24 cards, five each, two rounds of bidding, and 10 points to win.

    Its phases are ``"order"``, ``"call"``, ``"discard"`` and ``"play"``.
    """

    name = "five-card"
    deck = deck_from(Rank.NINE)
    layout = [(HAND, 2), (HAND, 3), (UPCARD, 1)]
    tricks = 5
    scoring = {5: Points(maker=2), 3: Points(maker=1), 0: Points(defender=2)}

    def phases(self) -> Sequence[Phase]:
        return OrderRound(), CallRound(), DealerDiscard(), TrickPlay()
