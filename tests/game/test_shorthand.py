"""Moves in the words that the narration uses for them."""

import random
import re

import pytest

import bowers
from bowers import Dummy, FiveCard, NotationError, View, variants
from bowers.rules import HAND, CardMove, Phase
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
            names = ["Bob", "Bob"]
            names[hearer] = name
            told = bowers.narrate(seen, names=names)[-1]
            words = re.search(rf"{names[mover]} (.*?\.)", told)[1]
            assert bowers.apply(state, words, player=mover) == after, told
            state = after


def test_a_hand_is_thrown_in_in_the_narrations_words():
    state = dealt(FiveCard(house_rules=["farmers-hand"]), nondealer="9C 9D 9H TC TD")
    assert bowers.apply(state, "throw in the hand") == bowers.apply(state, "throw-in")


def test_only_the_upcards_suit_is_ordered_up():
    assert play(HEARTS, "order up hearts") == play(HEARTS, "order-up")
    with pytest.raises(NotationError, match="the upcard is 9H, so only hearts can be ordered up"):
        bowers.apply(HEARTS, "order up spades", player=0)
    with pytest.raises(bowers.IllegalMoveError, match="cannot order-up"):
        bowers.apply(play(HEARTS, "pass, pass"), "order up spades", player=0)


def test_a_draw_of_the_wrong_number_of_cards_is_refused():
    state = play(dealt(variants.Draw(), nondealer="9C", upcard="9H"), "pass, pass, call S, 9C")
    with pytest.raises(NotationError, match="the discards, which number 1"):
        bowers.apply(state, "draw no cards", player=state.turn)


def test_apply_takes_one_card_at_a_time():
    with pytest.raises(NotationError, match="one card at a time"):
        bowers.apply(play(HEARTS, "order-up"), "discard 9C TC", player=1)


def test_a_view_follows_the_narrations_words():
    seen = View.from_deal(FiveCard(), player=0, hand="JH JD AH KH QH", upcard="9H")
    seen = seen.after("order up hearts").after("discards a card").after("lead jh")
    assert seen == bowers.view(play(HEARTS, "order-up, discard 9C, play JH"), 0)


@pytest.mark.parametrize("text", ["JH", "jack of hearts"])
def test_a_bare_card_during_bidding_is_refused_as_a_play(text):
    reason = "cannot play JH: in the order phase you may pass or order-up"
    with pytest.raises(bowers.IllegalMoveError, match=reason):
        bowers.apply(HEARTS, text, player=0)
    with pytest.raises(bowers.IllegalMoveError, match=reason):
        bowers.view(HEARTS, 0).after(text)


class Fold(bowers.Move):
    verb = "fold"


class Burn(CardMove):
    verb = "burn"


class FoldOrBurn(Phase):
    name = "burn"

    def all_moves(self, deck):
        return [Fold(), *map(Burn, deck)]

    def legal_moves(self, table):
        return self.all_moves(table.cards(HAND[table.turn]))

    def apply(self, table, move):
        return None


class Burning(FiveCard):
    def phases(self):
        return FoldOrBurn(), *super().phases()


@pytest.mark.parametrize("move", [Fold(), Burn(bowers.parse_card("9C"))], ids=str)
def test_a_plug_ins_move_is_made_in_the_narrations_words(move):
    state = dealt(Burning(), nondealer="9C")
    after = bowers.apply(state, move)
    for hearer in (0, 1):
        story = bowers.narrate(bowers.view(after, hearer), names=["Ann", "Bob"])
        told = story[-1].removeprefix("Ann ")
        assert bowers.view(state, hearer).after(told) == bowers.view(after, hearer), told
