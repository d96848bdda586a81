"""A document names its ruleset, and never loads under another."""

import enum
import sys

import attrs
import pytest

import bowers
from bowers import RecordError, RulesetError
from bowers.rules import Points
from tests.formats.documents import MISSING, edited, stored, stored_text
from tests.helpers import FURTHER, MAIN
from tests.views.games import record_of

PLUG_IN = """
import attrs
import bowers

@attrs.frozen(kw_only=True)
class Club(bowers.FiveCard):
    name = "club"
    stakes: tuple = attrs.field(default=(1, 2), validator=attrs.validators.max_len(2))
    rate: float = 0.5
    motto: str | None = None
"""


class BigMarch(bowers.FiveCard):
    scoring = {5: Points(maker=3), 3: Points(maker=1), 0: Points(defender=2)}


class Namesake(BigMarch):
    name = "five-card"


class Impostor(bowers.FiveCard):
    name = "tableau"


class Mood(enum.Enum):
    CALM = 1
    WILD = 2


@attrs.frozen(kw_only=True)
class Moody(bowers.FiveCard):
    mood: object = Mood.CALM


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Put a plug-in on the path, and give a function that declares its entry points."""
    (tmp_path / "club_rules.py").write_text(PLUG_IN)
    monkeypatch.syspath_prepend(tmp_path)

    def declare(*entries):
        info = tmp_path / "club_rules-1.0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text("Name: club-rules\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text("\n".join(["[bowers.rulesets]", *entries]))

    yield declare
    sys.modules.pop("club_rules", None)


@pytest.mark.parametrize("house", [BigMarch, Namesake, Impostor, Moody])
def test_a_subclass_never_loads_as_a_built_in_ruleset(house):
    state = bowers.new_game(house(), seed=1)
    seen = bowers.view(state, 0)
    for load, text, value in [
        (bowers.loads, bowers.dumps(state), state),
        (bowers.View.from_json, seen.to_json(), seen),
    ]:
        with pytest.raises(RecordError, match="pass it as rules="):
            load(text)
        with pytest.raises(RecordError, match="but rules= is FiveCard"):
            load(text, rules=bowers.FiveCard())
        assert load(text, rules=house()) == value


@pytest.mark.parametrize("rules", [BigMarch(), Namesake(), bowers.Dummy()])
def test_a_built_in_games_record_never_loads_under_other_rules(rules):
    with pytest.raises(RecordError, match="this is 'five-card', but rules= is"):
        bowers.loads(stored_text("five-card", "record"), rules=rules)


@pytest.mark.parametrize(
    ("changes", "given", "message"),
    [
        ({}, {"target": 30}, "target is 31 here, but 30 in rules="),
        ({"with_bowers": 1}, {}, "with_bowers is 1 here, but True"),
        ({"with_bowers": MISSING}, {"with_bowers": False}, "with_bowers is True here"),
        ({"jokers": 1}, {}, "rules= has no setting 'jokers'"),
        ({"jokers": 1}, None, "tableau has no setting 'jokers'"),
        ({"target": MISSING}, None, "the key 'target' is missing"),
        ({"target": 0}, None, "target must be from 1"),
        ({"with_bowers": "no"}, None, "with_bowers must be True or False"),
        ({"with_bowers": {"unsaved": "f"}}, None, "with_bowers is not plain data"),
    ],
)
def test_settings_must_be_the_rulesets(changes, given, message):
    record = record_of(bowers.new_game(bowers.Tableau()))
    text = edited(record, {f"rules.settings.{key}": value for key, value in changes.items()})
    with pytest.raises(RecordError, match=message):
        bowers.loads(text, rules=None if given is None else bowers.Tableau(**given))


def test_settings_are_kept():
    rules = bowers.Tableau(target=7, with_bowers=False, stick_the_dealer=False)
    assert bowers.loads(bowers.dumps(bowers.new_game(rules))).rules == rules


@pytest.mark.parametrize(("saved", "other"), [(Mood.CALM, Mood.WILD), (min, max)])
def test_a_setting_that_is_not_data_must_still_match(saved, other):
    state = bowers.new_game(Moody(mood=saved))
    assert bowers.loads(bowers.dumps(state), rules=Moody(mood=saved)) == state
    with pytest.raises(RecordError, match="mood is"):
        bowers.loads(bowers.dumps(state), rules=Moody(mood=other))


@pytest.mark.usefixtures("install")
@pytest.mark.parametrize("name", ["club_rules", "club_rules:Club", "club_rules.Club", "club"])
def test_a_name_is_never_imported(name):
    for load, kind in [(bowers.loads, "record"), (bowers.View.from_json, "view")]:
        with pytest.raises(RecordError, match="neither built in nor installed"):
            load(edited(stored("five-card", kind), {"rules.name": name}))
    assert "club_rules" not in sys.modules


def test_an_installed_plug_in_loads_by_name_with_its_settings(install):
    install("club = club_rules:Club")
    assert "club" in bowers.ruleset_names()
    assert "club_rules" not in sys.modules
    state = bowers.new_game(bowers.find_ruleset("club")(stakes=(3, (4, 5)), motto="Trump it"))
    assert bowers.loads(bowers.dumps(state)) == state
    whole = bowers.loads(edited(record_of(state), {"rules.settings.rate": 2}))
    assert repr(whole.rules.rate) == "2.0"
    with pytest.raises(RecordError, match=r"rules, settings: .*stakes"):
        bowers.loads(edited(record_of(state), {"rules.settings.stakes": [1, 2, 3]}))


def test_a_ruleset_becomes_custom_as_soon_as_another_is_installed_under_its_name(install):
    class Mine(bowers.FiveCard):
        name = "club"

    state = bowers.new_game(Mine())
    assert "custom" not in record_of(state)["rules"]
    install("club = club_rules:Club")
    assert record_of(state)["rules"]["custom"] is True


def test_a_plug_in_cannot_replace_a_built_in_ruleset(install):
    install("five-card = club_rules:Club")
    assert [bowers.find_ruleset(cls.name) for cls in MAIN + FURTHER] == MAIN + FURTHER
    assert bowers.ruleset_names().count("five-card") == 1


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        (["club = club_rules:Gone"], "failed to load: AttributeError"),
        (["club = club_rules:attrs"], "must be a Ruleset subclass"),
        (["club = bowers:Dummy"], "whose name is 'club'"),
        (["club = club_rules:Club", "club = bowers:Dummy"], "is installed as .* and "),
    ],
)
def test_a_broken_plug_in_is_named(install, entries, message):
    install(*entries)
    with pytest.raises(RulesetError, match=message):
        bowers.find_ruleset("club")
    with pytest.raises(RecordError, match=message):
        bowers.loads(edited(stored("five-card", "record"), {"rules.name": "club"}))


def test_a_rulesets_name_is_text():
    with pytest.raises(TypeError, match="a ruleset's name"):
        bowers.find_ruleset(bowers.Dummy)
