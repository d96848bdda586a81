"""The solver under rules that its bit-mask search does not understand."""

import random

import pytest

import bowers
from bowers import Dummy, FiveCard, Tableau, UnsolvableError, solve, solve_moves
from bowers.rules import HouseRule, Points, TrickPlay
from tests.solver import odd_rules as odd
from tests.solver.test_solve import NoFollowing, SpareCards, in_play

# Each with the numbers of cards to leave. Two orders of play first meet after two tricks.
CASES = {
    "misere": (FiveCard(house_rules=[odd.Misere()]), range(3, 11)),
    "odd tricks": (Dummy(house_rules=[odd.OddTricks()]), range(3, 10)),
    "odd tricks, covered": (Tableau(house_rules=[odd.OddTricks()]), range(4, 11)),
    "must overtake": (FiveCard(house_rules=[odd.MustOvertake()]), range(3, 11)),
    "no repeat": (FiveCard(house_rules=[odd.NoRepeat()]), range(5, 11)),
    "last card": (FiveCard(house_rules=[odd.LastCard()]), range(3, 10)),
    "descents": (FiveCard(house_rules=[odd.Descents()]), range(4, 10)),
    "doubling": (FiveCard(house_rules=[odd.Doubling()]), range(3, 9)),
    "no following": (NoFollowing(), range(3, 9)),
    "spare cards": (SpareCards(), range(2, 8)),
    "replenished": (odd.Replenished(), range(5, 11)),
    "marked": (odd.Marked(), range(5, 10)),
}
POSITIONS = 170  # For each case.


def merit(points, tricks, player):
    return points[player] - points[1 - player], tricks[player] - tricks[1 - player]


def minimax(state, player):
    """Return the merit of best play, by trying every line."""
    if state.results:
        return merit(state.results[0].points, state.results[0].tricks_won, player)
    merits = [minimax(bowers.apply(state, move), player) for move in bowers.legal_moves(state)]
    return max(merits) if state.turn == player else min(merits)


def positions(rules, cards_left):
    for seed in range(10 * POSITIONS):
        rng = random.Random(seed)
        state = in_play(rules, seed, 2 * rules.tricks)
        for _ in range(2 * rules.tricks - cards_left[seed % len(cards_left)]):
            if not state.results:
                state = bowers.apply(state, rng.choice(bowers.legal_moves(state)))
        if not state.results:
            yield state


@pytest.mark.parametrize("case", CASES)
def test_the_solver_agrees_with_a_plain_minimax(case):
    for _, state in zip(range(POSITIONS), positions(*CASES[case]), strict=False):
        me = state.turn
        expected = {m: minimax(bowers.apply(state, m), me) for m in bowers.legal_moves(state)}
        found = {m: merit(s.points, s.tricks_won, me) for m, s in solve_moves(state).items()}
        assert found == expected
        assert list(found.values()) == sorted(expected.values(), reverse=True)
        best = solve(state)
        assert merit(best.points, best.tricks_won, me) == expected[best.best_move]
        assert expected[best.best_move] == max(expected.values())


@pytest.mark.parametrize("case", CASES)
def test_following_the_best_moves_gives_the_points_and_tricks_that_were_said(case):
    for seed in range(5):
        rules = CASES[case][0]
        state = in_play(rules, seed, 10)
        said = solve(state)
        while not state.results:
            state = bowers.apply(state, solve(state).best_move)
        assert (state.results[0].points, state.results[0].tricks_won) == (
            said.points,
            said.tricks_won,
        )


def test_later_decks_make_no_difference():
    rules = CASES["misere"][0]
    endless = bowers.apply(bowers.new_game(rules, seed=1), "order-up")
    endless = bowers.apply(endless, bowers.legal_moves(endless)[0])
    said = solve(endless)
    while not endless.results:
        endless = bowers.apply(endless, solve(endless).best_move)
    assert endless.results[0].points == said.points


def test_a_search_past_its_budget_says_why(monkeypatch):
    monkeypatch.setattr("bowers._solver.solve.MOST_POSITIONS", 2000)
    state = in_play(Tableau(house_rules=[odd.MustOvertake()]), 1, 24)
    for call in (solve, solve_moves):
        with pytest.raises(UnsolvableError, match=r"more than 2,000 positions.*how tricks are"):
            call(state)


class Wait(bowers.Move):
    verb = "wait"


class Waiting(HouseRule):
    amends = (TrickPlay,)

    def all_moves(self, deck):
        return [Wait()]

    def offer(self, table, moves):
        return [Wait()]

    def apply(self, table, move):
        return table.turn


def test_a_hand_with_no_end_is_refused_by_the_solver_and_played_by_the_expert():
    state = bowers.apply(bowers.new_game(FiveCard(house_rules=[Waiting()]), seed=1), "order-up")
    state = bowers.apply(state, bowers.legal_moves(state)[0])
    with pytest.raises(UnsolvableError, match="can go on for more than 300 moves"):
        solve(state)
    seen = bowers.view(state, state.turn)
    assert bowers.bots.ExpertBot(effort=2)(seen, random.Random(1)) in seen.legal_moves


CLUB = {"march": 2}


class ClubMarch(HouseRule):
    def score(self, hand, points):
        return Points(maker=CLUB["march"]) if hand.maker_tricks == 5 else points


@pytest.mark.parametrize("others", [[], [odd.MustOvertake()]], ids=["masks", "engine"])
def test_a_ruleset_made_again_obeys_a_changed_global(others, monkeypatch):
    for march in (2, 8):
        monkeypatch.setitem(CLUB, "march", march)
        rules = FiveCard(house_rules=[ClubMarch(), *others])
        deck = bowers.stack_deck(rules, nondealer="JH JD AH KH QH", upcard="9H", seed=1)
        state = bowers.new_game(rules, decks=[deck])
        rated = bowers.bots.ExpertBot(effort=2).analyse(bowers.view(state, 0), random.Random(1))
        state = bowers.apply(state, "order-up")
        state = bowers.apply(state, bowers.legal_moves(state)[0])
        assert solve(state).points == (march, 0)
        assert rated[bowers.OrderUp()].points == march
