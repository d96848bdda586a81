"""Draw euchre."""

from collections.abc import Iterable, Sequence

from bowers import Card, Discard, DrawCards, FiveCard, Move
from bowers.rules import COVERED, FACE_UP, HAND, STOCK, Phase, Table

ONLY_DRAW: tuple[Move, ...] = (DrawCards(),)


class DiscardAndDraw(Phase):
    """The nondealer, then the dealer, discards any cards and draws as many."""

    name = "draw"
    draws = 10

    def all_moves(self, deck: tuple[Card, ...]) -> Iterable[Move]:
        return *ONLY_DRAW, *map(Discard, deck)

    def legal_moves(self, table: Table) -> Iterable[Move]:
        return ONLY_DRAW + table.card_moves(Discard, HAND[table.turn])

    def apply(self, table: Table, move: Move) -> int | None:
        player = table.turn
        if isinstance(move, Discard):
            table.discard(move.card)
            return player
        on_table = table.count(FACE_UP[player]) + table.count(COVERED[player])
        table.draw(STOCK, HAND[player], table.rules.tricks - table.count(HAND[player]) - on_table)
        return None if player == table.dealer else table.dealer


class Draw(FiveCard):
    """Five-card in which each player may exchange cards with the stock before play.

    After the bidding comes the phase ``"draw"``.
    """

    name = "draw"

    def phases(self) -> Sequence[Phase]:
        *bidding, play = super().phases()
        return *bidding, DiscardAndDraw(), play
