"""The English for players and cards."""

from __future__ import annotations

from typing import NamedTuple

from bowers._core.cards import JOKER, Card, Rank, Suit
from bowers._core.english import capitalised, joined
from bowers._rules.ruleset import Ruleset

_THIRD_PERSON = {"are": "is", "have": "has", "go": "goes", "pass": "passes"}


class Person(NamedTuple):
    """A player as sentences speak of them. The name "you" takes the second person."""

    name: str

    @property
    def is_you(self) -> bool:
        """Whether this is the reader."""
        return self.name.lower() == "you"

    @property
    def title(self) -> str:
        """The name at the start of a sentence. A proper name keeps its own spelling."""
        is_common = self.is_you or self.name.startswith(("the ", "your ", "player "))
        return capitalised(self.name) if is_common else self.name

    @property
    def possessive(self) -> str:
        """``your``, or ``Ann's``."""
        return "your" if self.is_you else f"{self}'s"

    def verb(self, phrase: str) -> str:
        """Make the first word of a phrase such as "pick up" agree with this person."""
        word, space, rest = phrase.partition(" ")
        return phrase if self.is_you else _THIRD_PERSON.get(word, f"{word}s") + space + rest

    def does(self, *phrases: str) -> str:
        """Return a sentence with this person as the subject of each phrase."""
        return f"{self.title} {joined([self.verb(phrase) for phrase in phrases])}."

    def __str__(self) -> str:
        return "you" if self.is_you else self.name


def card_in_words(card: Card) -> str:
    """Return a card as a sentence names it."""
    return f"the {card.name}"


def bower_title(rules: Ruleset, card: Card, trump: Suit | None) -> str | None:
    """Return "right bower" or "left bower" if the ruleset's ranking makes a card one."""
    if trump is None or card.rank is not Rank.JACK:
        return None
    trumps = [each for each in rules.ranking(trump).get(trump, ()) if each != JOKER]
    if card.suit is trump:
        return "right bower" if trumps[:1] == [card] else None
    return "left bower" if card.suit is trump.same_colour and card in trumps else None
