"""A scene says what is being decided, what each bid means, and what wins the game."""

import json
import random
import re
import runpy

import pytest

import bowers
from bowers import Dummy, FiveCard, Tableau, scene
from bowers.rules import Phase
from bowers.variants import Draw, ReducedDeck
from tests.display import plug_ins
from tests.helpers import FURTHER, HOUSE, MAIN, ROOT, dealt, play
from tests.plugins.stretching import STRETCHING, before_play
from tests.views.games import playout

EXAMPLE = ROOT / "examples" / "auction-tableau" / "src" / "auction_tableau" / "__init__.py"
AuctionTableau = runpy.run_path(str(EXAMPLE), run_name=__name__)["AuctionTableau"]
HOUSE_RULES = [getattr(bowers.house_rules, name).name for name in bowers.house_rules.__all__]


def with_each_house_rule(variant):
    yield variant()
    yield variant(stick_the_dealer=False, illegal_play_penalty=True)
    for name in HOUSE_RULES:
        try:
            yield variant(house_rules=[name])
        except bowers.RulesetError:
            continue


def meanings(state, **options):
    return {move["text"]: move["meaning"] for move in scene(state, state.turn, **options)["moves"]}


def hearts_up(rules):
    return dealt(rules, upcard="KH")


@pytest.mark.parametrize("variant", [*MAIN, *FURTHER, AuctionTableau], ids=lambda cls: cls.name)
def test_every_decision_has_its_help_and_every_bid_its_meaning(variant):
    rng = random.Random(variant.name)
    for rules in [*with_each_house_rule(variant), *(r for r in HOUSE if type(r) is variant)]:
        for state in playout(bowers.new_game(rules, seed=rng.randrange(99)), rng, hands=2):
            for watcher in {state.turn, rng.choice([0, 1, None])}:
                shown = scene(state, watcher)
                sentences = len(re.findall(r"\.(?: |$)", shown["help"]))
                assert sentences in ((0,) if state.turn is None else (1, 2))
                assert "phase" not in shown["help"]
                assert all(move["meaning"] for move in shown["moves"] if move["card"] is None)


@pytest.mark.parametrize("variant", STRETCHING, ids=lambda cls: cls.name)
def test_a_plug_ins_decisions_have_help_too(variant):
    states = playout(bowers.new_game(variant(), seed=0), random.Random(0))
    assert all(scene(state, 0)["help"] for state in states if state.turn is not None)


def test_ordering_up_makes_trump_gives_the_dealer_the_card_and_needs_three_tricks():
    assert meanings(hearts_up(FiveCard()), names=["you", "Robin"])["order-up"] == (
        "Hearts become trump, and Robin, as the dealer, picks up the king of hearts and discards "
        "a card. You become the maker and need three of the five tricks. Taking fewer is a "
        "euchre, for which Robin scores 2."
    )
    as_dealer = meanings(play(hearts_up(FiveCard()), "pass"))["order-up"]
    assert "you, as the dealer, pick up the king of hearts" in as_dealer


@pytest.mark.parametrize(
    ("rules", "moves", "bid", "told"),
    [
        (Tableau(), "", "call S", "need seven of the twelve tricks"),
        (Tableau(), "", "call S", "your opponent scores 12"),
        (ReducedDeck(), "", "order-up", "need three of the four tricks"),
        (plug_ins.NeedsFour(), "", "order-up", "need four of the five tricks"),
        (Tableau(), "", "pass", "who must make trump"),
        (Tableau(stick_the_dealer=False), "", "pass", "who may also pass"),
        (Tableau(stick_the_dealer=False), "pass", "pass", "no score"),
        (Tableau(house_rules=["no-trump"]), "", "no-trump", "without trump"),
        (Dummy(), "pass, pass, call S", "alone", "Taking every trick then scores 4."),
        (Dummy(), "pass, pass, call S", "take-dummy", "discard down to five cards"),
        (Dummy(house_rules="defend-alone"), "pass, pass, call S, alone", "alone", "A euchre of"),
        (AuctionTableau(), "", "bid 9", "fewer than 9 tricks"),
    ],
)
def test_meaning_follows_the_rules_in_force(rules, moves, bid, told):
    state = dealt(rules) if isinstance(rules, Tableau) else hearts_up(rules)
    assert told in meanings(play(state, moves) if moves else state)[bid]


@pytest.mark.parametrize(
    ("rules", "bid", "untrue"),
    [
        (plug_ins.Misere(), "order-up", "need"),
        (plug_ins.NoPickUp(), "order-up", "picks up"),
        (FiveCard(house_rules=["super-euchre"]), "order-up", "scores 2"),
        (FiveCard(house_rules=[plug_ins.DealerBidsFirst()]), "pass", "turned down"),
    ],
)
def test_meaning_says_less_rather_than_something_false(rules, bid, untrue):
    meaning = meanings(hearts_up(rules))[bid]
    assert meaning
    assert untrue not in meaning


def test_only_a_player_who_cannot_pass_is_told_so():
    for rules in FiveCard(), FiveCard(house_rules=[plug_ins.DealerBidsFirst()]):
        state = play(hearts_up(rules), "pass, pass")
        assert "cannot pass" not in scene(state, 0)["help"]
    assert "cannot pass" in scene(play(hearts_up(FiveCard()), "pass, pass, pass"), 1)["help"]
    lax = play(hearts_up(FiveCard(stick_the_dealer=False)), "pass, pass, pass")
    assert "may pass" in scene(lax, 1)["help"]


def test_help_counts_the_discards_still_to_make():
    state = play(hearts_up(Dummy()), "order-up")
    assert "must discard one card" in scene(state, 1)["help"]
    state = play(bowers.apply(state, bowers.legal_moves(state)[0]), "take-dummy")
    for left in ["three cards", "two cards", "one card"] * 2:
        assert all(f"{left} still to discard" in scene(state, w)["help"] for w in (0, 1, None))
        state = bowers.apply(state, bowers.legal_moves(state)[0])


def test_drawing_counts_the_cards_to_come():
    state = play(dealt(Draw(), nondealer="9C TC JC QC KC", upcard="KH"), "pass, pass, call S")
    assert "draw two cards" in meanings(play(state, "discard 9C, discard TC"))["draw"]


def test_help_says_what_a_led_left_bower_counts_as():
    state = dealt(FiveCard(), nondealer="JD AS KS QS TS", dealer="9H", upcard="9C")
    assert scene(play(state, "pass, pass, call H, play JD"), 1)["help"] == (
        "The left bower was led, which counts as a heart, and you must follow that suit if "
        "possible. Only a higher trump beats the lead."
    )


@pytest.mark.parametrize("rules", [plug_ins.Lax(), plug_ins.OwnTricks()])
def test_help_demands_no_following_of_suit_that_the_rules_do_not(rules):
    state = play(dealt(rules, nondealer="AS", upcard="9C"), "pass, pass, call H")
    assert "follow" not in scene(state, 0)["help"] + scene(play(state, "play AS"), 1)["help"]


def test_only_the_mover_is_told_that_they_have_none_of_the_suit_led():
    state = dealt(FiveCard(), nondealer="AD KD JH QS TS", dealer="JD AC KC QC TC", upcard="9C")
    state = play(state, "pass, pass, call H")
    assert scene(play(state, "play AD"), 1)["help"] == (
        "Diamonds were led, and you have none (a card that has become a trump does not count), so "
        "may play any card. Only a trump beats the lead."
    )
    for watcher in (0, None):
        assert "if possible" in scene(play(state, "play AD"), watcher)["help"]
    assert scene(play(state, "play JH"), 1)["help"].endswith("No card beats the lead.")


def test_help_speaks_of_no_higher_card_where_low_cards_win():
    for rules, word in (
        (FiveCard(), "higher"),
        (FiveCard(house_rules=[plug_ins.LowWins()]), "better"),
    ):
        state = play(hearts_up(rules), "pass, pass, call S")
        assert f"The {word} card of the suit led" in scene(state, 0)["help"]


class Double(bowers.Move):
    verb = "double"
    meaning = "The hand counts\ntwice."


class Wait(bowers.Move):
    verb = "wait"


class Doubling(Phase):
    name = "doubling"

    def all_moves(self, deck):
        return Double(), Wait()

    def legal_moves(self, table):
        return Double(), Wait()


def test_a_plug_ins_move_supplies_its_own_meaning_or_has_none():
    state = play(hearts_up(before_play(Doubling())()), "pass, pass, call S")
    assert meanings(state) == {"double": "The hand counts\\ntwice.", "wait": ""}
    assert scene(state, 0)["help"] == (
        'It is your turn in the doubling phase, whose moves are "double" and "wait".'
    )


def test_a_covered_card_says_why_it_cannot_be_played_without_being_named():
    state = play(bowers.new_game(Tableau(), decks=[Tableau.deck]), "call C, play QD, play 9H")
    piles = scene(state, 0)["seats"][0]["piles"]
    assert [pile["covered"] for pile in piles] == [True, False, True, True]
    (reason,) = {pile["why_not"] for pile in piles if pile["covered"]}
    assert "face-down card cannot be played" in reason
    assert piles[1]["why_not"] is None
    assert not re.search("9C|nine of clubs", json.dumps(piles))


MERCY = FiveCard(house_rules=[plug_ins.Mercy()])


@pytest.mark.parametrize(
    ("rules", "scores", "goal"),
    [
        (FiveCard(house_rules=["win-by-two"]), (0, 0), "Playing to 10, win by two"),
        (MERCY, (0, 0), "As the scores stand, a score of 5 wins"),
        (MERCY, (3, 1), "As the scores stand, you win at 6 and Robin wins at 8"),
        (MERCY, (8, 7), "As the scores stand, a score of 10 wins"),
        (
            plug_ins.FirstToLose(),
            (0, 0),
            "As the scores stand, you lose at 10 and Robin loses at 10",
        ),
        (plug_ins.DoubleTarget(target=617), (0, 9), "As the scores stand, a score of 1234 wins"),
        (plug_ins.Endless(), (0, 0), "Who wins is decided by Endless"),
    ],
)
def test_goal_is_worked_out_from_the_present_scores(rules, scores, goal):
    state = bowers.new_game(rules, seed=0, scores=scores)
    assert scene(state, 0, names=["you", "Robin"])["goal"] == goal


def test_goal_of_a_plug_ins_finished_game_gives_the_final_scores():
    end = playout(bowers.new_game(MERCY, seed=0), random.Random(0), hands=99)[-1]
    assert scene(end, 0)["goal"] == f"The game ended at {max(end.scores)} to {min(end.scores)}"
