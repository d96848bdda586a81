import functools
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bowers
from bowers import JOKER, FiveCard, Tableau, UnsolvableError, solve, solve_moves
from bowers.rules import HAND, CallRound, Points, TrickPlay
from tests.helpers import dealt, each_variant, play, vectors


def minimax(state):
    """Return the tricks and points under open-hand play, using only the rules."""

    @functools.cache
    def best(key):
        state = states[key]
        if state.results:
            return state.results[0].tricks_won, state.results[0].points
        afters = [bowers.apply(state, move) for move in bowers.legal_moves(state)]
        return max(map(value, afters), key=lambda end: end[0][state.turn])

    def value(state):
        states[state.position_key] = state
        return best(state.position_key)

    states = {}
    return value(state)


def in_play(rules, seed, cards_left):
    """Play at random until at most so many cards remain to be played."""
    rng = random.Random(seed)
    state = bowers.new_game(rules, decks=[bowers.stack_deck(rules, seed=seed)])
    while state.phase != "play":
        state = bowers.apply(state, rng.choice(bowers.legal_moves(state)))
    for _ in range(2 * rules.tricks - cards_left):
        state = bowers.apply(state, rng.choice(bowers.legal_moves(state)))
    return state


def assert_agrees_with_minimax(state):
    solution, by_move = solve(state), solve_moves(state)
    expected = {move: minimax(bowers.apply(state, move)) for move in bowers.legal_moves(state)}
    assert {move: (each.tricks_won, each.points) for move, each in by_move.items()} == expected
    tricks = [each.tricks_won[state.turn] for each in by_move.values()]
    assert tricks == sorted(tricks, reverse=True)
    assert solution.tricks_won[state.turn] == tricks[0]
    assert (solution.tricks_won, solution.points) == expected[solution.best_move]


@pytest.mark.parametrize("case", vectors("solved"), ids=lambda case: case["variant"])
def test_the_solver_matches_the_vectors(case):
    state = bowers.new_game(bowers.find_ruleset(case["variant"])(), decks=[case["deck"]])
    assert list(solve(play(state, ",".join(case["moves"]))).tricks_won) == case["tricks_won"]


@each_variant
@given(seed=st.integers(0, 2**32), cards_left=st.integers(1, 10))
def test_the_solver_agrees_with_minimax(variant, seed, cards_left):
    assert_agrees_with_minimax(in_play(variant(stick_the_dealer=True), seed, cards_left))


@settings(max_examples=12)
@given(seed=st.integers(0, 2**32), cards_left=st.integers(11, 14), with_bowers=st.booleans())
def test_the_solver_agrees_with_minimax_while_cards_are_covered(seed, cards_left, with_bowers):
    assert_agrees_with_minimax(in_play(Tableau(with_bowers=with_bowers), seed, cards_left))


class OneLongSuit(FiveCard):
    """All cards but the clubs are one suit, in which low cards win."""

    def ranking(self, trump):
        clubs = [card for card in self.deck if card.suit is bowers.Suit.CLUBS]
        others = [card for card in self.deck if card not in clubs]
        return {bowers.Suit.CLUBS: clubs, bowers.Suit.HEARTS: others}


class NoTrumpCall(CallRound):
    def apply(self, table, move):
        table.set_maker(table.turn)


class NoTrump(FiveCard):
    def phases(self):
        return NoTrumpCall(), TrickPlay()


@pytest.mark.parametrize("variant", [OneLongSuit, NoTrump])
@given(seed=st.integers(0, 2**32), cards_left=st.integers(5, 10))
def test_the_solver_uses_the_rulesets_own_ranking(variant, seed, cards_left):
    assert_agrees_with_minimax(in_play(variant(), seed, cards_left))


@pytest.mark.parametrize("variant", [FiveCard, Tableau, bowers.variants.Historical])
@pytest.mark.parametrize("bid", ["no-trump", "call C", "call S"])
def test_the_solver_agrees_with_minimax_when_the_joker_is_in_play(variant, bid):
    rules = variant(house_rules=["joker", "no-trump"])
    for seed in range(4):
        rng = random.Random(seed)
        zones = ["nondealer", "dealer", "dealer_covered", "nondealer_face_up"]
        holder = zones[seed % (4 if variant is Tableau else 2)]
        upcard = {} if variant is Tableau else {"upcard": "9H"}
        deck = bowers.stack_deck(rules, seed=seed, **{holder: "JK"}, **upcard)
        state = play(bowers.new_game(rules, decks=[deck]), "pass, pass, " * len(upcard) + bid)
        for _ in range(2 * rules.tricks - 8 + seed // 2):
            moves = bowers.legal_moves(state)
            state = bowers.apply(state, rng.choice([m for m in moves if m.card != JOKER] or moves))
        assert_agrees_with_minimax(state)


class OneSuit(bowers.variants.Historical):
    """All 33 cards are hearts, from the joker down to the seven of clubs."""

    deck = (*bowers.variants.Historical.deck, JOKER)
    layout = [(HAND, 2)]
    tricks = 2

    def phases(self):
        return CallRound(), TrickPlay()

    def ranking(self, trump):
        return {bowers.Suit.HEARTS: sorted(self.deck, reverse=True)}


def test_the_top_of_the_longest_suit_outranks_its_foot():
    for lead, other in [("7C 8C", "JK 9C"), ("7C JK", "8C 9C"), ("7C AS", "JK 8C")]:
        assert_agrees_with_minimax(play(dealt(OneSuit(), nondealer=lead, dealer=other), "call C"))


def test_a_lone_march_is_worth_four():
    state = dealt(bowers.Dummy(), nondealer="JH JD AH KH QH", upcard="TH")
    state = play(state, "order-up, discard TH, alone")
    while state.phase != "play":
        state = bowers.apply(state, bowers.legal_moves(state)[0])
    assert (solve(state).tricks_won, solve(state).points) == ((5, 0), (4, 0))


def test_threads_get_the_serial_results():
    states = [in_play(Tableau(), seed, 18) for seed in range(16)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solve, states)) == [solve(state) for state in states]


def test_there_is_nothing_to_solve_outside_trick_play():
    with pytest.raises(UnsolvableError, match="trick play has not begun; this is the order phase"):
        solve(bowers.new_game(FiveCard()))
    with pytest.raises(UnsolvableError, match="no hand is in progress"):
        solve_moves(bowers.new_game(FiveCard(), decks=[]))


class FreePlay(TrickPlay):
    follow_suit = False


class NoFollowing(FiveCard):
    def phases(self):
        return *super().phases()[:-1], FreePlay()


class Misere(FiveCard):
    scoring = {0: Points(maker=5), 1: Points(defender=1)}


class LastCardBonus(FiveCard):
    def score(self, hand):
        return Points(maker=1 + (hand.last(bowers.Play).card.rank is bowers.Rank.ACE))


class SpareCards(FiveCard):
    layout = [(HAND, 6)]

    def phases(self):
        return CallRound(), TrickPlay()


@pytest.mark.parametrize("variant", [NoFollowing, Misere, LastCardBonus, SpareCards])
@pytest.mark.parametrize("cards_left", [10, 9])
def test_a_rulesets_own_scoring_and_trick_play_are_solved(variant, cards_left):
    state = in_play(variant(), 1, cards_left)
    said = solve(state)
    while not state.results:
        state = bowers.apply(state, solve(state).best_move)
    assert (state.results[0].points, state.results[0].tricks_won) == (said.points, said.tricks_won)
