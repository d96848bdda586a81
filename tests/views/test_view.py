"""A view is a value, and is enough to draw a table."""

import copy
import pickle

import pytest

import bowers
from bowers import Contents, Event, Pile, Transfer, Trick, parse_card, parse_cards, parse_move
from bowers.rules import DISCARDS, HAND, PLAYED, STOCK, TURNED_DOWN, UPCARD
from tests.helpers import dealt, each_variant, play
from tests.views.games import assorted_states, penalty_on_and_off

DEAL = {"nondealer": "AS KS AH 9C TC", "dealer": "9S QC KC AC TD", "upcard": "9D"}
OPENING = "order-up, discard TD, play AS, play 9S, play AH, play QC, play 9C"
PUBLIC = "rules turn dealer phase trump maker tricks_won scores results is_over winner"


@each_variant
@penalty_on_and_off
def test_a_view_agrees_with_its_state_and_accounts_for_every_card(variant, penalty):
    for state in assorted_states(variant, penalty):
        for player in (0, 1):
            seen = bowers.view(state, player)
            for fact in [*PUBLIC.split(), "awaiting_deck"]:
                assert getattr(seen, fact) == getattr(state, fact)
            assert seen.legal_moves == (bowers.legal_moves(state) if state.turn == player else ())
            counts = [contents.count for contents in seen.zones.values()]
            assert min(counts) >= 0
            assert sum(counts) == (len(variant.deck) if seen.events else 0)
            theirs = bowers.view(state, 1 - player).hand
            assert seen.zones[HAND[1 - player]] == Contents(len(theirs), ())
            winners = [trick.winner for trick in seen.tricks]
            assert (winners.count(0), winners.count(1)) == state.tricks_won
            tops = [sorted(pile.top for pile in piles if pile.top) for piles in seen.piles]
            assert tops == [list(cards) for cards in seen.face_up]


@each_variant
@penalty_on_and_off
def test_a_view_survives_pickling_and_json(variant, penalty):
    for number, state in enumerate(assorted_states(variant, penalty)):
        seen = bowers.view(state, number % 2)
        text = seen.to_json()
        for again in (pickle.loads(pickle.dumps(seen)), bowers.View.from_json(text)):
            assert (again, hash(again), again.to_json()) == (seen, hash(seen), text)


def test_a_view_describes_the_table():
    seen = bowers.view(play(dealt(bowers.FiveCard(), **DEAL), OPENING), 0)
    assert seen.hand == parse_cards("TC KS")
    assert (seen.upcard, seen.led) == parse_cards("9D 9C")
    assert seen.bids == ((0, bowers.OrderUp()),)
    assert seen.tricks == (
        Trick(0, parse_cards("AS 9S"), 0),
        Trick(0, parse_cards("AH QC"), 0),
        Trick(0, parse_cards("9C"), None),
    )
    assert {zone: held for zone, held in seen.zones.items() if held.count} == {
        HAND[0]: Contents(2, parse_cards("TC KS")),
        HAND[1]: Contents(3, ()),
        DISCARDS[1]: Contents(1, ()),
        PLAYED: Contents(5, parse_cards("9C QC AH 9S AS")),
        STOCK: Contents(13, ()),
    }


def test_events_tell_the_hand_in_order():
    events = bowers.view(play(dealt(bowers.FiveCard(), **DEAL), OPENING), 0).events
    assert [event.player for event in events] == [None, 0, 1, 0, 1, 0, 1, 0]
    assert events[1].transfers == (Transfer(UPCARD, HAND[1], 1, parse_cards("9D"), ()),)
    hidden = Transfer(HAND[1], DISCARDS[1], 1, (), ())
    assert events[2] == Event(1, bowers.Concealed(bowers.Discard), (hidden,), ())
    assert events[6].move == parse_move("play QC")
    assert events[6].lacks == parse_cards("9H TH QH KH AH")  # JH is a trump.


def test_a_turned_down_upcard_is_remembered():
    seen = bowers.view(play(dealt(bowers.FiveCard(), **DEAL), "pass, pass, call S"), 1)
    assert seen.upcard == parse_card("9D")
    assert seen.zones[TURNED_DOWN] == Contents(1, parse_cards("9D"))


def test_piles_keep_their_places():
    state = dealt(
        bowers.Tableau(),
        nondealer_face_up="9C AS TC JC",
        nondealer_covered="9D KS TD JD",
        dealer="9S TS",
    )
    state = play(state, "call H, play AS, play 9S, play KS, play TS")
    assert bowers.view(state, 1).piles[0] == (
        Pile(parse_card("9C"), covered=True),
        Pile(None, covered=False),
        Pile(parse_card("TC"), covered=True),
        Pile(parse_card("JC"), covered=True),
    )


def test_the_next_hands_view_has_the_trick_that_ended_the_last():
    rules = bowers.FiveCard()
    state = bowers.new_game(rules, decks=[bowers.stack_deck(rules, **DEAL), rules.deck])
    state = play(state, f"{OPENING}, play KC, play AC, play TC, play 9D, play KS")
    seen = bowers.view(state, 0)
    assert (seen.phase, seen.tricks, seen.scores) == ("order", (), (0, 2))
    assert seen.results[-1].last_trick == Trick(1, parse_cards("9D KS"), 1)


def test_a_view_is_an_immutable_value():
    seen = bowers.view(dealt(bowers.FiveCard(), **DEAL), 0)
    assert copy.copy(seen) == copy.deepcopy(seen) == seen != "a view"
    with pytest.raises(AttributeError):
        seen.hand = ()
    seen.zones.clear()
    assert seen.zones[HAND[0]].count == 5


@pytest.mark.parametrize(
    ("player", "error"),
    [(2, bowers.RulesetError), (-1, bowers.RulesetError), (None, TypeError), (True, TypeError)],
)
def test_a_view_is_of_player_0_or_1(player, error):
    with pytest.raises(error, match="player must be"):
        bowers.view(bowers.new_game(bowers.FiveCard()), player)
