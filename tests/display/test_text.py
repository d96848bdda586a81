import bowers
from bowers import FiveCard, Tableau
from bowers.rules import FACE_UP, HAND, STOCK, Phase
from tests.helpers import dealt, play


def rows(picture):
    return [" ".join(line.split()) for line in str(picture).splitlines()]


def test_view_lists_its_own_cards_and_counts_the_rest():
    state = dealt(FiveCard(), nondealer="AH KS QS TS 9S", dealer="JD 9C TC QC AD", upcard="9H")
    state = play(state, "order-up, discard 9C, play AH, play JD, play AD")
    assert rows(bowers.view(state, 0)) == [
        "five-card, seen by player 0",
        "scores 0-0, playing to 10",
        "dealer player 1",
        "maker player 0",
        "trump hearts",
        "hand:0 KS QS TS 9S",
        "hand:1 3 unseen",
        "discards:1 1 unseen",
        "stock 13 unseen",
        "bids 0: order-up",
        "trick 1 AH JD, led by 0, won by 1",
        "trick 2 AD, led by 1",
        "to move player 0, in the play phase",
        "legal play KS, play QS, play TS, play 9S",
        "key * a trump",
    ]
    assert {"hand:1 9H* QC TC", "discards:1 9C"} < set(rows(bowers.reveal(state)))


def test_uncovered_card_stays_hidden_until_the_trick_ends():
    state = play(bowers.new_game(Tableau(), decks=[Tableau.deck]), "call C, play QD")
    assert "piles:0 JD/?? --/?? KD/?? AD/??" in rows(bowers.view(state, 0))
    assert "piles:0 JD/9C* --/TC* KD/JC* AD/QC*" in rows(bowers.reveal(state))
    assert "piles:0 JD/?? TC* KD/?? AD/??" in rows(bowers.view(play(state, "play 9H"), 0))


def test_revealed_stock_is_listed_from_the_top():
    deck = FiveCard.deck[::-1]
    assert bowers.reveal(bowers.new_game(FiveCard(), decks=[deck])).zones[STOCK].cards == deck[11:]


def test_passed_out_hand_is_reported():
    state = play(dealt(FiveCard(stick_the_dealer=False)), "pass, pass, pass, pass")
    shown = rows(bowers.view(state, 0))
    assert {"last hand passed-out, tricks 0-0, points 0-0", "game awaits a deck"} < set(shown)


class LayDown(Phase):
    name = "lay-down"

    def begin(self, table):
        table.move_all(HAND[0], FACE_UP[0])


class Open(Tableau):
    def phases(self):
        return LayDown(), *super().phases()


def test_face_up_cards_outside_the_piles_are_listed_too():
    shown = rows(bowers.view(bowers.new_game(Open(), decks=[Open.deck]), 1))
    assert {"face-up:0 AH KH TS 9S", "piles:0 JD/?? QD/?? KD/?? AD/??"} < set(shown)
