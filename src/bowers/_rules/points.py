"""What a hand is worth."""

from typing import NamedTuple

from bowers._core.tuples import rebuildable


@rebuildable
class Points(NamedTuple):
    """What a hand is worth to the ``maker`` and to the ``defender``."""

    maker: int = 0
    """The maker's points."""
    defender: int = 0
    """The defender's points."""
