"""The phrases in which a move may be typed, besides its notation.

They include the words in which moves are narrated, so a player can type back what they read.
All are in the form that ``normalise`` gives.
"""

import re
from typing import NamedTuple

# Each phrase, and the notation that it stands for. What fills a {} is carried over.
_PHRASES = {
    "lead {}": "play {}",
    "take {} from the market": "take {}",
    "defend alone": "alone",
    "use the dummy": "take dummy",
    "choose to use the dummy": "take dummy",
    "keep the hand": "keep",
    "swap the hand": "swap",
    "swap the hand for the unseen one": "swap",
    "throw in the hand": "throw in",
    'choose "{}" with {}': "{} {}",  # A plug-in's move has no words of its own.
    'choose "{}"': "{}",
}
_PLAIN_VERBS = {
    "calls": "call",
    "chooses": "choose",
    "defends": "defend",
    "discards": "discard",
    "draws": "draw",
    "goes": "go",
    "keeps": "keep",
    "leads": "lead",
    "orders": "order",
    "passes": "pass",
    "plays": "play",
    "swaps": "swap",
    "takes": "take",
    "throws": "throw",
}
_NUMBERS = {"no": 0, "a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_NUMBERS |= {str(digit): digit for digit in range(10)}
HIDDEN_CARD = ("a card", "a hidden card")  # After a verb, these stand for a face-down card.


class Exchange(NamedTuple):
    """A number of cards to ``draw`` or ``discard``."""

    verb: str
    number: int


def in_notation(words: str) -> str:
    """Turn a phrase such as "leads jh" into "play jh". Any other words stay as they are."""
    verb, space, rest = words.partition(" ")
    words = _PLAIN_VERBS.get(verb, verb) + space + rest
    for phrase, notation in _PHRASES.items():
        pattern = "(.+)".join(map(re.escape, phrase.split("{}")))
        if found := re.fullmatch(pattern, words):
            return notation.format(*found.groups())
    return words


def find_exchange(words: str) -> Exchange | None:
    """Read words such as "draw 2" or "discards a card"."""
    match in_notation(words).split():
        case ["draw" | "discard" as verb, number, *noun] if noun in ([], ["card"], ["cards"]):
            return Exchange(verb, _NUMBERS[number]) if number in _NUMBERS else None
        case _:
            return None
