"""One hand of five-card, with stick-the-dealer, on bare numbers.

The bot follows a hand with this model. The tools in ``tools/equilibrium`` compile this same
source with Numba to train and measure the strategy, so it keeps to integers and plain functions.

Seat 0 is the nondealer and seat 1 the dealer. A card is ``8 * suit + rank``, and a set of cards
is a mask with a *lane* of eight bits for each suit. In the bidding, suit 0 is the upcard's,
suit 3 is the other of its colour, and ranks count from the nine. Once trump is made, suit 0 is
trump, and the bowers move to the top of its lane. A move is a card, or one of the spare numbers.

A *holding* is all that one seat knows in private: its hand, with its discard 32 bits higher.
"""

# Compiled by mypyc.
from typing import Final, NamedTuple

from bowers._core.native import i64

# The stages of a hand.
ORDER: Final = 1
PICK_UP: Final = 2
CALL: Final = 3
STUCK: Final = 4
DISCARD: Final = 5
PLAY: Final = 6

PASS: Final = 30
BID: Final = 7
"""The move ``8 * suit + BID`` makes that suit trump."""

NOTHING: Final = -1
TRUMPS: Final = 0x7F
HAND_BITS: Final = 0xFFFFFFFF
BIDDING_DECK: Final = 0x3F3F3F3F
PLAYING_DECK: Final = 0x3B3F3F7F
JACK: Final = 2

# Signs are what a seat's play has shown of a suit. The last of the first three replaces the rest.
OPENED: Final = 1
LOST: Final = 2
WON: Final = 3
VOID: Final = 4
SPARED: Final = 8
"""In the trump suit only: the seat could not follow a side suit, and did not trump it."""


class Public(NamedTuple):
    """What both seats know of a hand.

    Attributes:
        stage: One of the stages, from ``ORDER`` to ``PLAY``.
        turn: The seat to move.
        upcard: The upcard, wherever it is now.
        maker: The seat that made trump.
        trump: The suit that was made trump, as it was numbered in the bidding.
        gone: The cards that have been played or turned down.
        led: The card that awaits an answer.
        made: The maker's tricks.
        lost: The defender's tricks.
        signs: Four bits for each seat, in the lane of each suit.
    """

    stage: int
    turn: int
    upcard: int
    maker: int
    trump: int
    gone: int
    led: int
    made: int
    lost: int
    signs: int


def opening(upcard: i64) -> Public:
    """Return a hand in which nobody has bid."""
    return Public(ORDER, 0, upcard, NOTHING, NOTHING, 0, NOTHING, 0, 0, 0)


def lane(cards: i64, suit: i64) -> i64:
    """Return the part of a mask that belongs to one suit."""
    return cards >> 8 * suit & 0xFF


def promote(cards: i64, trump: i64) -> i64:
    """Renumber cards from the bidding for the play."""
    trumps, mates = lane(cards, trump), lane(cards, trump ^ 3)
    bowers = (trumps >> JACK & 1) << 6 | (mates >> JACK & 1) << 5
    others = lane(cards, trump ^ 1) << 8 | lane(cards, trump ^ 2) << 16
    return bowers | (trumps >> 3) << 2 | trumps & 3 | others | (mates & ~(1 << JACK)) << 24


def promote_card(card: i64, trump: i64) -> i64:
    """Renumber one card from the bidding for the play."""
    suit, rank = card >> 3 ^ trump, card & 7
    if rank == JACK and suit == 3:
        return 5
    if rank >= JACK and suit == 0:
        return 6 if rank == JACK else rank - 1
    return 8 * suit + rank


def legal(public: Public, holding: i64) -> i64:
    """Return the set of moves open to the seat whose turn it is."""
    if public.stage <= PICK_UP:
        return 1 << PASS | 1 << BID
    if public.stage <= STUCK:
        calls: i64 = 0x80808000
        return calls if public.stage == STUCK else calls | 1 << PASS
    led: i64 = public.led
    following = 0 if led == NOTHING else holding & 0xFF << (led & ~7)
    return following if following else holding & HAND_BITS


def beats(card: i64, led: i64) -> bool:
    """Whether an answer takes the trick."""
    return card > led if card >> 3 == led >> 3 else card < 8


def signs_of(public: Public, seat: i64, suit: i64) -> i64:
    """Return what a seat has shown of a suit."""
    return lane(public.signs, suit) >> 4 * seat & 15


def _noted(signs: i64, seat: i64, card: i64, sign: i64) -> i64:
    shift = (card & ~7) + 4 * seat
    return signs & ~(3 << shift) | sign << shift


def public_after(public: Public, move: i64) -> Public:
    """Return what both seats know after a move. Which card is discarded makes no difference."""
    stage, turn, upcard, maker, trump, gone, led, made, lost, signs = public
    if move == PASS:
        stage, turn = stage + 1, 1 - turn
    elif stage <= STUCK:
        maker, trump = turn, move >> 3
        upcard = promote_card(upcard, trump)
        stage, turn, gone = (PLAY, 0, 1 << upcard) if trump else (DISCARD, 1, 0)
    elif stage == DISCARD:
        stage, turn = PLAY, 0
    elif led == NOTHING:
        turn, gone, led = 1 - turn, gone | 1 << move, move
    else:
        wins = beats(move, led)
        signs = _noted(_noted(signs, 1 - turn, led, OPENED), turn, move, WON if wins else LOST)
        if move >> 3 != led >> 3:
            signs |= VOID << (led & ~7) + 4 * turn
            if not wins and led >= 8:
                signs |= SPARED << 4 * turn
        turn, gone, led = turn if wins else 1 - turn, gone | 1 << move, NOTHING
        made, lost = (made + 1, lost) if turn == maker else (made, lost + 1)
    return Public(stage, turn, upcard, maker, trump, gone, led, made, lost, signs)


def holding_after(public: Public, seat: i64, holding: i64, move: i64) -> i64:
    """Return a seat's holding after either seat's move. ``public`` is from before the move."""
    if move == PASS:
        return holding
    if public.stage <= STUCK:
        if move == BID and seat == 1:
            holding |= 1 << public.upcard
        return promote(holding, move >> 3)
    if seat != public.turn:
        return holding
    if public.stage == DISCARD:
        holding |= 1 << 32 + move
    return holding ^ 1 << move


def margin(public: Public, seat: i64) -> i64:
    """Return a seat's points less the other's, or 0 while a trick can still change them."""
    points: i64 = 0
    if public.lost >= 3:
        points = -2
    elif public.made == 5:
        points = 2
    elif public.made >= 3 and public.lost:
        points = 1
    return points if seat == public.maker else -points
