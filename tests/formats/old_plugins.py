"""Users' rules that some release played in its own way. This file runs under each release.

The games in `fixtures/releases` were played with these, so none of them may change.
"""

import attrs

import bowers
from bowers import rules as kit
from bowers import variants


@attrs.frozen
class Knock(bowers.Move):
    """A move that does nothing, and keeps the turn."""

    verb = "knock"


def knock_once(table):
    return [] if table.last(Knock, table.turn) else [Knock()]


class Knocking:
    def all_moves(self, deck):
        return *super().all_moves(deck), Knock()

    def legal_moves(self, table):
        return *super().legal_moves(table), *knock_once(table)

    def apply(self, table, move):
        return table.turn if move == Knock() else super().apply(table, move)


class KnockingOrder(Knocking, kit.OrderRound):
    pass


class KnockBeforeOrdering(bowers.FiveCard):
    def phases(self):
        return KnockingOrder(), *super().phases()[1:]


@attrs.frozen
class KnockingCall(kit.CallRound):
    """It has a slot, and names its parent where it could use `super`."""

    extra: bowers.Move

    def all_moves(self, deck):
        return *kit.CallRound.all_moves(self, deck), self.extra

    def legal_moves(self, table):
        return *kit.CallRound.legal_moves(self, table), *knock_once(table)

    def apply(self, table, move):
        return table.turn if move == self.extra else kit.CallRound.apply(self, table, move)


class KnockBeforeCalling(bowers.Tableau):
    def phases(self):
        return KnockingCall(Knock()), kit.TrickPlay()


class Wrapper(kit.Phase):
    name = "order"

    def __init__(self, inner):
        self.inner = inner

    def all_moves(self, deck):
        return self.inner.all_moves(deck)

    def legal_moves(self, table):
        return self.inner.legal_moves(table)

    def apply(self, table, move):
        return self.inner.apply(table, move)


class KnockingWrapper(Knocking, Wrapper):
    pass


class WrappedRound(bowers.FiveCard):
    def phases(self):
        return KnockingWrapper(kit.OrderRound()), *super().phases()[1:]


class DealerOrdersFirst(kit.OrderRound):
    def begin(self, table):
        return table.dealer


class DealerCallsFirst(kit.CallRound):
    def begin(self, table):
        return None if super().begin(table) is None else table.dealer


class DealerBidsFirst(bowers.FiveCard):
    def phases(self):
        return DealerOrdersFirst(), DealerCallsFirst(), kit.DealerDiscard(), kit.TrickPlay()


class DiscardBesidePiles(bowers.FiveCard):
    layout = [(kit.COVERED, 2), (kit.FACE_UP, 2), (kit.HAND, 4)]

    def phases(self):
        return kit.CallRound(), kit.DiscardDown(), kit.TrickPlay()


class DrawBesidePiles(variants.Draw):
    layout = [(kit.COVERED, 1), (kit.FACE_UP, 1), (kit.HAND, 3), (kit.UPCARD, 1)]


class DefenderChooses(kit.Phase):
    name = "defend"

    def all_moves(self, deck):
        return bowers.Keep(), bowers.Alone()

    def begin(self, table):
        return table.defender

    def legal_moves(self, table):
        return bowers.Keep(), bowers.Alone()


class LoneDefender(bowers.Dummy):
    def phases(self):
        *before, play = super().phases()
        return *before, DefenderChooses(), play


class FreePlay(kit.TrickPlay):
    def __init__(self):
        self.follow_suit = False


class NeedNotFollow(bowers.FiveCard):
    def phases(self):
        return *super().phases()[:-1], FreePlay()


class UnorderedPlay(kit.TrickPlay):
    def legal_moves(self, table):
        return set(super().legal_moves(table))


class MovesInASet(bowers.FiveCard):
    def phases(self):
        return *super().phases()[:-1], UnorderedPlay()


class TopUp(kit.Phase):
    name = "top-up"
    draws = 4

    def begin(self, table):
        for hand in kit.HAND:
            table.draw(kit.STOCK, hand, 5 - table.count(hand))


class KnockInTheMarket(variants.Market):
    def phases(self):
        *before, last_turn, play = super().phases()
        knocking = type("KnockingTurn", (Knocking, type(last_turn)), {})
        return *before, knocking(), TopUp(), play


class Misspelt(bowers.FiveCard):
    scores = {0: kit.Points(defender=9)}


RULES = {
    kind.__name__: kind
    for kind in (
        KnockBeforeOrdering,
        KnockBeforeCalling,
        WrappedRound,
        DealerBidsFirst,
        DiscardBesidePiles,
        DrawBesidePiles,
        LoneDefender,
        NeedNotFollow,
        MovesInASet,
        KnockInTheMarket,
        Misspelt,
    )
}
KNOWN = list(RULES.values())


def with_house_rules(variant, *house_rules):
    KNOWN.extend(type(rule) for rule in house_rules if not isinstance(rule, str))
    return lambda **settings: variant(house_rules=house_rules, **settings)


if hasattr(kit, "HouseRule"):  # From 1.1.

    class MayKnock(kit.HouseRule):
        amends = (kit.OrderRound, kit.CallRound)

        def all_moves(self, deck):
            return [Knock()]

        def offer(self, table, moves):
            return knock_once(table)

        def apply(self, table, move):
            return table.turn

    class MayKnockToTrade(MayKnock):
        amends = (bowers.Take,)

        def offer(self, table, moves):
            return [] if table.step else knock_once(table)

        def phases(self, phases):
            return *phases[:-1], TopUp(), phases[-1]

    class DoubleIfOrdered(kit.HouseRule):
        """Since it reads the moves, only a real hand shows that it clashes with super-euchre."""

        name = "double-if-ordered"

        def factor(self, hand):
            return 2 if any(move == bowers.OrderUp() for _, move in hand.moves) else 1

        def score(self, hand, points):
            return kit.Points(points.maker, self.factor(hand) * points.defender)

        def penalty(self, hand, offender, points):
            return self.factor(hand) * points

    class OneMore(kit.HouseRule):
        def score(self, hand, points):
            return kit.Points(points.maker + 1, points.defender)

    class OneMoreStill(OneMore):
        pass

    class Windfall(kit.HouseRule):
        """It acts only after both of the others, so no two of the three clash."""

        def score(self, hand, points):
            return kit.Points(6 if points.maker > 3 else points.maker, points.defender)

    class LongGame(kit.HouseRule):
        target = 20

    RULES |= {
        "MayKnock": with_house_rules(bowers.Dummy, MayKnock(), "no-trump"),
        "MayKnockToTrade": with_house_rules(variants.Market, MayKnockToTrade()),
        "TwoClash": with_house_rules(bowers.FiveCard, DoubleIfOrdered(), "super-euchre"),
        "ThreeClash": with_house_rules(bowers.FiveCard, OneMore(), OneMoreStill(), Windfall()),
        "LongGame": with_house_rules(bowers.FiveCard, LongGame()),
    }
