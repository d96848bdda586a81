"""The expert's plans for its own later moves, and its picture of the opponent."""

import itertools
import statistics
from random import Random

import pytest

import bowers
from bowers import Dummy, FiveCard, Pass, variants
from bowers.bots import EquilibriumBot, ExpertBot
from bowers.bots._expert.policy import habits_for
from bowers.rules import HAND, STOCK, Phase, Points
from tests.helpers import dealt, play


def analysis(state, effort, seed=1):
    bot = ExpertBot(effort=effort, score_aware=False)
    return bot.analyse(bowers.view(state, state.turn), Random(seed))


def test_a_pass_is_rated_by_what_follows_it_in_good_play():
    # The equilibrium bot, playing both seats, scores 1.1 after this pass.
    state = dealt(FiveCard(), nondealer="JH AH 9H AS TC", upcard="KH")
    assert analysis(state, 100)[Pass()].points > 0.8


def test_where_the_equilibrium_bot_can_play_it_is_the_model_with_room_for_slips():
    state = play(dealt(FiveCard(), dealer="JH JD AH 9S TC", upcard="KH"), "pass")
    assert EquilibriumBot().policy(bowers.view(state, 1))[Pass()] == 0
    assert 0 < habits_for(FiveCard()).chances(state._position)[0] < 0.1


@pytest.mark.parametrize("seed", [2, 5])
def test_a_set_of_discards_has_one_verdict_in_any_order(seed):
    state = play(bowers.new_game(Dummy(), seed=seed), "pass, pass")
    state = play(bowers.apply(state, bowers.legal_moves(state)[1]), "take-dummy")
    first = analysis(state, 40)
    best = list(first)[:3]
    assert len({first[move].points for move in best}) == 1
    for one, two, three in itertools.islice(itertools.permutations(best), 0, 6, 2):
        last = analysis(bowers.apply(bowers.apply(state, one), two), 40)
        assert last[three].points == pytest.approx(first[one].points, abs=0.15)


class Guess(Phase):
    """Each player passes, and then the nondealer guesses. Whoever is right is the maker."""

    name = "guess"
    draws = 1
    guesses = (bowers.Keep(), bowers.Swap())

    def __init__(self, sees_a_card):
        self.sees_a_card = sees_a_card

    def all_moves(self, deck):
        return Pass(), *self.guesses

    def legal_moves(self, table):
        return self.guesses if table.step == 2 else (Pass(),)

    def apply(self, table, move):
        if table.step == 1 and self.sees_a_card:
            table.draw(STOCK, HAND[table.nondealer], 1)
        if table.step < 2:
            return 1 - table.turn
        black = sum(card.suit.name in "CLUBS SPADES" for card in table.cards(HAND[table.dealer]))
        table.set_maker(table.turn if self.guesses[black % 2] == move else table.dealer)
        return None


def guessing(sees_a_card):
    """A game that is won by guessing whether the dealer has an odd number of black cards."""

    class Guessing(FiveCard):
        def phases(self):
            return (Guess(sees_a_card),)

        def score(self, hand):
            return Points(maker=1)

    return Guessing()


@pytest.mark.parametrize("sees_a_card", [False, True], ids=["one group", "small groups"])
@pytest.mark.parametrize("effort", [1, 4, 60])
def test_a_later_guess_at_hidden_cards_is_worth_nothing(effort, sees_a_card):
    # A guess is right half the time. Choosing for each deal would make it worth a point.
    state, runs = bowers.new_game(guessing(sees_a_card), seed=1), 1200 // effort // 4
    worths = [analysis(state, effort, seed)[Pass()].points for seed in range(max(runs, 12))]
    assert statistics.fmean(worths) < 0.12


@pytest.mark.parametrize("variant", [Dummy, variants.Draw, variants.Market])
def test_swapping_hidden_cards_changes_no_rating(variant):
    state = play(bowers.new_game(variant(), seed=4), "pass")
    twin = bowers.sample(bowers.view(state, 1), Random(2))
    assert bowers.view(twin, 0) != bowers.view(state, 0)
    assert analysis(twin, 6) == analysis(state, 6)


def test_tricks_and_euchres_are_counted_for_the_player():
    state = dealt(FiveCard(), nondealer="9C TC 9S TS 9D", dealer="JH JD AH KH TH", upcard="QH")
    rubbish = analysis(state, 20)[bowers.OrderUp()]
    assert rubbish.euchred == 1
    assert rubbish.tricks < 1
    [marching, *_] = analysis(play(state, "order-up"), 20).values()
    assert (marching.tricks, marching.euchred) == (5, 0)
