"""The entries of a hand's log."""

from __future__ import annotations

from typing import Final

from bowers._core.moves import Move
from bowers._core.native import i64


class Transfer:
    """Cards moving between two areas.

    ``places`` holds the deck positions of cards that were face down. In a player's
    copy of a transfer that they did not see, ``cards`` is empty.
    """

    __slots__ = ("cards", "count", "places", "seers", "source", "target")

    def __init__(
        self, source: i64, target: i64, count: i64, cards: i64, places: i64, seers: i64
    ) -> None:
        self.source: Final = source
        self.target: Final = target
        self.count: Final = count
        self.cards: Final = cards
        self.places: Final = places
        self.seers: Final = seers


class Step:
    """One move as one player saw it, linked to the steps before. It holds no secret.

    The first step of a hand is the deal, which has no move.
    """

    __slots__ = ("lacks", "move", "player", "previous", "transfers")

    def __init__(
        self,
        previous: Step | None,
        player: i64,
        move: Move | None,
        transfers: tuple[Transfer, ...],
        lacks: i64,
    ) -> None:
        self.previous: Final = previous
        self.player: Final = player
        self.move: Final = move
        self.transfers: Final = transfers
        self.lacks: Final = lacks
