"""The English for players, lists, numbers and cards, wherever a message or a story needs it."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from bowers._core.cards import Card, Suit

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve"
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
        return capitalised(str(self)) if is_common else self.name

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
        return _sentence(self, phrases)

    def __str__(self) -> str:
        return "you" if self.is_you else self.name


@functools.lru_cache(maxsize=1024)  # Each scene tells its hand again from the deal.
def _sentence(person: Person, phrases: tuple[str, ...]) -> str:
    return f"{person.title} {joined([person.verb(phrase) for phrase in phrases])}."


def capitalised(text: str) -> str:
    """Raise the first letter, and leave the rest."""
    return text[:1].upper() + text[1:]


def joined(words: Sequence[str], conjunction: str = "and") -> str:
    """Join a whole list with commas and a conjunction."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def in_words(number: int) -> str:
    """Spell a small number. Zero is "no"."""
    words = _NUMBERS.split()
    return words[number] if 0 <= number < len(words) else str(number)


def plural(number: int, noun: str) -> str:
    """Return "trick" or "tricks", to agree with a number."""
    return noun if number == 1 else f"{noun}s"


def counted(number: int, noun: str) -> str:
    """Return "one trick" or "two tricks"."""
    return f"{in_words(number)} {plural(number, noun)}"


@functools.cache
def card_in_words(card: Card) -> str:
    """Return a card as a sentence names it."""
    return f"the {card.name}"


def suit_in_words(suit: Suit) -> str:
    """Return "hearts"."""
    return suit.name.lower()


def one_of_suit(suit: Suit) -> str:
    """Return "heart"."""
    return suit.name.lower().removesuffix("s")
