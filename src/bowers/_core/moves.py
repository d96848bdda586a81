"""The moves of the built-in rules, and the bases of a plug-in's own."""

import functools
from typing import Any, ClassVar

import attrs

from bowers._core.arguments import quote
from bowers._core.bits import Numbered
from bowers._core.cards import Card, Suit


@functools.total_ordering
@attrs.frozen
class Move:
    """The base of all moves: frozen values that work in ``match`` statements.

    ``str(move)`` is the verb and then each field, and :func:`parse_move` reads it
    back. Both players hear every move, except for the card of a
    :class:`~bowers.rules.CardMove`. Moves sort by their verbs, and then by their fields.

    >>> match parse_move("call hearts"):
    ...     case Call(suit):
    ...         print(suit.name)
    HEARTS

    Attributes:
        verb: The first word of the move's text.
    """

    verb: ClassVar[str]

    @property
    def meaning(self) -> str:
        """What a plug-in's move commits its player to, for a scene to show.

        A subclass sets it to some text, or overrides the property to read the move's fields.
        """
        return ""

    def __str__(self) -> str:
        fields = type(self).__attrs_attrs__
        return " ".join([self.verb, *[str(getattr(self, f.name)) for f in fields]])

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __lt__(self, other: "Move") -> bool:
        return sort_key(self) < sort_key(other) if isinstance(other, Move) else NotImplemented


@attrs.frozen
class CardMove(Move, Numbered):
    """A move that names a card, which the opponent does not learn by default.

    Attributes:
        card: The card.
        face_up: Set this in a subclass whose card both players see.
    """

    face_up: ClassVar[bool] = False
    card: Card

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.card, Card):
            raise TypeError(
                f"{type(self).__name__} takes a Card, not {quote(self.card)}; parse_move reads text"
            )
        object.__setattr__(self, "_number", self.card._number)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), attrs.astuple(self, recurse=False)


# Moves that add no field inherit all they need, which keeps the import quick.


class Pass(Move):
    """Decline to bid, or give up a turn at the market: ``pass``."""

    __slots__ = ()
    verb = "pass"


class OrderUp(Move):
    """Make the upcard's suit trump: ``order-up``."""

    __slots__ = ()
    verb = "order-up"


@attrs.frozen
class Call(Move):
    """Name trump: ``call H``.

    Attributes:
        suit: The suit named.
    """

    verb = "call"
    suit: Suit

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.suit, Suit):
            raise TypeError(f"Call takes a Suit, not {quote(self.suit)}; parse_move reads text")


class CallNoTrump(Move):
    """Become the maker of a hand without trump: ``no-trump``."""

    __slots__ = ()
    verb = "no-trump"


class ThrowIn(Move):
    """Show a poor hand, to have the cards dealt again: ``throw-in``."""

    __slots__ = ()
    verb = "throw-in"


class Discard(CardMove):
    """Put a card from the hand aside, face down: ``discard 9C``."""

    __slots__ = ()
    verb = "discard"


class Play(CardMove):
    """Play a card to the trick: ``play JH``."""

    __slots__ = ()
    verb = "play"
    face_up = True


class Alone(Move):
    """Play without the dummy: ``alone``."""

    __slots__ = ()
    verb = "alone"


class TakeDummy(Move):
    """Take up the dummy: ``take-dummy``."""

    __slots__ = ()
    verb = "take-dummy"


class Keep(Move):
    """Keep the hand as it is: ``keep``."""

    __slots__ = ()
    verb = "keep"


class Swap(Move):
    """Discard the whole hand for the unseen one: ``swap``."""

    __slots__ = ()
    verb = "swap"


class DrawCards(Move):
    """Stop discarding and refill the hand from the stock: ``draw``."""

    __slots__ = ()
    verb = "draw"


class Take(CardMove):
    """Take a card from the market: ``take QS``."""

    __slots__ = ()
    verb = "take"
    face_up = True


@attrs.frozen
class Concealed(Move):
    """What one sees of a move whose card stays face down. It cannot be played.

    >>> print(Concealed(Discard))
    discard ??

    Attributes:
        kind: The class of the real move.
    """

    verb = "??"
    kind: type[CardMove]

    def __str__(self) -> str:
        return f"{self.kind.verb} {self.verb}"


def as_heard(move: Move) -> Move:
    """Return a move as the opponent perceives it."""
    if isinstance(move, CardMove) and not move.face_up:
        return Concealed(type(move))
    return move


def sort_key(value: object) -> tuple[Any, ...]:
    """Order moves, and whatever their fields hold, in the same way in every process."""
    if isinstance(value, Move):
        fields = attrs.astuple(value, recurse=False)
        return "move", getattr(value, "verb", ""), sort_key(fields), type(value).__qualname__
    if isinstance(value, Card):
        return "card", value
    if isinstance(value, int | float):
        return "number", value
    if isinstance(value, tuple):
        return "several", [sort_key(item) for item in value]
    if isinstance(value, frozenset):
        return "several", sorted(sort_key(item) for item in value)
    return "text", str(value)
