import random

import pytest

import bowers
from bowers import parse_cards, view
from bowers.testing import check_ruleset
from tests.helpers import dealt, legal, play
from tests.plugins import stretching


def start(variant):
    cards = {"nondealer": "JH JD AH 9S TC", "dealer": "9H AS KS AC 9D", "upcard": "KH"}
    return dealt(variant(), stock="QD KD", **cards)


def ordered(variant):
    return play(start(variant), "order-up, discard 9D")


@pytest.mark.parametrize("variant", stretching.STRETCHING, ids=lambda cls: cls.name)
def test_a_sound_plug_in_raises_no_alarm(variant):
    check_ruleset(variant(stick_the_dealer=False, illegal_play_penalty=True, target=4), games=1)


def test_a_card_drawn_after_a_void_may_be_of_that_suit():
    state = play(ordered(stretching.DrawAfterTricks), "play 9S, play KS")
    assert bowers.parse_card("QD") in view(state, 1).hand
    seen, rng = view(play(state, "play AS, play TC"), 1), random.Random(0)
    hands = [view(bowers.sample(seen, rng), 0).hand for _ in range(60)]
    assert {sum(card.suit is bowers.Suit.SPADES for card in hand) for hand in hands} == {0, 1}


def test_a_card_given_away_is_known_to_be_in_the_other_hand():
    seen, rng = view(play(ordered(stretching.PassACard), "give JH"), 0), random.Random(0)
    for _ in range(10):
        assert bowers.parse_card("JH") in view(bowers.sample(seen, rng), 1).hand


def test_without_trump_a_jack_follows_its_printed_suit():
    state = play(start(stretching.NoTrump), "pass, pass, no-trump, play JD")
    assert (state.trump, legal(state)) == (None, ["play 9D"])


def test_play_without_following_suit_shows_no_void():
    state = play(ordered(stretching.NoFollowing), "play JH, play AC")
    assert (state.tricks_won, view(state, 0).events[-1].lacks) == ((1, 0), ())


def test_a_plug_in_move_hides_its_card_until_it_is_shown():
    state = play(ordered(stretching.SecretStake), "stake TC")
    assert str(view(state, 1).events[-1].move) == "stake ??"
    transfers = view(play(state, "stake AS"), 1).events[-1].transfers
    assert parse_cards("TC") in [transfer.cards for transfer in transfers]


def test_a_score_below_zero_is_saved_and_sent():
    state = play(start(stretching.SetBack), "pass, order-up, discard 9D, play JH, play 9H")
    state = play(state, "play JD, play KH, play AH, play AC, play TC, play KS, play 9S, play AS")
    seen = view(state, 0)
    assert bowers.loads(bowers.dumps(state), rules=state.rules).scores == (0, -5)
    assert bowers.View.from_json(seen.to_json(), rules=state.rules) == seen
