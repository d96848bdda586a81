"""Defending without the dummy."""

from collections.abc import Iterable, Sequence

from bowers import Alone, Card, Move, Ruleset, RulesetError, TakeDummy
from bowers.rules import HAND, HouseRule, Outcome, Phase, Points, Table, per_player

DUMMIES = per_player("dummy")
ALONE_OR_NOT = (Alone(), TakeDummy())


class DefendAlone(HouseRule):
    """In dummy-hand, the defender may go alone too, and then scores 4 for a euchre."""

    name = "defend-alone"

    def check(self, rules: Ruleset) -> None:
        has_choice = any(phase.name == BothChoose.name for phase in rules.phases())
        if not has_choice or DUMMIES not in (zones for zones, _ in rules.layout):
            raise RulesetError("it has no dummy to go without")

    def phases(self, phases: Sequence[Phase]) -> Sequence[Phase]:
        return [BothChoose() if phase.name == BothChoose.name else phase for phase in phases]

    def score(self, hand: Outcome, points: Points) -> Points:
        if points.defender > points.maker and hand.last(Alone, 1 - hand.maker):
            return Points(points.maker, max(points.defender, 4))
        return points

    def penalty(self, hand: Outcome, offender: int, points: int) -> int:
        # Revoking must never be cheaper than a lone euchre.
        against_loner = offender == hand.maker and hand.last(Alone, 1 - offender)
        return max(points, 4) if against_loner else points


class BothChoose(Phase):
    """The maker, then the defender, chooses to go alone or not, before any dummy is taken up."""

    name = "alone"

    def all_moves(self, deck: tuple[Card, ...]) -> Iterable[Move]:
        return ALONE_OR_NOT

    def begin(self, table: Table) -> int | None:
        return table.maker

    def legal_moves(self, table: Table) -> Iterable[Move]:
        return ALONE_OR_NOT

    def apply(self, table: Table, move: Move) -> int | None:
        if table.turn == table.maker:
            return table.defender
        for player in (table.turn, 1 - table.turn):  # The defender, and then the maker.
            if table.last(TakeDummy, player):
                table.move_all(DUMMIES[player], HAND[player])
        return None
