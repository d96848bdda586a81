"""`advise` keeps a real game across a crash, and mends a mistyped card."""

import json
import random
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import bowers
from bowers import Dummy, FiveCard, Tableau, variants
from bowers.bots import ExpertBot
from tests.cli.helpers import example, keep
from tests.cli.test_advise import HAND_OF_HEARTS, MARCH, no_opinion, typed_for

SAVE, RESUME = "advise --save real.json", "advise --resume real.json"
PILES = ["n", "JH JD AH 9S", "9C TC QC KC", "AC 9D TD QD"]


@pytest.fixture(autouse=True)
def quick_advice(monkeypatch):
    monkeypatch.setattr(ExpertBot, "analyse", no_opinion)


def saved(name="real.json"):
    return Path(name).read_text()


def as_if_typed(command, options, *typed):
    """Return the file of a game that was typed with no slip and no break."""
    command(f"advise {options} --save clean.json", *typed)
    return saved("clean.json")


@pytest.mark.parametrize(
    "rules",
    [
        FiveCard(house_rules=["farmers-hand", "joker"]),
        Tableau(),
        Dummy(),
        variants.Draw(),
        variants.Market(),
    ],
    ids=lambda rules: rules.name,
)
def test_game_may_be_left_and_resumed_after_any_answer(rules, command):
    hand = typed_for(bowers.new_game(rules, seed=5), random.Random(5))
    typed = ["n", *hand][:14]
    options = rules.name + "".join(f" --rule {rule.name}" for rule in rules.house_rules)
    command(f"{SAVE} {options}", typed[0])
    for answer in typed[1:]:
        status, out, _ = command(RESUME, answer)
        assert (status, out.count("> ")) == (0, 2), out
    assert saved() == as_if_typed(command, options, *typed)


@pytest.mark.parametrize(
    ("option", "name"), [("--save real.json", "real.json"), ("", "bowers-advice.json")]
)
def test_hard_kill_loses_no_entry(option, name, command):
    words = [sys.executable, "-m", "bowers", "advise", "--effort", "1", *option.split()]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
        print(*HAND_OF_HEARTS, *MARCH[:3], sep="\n", file=game.stdin, flush=True)
        assert any("take the trick" in line for line in game.stdout)
        game.kill()
    out = command(f"advise --resume {name}", *MARCH[3:]).out
    assert "You order up hearts" in out
    assert "You are ahead, 2 to 0." in out


def test_printed_command_resumes_with_the_rules_the_score_and_the_earlier_hands(command):
    line = "advise --rule joker --target 7 --score 1-3 --effort 1"
    err = command(line, *HAND_OF_HEARTS, *MARCH, "9c tc qc kc ac", "9s", "quit").err
    resume = shlex.split(err.partition("To go on: bowers ")[2])
    assert resume == ["advise", "--resume", "bowers-advice.json", "--effort", "1"]
    out = command(resume, "table", "undo", "undo").out
    for told in ["five-card to 7 with joker", "Hand 2 (dealer: You)", "Score: You 3,", "play KC."]:
        assert told in out


def test_reported_revoke_is_still_one_after_resuming(command):
    command(f"{SAVE} --set illegal_play_penalty=on", *HAND_OF_HEARTS, *MARCH[:2], "revoke 9c")
    assert "The revoke ends the hand. You score 2 points." in command(RESUME).out


def test_rules_from_a_module_are_named_again_by_the_printed_command(command):
    Path("plug_in.py").write_text("import bowers\nclass Own(bowers.FiveCard):\n    name = 'own'")
    err = command(f"{SAVE} plug_in:Own", *HAND_OF_HEARTS).err
    assert err.endswith("bowers advise plug_in:Own --resume real.json\n")
    assert "name it as module:name" in command(RESUME).err
    assert "Advising on own" in command(f"{RESUME} plug_in:Own").out


def test_game_is_not_scored_anew_by_rules_that_have_changed(command):
    source = "import bowers\nclass Own(bowers.FiveCard):\n    name = 'own'\n"
    Path("plug_in.py").write_text(source)
    command(f"{SAVE} plug_in:Own", *HAND_OF_HEARTS, *MARCH)
    del sys.modules["plug_in"]
    Path("plug_in.py").write_text(f"{source}    scoring = {{0: bowers.rules.Points(maker=3)}}")
    status, _, err = command(f"{RESUME} plug_in:Own")
    assert status == 1
    assert "entry 13, scores_after: the file has (2, 0), but these rules now give (3, 0)" in err


@pytest.mark.parametrize("typed", [[], ["n"], [*HAND_OF_HEARTS, *MARCH, ""]])
def test_empty_or_finished_game_leaves_no_file_unless_one_was_asked_for(typed, command, folder):
    assert command("advise --score 8-3", *typed).err == ""
    command(f"{SAVE} --score 8-3", *typed)
    assert [path.name for path in folder.glob("*.json")] == ["real.json"]


def test_save_at_the_prompt_names_the_file(command, folder):
    command("advise", *HAND_OF_HEARTS, "save real.json", "pass")
    assert [path.name for path in folder.glob("*.json")] == ["real.json"]
    assert "You pass." in command(RESUME).out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_file_may_have_been_through_a_windows_editor(encoding, command):
    command(SAVE, *HAND_OF_HEARTS, *MARCH[:3])
    clean = command(RESUME)
    Path("real.json").write_text(saved(), encoding=encoding, newline="\r\n")
    assert command(RESUME) == clean


@pytest.mark.parametrize(
    ("line", "told"),
    [
        (SAVE, "real.json already exists"),
        (f"{RESUME} --score 1-1", "give no dealer or score"),
        (f"{RESUME} tableau", "keeps its rules"),
        (f"{RESUME} --hand JH", "one question has no game"),
        ("advise --resume game.json", "its format is 'bowers-record'"),
        ("advise --resume absent.json", "cannot read absent.json"),
        ("play --resume real.json", "its format is 'bowers-advice'"),
    ],
)
def test_mistake_on_the_command_line_harms_no_file(line, told, command):
    keep(example())
    command(SAVE, *HAND_OF_HEARTS)
    before = saved(), saved("game.json")
    status, out, err = command(line, "pass")
    assert (status, out, told in err, (saved(), saved("game.json"))) == (1, "", True, before)


@pytest.mark.parametrize(
    ("damage", "told"),
    [
        ({"version": 2}, "only version 1"),
        ({"start": {}}, "start: this is not a bowers-record"),
        ({"entries": [{"move": "pass"}]}, "entry 1: expected a deal"),
        ({"entries": [{"deal": "JH"}, {"deal": "JD"}]}, "entry 1: the deal lacks"),
        ({"entries": [{"deal": "JH JD AH KH QH 9H"}] * 2}, "entry 2: a deal cannot come"),
        ({"entries": [{"deal": "JH JD AH KH QH 9H"}, {"move": "call S"}]}, "entry 2: it is your"),
        ({"entries": [{"deal": 5}]}, "entry 1, deal: expected text"),
    ],
)
def test_damaged_file_is_refused_with_the_place(damage, told, command):
    command(SAVE, *HAND_OF_HEARTS)
    Path("real.json").write_text(json.dumps(json.loads(saved()) | damage))
    status, _, err = command(RESUME)
    assert (status, told in err) == (1, True), err


@pytest.mark.parametrize(
    ("options", "typed", "slip", "true"),
    [
        ("", "n, jh jd ah kh {}, 9h, order up, jh, 9h", "9s", "qh"),
        ("", "n, jh jd ah kh {}", "9s", "qh"),
        ("", "n, jh jd ah kh qh, {}, order up, jh", "9s", "9h"),
        ("", "n, jh jd ah kh qh, 9h, order up, {}, 9h, ah", "jd", "jh"),
        ("", "n, jh jd ah kh qh, 9h, order up, jh, {}, jd, 9c", "th", "9h"),
        ("", "y, jh jd ah kh qh, 9h, order up, {}, 9c", "qh", "9h"),
        ("dummy", "n, jh jd ah kh qh, th, order up, take dummy, ac {} qc, ac", "ks", "kc"),
        ("tableau", f"{', '.join(PILES)}, hearts, 9c, ac, {{}}", "ks", "kd"),
        ("tableau", f"{', '.join(PILES)}, hearts, 9c, ac, {{}} ad, 9d", "ks", "kd"),
    ],
    ids=["hand", "mid-deal", "upcard", "own", "theirs", "discard", "dummy", "mid-flip", "flip"],
)
def test_fix_gives_the_game_that_would_have_been_typed(options, typed, slip, true, command):
    out = command(f"{SAVE} {options}", *typed.format(slip).split(", "), f"fix {slip} {true}").out
    assert f"Fixed: {true.upper()} in place of {slip.upper()}" in out
    assert saved() == as_if_typed(command, options, *typed.format(true).split(", "))


def test_fix_after_the_last_trick_scores_the_hand_again(command):
    # The last lead is 9S. The opponent cannot follow with KC, but wins with KS.
    typed = ["n", "jh jd ah kh 9s", "9h", *MARCH[:-2], "9s", "kc", "fix kc ks", "tc 9c 9d td ts"]
    out = command("advise", *typed, "ac", "table").out
    assert re.findall(r"You are ahead, (\d) to 0", out) == ["2", "1"]
    assert "Score: You 1," in out


@pytest.mark.parametrize(
    ("fix", "told"),
    [
        ("qh 9c", r"contradicts move 6 \(their play 9C\): .* 9C is in your hand"),
        ("jh 9s", r"contradicts move 3 \(your play JH\): .* you do not hold it"),
        ("qh kh", "contradicts the deal: KH is given twice"),
        ("qh 7h", "7H is not in the deck"),
        ("9h th", r"could be in the deal or move 4 \(their play 9H\)"),
        ("as ks", "you have not entered AS in this hand"),
        ("qh", "give the card that you typed and then the true one"),
        ("qh qh", "give the card that you typed and then the true one"),
        ("qh zz", "is not a card"),
    ],
)
def test_fix_that_does_not_fit_says_why_and_loses_nothing(fix, told, command):
    out = command(SAVE, *HAND_OF_HEARTS, *MARCH[:5], f"fix {fix}", *MARCH[5:]).out
    assert re.search(told, out), out
    assert saved() == as_if_typed(command, "", *HAND_OF_HEARTS, *MARCH)


def test_fix_leaves_earlier_hands_alone(command):
    first = [*HAND_OF_HEARTS, *MARCH]
    command(SAVE, *first, "jh tc qc kc ac", "9s", "Fix JH to 9C")
    assert saved() == as_if_typed(command, "", *first, "9c tc qc kc ac", "9s")
