"""Tableau euchre in which the players bid for the right to name trump."""

from collections.abc import Iterable, Sequence

import attrs

from bowers import Call, Card, Move, Pass, Suit, Tableau
from bowers.rules import Outcome, Phase, Points, Table, TrickPlay

__all__ = ["AuctionTableau", "Bid"]


@attrs.frozen
class Bid(Move):
    """Undertake to win some tricks: ``bid 8``."""

    verb = "bid"
    tricks: int

    @property
    def meaning(self) -> str:
        """What a scene says of this bid."""
        return (
            "The highest bidder is the maker, and names trump. A maker who takes fewer than "
            f"{self.tricks} tricks after this bid scores nothing, and the defender scores 12."
        )


PASS = Pass()
BIDS = tuple(Bid(tricks) for tricks in range(7, 13))
CALLS = tuple(Call(suit) for suit in Suit)


class Auction(Phase):
    """The nondealer, then the dealer, bids or passes. The higher bidder is the maker."""

    name = "auction"

    def all_moves(self, deck: tuple[Card, ...]) -> Iterable[Move]:
        return PASS, *BIDS

    def legal_moves(self, table: Table) -> Iterable[Move]:
        if standing := table.last(Bid):
            return PASS, *(bid for bid in BIDS if bid.tricks > standing.tricks)
        stuck = table.turn == table.dealer and table.rules.stick_the_dealer
        return BIDS if stuck else (PASS, *BIDS)

    def apply(self, table: Table, move: Move) -> int | None:
        if isinstance(move, Bid):
            table.set_maker(table.turn)
        if table.turn == table.nondealer:
            return table.dealer
        if table.maker is None:
            table.pass_out()
        return None


class NameTrump(Phase):
    """The maker calls any suit."""

    name = "call"

    def all_moves(self, deck: tuple[Card, ...]) -> Iterable[Move]:
        return CALLS

    def begin(self, table: Table) -> int | None:
        return table.maker

    def legal_moves(self, table: Table) -> Iterable[Move]:
        return CALLS

    def apply(self, table: Table, move: Move) -> int | None:
        assert isinstance(move, Call)
        table.set_trump(move.suit)
        return None


class AuctionTableau(Tableau):
    """Tableau in which the maker must take as many tricks as they bid.

    Its phases are ``"auction"``, ``"call"`` and ``"play"``.
    """

    name = "auction-tableau"

    def phases(self) -> Sequence[Phase]:
        return Auction(), NameTrump(), TrickPlay()

    def score(self, hand: Outcome) -> Points:
        bid = hand.last(Bid)
        if bid and hand.maker_tricks < bid.tricks:
            return Points(defender=12)
        return super().score(hand)
