"""What stays fixed through a game, and through a hand."""

# Compiled by mypyc.
from __future__ import annotations

from typing import TYPE_CHECKING, Final, TypeAlias

from bowers._core.bits import lowest
from bowers._core.dice import SeededDice, seed_label
from bowers._core.native import i64
from bowers._engine.ledger import Ledger
from bowers._engine.plan import Plan

if TYPE_CHECKING:
    from bowers._engine.position import Position
    from bowers._rules.ruleset import Ruleset

Deck: TypeAlias = tuple[int, ...]  # The numbers of the cards, from the top.
NO_DECK: Final[Deck] = ()


class Shoe:
    """A game's rules and its source of decks: the stated ones, and then the seed's.

    ``first_hand`` is the number of the hand that takes the first stated deck, which is 0
    except in a sample. A sample also keeps the ``plan`` of the game that it was drawn for.
    """

    __slots__ = ("_label", "decks", "first_hand", "plan", "rules", "seed", "target")

    def __init__(
        self,
        rules: Ruleset,
        plan: Plan,
        decks: tuple[Deck, ...],
        seed: int | None,
        first_hand: int,
    ) -> None:
        self.rules: Final = rules
        self.plan: Final = plan
        self.target: Final[int] = rules.target
        self.decks: Final = decks
        self.seed: Final = seed
        self._label = b""  # Made with the first shuffle, which most samples never reach.
        self.first_hand: Final = first_hand

    def deck_for(self, hand: int) -> Deck:
        """Return the deck of a hand, counted from 0, or ``NO_DECK``."""
        if hand - self.first_hand < len(self.decks):
            return self.decks[hand - self.first_hand]
        if self.seed is None:
            return NO_DECK
        deck = self.plan.deck.copy()
        if not len(self._label):
            self._label = seed_label(self.seed)
        SeededDice(self._label, hand).shuffle(deck)
        return tuple(deck)

    def decks_after(self, hand: int) -> tuple[Deck, ...]:
        """Return the stated decks that follow a hand's."""
        return self.decks[hand + 1 - self.first_hand :]


class Deal:
    """One hand's deck and dealer, and the game as it stood before."""

    __slots__ = (
        "dealer",
        "deck",
        "entries",
        "ledger",
        "plan",
        "plays_read",
        "previous",
        "shoe",
        "stamps",
    )

    def __init__(
        self, shoe: Shoe, deck: Deck, dealer: i64, ledger: Ledger, previous: Position | None
    ) -> None:
        self.shoe: Final = shoe
        self.plan: Final = shoe.plan
        self.deck: Final = deck
        self.dealer: Final = dealer
        self.ledger: Final = ledger
        self.previous = previous  # The end of the hand before.
        self.entries: Final[i64] = 0 if previous is None else entries_to(previous)
        # How often a hook has asked which cards were played when. A search that sees this rise
        # knows that two orders of play may not be alike.
        self.plays_read: i64 = 0
        self.stamps: dict[int, bytes] | None = None  # Each watcher's digest of the hands before.

    def dealt_to(self, slot: i64) -> i64:
        """Return the cards that a slot began with."""
        cards: i64 = 0
        deck = self.deck
        if len(deck):
            places = self.plan.slots[slot].place_mask(self.dealer)
            while places:
                card: i64 = deck[lowest(places)]
                cards |= 1 << card
                places &= places - 1
        return cards


def entries_to(position: Position) -> i64:
    """Count a game's deals and moves. Each deal keeps the count of those before it."""
    count: i64 = position.deal.entries
    link = position if len(position.deal.deck) else None
    while link is not None:
        count += 1
        link = link.parent
    return count
