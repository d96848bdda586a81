"""Rulesets with one deliberate fault each."""

import functools
import itertools

import attrs

from bowers import Card, DrawCards, FiveCard, Keep, Move, Play, Rank, Swap, Tableau, parse_card
from bowers.rules import DISCARDS, HAND, STOCK, CardMove, Phase, Points, TrickPlay
from tests.plugins.stretching import EachNamesACard


def holds_ace(table, player):
    return any(card.rank is Rank.ACE for card in table.cards(HAND[player]))


class Choice(Phase):
    """A sound phase to spoil: the nondealer says `keep` or `swap`, to no effect."""

    name = "choice"

    def all_moves(self, deck):
        return Keep(), Swap()

    def legal_moves(self, table):
        return Keep(), Swap()


class PlaysFromNowhere(TrickPlay):
    def legal_moves(self, table):
        return sorted({*super().legal_moves(table), Play(parse_card("AS"))}, key=str)


class Tampers(Choice):
    def apply(self, table, move):
        table._position.reach0 |= table._position.reach1


@attrs.frozen(kw_only=True)
class NestsTooDeeply(FiveCard):
    setting: tuple = functools.reduce(lambda inner, _: (inner,), range(20), ())


class Endless(Choice):
    def apply(self, table, move):
        return 1 - table.turn


class CanStall(Choice):
    def apply(self, table, move):
        return 1 - table.turn if move == Swap() else None


class DeadEnd(Choice):
    def legal_moves(self, table):
        return ()


class Undeclared(Choice):
    def legal_moves(self, table):
        return Keep(), DrawCards()


class Repeated(Choice):
    def legal_moves(self, table):
        return Keep(), Keep()


class Unhashable(Choice):
    def legal_moves(self, table):
        return [[Keep()]]


@attrs.frozen
class Bid(Move):
    verb = "bid"
    tricks: int


class Misspelt(Choice):
    def all_moves(self, deck):
        return [Bid(3)]

    def legal_moves(self, table):
        return [Bid(6 / 2)]


class Crashes(Choice):
    def apply(self, table, move):
        assert move == Keep(), "only keep was thought of"


class Overdraws(Choice):
    draws = 13

    def apply(self, table, move):
        table.draw(STOCK, DISCARDS[table.turn], 14)


class CrashesToExplain(Choice):
    def explain(self, table, move):
        return f"{move.card} must wait"


class BadPenalty(FiveCard):
    def penalty(self, hand, offender):
        return 2.5


class BadScore(FiveCard):
    def score(self, hand):
        return {3: Points(maker=1), 4: Points(maker=1)}[hand.maker_tricks]


class CrashesOnTheDeal(Choice):
    def begin(self, table):
        return 1 - table.maker


class BadDeal(FiveCard):
    def phases(self):
        return CrashesOnTheDeal(), *super().phases()


class CountsMoves(Choice):
    """It resets itself, so a replay from the deal would show nothing wrong."""

    def begin(self, table):
        self.made = 0
        return table.nondealer

    def apply(self, table, move):
        self.made += 1
        return table.dealer if self.made == 1 else None


class Alternates(Choice):
    starters = itertools.cycle([0, 1])

    def begin(self, table):
        return next(self.starters)


class ChangingDeal(FiveCard):
    def phases(self):
        return Alternates(), *super().phases()


class Jackpot(FiveCard):
    pot = itertools.count(1)

    def score(self, hand):
        return Points(maker=next(self.pot))


class OffersByTheOtherHand(Choice):
    def legal_moves(self, table):
        return [Keep(), Swap()] if holds_ace(table, 1 - table.turn) else [Keep()]


class StartsByAHand(Choice):
    def begin(self, table):
        return table.dealer if holds_ace(table, table.dealer) else table.nondealer


class ExplainsTooMuch(Choice):
    def explain(self, table, move):
        return "beware of an ace" if holds_ace(table, 1 - table.turn) else None


class PenalisesByTheOtherHand(TrickPlay):
    def is_revoke(self, table, move):
        return super().is_revoke(table, move) and holds_ace(table, 1 - table.turn)


class SinksAces(Phase):
    name = "sink"
    draws = 4

    def begin(self, table):
        for card in table.cards(HAND[0]):
            if card.rank is Rank.ACE:
                table.move(card, HAND[0], DISCARDS[0])
                table.draw(STOCK, HAND[0])


class BetraysTheDiscard(TrickPlay):
    """The card at stake is the upcard, which both players saw."""

    def begin(self, table):
        return table.dealer if table.upcard in table.cards(DISCARDS[table.dealer]) else 0


@attrs.frozen
class Bury(Move):
    verb = "bury"
    card: Card


class BuriesAloud(EachNamesACard):
    name = "bury"
    kind = Bury
    draws = 2

    def legal_moves(self, table):
        return map(Bury, table.cards(HAND[table.turn]))

    def act(self, table, card):
        table.discard(card)
        table.draw(STOCK, HAND[table.turn])


class IgnoresTheSuitLed(TrickPlay):
    def legal_moves(self, table):
        return table.card_moves(Play, HAND[table.turn])


class Announce(CardMove):
    verb = "announce"
    face_up = True


class AnnouncesWithoutShowing(Phase):
    """Each player reads out their hand, but the engine is not told that it was seen."""

    name = "announce"

    def all_moves(self, deck):
        return map(Announce, deck)

    def begin(self, table):
        return 0

    def legal_moves(self, table):
        return [Announce(table.cards(HAND[table.turn])[table.step // 2])]

    def apply(self, table, move):
        return None if table.step == 9 else 1 - table.turn


class Fidgets(Choice):
    def apply(self, table, move):
        for _ in range(250):
            table.move_all(HAND[0], HAND[0], shown=True)


@attrs.frozen(kw_only=True)
class Unpicklable(FiveCard):
    bonus: object = attrs.field(default=lambda tricks: 0)


class AceOfSpadesBegins(Choice):
    def begin(self, table):
        return int(parse_card("AS") in table.cards(HAND[1]))


class BetraysToASpectator(Tableau):
    """Each player holds half the deck, and so knows the other's hand already."""

    layout = [(HAND, 12)]

    def phases(self):
        return AceOfSpadesBegins(), *super().phases()
