"""The engine runs some built-in phases without calling them. That must change nothing."""

import copy
import pickle
from random import Random

import pytest

import bowers
from bowers import Discard, FiveCard, RulesetError
from bowers.house_rules import NoTrump
from bowers.rules import (
    HAND,
    STOCK,
    TURNED_DOWN,
    UPCARD,
    CallRound,
    DealerDiscard,
    OrderRound,
    Phase,
    Points,
    TrickPlay,
    Zone,
)
from tests.game.deals import cards_in, five_card
from tests.helpers import each_variant, play, random_hand

BURNT = Zone("burnt", seen_by="everyone")


def overridden(phase):
    """Return a phase that does the same, through a method that the engine cannot know."""

    class Same(type(phase)):
        def apply(self, table, move):
            return super().apply(table, move)

    return Same()


def with_phases(variant, phases):
    return type("House", (variant,), {"phases": lambda _: phases})()


def facts(state):
    views = [bowers.view(state, player) for player in (0, 1)]
    seen = [(view.events, view.zones) for view in views]
    return state.turn, state.phase, tuple(state.results), bowers.legal_moves(state), seen


@each_variant
def test_a_hand_goes_the_same_without_the_shortcuts(variant):
    slow = with_phases(variant, [overridden(phase) for phase in variant().phases()])
    for seed in range(10):
        hands = [
            random_hand(bowers.new_game(rules, seed=seed, dealer=seed % 2), Random(seed))
            for rules in (variant(), slow)
        ]
        for one, other in zip(*hands, strict=True):
            assert facts(one) == facts(other)


class Burn(Phase):
    """A card moves before the bidding, so the upcard is not the first to."""

    name = "burn"
    zones = (BURNT,)
    draws = 1

    def begin(self, table):
        table.draw(STOCK, BURNT)


@pytest.mark.parametrize(
    ("bids", "zone", "cards"),
    [("order-up", HAND[1], "9C TC TD JD 9H 9S"), ("pass, pass", TURNED_DOWN, "9H")],
)
def test_the_upcard_moves_as_usual_after_another_card(bids, zone, cards):
    state = play(five_card(with_phases(FiveCard, [Burn(), *FiveCard().phases()])), bids)
    assert (cards_in(state, zone), cards_in(state, UPCARD)) == (cards, "")


def test_a_subclass_cannot_discard_a_card_that_is_not_held():
    class DiscardAnything(DealerDiscard):
        def legal_moves(self, table):
            return map(Discard, table.rules.deck)

    rules = with_phases(FiveCard, [OrderRound(), CallRound(), DiscardAnything(), TrickPlay()])
    with pytest.raises(RulesetError, match="not in the mover's hand"):
        play(five_card(rules), "order-up, discard AS")


def test_the_player_can_be_given_only_by_keyword():
    state = bowers.apply(five_card(), "pass")
    with pytest.raises(TypeError, match="positional"):
        bowers.apply(state, "pass", 1)


def test_remembered_points_depend_on_each_bid_that_scoring_looks_for():
    class ByBids(bowers.Dummy):
        def score(self, hand):
            if hand.last(bowers.Alone):
                return Points(maker=1)
            return Points(maker=2 if hand.last(bowers.Pass, hand.dealer) else 3)

    for seed in range(200):
        *states, end = random_hand(bowers.new_game(ByBids(), seed=seed), Random(seed))
        bids = bowers.view(states[-1], 0).bids
        alone, passed = (states[-1].maker, bowers.Alone()) in bids, (1, bowers.Pass()) in bids
        assert sum(end.scores) == (1 if alone else 2 if passed else 3)


def test_a_built_in_house_rule_can_be_patched_in_the_middle_of_a_game(monkeypatch):
    state = play(five_card(FiveCard(house_rules=["no-trump"])), "pass")
    monkeypatch.setattr(NoTrump, "offer", lambda self, table, moves: [])
    assert bowers.CallNoTrump() not in bowers.legal_moves(play(state, "pass"))


@pytest.mark.parametrize("duplicate", [copy.copy, lambda phase: pickle.loads(pickle.dumps(phase))])
def test_an_amended_phase_can_be_copied_into_another_ruleset(duplicate):
    phases = [duplicate(phase) for phase in FiveCard(house_rules=["no-trump"]).phases()]
    state = play(five_card(with_phases(FiveCard, phases)), "pass, pass")
    assert (state.phase, bowers.legal_moves(state)[-1]) == ("call", bowers.CallNoTrump())
