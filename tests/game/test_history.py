"""Stepping through a game, taking moves back, and sharing the finished hands."""

import itertools
import json
import random

import pytest

import bowers
from tests.helpers import each_variant, play
from tests.views.games import current_deck, penalty_on_and_off, playout, record_of

RULES = bowers.FiveCard(stick_the_dealer=False)
PASSES = "pass, pass, pass, pass"


def shared(state):
    return bowers.dumps(state, finished_only=True)


@each_variant
@penalty_on_and_off
def test_history_and_undo_retrace_a_whole_game(variant, penalty):
    start = bowers.new_game(variant(illegal_play_penalty=penalty), seed=2)
    states = playout(start, random.Random(2), hands=99)
    steps = list(bowers.history(bowers.loads(bowers.dumps(states[-1]))))
    assert [(step.before, step.after) for step in steps] == list(itertools.pairwise(states))
    for step in steps:
        assert bowers.apply(step.before, step.move, player=step.player) == step.after
        assert bowers.undo(step.after) == step.before


@pytest.mark.parametrize("decks", [None, [], [RULES.deck]])
def test_a_new_game_has_no_move_to_undo(decks):
    state = bowers.new_game(RULES, decks=decks)
    assert list(bowers.history(state)) == []
    with pytest.raises(bowers.IllegalMoveError, match="no move to undo"):
        bowers.undo(state)


def test_a_sample_cannot_be_undone_past_its_own_deal():
    seen = bowers.view(play(bowers.new_game(RULES), f"{PASSES}, pass"), 0)
    dealt = bowers.undo(bowers.sample(seen, random.Random(0)))
    assert len(dealt.results) == 1
    with pytest.raises(bowers.IllegalMoveError, match="no move to undo"):
        bowers.undo(dealt)


def test_undo_keeps_a_deck_that_was_dealt_by_hand():
    state = bowers.deal(play(bowers.new_game(RULES, decks=[RULES.deck]), PASSES), RULES.deck[::-1])
    back = bowers.undo(state)
    assert (back.phase, back.turn, len(back.results)) == ("call", 1, 0)
    assert play(back, "pass") == state


def test_a_printed_decision_shows_no_card():
    state = bowers.new_game(RULES, decks=[RULES.deck])
    card = bowers.view(state, 1).hand[0]
    *_, step = bowers.history(play(state, f"order-up, discard {card}"))
    assert step.move == bowers.Discard(card)
    assert str(card) not in repr(step)


@each_variant
@penalty_on_and_off
def test_a_shared_record_holds_the_finished_hands_and_nothing_to_come(variant, penalty):
    start = bowers.new_game(variant(illegal_play_penalty=penalty), seed=2**100)
    rng = random.Random(0)
    *second_hand, _ = playout(playout(start, rng)[-1], rng)
    (text,) = {shared(state) for state in second_hand}
    assert str(2**100) not in text
    assert current_deck(second_hand[0]) not in text
    assert json.loads(text)["hands"] == record_of(second_hand[0])["hands"][:1]
    loaded = bowers.loads(text)
    assert loaded.awaiting_deck
    assert (loaded.scores, loaded.results) == (second_hand[0].scores, second_hand[0].results)


def test_sharing_leaves_out_stated_decks_to_come():
    state = bowers.new_game(RULES, decks=[RULES.deck] * 3)
    assert bowers.loads(shared(state)) == bowers.new_game(RULES, decks=[])


def test_a_finished_game_is_shared_whole_but_for_its_seed():
    end = playout(bowers.new_game(RULES), random.Random(0), hands=999)[-1]
    assert json.loads(shared(end)) == record_of(end) | {"seed": None}
    assert bowers.loads(shared(end)).winner == end.winner


def test_a_shared_sample_keeps_its_earlier_results():
    state = play(bowers.new_game(RULES), PASSES)
    loaded = bowers.loads(shared(bowers.sample(bowers.view(state, 0), random.Random(0))))
    assert (loaded.results, loaded.dealer, loaded.awaiting_deck) == (state.results, 0, True)
    assert bowers.View.from_json(bowers.view(loaded, 1).to_json()) == bowers.view(loaded, 1)


@each_variant
@pytest.mark.parametrize("player", [0, 1])
def test_undo_for_a_player_goes_back_to_their_last_decision(variant, player):
    states = playout(bowers.new_game(variant(target=3), seed=4), random.Random(4), hands=99)
    expected = None
    for state in states:
        if expected is None:
            with pytest.raises(bowers.IllegalMoveError, match="no move of yours to undo"):
                bowers.undo(state, player=player)
        else:
            assert bowers.undo(state, player=player) == expected
        if state.turn == player:
            expected = state


def test_undo_for_a_player_keeps_a_deck_that_was_handed_in():
    first = bowers.new_game(RULES, decks=[RULES.deck])
    second = bowers.deal(play(first, PASSES), RULES.deck[::-1])
    back = bowers.undo(play(second, "pass"), player=0)
    assert (back.turn, len(back.results)) == (0, 0)
    assert bowers.view(play(back, "pass, pass"), 0) == bowers.view(second, 0)


def test_a_player_takes_back_their_own_resignation_alone_and_the_others_with_their_move():
    start = bowers.new_game(RULES, seed=0)
    state = play(start, "pass, pass")
    assert bowers.undo(bowers.resign(state, 0), player=0) == state
    assert bowers.undo(bowers.resign(state, 1), player=0) == start


@pytest.mark.parametrize(("player", "error"), [(2, bowers.RulesetError), ("0", TypeError)])
def test_undo_refuses_what_is_not_a_player(player, error):
    with pytest.raises(error, match="player must be"):
        bowers.undo(play(bowers.new_game(RULES), "pass"), player=player)
