"""Playing to tricks, and discarding. Most moves of a game pass through here."""

# Compiled by mypyc.
from typing import Final

from bowers._core.bits import NO_CARD, size
from bowers._core.masks import menu_of
from bowers._core.moves import Discard, Move, Play
from bowers._core.native import i64
from bowers._engine.log import BY_CARD
from bowers._engine.position import Position
from bowers._engine.slots import COVERED_SLOT, NOBODY

PLAY_MOVES: Final = menu_of(Play)
DISCARD_MOVES: Final = menu_of(Discard)


def legal_plays(position: Position) -> tuple[Move, ...]:
    """Return the mover's cards of the suit led, or else all that they can reach."""
    cards = position.reach1 if position.turn else position.reach0
    if position.led != NO_CARD:
        suit: i64 = position.ranking.follows[position.led]
        cards = cards & suit or cards
    return PLAY_MOVES.moves(cards)


def fails_to_follow(position: Position, card: i64) -> bool:
    """Tell whether a card in reach leaves the suit led although another could follow."""
    if position.led == NO_CARD:
        return False
    suit: i64 = position.ranking.follows[position.led]
    reach = position.reach(position.turn)
    return reach & suit != 0 and (reach & ~suit) >> card & 1 != 0


def play_card(position: Position, card: i64, must_follow: bool) -> i64:
    """Lead or answer with a card in reach. Return who plays next, and list their plays."""
    single = BY_CARD[card]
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
    position.movements = position.movements + entry if len(position.movements) else entry

    led = position.led
    if led == NO_CARD:
        position.led = card
        suit: i64 = position.ranking.follows[card]
        answers = position.reach0 if player else position.reach1
        position.legal = PLAY_MOVES.moves(answers & suit or answers)
        return 1 - player

    position.led = NO_CARD
    suit = position.ranking.follows[led]
    if must_follow and not suit & single.bit:
        position.lacks |= suit
    # The card underneath stays hidden until the trick ends.
    if position.covering and position.covering & position.face_up != position.covering:
        position.turn_up()
    better: i64 = position.ranking.beaten_by[led]
    winner = player if better & single.bit else 1 - player
    if winner:
        position.tricks1 += 1
        position.legal = PLAY_MOVES.moves(position.reach1)
    else:
        position.tricks0 += 1
        position.legal = PLAY_MOVES.moves(position.reach0)
    return winner


def legal_discards(position: Position) -> tuple[Move, ...]:
    """Return a discard for each card in the mover's hand."""
    reach = position.reach1 if position.turn else position.reach0
    return DISCARD_MOVES.moves(reach & ~position.face_up if position.face_up else reach)


def discard_card(position: Position, card: i64) -> None:
    """Move a card that is in the mover's hand to their discards."""
    single = BY_CARD[card]
    if position.turn:
        position.reach1 ^= single.bit
        entry = single.discarded1
    else:
        position.reach0 ^= single.bit
        entry = single.discarded0
    position.movements = position.movements + entry if len(position.movements) else entry


def next_to_discard(position: Position) -> i64:
    """Return who has more cards than there are tricks, the nondealer first, or ``NOBODY``."""
    dealer = position.deal.dealer
    if spare_cards(position, 1 - dealer) > 0:
        return 1 - dealer
    return dealer if spare_cards(position, dealer) > 0 else NOBODY


def spare_cards(position: Position, player: i64) -> i64:
    """Count a player's cards, covered ones too, beyond one for each trick of the hand."""
    deal = position.deal
    cards = size(position.reach1 if player else position.reach0)
    if deal.plan.deals_face_up:
        cards += size(
            deal.plan.slots[COVERED_SLOT + player].place_mask(deal.dealer) & ~position.drawn
        )
    return cards - deal.plan.tricks
