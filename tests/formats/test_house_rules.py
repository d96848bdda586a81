"""House rules are stored by name with their settings, in version 2."""

import json
import random
import sys

import attrs
import jsonschema
import pytest

import bowers
from bowers import FiveCard, RecordError
from bowers.house_rules import FarmersHand, Joker
from bowers.rules import HouseRule, Phase, Points
from tests.formats.documents import edited, stored
from tests.helpers import dealt, each_house, play
from tests.views.games import playout, record_of

VALIDATOR = jsonschema.Draft202012Validator(bowers.record_schema())
PLUG_IN = """
import attrs
from bowers.rules import HouseRule

@attrs.frozen(kw_only=True)
class Stakes(HouseRule):
    name = "stakes"
    factor: int = 2

    def penalty(self, hand, offender, points):
        return self.factor * points
"""


@attrs.frozen(kw_only=True)
class Stakes(HouseRule):
    name = "stakes"
    factor: int = 2

    def score(self, hand, points):
        return Points(self.factor * points.maker, self.factor * points.defender)


class Impostor(Stakes):
    name = "no-trump"


class Namesake(Joker):
    name = "joker"


Lookalike = type("Joker", (Stakes,), {})


def saved(state):
    """Yield the reader, the text and the value of a game's record and of a view of it."""
    seen = bowers.view(state, 0)
    yield bowers.loads, bowers.dumps(state), state
    yield bowers.View.from_json, seen.to_json(), seen


def versions(state):
    return {json.loads(text)["version"] for _, text, _ in saved(state)}


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Put a plug-in's module on the path, and give a function that installs it."""
    (tmp_path / "club_stakes.py").write_text(PLUG_IN, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)

    def declare():
        info = tmp_path / "site" / "club_stakes-1.0.dist-info"
        info.mkdir(parents=True)
        (info / "METADATA").write_text("Name: club-stakes\nVersion: 1.0\n", encoding="utf-8")
        entries = "[bowers.house_rules]\nstakes = club_stakes:Stakes"
        (info / "entry_points.txt").write_text(entries, encoding="utf-8")
        monkeypatch.syspath_prepend(info.parent)

    yield declare
    sys.modules.pop("club_stakes", None)


@each_house
def test_a_game_with_house_rules_is_version_2_and_loads_by_name(rules):
    for state in playout(bowers.new_game(rules, seed=1), random.Random(1), hands=2)[::7]:
        assert versions(state) == {2}
        VALIDATOR.validate(record_of(state))
        for load, text, value in saved(state):
            assert load(text) == load(text, rules=rules) == value


def test_the_order_of_house_rules_does_not_matter():
    record = stored("dummy", "record", 2)
    backwards = edited(record, {"rules.house_rules": record["rules"]["house_rules"][::-1]})
    state = bowers.loads(json.dumps(record))
    assert bowers.loads(backwards) == bowers.loads(backwards, rules=state.rules) == state


@pytest.mark.parametrize("own", [Stakes(factor=3), Impostor(), Namesake(), Lookalike()], ids=repr)
def test_a_users_own_rule_must_be_passed_in_and_never_loads_as_a_built_in(own):
    rules = FiveCard(house_rules=[own, "must-hold-trump"])
    state = bowers.new_game(rules, seed=1)
    for load, text, value in saved(state):
        with pytest.raises(RecordError, match=r"house rule \d: .*pass a ruleset that has it"):
            load(text)
        with pytest.raises(RecordError, match=r"house rule \d: .*rules= (has|lacks)"):
            load(text, rules=FiveCard(house_rules=["joker", "no-trump", "must-hold-trump"]))
        assert load(text, rules=rules) == value
    assert bowers.loads(bowers.dumps(state), known=[bowers.Dummy, type(own)]).rules == rules


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (["joker"], "house rule 1: rules= lacks the house rule 'farmers-hand'"),
        (["joker", "farmers-hand"], "house rule 1: ace_no_face is True here, but False in rules="),
        ([Namesake(), FarmersHand(ace_no_face=True)], "this is 'joker', but rules= has Namesake"),
        (["joker", "no-trump", FarmersHand(ace_no_face=True)], "is without no-trump, which rules="),
    ],
)
def test_the_house_rules_passed_in_must_be_the_documents(given, message):
    rules = FiveCard(house_rules=["joker", FarmersHand(ace_no_face=True)])
    for load, text, _ in saved(bowers.new_game(rules)):
        with pytest.raises(RecordError, match=message):
            load(text, rules=FiveCard(house_rules=given))


def test_a_variant_that_cannot_take_a_documents_house_rule_says_so():
    text = edited(stored("tableau", "record", 2), {"rules.house_rules.0.name": "defend-alone"})
    with pytest.raises(RecordError, match="no dummy to go without"):
        bowers.loads(text)


def test_a_game_without_its_classs_default_house_rules_loads_without_them():
    @attrs.frozen(kw_only=True)
    class Club(FiveCard):
        house_rules: tuple = attrs.field(default=(Joker(),), converter=tuple)

    for rules in (Club(), Club(house_rules=())):
        assert bowers.loads(bowers.dumps(bowers.new_game(rules)), known=[Club]).rules == rules


def test_an_installed_house_rule_loads_by_name_with_its_settings(install):
    install()
    rules = FiveCard(house_rules=["stakes"])
    rules = FiveCard(house_rules=[attrs.evolve(rules.house_rules[0], factor=5)])
    for load, text, value in saved(bowers.new_game(rules)):
        assert load(text) == value


def test_a_rule_becomes_custom_as_soon_as_another_is_installed_under_its_name(install, monkeypatch):
    state = bowers.new_game(FiveCard(house_rules=[Stakes()]))
    assert "custom" not in bowers.dumps(state)
    install()
    text = bowers.dumps(state)
    with pytest.raises(RecordError, match="a custom house rule that shares the name 'stakes'"):
        bowers.loads(text)
    monkeypatch.undo()
    assert bowers.loads(text, rules=state.rules) == state


@pytest.mark.usefixtures("install")
@pytest.mark.parametrize("name", ["club_stakes", "club_stakes:Stakes", "club_stakes.Stakes"])
def test_a_house_rules_name_is_never_imported(name):
    for load, kind in [(bowers.loads, "record"), (bowers.View.from_json, "view")]:
        with pytest.raises(RecordError, match="neither built in nor installed"):
            load(edited(stored("dummy", kind, 2), {"rules.house_rules.0.name": name}))
    assert "club_stakes" not in sys.modules


@pytest.mark.parametrize("to_come", [0, 1])
def test_a_thrown_in_hand_loads_with_the_same_dealer_to_deal(to_come):
    rules = FiveCard(house_rules=["farmers-hand"])
    deck = bowers.stack_deck(rules, nondealer="9C 9D 9H TC TD", seed=0)
    state = play(bowers.new_game(rules, decks=[deck] * (1 + to_come)), "throw-in")
    for each in (state, bowers.sample(bowers.view(state, 1), random.Random(0))):
        VALIDATOR.validate(record_of(each))
        for load, text, value in saved(each):
            assert load(text) == value
            assert (value.dealer, value.results[0].ending) == (1, "thrown-in")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"start.dealer": 1}, "result 1: the dealer of a thrown-in hand must deal again"),
        ({"start.results.0.points": [1, 0]}, r"result 1: this hand scores \[0, 0\]"),
    ],
)
def test_a_thrown_in_result_keeps_the_deal_and_scores_nothing(changes, message):
    with pytest.raises(RecordError, match=message):
        bowers.loads(edited(stored("historical", "record", 2), changes))


def test_a_finished_hands_view_has_the_dealer_of_its_result():
    state = play(dealt(FiveCard(stick_the_dealer=False)), "pass, pass, pass, pass")
    text = edited(json.loads(bowers.view(state, 0).to_json()), {"results.0.dealer": 0})
    with pytest.raises(RecordError, match="dealer: this is not the dealer of the last result"):
        bowers.View.from_json(text)


def view_version(state):
    return json.loads(bowers.view(state, 0).to_json())["version"]


def test_a_view_of_a_plug_in_with_a_joker_of_its_own_is_version_2():
    class Benny(FiveCard):
        deck = (*FiveCard.deck, bowers.JOKER)

    assert view_version(bowers.new_game(Benny())) == 2


def test_a_plug_ins_view_is_version_2_once_it_has_thrown_a_hand_in():
    class Mulligan(Phase):
        name = "mulligan"

        def all_moves(self, deck):
            return bowers.Keep(), bowers.ThrowIn()

        def legal_moves(self, table):
            return self.all_moves(())

        def apply(self, table, move):
            if move == bowers.ThrowIn():
                table.throw_in()

    class Lenient(FiveCard):
        def phases(self):
            return Mulligan(), *super().phases()

    state = bowers.new_game(Lenient(stick_the_dealer=False), seed=1)
    later = play(state, "throw-in, keep, pass, pass, pass, pass")
    assert (view_version(state), view_version(later)) == (1, 2)
    for load, text, value in saved(later):
        assert load(text, rules=state.rules) == value
