"""Extra-hand euchre."""

from collections.abc import Iterable, Sequence

from bowers import Card, FiveCard, Keep, Move, Swap
from bowers.rules import DISCARDS, HAND, Phase, Table, per_player

EXTRA = per_player("extra")
CHOICES = (Keep(), Swap())


class KeepOrSwap(Phase):
    """The nondealer, then the dealer, may trade their whole hand for the unseen one."""

    name = "swap"

    def all_moves(self, deck: tuple[Card, ...]) -> Iterable[Move]:
        return CHOICES

    def legal_moves(self, table: Table) -> Iterable[Move]:
        return CHOICES

    def apply(self, table: Table, move: Move) -> int | None:
        player = table.turn
        if isinstance(move, Swap):
            table.move_all(HAND[player], DISCARDS[player])
            table.move_all(EXTRA[player], HAND[player])
        return None if player == table.dealer else table.dealer


class ExtraHand(FiveCard):
    """Five-card with a second, face-down hand each, to swap for once trump is made.

    After the bidding comes the phase ``"swap"``.
    """

    name = "extra-hand"
    layout = [*FiveCard.layout, (EXTRA, 5)]

    def phases(self) -> Sequence[Phase]:
        *bidding, play = super().phases()
        return *bidding, KeepOrSwap(), play
