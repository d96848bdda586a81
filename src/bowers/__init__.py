"""A rules engine for two-handed euchre.

>>> import random
>>> import bowers
>>> rng = random.Random(1)
>>> state = bowers.new_game(bowers.Tableau(), seed=7)
>>> while not state.is_over:
...     state = bowers.apply(state, rng.choice(bowers.legal_moves(state)))
...
>>> state
<State tableau: player 0 won, scores 40-8>

Start with these. Each has its own help, as in ``help(bowers.apply)``::

    FiveCard, Tableau, Dummy   The main variants, each with its settings
    new_game                   Deal a game, and return its State
    legal_moves, apply         List the moves, and make one
    view                       What one player may know, for a bot
    scene                      What a screen needs, as plain JSON values
    dumps, loads               Save a game, and resume it
    play_game, compare         Let bots play, and measure them

The submodules load when they are first used::

    bowers.bots          Opponents, and the expert's advice
    bowers.variants      Five more variants
    bowers.house_rules   The joker, no-trump, win-by-two and others
    bowers.rules         The parts for rules of your own
    bowers.testing       Checks for those rules
    bowers.adapters      Environments for reinforcement learning
"""

import importlib as _importlib
import typing as _typing

from bowers._core.cards import JOKER, Card, Rank, Suit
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
    CallNoTrump,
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
    ThrowIn,
)
from bowers._core.notation import parse_card, parse_cards, parse_suit
from bowers._game import state as _state
from bowers._game.results import HandResult, Trick
from bowers._game.shorthand import parse_move
from bowers._game.start import deal, new_game, resign, stack_deck
from bowers._game.state import State, apply, legal_moves
from bowers._rules.ruleset import Ruleset

if _typing.TYPE_CHECKING:
    from bowers import adapters as adapters
    from bowers import bots as bots
    from bowers import house_rules as house_rules
    from bowers import rules as rules
    from bowers import testing as testing
    from bowers import variants as variants
    from bowers._beliefs.beliefs import Beliefs, beliefs
    from bowers._beliefs.sampler import sample
    from bowers._display.narration import narrate
    from bowers._display.reveal import OpenTable, reveal
    from bowers._display.scene import scene, scene_schema
    from bowers._display.shape import Scene
    from bowers._formats.record import dumps, loads, record_schema
    from bowers._formats.rows import hand_rows
    from bowers._game.history import Decision, history, undo
    from bowers._matches.compare import MatchResult, compare
    from bowers._matches.game import BotError, play_game
    from bowers._matches.tournament import TournamentResult, tournament
    from bowers._solver.solve import Solution, rollout, solve, solve_moves
    from bowers._variants.dummy import Dummy
    from bowers._variants.five_card import FiveCard
    from bowers._variants.registry import find_ruleset, ruleset_names
    from bowers._variants.tableau import Tableau
    from bowers._views.events import Contents, Event, Pile, Transfer
    from bowers._views.view import View, last_hand, view
else:
    # These load when they are first used, which keeps `import bowers` quick.
    _LAZY_MODULES = ("adapters", "bots", "house_rules", "rules", "testing", "variants")
    _LAZY_NAMES = {
        "_variants.registry": ("find_ruleset", "ruleset_names"),
        "_matches.compare": ("MatchResult", "compare"),
        "_matches.game": ("BotError", "play_game"),
        "_display.reveal": ("OpenTable", "reveal"),
        "_game.history": ("Decision", "history", "undo"),
        "_formats.record": ("dumps", "loads", "record_schema"),
        "_solver.solve": ("Solution", "rollout", "solve", "solve_moves"),
        "_variants.dummy": ("Dummy",),
        "_variants.five_card": ("FiveCard",),
        "_variants.tableau": ("Tableau",),
        "_views.events": ("Contents", "Event", "Pile", "Transfer"),
        "_beliefs.sampler": ("sample",),
        "_views.view": ("View", "last_hand", "view"),
        "_beliefs.beliefs": ("Beliefs", "beliefs"),
        "_display.scene": ("scene", "scene_schema"),
        "_display.shape": ("Scene",),
        "_display.narration": ("narrate",),
        "_matches.tournament": ("TournamentResult", "tournament"),
        "_formats.rows": ("hand_rows",),
    }

    def __getattr__(name):
        if name in _LAZY_MODULES:
            return _importlib.import_module(f"bowers.{name}")
        for module, names in _LAZY_NAMES.items():
            if name in names:
                globals()[name] = getattr(_importlib.import_module(f"bowers.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'bowers' has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__, *_LAZY_MODULES})


__all__ = [
    "COMPILED",
    "JOKER",
    "Alone",
    "Beliefs",
    "BotError",
    "Call",
    "CallNoTrump",
    "Card",
    "Concealed",
    "Contents",
    "Decision",
    "Discard",
    "DrawCards",
    "Dummy",
    "EuchreError",
    "Event",
    "FiveCard",
    "HandResult",
    "IllegalMoveError",
    "Keep",
    "MatchResult",
    "Move",
    "NotationError",
    "OpenTable",
    "OrderUp",
    "Pass",
    "Pile",
    "Play",
    "Rank",
    "RecordError",
    "RevokeError",
    "Ruleset",
    "RulesetError",
    "SamplingError",
    "Scene",
    "Solution",
    "State",
    "Suit",
    "Swap",
    "Tableau",
    "Take",
    "TakeDummy",
    "ThrowIn",
    "TournamentResult",
    "Transfer",
    "Trick",
    "UnsolvableError",
    "View",
    "apply",
    "beliefs",
    "compare",
    "deal",
    "dumps",
    "find_ruleset",
    "hand_rows",
    "history",
    "last_hand",
    "legal_moves",
    "loads",
    "narrate",
    "new_game",
    "parse_card",
    "parse_cards",
    "parse_move",
    "parse_suit",
    "play_game",
    "record_schema",
    "resign",
    "reveal",
    "rollout",
    "ruleset_names",
    "sample",
    "scene",
    "scene_schema",
    "solve",
    "solve_moves",
    "stack_deck",
    "tournament",
    "undo",
    "view",
]

__version__ = "1.2.0"

COMPILED: bool = not _state.__file__.endswith((".py", ".pyc"))
"""Whether the native build is in use. Both builds give the same results."""
