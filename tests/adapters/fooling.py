"""Plug-ins that look like the built-in bidding on most deals, to fool the graph of it."""

import bowers
import bowers.house_rules
from bowers import Alone, Call, OrderUp, Pass, Rank, TakeDummy
from bowers.rules import (
    COVERED,
    DISCARDS,
    FACE_UP,
    HAND,
    UPCARD,
    CallRound,
    DealerDiscard,
    DiscardDown,
    HouseRule,
    OrderRound,
    Points,
    TrickPlay,
    Zone,
)
from bowers.variants import Draw, ExtraHand


def holds_two_jacks(table):
    return sum(card.rank is Rank.JACK for card in table.cards(HAND[table.turn])) >= 2


class TwoJacksMustBid(HouseRule):
    amends = (OrderRound,)

    def narrow(self, table, moves):
        return [OrderUp()] if holds_two_jacks(table) else moves


class LeaderMayNotOrder(HouseRule):
    """It changes nothing at 0-0."""

    amends = (OrderRound,)

    def narrow(self, table, moves):
        return [Pass()] if table.scores[table.turn] > table.scores[1 - table.turn] else moves


class TenIsTurnedDown(HouseRule):
    """It reads more of the upcard than its suit."""

    amends = (OrderRound,)

    def narrow(self, table, moves):
        return [Pass()] if table.upcard.rank is Rank.TEN else moves


class JackDiscarderLeads(HouseRule):
    """One discard does not stand for any."""

    amends = (TrickPlay,)

    def begin(self, table):
        ranks = [card.rank for card in table.cards(DISCARDS[table.dealer])]
        return table.dealer if Rank.JACK in ranks else table.nondealer


class NoTrumpForJacks(bowers.house_rules.NoTrump):
    """A subclass of a rule that the graph takes."""

    def offer(self, table, moves):
        return super().offer(table, moves) if holds_two_jacks(table) else []


class Namesake(CallRound):
    """It passes itself off as the built-in phase."""

    def legal_moves(self, table):
        moves = super().legal_moves(table)
        return [m for m in moves if isinstance(m, Call)] if holds_two_jacks(table) else moves

    legal_moves.__qualname__ = "CallRound.legal_moves"
    legal_moves.__module__ = CallRound.__module__


class WithNamesake(bowers.FiveCard):
    def phases(self):
        return OrderRound(), Namesake(), DealerDiscard(), TrickPlay()


def alone_with_two_jacks(table):
    return [Alone()] if holds_two_jacks(table) else [Alone(), TakeDummy()]


class PatchedInstance(bowers.Dummy):
    def phases(self):
        phases = super().phases()
        next(phase for phase in phases if phase.name == "alone").legal_moves = alone_with_two_jacks
        return phases


class MarchReadsTheLastCard(bowers.FiveCard):
    def score(self, hand):
        if hand.maker_tricks == 5 and hand.last(bowers.Play).card.rank is Rank.ACE:
            return Points(maker=3)
        return super().score(hand)


class SpareCardsAfterAPass(bowers.FiveCard):
    """Its phases are built in, but a hand of six cards reaches the tricks."""

    layout = [(HAND, 6), (UPCARD, 1)]


# The graph does take these, and has to get them right.


class ScoresTheBids(bowers.Dummy):
    def score(self, hand):
        bonus = 2 * bool(hand.last(Pass, hand.maker)) + hand.dealer
        return Points(hand.maker_tricks + bonus, hand.defender_tricks - 2)


class EndsOnAnEvenScore(bowers.FiveCard):
    def game_winner(self, scores):
        return next((p for p in (0, 1) if scores[p] > 3 and scores[p] % 2 == 0), None)


class OddLayout(bowers.FiveCard):
    """Piles, a face-up card on no pile, dealt discards, a zone on show, and discards first."""

    layout = [
        (COVERED, 1), (FACE_UP, 2), (HAND, 4), (DISCARDS, 1), (Zone("shown", "everyone"), 2),
        (UPCARD, 1),
    ]  # fmt: skip

    def phases(self):
        return DiscardDown(), *super().phases()


class SwapsAndDraws(ExtraHand):
    """Whole hands are given up beside single discards, and drawn to."""

    deck = bowers.rules.deck_from(Rank.SEVEN)
    layout = [(HAND, 2), (bowers.rules.per_player("extra"), 2), (UPCARD, 1)]
    tricks = 2
    scoring = {2: Points(maker=1), 0: Points(defender=1)}

    def phases(self):
        *bidding, play = super().phases()
        return *bidding, Draw().phases()[-2], play


FOOLING = [
    *(
        bowers.FiveCard(house_rules=[rule()])
        for rule in (
            TwoJacksMustBid,
            LeaderMayNotOrder,
            TenIsTurnedDown,
            JackDiscarderLeads,
            NoTrumpForJacks,
        )
    ),
    WithNamesake(),
    PatchedInstance(),
    MarchReadsTheLastCard(),
    SpareCardsAfterAPass(),
    ScoresTheBids(),
    EndsOnAnEvenScore(),
    OddLayout(),
    SwapsAndDraws(),
]
