"""Moves in the words that the narration uses for them."""

import random
import re

import pytest

import bowers
from bowers import Dummy, FiveCard, NotationError, View, variants
from tests.helpers import dealt, play

HEARTS = dealt(FiveCard(), nondealer="JH JD AH KH QH", dealer="9C TC QC KC AC", upcard="9H")


@pytest.mark.parametrize(
    "rules",
    [
        FiveCard(house_rules=["joker", "no-trump"]),
        Dummy(house_rules=["defend-alone"]),
        bowers.Tableau(),
        variants.Draw(),
        variants.Market(),
        variants.ExtraHand(),
    ],
    ids=lambda rules: rules.name,
)
@pytest.mark.parametrize("name", ["You", "Ann"])
def test_what_the_narration_says_of_a_move_makes_that_move(rules, name):
    rng = random.Random(0)
    for seed in range(12):
        state = bowers.new_game(rules, seed=seed)
        while not state.results:
            mover, move = state.turn, rng.choice(bowers.legal_moves(state))
            after = bowers.apply(state, move)
            # A player is told which cards they drew, and their opponent how many.
            hearer = 1 - mover if move == bowers.DrawCards() else mover
            seen = (bowers.last_hand if after.results else bowers.view)(after, hearer)
            told = bowers.narrate(seen, names=[name, name])[-1]
            assert bowers.apply(state, re.search(rf"{name} (.*?\.)", told)[1]) == after, told
            state = after


def test_a_hand_is_thrown_in_in_the_narrations_words():
    state = dealt(FiveCard(house_rules=["farmers-hand"]), nondealer="9C 9D 9H TC TD")
    assert bowers.apply(state, "throw in the hand") == bowers.apply(state, "throw-in")


def test_only_the_upcards_suit_is_ordered_up():
    assert play(HEARTS, "order up hearts") == play(HEARTS, "order-up")
    with pytest.raises(NotationError, match="the upcard is 9H, so only hearts can be ordered up"):
        play(HEARTS, "order up spades")
    with pytest.raises(bowers.IllegalMoveError, match="cannot order-up"):
        play(HEARTS, "pass, pass, order up spades")


def test_a_draw_of_the_wrong_number_of_cards_is_refused():
    state = play(dealt(variants.Draw(), nondealer="9C", upcard="9H"), "pass, pass, call S, 9C")
    with pytest.raises(NotationError, match="the discards, which number 1"):
        play(state, "draw no cards")


def test_apply_takes_one_card_at_a_time():
    with pytest.raises(NotationError, match="one card at a time"):
        play(HEARTS, "order-up, discard 9C TC")


def test_a_view_follows_the_narrations_words():
    seen = View.from_deal(FiveCard(), player=0, hand="JH JD AH KH QH", upcard="9H")
    seen = seen.after("order up hearts").after("discards a card").after("lead jh")
    assert seen == bowers.view(play(HEARTS, "order-up, discard 9C, play JH"), 0)


@pytest.mark.parametrize("text", ["9C", "jack of hearts"])
def test_a_bare_card_is_no_move_during_bidding(text):
    with pytest.raises(NotationError, match="is not a move"):
        bowers.apply(HEARTS, text)


def test_a_view_refuses_a_bare_card_during_bidding_as_a_play():
    with pytest.raises(bowers.IllegalMoveError, match="cannot play JH: in the order phase"):
        bowers.view(HEARTS, 0).after("JH")
