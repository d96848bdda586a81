import bowers
from bowers import parse_cards, view
from bowers.rules import DISCARDS
from bowers.variants import ExtraHand
from tests.helpers import legal, play

DECK = "9C TC  JH AH  QC 9D TD  KS QS 9S  KH  JD QH AS AC KC  9H TH AD KD QD  JC JS TS"
START = bowers.new_game(ExtraHand(), decks=[DECK])
ORDERED = play(START, "pass, order-up, discard 9S")


def test_a_defender_swaps_and_euchres_the_maker():
    state = play(ORDERED, "swap, keep, play AS, play QS, play AC, play KH, play JH, play QH")
    (result,) = play(state, "play AH, play JD, play KC, play KS").results
    assert (result.maker, result.tricks_won, result.points) == (1, (3, 2), (2, 0))


def test_the_nondealer_and_then_the_dealer_choose_once_trump_is_made():
    called = play(START, "pass, pass, pass, call S")
    turns = [called, play(called, "keep"), play(called, "keep, keep")]
    assert [(state.phase, state.turn) for state in turns] == [("swap", 0), ("swap", 1), ("play", 0)]
    assert legal(turns[0]) == legal(turns[1]) == ["keep", "swap"]


def test_a_swap_gives_up_a_taken_upcard_too():
    dealer = view(play(ORDERED, "keep, swap"), 1)
    assert dealer.hand == parse_cards("QD KD AD 9H TH")
    assert dealer.zones[DISCARDS[1]].cards == parse_cards("JH KH AH 9S QS KS")


def test_the_choice_is_public_and_the_cards_are_not():
    event = view(play(ORDERED, "swap"), 1).events[-1]
    assert event.move == bowers.Swap()
    assert [(transfer.count, transfer.cards) for transfer in event.transfers] == [(5, ()), (5, ())]


def test_a_hand_that_is_not_taken_is_never_seen():
    events = view(play(ORDERED, "keep, keep"), 0).events
    seen = {card for event in events for transfer in event.transfers for card in transfer.cards}
    assert seen == set(parse_cards("9C TC QC 9D TD KH"))
