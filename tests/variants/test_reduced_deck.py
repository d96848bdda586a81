import pytest

import bowers
from bowers.variants import ReducedDeck
from tests.helpers import play

DECK = "JS JC  AS KH  AH QD  KD AC  QS  QC KC JD AD JH QH KS"


def test_each_player_gets_two_cards_and_then_two_more():
    state = bowers.new_game(ReducedDeck(), decks=[DECK])
    assert bowers.view(state, 0).hand == bowers.parse_cards("JC QD AH JS")
    assert bowers.view(state, 1).hand == bowers.parse_cards("AC KD KH AS")
    assert str(bowers.view(state, 0).upcard) == "QS"


@pytest.mark.parametrize(
    ("discard", "cards", "tricks", "points"),
    [
        ("KD", "JS QS  JC AS  AH KH  QD AC", (4, 0), (2, 0)),
        ("AC", "JS QS  JC AS  AH KH  QD KD", (3, 1), (1, 0)),
        ("KH", "AH QS  KD QD  AC JC  JS AS", (2, 2), (0, 2)),
    ],
    ids=["four score 2", "three score 1", "two are euchred"],
)
def test_the_maker_needs_three_of_four_tricks(discard, cards, tricks, points):
    state = play(bowers.new_game(ReducedDeck(), decks=[DECK]), f"order-up, discard {discard}")
    (result,) = play(state, ",".join(f"play {card}" for card in cards.split())).results
    assert (result.tricks_won, result.points) == (tricks, points)
