"""A hand may be scored before all its tricks are played."""

import pickle
import random

import attrs
import pytest

import bowers
from bowers import FiveCard, View
from bowers.rules import CallRound, HouseRule, Points, TrickPlay
from tests.helpers import dealt, play


@attrs.frozen
class Fold(bowers.Move):
    verb = "fold"


class PlayUnlessFolded(TrickPlay):
    def begin(self, table):
        return None if table.last(Fold) else table.nondealer


class Folding(HouseRule):
    """Whoever folds gives the opponent a point."""

    def all_moves(self, deck):
        return [Fold()]

    def score(self, hand, points):
        if hand.last(Fold, hand.maker):
            return Points(defender=1)
        return Points(maker=1) if hand.last(Fold) else points


class StuckDealerFolds(Folding):
    amends = (CallRound,)

    def phases(self, phases):
        return *phases[:-1], PlayUnlessFolded()

    def offer(self, table, moves):
        return [Fold()] if table.turn == table.dealer else []

    def apply(self, table, move):
        table.set_maker(table.dealer)


class FoldsInPlay(Folding):
    amends = (TrickPlay,)


HEARTS = "pass, pass, call H"
TWO_TRICKS = f"{HEARTS}, play JH, play TH, play JD, play TC"
each_ending = pytest.mark.parametrize(
    ("rule", "moves", "told"),
    [
        (StuckDealerFolds(), "pass, pass, pass", "before any trick is taken. Ann scores 1 point."),
        (FoldsInPlay(), f"{HEARTS}, play JH", "before any trick is taken. Ann scores 1 point."),
        (FoldsInPlay(), TWO_TRICKS, "after two tricks. Bob scores 1 point."),
        (FoldsInPlay(), f"{TWO_TRICKS}, play AH", "after two tricks. Ann scores 1 point."),
    ],
)


def folded(rule, moves):
    rules = FiveCard(house_rules=[rule])
    state = dealt(rules, nondealer="JH JD AH KH QH", dealer="TH TC QC KC AC", upcard="AS")
    return play(state, f"{moves}, fold")


@each_ending
def test_a_hand_that_ends_early_is_not_told_as_a_euchre_or_a_march(rule, moves, told):
    seen = bowers.view(folded(rule, moves), 0)
    text = bowers.narrate(seen, names=["Ann", "Bob"])[-1]
    assert f'chooses "fold". The hand ends {told}' in text
    assert "The hand ends" in str(seen)
    assert "The hand ends" in seen.to_svg()


@each_ending
def test_a_hand_that_ends_early_is_read_back(rule, moves, told):
    ended = folded(rule, moves)
    rules, next_hand = ended.rules, bowers.deal(ended, ended.rules.deck)
    for seen in (bowers.view(ended, 0), bowers.view(next_hand, 1)):
        assert View.from_json(seen.to_json(), rules=rules) == seen
    # A sample's record holds the earlier hand's result, without its moves.
    for state in (next_hand, bowers.sample(bowers.view(next_hand, 0), random.Random(0))):
        assert bowers.loads(bowers.dumps(state), rules=rules).results == ended.results


@each_ending
def test_a_folded_hand_is_neither_a_march_nor_a_euchre(rule, moves, told):
    ended = folded(rule, moves)
    seen = View.from_json(bowers.view(ended, 0).to_json(), rules=ended.rules)
    for (result,) in ended.results, seen.results, pickle.loads(pickle.dumps(ended.results)):
        assert (result.folded, result.march, result.euchred) == (True, False, False)
