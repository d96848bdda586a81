"""Plug-ins under which the usual explanations of euchre would be false."""

import attrs

from bowers import FiveCard, Move, Play, Rank
from bowers.rules import (
    HAND,
    CallRound,
    HouseRule,
    OrderRound,
    Phase,
    Points,
    TrickPlay,
)


class MakerLeads(HouseRule):
    """The maker leads first."""

    amends = (TrickPlay,)

    def begin(self, table):
        return table.maker


class DealerBidsFirst(HouseRule):
    amends = (OrderRound, CallRound)

    def begin(self, table):
        return table.dealer


class DealerDoubles(HouseRule):
    def score(self, hand, points):
        return Points(2 * points.maker, points.defender) if hand.maker == hand.dealer else points


class NoQueens(HouseRule):
    def deck(self, cards):
        return [card for card in cards if card.rank is not Rank.QUEEN]


class LowWins(HouseRule):
    def ranking(self, trump, suits):
        return {suit: cards[::-1] for suit, cards in suits.items()}


class Misere(FiveCard):
    """The maker tries to lose."""

    scoring = {3: Points(defender=2), 0: Points(maker=1)}


class NeedsFour(FiveCard):
    scoring = {4: Points(maker=3), 0: Points(defender=1)}


class NoPickUp(FiveCard):
    def phases(self):
        return OrderRound(), CallRound(), TrickPlay()


class AnySuit(TrickPlay):
    follow_suit = False


class Lax(FiveCard):
    def phases(self):
        return *super().phases()[:-1], AnySuit()


class OwnPlay(TrickPlay):
    def legal_moves(self, table):
        return table.card_moves(Play, HAND[table.turn])

    def apply(self, table, move):
        turn = table.play(move.card)
        return None if sum(table.tricks_won) == 5 else turn


class OwnTricks(FiveCard):
    def phases(self):
        return *super().phases()[:-1], OwnPlay()


@attrs.frozen
class Bid(Move):
    verb = "bid"
    points: int


class Bidding(Phase):
    name = "auction"

    def all_moves(self, deck):
        return [Bid(points) for points in range(1, 43)]

    def legal_moves(self, table):
        return self.all_moves(())

    def apply(self, table, move):
        table.set_maker(table.turn)


class Auction(FiveCard):
    def phases(self):
        return Bidding(), TrickPlay()

    def score(self, hand):
        bid = hand.last(Bid).points
        return Points(maker=bid) if hand.maker_tricks > 2 else Points(defender=bid)


class Mercy(HouseRule):
    """A lead of five ends the game."""

    def game_winner(self, scores, target, winner):
        return scores.index(max(scores)) if abs(scores[0] - scores[1]) >= 5 else winner


class FirstToLose(FiveCard):
    def game_winner(self, scores):
        winner = super().game_winner(scores)
        return None if winner is None else 1 - winner


class DoubleTarget(FiveCard):
    def game_winner(self, scores):
        return scores.index(max(scores)) if max(scores) >= 2 * self.target else None


class Endless(FiveCard):
    def game_winner(self, scores):
        return None
