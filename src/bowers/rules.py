"""The parts that rulesets are made of.

With the names in :mod:`bowers`, these are all that the built-in variants and house rules use.
"""

from bowers._core.cards import deck_from
from bowers._core.moves import CardMove
from bowers._engine.zones import (
    COVERED,
    DECK,
    DISCARDS,
    FACE_UP,
    HAND,
    PLAYED,
    STOCK,
    TURNED_DOWN,
    UPCARD,
    Zone,
    per_player,
)
from bowers._rules.house_rule import HouseRule
from bowers._rules.outcome import Outcome
from bowers._rules.phase import Phase
from bowers._rules.points import Points
from bowers._rules.ruleset import rank_cards
from bowers._rules.standard_phases import (
    CallRound,
    DealerDiscard,
    DiscardDown,
    OrderRound,
    TrickPlay,
)
from bowers._rules.table import Table

__all__ = [
    "COVERED",
    "DECK",
    "DISCARDS",
    "FACE_UP",
    "HAND",
    "PLAYED",
    "STOCK",
    "TURNED_DOWN",
    "UPCARD",
    "CallRound",
    "CardMove",
    "DealerDiscard",
    "DiscardDown",
    "HouseRule",
    "OrderRound",
    "Outcome",
    "Phase",
    "Points",
    "Table",
    "TrickPlay",
    "Zone",
    "deck_from",
    "per_player",
    "rank_cards",
]
