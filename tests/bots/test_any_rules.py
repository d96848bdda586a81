"""The bots under rules that change the tricks, or what they are worth."""

from random import Random

import pytest

import bowers
from bowers import Dummy, FiveCard, Tableau
from bowers.bots import ExpertBot, GradedBot, HeuristicBot, RandomBot
from bowers.rules import HouseRule
from tests.helpers import dealt, play
from tests.solver import odd_rules as odd

MISERE = FiveCard(house_rules=[odd.Misere()])


def analysis(state, **settings):
    return ExpertBot(**settings).analyse(bowers.view(state, state.turn), Random(1))


def test_in_misere_the_expert_bids_on_rubbish_and_not_on_bowers():
    rubbish = dealt(MISERE, nondealer="9C TC 9S TS 9D", upcard="AH")
    bowers_ = dealt(MISERE, nondealer="JH JD AH KH AS", upcard="9H")
    assert analysis(rubbish, effort=10)[bowers.OrderUp()].points > 1.5
    assert analysis(bowers_, effort=10)[bowers.OrderUp()].points == -2


def test_in_misere_the_expert_ducks_and_a_review_finds_fault_with_winning():
    hands = {"nondealer": "JH JD KS 9C 9D", "dealer": "AS QS AH KH TC", "upcard": "9H"}
    state = play(dealt(MISERE, **hands), "pass, order-up, discard AH, play KS")
    assert str(next(iter(analysis(state, effort=20)))) == "play QS"
    mistakes = ExpertBot(score_aware=False).review(play(state, "play AS"), Random(1), player=1)
    assert str(mistakes[-1].better) == "play QS"


def test_in_misere_the_expert_takes_no_trick_that_it_can_do_without():
    # The nondealer has taken three tricks, so this one decides nothing.
    hands = {"nondealer": "JH JD AH KS 9C", "dealer": "AS QS 9D TD TC", "upcard": "9H"}
    state = play(dealt(MISERE, **hands), "pass, order-up, discard 9H, play JH, play TC")
    rated = analysis(play(state, "play JD, play TD, play AH, play 9D, play KS"), effort=10)
    assert [(str(move), each.points) for move, each in rated.items()] == [
        ("play QS", 2),
        ("play AS", 2),
    ]


def test_the_expert_plays_for_a_score_that_reads_the_cards():
    # The dealer cannot win this trick, so the card that they keep is the last of the hand.
    rules = FiveCard(house_rules=[odd.LastCard()])
    state = dealt(rules, nondealer="JH JD AH KH QH", dealer="9C AC 9D TD QD", upcard="9H")
    state = play(state, "order-up, discard QD, play JH, play 9H, play JD, play 9D")
    rated = analysis(play(state, "play AH, play 9C, play KH"), effort=10)
    assert [str(move) for move in rated] == ["play AC", "play TD"]


def test_the_expert_makes_an_added_move_when_it_pays():
    rules = FiveCard(house_rules=[odd.Doubling()])
    state = dealt(rules, nondealer="JH JD AH KH QH", dealer="9C", upcard="9H")
    rated = next(iter(analysis(play(state, "order-up, discard 9C"), effort=3).values()))
    assert rated.points == 3  # Twice a march, less the point that doubling gives away.


def test_in_a_hand_too_long_to_solve_the_expert_still_reads_the_scoring():
    rules = Tableau(target=1, house_rules=[odd.Misere()])
    match = bowers.compare(rules, ExpertBot(effort=2), RandomBot(), games=12, seed=1)
    assert match.points_per_hand > 0.5


@pytest.mark.parametrize("level", [2, 3])
def test_the_low_levels_stay_in_order_in_misere(level):
    rules = FiveCard(target=1, house_rules=[odd.Misere()])
    match = bowers.compare(rules, GradedBot(level), GradedBot(level - 1), games=160, seed=2)
    assert match.points_per_hand > 0


def test_level_three_is_not_the_heuristic_where_that_plays_backwards():
    rules = FiveCard(target=1, house_rules=[odd.Misere()])
    match = bowers.compare(rules, GradedBot(3), HeuristicBot(), games=60, seed=2)
    assert match.points_per_hand_interval[0] > 0


def test_time_to_spare_changes_nothing():
    state = bowers.new_game(MISERE, seed=1)
    assert analysis(state, effort=10, seconds=10**9) == analysis(state, effort=10)


def test_a_poor_first_discard_is_rated_by_the_best_way_to_go_on():
    rules = Dummy(house_rules=["no-trump"])
    state = dealt(rules, nondealer="TC JC AC JD KD", nondealer_dummy="TH AH TS", upcard="QS")
    state = play(state, "pass, pass, no-trump, take-dummy")
    first = analysis(state, score_aware=False)[bowers.Discard(bowers.parse_card("AH"))]
    last = analysis(play(state, "discard AH, discard TH"), score_aware=False)
    assert first.points == pytest.approx(next(iter(last.values())).points, abs=0.35)


class EndsAtThirty(HouseRule):
    def game_winner(self, scores, target, winner):
        return scores.index(max(scores)) if max(scores) >= 30 else winner


def test_a_dispute_over_a_distant_score_does_not_stop_the_expert():
    rules = FiveCard(house_rules=["win-by-two", EndsAtThirty()])
    rated = analysis(bowers.new_game(rules, seed=1), effort=2)
    assert all(0.2 < each.win_chance < 0.8 for each in rated.values())


def test_a_tableau_bid_allows_for_the_covered_cards():
    # With every card in sight a hand takes a whole number of tricks. In play it may slip.
    state = bowers.new_game(Tableau(), seed=3)
    rated = analysis(state, effort=1)
    assert all(0 < each.euchred < 1 for move, each in rated.items() if move != bowers.Pass())
