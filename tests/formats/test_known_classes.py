"""With `known=`, a document is all that an app has to store."""

import attrs
import pytest

import bowers
from bowers import FiveCard, RecordError
from bowers.rules import HouseRule, Points

both_kinds = pytest.mark.parametrize("kind", ["record", "view"])


@attrs.frozen(kw_only=True)
class Club(FiveCard):
    nights: tuple = ()


@attrs.frozen(kw_only=True)
class Bonus(HouseRule):
    extra: int = 1

    def score(self, hand, points):
        return Points(points.maker + self.extra, points.defender)


class OwnJoker(Bonus):
    name = "joker"


def reloaded(kind, rules, **options):
    state = bowers.new_game(rules, seed=1)
    if kind == "record":
        return bowers.loads(bowers.dumps(state), **options).rules
    return bowers.View.from_json(bowers.view(state, 0).to_json(), **options).rules


@both_kinds
@pytest.mark.parametrize(
    "rules",
    [
        Club(target=7, nights=("Mon", 2), house_rules=[Bonus(extra=3), "no-trump"]),
        bowers.Dummy(house_rules=[Bonus()]),
        FiveCard(house_rules=[OwnJoker()]),
        FiveCard(house_rules=["joker"]),
        bowers.Tableau(),
    ],
    ids=repr,
)
def test_one_list_of_classes_opens_games_with_any_settings(kind, rules):
    assert reloaded(kind, rules, known=iter([Club, Bonus, OwnJoker, Club])) == rules


@both_kinds
def test_a_class_that_is_not_listed_is_asked_for(kind):
    with pytest.raises(RecordError, match=r"'Bonus' is neither .* known=\["):
        reloaded(kind, Club(house_rules=[Bonus()]), known=[Club])


@both_kinds
def test_two_classes_of_one_name_are_not_chosen_between(kind):
    other = type("Club", (bowers.Tableau,), {})
    with pytest.raises(RecordError, match="2 of the known classes have the name 'Club'"):
        reloaded(kind, Club(), known=[Club, other])


@both_kinds
@pytest.mark.parametrize(
    ("known", "message"),
    [
        (Club, "a list of classes"),
        ("Club", "a list of classes"),
        (None, "a list of classes"),
        ([Club()], r"write Club, not Club\(\)"),
        (["Club"], "Ruleset and HouseRule classes, not 'Club'"),
        ([int], "Ruleset and HouseRule classes"),
    ],
)
def test_anything_but_classes_is_refused(kind, known, message):
    with pytest.raises(TypeError, match=message):
        reloaded(kind, FiveCard(), known=known)
