"""`describe` tells the rules of one ruleset, and says less rather than something false."""

import subprocess
import sys

import attrs
import pytest

import bowers
from bowers import Dummy, FiveCard, Tableau, describe
from bowers.house_rules import FarmersHand
from bowers.rules import HouseRule
from bowers.variants import Historical, Market, ReducedDeck
from tests.display import plug_ins
from tests.helpers import FURTHER, HOUSE, MAIN, ROOT
from tests.plugins.stretching import STRETCHING


def whole(rules):
    return "\n".join(f"{heading}: {text}" for heading, text in describe(rules))


def five_card(*house_rules):
    return FiveCard(house_rules=house_rules)


@pytest.mark.parametrize("rules", [cls() for cls in MAIN + FURTHER] + HOUSE, ids=repr)
def test_built_in_rules_are_told_in_full_from_the_basics_on(rules):
    sections = describe(rules)
    assert [heading for heading, _ in sections[:3]] == ["Tricks", "Trump", "The bowers"]
    assert len(dict(sections)) == len(sections)
    for gap in ("`", "{", "not described", "may depend"):
        assert gap not in whole(rules)


@pytest.mark.parametrize("variant", STRETCHING, ids=lambda cls: cls.name)
def test_any_plug_in_can_be_described(variant):
    assert {"Tricks", "The deal", "Scoring", "Winning"} < dict(describe(variant())).keys()


@pytest.mark.parametrize(
    ("rules", "told"),
    [
        (FiveCard(), "With 0 to 2 tricks, the defender scores 2. With 3 to 4 tricks, the maker"),
        (FiveCard(), "the jack of hearts (right bower), the jack of diamonds (left bower), the"),
        (FiveCard(), "ace, king, queen, jack, ten, nine."),
        (FiveCard(), "13 cards left over"),
        (FiveCard(), "they cannot pass"),
        (FiveCard(), "who has none may play any card"),
        (FiveCard(), "stock, which takes no part"),
        (Market(), "the face-down stock."),
        (FiveCard(), "Such a card is refused"),
        (FiveCard(illegal_play_penalty=True), "the other player scores 2."),
        (Dummy(illegal_play_penalty=True), "the other player scores 2 or 4,"),
        (Dummy(), "20 cards, ten to ace in each suit"),
        (Dummy(), "five cards in hand and three cards face down as the dummy"),
        (Dummy(), """the maker scores 2, but the maker scores 4 after the maker's "alone"."""),
        (Tableau(), "With 7 tricks, the maker scores 7 and the defender scores 5."),
        (Tableau(), "may call any suit as trump"),
        (Tableau(with_bowers=False), "This game has no bowers"),
        (Historical(), "If both pass, the hand ends with no score."),
        (Historical(), "a score of 5 or more"),
        (ReducedDeck(), "has four tricks"),
        (Market(), "four turns in all"),
        (five_card("joker"), "the highest trump after the joker"),
        (five_card("super-euchre"), "With 0 tricks, the defender scores 4. With 1 to 2"),
        (five_card("win-by-two"), "at least two points ahead with a score of 10"),
        (five_card(FarmersHand(ace_no_face=True)), "nothing above a ten but for one ace"),
        (five_card("must-hold-trump"), "its suit trump. This is changed by must-hold-trump."),
        (plug_ins.Misere(), "This variant: The maker tries to lose."),
    ],
)
def test_description_follows_the_rules_in_force(rules, told):
    assert told in whole(rules)


@pytest.mark.parametrize(
    ("rules", "untrue", "told"),
    [
        (five_card(plug_ins.MakerLeads()), "nondealer leads", "MakerLeads says who begins."),
        (five_card(plug_ins.DealerBidsFirst()), "nondealer, then", "Each player in turn may"),
        (
            five_card(plug_ins.DealerDoubles()),
            "maker scores",
            "3 to 5 tricks, the points may depend",
        ),
        (five_card(plug_ins.NoQueens()), "nine to ace", "There are 20 cards, and"),
        (
            five_card(plug_ins.LowWins()),
            "the highest trump",
            "are nine, ten, jack, queen, king, ace",
        ),
        (five_card(plug_ins.Mercy()), "10 or more", "a score of 5 wins"),
        (plug_ins.Misere(), "maker needs", "With 0 to 2 tricks, the maker scores 1."),
        (plug_ins.NoPickUp(), "picks it up", "Ordering up makes its suit trump"),
        (plug_ins.Lax(), "ollowing suit", "Whoever takes a trick leads"),
        (plug_ins.OwnTricks(), "revoke", "Play: Its author has not described it."),
        (plug_ins.Auction(), '"bid ', "The points may depend on more than the tricks"),
        (plug_ins.Auction(), "Whoever makes trump", "With hearts as trump"),
    ],
)
def test_description_says_less_rather_than_something_false(rules, untrue, told):
    assert untrue not in whole(rules)
    assert told in whole(rules)


def test_settings_of_two_house_rules_may_share_a_name():
    @attrs.frozen(kw_only=True)
    class High(HouseRule):
        bonus: int = 2

        def penalty(self, hand, offender, points):
            return points + self.bonus

    @attrs.frozen(kw_only=True)
    class Low(High):
        bonus: int = 1

    assert whole(five_card(Low(), High())).endswith("Bonus: 2. Bonus: 1.")


def test_descriptions_survive_the_loss_of_docstrings():
    code = (
        "import bowers; from tests.display.plug_ins import MakerLeads, Misere; "
        "print(bowers.describe(Misere(house_rules=['joker', 'no-trump', MakerLeads()])))"
    )
    usual, optimised = (
        subprocess.check_output([sys.executable, *flags, "-B", "-c", code], cwd=ROOT, text=True)
        for flags in ([], ["-OO"])
    )
    assert optimised == usual
    assert "One joker joins the deck" in optimised
    assert "The maker leads first." in optimised


def test_a_class_is_refused_in_place_of_a_ruleset():
    with pytest.raises(TypeError, match=r"write FiveCard\(\)"):
        describe(bowers.FiveCard)


def test_a_score_that_reads_the_last_card_is_not_told_as_if_any_card_would_do():
    class JackLast(bowers.FiveCard):
        def score(self, hand):
            last = hand.last(bowers.Play, hand.maker)
            if hand.maker_tricks == 5 and last and last.card.rank is bowers.Rank.JACK:
                return bowers.rules.Points(3)
            return super().score(hand)

    text = dict(bowers.describe(JackLast()))["Scoring"]
    assert text.startswith("The points may depend on more than the tricks")
