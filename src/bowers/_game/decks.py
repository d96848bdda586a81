"""Stated decks: checking them, and building one from who holds what."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable

from bowers._core.arguments import listing, quote, whole_number
from bowers._core.cards import CARDS, Card
from bowers._core.dice import SeededDice, seed_label
from bowers._core.errors import RulesetError
from bowers._core.notation import in_order, parse_cards
from bowers._engine.deal import Deck
from bowers._engine.slots import ZoneSlot
from bowers._engine.zones import COVERED, FACE_UP, HAND
from bowers._rules.ruleset import Ruleset, check_rules

SEED_BITS = 512


def choose_seed(seed: object) -> int:
    """Check a caller's seed, or make a secret one for ``None``."""
    if seed is None:
        return int.from_bytes(os.urandom(16))
    number = whole_number(seed, "seed")
    if number.bit_length() > SEED_BITS:
        raise RulesetError(f"seed must fit in {SEED_BITS} bits")
    return number


def read_deck(rules: Ruleset, deck: str | Iterable[Card | str]) -> Deck:
    """Check that a deck is the ruleset's cards in some order, and pack it."""
    cards = parse_cards(in_order(deck, "a deck"))
    packed = tuple(card._number for card in cards)
    if sorted(packed) != rules._plan.deck:
        faults = _faults(rules, cards)
        if missing := sorted(set(rules.deck) - set(cards)):
            faults.append(f"lacks {listing(missing, 'and')}")
        raise RulesetError(
            f"a deck for {rules.name} has each of its {len(rules.deck)} cards once, "
            f"but this one {'; it '.join(faults)}"
        )
    return packed


def stack_deck(
    rules: Ruleset, *, seed: int | None = None, **holdings: str | Iterable[Card | str]
) -> tuple[Card, ...]:
    """Build a deck that deals the cards you name, with the rest shuffled.

    >>> deck = stack_deck(FiveCard(), nondealer="JH JD AH 9S TC", upcard="KH")
    >>> seen = view(new_game(FiveCard(), decks=[deck]), 0)
    >>> print(*seen.hand, "/", seen.upcard)
    TC JD JH AH 9S / KH

    Args:
        rules: The ruleset whose layout the deck is for.
        seed: Makes the shuffle of the other cards repeatable.
        **holdings: Some or all of the cards of a zone, in dealing order. ``nondealer``
            and ``dealer`` are the hands. A shared zone goes by its name (``upcard``,
            ``stock``), and a player's by role and name (``dealer_dummy``,
            ``nondealer_face_up``, ``dealer_covered``). A set will do, except for piles
            and the stock, where the order matters.

    Raises:
        RulesetError: If a zone is unknown or overfull, or a card is foreign or repeated.
    """
    slots = _slots_by_keyword(check_rules(rules))
    stated: dict[int, Card] = {}
    for keyword, holding in holdings.items():
        if keyword not in slots:
            raise RulesetError(f"{rules.name} deals to {listing(slots)}, not {quote(keyword)}")
        zone, places = slots[keyword].zone, slots[keyword].places[1]
        if zone in (*FACE_UP, *COVERED) or (zone.owner is None and zone.seen_by == "nobody"):
            in_order(holding, keyword)  # These lie on piles, or are drawn from the top.
        cards = (holding,) if isinstance(holding, Card) else parse_cards(holding)
        if len(cards) > len(places):
            raise RulesetError(
                f"{len(cards)} cards were given for {keyword}, which is dealt {len(places)}"
            )
        stated.update(zip(places, cards, strict=False))
    if faults := _faults(rules, stated.values()):
        raise RulesetError(f"this deal for {rules.name} {'; it '.join(faults)}")
    rest = [number for number in rules._plan.deck if CARDS[number] not in stated.values()]
    SeededDice(seed_label(choose_seed(seed)), 0).shuffle(rest)
    return tuple(stated.get(place) or CARDS[rest.pop()] for place in range(len(rules.deck)))


def _slots_by_keyword(rules: Ruleset) -> dict[str, ZoneSlot]:
    slots = {}
    for slot in rules._plan.slots:
        zone = slot.zone
        role = {0: "nondealer_", 1: "dealer_", None: ""}[zone.owner]
        if slot.places[1]:
            keyword = role + ("" if zone in HAND else zone.name.replace("-", "_"))
            slots[keyword.rstrip("_")] = slot
    return slots


def _faults(rules: Ruleset, cards: Iterable[Card]) -> list[str]:
    counts = Counter(cards)
    faults = []
    if repeated := [card for card, count in counts.items() if count > 1]:
        faults.append(f"repeats {listing(repeated, 'and')}")
    if foreign := [card for card in counts if card not in rules.deck]:
        faults.append(f"has {listing(foreign, 'and')}, which the game does not use")
    return faults
