"""Following suit and winning tricks. Most moves of a game pass through here."""

from __future__ import annotations

from typing import Final

from bowers._core.bits import menu_of
from bowers._core.moves import Move, Play
from bowers._core.native import i64
from bowers._engine.plan import NO_CARD
from bowers._engine.position import Position
from bowers._engine.singles import SINGLES

PLAYS: Final = menu_of(Play)


def legal_plays(position: Position) -> tuple[Move, ...]:
    """Return the mover's cards of the suit led, or else all that they can reach."""
    cards = position.reach1 if position.turn else position.reach0
    if position.led != NO_CARD:
        suit: i64 = position.ranking.follows[position.led]
        cards = cards & suit or cards
    return PLAYS.moves(cards)


def fails_to_follow(position: Position, card: i64) -> bool:
    """Tell whether a card in reach leaves the suit led although another could follow."""
    if position.led == NO_CARD:
        return False
    suit: i64 = position.ranking.follows[position.led]
    reach = position.reach(position.turn)
    return reach & suit != 0 and (reach & ~suit) >> card & 1 != 0


def play_card(position: Position, card: i64, must_follow: bool) -> i64:
    """Lead or answer with a card in reach. Return who plays next, and list their plays."""
    single = SINGLES[card]
    player = position.turn
    face_up = position.face_up and position.face_up & single.bit
    if player:
        position.reach1 ^= single.bit
        entry = single.played_face_up1 if face_up else single.played1
    else:
        position.reach0 ^= single.bit
        entry = single.played_face_up0 if face_up else single.played0
    if face_up:
        position.face_up ^= face_up
    position.transfers = position.transfers + entry if position.transfers else entry

    led = position.led
    if led == NO_CARD:
        position.led = card
        suit: i64 = position.ranking.follows[card]
        answers = position.reach0 if player else position.reach1
        position.legal = PLAYS.moves(answers & suit or answers)
        return 1 - player

    position.led = NO_CARD
    suit = position.ranking.follows[led]
    if must_follow and not suit & single.bit:
        position.lacks |= suit
    # The card underneath stays hidden until the trick ends.
    if position.covers and position.covers & position.face_up != position.covers:
        position.turn_up()
    better: i64 = position.ranking.beaten_by[led]
    winner = player if better & single.bit else 1 - player
    if winner:
        position.tricks1 += 1
        position.legal = PLAYS.moves(position.reach1)
    else:
        position.tricks0 += 1
        position.legal = PLAYS.moves(position.reach0)
    return winner
