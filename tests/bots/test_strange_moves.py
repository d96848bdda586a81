"""Bots judge a move that they do not know by the hand and the trump that it leads to."""

from random import Random

import pytest

import bowers
from bowers import Dummy, FiveCard, Move, Pass, Suit
from bowers.bots import HeuristicBot
from bowers.bots._expert.policy import habits_for
from bowers.rules import CallRound, DealerDiscard, OrderRound, Phase, TrickPlay
from tests.bots.test_bots import choice, each_bot
from tests.helpers import dealt, each_house, play, random_hand
from tests.plugins import stretching


def habit(view, rng):
    """What the expert expects a sensible player to do."""
    return habits_for(view.rules).choose(bowers.sample(view, rng)._position)


each_judge = pytest.mark.parametrize("bot", [HeuristicBot(), habit], ids=["heuristic", "habit"])


@each_bot
@each_house
def test_bots_play_under_house_rules(bot, rules):
    for state in random_hand(bowers.new_game(rules, seed=3), Random(3)):
        # Uncompiled, the expert takes a second over a hand with more cards than this.
        seen = bowers.view(state, state.turn or 0)
        if seen.legal_moves and rules.tricks - sum(state.tricks_won) <= 7:
            assert bot(seen, Random(5)) in seen.legal_moves


@each_judge
@pytest.mark.parametrize("rules", [FiveCard(house_rules=["no-trump"]), stretching.NoTrump()])
@pytest.mark.parametrize(
    ("hand", "bid"),
    [("AS AC AD AH KC", "no-trump"), ("JS JC AS 9S 9D", "call S"), ("9C TC 9S QD TH", "pass")],
)
def test_no_trump_is_called_on_aces_and_not_on_bowers_or_rubbish(bot, rules, hand, bid):
    assert choice(bot, play(dealt(rules, nondealer=hand, upcard="9H"), "pass, pass")) == bid


class Anything(Move):
    verb = "anything"


class AskForAnything(Phase):
    """The nondealer may make the upcard's colour-mate trump, before any other bid."""

    name = "ask"

    def all_moves(self, deck):
        return Pass(), Anything()

    legal_moves = all_moves

    def apply(self, table, move):
        if move != Pass():
            table.set_maker(table.turn)
            self.name_trump(table)

    def name_trump(self, table):
        table.set_trump(table.upcard.suit.same_colour)


class Next(FiveCard):
    def phases(self):
        return AskForAnything(), TrickPlay()


class Claim(AskForAnything):
    def name_trump(self, table):
        pass


class NameLater(Phase):
    name = "name"

    def all_moves(self, deck):
        return map(bowers.Call, Suit)

    legal_moves = all_moves

    def apply(self, table, move):
        table.set_maker(table.turn)
        table.set_trump(move.suit)


class ClaimFirst(FiveCard):
    def phases(self):
        return Claim(), NameLater(), TrickPlay()


@each_judge
@pytest.mark.parametrize(
    ("hand", "bid"), [("JD JH AD 9D 9C", "anything"), ("JS JC AS 9S 9C", "pass")]
)
def test_a_users_own_bid_is_judged_by_the_trump_that_it_makes(bot, hand, bid):
    assert choice(bot, dealt(Next(), nondealer=hand, upcard="9H")) == bid


@each_judge
@pytest.mark.parametrize(
    ("hand", "bid"), [("JS JC TS 9S 9C", "anything"), ("9C TD 9S TH QC", "pass")]
)
def test_a_bid_for_the_right_to_call_is_judged_by_the_best_call(bot, hand, bid):
    assert choice(bot, dealt(ClaimFirst(), nondealer=hand, upcard="9H")) == bid


@each_judge
def test_a_farmers_hand_is_thrown_in(bot):
    state = dealt(FiveCard(house_rules=["farmers-hand"]), nondealer="9C TC 9D TH 9S")
    assert choice(bot, state) == "throw-in"


class Redeal(AskForAnything):
    def apply(self, table, move):
        if move != Pass():
            table.pass_out()


class FreeRedeal(FiveCard):
    def phases(self):
        return Redeal(), OrderRound(), CallRound(), DealerDiscard(), TrickPlay()


@each_judge
@pytest.mark.parametrize(
    ("hand", "bid"), [("9C TC 9D TH 9S", "anything"), ("JS JC JH AS AD", "pass")]
)
def test_only_a_poor_hand_is_given_up(bot, hand, bid):
    assert choice(bot, dealt(FreeRedeal(), nondealer=hand, upcard="9H")) == bid


@each_judge
@pytest.mark.parametrize(
    ("hand", "bid"), [("JH JD AH AS KC", "alone"), ("JH TS QS TC KC", "take-dummy")]
)
def test_a_defender_goes_alone_with_three_sure_tricks(bot, hand, bid):
    state = dealt(Dummy(house_rules=["defend-alone"]), nondealer=hand, dealer="QC", upcard="TH")
    assert choice(bot, play(state, "pass, order-up, discard QC, take-dummy")) == bid


@each_judge
def test_the_worst_card_is_given_away(bot):
    state = dealt(stretching.PassACard(), nondealer="JC AC AS KC 9D", dealer="QD", upcard="9C")
    assert choice(bot, play(state, "order-up, discard QD")) == "give 9D"


def test_the_heuristic_leaves_the_generator_alone_when_it_imagines_a_deal():
    state, rng = play(dealt(FiveCard(house_rules=["no-trump"])), "pass, pass"), Random(1)
    HeuristicBot()(bowers.view(state, 0), rng)
    assert rng.getstate() == Random(1).getstate()


def test_the_heuristic_weighs_going_alone_with_all_its_cards_face_up():
    class OpenDummy(bowers.Dummy):
        layout = [(bowers.rules.FACE_UP, 5), *bowers.Dummy.layout[2:]]

    rules = OpenDummy()
    deck = bowers.stack_deck(rules, nondealer_face_up="JH JD AH KH QH", upcard="TS")
    state = bowers.new_game(rules, decks=[deck])
    for move in ["pass", "pass", "call H"]:
        state = bowers.apply(state, move)
    assert bowers.bots.HeuristicBot()(bowers.view(state, 0), None) == bowers.Alone()
