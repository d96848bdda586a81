"""A rules engine for two-handed euchre.

>>> import random
>>> import bowers
>>> state = bowers.new_game(bowers.Tableau(), seed=7)
>>> while not state.is_over:
...     state = bowers.apply(state, random.choice(bowers.legal_moves(state)))
>>> state.scores[state.winner] >= 31
True
"""

from bowers._core.cards import Card, Rank, Suit
from bowers._core.errors import (
    EuchreError,
    IllegalMoveError,
    NotationError,
    RecordError,
    RevokeError,
    RulesetError,
    SamplingError,
    UnsolvableError,
)
from bowers._core.moves import (
    Alone,
    Call,
    Concealed,
    Discard,
    DrawCards,
    Keep,
    Move,
    OrderUp,
    Pass,
    Play,
    Swap,
    Take,
    TakeDummy,
)
from bowers._core.notation import parse_card, parse_cards, parse_suit
from bowers._engine import state as _state
from bowers._engine.decks import stack_deck
from bowers._engine.game import deal, new_game, parse_move
from bowers._engine.results import HandResult, Trick
from bowers._engine.ruleset import Ruleset
from bowers._engine.state import State, apply, legal_moves

# The variants import the names above from here, as a plug-in would, and Dummy builds on FiveCard.
# isort: off
from bowers._variants.five_card import FiveCard
from bowers._variants.dummy import Dummy
from bowers._variants.tableau import Tableau
# isort: on

__all__ = [
    "COMPILED",
    "Alone",
    "Call",
    "Card",
    "Concealed",
    "Discard",
    "DrawCards",
    "Dummy",
    "EuchreError",
    "FiveCard",
    "HandResult",
    "IllegalMoveError",
    "Keep",
    "Move",
    "NotationError",
    "OrderUp",
    "Pass",
    "Play",
    "Rank",
    "RecordError",
    "RevokeError",
    "Ruleset",
    "RulesetError",
    "SamplingError",
    "State",
    "Suit",
    "Swap",
    "Tableau",
    "Take",
    "TakeDummy",
    "Trick",
    "UnsolvableError",
    "apply",
    "deal",
    "legal_moves",
    "new_game",
    "parse_card",
    "parse_cards",
    "parse_move",
    "parse_suit",
    "stack_deck",
]

__version__ = "1.0.0"

COMPILED: bool = not _state.__file__.endswith((".py", ".pyc"))
"""Whether the native build is in use. Both builds give the same results."""
