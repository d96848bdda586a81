"""Samples stay uniform, and are found, where a house rule's move proves something."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from scipy.stats import chisquare

import bowers
from bowers import FiveCard, parse_cards, variants
from tests.beliefs.test_beliefs import assert_deals_give_the_view_back
from tests.beliefs.test_uniformity import SIGNIFICANCE
from tests.helpers import dealt, each_house, play

MUST_HOLD = ["must-hold-trump"]


def dealers_hands(state, count):
    """Count the hands that player 0 imagines the dealer to have been dealt."""
    games = bowers.beliefs(bowers.view(state, 0), Random(0), deals=count, opponent=None).deals
    starts = (next(bowers.history(game)).before for game in games)
    return Counter(frozenset(bowers.view(start, 1).hand) for start in starts)


def assert_uniform(drawn, hands):
    assert set(drawn) == set(hands)
    assert chisquare(list(drawn.values())).pvalue > SIGNIFICANCE


def hands_with(known, others, count):

    return [
        frozenset(parse_cards(known) + more) for more in combinations(parse_cards(others), count)
    ]


def test_a_caller_who_must_hold_trump_has_a_card_of_that_printed_suit():
    rules = variants.ReducedDeck(house_rules=MUST_HOLD)
    state = dealt(rules, nondealer="AS AC AH KC", dealer="KS QC KH", upcard="AD")
    state = play(state, "pass, pass, pass, call H, play AS, play KS, play AC, play QC")
    hands = hands_with("KS QC", "JS QS JC JD QD KD JH QH KH", 2)
    hearts = set(parse_cards("JH QH KH"))
    assert_uniform(dealers_hands(state, 400), [hand for hand in hands if hand & hearts])


def test_a_stuck_dealer_either_holds_the_suit_called_or_no_suit_on_offer():
    state = dealt(
        FiveCard(house_rules=MUST_HOLD),
        nondealer="AS KC QC AH KH",
        dealer="9S TS JS QS QH",
        upcard="AD",
    )
    moves = "pass, pass, pass, call H, play AS, play 9S, play KC, play TS, play QC, play JS"
    # Spades could have been called, so a heart is certain.
    hands = hands_with("9S TS JS", "QS KS 9D TD JD QD KD 9H TH JH QH", 2)
    hearts = set(parse_cards("9H TH JH QH"))
    assert_uniform(dealers_hands(play(state, moves), 500), [h for h in hands if h & hearts])

    state = dealt(state.rules, nondealer="AC KC QC AH KH", dealer="9S TS JS QS KS", upcard="AS")
    # With spades turned down, a hand of nothing but spades may call hearts too.
    moves = "pass, pass, pass, call H, play AC, play 9S, play KC, play TS, play QC, play JS"
    hands = hands_with("9S TS JS", "QS KS 9D TD JD QD KD AD 9H TH JH QH", 2)
    fitting = [hand for hand in hands if hand & hearts] + hands_with("9S TS JS", "QS KS", 2)
    assert_uniform(dealers_hands(play(state, moves), 500), fitting)


def test_the_one_hand_in_thousands_that_explains_a_stuck_dealers_call_is_found():
    # The nondealer has every heart, so the dealer has no club or diamond: one hand in 3,003.
    rules = bowers.Dummy(house_rules=[*MUST_HOLD, "joker"])
    state = dealt(rules, nondealer="TH JH QH KH AH", dealer="TS JS QS KS JK", upcard="AS")
    seen = bowers.view(play(state, "pass, pass, pass, call H"), 0)
    for seed in range(3):
        guess = bowers.sample(seen, Random(seed))
        assert set(bowers.view(guess, 1).hand) == set(parse_cards("TS JS QS KS JK"))
    assert bowers.View.from_json(seen.to_json()) == seen


def test_keeping_a_hand_does_not_prove_that_it_could_not_be_thrown_in():
    state = dealt(FiveCard(house_rules=["farmers-hand"]), nondealer="AS KS QS JS AH", upcard="KH")
    drawn = dealers_hands(play(state, "keep, keep"), 1500)
    low = sum(times for hand, times in drawn.items() if max(c.rank.value for c in hand) <= 10)
    assert low == pytest.approx(1500 * 56 / 8568, abs=8)  # 5 of 8 low cards, or of all 18.


def test_a_thrown_in_hand_is_known_and_the_other_cards_are_anywhere_else():
    state = dealt(
        FiveCard(house_rules=["farmers-hand"]), nondealer="AS KS QS JS AH", dealer="9C TC 9D TD 9H"
    )
    state = play(state, "keep, throw-in")
    assert dealers_hands(state, 20) == {frozenset(parse_cards("9C TC 9D TD 9H")): 20}
    believed = bowers.beliefs(bowers.view(state, 1), Random(0), deals=600, opponent=None)
    unseen = set(state.rules.deck) - {*parse_cards("9C TC 9D TD 9H"), bowers.view(state, 1).upcard}
    assert chisquare([600 * believed.holds(card) for card in unseen]).pvalue > SIGNIFICANCE


@each_house
def test_weighed_deals_give_the_view_back(rules):
    assert_deals_give_the_view_back(rules)
