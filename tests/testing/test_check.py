import random

import pytest

import bowers
from bowers import FiveCard
from bowers.rules import CardMove, Points
from bowers.testing import BrokenPromiseError, _check, check_ruleset
from tests.helpers import each_variant
from tests.plugins.stretching import Giving, before_play
from tests.testing import broken


@each_variant
@pytest.mark.parametrize("flipped", [False, True], ids=["stuck", "unstuck-with-penalty"])
def test_every_variant_keeps_the_promises(variant, flipped):
    check_ruleset(variant(stick_the_dealer=not flipped, illegal_play_penalty=flipped), games=1)


def test_tableau_without_bowers_keeps_the_promises():
    check_ruleset(bowers.Tableau(with_bowers=False, target=1), games=1)


def test_a_ruleset_and_moves_defined_in_a_function_pass():
    class Lend(CardMove):
        verb = "lend"

    class Lending(Giving):
        kind = Lend

    check_ruleset(before_play(Lending())(target=1), games=1)


def test_a_game_that_can_never_be_won_is_still_checked_in_finite_time():
    class Pointless(FiveCard):
        scoring = {0: Points()}

    check_ruleset(Pointless(), games=1)


@pytest.fixture
def checked(monkeypatch):
    """Collect the hands that would get the costly checks."""
    hands = []
    monkeypatch.setattr(_check, "_check_hand", lambda hand, rng: hands.append(hand))
    return hands


def test_every_ending_both_dealers_and_a_won_game_are_checked(checked):
    check_ruleset(FiveCard(stick_the_dealer=False, illegal_play_penalty=True))
    ends = [hand.states[-1] for hand in checked]
    assert {end.results[-1].ending for end in ends} == {"played", "passed-out", "revoked"}
    assert {end.dealer for end in ends} == {0, 1}
    assert {end.is_over for end in ends} == {False, True}


def test_each_game_has_a_hand_checked(checked):
    check_ruleset(FiveCard(target=1), games=30)
    assert len(checked) == 30


def test_the_verdict_depends_on_the_seed_alone():
    def verdict(seed):
        with pytest.raises(BrokenPromiseError) as caught:
            check_ruleset(before_play(broken.StartsByAHand())(), seed=seed)
        return str(caught.value)

    before = random.getstate()
    assert verdict(1) == verdict(1) != verdict(2)
    assert random.getstate() == before


@pytest.mark.parametrize(
    ("rules", "options", "error", "message"),
    [
        (FiveCard, {}, TypeError, r"write FiveCard\(\)"),
        (FiveCard(), {"games": 0}, ValueError, "games must be at least 1, not 0"),
        (FiveCard(), {"games": 2.0}, TypeError, "games must be an integer"),
        (FiveCard(), {"seed": None}, TypeError, "seed must be an integer"),
    ],
)
def test_bad_arguments_are_not_blamed_on_the_ruleset(rules, options, error, message):
    with pytest.raises(error, match=message):
        check_ruleset(rules, **options)
