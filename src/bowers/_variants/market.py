"""Market euchre."""

from collections.abc import Iterable, Sequence

from bowers import Card, Discard, FiveCard, Move, Pass, Take
from bowers.rules import HAND, STOCK, Phase, Table, Zone

MARKET = Zone("market", seen_by="everyone")
ONLY_PASS: tuple[Move, ...] = (Pass(),)


class MarketTurn(Phase):
    """The market is filled, and then one player may trade a card with it."""

    name = "market"
    zones = (MARKET,)
    draws = 1

    def all_moves(self, deck: tuple[Card, ...]) -> Iterable[Move]:
        return *ONLY_PASS, *map(Take, deck), *map(Discard, deck)

    def begin(self, table: Table) -> int | None:
        table.draw(STOCK, MARKET, 4 - table.count(MARKET))
        return 1 - table.turn

    def legal_moves(self, table: Table) -> Iterable[Move]:
        if table.step:
            hand = HAND[table.turn]
            # The moves of this turn, which may be a house rule's, may have gained a card.
            if table.count(hand) > table.rules.tricks or has_taken(table):
                return table.card_moves(Discard, hand)
        return ONLY_PASS + table.card_moves(Take, MARKET)

    def apply(self, table: Table, move: Move) -> int | None:
        if isinstance(move, Take):
            player = table.turn
            table.move(move.card, MARKET, HAND[player])
            return player
        if isinstance(move, Discard):
            table.discard(move.card)
        return None


def has_taken(table: Table) -> bool:
    """Tell whether a card has been taken from the market in this turn."""
    return any(isinstance(move, Take) for _, move in table.moves[-table.step :])


class FirstMarketTurn(MarketTurn):
    """The market opens with four cards, and the nondealer goes first."""

    draws = 4

    def begin(self, table: Table) -> int | None:
        table.draw(STOCK, MARKET, 4 - table.count(MARKET))
        return table.nondealer


class Market(FiveCard):
    """Five-card in which each player has two turns to trade with four face-up cards.

    After the bidding comes the phase ``"market"``.
    """

    name = "market"

    def phases(self) -> Sequence[Phase]:
        *bidding, play = super().phases()
        return *bidding, FirstMarketTurn(), MarketTurn(), MarketTurn(), MarketTurn(), play
