import json
import pickle
import random

import jsonschema
import pytest

import bowers
from bowers import FiveCard, View
from tests.formats.documents import edited
from tests.helpers import FURTHER, HOUSE, MAIN, dealt, play
from tests.views.games import assorted_states, playout, record_of

RULES = [*(variant() for variant in MAIN + FURTHER), *HOUSE]
each_rules = pytest.mark.parametrize("rules", RULES, ids=lambda rules: rules.name)


def one_of_each_phase(rules):
    """Return a state for each player's turn in each phase, in a first hand and a later one."""
    found = {}
    for seed in range(12):
        for state in playout(bowers.new_game(rules, seed=seed), random.Random(seed), hands=2):
            found[state.phase, state.turn, bool(state.results)] = state
    assert {phase for phase, *_ in found} >= {phase.name for phase in rules.phases()}
    return [state for state in found.values() if not state.is_over]


def check_resigning(state, player):
    over = bowers.resign(state, player)
    assert (over.is_over, over.winner, over.resigned) == (True, 1 - player, player)
    assert (over.turn, over.phase, over.awaiting_deck) == (None, "over", False)
    assert (over.scores, over.results) == (state.scores, state.results)
    assert bowers.legal_moves(over) == ()
    assert (state.resigned, state.is_over) == (None, False)
    assert over not in (state, bowers.resign(state, 1 - player))
    assert bowers.undo(over) == state
    assert bowers.legal_moves(bowers.undo(over)) == bowers.legal_moves(state)
    assert [step.move for step in bowers.history(over)] == [s.move for s in bowers.history(state)]
    assert bowers.hand_rows(over) == bowers.hand_rows(state)
    assert bowers.last_hand(over, 0) == bowers.last_hand(state, 0)
    for copy in (bowers.loads(bowers.dumps(over)), pickle.loads(pickle.dumps(over))):
        assert (copy, hash(copy), copy.resigned) == (over, hash(over), player)
        assert bowers.undo(copy) == state
    for viewer in (0, 1):
        seen = bowers.view(over, viewer)
        assert (seen.resigned, seen.winner, seen.legal_moves) == (player, 1 - player, ())
        assert View.from_json(seen.to_json()) == seen == pickle.loads(pickle.dumps(seen))
        assert bowers.view(bowers.sample(seen, random.Random(0)), viewer) == seen
        assert "resign" in bowers.narrate(seen)[-1]
        assert "resign" in str(seen)
        assert "resign" in seen.to_svg()
    return over


@each_rules
def test_either_player_may_resign_in_every_phase_and_no_card_is_shown(rules):
    for state in one_of_each_phase(rules):
        for player in (0, 1):
            over = check_resigning(state, player)
            for viewer in (0, 1):
                before, after = bowers.view(state, viewer), bowers.view(over, viewer)
                assert (after.events, after.zones) == (before.events, before.zones)


def test_a_player_may_resign_while_a_deck_is_awaited():
    waiting = [state for state in assorted_states(FiveCard, False) if state.awaiting_deck]
    assert {len(state.results) for state in waiting} == {0, 1}
    for state in waiting:
        check_resigning(state, 0)
        check_resigning(bowers.deal(state, FiveCard.deck), 1)


def test_a_sample_can_be_resigned_with_its_earlier_results():
    state = playout(bowers.new_game(FiveCard(), seed=1), random.Random(1))[-1]
    guess = bowers.sample(bowers.view(state, 0), random.Random(0))
    assert len(check_resigning(guess, 0).results) == 1


def test_a_finished_game_cannot_be_resigned_or_played_on():
    won = playout(bowers.new_game(FiveCard(target=1), seed=0), random.Random(0))[-1]
    for over in (won, bowers.resign(bowers.new_game(FiveCard()), 0)):
        with pytest.raises(bowers.IllegalMoveError, match="the game is over"):
            bowers.resign(over, 1)
        with pytest.raises(bowers.IllegalMoveError, match="the game is over"):
            bowers.apply(over, "pass")
        with pytest.raises(bowers.IllegalMoveError, match="the game is over"):
            bowers.view(over, 0).after("pass")


@pytest.mark.parametrize(
    ("player", "kind"), [(2, bowers.RulesetError), (None, TypeError), (True, TypeError)]
)
def test_only_a_player_can_resign(player, kind):
    with pytest.raises(kind, match="player must be"):
        bowers.resign(bowers.new_game(FiveCard()), player)


def test_a_resigned_hand_has_no_points_to_search_for():
    over = bowers.resign(play(dealt(FiveCard(), upcard="9H"), "pass, pass, call S"), 0)
    with pytest.raises(bowers.UnsolvableError):
        bowers.solve(over)
    with pytest.raises(bowers.IllegalMoveError, match="the game is over"):
        bowers.rollout(over, random.Random(0))


def test_the_narration_says_who_resigned_after_the_last_event():
    over = bowers.resign(play(dealt(FiveCard()), "pass"), 0)
    texts = bowers.narrate(bowers.view(over, 0))
    assert texts[1:] == ("You pass. You resign. Your opponent wins the game.",)
    assert repr(over) == "<State five-card: player 0 resigned, scores 0-0>"


def test_the_shareable_record_of_a_resigned_game_leaves_out_the_unfinished_hand():
    state = playout(bowers.new_game(FiveCard(), seed=3), random.Random(0))[-1]
    text = bowers.dumps(bowers.resign(state, 1), finished_only=True)
    assert (len(json.loads(text)["hands"]), json.loads(text)["seed"]) == (1, None)
    assert (bowers.loads(text).resigned, bowers.loads(text).scores) == (1, state.scores)


def test_only_a_resigned_game_is_written_as_version_3():
    state = bowers.new_game(FiveCard(), seed=0)
    over = bowers.resign(state, 0)
    assert record_of(over) == record_of(state) | {"version": 3, "resigned": 0}
    assert bowers.dumps(bowers.undo(over)) == bowers.dumps(state)
    assert (record_of(state)["version"], "resigned" in record_of(state)) == (1, False)
    assert json.loads(bowers.view(over, 1).to_json())["version"] == 3


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"version": 2}, "unknown key 'resigned'"),
        ({"resigned": 2}, "resigned: expected an integer from 0 to 1"),
        ({"resigned": True}, "resigned: expected an integer"),
    ],
)
def test_the_reader_and_the_schema_refuse_a_damaged_resignation(changes, message):
    text = edited(record_of(bowers.resign(bowers.new_game(FiveCard(), seed=0), 0)), changes)
    with pytest.raises(bowers.RecordError, match=message):
        bowers.loads(text)
    assert not jsonschema.Draft202012Validator(bowers.record_schema()).is_valid(json.loads(text))


def test_a_stored_game_cannot_be_resigned_after_it_was_won():
    won = playout(bowers.new_game(FiveCard(target=1), seed=0), random.Random(0))[-1]
    claim = {"version": 3, "resigned": 1 - won.winner}
    with pytest.raises(bowers.RecordError, match="resigned: the game is over"):
        bowers.loads(edited(record_of(won), claim))
    with pytest.raises(bowers.RecordError):
        View.from_json(edited(json.loads(bowers.view(won, 0).to_json()), claim))


@pytest.mark.parametrize("changes", [{"resigned": 1}, {"resigned": None}, {"turn": 0}])
def test_a_view_must_agree_with_its_resignation(changes):
    seen = bowers.view(bowers.resign(bowers.new_game(FiveCard(), seed=0), 0), 0)
    with pytest.raises(bowers.RecordError):
        View.from_json(edited(json.loads(seen.to_json()), changes))
