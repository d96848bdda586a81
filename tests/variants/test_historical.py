import bowers
from bowers.variants import Historical
from tests.helpers import legal, play

DECK = """
    JH 7H  8H JD  8C AS 7D  7C KS 8D  9H
    9C TC JC QC KC AC  9D TD QD KD AD  TH QH KH AH  7S 8S 9S TS JS QS
"""
HAND = """order-up, discard 8D,
    play 8C, play 7C, play AS, play KS, play 7D, play 8H, play JD, play JH, play 7H, play 9H"""


def start(scores=(0, 0), **settings):
    return bowers.new_game(Historical(**settings), decks=[DECK], scores=scores)


def test_a_hand_with_sevens_and_eights():
    (result,) = play(start(), HAND).results
    assert (result.maker, result.tricks_won, result.points) == (0, (3, 2), (1, 0))


def test_five_points_win():
    assert not play(start(scores=(3, 4)), HAND).is_over
    assert play(start(scores=(4, 4)), HAND).winner == 0


def test_the_dealer_may_pass_the_hand_out():
    (result,) = play(start(), "pass, pass, pass, pass").results
    assert (result.ending, result.points) == ("passed-out", (0, 0))


def test_the_dealer_can_still_be_stuck():
    state = play(start(stick_the_dealer=True), "pass, pass, pass")
    assert legal(state) == ["call C", "call D", "call S"]
