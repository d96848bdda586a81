# The public names. Type checkers and editors read this file, and so does `__init__.py`.

from typing import TYPE_CHECKING

from bowers._core.cards import JOKER as JOKER
from bowers._core.cards import Card as Card
from bowers._core.cards import Rank as Rank
from bowers._core.cards import Suit as Suit
from bowers._core.errors import EuchreError as EuchreError
from bowers._core.errors import IllegalMoveError as IllegalMoveError
from bowers._core.errors import NotationError as NotationError
from bowers._core.errors import RecordError as RecordError
from bowers._core.errors import RevokeError as RevokeError
from bowers._core.errors import RulesetError as RulesetError
from bowers._core.errors import SamplingError as SamplingError
from bowers._core.errors import UnsolvableError as UnsolvableError
from bowers._core.moves import Alone as Alone
from bowers._core.moves import Call as Call
from bowers._core.moves import CallNoTrump as CallNoTrump
from bowers._core.moves import Concealed as Concealed
from bowers._core.moves import Discard as Discard
from bowers._core.moves import DrawCards as DrawCards
from bowers._core.moves import Keep as Keep
from bowers._core.moves import Move as Move
from bowers._core.moves import OrderUp as OrderUp
from bowers._core.moves import Pass as Pass
from bowers._core.moves import Play as Play
from bowers._core.moves import Swap as Swap
from bowers._core.moves import Take as Take
from bowers._core.moves import TakeDummy as TakeDummy
from bowers._core.moves import ThrowIn as ThrowIn
from bowers._core.notation import parse_card as parse_card
from bowers._core.notation import parse_cards as parse_cards
from bowers._core.notation import parse_suit as parse_suit
from bowers._game.history import Decision as Decision
from bowers._game.history import history as history
from bowers._game.history import undo as undo
from bowers._game.results import HandResult as HandResult
from bowers._game.results import Trick as Trick
from bowers._game.shorthand import parse_move as parse_move
from bowers._game.start import deal as deal
from bowers._game.start import new_game as new_game
from bowers._game.start import resign as resign
from bowers._game.start import stack_deck as stack_deck
from bowers._game.state import State as State
from bowers._game.state import apply as apply
from bowers._game.state import legal_moves as legal_moves
from bowers._rules.ruleset import Ruleset as Ruleset

# These lead to the variants, which import `bowers`. The guard shows mypy where to break the cycle.
if TYPE_CHECKING:
    from bowers import adapters as adapters
    from bowers import bots as bots
    from bowers import house_rules as house_rules
    from bowers import rules as rules
    from bowers import testing as testing
    from bowers import variants as variants
    from bowers._beliefs.beliefs import Beliefs as Beliefs
    from bowers._beliefs.sampler import sample as sample
    from bowers._display.describe import describe as describe
    from bowers._display.narration import narrate as narrate
    from bowers._display.reveal import OpenTable as OpenTable
    from bowers._display.reveal import reveal as reveal
    from bowers._display.scene import scene as scene
    from bowers._display.schema import scene_schema as scene_schema
    from bowers._display.shape import Scene as Scene
    from bowers._display.shape import SceneCard as SceneCard
    from bowers._display.shape import SceneEntry as SceneEntry
    from bowers._display.shape import SceneMove as SceneMove
    from bowers._display.shape import ScenePile as ScenePile
    from bowers._display.shape import SceneResult as SceneResult
    from bowers._display.shape import SceneSeat as SceneSeat
    from bowers._display.shape import SceneTransfer as SceneTransfer
    from bowers._display.shape import SceneTrick as SceneTrick
    from bowers._display.shape import SceneTrump as SceneTrump
    from bowers._display.shape import SceneZone as SceneZone
    from bowers._formats.record import dumps as dumps
    from bowers._formats.record import loads as loads
    from bowers._formats.record import record_schema as record_schema
    from bowers._formats.rows import hand_rows as hand_rows
    from bowers._matches.compare import MatchResult as MatchResult
    from bowers._matches.compare import compare as compare
    from bowers._matches.game import BotError as BotError
    from bowers._matches.game import play_game as play_game
    from bowers._matches.tournament import TournamentResult as TournamentResult
    from bowers._matches.tournament import tournament as tournament
    from bowers._solver.rollout import rollout as rollout
    from bowers._solver.solve import Solution as Solution
    from bowers._solver.solve import solve as solve
    from bowers._solver.solve import solve_moves as solve_moves
    from bowers._variants.dummy import Dummy as Dummy
    from bowers._variants.five_card import FiveCard as FiveCard
    from bowers._variants.registry import find_ruleset as find_ruleset
    from bowers._variants.registry import ruleset_names as ruleset_names
    from bowers._variants.tableau import Tableau as Tableau
    from bowers._views.events import Contents as Contents
    from bowers._views.events import Event as Event
    from bowers._views.events import Pile as Pile
    from bowers._views.events import Transfer as Transfer
    from bowers._views.view import View as View
    from bowers._views.view import last_hand as last_hand
    from bowers._views.view import view as view
    from bowers.bots._beliefs import beliefs as beliefs

__version__: str
COMPILED: bool
"""Whether the native build is in use. Both builds give the same results."""
