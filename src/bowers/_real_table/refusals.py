"""Checking what a player reports, and saying why it cannot be true.

No message here has a word about any invented card.
"""

import random
from collections.abc import Sequence

import attrs

from bowers._beliefs.invention import invent
from bowers._core.arguments import listing
from bowers._core.bits import NO_CARD, bit
from bowers._core.cards import Card
from bowers._core.english import counted, suit_in_words
from bowers._core.masks import cards_of
from bowers._core.moves import CardMove, Concealed, Move, Play, as_heard
from bowers._engine.plan import TRICK_PLAY
from bowers._engine.position import Position
from bowers._engine.slots import (
    FACE_UP_SLOT,
    PLAYED_SLOT,
    UPCARD_SLOT,
)
from bowers._rules.ruleset import Ruleset
from bowers._views.sight import Sight

_WITNESSES = 20  # Enough to list the opponent's usual choices.


@attrs.frozen
class Wanted:
    """Cards that belong in ``saw``: how many, and what they are, as in "from your dummy"."""

    count: int
    what: str

    def __str__(self) -> str:
        return f"{counted(self.count, 'card')} {self.what}"


@attrs.frozen
class Miscount:
    """A report whose ``saw`` is too long or too short: what it must list, and its refusal."""

    wanted: tuple[Wanted, ...]
    error: Exception


def zone_name(sight: Sight, slot: int) -> str:
    """Name a zone as the sight's player would."""
    zone = sight.plan.slots[slot].zone
    whose = "the" if zone.owner is None else "the opponent's"
    name = f"{zone.name} cards" if zone.name in ("face-up", "turned-down") else zone.name
    return f"{'your' if zone.owner == sight.player else whose} {name}"


def _slot_showing(sight: Sight, card: Card) -> int | None:
    """Return the slot in which the player can see a card, if there is one."""
    for slot in sight.plan.slots:
        if slot.seers >> sight.player & 1 and sight.cards_in(slot.number) & bit(card._number):
            return slot.number
    return None


def why_not_in_deck(rules: Ruleset, cards: Sequence[Card]) -> str | None:
    """Say why one deck cannot hold all of some cards, if it cannot."""
    for index, card in enumerate(cards):
        if card not in rules.deck:
            return f"{card} is not in the deck of {rules.name}"
        if card in cards[:index]:
            return f"{card} is given twice"
    return None


def why_not_new(sight: Sight, cards: Sequence[Card]) -> str | None:
    """Say why some cards cannot all be coming into sight now, if it is plain."""
    for card in cards:
        if (slot := _slot_showing(sight, card)) == PLAYED_SLOT:
            return f"{card} has already been played"
        if slot == UPCARD_SLOT:
            return f"{card} is the upcard"
        if slot is not None:
            return f"{card} is in {zone_name(sight, slot)}"
    return why_not_in_deck(sight.rules, cards)


def why_miscounted(wanted: Sequence[Wanted], saw: Sequence[Card]) -> str:
    """Say what ``saw`` must list, in words that follow the name of a deal or a move."""
    needed = ", then ".join(map(str, wanted)) or "no other card"
    given = listing(saw, "and") if saw else "none"
    return f"shows you {needed}, but saw lists {given}"


def out_of_place(sight: Sight, witness: Position, move: Move) -> str | None:
    """Say why the opponent's move belongs to another phase, is unseen, or has a card in sight."""
    plan = sight.plan
    declared = plan.phases[witness.phase_index].all_moves(cards_of(plan.deck_mask))
    kind = move.kind if isinstance(move, Concealed) else type(move)
    if kind not in map(type, (*declared, *witness.legal)):
        return _their_choices(sight)
    if as_heard(move) is not move:
        return f"you do not see that card, so write '{as_heard(move)}'"
    if not isinstance(move, Play) or _slot_showing(sight, move.card) == FACE_UP_SLOT + sight.turn:
        return None
    if fault := why_not_new(sight, [move.card]):
        return f"it is their turn, but {fault}"
    return None


def plain_revoke(sight: Sight, witness: Position, move: Move) -> str | None:
    """Say which face-up cards prove that the opponent's play is a revoke, if any do."""
    ordinary = sight.plan.shortcuts[witness.phase_index] == TRICK_PLAY
    if not (ordinary and isinstance(move, Play) and _leaves_suit(sight, move.card)):
        return None
    showing = cards_of(sight.cards_in(FACE_UP_SLOT + sight.turn) & sight.ranking.follows[sight.led])
    if not showing:
        return None
    suit = _suit_name(sight, sight.led)
    return f"{suit} were led, and they can follow with {listing(showing)}, face up"


def why_impossible(sight: Sight, move: Move, saw: Sequence[Card], is_revoke: bool) -> str:
    """Give the likeliest reason that no hand allows a report."""
    if sight.turn != sight.player and isinstance(move, Play):
        if fault := _shown_void(sight, move.card):
            return f"the opponent cannot {move}: {fault}"
        if not is_revoke and _leaves_suit(sight, move.card):
            return (
                f"the opponent cannot {move}: {_suit_name(sight, sight.led)} were led, and no "
                "deal that fits what you have seen lets them play that instead, so check this "
                "card and the earlier ones"
            )
    if is_revoke:
        return f"{move} cannot be a revoke: no deal that fits what you have seen makes it one"
    for card in saw:
        if (slot := _last_seen_entering(sight, card)) is not None:
            where = zone_name(sight, slot)
            return f"{move} cannot have shown {listing(saw, 'and')}: you saw {card} go to {where}"
    if saw:
        return (
            f"{move} cannot have shown {listing(saw, 'and')}: no deal that fits what you have "
            "seen does that, so check these cards and the earlier ones"
        )
    if isinstance(move, Play):
        return (
            f"the opponent cannot {move}: no deal that fits what you have seen lets them, so "
            "check this card and the earlier ones"
        )
    return f"the opponent cannot {move}: {_their_choices(sight)}"


def _last_seen_entering(sight: Sight, card: Card) -> int | None:
    """Return the slot to which the player last saw a card go, if they have seen it."""
    movements = [movement for step in sight.steps() for movement in step.movements]
    targets = [movement.target for movement in movements if movement.cards & bit(card._number)]
    return targets[-1] if targets else None


def _their_choices(sight: Sight) -> str:
    rng = random.Random(0)
    witnesses = [invent(sight, rng) for _ in range(_WITNESSES)]
    offered = {move for each in witnesses if each is not None for move in each.legal}
    ordered = sorted(offered, key=lambda move: sight.plan.move_numbers.get(move, -1))
    choices = dict.fromkeys(_without_secret(sight, move) for move in ordered)
    return f"it is their turn in the {sight.phase} phase, where they may {listing(choices)}"


def _without_secret(sight: Sight, move: Move) -> str:
    heard = as_heard(move)
    if isinstance(heard, CardMove) and (
        isinstance(heard, Play) or _slot_showing(sight, heard.card) is None
    ):
        return f"{heard.verb} a card"
    return str(heard)


def _suit_name(sight: Sight, card: int) -> str:
    return suit_in_words(sight.ranking.suit_of[card])


def _leaves_suit(sight: Sight, card: Card) -> bool:
    return sight.led != NO_CARD and not sight.ranking.follows[sight.led] & bit(card._number)


def _shown_void(sight: Sight, card: Card) -> str | None:
    if _slot_showing(sight, card) is not None:
        return None
    for step in reversed(sight.steps()):
        if step.player == sight.turn and step.lacks & bit(card._number):
            suit = _suit_name(sight, card._number)
            moved = sight.ranking.suit_of[card._number] is not card.suit
            fault = f"it counts among {suit}, and " if moved else ""
            fault += f"their '{step.move}' showed that they had no {suit}"
            if sight.rules.illegal_play_penalty and isinstance(step.move, Play):
                return f"{fault}; if they had, go back and report 'revoke {step.move.card}'"
            return f"{fault}; one of the two moves is wrong"
    return None
