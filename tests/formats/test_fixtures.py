"""What each version of the formats wrote loads for good, and means the same."""

import hashlib
import itertools
import json
import random

import jsonschema
import pytest

import bowers
from tests.formats.documents import FIXTURES, stored, stored_text
from tests.formats.old_plugins import KNOWN
from tests.helpers import each_variant
from tests.views.games import current_deck, playout, record_of

EXPECTED, EXPECTED_2, EXPECTED_3, EXPECTED_4 = (
    json.loads((FIXTURES / folder / "expected.json").read_text(encoding="utf-8"))
    for folder in ("v1", "v2", "v3", "v4")
)


@each_variant
def test_a_stored_record_resumes_with_its_scores_and_next_deck(variant):
    expected = EXPECTED[variant.name]
    state = bowers.loads(stored_text(variant.name, "record"))
    assert type(state.rules) is variant
    assert list(state.scores) == expected["scores"]
    assert (len(state.results), state.phase) == (expected["hands"], expected["phase"])
    later = playout(state, random.Random(0))[-1]
    assert (None if later.turn is None else current_deck(later)) == expected["next_deck"]


@each_variant
def test_a_stored_view_is_the_view_of_its_record(variant):
    expected = EXPECTED[variant.name]
    seen = bowers.View.from_json(stored_text(variant.name, "view"))
    assert (seen.hand, list(seen.scores)) == (
        bowers.parse_cards(expected["hand"]),
        expected["scores"],
    )
    assert seen == bowers.view(
        bowers.loads(stored_text(variant.name, "record")), expected["player"]
    )


@each_variant
def test_version_1_is_still_written_as_it_was(variant):
    record, view = stored(variant.name, "record"), stored(variant.name, "view")
    assert record_of(bowers.loads(json.dumps(record))) == record
    assert json.loads(bowers.View.from_json(json.dumps(view)).to_json()) == view
    jsonschema.Draft202012Validator(bowers.record_schema()).validate(record)


@pytest.mark.parametrize("name", EXPECTED_2)
def test_a_stored_game_with_house_rules_resumes_and_gives_its_stored_view(name):
    expected, state = EXPECTED_2[name], bowers.loads(stored_text(name, "record", 2))
    assert list(state.scores) == expected["scores"]
    assert [each.dealer for each in (*state.results, state)] == expected["dealers"]
    assert len(bowers.legal_moves(state)) == expected["choices"]
    assert current_deck(playout(state, random.Random(0))[-1]) == expected["next_deck"]
    seen = bowers.View.from_json(stored_text(name, "view", 2))
    assert seen.hand == bowers.parse_cards(expected["hand"])
    assert seen == bowers.view(state, expected["player"])


@pytest.mark.parametrize("name", EXPECTED_3)
def test_a_stored_resignation_ends_its_game_and_gives_its_stored_view(name):
    expected, state = EXPECTED_3[name], bowers.loads(stored_text(name, "record", 3))
    assert (state.resigned, state.winner) == (expected["resigned"], 1 - expected["resigned"])
    assert (list(state.scores), len(state.results)) == (expected["scores"], expected["hands"])
    seen = bowers.View.from_json(stored_text(name, "view", 3))
    assert seen == bowers.view(state, expected["player"])


@pytest.mark.parametrize(
    ("name", "version"), [*((name, 2) for name in EXPECTED_2), *((name, 3) for name in EXPECTED_3)]
)
def test_later_versions_are_still_written_as_they_were(name, version):
    record, view = stored(name, "record", version), stored(name, "view", version)
    assert record_of(bowers.loads(json.dumps(record))) == record
    assert json.loads(bowers.View.from_json(json.dumps(view)).to_json()) == view
    jsonschema.Draft202012Validator(bowers.record_schema()).validate(record)


def documented_deck(cards, seed, hand):
    """Shuffle as the manual's page on formats says."""
    deck = [rank + suit for suit in "CDHS" for rank in "789TJQKA" if rank + suit in cards]
    counters = (number.to_bytes(8, "big") for number in itertools.count(hand * 65536))
    stream = (b for c in counters for b in hashlib.blake2b(b"bowers %d " % seed + c).digest())
    for size in range(len(deck), 1, -1):
        other = next(byte for byte in stream if byte < 256 - 256 % size) % size
        deck[size - 1], deck[other] = deck[other], deck[size - 1]
    return " ".join(deck)


@each_variant
@pytest.mark.parametrize("seed", [0, -1, 2**128 - 1])
def test_a_seed_deals_by_the_documented_method(variant, seed):
    state = bowers.new_game(variant(stick_the_dealer=False), seed=seed)
    cards = {str(card) for card in variant.deck}
    for hand in range(4):
        assert current_deck(state) == documented_deck(cards, seed, hand)
        while len(state.results) == hand:
            state = bowers.apply(state, "pass")


@pytest.mark.parametrize("name", EXPECTED_4)
def test_a_stored_game_of_users_rules_resumes_and_is_still_written_as_it_was(name):
    expected, record = EXPECTED_4[name], stored(name, "record", 4)
    state = bowers.loads(json.dumps(record), known=KNOWN)
    assert (state.turn, list(state.scores)) == (expected["turn"], expected["scores"])
    assert sorted(map(str, bowers.legal_moves(state))) == expected["legal"]
    assert record_of(state) == record
    jsonschema.Draft202012Validator(bowers.record_schema()).validate(record)
    seen = bowers.View.from_json(stored_text(name, "view", 4), known=KNOWN)
    assert seen == bowers.view(state, seen.player)
    assert json.loads(seen.to_json()) == stored(name, "view", 4)
