"""The English for lists, numbers and suits, wherever a message or a story needs it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bowers._core.cards import Suit

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve"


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


def suit_in_words(suit: Suit) -> str:
    """Return "hearts"."""
    return suit.name.lower()
