"""Rules of different kinds, none of which the bit-mask search understands."""

import itertools

from bowers import FiveCard, Move, Play, Rank, Suit
from bowers.rules import (
    HAND,
    PLAYED,
    STOCK,
    CallRound,
    HouseRule,
    Points,
    TrickPlay,
    Zone,
)


class Misere(HouseRule):
    """The maker scores for less than half of the tricks."""

    def score(self, hand, points):
        return Points(2, 0) if hand.maker_tricks < hand.defender_tricks else Points(0, 2)


class OddTricks(HouseRule):
    """The maker scores an odd number of tricks, and the defender an even one."""

    def score(self, hand, points):
        tricks = hand.maker_tricks
        return Points(tricks, 0) if tricks % 2 else Points(0, tricks + 1)


class MustOvertake(HouseRule):
    """A player who can win the trick must."""

    amends = (TrickPlay,)

    def narrow(self, table, moves):
        if table.led is None:
            return moves
        winners = [move for move in moves if table.rules.beats(move.card, table.led, table.trump)]
        return winners or moves


class NoRepeat(HouseRule):
    """Nobody leads the suit of their own last card, if they can help it."""

    amends = (TrickPlay,)

    def narrow(self, table, moves):
        last = table.last(Play, table.turn)
        if table.led is not None or last is None:
            return moves
        return [move for move in moves if move.card.suit is not last.card.suit] or moves


class LastCard(HouseRule):
    """The maker scores 3 more if the last card of the hand is black."""

    def score(self, hand, points):
        is_black = hand.last(Play).card.suit in (Suit.CLUBS, Suit.SPADES)
        return Points(points.maker + 3 * is_black, points.defender)


class Descents(HouseRule):
    """Each player scores 1 more whenever their card is of a lower rank than their last."""

    def score(self, hand, points):
        def descents(player):
            ranks = [m.card.rank for who, m in hand.moves if who == player and type(m) is Play]
            return sum(later < earlier for earlier, later in itertools.pairwise(ranks))

        maker, defender = descents(hand.maker), descents(1 - hand.maker)
        return Points(points.maker + maker, points.defender + defender)


class Double(Move):
    verb = "double"


class Doubling(HouseRule):
    """Once in a hand, a player on lead may double the stakes, and gives the other a point."""

    amends = (TrickPlay,)

    def all_moves(self, deck):
        return [Double()]

    def offer(self, table, moves):
        return [Double()] if table.led is None and table.last(Double) is None else []

    def apply(self, table, move):
        return table.turn

    def score(self, hand, points):
        if hand.last(Double) is None:
            return points
        by_maker = hand.last(Double, hand.maker) is not None
        return Points(2 * points.maker + (not by_maker), 2 * points.defender + by_maker)


class DrawingPlay(TrickPlay):
    """Both players draw after each of the first two tricks, the winner first."""

    draws = 4

    def apply(self, table, move):
        turn = super().apply(table, move)
        if table.led is None and sum(table.tricks_won) <= 2:
            table.draw(STOCK, HAND[turn])
            table.draw(STOCK, HAND[1 - turn])
        return turn


class Replenished(FiveCard):
    layout = [(HAND, 3)]

    def phases(self):
        return CallRound(), DrawingPlay()


MARKERS = Zone("markers", seen_by="everyone")


class MarkingPlay(TrickPlay):
    """Leading an ace or a king turns up a marker. The hand is void at two, if one is a heart."""

    zones = (MARKERS,)
    draws = 5

    def apply(self, table, move):
        if table.led is None and move.card.rank in (Rank.ACE, Rank.KING):
            table.draw(STOCK, MARKERS)
        markers = table.cards(MARKERS)
        is_late = table.count(PLAYED) > 5
        if is_late and len(markers) == 2 and any(card.suit is Suit.HEARTS for card in markers):
            table.pass_out()
        return super().apply(table, move)


class Marked(FiveCard):
    def phases(self):
        return *super().phases()[:-1], MarkingPlay()
