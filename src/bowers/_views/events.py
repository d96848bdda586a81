"""The public values that describe a player's table, read from their log."""

from __future__ import annotations

import attrs

from bowers._core.bits import cards_of, lowest, members
from bowers._core.cards import CARDS, Card
from bowers._core.moves import Move
from bowers._engine.plan import DECK_AREA, PLAYED_AREA
from bowers._engine.results import Trick, player_or_none
from bowers._engine.zones import Zone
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


def events_of(sight: Sight) -> tuple[Event, ...]:
    """Spell out a player's log."""
    zones = [area.zone for area in sight.plan.areas]
    return tuple(
        Event(
            player_or_none(step.player),
            step.move,
            tuple(
                Transfer(
                    zones[t.source], zones[t.target], t.count, cards_of(t.cards), _sorted(t.places)
                )
                for t in step.transfers
            ),
            cards_of(step.lacks),
        )
        for step in sight.steps()
    )


def zones_of(sight: Sight) -> dict[Zone, Contents]:
    """Work out what lies in every zone."""
    areas = sight.plan.areas
    dealt = sight.last is not None
    counts = [len(a.places[sight.dealer]) if dealt and not a.seers else 0 for a in areas]
    for step in sight.steps():
        for transfer in step.transfers:
            counts[transfer.source] -= transfer.count
            counts[transfer.target] += transfer.count
    return {
        area.zone: Contents(
            count, cards_of(sight.cards_in(area.number)) if area.seers >> sight.player & 1 else ()
        )
        for area, count in zip(areas, counts, strict=True)
        if area.number != DECK_AREA
    }


def piles_of(sight: Sight, face_up_area: int) -> tuple[Pile, ...]:
    """Work out one player's piles, in the order that they were dealt."""
    if sight.last is None:
        return ()
    showing = sight.cards_in(face_up_area)
    drawn = 0
    card_at = {}
    for step in sight.steps():
        for transfer in step.transfers:
            drawn |= transfer.places
            if transfer.count == 1 and transfer.places and transfer.cards & showing:
                card_at[lowest(transfer.places)] = CARDS[lowest(transfer.cards)]
    beneath = {pile.cover: pile.place for pile in sight.plan.piles[sight.dealer]}
    return tuple(
        Pile(
            top=card_at.get(place) or card_at.get(beneath.get(place, place)),
            covered=place in beneath and not drawn >> beneath[place] & 1,
        )
        for place in sight.plan.areas[face_up_area].places[sight.dealer]
    )


def tricks_of(sight: Sight) -> tuple[Trick, ...]:
    """Pair up the cards played so far."""
    plays = [
        (transfer.source % 2, lowest(transfer.cards))  # A player's areas share their parity.
        for step in sight.steps()
        for transfer in step.transfers
        if transfer.target == PLAYED_AREA
    ]
    tricks = []
    for number in range(sight.tricks0 + sight.tricks1):
        (leader, led), (follower, answer) = plays[2 * number : 2 * number + 2]
        winner = follower if sight.ranking.beaten_by[led] >> answer & 1 else leader
        tricks.append(Trick(leader, (CARDS[led], CARDS[answer]), winner))
    if rest := plays[2 * len(tricks) :]:
        tricks.append(Trick(rest[0][0], tuple(CARDS[card] for _, card in rest), None))
    return tuple(tricks)


def _sorted(mask: int) -> tuple[int, ...]:
    return tuple(members(mask))
