"""The commonest transfers of a single card, which every game shares."""

from __future__ import annotations

from typing import Final

from bowers._core.bits import bit
from bowers._core.cards import CARDS
from bowers._core.native import i64
from bowers._engine.log import Transfer
from bowers._engine.plan import (
    BOTH_PLAYERS,
    DISCARDS_AREA,
    FACE_UP_AREA,
    HAND_AREA,
    PLAYED_AREA,
    TURNED_DOWN_AREA,
    UPCARD_AREA,
)


class Single:
    """One card: its bit, and the log entry for each usual way that it moves.

    Names that end in a digit are for that player.
    """

    def __init__(self, card: i64) -> None:
        self.bit: Final = bit(card)
        self.played0: Final = _entry(card, HAND_AREA, PLAYED_AREA, BOTH_PLAYERS)
        self.played1: Final = _entry(card, HAND_AREA + 1, PLAYED_AREA, BOTH_PLAYERS)
        self.played_face_up0: Final = _entry(card, FACE_UP_AREA, PLAYED_AREA, BOTH_PLAYERS)
        self.played_face_up1: Final = _entry(card, FACE_UP_AREA + 1, PLAYED_AREA, BOTH_PLAYERS)
        self.discarded0: Final = _entry(card, HAND_AREA, DISCARDS_AREA, bit(0))
        self.discarded1: Final = _entry(card, HAND_AREA + 1, DISCARDS_AREA + 1, bit(1))
        self.taken_up0: Final = _entry(card, UPCARD_AREA, HAND_AREA, BOTH_PLAYERS)
        self.taken_up1: Final = _entry(card, UPCARD_AREA, HAND_AREA + 1, BOTH_PLAYERS)
        self.turned_down: Final = _entry(card, UPCARD_AREA, TURNED_DOWN_AREA, BOTH_PLAYERS)


def _entry(card: i64, source: i64, target: i64, seers: i64) -> tuple[Transfer, ...]:
    return (Transfer(source, target, 1, bit(card), 0, seers),)


SINGLES: Final = [Single(card) for card in range(len(CARDS))]
