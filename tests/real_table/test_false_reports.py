"""A report that cannot be true is refused in the user's own terms."""

import random
import re

import pytest

import bowers
from bowers import Dummy, FiveCard, IllegalMoveError, Tableau, View
from bowers.house_rules import FarmersHand
from tests.helpers import each_variant
from tests.views.games import playout, shuffled

HAND = {"hand": "JH JD AH TS TC", "upcard": "KH"}
PILES = {"hand": "JH JD AH 9S", "face_up": ["9C TC QC KC", "AC 9D TD QD"]}
FIVE, HOLDING = FiveCard(), FiveCard(house_rules=["must-hold-trump"])
FARMER = FiveCard(house_rules=["farmers-hand"])
PENALISED = FiveCard(illegal_play_penalty=True)
ORDERED = "order-up, discard ??"


def reported(rules, moves):
    """Follow moves from player 0's seat. The cards that one shows come after a slash."""
    seen = View.from_deal(rules, player=0, **(PILES if isinstance(rules, Tableau) else HAND))
    for report in filter(None, moves.split(",")):
        move, _, saw = report.partition("/")
        seen = seen.after(move, saw=saw)
    return seen


def cards_named(text):
    return set(re.findall(r"\b(?:[789TJQKA][CDHS]|JK)\b", text))


@pytest.mark.parametrize(
    ("rules", "moves", "reason"),
    [
        (FIVE, "call H", "it is your turn, and you cannot call H: .* pass or order-up"),
        (FIVE, "pass, 9C", "their turn in the order phase, where they may pass or order-up"),
        (FIVE, "pass, pass, pass, pass", "they may call C, call D or call S"),
        (FIVE, "order-up, discard 9C", r"do not see that card, so write 'discard \?\?'"),
        (FIVE, f"{ORDERED}, discard ??", "it is your turn"),
        (FIVE, f"{ORDERED}, play AS", "it is your turn, .* you do not hold it"),
        (FIVE, f"{ORDERED}, JH, JD", "their turn, but JD is in your hand"),
        (FIVE, f"{ORDERED}, JH, JH", "JH has already been played"),
        (FIVE, f"{ORDERED}, JH, 7C", "7C is not in the deck"),
        (FIVE, "pass, pass, call S, TS, KH", "KH is in the turned-down cards"),
        (FIVE, f"{ORDERED}, JH, AS, JD, 9H", "their 'play AS' showed that they had no hearts"),
        (FIVE, "pass, pass, call S, TS, 9D, TC, JC", "it counts among spades"),
        (FIVE, f"{ORDERED}, JH, revoke AS", "illegal_play_penalty"),
        (FIVE, "pass/9C", "pass shows you no other card, but saw lists 9C"),
        (PENALISED, f"{ORDERED}, JH, AS, JD, 9H", "go back and report 'revoke AS'"),
        (PENALISED, f"{ORDERED}, JH, revoke 9H", "play 9H cannot be a revoke"),
        (PENALISED, f"{ORDERED}, JH, revoke AS, pass", "awaits a deck: use View.from_deal"),
        (HOLDING, "pass, pass, pass, call S, TS, 9D", "no deal that fits"),
        (FARMER, "keep, throw-in/9C 9D 9S TD AS", "cannot have shown 9C, 9D, 9S, TD and AS"),
        (Dummy(), f"{ORDERED}, take-dummy/AS KS", "three cards from your dummy .* lists AS and KS"),
        (Dummy(), f"{ORDERED}, take-dummy/AS KS KH", "you saw KH go to the opponent's hand"),
        (Tableau(), "call H, 9C/KD", "play 9C shows you no other card"),
        (Tableau(), "call H, 9C, AC/KD", "on your pile, then one card .* opponent's pile"),
        (Tableau(), "call H, 9C, AC/KD KD", "KD is given twice"),
        (Tableau(), "call H, 9C, AC/KD JH", "JH is in your hand"),
        (Tableau(), "call H, 9C, AC/AC KD", "leave out AC"),
        (Tableau(), "call H, 9C, AS", "they can follow with AC, face up"),
    ],
)
def test_a_false_report_is_refused_with_its_reason(rules, moves, reason):
    before = reported(rules, moves.rpartition(",")[0])
    move, _, saw = moves.rpartition(",")[2].partition("/")
    with pytest.raises(IllegalMoveError, match=reason) as caught:
        before.after(move, saw=saw)
    dealt = PILES if isinstance(rules, Tableau) else HAND
    assert cards_named(str(caught.value)) <= cards_named(f"{dealt} {moves}")


@each_variant
def test_no_refusal_names_a_card_that_the_user_did_not(variant):
    rules, rng, refusals = variant(), random.Random(1), 0
    for state in playout(bowers.new_game(rules, decks=[shuffled(rules, rng)]), rng)[::2]:
        seen = bowers.view(state, 0)
        known = {str(card) for e in seen.events for t in e.transfers for card in t.cards}
        move = rng.choice([rng.choice(rules.all_moves), *bowers.legal_moves(state)[:1]])
        saw = shuffled(rules, rng)[: rng.randrange(3)]
        try:
            seen.after(move, saw=saw)
        except IllegalMoveError as error:
            refusals += 1
            told = cards_named(" ".join(map(str, [error, error.move, *error.legal_moves])))
            assert told <= known | cards_named(str(move)) | set(saw)
    assert refusals


@pytest.mark.parametrize(
    ("rules", "moves", "wanted"),
    [
        (Dummy(), f"{ORDERED}, take-dummy", "three cards from your dummy to your hand"),
        (bowers.variants.Market(), ORDERED, "four cards from the stock to the market"),
        (Tableau(), "call H, 9C, AC/KD AD, 9D, KD", "one card turned up on the opponent's pile"),
        (
            Tableau(),
            "call H, 9C, AC/KD AD, AD, KD/, 9D, TC",
            "one card turned up on the opponent's pile, then one card turned up on your pile",
        ),
        (
            FiveCard(house_rules=[FarmersHand(ace_no_face=True)]),
            "keep, throw-in",
            "five cards in the opponent's hand",
        ),
    ],
)
def test_a_report_without_its_cards_is_told_which_are_needed(rules, moves, wanted):
    earlier, _, last = moves.rpartition(",")
    before = reported(rules, earlier)
    with pytest.raises(IllegalMoveError, match=f"shows you {wanted}, but saw lists none"):
        before.after(last)


@pytest.mark.parametrize(
    ("rules", "deal", "reason"),
    [
        (FIVE, HAND | {"hand": "JH"}, "deals five cards to your hand, but hand has one card"),
        (FIVE, {"hand": HAND["hand"]}, "upcard has no cards"),
        (FIVE, HAND | {"upcard": "JH"}, "JH is given twice"),
        (FIVE, HAND | {"upcard": "JK"}, "JK is not in the deck"),
        (FIVE, HAND | {"saw": "AS"}, "the deal shows you no other card"),
        (FIVE, HAND | {"scores": (10, 0)}, "already won"),
        (Tableau(), {"hand": PILES["hand"]}, r"four cards to your face-up cards, but face_up\[0\]"),
        (Tableau(), PILES | {"upcard": "AS"}, "deals no cards to the upcard"),
    ],
)
def test_a_false_deal_is_refused_with_its_reason(rules, deal, reason):
    with pytest.raises(bowers.RulesetError, match=reason):
        View.from_deal(rules, player=0, **deal)
