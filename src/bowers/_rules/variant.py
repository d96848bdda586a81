"""What a ruleset's own class says, before any house rule changes it."""

from __future__ import annotations

import contextlib
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from bowers._core.arguments import listing, quote
from bowers._core.cards import SUITS, Card, Suit
from bowers._core.errors import RulesetError
from bowers._core.notation import in_order
from bowers._rules.outcome import Outcome
from bowers._rules.phase import Phase
from bowers._rules.points import Points

if TYPE_CHECKING:
    from bowers._rules.ruleset import Ruleset

Suits: TypeAlias = dict[Suit, tuple[Card, ...]]  # The cards that follow each suit, best first.
TRUMPS = (*SUITS, None)


class Variant(NamedTuple):
    """The parts of a ruleset that a house rule can change.

    The deck, rankings and phases are read once, so a class need not know of a house rule's
    cards. The methods are the ruleset's own, so they see those cards when a hand holds them.
    """

    deck: tuple[Card, ...]
    rankings: dict[Suit | None, Suits]
    phases: list[Phase]
    score: Callable[[Outcome], Points]
    penalty: Callable[[Outcome, int], int]
    game_winner: Callable[[tuple[int, int]], int | None]
    is_rescored: bool  # Whether an edition has put another ruleset's scoring in place of its own.


def read_variant(rules: Ruleset, scorer: Ruleset) -> Variant:
    """Read a ruleset on which no house rule is in force yet, and check what it says."""
    with blaming(rules):
        deck = checked_deck(rules.deck)
        phases = checked_phases(rules.phases())
        rankings = {trump: checked_ranking(rules.ranking(trump), trump, deck) for trump in TRUMPS}
        _check_numbers(rules)
    methods = scorer.score, scorer.penalty, rules.game_winner
    return Variant(deck, rankings, phases, *methods, is_rescored=scorer is not rules)


@contextlib.contextmanager
def blaming(rules: Ruleset) -> Iterator[None]:
    """Name the ruleset in an error that shows it to be impossible."""
    try:
        yield
    except RulesetError as error:
        raise RulesetError(f"{rules.name} is impossible: {error}") from None


def checked_deck(given: object) -> tuple[Card, ...]:
    """Return a deck that holds each of its cards once."""
    cards = tuple(given) if isinstance(given, Collection) else ()
    if not cards or not all(isinstance(card, Card) for card in cards):
        raise RulesetError("its `deck` must be cards, as deck_from or parse_cards gives them")
    if repeated := [card for card, count in Counter(cards).items() if count > 1]:
        raise RulesetError(f"its deck repeats {listing(repeated, 'and')}")
    return cards


def checked_phases(given: object) -> list[Phase]:
    """Return the phases of a hand."""
    if not isinstance(given, Iterable):
        raise RulesetError(f"`phases` must return a sequence of phases, not {quote(given)}")
    phases = list(in_order(given, "phases"))
    if not phases:
        raise RulesetError("it has no phases")
    for phase in phases:
        if not isinstance(phase, Phase):
            raise RulesetError(f"`phases` must return Phase instances, not {quote(phase)}")
        if not isinstance(phase.name, str) or phase.name in ("", "over", "awaiting-deck"):
            raise RulesetError(f"the phase {type(phase).__name__} needs a `name` of its own")
        if type(phase.draws) is not int or phase.draws < 0:
            raise RulesetError(f"the phase {phase.name!r} must give `draws` as a number from 0 up")
    return phases


def checked_ranking(given: object, trump: Suit | None, deck: Sequence[Card]) -> Suits:
    """Return a ranking that places each card of a deck once."""
    if not isinstance(given, Mapping):
        raise RulesetError(f"`ranking` must map each Suit to its cards, not be {quote(given)}")
    suits = {suit: tuple(in_order(given.get(suit, ()), "a ranking")) for suit in SUITS}
    if Counter(card for cards in suits.values() for card in cards) != Counter(deck):
        raise RulesetError(f"`ranking({trump!r})` must list each card of the deck once")
    return suits


def overrides(rules: Ruleset, name: str) -> bool:
    """Tell whether a member comes from some class other than ``Ruleset``."""
    author = next(cls for cls in type(rules).__mro__ if name in vars(cls))
    return author.__module__ != "bowers._rules.ruleset"


def _check_numbers(rules: Ruleset) -> None:
    if not isinstance(rules.layout, Sequence):
        raise RulesetError(f"`layout` must be a list, not {quote(rules.layout)}")
    if type(rules.tricks) is not int or rules.tricks < 1:
        raise RulesetError(f"`tricks` must be at least 1, not {quote(rules.tricks)}")
    if type(rules.revoke_points) is not int:
        raise RulesetError(f"revoke_points must be an integer, not {quote(rules.revoke_points)}")
    rows = rules.scoring if isinstance(rules.scoring, Mapping) else {}
    is_complete = 0 in rows and all(
        isinstance(row, Points) and all(type(number) is int for number in (tricks, *row))
        for tricks, row in rows.items()
    )
    if not is_complete and not overrides(rules, "score"):
        raise RulesetError(
            "`scoring` must map numbers of tricks to Points of integers, with a row for 0"
        )
