"""Rulesets and house rules are found by their names as people type them."""

import pytest

import bowers
from bowers._cli.main import main


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("dummy-hand", "dummy"),
        ("Dummy Hand", "dummy"),
        (" Tableau\n", "tableau"),
        ("five_card", "five-card"),
        ("FiveCard", "five-card"),
        ("extra\u2013hand", "extra-hand"),
    ],
)
def test_a_ruleset_is_found_however_its_name_is_typed(typed, name):
    assert bowers.find_ruleset(typed).name == name


@pytest.mark.parametrize("typed", ["NoTrump", "notrump", "No Trump"])
def test_a_house_rule_is_found_however_its_name_is_typed(typed):
    assert bowers.FiveCard(house_rules=[typed]) == bowers.FiveCard(house_rules=["no-trump"])


def test_the_command_takes_dummy_hand_for_dummy(capsys):
    main(["rules", "dummy"])
    expected = capsys.readouterr()
    main(["rules", "dummy-hand"])
    assert capsys.readouterr() == expected
