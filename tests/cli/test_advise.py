import itertools
import random
import re
import shlex

import pytest

import bowers
from bowers import Dummy, FiveCard, Tableau, variants
from bowers.bots import Analysis, ExpertBot
from bowers.rules import FACE_UP
from tests.helpers import HOUSE, random_hand

HAND_OF_HEARTS = ["n", "jh jd ah kh qh", "9h"]
QUESTION = "advise --effort 2 --hand JH,JD,AH,KH,QH --upcard 9H"
MARCH = ["order up", "jh", "9h", "jd", "9c", "ah", "tc", "kh", "qc", "qh", "kc"]


def text(cards):
    return " ".join(map(str, cards))


def no_opinion(self, view, rng):
    worth = Analysis(points=0, win_chance=0.5, error=0, win_error=0, tricks=0, euchred=0)
    return dict.fromkeys(view.legal_moves, worth)


def typed_for(state, rng):
    """Play a hand, and yield what the person in seat 0 would type of it."""
    seen = bowers.view(state, 0)
    tops = [text(pile.top for pile in piles) for piles in seen.piles]
    yield from filter(None, [text(seen.hand), str(seen.upcard or ""), *tops])
    states = list(random_hand(state, rng))
    for before, after in itertools.pairwise(states):
        ended = len(after.results) > len(before.results)
        event = (bowers.last_hand if ended else bowers.view)(after, 0).events[-1]
        is_hidden = isinstance(event.move, bowers.Concealed) and before.phase != "draw"
        is_formality = event.player == 0 and bowers.legal_moves(before) == (bowers.Keep(),)
        if not (is_hidden or is_formality):
            yield str(event.move)
        shown = [t for t in event.transfers if t.positions and t.cards]
        shown.sort(key=lambda t: t.target == FACE_UP[event.player])  # The leader's flip is first.
        yield from (text(transfer.cards) for transfer in shown)
    return states[-1]


@pytest.mark.parametrize(
    "rules",
    [FiveCard(), Tableau(), Dummy(), variants.Draw(), variants.Market(), HOUSE[0], HOUSE[2]],
    ids=lambda rules: rules.name + "+" * len(rules.house_rules),
)
def test_game_is_followed_from_hand_to_hand_as_the_engine_tells_it(rules, command, monkeypatch):
    monkeypatch.setattr(ExpertBot, "analyse", no_opinion)  # The real advice is slow.
    state, rng, typed, endings = bowers.new_game(rules, seed=3), random.Random(3), ["no"], []

    def two_hands():
        now = state
        for _ in range(2):
            now = yield from typed_for(now, rng)
            endings.append(bowers.narrate(bowers.last_hand(now, 0))[-1].split(". ")[-2:])

    typed += two_hands()
    options = "".join(f" --rule {rule.name}" for rule in rules.house_rules)
    status, out, _ = command(f"advise {rules.name}{options}", *typed)
    assert status == 0
    assert len(re.findall("> ", out)) == len(typed) + 1
    assert "cannot" not in out
    for ending in endings:
        assert ". ".join(ending) in out
    assert "== Hand 3 (dealer: Your opponent) ==" in out


def test_advice_comes_on_the_persons_turns_and_the_game_ends_at_the_target(command):
    out = command("advise --effort 1 --score 8-3", *HAND_OF_HEARTS, *MARCH, "").out
    assert re.search(r"choice is: order-up\n.*\n  1\) order-up +100.0% +\+2.00 +5.0 +0%\n", out)
    assert (out.count("The expert's choice"), out.count("Your only move")) == (5, 1)
    assert "Your opponent picks up 9H.\nYour opponent discards a card.\n" in out
    assert out.endswith("You win the game, 10 to 3.\nPress Enter to leave, or type undo> \n")


def test_undo_goes_back_one_answer_even_into_the_hand_before(command):
    typed = ["undo", *HAND_OF_HEARTS, "pass", "undo", *MARCH, "9c tc qc kc ac", "undo", "undo"]
    out = command("advise --effort 1", *typed, "ac").out
    assert "there is nothing to undo" in out
    assert re.findall("Taken back: (.*)", out) == ["your pass.", "their play KC."]
    assert out.count("Starting that again.") == 1
    assert out.count("You are ahead, 2 to 0.") == 2
    assert out.endswith("== Hand 2 (dealer: You) ==\nThe 5 cards in your hand> ")


@pytest.mark.parametrize(
    ("before", "slip", "told"),
    [
        (0, "maybe", "type y or n"),
        (1, "jh jd ah kh", "that is four cards: give five"),
        (1, "jh jd ah kh 7c", "7C is not in the deck of five-card"),
        (2, "jh", "JH is given twice"),
        (5, "ah", "AH is in your hand"),
        (5, "9", "give the card with its suit"),
        (9, "th", "the opponent cannot play TH"),
    ],
)
def test_slip_is_explained_and_only_that_answer_is_asked_again(before, slip, told, command):
    typed = [*HAND_OF_HEARTS, *MARCH]
    out = command("advise --effort 1", *typed[:before], slip, *typed[before:]).out
    assert told in out
    assert "You are ahead, 2 to 0." in out


def test_opponents_draw_is_given_as_a_number(command):
    typed = [*HAND_OF_HEARTS, "order up", "draw", "discard 2", "draw 1", "draw 3"]
    out = command("advise draw --effort 1", *typed).out
    assert "your opponent has already discarded 2" in out
    assert "Your opponent draws three cards.\n" in out


def test_thrown_in_hand_stays_with_its_dealer(command):
    typed = ["y", "jh jd ah kh qh", "9h", "throw in", "9c tc 9d td 9s"]
    out = command("advise --rule farmers-hand", *typed).out
    assert "The hand is thrown in: nobody scores, and you deal again." in out
    assert "== Hand 2 (dealer: You) ==" in out


def test_help_says_what_a_bid_commits_the_person_to(command):
    out = command("advise --effort 1", *HAND_OF_HEARTS, "help").out
    assert re.search("order-up: Hearts become trump.* three", out)


def test_commands_work_at_any_question(command):
    out = command("advise --effort 1", "table", "help", "rules", *HAND_OF_HEARTS, "tricks", "q").out
    for told in ["no cards have been dealt", "take back", "Five-card to 10", "No trick has been"]:
        assert told in out


@pytest.mark.parametrize(
    ("line", "told"),
    [
        (QUESTION, "The expert's choice is: order-up"),
        (f"{QUESTION} --moves order-up,JH,9H", "Tricks: You 1, Your opponent 0"),
        (f"{QUESTION} --moves order-up,discard??,JH --moves 9H", "Tricks: You 1, Your opponent 0"),
        (f"{QUESTION} --dealer you --moves order-up", "hand JH* JD* AH* KH* QH* 9H*"),
        (f"{QUESTION} --moves pass,pass,pass,pass --set stick_the_dealer=off", "is passed out"),
        (
            "advise tableau --effort 1 --hand JH,JD,AH,KH --face-up QH,TH,9H,AS "
            "--their-face-up 9C,TC,QC,KC",
            "piles QH/?? TH/?? 9H/?? AS/??",
        ),
    ],
)
def test_options_ask_one_question_without_a_prompt(line, told, command):
    status, out, _ = command(line)
    assert (status, told in out, "> " in out) == (0, True, False)


def test_cards_that_a_move_shows_follow_the_word_saw(command):
    line = ["advise", "dummy", "--effort=1", "--hand=JH JD AH KH QH", "--upcard=TH", "--moves"]
    assert (
        "hand JH* JD* AH* KH* QH* AC KC QC"
        in command([*line, "order up, take dummy saw AC KC QC"]).out
    )
    assert "three cards from your dummy" in command([*line, "order up, take dummy"]).err


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("advise --hand JH,JD,AH,KH,QH", "--upcard needs one card in five-card, and has no cards"),
        ("advise --moves pass", "--hand needs five cards"),
        (f"{QUESTION} --moves pass", "it is your opponent's turn"),
        (f"{QUESTION} --moves order-up,AS", "move 2 of --moves: it is your turn"),
        ("advise --score 10-2", "10"),
        ("advise --score 3", "as in 3-5"),
    ],
)
def test_question_that_cannot_be_answered_gives_one_line(line, told, command):
    status, out, err = command(line)
    assert (status > 0, out, err.count("\n")) == (True, "", 1)
    assert told in err


def test_a_mistyped_flip_is_asked_for_again_and_its_move_is_kept(command):
    deal = ["n", "JH JD AH 9S", "9C TC QC KC", "AC 9D TD QD"]
    _, out, err = command("advise tableau --effort 1", *deal, "hearts", "9s", "td", "kc", "as")
    assert "KC is in your face-up cards" in out + err
    assert ("opponent plays TD" in out, "opponent plays AS" in out) == (True, False)


def test_question_may_give_the_market_that_the_opponents_discard_turns_up(command):
    line = ["advise", "market", *QUESTION.split()[1:], "--moves"]
    status, out, _ = command([*line, "order up, discard ?? saw 9C 9D AS QS"])
    assert (status, "take AS" in out) == (0, True)


def test_only_the_numbers_on_the_opponents_menu_are_moves(command):
    typed = ["y", "jh jd ah 9s 10c", "kh", "order up", "9s", "9c 9d as qs", "2"]
    _, out, err = command("advise market --effort 1", *typed)
    assert "there is no move 2: there is only 1" in out + err


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ("--dealer you --rule no-trump --moves pass,pass,as", "their turn in the call phase"),
        ("--dealer you --rule must-hold-trump --moves as", "their turn in the order phase"),
        ("--moves 'order up, discard 9c'", "you do not see that card"),
    ],
)
def test_a_wrong_report_is_blamed_on_its_cause(options, why, command):
    status, _, err = command(shlex.split(f"{QUESTION} {options}"))
    assert (status, why in err) == (1, True)


def test_a_hand_that_the_opponent_throws_in_is_asked_for_in_plain_words(command):
    _, out, _ = command("advise --rule farmers-hand", "y", *HAND_OF_HEARTS[1:], "throw in")
    assert "The 5 cards in the opponent's hand> " in out


def test_opponents_moves_may_be_reported_in_the_narrations_words(command):
    typed = [*HAND_OF_HEARTS, "order up hearts", "draw no cards", "draws two cards"]
    assert "Your opponent draws two cards.\n" in command("advise draw --effort 1", *typed).out


def test_undo_names_a_deal_and_the_moves_that_went_without_saying(command):
    out = command("advise --effort 1", *HAND_OF_HEARTS, "order up", "undo", "undo").out
    assert re.findall("Taken back: (.*)", out) == ["your order-up, their discard ??.", "the deal."]


def test_both_flips_may_be_typed_on_one_line(command):
    typed = ["n", "JH JD AH 9S", "9C TC QC KC", "AC 9D TD QD", "hearts", "9c", "ac"]
    out = command("advise tableau --effort 1", *typed, "kd ad", "table").out
    assert "piles KD TC/??" in out
    assert "piles AD 9D/??" in out


def test_advice_is_one_choice_and_a_list_numbered_from_it(command):
    out = command("advise --effort 10", "n", "js jc as ks qs", "9h", "pass", "pass", "1").out
    assert out.count("choice is") == out.count("Score:") == 3
    assert re.findall(r"1\) call \w+", out) == ["1) call spades"]
    assert "You call spades." in out


def test_advice_says_why_and_compares_moves_by_the_chance_of_winning(command, monkeypatch):
    def worth(points, win_chance, win_error):
        figures = {"tricks": 2.5, "euchred": 0.25, "error": 1 - 10 * win_error}
        return Analysis(points=points, win_chance=win_chance, win_error=win_error, **figures)

    moves = map(bowers.parse_move, ["call C", "pass", "call S"])
    analysis = dict(
        zip(moves, [worth(1, 0.76, 0), worth(-1, 0.7, 0.1), worth(1, 0.32, 0.01)], strict=True)
    )
    monkeypatch.setattr(ExpertBot, "analyse", lambda *args: analysis)
    assert command(f"{QUESTION} --moves pass,pass").out.splitlines()[-5:] == [
        "The expert's choice is: call clubs",
        "                  win game  points  tricks  euchred",
        "  1) call clubs      76.0%   +1.00     2.5      25%",
        "  2) pass            70.0%   -1.00     2.5      25%  too close to tell",
        "  3) call spades     32.0%   +1.00     2.5      25%",
    ]
