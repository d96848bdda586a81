import pickle
import random

import pytest

import bowers
from bowers import FiveCard, HandResult, Suit, Trick, parse_cards
from tests.game.deals import five_card, rigged
from tests.helpers import play


@pytest.mark.parametrize(
    ("winners", "points", "last_trick"),
    [
        ([1, 1, 1, 0, 1], (0, 1), Trick(0, parse_cards("KD AD"), 1)),
        ([0, 0, 0, 1, 0], (2, 0), Trick(1, parse_cards("KD AD"), 0)),
        ([1, 1, 1, 1, 1], (0, 2), Trick(1, parse_cards("AD KD"), 1)),
    ],
)
def test_a_played_hand_keeps_its_last_trick(winners, points, last_trick):
    (result,) = rigged(FiveCard(), winners, "pass, order-up, discard TH", scores=(3, 4)).results
    assert result == HandResult(
        ending="played",
        points=points,
        tricks_won=(winners.count(0), winners.count(1)),
        dealer=1,
        maker=1,
        trump=Suit.HEARTS,
        last_trick=last_trick,
    )


def test_a_passed_out_hand_has_no_maker_trump_or_trick():
    (result,) = play(five_card(FiveCard(stick_the_dealer=False)), "pass,pass,pass,pass").results
    assert result == HandResult(
        ending="passed-out",
        points=(0, 0),
        tricks_won=(0, 0),
        dealer=1,
        maker=None,
        trump=None,
        last_trick=None,
    )


def test_a_revoked_hand_shows_the_offending_card_and_nobody_takes_it():
    state = five_card(FiveCard(illegal_play_penalty=True))
    (result,) = play(state, "order-up, discard 9H, play AS, play 9S, play AC, play JD").results
    assert result == HandResult(
        ending="revoked",
        points=(2, 0),
        tricks_won=(1, 0),
        dealer=1,
        maker=0,
        trump=Suit.HEARTS,
        last_trick=Trick(0, parse_cards("AC JD"), None),
    )


@pytest.fixture(scope="module")
def game():
    """Return the results of a game, and a tuple of each as it stood when it was the latest."""
    state, latest = bowers.new_game(FiveCard(), seed=2), []
    while not state.is_over:
        state = bowers.apply(state, bowers.legal_moves(state)[-1])
        if len(state.results) > len(latest):
            latest.append(state.results[-1])
    assert len(set(latest)) == len(latest) >= 5
    return state.results, tuple(latest)


def test_results_behave_as_a_tuple_oldest_first(game):
    results, expected = game
    assert results == expected
    assert expected == results
    assert results not in [expected[:-1], expected[::-1], list(expected)]
    assert (hash(results), repr(results)) == (hash(expected), repr(expected))
    assert tuple(reversed(results)) == expected[::-1]
    assert results.index(expected[2]) == 2
    assert pickle.loads(pickle.dumps(results)) == expected


def test_results_index_and_slice_as_a_tuple_does(game):
    results, expected = game
    for index in range(-len(expected), len(expected)):
        assert results[index] == expected[index]
    ends = [None, 0, 1, 3, -1, -2, 99, -99]
    for cut in (slice(a, b, step) for a in ends for b in ends for step in (1, 2, -1)):
        assert results[cut] == expected[cut]
    for index in len(expected), -len(expected) - 1:
        with pytest.raises(IndexError, match=f"finished hands is {len(expected)}"):
            results[index]
    with pytest.raises(TypeError):
        results["last"]


def test_a_state_that_begins_midgame_pickles_with_its_earlier_results():
    state = bowers.new_game(FiveCard(stick_the_dealer=False), seed=2)
    state = play(state, "pass, pass, pass, pass")
    while len(state.results) < 3:
        state = bowers.apply(state, bowers.legal_moves(state)[-1])
    sampled = bowers.sample(bowers.view(state, 0), random.Random(0))
    twin = pickle.loads(pickle.dumps(sampled))
    assert (twin, twin.results, twin.scores) == (sampled, state.results, state.scores)


def test_any_result_of_a_long_game_can_be_found():
    state = bowers.new_game(bowers.FiveCard(stick_the_dealer=False), seed=0)
    for _ in range(4 * 1023):
        state = bowers.apply(state, bowers.legal_moves(state)[0])
    assert [state.results[n].dealer for n in range(1023)] == [1 - n % 2 for n in range(1023)]


@pytest.mark.parametrize(
    ("ending", "maker", "tricks", "points", "euchred", "march"),
    [
        ("played", 0, (5, 0), (2, 0), False, True),
        ("played", 1, (5, 0), (2, 0), True, False),
        ("played", 1, (2, 3), (0, 1), False, False),
        ("played", 0, (7, 5), (7, 5), False, False),
        ("played", 0, (6, 6), (0, 12), True, False),
        ("revoked", 0, (1, 0), (0, 2), False, False),
        ("passed-out", None, (0, 0), (0, 0), False, False),
    ],
)
def test_a_result_tells_a_euchre_and_a_march(ending, maker, tricks, points, euchred, march):
    facts = {"dealer": 1, "trump": None, "last_trick": None}
    result = bowers.HandResult(
        ending=ending, maker=maker, tricks_won=tricks, points=points, **facts
    )
    assert (result.euchred, result.march) == (euchred, march)
