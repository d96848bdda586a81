"""A house rule is warned of what play would ignore."""

import warnings

import attrs
import pytest

from bowers import FiveCard, Tableau
from bowers.rules import HouseRule, Points


def keep(self, *arguments):
    return arguments[-1]


def rule_with(**members):
    return type("Mine", (HouseRule,), members)()


@pytest.mark.parametrize(
    "members",
    [
        {"target": 5},
        {"scoring": {0: Points(defender=4)}},
        {"revoke_points": 4, "score": keep},
        {"with_bowers": False},
        {"beats": keep},
    ],
    ids=lambda members: next(iter(members)),
)
def test_a_name_of_the_ruleset_is_warned_of(members):
    with pytest.warns(UserWarning, match=f"ignores `{next(iter(members))}` of Mine") as caught:
        Tableau(house_rules=[rule_with(**members)])
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("socre", "score"), ("narow", "narrow"), ("penality", "penalty"), ("amend", "amends")],
)
def test_a_misspelt_hook_is_warned_of(typed, meant):
    with pytest.warns(UserWarning, match=f"`{typed}` of Mine: did you mean `{meant}`"):
        FiveCard(house_rules=[rule_with(**{typed: keep})])


def test_a_setting_of_the_ruleset_that_no_hook_could_read_is_warned_of():
    @attrs.frozen(kw_only=True)
    class Short(HouseRule):
        target: int = 5

    with pytest.warns(UserWarning, match="`target` of Short"):
        FiveCard(house_rules=[Short()])


def test_helpers_and_a_rules_own_settings_are_not_warned_of():
    @attrs.frozen(kw_only=True)
    class Tidy(HouseRule):
        tricks: int = 4
        score = scores = bonus = is_stuck = penalty_for = check_hand = _target = keep

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        FiveCard(house_rules=[Tidy(), "farmers-hand"])
    assert not caught
