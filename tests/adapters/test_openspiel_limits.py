"""The bounds that a game states to OpenSpiel."""

import math
import random

import pytest

pytest.importorskip("pyspiel")

import bowers
from bowers import variants
from bowers.adapters.openspiel import load_game
from bowers.rules import CallRound, Points, TrickPlay
from tests.adapters.rulesets import Wager
from tests.adapters.test_openspiel import random_states
from tests.plugins.test_early_endings import StuckDealerFolds


@pytest.mark.parametrize(
    ("variant", "cards", "margin", "moves"),
    [
        (bowers.FiveCard, 11, 2, 15),
        (bowers.Tableau, 23, 12, 26),
        (bowers.Dummy, 17, 4, 530),
        (variants.Draw, 21, 2, 515),
        (Wager, 13, 18, 515),
    ],
)
def test_the_limits_follow_from_the_rules(variant, cards, margin, moves):
    game = load_game(variant())
    assert (game.min_utility(), game.max_utility()) == (-margin, margin)
    assert (game.max_chance_nodes_in_history(), game.max_game_length()) == (cards, moves)
    assert sum(state.is_chance_node() for state in random_states(game, random.Random(0))) == cards


def test_the_bound_allows_for_one_players_bid():
    class BigLoner(bowers.Dummy):
        def score(self, hand):
            return Points(maker=10) if hand.last(bowers.Alone, hand.maker) else Points(maker=2)

    assert load_game(BigLoner()).max_utility() == 10


def test_an_error_in_scoring_is_not_swallowed():
    class Faulty(bowers.FiveCard):
        def score(self, hand):
            return Points(maker=5 // hand.defender_tricks)

    with pytest.raises(ZeroDivisionError):
        load_game(Faulty())


def test_scoring_that_reads_every_move_has_no_bound():
    class PerMove(bowers.FiveCard):
        def score(self, hand):
            return Points(maker=len(hand.moves))

    assert load_game(PerMove()).max_utility() == math.inf


def test_the_bound_allows_for_a_hand_that_ends_early():
    class Conceding(TrickPlay):
        def apply(self, table, move):
            turn = super().apply(table, move)
            return None if 3 in table.tricks_won else turn

    class Early(bowers.FiveCard):
        def phases(self):
            return CallRound(), Conceding()

        def score(self, hand):
            return Points(maker=7 if (hand.maker_tricks, hand.defender_tricks) == (3, 0) else 1)

    assert load_game(Early()).max_utility() == 7


def test_the_bound_allows_for_tricks_that_are_skipped():
    class CostlyFold(StuckDealerFolds):
        def score(self, hand, points):
            return points if hand.maker_tricks or hand.defender_tricks else Points(defender=7)

    assert load_game(bowers.FiveCard(house_rules=[CostlyFold()])).max_utility() == 7


def test_scoring_need_not_provide_for_skipped_tricks_if_none_are():
    class MakerLeadsPlay(TrickPlay):
        def begin(self, table):
            return table.maker

    class ByLead(bowers.FiveCard):
        def phases(self):
            return *super().phases()[:-1], MakerLeadsPlay()

        def score(self, hand):
            return Points({1: 1, 3: 2, 5: 3}[abs(hand.maker_tricks - hand.defender_tricks)])

    assert load_game(ByLead()).max_utility() == 3
