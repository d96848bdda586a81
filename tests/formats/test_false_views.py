"""A view that no game could give is refused when it is read."""

import json

import pytest

import bowers
from tests.formats.documents import MISSING, edited
from tests.helpers import dealt, play

STATE = play(
    dealt(bowers.FiveCard(), nondealer="AS KS AH 9C TC", dealer="9S QC KC AC TD", upcard="9D"),
    "order-up, discard TD, play AS, play 9S, play AH, play QC",
)
VIEW = json.loads(bowers.view(STATE, 0).to_json())
NO_GAME = "no game could give this view"
DISCARD = VIEW["events"][2]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"hand": MISSING}, "the key 'hand' is missing"),
        ({"seed": "1"}, "unknown key 'seed'"),
        ({"player": 2}, "player: expected an integer from 0 to 1"),
        ({"player": 1}, NO_GAME),
        ({"maker": 1}, NO_GAME),
        ({"legal_moves.0": "play JH"}, NO_GAME),
        ({"phase": "lunch"}, "phase: expected order, call, discard, play, over or awaiting-deck"),
        ({"scores": [10, 0]}, "scores: these have already won"),
        ({"scores": [-1, 0]}, "the scores are lower"),
        ({"hand.0": "JH"}, "hand: this does not follow"),
        ({"hand.0": "no card"}, "hand: this does not follow"),
        ({"is_over": 0}, "is_over: this does not follow"),
        ({"zones.hand:1.cards": ["KC"]}, "zones: this does not follow"),
        ({"zones.stock": MISSING}, "zones: this does not follow"),
        ({"events.1.player": None}, "event 2: a move needs a player"),
        ({"events.1.move": "double"}, "event 2, move: 'double' is not a move"),
        ({"events.1.transfers.0.source": "sleeve"}, "transfer 1, source: 'sleeve' is not a zone"),
        ({"events.1.transfers.0.count": 2}, "expected 2 different cards"),
        ({"events.1.transfers.0.target": "stock"}, "put back face down"),
        ({"events.1.transfers.0.cards": []}, "move unseen although"),
        ({"events.2.transfers.0.count": 7}, "more cards leave a zone than it holds"),
        ({"events.0.transfers.2.positions": [0]}, "wrong deck positions"),
        ({"events.4.transfers.0.cards": ["KS"]}, "cannot have held it"),
        ({"events.6.lacks": [str(card) for card in bowers.FiveCard.deck]}, NO_GAME),
        ({"events": [DISCARD] * 201}, "events: expected at most 200 items"),
        ({"events.2.transfers": DISCARD["transfers"] * 200}, "at most 200 transfers in all"),
    ],
    ids=lambda value: next(iter(value)) if isinstance(value, dict) else "",
)
def test_a_false_view_is_refused(changes, message):
    with pytest.raises(bowers.RecordError, match=message):
        bowers.View.from_json(edited(VIEW, changes))


def test_a_view_cannot_show_a_card_of_a_suit_that_was_shown_out():
    later = bowers.view(play(STATE, "play 9C, play KC, play AC"), 0).to_json()
    with pytest.raises(bowers.RecordError, match=NO_GAME):
        bowers.View.from_json(later.replace("AC", "KH"))


def test_a_view_cannot_show_the_opponents_discard():
    changes = {"events.2.move": "discard TD", "events.2.transfers.0.cards": ["TD"]}
    with pytest.raises(bowers.RecordError, match=NO_GAME):
        bowers.View.from_json(edited(VIEW, changes))
