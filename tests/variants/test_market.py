import bowers
from bowers import parse_cards, view
from bowers.rules import STOCK, Zone
from bowers.variants import Market
from tests.helpers import legal, play

DECK = "9C TC  JH AH  QC 9D TD  KS QS 9S  KH  JD QH AS AC  KC 9H TH AD KD QD JC JS TS"
START = bowers.new_game(Market(), decks=[DECK])
ORDERED = play(START, "pass, order-up, discard 9S")
TRADES = "take JD, discard 9D, take AS, discard QS, pass, take AC, discard KS"


def market(state):
    first, second = (view(state, p).zones[Zone("market", "everyone")].cards for p in (0, 1))
    assert first == second
    return " ".join(map(str, first))


def test_the_maker_buys_two_aces_and_marches():
    state = play(ORDERED, TRADES)
    assert view(state, 0).hand == parse_cards("9C TC QC TD JD")
    assert view(state, 1).hand == parse_cards("AC JH KH AH AS")
    state = play(state, "play 9C, play AC, play JH, play JD, play AH, play TD, play KH, play TC")
    (result,) = play(state, "play AS, play QC").results
    assert (result.maker, result.tricks_won, result.points) == (1, (0, 5), (0, 2))


def test_the_market_opens_only_after_the_dealer_has_discarded():
    assert market(play(START, "pass, order-up")) == ""
    assert market(ORDERED) == "AC JD QH AS"
    assert legal(ORDERED) == ["pass", "take AC", "take JD", "take QH", "take AS"]


def test_turns_alternate_from_the_nondealer_whoever_called():
    for bids in ("pass, pass, call S", "pass, pass, pass, call S"):
        state, turns = play(START, bids), []
        while state.phase == "market":
            turns.append(state.turn)
            state = play(state, "pass")
        assert (turns, state.turn, market(state)) == ([0, 1, 0, 1], 0, "AC JD QH AS")


def test_the_market_is_refilled_after_the_discard_and_not_before():
    assert market(play(ORDERED, "take JD")) == "AC QH AS"
    assert market(play(ORDERED, "take JD, discard 9D")) == "KC AC QH AS"


def test_the_last_turn_leaves_the_market_unfilled_and_visible():
    state = play(ORDERED, TRADES)
    assert market(state) == "KC 9H QH"
    assert view(state, 0).zones[STOCK].count == 7


def test_the_taken_card_may_be_the_discard_and_the_opponent_cannot_tell():
    kept, dropped = (play(ORDERED, f"take JD, discard {card}") for card in ("9D", "JD"))
    assert view(dropped, 0).hand == view(ORDERED, 0).hand
    assert view(kept, 1) == view(dropped, 1)
