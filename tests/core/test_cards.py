import copy
import pickle

import pytest

from bowers import Card, Rank, Suit, parse_card, parse_cards
from bowers.rules import deck_from


def test_a_card_is_written_rank_then_suit():
    assert str(Card(Rank.TEN, Suit.SPADES)) == "TS"
    assert repr(Card(Rank.NINE, Suit.CLUBS)) == "<Card 9C>"


def test_ranks_run_from_seven_to_ace():
    assert "".join(map(str, sorted(set(Rank)))) == "789TJQKA"
    assert repr(Rank.ACE) == "Rank.ACE"


@pytest.mark.parametrize(
    ("suit", "letter", "symbol", "is_red", "partner"),
    [
        (Suit.CLUBS, "C", "♣", False, Suit.SPADES),
        (Suit.DIAMONDS, "D", "♦", True, Suit.HEARTS),
        (Suit.HEARTS, "H", "♥", True, Suit.DIAMONDS),
        (Suit.SPADES, "S", "♠", False, Suit.CLUBS),
    ],
)
def test_a_suit_has_a_letter_a_symbol_and_a_colour(suit, letter, symbol, is_red, partner):
    assert (str(suit), suit.symbol) == (letter, symbol)
    assert (suit.is_red, suit.same_colour) == (is_red, partner)


def test_cards_sort_by_suit_and_then_printed_rank():
    assert tuple(sorted(parse_cards("7S AH JH TD AC 9C"))) == parse_cards("9C AC TD JH AH 7S")


def test_cards_are_equal_by_value():
    card = Card(Rank.JACK, Suit.HEARTS)
    twins = [parse_card("JH"), copy.deepcopy(card), pickle.loads(pickle.dumps(card))]
    assert {card, *twins} == {card}
    assert card != parse_card("JD")
    assert card != "JH"


def test_a_card_cannot_be_changed():
    with pytest.raises(AttributeError):
        parse_card("JH").suit = Suit.CLUBS


@pytest.mark.parametrize("value", [Rank.NINE, parse_card("9C")])
def test_cards_and_ranks_are_not_numbers(value):
    with pytest.raises(TypeError):
        sorted([10, value])


@pytest.mark.parametrize("parts", [("J", "H"), (11, Suit.HEARTS), (Suit.HEARTS, Rank.JACK)])
def test_a_card_is_made_of_a_rank_and_a_suit(parts):
    with pytest.raises(TypeError, match="parse_card reads text"):
        Card(*parts)


def test_a_deck_runs_from_a_rank_to_the_ace():
    assert deck_from(Rank.KING) == parse_cards("KC AC KD AD KH AH KS AS")
    with pytest.raises(TypeError, match=r"Rank\.NINE, not 9"):
        deck_from(9)
