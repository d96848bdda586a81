"""Following suit and winning tricks. Most moves of a game pass through here."""

from __future__ import annotations

from typing import Final

from bowers._core.bits import menu_of
from bowers._core.moves import Move, Play
from bowers._core.native import i64
from bowers._engine.plan import FACE_UP_AREA, HAND_AREA, NO_CARD
from bowers._engine.position import Position

PLAYS: Final = menu_of(Play)


def legal_plays(position: Position) -> tuple[Move, ...]:
    """Return the mover's cards of the suit led, or else all that they can reach."""
    if position.turn:
        cards = position.hand1 | position.face_up1
    else:
        cards = position.hand0 | position.face_up0
    if position.led != NO_CARD:
        suit: i64 = position.ranking.follows[position.led]
        if cards & suit:
            cards &= suit
    return PLAYS.moves(cards)


def fails_to_follow(position: Position, card: i64) -> bool:
    """Tell whether a card in reach leaves the suit led although another could follow."""
    if position.led == NO_CARD:
        return False
    suit: i64 = position.ranking.follows[position.led]
    reach = position.reach(position.turn)
    return reach & suit != 0 and (reach & ~suit) >> card & 1 != 0


def play_card(position: Position, card: i64, must_follow: bool) -> i64:
    """Lead or answer with a card that is within reach, and return who plays next."""
    single: i64 = 1 << card
    if position.hand0 & single:
        position.hand0 ^= single
        source: i64 = HAND_AREA
    elif position.hand1 & single:
        position.hand1 ^= single
        source = HAND_AREA + 1
    elif position.turn:
        position.face_up1 ^= single
        source = FACE_UP_AREA + 1
    else:
        position.face_up0 ^= single
        source = FACE_UP_AREA
    transfers = position.deal.plan.plays[source * 32 + card]
    position.transfers = position.transfers + transfers if position.transfers else transfers
    led = position.led
    if led == NO_CARD:
        position.led = card
        return 1 - position.turn
    suit: i64 = position.ranking.follows[led]
    if must_follow and not suit & single:
        position.lacks |= suit
    better: i64 = position.ranking.beaten_by[led]
    winner = position.turn if better & single else 1 - position.turn
    if winner:
        position.tricks1 += 1
    else:
        position.tricks0 += 1
    position.led = NO_CARD
    # The card underneath stays hidden until the trick ends.
    if position.covers and position.covers & ~(position.face_up0 | position.face_up1):
        position.turn_up()
    return winner
