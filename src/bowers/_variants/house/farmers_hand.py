"""Throwing in a hopeless hand."""

from collections.abc import Iterable, Sequence

import attrs

from bowers import Card, Keep, Move, Rank, Ruleset, RulesetError, ThrowIn
from bowers.rules import FACE_UP, HAND, HouseRule, Phase, Table

KEEP, THROW_IN = Keep(), ThrowIn()
LOW_RANKS = {rank for rank in Rank if rank <= Rank.TEN}


@attrs.frozen(kw_only=True, slots=False)
class FarmersHand(HouseRule):
    """A player with nothing above a ten may throw the hand in, and the same dealer deals again.

    The phase ``"throw-in"`` comes before the bidding.

    Attributes:
        ace_no_face: Whether the hand may also hold one ace.
    """

    name = "farmers-hand"

    ace_no_face: bool = False

    def check(self, rules: Ruleset) -> None:
        low = sum(card.rank in LOW_RANKS for card in rules.deck)
        if low < rules.tricks:
            raise RulesetError(
                f"a hand is {rules.tricks} cards, and the deck has only {low} below the jack"
            )

    def phases(self, phases: Sequence[Phase]) -> Sequence[Phase]:
        return KeepOrThrowIn(self.ace_no_face), *phases


class KeepOrThrowIn(Phase):
    """The nondealer, then the dealer, keeps their hand or throws a poor one in.

    Both are always asked, since skipping one would show something of their hand.
    """

    name = "throw-in"

    def __init__(self, ace_no_face: bool) -> None:
        self.allowed = [[], [Rank.ACE]] if ace_no_face else [[]]

    def all_moves(self, deck: tuple[Card, ...]) -> Iterable[Move]:
        return KEEP, THROW_IN

    def legal_moves(self, table: Table) -> Iterable[Move]:
        high = []
        for card in table.cards(HAND[table.turn]):
            if card.rank not in LOW_RANKS:
                high.append(card.rank)
                if high not in self.allowed:
                    return (KEEP,)
        return KEEP, THROW_IN

    def apply(self, table: Table, move: Move) -> int | None:
        if isinstance(move, ThrowIn):
            table.move_all(HAND[table.turn], FACE_UP[table.turn])
            table.throw_in()
        return None if table.turn == table.dealer else table.dealer

    def explain(self, table: Table, move: Move) -> str | None:
        but = " but one ace" if [Rank.ACE] in self.allowed else ""
        return f"that takes a hand with nothing above a ten{but}" if move == THROW_IN else None
