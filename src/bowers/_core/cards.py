"""Suits, ranks and cards."""

from __future__ import annotations

import enum
import functools
from typing import Final

import attrs

from bowers._core.arguments import quote
from bowers._core.bits import Numbered, card_number


class Suit(enum.Enum):
    """One of the four suits. ``str(suit)`` is its letter.

    >>> print(Suit.HEARTS, Suit.HEARTS.symbol, Suit.HEARTS.same_colour)
    H ♥ D
    """

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @property
    def symbol(self) -> str:
        """The suit's Unicode symbol."""
        return "♣♦♥♠"[SUITS.index(self)]

    @property
    def is_red(self) -> bool:
        """Whether the suit is diamonds or hearts."""
        return self in (Suit.DIAMONDS, Suit.HEARTS)

    @property
    def same_colour(self) -> Suit:
        """The other suit of this colour, whose jack is the left bower."""
        return SUITS[3 - SUITS.index(self)]

    def __str__(self) -> str:
        return self.value

    def __repr__(self) -> str:
        return f"Suit.{self.name}"


@functools.total_ordering
class Rank(enum.Enum):
    """A rank from seven to ace, ordered as printed. ``str(rank)`` is one character.

    The joker has a rank of its own, above the ace, which ``list(Rank)`` leaves out.

    >>> print(Rank.TEN, Rank.TEN < Rank.JACK)
    T True
    """

    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14

    def __lt__(self, other: Rank) -> bool:
        return self.value < other.value if isinstance(other, Rank) else NotImplemented

    def __str__(self) -> str:
        return "789TJQKA*"[self.value - Rank.SEVEN.value]

    def __repr__(self) -> str:
        return "JOKER.rank" if self is _JOKER_RANK else f"Rank.{self.name}"

    def __reduce_ex__(self, protocol: object) -> tuple[object, ...]:
        return Rank, (self.value,)

    @classmethod
    def _missing_(cls, value: object) -> Rank | None:
        return _JOKER_RANK if value == _JOKER_RANK.value else None


_JOKER_RANK: Final = object.__new__(Rank)
vars(_JOKER_RANK).update(_name_="JOKER", _value_=Rank.ACE.value + 1)


SUITS: Final = tuple(Suit)
RANKS: Final = tuple(Rank)
_TEXTS: Final = (*(f"{rank}{suit}" for suit in SUITS for rank in RANKS), "JK")


@functools.total_ordering
@attrs.frozen(eq=False, repr=False)
class Card(Numbered):
    """A playing card.

    Cards sort by suit (clubs, diamonds, hearts, spades) and then by printed rank.
    Which card wins a trick depends on trump: see :meth:`Ruleset.beats`.

    >>> card = Card(Rank.TEN, Suit.HEARTS)
    >>> print(card, card.symbol, card.name, sep=", ")
    TH, 10♥, ten of hearts

    Attributes:
        rank: The printed rank.
        suit: The printed suit, even for a left bower.
    """

    rank: Rank
    suit: Suit

    def __attrs_post_init__(self) -> None:
        if not (isinstance(self.rank, Rank) and isinstance(self.suit, Suit)):
            raise TypeError(
                f"a Card takes a Rank and a Suit, not {quote(self.rank)} and "
                f"{quote(self.suit)}; parse_card reads text"
            )
        if self.rank is _JOKER_RANK and self.suit is not Suit.SPADES:
            raise ValueError("there is one joker, and its suit is spades: use JOKER")
        number = card_number(SUITS.index(self.suit), self.rank.value - Rank.SEVEN.value)
        object.__setattr__(self, "_number", number)

    @property
    def name(self) -> str:
        """The card in words, such as ``"ten of hearts"`` or ``"joker"``."""
        if self.rank is _JOKER_RANK:
            return "joker"
        return f"{self.rank.name} of {self.suit.name}".lower()

    @property
    def symbol(self) -> str:
        """The card as its corner shows it, such as ``"10♥"``, or ``"🃏"`` for the joker."""
        if self.rank is _JOKER_RANK:
            return "🃏"
        return ("10" if self.rank is Rank.TEN else str(self.rank)) + self.suit.symbol

    def __eq__(self, other: object) -> bool:
        return self._number == other._number if isinstance(other, Card) else NotImplemented

    def __lt__(self, other: Card) -> bool:
        return self._number < other._number if isinstance(other, Card) else NotImplemented

    def __hash__(self) -> int:
        return self._number

    def __reduce__(self) -> tuple[object, ...]:
        return Card, (self.rank, self.suit)

    def __str__(self) -> str:
        return _TEXTS[self._number]

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"<Card {self}>"


JOKER: Final = Card(_JOKER_RANK, Suit.SPADES)
"""The joker, or Benny, written ``JK``. Its suit is spades, and its rank is above the ace."""

CARDS: Final = (*(Card(rank, suit) for suit in SUITS for rank in RANKS), JOKER)
"""Every card, at the index of its number."""


def deck_from(lowest: Rank) -> tuple[Card, ...]:
    """Return the cards of every suit from a rank up to the ace.

    >>> len(deck_from(Rank.NINE))
    24
    """
    if not isinstance(lowest, Rank):
        raise TypeError(f"expected a Rank, such as Rank.NINE, not {quote(lowest)}")
    return tuple(card for card in CARDS if lowest <= card.rank <= Rank.ACE)


def spell(cards: tuple[Card, ...] | list[Card]) -> str:
    """Write cards as one string."""
    return " ".join([_TEXTS[card._number] for card in cards])
