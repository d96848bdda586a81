import random
import re

import pytest

import bowers
from bowers import Dummy, FiveCard, Tableau, variants
from bowers.rules import HAND, CardMove, Phase
from tests.cli.helpers import RESUME, example, keep, kept, moves_in
from tests.helpers import dealt, each_variant, play


def must_follow(**settings):
    rules = FiveCard(**settings)
    state = dealt(rules, nondealer="9S JD 9C TC QC", dealer="AS AH KD QD TD", upcard="AC")
    return play(state, "pass, pass, call H, play 9S, play AS, play AH")


@each_variant
def test_every_variant_can_be_played_to_the_end(variant, command):
    line = f"play {variant.name} --target 3 --seed 1 --bot random --save game.json"
    status, out, err = command(line, *["1"] * 100)
    end = kept()
    assert (status, end.rules, end.is_over) == (0, variant(target=3), True)
    for player, takes in enumerate(["You take the trick", "The bot takes the trick"]):
        assert out.count(takes) == sum(result.tricks_won[player] for result in end.results)
    assert len(re.findall("ahead|each\\.|the game,", out)) == len(end.results)
    wins = ["You win", "The bot wins"][end.winner]
    assert f"{wins} the game, {max(end.scores)} to {min(end.scores)}.\n" in out
    assert "bowers replay game.json" in err
    assert re.fullmatch("[ -~\n]*", out)


@each_variant
def test_no_card_is_printed_that_the_person_has_not_seen(variant, command):
    rules, rng = variant(target=1), random.Random(4)
    for seed in range(3):
        name = f"{seed}.json"
        line = f"play {rules.name} --target 1 --seed {seed} --bot random --save {name}"
        out = command(line, *[rng.choice("12") for _ in range(4)], "table").out
        out += command(f"play --resume {name} --bot random").out
        seen = bowers.view(kept(name), 0)
        known = {str(c) for event in seen.events for t in event.transfers for c in t.cards}
        assert set(re.findall(r"\b[789TJQKA][CDHS]\b", out)) == known


def test_bots_discard_is_told_without_its_card(command):
    keep(example())
    out = command(RESUME, "order up").out
    assert moves_in() == ["order-up", "discard 9C"]
    assert "The bot picks up 9H.\nThe bot discards a card.\n" in out
    assert "9C" not in out


@pytest.mark.parametrize(
    ("before", "typed", "meant"),
    [
        ("", "2", "order-up"),
        ("", " Pick it up! ", "order-up"),
        ("", "hearts", "order-up"),
        ("", "p", "pass"),
        ("", "order up hearts", "order-up"),
        ("order-up, discard 9C", "lead jh*", "play JH"),
        ("pass, pass", "♠", "call S"),
        ("pass, pass", "call diamonds", "call D"),
        ("order-up, discard 9C", "2", "play JD"),
        ("order-up, discard 9C", "JD*", "play JD"),
        ("order-up, discard 9C", "play the Left Bower", "play JD"),
        ("order-up, discard 9C", "right", "play JH"),
        ("order-up, discard 9C", "qh", "play QH"),
        ("order-up, discard 9C", "King of Hearts", "play KH"),
        ("order-up, discard 9C", "play A♥", "play AH"),
    ],
)
def test_moves_are_read_as_people_type_them(before, typed, meant, command):
    keep(example(before))
    command(RESUME, typed)
    assert moves_in()[len(before.split(",")) if before else 0] == meant


def test_nine_is_a_number_and_nine_c_is_a_card(command):
    keep(play(dealt(FiveCard(), nondealer="9C JD AH KH QH", upcard="9S"), "pass, pass, call H"))
    assert "there is no move 9: the numbers go from 1 to 5" in command(RESUME, "9", "9c").out
    assert moves_in()[3] == "play 9C"


def test_bare_card_takes_from_the_market_and_then_discards(command):
    keep(play(bowers.new_game(variants.Market(), decks=[FiveCard.deck]), "pass, pass, call S"))
    assert " are turned up for the market." in command(RESUME, "ad", "9c").out
    assert moves_in()[3:5] == ["take AD", "discard 9C"]


@pytest.mark.parametrize("typed", ["tc jc, ac", "discard 10c JC ace of clubs", "3 2 1"])
def test_discards_can_be_made_together_or_not_at_all(typed, command):
    # Player 0 holds TC JC AC TD JD, with a dummy of TH JH QH.
    state = bowers.new_game(Dummy(), decks=[Dummy.deck])
    keep(play(state, "pass, pass, call C, take-dummy"))
    out = command(RESUME, "tc jc ac td", "tc ks", typed).out
    assert "that is too many: discard only 3" in out
    assert "cannot discard KS: you do not hold it" in out
    assert set(moves_in()[4:7]) == {f"discard {card}" for card in ("JC", "AC", "TC")}


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("9c", "hearts were led, so you must play JD"),
        ("ks", "cannot play KS: you do not hold it"),
        ("pass", "cannot pass: in the play phase you may play JD"),
        ("0", "there is no move 0: there is only 1"),
        ("jd 9c", "give one move at a time"),
        ("pl", "'pl' is not a move"),
        ("\x1b[2J", r"'\x1b[2J' is not a move"),
        ("9" * 5000, "far too long"),
    ],
    ids=lambda text: ascii(text[:8]),
)
def test_refused_move_is_explained_and_changes_nothing(typed, reason, command):
    state = keep(must_follow())
    out = command(RESUME, typed).out
    assert reason in out
    assert "\x1b" not in out
    assert kept() == state


class Burn(CardMove):
    verb = "burn"


class BurnOrDiscard(Phase):
    name = "burn"

    def all_moves(self, deck):
        return [*map(Burn, deck), *map(bowers.Discard, deck)]

    def legal_moves(self, table):
        return self.all_moves(table.cards(HAND[table.turn]))

    def apply(self, table, move):
        return None


class Burning(FiveCard):
    def phases(self):
        return BurnOrDiscard(), *super().phases()


def test_bare_card_is_not_guessed_at_when_two_moves_name_it(command):
    keep(dealt(Burning(), nondealer="9C"))
    out = command(f"{RESUME} {__name__}:Burning", "9c", "burn 9c").out
    assert "'burn 9C' or 'discard 9C': say which" in out
    assert 'You choose "burn" with 9C.' in out


def test_revoke_is_penalised_if_the_rules_say_so(command):
    keep(must_follow(illegal_play_penalty=True))
    assert "The revoke ends the hand. The bot scores 2 points." in command(RESUME, "9c").out


def test_passed_out_hand_is_followed_by_a_fresh_deal(command):
    keep(example("pass, pass", stick_the_dealer=False))
    out = command(RESUME, "pass").out
    assert "The hand is passed out, and nobody scores." in out
    assert "== Hand 2 (dealer: You) ==" in out


def test_euchre_is_announced(command):
    keep(example("pass, order-up, discard 9C", target=2))
    out = command(RESUME, *"11111").out
    assert "and is euchred. You score 2 points for the euchre" in out


def test_commands_leave_the_game_as_it_is(command):
    state = keep(must_follow())
    out = command(RESUME, "help", "", "tricks", "table", "QUIT", "1").out
    assert "Trumps, from the best: JH JD AH KH QH TH 9H" in out
    assert "tricks\n  Trick 1: 9S AS, led by you and won by the bot.\n" in out
    assert (out.count("1) play JD"), out.count("AH* by the bot")) == (3, 2)
    assert kept() == state


@each_variant
def test_help_is_the_scenes_help_with_the_meaning_of_each_bid(variant, command):
    state = keep(bowers.new_game(variant(), seed=1))
    shown = bowers.scene(state, 0, names=["you", "the bot"])
    texts = [shown["help"], *(move["meaning"] for move in shown["moves"])]
    out = command(RESUME, "help").out
    assert all(text and text in out for text in texts)


def test_rules_at_the_prompt_are_those_of_this_game(command):
    state = keep(example(house_rules=["joker"], target=7))
    out = command(RESUME, "rules").out
    assert all(heading in out and text in out for heading, text in bowers.describe(state.rules))


def test_table_is_the_views_own_text(command, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")  # So that no row is broken.
    state = keep(must_follow())
    *rows, _whose_turn = bowers.view(state, 0).to_text(names=["you", "the bot"]).splitlines()
    assert "".join(f"  {row}\n" for row in rows) in command(RESUME).out


def test_hint_is_to_order_up_a_certain_march(command):
    keep(example())
    out = command(f"{RESUME} --effort 2", "hint", "help", "tricks").out
    assert "The expert's choice is: order-up" in out
    assert "No trick has been taken yet." in out


def test_piles_show_which_cards_cover_another(command):
    keep(play(bowers.new_game(Tableau(), decks=[Tableau.deck]), "call C, play QD, play 9H"))
    out = command(RESUME).out
    assert "piles JD/?? TC* KD/?? AD/??" in out
    assert "* a trump   /?? a face-down card beneath\n" in out


def test_prompt_says_what_is_wanted(command):
    keep(bowers.new_game(Dummy(), decks=[Dummy.deck]))
    out = command(RESUME, "pass", "clubs", "take dummy", "td", "jd th", "qh").out
    assert re.findall("(?m)^(.*)> ", out) == [
        "Pass or order up",
        "Pass or call",
        "Alone or take dummy",
        "Discard 3",
        "Discard 2",
        "Lead",
        "Play to " + str(bowers.view(kept(), 0).led),
    ]


def test_letter_that_could_be_a_suit_is_a_move_once_trump_is_made(command):
    keep(play(bowers.new_game(variants.ExtraHand(), decks=[FiveCard.deck]), "pass, pass, call S"))
    command(RESUME, "s")
    assert moves_in()[3] == "swap"


def test_seed_repeats_a_game_and_options_reach_it(command):
    line = "play historical --seed 0 --dealer you --set stick-the-dealer=on --target 1 --bot random"
    assert command(line, *"1" * 12).out == command(line, *"1" * 12).out
    command(f"{line} --save game.json")
    rules = variants.Historical(stick_the_dealer=True, target=1)
    assert next(bowers.history(kept())).before == bowers.new_game(rules, seed=0, dealer=0)


@pytest.mark.parametrize(
    ("bot", "fault"),
    [
        ("broken", r"raised KeyError \(in broken, at line \d+ of [^\n]*mine.py\)"),
        ("cancelled", r"raised CancelledError \(in cancelled, at line \d+ of [^\n]*mine.py\)"),
        ("cheat", "chose a move that is not legal"),
    ],
)
def test_faulty_bot_loses_no_game_and_shows_no_card(bot, fault, command):
    keep(example())
    status, _, err = command(f"play --resume game.json --bot mine:{bot}", "pass")
    assert (status, moves_in()) == (1, ["pass"])
    assert re.search(rf"\nbowers: the bot mine:{bot} {fault}\n\Z", err)


def test_letter_that_could_be_a_suit_is_a_move_after_a_call_of_no_trump(command):
    state = bowers.new_game(variants.ExtraHand(house_rules=["no-trump"]), decks=[FiveCard.deck])
    keep(play(state, "pass, pass, no-trump"))
    command(RESUME, "s")
    assert moves_in()[3] == "swap"


def test_bot_may_give_any_text_that_apply_takes(command, folder):
    (folder / "plug_in.py").write_text("def terse(view, rng): return '9C'")
    keep(example())
    assert command("play --resume game.json --bot plug_in:terse", "order up").status == 0
    assert moves_in() == ["order-up", "discard 9C"]


def test_bower_may_be_one_of_several_discards(command):
    state = dealt(Dummy(), nondealer="JD JH TC", upcard="TH")
    keep(play(state, "pass, pass, call D, take-dummy"))
    command(RESUME, "left, tc")
    assert {"discard JH", "discard TC"} <= set(moves_in())


def test_undo_takes_back_the_persons_move_and_the_bots_answer(command):
    state = keep(example())
    out = command(RESUME, "undo", "order up", "jh", "undo", "undo").out
    assert "there is nothing to undo" in out
    assert re.findall("Taken back: (.*)", out) == ["play JH*.", "order-up."]
    assert kept() == state


def test_undo_goes_into_the_hand_before_and_keeps_the_next_deal(command):
    keep(example("order-up, discard 9C"))
    command(RESUME, *"11111")
    ended = kept()
    command(RESUME, "undo")
    assert (len(ended.results), len(kept().results)) == (1, 0)
    command(RESUME, "1")
    assert kept() == ended


def test_undo_passes_over_a_move_that_the_person_was_not_asked_for(command):
    keep(example(house_rules=["farmers-hand"]))
    assert "there is nothing to undo" in command(RESUME, "undo").out


def about_to_lose():
    """Return a game that the person loses by the revoke `9c`."""
    return keep(must_follow(illegal_play_penalty=True, target=2))


def test_move_that_lost_the_game_can_be_undone(command):
    about_to_lose()
    out = command(RESUME, "9c", "undo", "jd").out
    assert out.index("The bot wins the game") < out.index("Taken back: play 9C.")
    assert (moves_in()[-1], kept().is_over) == ("play JD", False)


def test_lost_game_can_be_resumed_to_undo_its_last_move(command):
    state = about_to_lose()
    status, _, err = command(RESUME, "9c", "resign", "undo")
    assert (status, kept().winner, kept().resigned) == (0, 1, None)
    assert "bowers replay game.json" in err
    assert "The bot wins the game" in command(RESUME, "undo").out
    assert kept() == state


def test_finished_game_is_kept_and_the_next_gets_a_file_of_its_own(command):
    err = command("play --bot mine:first --target 1", *"1" * 12).err
    assert err.endswith("To look back: bowers replay bowers-game.json\n")
    finished = kept("bowers-game.json")
    assert command("play").err.endswith("--resume bowers-game-2.json\n")
    assert (finished.is_over, kept("bowers-game.json")) == (True, finished)


def test_level_is_kept_in_the_command_that_resumes(command):
    _, out, err = command("play --level 2 --dealer you --save game.json")
    assert "against level-2." in out
    assert err.endswith("bowers play --resume game.json --level 2\n")


@pytest.mark.parametrize(
    ("options", "told"),
    [("--level 6", "a level from 1 to 5, not '6'"), ("--level 1 --bot random", "not allowed with")],
)
def test_level_must_be_the_only_opponent_and_one_of_five(options, told, command):
    status, _, err = command(f"play {options}")
    assert (status, told in err) == (2, True)


def test_numbers_follow_the_hint_for_the_rest_of_the_turn(command):
    keep(play(dealt(FiveCard(), nondealer="JS JC AS KS QS", upcard="9H"), "pass, pass"))
    out = command(f"{RESUME} --effort 10", "hint", "table", "1").out
    assert re.findall(r"  1\) (pass|call \w+)", out) == ["pass", "call spades", "call spades"]
    assert moves_in()[2] == "call S"


def test_resigning_ends_the_game_keeps_its_record_and_shows_no_card(command):
    state = keep(example())
    status, out, err = command(RESUME, "Resign", "pass")
    assert (status, kept()) == (0, bowers.resign(state, 0))
    assert re.search(r"> Resign\nYou resign.*[Tt]he bot wins[^\n]*\n$", out)
    assert not any(card in out for card in ["9C", "TC", "QC", "KC", "AC"])
    assert err.endswith("To look back: bowers replay game.json\n")
    assert "is over" in command(RESUME).err


def test_one_may_resign_between_hands(command, at_a_keyboard):
    keep(example("order-up, discard 9C"))
    command(RESUME, *"11111", "resign")
    assert (kept().resigned, kept().winner, kept().scores) == (0, 1, (2, 0))
