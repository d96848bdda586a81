"""Mixes, which say how often to take each option, and a rule of thumb for a situation with none.

A mix gives each option so many of ``PARTS`` parts, in four bits. Like the model, this source is
also compiled by Numba.
"""

# Compiled by mypyc.
from typing import Final

from bowers._core.bits import lowest, size
from bowers._core.native import i64
from bowers.bots._equilibrium.model import (
    DISCARD,
    NOTHING,
    PASS,
    STUCK,
    TRUMPS,
    Public,
    beats,
    holding_after,
)
from bowers.bots._equilibrium.situation import count_options, option_moves

PARTS: Final = 6
PART_BITS: Final = 4


def parts_of(mix: i64, index: i64) -> i64:
    """Return the parts that a mix gives to one option."""
    return mix >> PART_BITS * index & 15


def rule_of_thumb(public: Public, holding: i64, options: i64) -> i64:
    """Return a mix of the one option that a beginner would take."""
    best: i64 = 0
    best_appeal: i64 = -1000
    index: i64 = 0
    while index < count_options(options):
        appeal = _appeal(public, holding, lowest(option_moves(public, options, index)))
        if appeal > best_appeal:
            best, best_appeal = index, appeal
        index += 1
    return PARTS << PART_BITS * best


def _appeal(public: Public, holding: i64, move: i64) -> i64:
    """Bid with three trumps, lead the best card, win cheaply, or else part with the worst."""
    if public.stage <= STUCK:
        if move == PASS:
            return 5
        return 2 * size(holding_after(public, public.turn, holding, move) & TRUMPS)
    worth = move + 8 if move < 8 else move & 7
    if public.led == NOTHING:
        return -worth if public.stage == DISCARD else worth
    return 16 - worth if beats(move, public.led) else -worth
