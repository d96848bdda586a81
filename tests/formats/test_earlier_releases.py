"""Games of users' rules, as releases 1.0, 1.1 and 1.2 saved them and said that they stood."""

import json
import pickle
import random

import jsonschema
import pytest

import bowers
from tests.formats.documents import FIXTURES, edited
from tests.formats.old_plugins import KNOWN, RULES

GAMES = {
    f"{path.stem}-{number}-{game['rules']}": game
    for path in sorted((FIXTURES / "releases").glob("*.jsonl"))
    for number, game in enumerate(map(json.loads, path.read_text("utf-8").splitlines()), 1)
}
VALIDATOR = jsonschema.Draft202012Validator(bowers.record_schema())
each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def opened(game):
    return bowers.loads(json.dumps(game["record"]), known=KNOWN)


def standing(state):
    return {
        "turn": state.turn,
        "scores": list(state.scores),
        "legal": sorted(map(str, bowers.legal_moves(state))),
        "movers": "".join(str(step.player) for step in bowers.history(state)),
    }


def substance(view):
    """Leave out of a view's JSON what may differ between two writings of it."""
    kept = {key: value for key, value in view.items() if key not in ("version", "played_as")}
    return kept | {"legal_moves": sorted(view["legal_moves"])}


def shown(view):
    return substance(json.loads(view.to_json()))


def needing_migration(release, rules):
    return next(
        game
        for name, game in GAMES.items()
        if name.startswith(release) and game["rules"] == rules and "ambiguous" not in game
    )


@each_game
def test_a_record_opens_as_it_was_saved_or_as_the_last_release_to_write_those_bytes(game):
    state = opened(game)
    assert standing(state).items() <= game.get("ambiguous", game).items()
    moves = [move for hand in game["record"]["hands"] for move in hand["moves"]]
    assert [str(step.move) for step in bowers.history(state)] == moves
    rules = RULES[game["rules"]](**game["settings"])
    again = bowers.loads(json.dumps(game["record"]), rules=rules)
    assert (again.rules, standing(again)) == (rules, standing(state))


@each_game
def test_a_view_opens_as_it_was_saved(game):
    seen = bowers.View.from_json(json.dumps(game["view"]), known=KNOWN)
    assert shown(seen) == substance(game["view"])
    for copy in (
        bowers.View.from_json(seen.to_json(), known=KNOWN),
        pickle.loads(pickle.dumps(seen)),
        bowers.view(bowers.sample(seen, random.Random(1)), seen.player),
    ):
        assert shown(copy) == substance(game["view"])


@each_game
def test_an_opened_game_is_played_to_its_end_and_saved_on_the_way(game):
    state, rng = opened(game), random.Random(1)
    VALIDATOR.validate(json.loads(bowers.dumps(state)))
    assert standing(pickle.loads(pickle.dumps(state))) == standing(state)
    for _ in range(3):
        again = bowers.loads(bowers.dumps(state), known=KNOWN)
        assert (standing(again), bowers.dumps(again)) == (standing(state), bowers.dumps(state))
        for _ in range(1 if rng.random() < 0.5 else 20):
            if not state.is_over:
                state = bowers.apply(state, rng.choice(bowers.legal_moves(state)))
    while not state.is_over:
        state = bowers.apply(state, rng.choice(bowers.legal_moves(state)))
    assert bowers.loads(bowers.dumps(state), known=KNOWN) == state


def test_a_migrated_game_is_not_ambiguous_when_it_is_saved_again():
    state = opened(needing_migration("1.0", "DiscardBesidePiles"))
    while state.phase != "call":
        state = bowers.apply(state, bowers.legal_moves(state)[0])
    state = bowers.apply(state, "call H")
    while state.turn != state.dealer:
        state = bowers.apply(state, bowers.legal_moves(state)[0])
    # One discard was enough. By today's rules the nondealer would have two more to make.
    assert len(bowers.view(state, 1 - state.dealer).hand) == 3
    assert bowers.loads(bowers.dumps(state), known=KNOWN).turn == state.dealer


def test_a_new_game_never_gets_the_old_behaviour():
    old = opened(needing_migration("1.1", "KnockBeforeOrdering"))
    state = bowers.new_game(old.rules, seed=1)
    for move in ("knock", "pass"):
        state = bowers.apply(state, move)
    assert (state.phase, state.turn) == ("order", 1)
    text = bowers.dumps(state)
    assert "played_as" not in text
    assert bowers.loads(text, rules=old.rules).phase == "order"


def test_a_record_that_says_how_it_was_played_is_not_tried_another_way():
    record = json.loads(bowers.dumps(opened(needing_migration("1.1", "KnockBeforeOrdering"))))
    with pytest.raises(bowers.RecordError, match=r"hand \d+, move \d+"):
        bowers.loads(edited(record, {"played_as": None}), known=KNOWN)
    with pytest.raises(bowers.RecordError, match=r"played_as: expected '1\.0'.*, not '0\.9'"):
        bowers.loads(edited(record, {"played_as": "0.9"}), known=KNOWN)


def test_a_release_is_not_tried_for_a_version_that_it_never_wrote():
    record = needing_migration("1.1", "KnockBeforeOrdering")["record"]
    with pytest.raises(bowers.RecordError, match=r"hand \d+"):
        bowers.loads(edited(record, {"version": 3}), known=KNOWN)


def test_a_record_that_no_release_could_play_is_refused():
    record = needing_migration("1.0", "DealerBidsFirst")["record"]
    with pytest.raises(bowers.RecordError, match="hand 1, move 1: cannot keep"):
        bowers.loads(edited(record, {"hands.0.moves.0": "keep"}), known=KNOWN)
