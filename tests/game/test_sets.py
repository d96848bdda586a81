"""A set has no order, so it is refused exactly where order decides the result."""

import pytest

import bowers
from bowers import Dummy, FiveCard, Tableau, View, variants

HAND = "JH JD AH TS TC"
TOPS = ["9C TC QC KC", "AC 9D TD QD"]


def as_set(cards):
    return set(cards.split())


def tableau(face_up=TOPS):
    return View.from_deal(Tableau(), player=0, hand="JH JD AH 9S", face_up=face_up)


@pytest.mark.parametrize(
    "call",
    [
        lambda: tableau().after("call H").after("9C").after("AC", saw={"KD", "AD"}),
        lambda: tableau([as_set(TOPS[0]), TOPS[1]]),
        lambda: bowers.new_game(FiveCard(), decks=[set(FiveCard.deck)]),
        lambda: bowers.new_game(FiveCard(), decks={FiveCard.deck, FiveCard.deck[::-1]}),
        lambda: bowers.deal(bowers.new_game(FiveCard(), decks=[]), frozenset(FiveCard.deck)),
        lambda: bowers.stack_deck(Tableau(), dealer_face_up={"KD", "AD"}),
        lambda: bowers.stack_deck(Tableau(), nondealer_covered={"KD", "AD"}),
        lambda: bowers.stack_deck(variants.Draw(), stock={"KD", "AD"}),
    ],
)
def test_a_set_is_refused_where_order_decides_the_result(call):
    with pytest.raises(TypeError, match="a set has no order"):
        call()


@pytest.mark.parametrize(
    ("rules", "moves", "saw"),
    [
        (Dummy(), "order-up, discard ??, take-dummy", "AC KC QD"),
        (variants.Market(), "order-up, discard ??", "AC KC QD 9S"),
        (variants.ExtraHand(), "pass, pass, call S, swap", "AC KC QD 9S 9D"),
        (variants.Draw(), "pass, pass, call S, TS, TC, draw", "AC KC"),
    ],
)
def test_a_set_will_do_for_cards_that_arrive_together(rules, moves, saw):
    seen = View.from_deal(rules, player=0, hand=as_set(HAND), upcard={"KH"})
    assert seen == View.from_deal(rules, player=0, hand=HAND, upcard="KH")
    *earlier, last = moves.split(",")
    for move in earlier:
        seen = seen.after(move)
    assert seen.after(last, saw=as_set(saw)) == seen.after(last, saw=saw)


def test_a_set_that_is_taken_gives_the_same_result_in_every_run():
    stacked = bowers.stack_deck(Dummy(), seed=1, dealer=as_set(HAND), dealer_dummy={"AC", "KC"})
    assert stacked == bowers.stack_deck(
        Dummy(), seed=1, dealer="TC JD JH AH TS", dealer_dummy="KC AC"
    )


class Unranked(FiveCard):
    def ranking(self, trump):
        return {suit: set(cards) for suit, cards in super().ranking(trump).items()}


class Unphased(FiveCard):
    def phases(self):
        return set(super().phases())


class Unranking(bowers.rules.HouseRule):
    name = "unranking"

    def ranking(self, trump, suits):
        return {suit: set(cards) for suit, cards in suits.items()}


class Unphasing(bowers.rules.HouseRule):
    name = "unphasing"

    def phases(self, phases):
        return set(phases)


@pytest.mark.parametrize(
    "make",
    [
        Unranked,
        Unphased,
        lambda: Unranked(house_rules=["joker"]),
        lambda: Unphased(house_rules=["joker"]),
        lambda: FiveCard(house_rules=[Unranking()]),
        lambda: FiveCard(house_rules=[Unphasing()]),
    ],
)
def test_a_plug_in_cannot_rank_cards_or_list_phases_in_a_set(make):
    with pytest.raises((TypeError, bowers.RulesetError), match="a set has no order"):
        bowers.new_game(make())
