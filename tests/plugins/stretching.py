"""Sound rulesets that go where no built-in variant does."""

import attrs

import bowers
from bowers import Discard, FiveCard, Move, Pass, Play, Suit
from bowers.rules import (
    DISCARDS,
    HAND,
    STOCK,
    CallRound,
    CardMove,
    DealerDiscard,
    OrderRound,
    Phase,
    Points,
    TrickPlay,
    per_player,
)

BIDDING = (OrderRound(), CallRound(), DealerDiscard())


def before_play(*phases):
    """Return a five-card ruleset class with some phases after the bidding."""

    class House(FiveCard):
        def phases(self):
            return *BIDDING, *phases, TrickPlay()

    return House


def played_by(phase):
    """Return a five-card ruleset class with another phase of play."""

    class House(FiveCard):
        def phases(self):
            return *BIDDING, phase

    return House


class DrawingPlay(TrickPlay):
    """After each of the first three tricks, the winner and then the loser draws."""

    draws = 6

    def apply(self, table, move):
        turn = super().apply(table, move)
        if table.led is None and sum(table.tricks_won) <= 3:
            table.draw(STOCK, HAND[turn])
            table.draw(STOCK, HAND[1 - turn])
        return turn


class DrawAfterTricks(played_by(DrawingPlay())):
    tricks = 8
    scoring = {5: Points(maker=1), 0: Points(defender=2)}


class Give(CardMove):
    verb = "give"


class EachNamesACard(Phase):
    """The nondealer and then the dealer makes one move of ``kind`` from their hand."""

    kind = Give

    def all_moves(self, deck):
        return map(self.kind, deck)

    def legal_moves(self, table):
        return table.card_moves(self.kind, HAND[table.turn])

    def apply(self, table, move):
        self.act(table, move.card)
        return table.dealer if table.step == 0 else None


class Giving(EachNamesACard):
    name = "give"

    def act(self, table, card):
        table.move(card, HAND[table.turn], HAND[1 - table.turn])


class PassACard(before_play(Giving())):
    pass


class CallNoTrump(Move):
    verb = "no-trump"


class NoTrumpRound(CallRound):
    def all_moves(self, deck):
        return *super().all_moves(deck), CallNoTrump()

    def legal_moves(self, table):
        return *super().legal_moves(table), CallNoTrump()

    def apply(self, table, move):
        if not isinstance(move, CallNoTrump):
            return super().apply(table, move)
        table.set_maker(table.turn)
        table.set_trump(None)
        return None


class NoTrump(FiveCard):
    def phases(self):
        return OrderRound(), NoTrumpRound(), DealerDiscard(), TrickPlay()


class FreePlay(Phase):
    name = "play"

    def all_moves(self, deck):
        return map(Play, deck)

    def legal_moves(self, table):
        return table.card_moves(Play, HAND[table.turn])

    def apply(self, table, move):
        turn = table.play(move.card)
        return None if sum(table.tricks_won) == table.rules.tricks else turn


class NoFollowing(played_by(FreePlay())):
    pass


class Stake(CardMove):
    verb = "stake"


STAKE = per_player("stake", "owner")


class Staking(EachNamesACard):
    """Each stakes a card in secret. Both are then shown and taken back."""

    name = "stake"
    kind = Stake
    zones = STAKE

    def act(self, table, card):
        table.move(card, HAND[table.turn], STAKE[table.turn])
        if table.step == 1:
            best = max((0, 1), key=lambda player: table.cards(STAKE[player])[0].rank)
            table.set_maker(best)
            for player in (0, 1):
                table.move_all(STAKE[player], HAND[player], shown=True)


class SecretStake(before_play(Staking())):
    pass


class Marking(EachNamesACard):
    """A secret move that moves no card at all."""

    name = "mark"
    kind = Stake

    def act(self, table, card):
        pass


class SecretMark(before_play(Marking())):
    pass


class EarlyMark(FiveCard):
    """The last secret move is followed at once by the upcard's transfer."""

    def phases(self):
        order, *rest = super().phases()
        return order, Marking(), *rest


class FreePlay(TrickPlay):
    follow_suit = False


class FreeForAll(FiveCard):
    def phases(self):
        return *super().phases()[:-1], FreePlay()


class Exchanging(EachNamesACard):
    name = "exchange"
    kind = Discard
    draws = 2

    def act(self, table, card):
        table.draw(STOCK, HAND[table.turn])
        table.move(card, HAND[table.turn], DISCARDS[table.turn])


class BlindExchange(before_play(Exchanging())):
    pass


class ShowingJacks(Phase):
    """Hidden cards decide who makes trump, but they are shown to do it."""

    name = "jacks"

    def begin(self, table):
        for card in table.cards(HAND[table.dealer]):
            if card.rank is bowers.Rank.JACK:
                table.move(card, HAND[table.dealer], HAND[table.dealer], shown=True)
                table.set_maker(table.dealer)


class ShowJacks(before_play(ShowingJacks())):
    pass


class MustTrumpPlay(TrickPlay):
    """A player who cannot follow must trump if they can, and failing to is a revoke."""

    def legal_moves(self, table):
        moves = tuple(super().legal_moves(table))
        trumps = [m for m in moves if table.rules.suit_of(m.card, table.trump) is table.trump]
        return trumps if table.led and trumps else moves

    def is_revoke(self, table, move):
        return True

    def explain(self, table, move):
        return None


class MustTrump(played_by(MustTrumpPlay())):
    pass


class SetBack(FiveCard):
    scoring = {3: Points(maker=1), 0: Points(maker=-5)}


class Declaring(Phase):
    """The nondealer may say that they have no spade, if it is true."""

    name = "declare"

    def all_moves(self, deck):
        return Pass(), bowers.Call(Suit.SPADES)

    def legal_moves(self, table):
        has_spade = any(card.suit is Suit.SPADES for card in table.cards(HAND[table.turn]))
        return self.all_moves(())[: 1 if has_spade else 2]

    def apply(self, table, move):
        if move != Pass():
            table.show_void(card for card in table.rules.deck if card.suit is Suit.SPADES)


class DeclareVoid(before_play(Declaring())):
    pass


@attrs.frozen(kw_only=True)
class OwnSettings(FiveCard):
    march: int = 3
    label: tuple = ("a", 1)

    def score(self, hand):
        return Points(maker=self.march) if hand.maker_tricks == 5 else super().score(hand)


STRETCHING = [
    DrawAfterTricks,
    PassACard,
    NoTrump,
    NoFollowing,
    SecretStake,
    SecretMark,
    EarlyMark,
    FreeForAll,
    BlindExchange,
    ShowJacks,
    MustTrump,
    SetBack,
    DeclareVoid,
    OwnSettings,
]
