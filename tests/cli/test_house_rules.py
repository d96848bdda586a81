"""House rules, and rules that come from a user's own module."""

import re
import shlex
from pathlib import Path

import pytest

import bowers
from bowers import FiveCard
from bowers.house_rules import FarmersHand
from tests.cli.helpers import RESUME, keep, kept, moves_in
from tests.cli.test_advise import HAND_OF_HEARTS, MARCH
from tests.helpers import dealt, each_house, play

OWN = '''
import enum, attrs, bowers
from bowers.rules import HouseRule, Points

class Big(bowers.FiveCard):
    """A march is worth three."""
    scoring = {5: Points(maker=3), 3: Points(maker=1), 0: Points(defender=2)}

@attrs.frozen(kw_only=True)
class Bonus(HouseRule):
    extra: int = 1
    ace_no_face: bool = False

    def score(self, hand, points):
        return Points(points.maker + self.extra, points.defender)

Mood = enum.Enum("Mood", "GLAD")

@attrs.frozen(kw_only=True)
class Moody(bowers.FiveCard):
    mood: Mood = Mood.GLAD

ready = Big(target=2, house_rules=[Bonus(extra=3)])
'''


@pytest.fixture(autouse=True)
def own(folder):
    Path("plug_in.py").write_text(OWN)


def printed_command(ran):
    return shlex.split(ran.err.rpartition(": bowers ")[2])


@each_house
def test_game_with_house_rules_is_played_saved_and_replayed(rules, command):
    options = "".join(f" --rule {rule.name}" for rule in rules.house_rules)
    line = f"play {rules.name}{options} --target 1 --seed 1 --bot random --save game.json"
    ran = command(line, *"1" * 30)
    assert kept().is_over
    assert [rule.name for rule in kept().rules.house_rules] == [r.name for r in rules.house_rules]
    assert "the game, " in command(printed_command(ran)).out


@pytest.mark.parametrize("setting", ["ace-no-face=on", "farmers-hand.ace_no_face=yes"])
def test_set_reaches_a_house_rules_setting(setting, command):
    command(f"play --rule joker,farmers-hand --set {setting} --target 3 --save game.json")
    assert kept().rules == FiveCard(target=3, house_rules=[FarmersHand(ace_no_face=True), "joker"])


def test_forced_keep_is_not_asked_for_but_a_real_choice_is(command):
    rules = FiveCard(house_rules=["farmers-hand"])
    keep(dealt(rules, nondealer="JH JD AH KH QH"))
    assert command(RESUME).out.count("> ") == 1
    assert moves_in() == ["keep", "keep"]
    keep(dealt(rules, nondealer="9C TC 9D TD 9S"))
    out = command(RESUME, "throw in").out
    assert "Keep or throw in> " in out
    assert "The hand is thrown in: nobody scores, and the bot deals again." in out


def test_no_trump_and_the_joker_are_shown(command):
    state = dealt(FiveCard(house_rules=["joker", "no-trump"]), nondealer="JK JH JD AH KH")
    keep(play(state, "pass, pass"))
    out = command(RESUME, "call no trump", "help", "benny").out
    assert "No trump (You)" in out
    assert "This hand has no trump" in out
    assert "You take the trick with the joker, the highest spade." in out
    assert "*" not in out


@pytest.mark.parametrize(
    "rules",
    [
        "plug_in:Big --target 2",
        "plug_in:ready",
        "plug_in:ready --target 1 --rule joker",
        "--rule plug_in:Bonus --set extra=3 --target 1",
        "plug_in:Moody --target 1",
    ],
)
def test_printed_commands_resume_and_replay_a_game_of_ones_own_rules(rules, command):
    left = command(f"play {rules} --bot mine:first --seed 1", "1")
    ended = command(printed_command(left), *"1" * 30)
    replayed = command(printed_command(ended))
    assert (ended.status, replayed.status) == (0, 0)
    assert "the game, " in replayed.out


def test_record_gives_the_settings_so_that_only_the_module_need_be_named(command):
    command("play plug_in:Big --rule plug_in:Bonus --set extra=3 --target 4 --save game.json")
    out = command("play plug_in:Big --rule plug_in:Bonus --resume game.json", "rules").out
    assert "Target: 4. Extra: 3." in " ".join(out.split())
    assert "A march is worth three." in out
    assert "the maker scores 6" in out
    assert "name it as module:name" in command("replay game.json").err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("play --rule jester", "jester"),
        ("play --rule joker --rule joker", "given twice"),
        ("play --rule defend-alone", "no dummy"),
        ("play --rule joker --set farmers-hand.ace_no_face=on", "not among the rules in use"),
        (
            "play --rule farmers-hand --rule plug_in:Bonus --set ace_no_face=on",
            "say which: farmers-hand.ace_no_face or Bonus.ace_no_face",
        ),
        ("play plug_in:Bonus", "not a Ruleset"),
        ("play --rule plug_in:Big", "not a HouseRule"),
        ("play absent:Rules", "No module named 'absent'"),
        ("play --resume game.json --rule joker", "keeps its rules"),
        ("play plug_in:Big --resume game.json", "this is 'five-card', but the command line is Big"),
        ("replay game.json --rule joker", "joker"),
        ("replay game.json --target 3", "target is 10 here, but 3"),
    ],
)
def test_mistake_in_the_rules_gives_one_clear_line(line, cause, command):
    keep(bowers.new_game(FiveCard()))
    status, out, err = command(line)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert cause in err


def test_a_name_from_the_file_is_not_reworded(command):
    record = bowers.dumps(bowers.new_game(FiveCard())).replace("five-card", "rules=x")
    Path("game.json").write_text(record)
    assert "'rules=x'" in command("replay game.json").err


LEAD_BY_TWO = """
import bowers

class Lead(bowers.FiveCard):
    name = "lead"

    def game_winner(self, scores):
        return None if abs(scores[0] - scores[1]) < 2 else int(scores[1] > scores[0])
"""


@pytest.mark.parametrize(
    ("rules", "score", "ending"),
    [
        ("--rule win-by-two", "8-9", "You are ahead, 10 to 9."),
        ("--rule win-by-two", "10-9", "You win the game, 12 to 9."),
        ("plug_in:Lead", "0-0", "You win the game, 2 to 0."),
        ("plug_in:Lead", "20-21", "You are ahead, 22 to 21."),
    ],
)
def test_advice_follows_the_rules_own_way_to_win(rules, score, ending, command, folder):
    (folder / "plug_in.py").write_text(LEAD_BY_TWO)
    out = command(f"advise {rules} --score {score} --effort 1", *HAND_OF_HEARTS, *MARCH).out
    assert ending in out
    assert bool(re.search(r"\) order-up +100.0%", out)) == ("win" in ending)


@pytest.mark.parametrize("line", ["rules", "play --dealer bot", "advise --effort 1"])
def test_target_is_not_called_the_goal_of_rules_that_ignore_it(line, command, folder):
    (folder / "plug_in.py").write_text(LEAD_BY_TWO)
    status, out, _ = command(f"{line} plug_in:Lead", *HAND_OF_HEARTS)
    assert (status, "to 10" in out, "10 or more" in out) == (0, False, False)
