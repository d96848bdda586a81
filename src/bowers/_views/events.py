"""The public values that describe a player's table, read from their log."""

import attrs

from bowers._core.bits import lowest, members
from bowers._core.cards import CARDS, Card
from bowers._core.masks import cards_of
from bowers._core.moves import Move
from bowers._engine.log import Movement
from bowers._engine.slots import DECK_SLOT, PLAYED_SLOT, player_or_none
from bowers._engine.zones import Zone
from bowers._game.results import Trick
from bowers._views.sight import Sight


@attrs.frozen
class Transfer:
    """Cards that moved together, as one player saw them.

    Attributes:
        source: The zone that they left.
        target: The zone that they entered.
        count: How many they were.
        cards: Which they were, sorted; empty if the player did not see them.
        positions: For cards that had lain face down since the shuffle, their places in
            the deck, sorted. These do not line up with ``cards``.
    """

    source: Zone
    target: Zone
    count: int
    cards: tuple[Card, ...]
    positions: tuple[int, ...]


@attrs.frozen
class Event:
    """A move and what came of it, as one player saw them. A hand's first event is the deal.

    Attributes:
        player: Who moved; ``None`` for the deal.
        move: The move, or :class:`Concealed` for the opponent's face-down one; ``None``
            for the deal.
        transfers: The cards that moved as a result.
        lacks: Cards that the mover showed they could not reach, by not following suit.
    """

    player: int | None
    move: Move | None
    transfers: tuple[Transfer, ...]
    lacks: tuple[Card, ...]


@attrs.frozen
class Contents:
    """What lies in a zone.

    Attributes:
        count: The number of cards.
        cards: The cards; empty if the zone is hidden from the viewer.
    """

    count: int
    cards: tuple[Card, ...]


@attrs.frozen
class Pile:
    """One of the places where a player was dealt a face-up card.

    Attributes:
        top: The face-up card there now, if any.
        covered: Whether a face-down card lies there, under the top one or waiting for
            the trick to end.
    """

    top: Card | None
    covered: bool


_EMPTY = Contents(0, ())


def events_of(sight: Sight) -> tuple[Event, ...]:
    """Spell out a player's log."""
    zones = [slot.zone for slot in sight.plan.slots]

    def transfer(moved: Movement) -> Transfer:
        cards, places = cards_of(moved.cards), tuple(members(moved.places))
        return Transfer(zones[moved.source], zones[moved.target], moved.count, cards, places)

    return tuple(
        Event(
            player_or_none(s.player), s.move, tuple(map(transfer, s.movements)), cards_of(s.lacks)
        )
        for s in sight.steps()
    )


def zones_of(sight: Sight) -> dict[Zone, Contents]:
    """Work out what lies in every zone."""
    slots = sight.plan.slots
    dealt = sight.last is not None
    counts = [len(a.places[sight.dealer]) if dealt and not a.seers else 0 for a in slots]
    cards = [0] * len(slots)
    for step in sight.steps():
        for transfer in step.movements:
            counts[transfer.source] -= transfer.count
            counts[transfer.target] += transfer.count
            cards[transfer.source] ^= transfer.cards
            cards[transfer.target] ^= transfer.cards
    return {
        slot.zone: Contents(count, cards_of(held) if sight.sees(slot.seers) else ())
        if count
        else _EMPTY
        for slot, count, held in zip(slots, counts, cards, strict=True)
        if slot.number != DECK_SLOT
    }


def piles_of(sight: Sight, face_up_slot: int) -> tuple[Pile, ...]:
    """Work out one player's piles, in the order that they were dealt."""
    if sight.last is None:
        return ()
    showing = sight.cards_in(face_up_slot)
    drawn = 0
    card_at = {}
    for step in sight.steps():
        for transfer in step.movements:
            drawn |= transfer.places
            if transfer.count == 1 and transfer.places and transfer.cards & showing:
                card_at[lowest(transfer.places)] = CARDS[lowest(transfer.cards)]
    beneath = {pile.cover: pile.place for pile in sight.plan.covers[sight.dealer]}
    return tuple(
        Pile(
            top=card_at.get(place) or card_at.get(beneath.get(place, place)),
            covered=place in beneath and not drawn >> beneath[place] & 1,
        )
        for place in sight.plan.slots[face_up_slot].places[sight.dealer]
    )


def tricks_of(sight: Sight) -> tuple[Trick, ...]:
    """Pair up the cards played so far."""
    plays = [
        (transfer.source % 2, lowest(transfer.cards))  # A player's slots share their parity.
        for step in sight.steps()
        for transfer in step.movements
        if transfer.target == PLAYED_SLOT
    ]
    tricks = []
    for number in range(sight.tricks0 + sight.tricks1):
        (leader, led), (follower, answer) = plays[2 * number : 2 * number + 2]
        winner = follower if sight.ranking.beaten_by[led] >> answer & 1 else leader
        tricks.append(Trick(leader, (CARDS[led], CARDS[answer]), winner))
    if rest := plays[2 * len(tricks) :]:
        tricks.append(Trick(rest[0][0], tuple(CARDS[card] for _, card in rest), None))
    return tuple(tricks)
