"""Clashes that take three rules, and those that show only in the hand where they happen."""

import itertools

import pytest

import bowers
from bowers import FiveCard, Pass, RulesetError
from bowers.rules import CallRound, HouseRule, OrderRound, Points, TrickPlay
from tests.helpers import dealt, play

STUCK = "pass, pass, pass, call hearts"
SWEPT = "play JH, play 9C, play JD, play TC, play AH, play JC, play KH, play QC, play QH, play KC"


def was_stuck(hand):
    return [move for _, move in hand.moves].count(Pass()) == 3


class Mercy(HouseRule):
    def score(self, hand, points):
        return Points(defender=1) if points.defender and was_stuck(hand) else points

    def penalty(self, hand, offender, points):
        return 1 if was_stuck(hand) else points


def game(name, **settings):
    rule = type("Named", (Mercy,), {"name": name})()
    rules = FiveCard(house_rules=[rule, "super-euchre"], **settings)
    hands = {"nondealer": "JH JD AH KH QH", "dealer": "9C TC JC QC KC"}
    if settings:
        hands["dealer"] = "9C TC JC QC 9H"
    return bowers.new_game(rules, decks=[bowers.stack_deck(rules, upcard="9S", **hands)])


@pytest.mark.parametrize("name", ["mercy", "zmercy"])
def test_a_score_that_depends_on_the_order_of_two_rules_is_refused(name):
    with pytest.raises(RulesetError, match=r"clash: they disagree about what this hand") as error:
        play(game(name), f"{STUCK}, {SWEPT}")
    assert name in str(error.value)
    assert "super-euchre" in str(error.value)


@pytest.mark.parametrize("name", ["mercy", "zmercy"])
def test_a_penalty_that_depends_on_the_order_of_two_rules_is_refused(name):
    with pytest.raises(RulesetError, match="clash: they disagree about what this revoke costs"):
        play(game(name, illegal_play_penalty=True), f"{STUCK}, play JH, play 9C")


@pytest.mark.parametrize("name", ["mercy", "zmercy"])
def test_a_hand_on_which_the_rules_agree_is_scored(name):
    assert play(game(name), f"pass, pass, call hearts, {SWEPT}").scores == (2, 0)


class Skipped(TrickPlay):
    def begin(self, table):
        return None


@pytest.mark.parametrize("play_phases", [[], [Skipped()]], ids=["absent", "skipped"])
def test_a_clash_is_caught_in_a_hand_that_ends_without_its_tricks(play_phases):
    class NoPlay(FiveCard):
        def phases(self):
            return OrderRound(), CallRound(), *play_phases

    class Unplayed(HouseRule):
        def score(self, hand, points):
            return points if hand.maker_tricks + hand.defender_tricks else Points(defender=1)

    state = bowers.new_game(NoPlay(house_rules=[Unplayed(), "super-euchre"]), seed=1)
    with pytest.raises(RulesetError, match="Unplayed and super-euchre clash"):
        bowers.apply(state, "order-up")


def adding(name, when=lambda hand: True):
    """Make a rule that adds a point to a march, except that C makes one of 4 worth 20."""

    def score(self, hand, points):
        if hand.defender_tricks or not when(hand):
            return points
        return Points(20 if name == "C" and points.maker == 4 else points.maker + 1)

    return type(name, (HouseRule,), {"score": score})()


def test_three_rules_whose_order_matters_are_refused_though_no_two_clash():
    for pair in itertools.combinations("ABC", 2):
        state = marching(FiveCard(house_rules=map(adding, pair)))
        assert play(state, SWEPT).scores == (4, 0)
    with pytest.raises(RulesetError, match=r"A, B and C clash: .* what some hands score"):
        bowers.new_game(FiveCard(house_rules=map(adding, "ABC")))


def test_three_rules_that_read_the_moves_are_refused_in_the_hand():
    state = marching(FiveCard(house_rules=[adding(name, lambda h: h.moves) for name in "ABC"]))
    with pytest.raises(RulesetError, match=r"A, B and C clash: .* what this hand scores"):
        play(state, SWEPT)


def test_three_rules_whose_order_never_matters_combine():
    assert play(marching(FiveCard(house_rules=map(adding, "ABD"))), SWEPT).scores == (5, 0)


def marching(rules):
    state = dealt(rules, nondealer="JH JD AH KH QH", dealer="9C TC JC QC KC", upcard="9S")
    return play(state, "pass, pass, call hearts")
