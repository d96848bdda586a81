"""How the strategy names a decision, and the options that it chooses among.

A decision has two keys. Its *outline* keeps what matters most, so that many decisions share it.
Its *detail* keeps nearly everything. Both forget the names of the side suits, and both fix the
order of the options. An *option* is a bid, or a run of cards that touch: no card that the
opponent may hold ranks between them, so they take the same tricks.

Like the model, this source is also compiled by Numba. Changing a key means training again.
"""

# Compiled by mypyc.
from typing import Final

from bowers._core.bits import size
from bowers._core.native import i64
from bowers.bots._equilibrium.model import (
    BID,
    HAND_BITS,
    JACK,
    NOTHING,
    PASS,
    PICK_UP,
    PLAYING_DECK,
    SPARED,
    STUCK,
    TRUMPS,
    VOID,
    Public,
    lane,
    legal,
    signs_of,
)

MOST_OPTIONS: Final = 6
_OPTION_BITS: Final = 10  # A suit, and a lane.
_OUTLINE_BITS: Final = 31  # The stage and the rest of the context go above these.
_DETAIL_BITS: Final = 47
_CONTEXTS: Final = 2880  # For each stage.
_ACE: Final = 5


def _tabulate_suits(cards: int, depth: int, counted: int) -> list[int]:
    """Describe each way to share a suit, at the index ``mine << 7 | rivals``.

    Rivals are the cards that the opponent may hold. An entry has three fields: a number for
    the outline, then eight bits for the exact order of my cards and the rivals, then eight for
    my lowest run. The outline counts up to ``depth`` rivals above each run, and up to
    ``counted`` in all.
    """
    shares = [(0, 0)]
    for rank in range(cards):
        card = 1 << rank
        shares += [pair for m, r in shares for pair in ((m | card, r), (m, r | card))]
    outlines: dict[tuple[int, ...], int] = {}
    entries = [0] * (1 << 14)
    for mine, rivals in shares:
        outline, order, run, above, touching = [min(size(rivals), counted)], 1, 0, 0, False
        for rank in range(cards - 1, -1, -1):
            if mine >> rank & 1:
                outline.append(NOTHING if touching else min(above, depth))
                order, run = order * 2 + 1, (run if touching else 0) | 1 << rank
                touching = True
            elif rivals >> rank & 1:
                order, above, touching = order * 2, above + 1, False
        number = outlines.setdefault(tuple(outline), len(outlines))
        entries[mine << 7 | rivals] = number << 16 | order << 8 | run
    return entries


_TRUMP_SUITS: Final = _tabulate_suits(7, 3, 7)
_SIDE_SUITS: Final = _tabulate_suits(6, 2, 1)


def situation(public: Public, holding: i64) -> tuple[i64, i64, i64]:
    """Return the outline, the detail and the packed options of the seat whose turn it is."""
    if public.stage <= STUCK:
        return _bidding(public, holding)
    return _playing(public, holding)


def count_options(options: i64) -> i64:
    """Return how many options are packed in a number."""
    count: i64 = 1
    while options >> _OPTION_BITS * count:
        count += 1
    return count


def option_moves(public: Public, options: i64, index: i64) -> i64:
    """Return the moves of an option, among which the bot chooses evenly so as to reveal least."""
    option = options >> _OPTION_BITS * index
    moves = (option & 0xFF) << 8 * (option >> 8 & 3)
    upcard: i64 = 1 << public.upcard
    # The opponent knows of the upcard already, so playing that reveals nothing.
    return upcard if moves & upcard else moves


def _with_option(options: i64, suit: i64, moves: i64) -> i64:
    return options << _OPTION_BITS | suit << 8 | moves


def _bidding_outline(cards: i64) -> i64:
    """Keep a suit's ace, king and jack, and count the rest."""
    return (cards >> 4) << 3 | cards & 1 << JACK | size(cards & 0b1011)


def _bidding(public: Public, hand: i64) -> tuple[i64, i64, i64]:
    first = _bidding_outline(lane(hand, 1)) << 8 | lane(hand, 1) << 2 | 1
    second = _bidding_outline(lane(hand, 2)) << 8 | lane(hand, 2) << 2 | 2
    first, second = max(first, second), min(first, second)

    upcard: i64 = public.upcard
    outline = upcard if upcard in (JACK, _ACE) else 0
    outline = outline << 10 | _bidding_outline(lane(hand, 0)) << 5 | _bidding_outline(lane(hand, 3))
    outline = outline << 10 | (first >> 8) << 5 | second >> 8
    detail = upcard << 12 | lane(hand, 0) << 6 | lane(hand, 3)
    detail = detail << 12 | (first >> 2 & 63) << 6 | second >> 2 & 63

    if public.stage <= PICK_UP:
        options = _with_option(0, 0, 1 << BID)
    else:
        options = _with_option(0, 3, 1 << BID)
        options = _with_option(_with_option(options, first & 3, 1 << BID), second & 3, 1 << BID)
    if public.stage != STUCK:
        options = _with_option(options, PASS >> 3, 1 << (PASS & 7))
    context: i64 = public.stage * _CONTEXTS
    return context << _OUTLINE_BITS | outline, context << _DETAIL_BITS | detail, options


def _rivals(public: Public, holding: i64) -> i64:
    """Return the cards that the opponent may hold, and any that they have just led."""
    gone: i64 = public.gone
    signs: i64 = public.signs
    void_lanes = (signs >> 4 * (1 - public.turn) & VOID * 0x01010101) // VOID * 0xFF
    rivals = PLAYING_DECK & ~(gone | holding | holding >> 32 | void_lanes)
    return rivals if public.led == NOTHING else rivals | 1 << public.led


def _side_suit(public: Public, hand: i64, rivals: i64, suit: i64) -> i64:
    """Describe a side suit by a number that sorts it among the others, with a led suit first.

    Its fields are whether it was led, seven bits of outline, ten of detail, and the suit.
    """
    mine, theirs = lane(hand, suit), lane(rivals, suit)
    entry: i64 = _SIDE_SUITS[mine << 7 | theirs]
    history: i64 = 0
    if mine and theirs:
        turned_down = public.trump == suit
        history = (signs_of(public, 1 - public.turn, suit) & 3) << 1 | int(turned_down)
    was_led = public.led >> 3 == suit
    return int(was_led) << 19 | (entry >> 16) << 12 | (entry >> 8 & 127) << 5 | history << 2 | suit


def _playing(public: Public, holding: i64) -> tuple[i64, i64, i64]:
    hand, rivals = holding & HAND_BITS, _rivals(public, holding)
    seat: i64 = public.turn
    led: i64 = public.led
    upcard: i64 = public.upcard
    trump_signs = signs_of(public, 1 - seat, 0)
    live_trumps = (hand | rivals) & TRUMPS
    upcard_place = size(live_trumps >> upcard) if live_trumps >> upcard & 1 else 0
    lead_kind: i64 = 0
    lead_place: i64 = 0
    winners: i64 = 0
    if led != NOTHING:
        lead_kind = 1 if led < 8 else 2
        lead_place = size(lane(rivals, led >> 3) >> (led & 7))
        winners = size(lane(hand, led >> 3) >> (led & 7))

    context: i64 = public.stage * 2 + seat
    context = context * 2 + int(seat == public.maker)
    context = context * 2 + int(public.trump == 0)
    context = context * 5 + public.made
    context = (context * 3 + lead_kind) * 6 + winners
    context = context * 2 + int(trump_signs & SPARED != 0 and rivals & TRUMPS != 0)
    context = context * 2 + (rivals >> upcard & 1 if upcard_place else 0)

    trumps: i64 = _TRUMP_SUITS[lane(hand, 0) << 7 | lane(rivals, 0)]
    outline = trumps >> 16
    detail = (int(public.trump == 3) << 3 | lead_place) << 8 | trumps >> 8 & 0xFF
    detail = (detail << 3 | upcard_place) << 2 | (trump_signs & 3 if rivals & TRUMPS else 0)

    one = _side_suit(public, hand, rivals, 1)
    two = _side_suit(public, hand, rivals, 2)
    three = _side_suit(public, hand, rivals, 3)
    high, low = max(one, two), min(one, two)
    first, last = max(high, three), min(low, three)
    playable = legal(public, holding)
    options = _with_runs(0, playable, rivals, 0)
    for side in (first, one + two + three - first - last, last):
        outline = outline << 7 | side >> 12 & 127
        detail = detail << 10 | side >> 2 & 1023
        options = _with_runs(options, playable, rivals, side & 3)
    return context << _OUTLINE_BITS | outline, context << _DETAIL_BITS | detail, options


def _with_runs(options: i64, playable: i64, rivals: i64, suit: i64) -> i64:
    """Add an option for each run of one suit."""
    cards = lane(playable, suit)
    while cards:
        run: i64 = _TRUMP_SUITS[cards << 7 | lane(rivals, suit)] & 0xFF
        options = _with_option(options, suit, run)
        cards ^= run
    return options
