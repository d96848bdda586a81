import re
from pathlib import Path
from random import Random

import pytest

import bowers
from bowers import FiveCard, variants
from bowers.bots import ExpertBot, RandomBot
from tests.cli.helpers import example, keep
from tests.helpers import dealt, play

MARCH = "order-up, discard 9C, play JH, play 9H, play JD, play TC, play AH, play QC, play KH, "
MARCH += "play KC, play QH, play AC"


def test_replay_shows_the_deal_and_every_move(command):
    keep(example(MARCH, target=2))
    status, out, _ = command("replay game.json")
    assert status == 0
    assert "P0 orders up hearts. P1 picks up 9H.\nP1 discards 9C.\n" in out
    assert re.findall(r"P[01] (?:leads|plays) (..)", out) == re.findall("play (..)", MARCH)
    assert "hand AC KC QC TC 9C" in out
    assert out.endswith("P0 scores 2 points for the march. P0 wins the game, 2 to 0.\n")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_record_may_have_been_through_a_windows_editor(encoding, command):
    record = bowers.dumps(keep(example(MARCH)))
    Path("edited.json").write_text(record, encoding=encoding, newline="\r\n")
    assert command("replay edited.json") == command("replay game.json")


def test_open_replay_shows_both_players_draws(command):
    state = bowers.new_game(variants.Draw(), decks=[FiveCard.deck])
    keep(play(state, "pass, pass, call S, discard 9C, draw, discard JC, draw"))
    out = command("replay game.json").out
    assert "P0 draws AD." in out
    assert "P1 draws 9H." in out
    assert "P1 draws a card." in command("replay game.json --player 0").out


def test_one_players_replay_hides_the_others_cards_and_mistakes(command):
    keep(example("order-up, discard 9H"))
    out = command("replay game.json --player 0 --expert --effort 2").out
    assert "P1 discards a card.\n" in out
    assert not any(card in out for card in ["9C", "TC", "QC", "KC", "AC"])
    assert out.endswith(
        "unfinished.\nMoves that the expert finds clearly worse than its own: P0 0.\n"
    )


def test_expert_marks_a_blunder_but_not_a_choice_among_equals(command):
    keep(example(MARCH))
    assert "P0 0, P1" in command("replay game.json --expert --effort 2").out
    state = dealt(FiveCard(), nondealer="JH JD AH KH QH", upcard="9S")
    keep(play(state, "pass, pass, call C"))
    assert (
        "P0 calls clubs.   <- expert: call hearts (+"
        in command("replay game.json --expert --effort 5").out
    )


@pytest.mark.parametrize("player", [None, 1])
def test_mistakes_alone_are_those_of_the_review_each_with_its_table(player, command):
    end = keep(bowers.play_game(FiveCard(target=5), (RandomBot(), RandomBot()), seed=1))
    mistakes = ExpertBot(effort=10).review(end, Random(0), player=player)
    out = command("replay game.json --mistakes --effort 10" + " --player 1" * bool(player)).out
    told = re.findall(
        r"^P(.) (?:pass|order|call|discard|lead|play).*?(?:\((.*) to win\))?$", out, re.M
    )
    assert told == [(str(each.decision.player), f"{each.loss:+.1%}") for each in mistakes]
    assert out.count("Score:") == len(mistakes) > 0


def test_expert_marks_a_revoke(command):
    keep(example("order-up, discard 9C, play JH, play AC", illegal_play_penalty=True))
    assert (
        "P1 plays AC.   <- expert: play 9H* (+"
        in command("replay game.json --expert --effort 1").out
    )


@pytest.mark.parametrize(
    ("keys", "waits", "tricks"),
    [(["", "", "", "", "q"], 5, 1), (["?", "", "a"], 3, 5), (["h", "q"], 2, 5), ([], 1, 0)],
)
def test_replay_waits_for_a_person(keys, waits, tricks, command, at_a_keyboard):
    keep(play(bowers.deal(example(MARCH), FiveCard.deck), "pass"))
    status, out, _ = command("replay game.json", *keys)
    assert (status, out.count("[q] quit"), out.count("takes the trick")) == (0, waits, tricks)
    assert "[q] quit" not in command("replay game.json --all").out


@pytest.mark.parametrize("options", ["", "--player 1", "--mistakes --effort 1"])
@pytest.mark.parametrize("moves", ["", "order-up", MARCH])
def test_resigned_game_is_told_as_it_stood_and_then_given_up(moves, options, command):
    state = keep(example(moves))
    unfinished = command(f"replay game.json {options}").out
    keep(bowers.resign(state, 0))
    told = re.sub(r"P0 resigns.*P1 wins.*", "END", command(f"replay game.json {options}").out)
    assert told == re.sub("The record ends here.*", "END", unfinished)
