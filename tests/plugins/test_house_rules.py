import pickle
import random

import attrs
import pytest

import bowers
from bowers import Discard, FiveCard
from bowers.rules import DealerDiscard, Points, deck_from
from tests.helpers import dealt, legal, play, random_hand


@attrs.frozen(kw_only=True)
class ToSeven(FiveCard):
    target: int = 7


class WithEights(FiveCard):
    deck = deck_from(bowers.Rank.EIGHT)


class BigMarch(FiveCard):
    scoring = FiveCard.scoring | {5: Points(maker=3)}


class DiscardAnother(DealerDiscard):
    def legal_moves(self, table):
        return [move for move in super().legal_moves(table) if move != Discard(table.upcard)]


class KeepUpcard(FiveCard):
    def phases(self):
        order, call, _, tricks = super().phases()
        return order, call, DiscardAnother(), tricks


class Namesake(BigMarch):
    name = "five-card"


each_house_rule = pytest.mark.parametrize(
    "variant", [ToSeven, WithEights, BigMarch, KeepUpcard, Namesake]
)


def after_a_hand(rules):
    *_, state = random_hand(bowers.new_game(rules, seed=1), random.Random(1))
    return state


def test_a_setting_is_saved_in_the_record():
    assert bowers.loads(bowers.dumps(after_a_hand(FiveCard(target=7)))).rules == FiveCard(target=7)


@each_house_rule
def test_a_house_rule_loads_as_itself(variant):
    state = after_a_hand(variant())
    for copy in (
        bowers.loads(bowers.dumps(state), rules=variant()),
        pickle.loads(pickle.dumps(state)),
    ):
        assert (copy, type(copy.rules)) == (state, variant)


@each_house_rule
def test_a_house_rule_never_loads_as_the_stock_game(variant):
    record = bowers.dumps(after_a_hand(variant()))
    with pytest.raises(bowers.RecordError, match="pass it as rules="):
        bowers.loads(record)
    with pytest.raises(bowers.RecordError, match="but rules= is FiveCard"):
        bowers.loads(record, rules=FiveCard(target=variant().target))


def test_a_scoring_table_changes_the_points():
    cards = {"nondealer": "JH JD AH KH QH", "dealer": "9C TC JC QC KC", "upcard": "9H"}
    state = play(dealt(BigMarch(), **cards), "order-up, discard 9H, play JH, play 9C")
    state = play(state, "play JD, play TC, play AH, play JC, play KH, play QC, play QH, play KC")
    assert state.scores == (3, 0)


def test_a_dealer_who_must_keep_the_upcard_holds_it_in_every_sample():
    state = play(dealt(KeepUpcard(), dealer="9C TC JC QC KC", upcard="9H"), "order-up")
    assert legal(state) == [f"discard {rank}C" for rank in "9TJQK"]
    seen, rng = bowers.view(play(state, "discard 9C"), 0), random.Random(0)
    for _ in range(60):
        assert seen.upcard in bowers.view(bowers.sample(seen, rng), 1).hand
