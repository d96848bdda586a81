"""Which card to try first, with every hand in sight."""

# Compiled by mypyc.
from typing import Final

from bowers._core.bits import CARD_COUNT, NO_CARD, Numbered, bit, size
from bowers._core.moves import Move, Play
from bowers._core.native import i64
from bowers._engine.position import Position

_PLAY: Final[object] = Play  # Compiled, a constant is quicker to find than an imported name.
_SUCCEEDS: Final = 2 * CARD_COUNT  # It outweighs any difference in the strength of two cards.
_FIRST: Final = 4 * CARD_COUNT
_LAST: Final = -4 * CARD_COUNT
_INDEX_BITS: Final = 20


def best_first(position: Position, wants_trick: bool, favourite: Move | None) -> list[Move]:
    """Sort the legal moves for a player who wants to take this trick, or to lose it."""
    legal = position.legal
    ranks: list[int] = []
    for index in range(len(legal)):
        move = legal[index]
        appeal: i64 = _LAST
        if move is favourite:
            appeal = _FIRST
        elif type(move) is _PLAY:
            appeal = _appeal(position, _card(move), wants_trick)
        ranks.append(_FIRST - appeal << _INDEX_BITS | index)
    ranks.sort()
    return [legal[rank & (1 << _INDEX_BITS) - 1] for rank in ranks]


def _appeal(position: Position, card: i64, wants_trick: bool) -> i64:
    """Win cheaply or else throw a low card. To lose, shed the highest card that does lose."""
    ranking = position.ranking
    better: i64 = ranking.beaten_by[card]
    weakness = size(better)
    if position.led != NO_CARD:
        winners: i64 = ranking.beaten_by[position.led]
        succeeds = (winners >> card & 1 != 0) == wants_trick
        return (_SUCCEEDS if succeeds else 0) + (weakness if wants_trick else -weakness)
    theirs = position.reach(1 - position.turn)
    suit: i64 = ranking.follows[card]
    answers = theirs & suit or theirs
    if wants_trick:
        return weakness if answers & better else _SUCCEEDS + weakness
    return weakness if answers & ~better else _SUCCEEDS - weakness


def without_equals(position: Position, moves: list[Move]) -> list[Move]:
    """Keep the first of any plays that no other card in the hand can tell apart.

    That is sound only in ordinary trick play, where nothing but the number of tricks scores.
    """
    plain = position.reach(position.turn) & ~position.covering
    others = (position.reach0 | position.reach1 | _covered(position)) & ~plain
    if position.led != NO_CARD:
        others |= bit(position.led)
    kept: list[Move] = []
    for move in moves:
        for earlier in kept:
            if _are_equal(position, _card(move), _card(earlier), plain, others):
                break
        else:
            kept.append(move)
    return kept


def _are_equal(position: Position, one: i64, two: i64, plain: i64, others: i64) -> bool:
    suit: i64 = position.ranking.follows[one]
    above_one: i64 = position.ranking.beaten_by[one]
    above_two: i64 = position.ranking.beaten_by[two]
    both = bit(one) | bit(two)
    return both & suit & plain == both and not (above_one ^ above_two) & others


def _covered(position: Position) -> i64:
    cards: i64 = 0
    deal = position.deal
    for pile in deal.plan.covers[deal.dealer]:
        if not position.drawn & pile.bit:
            cards |= bit(deal.deck[pile.place])
    return cards


def _card(move: Move) -> i64:
    card: Numbered = move  # type: ignore[assignment]
    return card._number
