"""A record of users' rules is in version 4, and never opens as another game after an edit."""

import json
import random
import zlib

import jsonschema
import pytest

import bowers
from bowers import FiveCard, RecordError
from bowers import rules as kit
from tests.formats.documents import MISSING, edited
from tests.views.games import playout

DECK = "JH JD 9C TC AH KH QH JC QC KC 9H 9D TD QD KD AD TH AC 9S TS JS QS KS AS"
MARCH = ["order-up", "discard 9H"] + [
    f"play {card}" for card in ["JH", "9C", "JD", "TC", "AH", "JC", "KH", "QC", "QH", "KC"]
]


def club(**members):
    """Return a ruleset that keeps its name, however its code is edited."""
    return type("Club", (FiveCard,), members)(target=2)


def with_phase(index, base, **members):
    def phases(self):
        listed = list(FiveCard.phases(self))
        listed[index] = type("Edited", (base,), members)()
        return listed

    return {"phases": phases}


def record_after(moves):
    state = bowers.new_game(club(), decks=[DECK])
    for move in moves:
        state = bowers.apply(state, move)
    return bowers.dumps(state)


def ordering_for_the_dealer(self, table, move):
    kit.OrderRound.apply(self, table, move)
    table.set_maker(table.dealer)


def drawing_too(self, table, move):
    table.discard(move.card)
    table.draw(kit.STOCK, kit.HAND[table.turn])


def showing_the_discard(self, table, move):
    table.move(move.card, kit.HAND[table.turn], kit.DISCARDS[table.turn], shown=True)


def dealer(self, table):
    return table.dealer


EDITS = {
    "who bids first": (["pass", "pass"], with_phase(0, kit.OrderRound, begin=dealer), "move 1"),
    "who leads": (MARCH[:2], with_phase(3, kit.TrickPlay, begin=dealer), "move 2"),
    "the maker": (MARCH, with_phase(0, kit.OrderRound, apply=ordering_for_the_dealer), "move 1"),
    "a draw": (MARCH, with_phase(2, kit.DealerDiscard, apply=drawing_too, draws=1), "move 2"),
    "who sees": (MARCH, with_phase(2, kit.DealerDiscard, apply=showing_the_discard), "move 2"),
    "the next phase": (MARCH[:2], with_phase(3, kit.TrickPlay, name="auction"), "move 2"),
    "a crash": (MARCH, with_phase(3, kit.TrickPlay, apply=lambda *_: 1 // 0), "move 3"),
    "the points": (MARCH, {"scoring": {0: kit.Points(maker=3)}}, "move 12"),
    "the end": (MARCH, {"game_winner": lambda self, scores: None}, "move 12"),
    "the winner": (MARCH, {"game_winner": lambda _, scores: 1 if any(scores) else None}, "move 12"),
    "the opening": (["pass"], with_phase(0, kit.OrderRound, legal_moves=lambda *_: ()), "deck"),
    "the layout": (["pass"], {"layout": [(kit.HAND, 5), (kit.UPCARD, 1)]}, "deck: the deal"),
}


@pytest.mark.parametrize(("moves", "members", "place"), EDITS.values(), ids=EDITS)
def test_an_edit_that_changes_the_game_is_refused_at_its_hand_and_move(moves, members, place):
    text = record_after(moves)
    assert len(list(bowers.history(bowers.loads(text, rules=club())))) == len(moves)
    with pytest.raises(RecordError, match=rf"^hand 1, {place}\b"):
        bowers.loads(text, rules=club(**members))


def test_an_edit_that_the_game_never_met_does_not_lose_it():
    def keeps_the_king(self, table):
        legal = kit.DealerDiscard.legal_moves(self, table)
        return [move for move in legal if move.card != bowers.parse_card("KC")]

    edit = with_phase(2, kit.DealerDiscard, legal_moves=keeps_the_king) | {"revoke_points": 7}
    assert bowers.loads(record_after(MARCH), rules=club(**edit)).scores == (2, 0)


def test_only_a_record_of_users_classes_is_version_4():
    class Quiet(kit.HouseRule):
        def score(self, hand, points):
            return points

    def versions(rules):
        state = bowers.new_game(rules)
        texts = bowers.dumps(state), bowers.view(state, 0).to_json()
        return [json.loads(text)["version"] for text in texts]

    assert versions(FiveCard()) == [1, 1]
    assert versions(FiveCard(house_rules=["joker"])) == [2, 2]
    assert versions(club()) == [4, 1]
    assert versions(FiveCard(house_rules=[Quiet()])) == [4, 2]


def checksum(lines, facts):
    return f"{zlib.crc32(chr(10).join([*sorted(lines), *facts]).encode()):08x}"


def test_effects_are_summed_by_the_documented_method():
    hand = json.loads(record_after(MARCH))["hands"][0]
    dealt = [f"{card} deck hand:0 0" for card in ["JH", "JD", "AH", "KH", "QH"]]
    dealt += [f"{card} deck hand:1 1" for card in ["9C", "TC", "JC", "QC", "KC"]]
    made = ["maker 0", "trump H"]
    effects = hand["effects"].split()
    assert effects[:3] + effects[-1:] == [
        checksum([*dealt, "9H deck upcard both"], ["maker none", "trump none", "tricks 0 0"]),
        checksum(["9H upcard hand:1 both"], [*made, "tricks 0 0"]),
        checksum(["9H hand:1 discards:1 1"], [*made, "tricks 0 0"]),
        checksum(["KC hand:1 played both"], [*made, "tricks 5 0", "played"]),
    ]
    assert (hand["movers"], hand["winner"]) == ("01" * 6, 0)


@pytest.mark.parametrize("seed", range(6))
def test_every_kind_of_state_is_saved_and_loaded(seed):
    rng = random.Random(seed)
    rules = type("Club", (bowers.Dummy,), {})(stick_the_dealer=False, illegal_play_penalty=True)
    decks = [bowers.stack_deck(rules, seed=seed + n) for n in range(2)]
    start = bowers.new_game(rules, decks=decks) if seed % 2 else bowers.new_game(rules, seed=seed)
    states = playout(start, rng, hands=2)
    for state in [*rng.sample(states, 3), states[-1], bowers.new_game(rules, decks=[])]:
        sampled = bowers.sample(bowers.view(state, 0), rng)
        for each in (state, sampled, bowers.resign(state, 1)):
            assert bowers.loads(bowers.dumps(each), rules=rules) == each
            shared = bowers.loads(bowers.dumps(each, finished_only=True), rules=rules)
            assert (shared.scores, shared.resigned) == (each.scores, each.resigned)


@pytest.mark.parametrize(
    ("changes", "fits_schema", "message"),
    [
        ({"hands.0.movers": MISSING}, False, "'movers' is missing"),
        ({"hands.0.movers": "02"}, False, "only the digits 0 and 1"),
        ({"hands.0.effects": "cafe"}, False, "eight hexadecimal digits"),
        ({"hands.0.effects": ""}, False, "eight hexadecimal digits"),
        ({"hands.0.turn": 2}, False, "expected an integer from 0 to 1"),
        ({"version": 3}, False, "unknown key 'movers'"),
        ({"version": 3, "played_as": "1.1"}, False, "unknown key 'played_as'"),
        ({"hands.0.movers": "0"}, True, "there are 1 for 2 moves"),
        ({"hands.0.effects": "0" * 8}, True, "there are 1 for the deal and 2 moves"),
        ({"hands.0.turn": MISSING}, True, "move 2: next came a move by nobody"),
    ],
)
def test_a_damaged_account_is_refused(changes, fits_schema, message):
    text = edited(json.loads(record_after(MARCH[:2])), changes)
    validator = jsonschema.Draft202012Validator(bowers.record_schema())
    assert validator.is_valid(json.loads(text)) == fits_schema
    with pytest.raises(RecordError, match=message):
        bowers.loads(text, rules=club())
