"""The places where cards lie."""

from collections.abc import Sequence
from typing import Final, Literal, NamedTuple, TypeAlias

from bowers._core.tuples import rebuildable


@rebuildable
class Zone(NamedTuple):
    """A place where cards lie. Who sees them is a property of the place.

    It has a ``name``, perhaps a player as its ``owner``, and is ``seen_by`` nobody, its
    owner or everyone. A zone that nobody sees is a face-down stack: the deal fills it,
    and cards leave from its top. A zone that somebody sees has no order.

    >>> print(Zone("market", seen_by="everyone"), HAND[1])
    market hand:1
    """

    name: str
    """A short name, unique in its ruleset."""
    seen_by: Literal["nobody", "owner", "everyone"] = "nobody"
    """Who knows which cards are here. How many there are is always public."""
    owner: int | None = None
    """The player whose zone it is, if anyone's."""

    def __str__(self) -> str:
        return self.name if self.owner is None else f"{self.name}:{self.owner}"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


def per_player(
    name: str, seen_by: Literal["nobody", "owner", "everyone"] = "nobody"
) -> tuple[Zone, Zone]:
    """Return a zone for each player, indexed by player.

    >>> per_player("dummy")[0]
    Zone(name='dummy', seen_by='nobody', owner=0)
    """
    return Zone(name, seen_by, 0), Zone(name, seen_by, 1)


Layout: TypeAlias = Sequence[tuple[Zone | tuple[Zone, Zone], int]]

HAND: Final = per_player("hand", "owner")
"""Each player's hand."""
FACE_UP: Final = per_player("face-up", "everyone")
"""Cards that both players see and that their owner may play."""
COVERED: Final = per_player("covered")
"""Face-down cards, each under the card dealt to the same place in ``FACE_UP``."""
DISCARDS: Final = per_player("discards", "owner")
"""The cards that each player has put aside, and remembers."""
UPCARD: Final = Zone("upcard", "everyone")
"""The upcard, until it is taken or turned down."""
TURNED_DOWN: Final = Zone("turned-down", "everyone")
"""An upcard that nobody ordered."""
PLAYED: Final = Zone("played", "everyone")
"""The cards of this hand's tricks."""
STOCK: Final = Zone("stock")
"""Whatever the layout leaves undealt: the kitty."""
DECK: Final = Zone("deck")
"""Where a view's first event takes its cards from. It is empty after the deal."""

STANDARD_ZONES: Final = (
    *HAND, *FACE_UP, PLAYED, DECK, *COVERED, *DISCARDS, UPCARD, TURNED_DOWN, STOCK,
)  # fmt: skip
"""The zones of every ruleset. ``slots`` numbers them by this order."""
