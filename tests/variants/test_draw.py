import pytest

import bowers
from bowers import parse_cards, view
from bowers.rules import Points, deck_from
from bowers.variants import Draw
from tests.helpers import legal, play

DECK = "9C TC  JH AH  QC 9D TD  KS QS 9S  KH  JD QH AS AC KC 9H TH AD KD QD JC JS TS"
ORDERED = play(bowers.new_game(Draw(), decks=[DECK]), "pass, order-up, discard 9S")
ALL_FIVE = "discard 9C, discard TC, discard QC, discard 9D, discard TD"


def test_each_player_draws_two_and_the_maker_takes_four_tricks():
    state = play(ORDERED, "discard 9D, discard TD, draw, discard KS, discard QS, draw")
    assert view(state, 0).hand == parse_cards("9C TC QC JD QH")
    assert view(state, 1).hand == parse_cards("AC JH KH AH AS")
    state = play(state, "play 9C, play AC, play JH, play QH, play AH, play JD, play QC, play KH")
    (result,) = play(state, "play AS, play TC").results
    assert (result.maker, result.tricks_won, result.points) == (1, (1, 4), (0, 1))


def test_draw_is_said_even_after_no_discard():
    state = play(ORDERED, "draw")
    assert (state.phase, state.turn) == ("draw", 1)
    assert view(state, 0).hand == view(ORDERED, 0).hand


def test_draw_is_said_even_after_five_discards():
    state = play(ORDERED, ALL_FIVE)
    assert (state.turn, legal(state)) == (0, ["draw"])


def test_both_players_may_exchange_their_whole_hands():
    dealer = "discard JH, discard AH, discard KH, discard KS, discard QS"
    state = play(ORDERED, f"{ALL_FIVE}, draw, {dealer}, draw")
    assert view(state, 0).hand == parse_cards("KC AC JD QH AS")
    assert view(state, 1).hand == parse_cards("QD KD AD 9H TH")
    assert (state.phase, state.turn) == ("play", 0)


def test_counts_are_public_and_cards_are_not():
    def dealer_sees(moves):
        return view(play(ORDERED, moves), 1)

    assert dealer_sees("discard 9C, draw") == dealer_sees("discard TD, draw")
    assert dealer_sees("discard 9C, draw") != dealer_sees("discard 9C, discard TD, draw")


def test_a_stock_that_could_run_out_is_refused_when_the_ruleset_is_made():
    class Short(Draw):
        deck = deck_from(bowers.Rank.TEN)

    with pytest.raises(bowers.RulesetError, match="may draw 10 cards from a stock of 9"):
        Short()


def test_a_house_rule_with_four_tricks_draws_back_to_four():
    class Four(Draw):
        layout = bowers.variants.ReducedDeck.layout
        tricks = 4
        scoring = {3: Points(maker=1), 0: Points(defender=2)}

    state = play(bowers.new_game(Four(), decks=[DECK]), "pass, pass, call H, discard 9C, draw")
    assert view(state, 0).hand == parse_cards("TC QC 9D 9S")
