"""The engine's numbers for zones and players."""

# Compiled by mypyc.
from typing import Final

from bowers._core.bits import bit
from bowers._core.native import i64
from bowers._engine.zones import Zone

NOBODY: Final = -1
BOTH_PLAYERS: Final = 0b11

# Numbers of the standard zones. Add a player to those that come in pairs.
HAND_SLOT: Final = 0
FACE_UP_SLOT: Final = 2
PLAYED_SLOT: Final = 4
DECK_SLOT: Final = 5
COVERED_SLOT: Final = 6
DISCARDS_SLOT: Final = 8
UPCARD_SLOT: Final = 10
STOCK_SLOT: Final = 12
OWN_SLOT: Final = 13  # The first zone that a ruleset adds.


class ZoneSlot:
    """A zone, with its number in the ruleset and the deck positions dealt to it."""

    def __init__(self, zone: Zone, number: i64, places: list[list[int]]) -> None:
        self.zone: Final = zone
        self.key: Final[object] = zone  # Untyped, so that compiled code keeps its identity.
        self.number: Final = number
        self.places: Final = places  # By dealer.
        self._places0: Final[i64] = sum([1 << place for place in places[0]])
        self._places1: Final[i64] = sum([1 << place for place in places[1]])
        self.seers: i64 = 0  # A mask of players.
        if zone.seen_by == "everyone":
            self.seers = BOTH_PLAYERS
        elif zone.seen_by == "owner":
            self.seers = bit(zone.owner or 0)

    def place_mask(self, dealer: i64) -> i64:
        """Return the set of deck positions dealt here."""
        return self._places1 if dealer else self._places0


def player_or_none(player: i64) -> int | None:
    """Turn the engine's mark for nobody into ``None``."""
    return None if player == NOBODY else player
