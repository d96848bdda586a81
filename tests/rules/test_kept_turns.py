"""A house rule's move that keeps the turn leaves the order of turns as it was."""

from random import Random

import attrs
import pytest

import bowers
from bowers import FiveCard, Move, Pass, Take
from bowers.bots import ExpertBot, HeuristicBot
from bowers.rules import HAND, STOCK, CallRound, HouseRule, OrderRound, Phase
from bowers.variants import Market
from tests.helpers import each_variant, play, random_hand


@attrs.frozen
class Knock(Move):
    verb = "knock"


class Knocking(HouseRule):
    amends = (Phase,)

    def all_moves(self, deck):
        return [Knock()]

    def offer(self, table, moves):
        return [] if table.step and table.moves[-1][1] == Knock() else [Knock()]

    def apply(self, table, move):
        return table.turn


class HandingOver(Knocking):
    def offer(self, table, moves):
        return [Knock()]

    def apply(self, table, move):
        return 1 - table.turn


class DealerFirst(HouseRule):
    amends = (OrderRound, CallRound)

    def begin(self, table):
        return table.dealer


def choices(state):
    moves = [move for move in bowers.legal_moves(state) if move != Knock()]
    return state.phase, state.turn, state.scores, moves


@each_variant
@pytest.mark.parametrize("stick", [True, False])
@pytest.mark.parametrize("others", [[], [DealerFirst()]], ids=["nondealer", "dealer"])
def test_a_move_that_keeps_the_turn_changes_no_later_choice(variant, stick, others):
    plain = variant(stick_the_dealer=stick, house_rules=others)
    knocking = variant(stick_the_dealer=stick, house_rules=[*others, Knocking()])
    for seed in range(10):
        rng = Random(seed)
        usual, state = (bowers.new_game(rules, seed=seed) for rules in (plain, knocking))
        while not usual.results:
            if rng.random() < 0.5:
                state = bowers.apply(state, Knock())
            assert choices(state) == choices(usual)
            moves = bowers.legal_moves(usual)
            move = Pass() if Pass() in moves and rng.random() < 0.7 else rng.choice(moves)
            usual, state = bowers.apply(usual, move), bowers.apply(state, move)
        assert choices(state) == choices(usual)


@pytest.mark.parametrize(
    ("bids", "phase", "turn"),
    [
        ("knock, pass", "call", 0),
        ("knock, knock, pass", "order", 1),
        ("pass, knock, pass", "call", 0),
    ],
)
def test_a_round_ends_when_the_second_bidder_passes_or_at_a_second_pass(bids, phase, turn):
    state = play(bowers.new_game(FiveCard(house_rules=[HandingOver()]), seed=1), bids)
    assert (state.phase, state.turn) == (phase, turn)


def test_a_subclass_of_a_round_may_add_a_move_that_keeps_the_turn():
    class KnockRound(CallRound):
        def all_moves(self, deck):
            return *super().all_moves(deck), Knock()

        def legal_moves(self, table):
            return *super().legal_moves(table), Knock()

        def apply(self, table, move):
            return table.turn if move == Knock() else super().apply(table, move)

    class Mine(bowers.Tableau):
        def phases(self):
            return KnockRound(), super().phases()[-1]

    state = play(bowers.new_game(Mine(), seed=1), "knock, pass")
    assert state.turn == state.dealer
    assert Pass() not in bowers.legal_moves(state)


def test_a_card_that_a_rule_gives_at_the_market_is_paid_for_with_a_discard():
    class Spare(Phase):
        name = "spare"
        draws = 4

        def begin(self, table):
            return None

    class TakeBlind(Knocking):
        amends = (Take,)

        def phases(self, phases):
            return Spare(), *phases

        def apply(self, table, move):
            table.draw(STOCK, HAND[table.turn])
            return table.turn

    state = bowers.new_game(Market(house_rules=[TakeBlind()]), seed=1)
    state = play(state, "pass, pass")
    state = bowers.apply(bowers.apply(state, bowers.legal_moves(state)[1]), "knock")
    assert [type(move) for move in bowers.legal_moves(state)] == [bowers.Discard] * 6


@pytest.mark.parametrize("bot", [HeuristicBot(), ExpertBot(effort=2)], ids=["heuristic", "expert"])
def test_bots_play_on_after_a_move_that_keeps_the_turn(bot):
    rng = Random(1)
    hand = random_hand(bowers.new_game(Market(house_rules=[Knocking()]), seed=1), rng)
    for state in list(hand)[:-1]:
        assert bot(bowers.view(state, state.turn), rng) in bowers.legal_moves(state)
