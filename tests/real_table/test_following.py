"""A game followed from one seat gives the views that the engine gives."""

import importlib
import random

import attrs
import pytest

import bowers
from bowers import Dummy, FiveCard, Tableau, View
from bowers.house_rules import FarmersHand
from bowers.rules import HAND, UPCARD, Zone
from bowers.variants import Draw, Historical, Market
from tests.helpers import ROOT, dealt, each_house, each_variant, play
from tests.plugins.stretching import STRETCHING
from tests.real_table.reporter import report_deal, report_move
from tests.views.games import penalty_on_and_off, playout, shuffled


def follow(states, player):
    first, *later = (bowers.view(state, player) for state in states)
    followed = report_deal(first)
    assert followed == first
    for seen in later:
        move, saw = report_move(seen)
        followed = followed.after(move, saw=saw)
        assert followed == seen
    return followed


def follow_random_hands(rules, hands):
    rng = random.Random(repr(rules))
    for _ in range(hands):
        start = {"dealer": rng.randrange(2), "scores": rng.choices(range(rules.target), k=2)}
        states = playout(bowers.new_game(rules, decks=[shuffled(rules, rng)], **start), rng)
        for player in (0, 1):
            follow(states, player)


@each_variant
@penalty_on_and_off
def test_a_followed_hand_equals_the_engines_view_at_every_step(variant, penalty):
    follow_random_hands(variant(illegal_play_penalty=penalty, stick_the_dealer=penalty), 3)


@pytest.mark.parametrize("plugin", STRETCHING)
@penalty_on_and_off
def test_a_plugin_is_followed_without_a_word_of_its_own(plugin, penalty):
    follow_random_hands(plugin(illegal_play_penalty=penalty), 2)


@each_house
@penalty_on_and_off
def test_house_rules_are_followed(rules, penalty):
    follow_random_hands(attrs.evolve(rules, illegal_play_penalty=penalty), 3)


@penalty_on_and_off
def test_the_example_plugin_is_followed(penalty, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples" / "auction-tableau" / "src")
    plugin = importlib.import_module("auction_tableau").AuctionTableau
    follow_random_hands(plugin(illegal_play_penalty=penalty), 2)


class OpenShelf(FiveCard):
    layout = [(HAND, 5), (UPCARD, 1), (Zone("shelf", "everyone"), 2)]


def test_a_deal_that_shows_other_cards_takes_them_in_saw():
    follow_random_hands(OpenShelf(), 1)
    with pytest.raises(bowers.RulesetError, match="shows you two cards dealt to the shelf"):
        View.from_deal(OpenShelf(), player=0, hand="JH JD AH 9S TC", upcard="KH")


def scripted(state, moves):
    states = [state]
    for move in moves.split(","):
        states.append(bowers.apply(states[-1], move))
    return states


MUST_HOLD = ["must-hold-trump", "joker"]
STUCK = "pass, pass, pass, call C"
RARE_HANDS = {
    "stuck-with-one-suit": (FiveCard(house_rules=MUST_HOLD), "TH JH QH KH AH", STUCK),
    "stuck-with-the-joker": (FiveCard(house_rules=MUST_HOLD), "TH JH QH KH JK", STUCK),
    "stuck-among-33-cards": (
        Historical(house_rules=MUST_HOLD, stick_the_dealer=True),
        "7H JH QH KH JK",
        STUCK,
    ),
    "stuck-then-drawing": (Draw(house_rules=MUST_HOLD), "TH JH QH KH AH", STUCK),
    "farmer": (FiveCard(house_rules=["farmers-hand"]), "9C 9D 9S TC TD", "keep, throw-in"),
    "farmer-with-an-ace": (
        FiveCard(house_rules=[FarmersHand(ace_no_face=True)]),
        "9C 9D 9S TC AD",
        "keep, throw-in",
    ),
}


@pytest.mark.parametrize(("rules", "dealer", "moves"), RARE_HANDS.values(), ids=list(RARE_HANDS))
def test_a_move_that_takes_a_rare_hand_is_followed(rules, dealer, moves):
    start = dealt(rules, nondealer="AC KC QC TS KD", dealer=dealer, upcard="9H")
    *opening, last = scripted(start, moves)
    follow([*opening, *playout(last, random.Random(0), hands=1 - len(last.results))], 0)


def test_a_void_shows_that_every_trump_taken_was_discarded():
    hands = {"nondealer": "JH JD AC KC QC", "dealer": "9S TS JS QS KS"}
    start = dealt(Market(), **hands, upcard="9H", stock="TH QH 9C TC")
    trades = "pass, take TH, discard TH, pass, take QH, discard QH"
    follow(scripted(start, f"order-up, discard 9H, {trades}, play JH, play 9S"), 0)


def test_a_later_hand_differs_from_the_engines_view_only_in_its_results():
    states = playout(bowers.new_game(FiveCard(), seed=1), random.Random(1))
    engines = bowers.view(states[-1], 0)
    followed = report_deal(engines)
    assert (len(engines.results), len(followed.results)) == (1, 0)
    assert followed != engines
    assert (followed.events, followed.scores) == (engines.events, engines.scores)
    assert engines.after("pass") == bowers.view(bowers.apply(states[-1], "pass"), 0)


def test_reports_are_read_as_people_type_them():
    state = dealt(Dummy(), nondealer="JH JD AH TS TC", upcard="KH", nondealer_dummy="AS KS QS")
    state = play(state, "order-up, discard KH, take-dummy")
    seen = View.from_deal(Dummy(), player=0, hand="Jh, j♦, ace of hearts 10s 10C", upcard="k♥")
    for hidden in ["discard ??", " Discard ? ", "discard", bowers.Concealed(bowers.Discard)]:
        later = seen.after("hearts").after(hidden)
        for dummy in ["AsKsQs", ["qs", bowers.parse_card("KS"), "AS"]]:
            assert later.after("Take the dummy", saw=dummy) == bowers.view(state, 0)


def test_an_off_suit_card_is_a_void_unless_it_is_said_or_seen_to_be_a_revoke():
    rules = Tableau(illegal_play_penalty=True)
    tops = ["9C 9S QC KC", "AC 9D TD QD"]
    seen = View.from_deal(rules, player=0, hand="JH JD AH TS", face_up=tops).after("call H")
    assert seen.after("play TS").after("play KD").tricks_won == (1, 0)
    for revoked in seen.after("play TS").after("revoke KD"), seen.after("9C").after("KD"):
        assert (revoked.results[-1].ending, revoked.scores) == ("revoked", (12, 0))
