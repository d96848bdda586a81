"""Each house rule alone, and all together, keep the promises on every variant that takes them."""

import pytest

import bowers
from bowers.rules import HouseRule, TrickPlay
from bowers.testing import check_ruleset
from tests.helpers import FURTHER, MAIN

NOT_FOR = {
    "joker": [],
    "no-trump": [],
    "must-hold-trump": [],
    "farmers-hand": ["tableau", "dummy", "reduced-deck"],
    "defend-alone": [variant.name for variant in MAIN + FURTHER if variant.name != "dummy"],
    "super-euchre": ["tableau"],
}


def cases():
    for variant in MAIN + FURTHER:
        names = [name for name, refusers in NOT_FOR.items() if variant.name not in refusers]
        for chosen in [*names, names]:
            label = "all" if chosen is names else chosen
            yield pytest.param(variant, chosen, id=f"{variant.name}-{label}")


@pytest.mark.filterwarnings("error")  # A kind of move that was never tried is a failure here.
@pytest.mark.parametrize(("variant", "names"), list(cases()))
def test_house_rules_keep_the_promises(variant, names):
    rules = variant(house_rules=names, target=1)
    poor = (
        bowers.stack_deck(rules, dealer="9C 9D 9H TC TD", seed=0)
        if "farmers-hand" in names
        else None
    )
    check_ruleset(rules, games=1, decks=[poor] if poor else [])


def test_a_house_rule_defined_in_a_function_keeps_the_promises():
    class MakerLeads(HouseRule):
        amends = (TrickPlay,)

        def begin(self, table):
            return table.maker

    check_ruleset(bowers.FiveCard(house_rules=[MakerLeads()], target=1), games=1)
