import random
import re

import bowers
from bowers import FiveCard, Tableau
from bowers.rules import FACE_UP, HAND, STOCK, Phase
from tests.helpers import dealt, each_variant, play, random_hand


def rows(picture):
    return [" ".join(line.split()) for line in str(picture).splitlines()]


def test_view_lists_its_own_cards_and_counts_the_rest():
    state = dealt(FiveCard(), nondealer="AH KS QS TS 9S", dealer="JD 9C TC QC AD", upcard="9H")
    state = play(state, "order-up, discard 9C, play AH, play JD, play AD")
    assert rows(bowers.view(state, 0)) == [
        "five-card, seen by player 0",
        "Score: You 0, Your opponent 0 (to 10) Dealer: Your opponent Trump: hearts (You) "
        "Tricks: You 0, Your opponent 1",
        "Your opponent hand 3 unseen discards 1 unseen",
        "Table stock 13 unseen",
        "You hand KS QS TS 9S",
        "Led AD by your opponent",
        "* a trump",
        "Bids You: Order up hearts",
        "Trick 1 AH JD, led by you and won by your opponent",
        "Moves play KS, play QS, play TS, play 9S",
        "Your turn: play a card.",
    ]
    assert "Player 1 hand 9H* QC TC discards 9C" in rows(bowers.reveal(state))


def test_to_text_has_the_players_names_and_no_seat_numbers():
    state = dealt(FiveCard(), nondealer="AH KS QS TS 9S", dealer="JD 9C TC QC AD", upcard="9H")
    seen = bowers.view(play(state, "order-up, discard 9C, play AH"), 1)
    assert seen.to_text(names=["Mary Ann", "Bo"]).splitlines() == [
        "Score: Mary Ann 0, Bo 0 (to 10)   Dealer: Bo   Trump: hearts (Mary Ann)",
        "Mary Ann  hand 4 unseen",
        "Table     stock 13 unseen",
        "Bo        hand JD* 9H* QC TC AD   discards 9C",
        "Led       AH* by Mary Ann",
        "          * a trump",
        "Your turn: play a card.",
    ]


@each_variant
def test_to_text_never_shows_a_zones_id_or_a_seat_number(variant):
    for state in random_hand(bowers.new_game(variant(), seed=3), random.Random(3)):
        for player in (0, 1):
            assert not re.search(r"(?i)player [01]|\w:[01]", bowers.view(state, player).to_text())


def test_names_in_to_text_cannot_disturb_a_terminal():
    text = bowers.view(dealt(FiveCard()), 0).to_text(names=["A\x1b[2J", "B\nC"])
    assert "\x1b" not in text
    assert "B\\nC" in text


def test_uncovered_card_stays_hidden_until_the_trick_ends():
    state = play(bowers.new_game(Tableau(), decks=[Tableau.deck]), "call C, play QD")
    assert "piles JD/?? --/?? KD/?? AD/??" in str(bowers.view(state, 0))
    assert "piles JD/9C* --/TC* KD/JC* AD/QC*" in str(bowers.reveal(state))
    assert "piles JD/?? TC* KD/?? AD/??" in str(bowers.view(play(state, "play 9H"), 0))


def test_revealed_stock_is_listed_from_the_top():
    deck = FiveCard.deck[::-1]
    assert bowers.reveal(bowers.new_game(FiveCard(), decks=[deck])).zones[STOCK].cards == deck[11:]


def test_passed_out_hand_is_reported():
    state = play(dealt(FiveCard(stick_the_dealer=False)), "pass, pass, pass, pass")
    shown = rows(bowers.view(state, 0))
    assert "Last hand The hand is passed out, and nobody scores." in shown
    assert shown[-1] == "Waiting for a deck."


class LayDown(Phase):
    name = "lay-down"

    def begin(self, table):
        table.move_all(HAND[0], FACE_UP[0])


class Open(Tableau):
    def phases(self):
        return LayDown(), *super().phases()


def test_face_up_cards_outside_the_piles_are_listed_too():
    shown = rows(bowers.view(bowers.new_game(Open(), decks=[Open.deck]), 1))
    assert "Your opponent face-up AH KH TS 9S piles JD/?? QD/?? KD/?? AD/??" in shown
