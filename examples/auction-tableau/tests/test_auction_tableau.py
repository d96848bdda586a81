"""These tests need the plug-in to be installed, since some find it by name."""

import random

import pytest
from auction_tableau import AuctionTableau, Bid

import bowers
from bowers.bots import ExpertBot
from bowers.testing import check_ruleset

DECK = """
    9C TC JC QC   QS KS KC AC
    QH TH 9H AS   AD 9S TS JS
    JH JD AH KH   9D TD QD KD
"""
# With hearts as trump, the nondealer cashes seven trumps and an ace, and loses the rest.
PLAYS = "JH 9D  JD TD  AH QD  KH KD  QH AD  TH 9S  9H TS  AS JS  9C KC  AC TC  QS JC  KS QC"


def after(*moves, **settings):
    state = bowers.new_game(AuctionTableau(**settings), decks=[DECK])
    for move in moves:
        state = bowers.apply(state, move)
    return state


def legal(state):
    return ", ".join(map(str, bowers.legal_moves(state)))


@pytest.mark.parametrize(
    ("bids", "maker", "points"),
    [
        (["bid 7", "pass"], 0, (8, 4)),
        (["bid 8", "pass"], 0, (8, 4)),
        (["bid 9", "pass"], 0, (0, 12)),
        (["bid 7", "bid 8"], 1, (12, 0)),
        (["pass", "bid 7"], 1, (12, 0)),
    ],
)
def test_the_maker_must_take_the_bid(bids, maker, points):
    assert after(*bids).turn == maker
    (result,) = after(*bids, "call H", *(f"play {card}" for card in PLAYS.split())).results
    assert (result.maker, result.tricks_won, result.points) == (maker, (8, 4), points)


def test_the_dealer_must_bid_higher_or_pass():
    assert legal(after()) == "pass, bid 7, bid 8, bid 9, bid 10, bid 11, bid 12"
    assert legal(after("bid 10")) == "pass, bid 11, bid 12"
    assert legal(after("bid 12")) == "pass"


def test_a_stuck_dealer_must_bid():
    assert legal(after("pass")) == "bid 7, bid 8, bid 9, bid 10, bid 11, bid 12"


def test_a_dealer_who_is_not_stuck_may_pass_the_hand_out():
    (result,) = after("pass", "pass", stick_the_dealer=False).results
    assert (result.ending, result.points) == ("passed-out", (0, 0))


def test_the_maker_must_call_a_suit():
    assert legal(after("bid 7", "pass")) == "call C, call D, call H, call S"


def test_a_bid_is_read_as_people_type_it():
    assert bowers.parse_move(" BID  8", rules=AuctionTableau()) == Bid(8)


@pytest.mark.parametrize("flipped", [False, True])
def test_the_promises_are_kept(flipped):
    rules = AuctionTableau(stick_the_dealer=not flipped, illegal_play_penalty=flipped)
    check_ruleset(rules, games=1)


def test_a_whole_game_is_reloaded_by_name():
    rng = random.Random(0)
    state = bowers.new_game(bowers.find_ruleset("auction-tableau")(), seed=0)
    while not state.is_over:
        state = bowers.apply(state, rng.choice(bowers.legal_moves(state)))
    loaded = bowers.loads(bowers.dumps(state))
    assert (loaded, loaded.rules) == (state, AuctionTableau())
    assert loaded.scores[loaded.winner] >= 31


def test_the_expert_does_not_count_on_being_outbid():
    # Nobody who reads the scoring would bid twelve over this, and it has no hope.
    seen = bowers.view(bowers.new_game(AuctionTableau(), seed=7), 0)
    analysis = ExpertBot(effort=3).analyse(seen, random.Random(1))
    assert analysis[Bid(11)].points < -6
