"""One game between two bots."""

from __future__ import annotations

import sys
import traceback
from collections.abc import Callable, Sequence
from hashlib import blake2b
from random import Random
from typing import TYPE_CHECKING, NoReturn, TypeAlias

import attrs

from bowers._core.arguments import clip, quote
from bowers._core.errors import EuchreError, IllegalMoveError, NotationError
from bowers._core.moves import Move
from bowers._formats.record import dumps
from bowers._game.start import choose_seed, new_game
from bowers._game.state import State, apply
from bowers._rules.ruleset import Ruleset
from bowers._views.view import View, view

if TYPE_CHECKING:
    from bowers._matches.compare import MatchResult
    from bowers._matches.tournament import TournamentResult

Bot: TypeAlias = Callable[[View, Random], Move]

MAX_IDLE_MOVES = 10_000


class BotError(EuchreError):
    """A bot raised an error or made an illegal move, or a game was going nowhere.

    Attributes:
        bot: The bot's name; for a game going nowhere, both names.
        record: The game just before the fault, for :func:`loads`.
        seed: The game's seed. :func:`play_game` with it, and the bots in the same seats,
            meets the same fault.
        result: From :func:`compare` or :func:`tournament`, the result of the games that
            were finished. It is ``None`` if there were none.
    """

    result: MatchResult | TournamentResult | None = None

    def __init__(self, message: str, bot: str = "", record: str = "", seed: int = 0) -> None:
        super().__init__(message)
        self.bot = bot
        self.record = record
        self.seed = seed


@attrs.frozen
class Entrant:
    """A bot under a name of the caller's choosing."""

    name: str
    bot: Bot

    def __call__(self, view: View, rng: Random) -> Move:
        return self.bot(view, rng)


def play_game(rules: Ruleset, bots: Sequence[Bot], *, seed: int | None = None) -> State:
    """Play a whole game, and return its final state.

    >>> from bowers.bots import HeuristicBot, RandomBot
    >>> play_game(FiveCard(), (HeuristicBot(), RandomBot()), seed=1).is_over
    True

    Args:
        rules: The variant and its settings.
        bots: The bots for players 0 and 1.
        seed: Deals as in :func:`new_game`. Each bot's ``rng`` comes from it through a
            one-way hash, and so says nothing of the cards.

    Raises:
        BotError: If a bot raises anything but ``KeyboardInterrupt`` or makes a move that is
            refused, or if 10,000 moves go by in which the game does not end, and neither
            score reaches a new height short of the target.
    """
    if not isinstance(bots, Sequence) or len(bots) != 2:
        raise TypeError("bots must be a pair, one for each player")
    for bot in bots:
        check_bot(bot)
    seed = choose_seed(seed)
    rngs = [Random(derive_seed(seed, "bot", player)) for player in (0, 1)]
    state = new_game(rules, seed=seed)
    best, idle = state.scores, 0
    while (player := state.turn) is not None:
        state = let_move(state, bots[player], rngs[player], seed)
        # Scores may climb past the target for ever with nobody winning, which is no progress.
        scores = [min(score, rules.target) for score in state.scores]
        idle += 1
        if scores[0] > best[0] or scores[1] > best[1]:
            best, idle = (max(scores[0], best[0]), max(scores[1], best[1])), 0
        elif idle == MAX_IDLE_MOVES and not state.is_over:
            names = " and ".join(map(name_of, bots))
            message = (
                f"{names} have no winner after {len(state.results):,} hands, at "
                f"{state.scores[0]}-{state.scores[1]}, so the game may never end"
            )
            if state.results and state.results[-1].ending == "passed-out":
                message += "; if they always pass, turn stick_the_dealer on"
            raise BotError(message, names, dumps(state), seed)
    return state


def derive_seed(seed: int, purpose: str, number: int) -> int:
    """Make a seed from which the original cannot be worked back."""
    return int.from_bytes(blake2b(f"{purpose} {seed} {number}".encode(), digest_size=16).digest())


def check_bot(bot: object) -> None:
    """Refuse something that cannot be a bot."""
    if isinstance(bot, type):
        raise TypeError(f"a bot must be an instance or a function: write {bot.__name__}()")
    if not callable(bot):
        raise TypeError(f"a bot must be callable as bot(view, rng), not {quote(bot)}")


def name_of(bot: object) -> str:
    """Return a bot's name, for messages and results."""
    if isinstance(bot, Entrant):
        return bot.name
    inner = getattr(bot, "func", bot)  # Look inside a functools.partial.
    name = str(getattr(inner, "__name__", type(inner).__name__))
    kind = type(inner)
    fields = attrs.fields(kind) if attrs.has(kind) else ()
    changed = [
        f"{field.name}={value!r}"
        for field in fields
        if type(value := getattr(inner, field.name, None)) in (bool, int) and value != field.default
    ]
    return clip(f"{name}({', '.join(changed)})" if changed else name, 80)


def where_raised(error: BaseException) -> str:
    """Return, to end a message, the last line of a user's own code that an error came through."""
    ours = {"bowers", *sys.stdlib_module_names}
    places = [
        f" (in {frame.f_code.co_qualname}, at line {line} of {frame.f_code.co_filename})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if str(frame.f_globals.get("__name__")).partition(".")[0] not in ours
    ]
    own = [place for place in places if "site-packages" not in place]
    return (own or places or [""])[-1]


def let_move(state: State, bot: Bot, rng: Random, seed: int) -> State:
    """Ask the bot whose turn it is for a move and apply that, or raise a ``BotError``."""
    seen = view(state, state.turn or 0)
    try:
        move = bot(seen, rng)
    except BaseException as error:
        blame(state, bot, seed, error)
    return apply_choice(state, bot, seed, move)


def blame(state: State, bot: Bot, seed: int, error: BaseException) -> NoReturn:
    """Raise the ``BotError`` for whatever the bot to move has raised, but let Ctrl-C through.

    ``SystemExit`` would end the caller's program, and ``CancelledError`` their task.
    """
    if isinstance(error, KeyboardInterrupt):
        raise error
    what = f"raised {type(error).__name__}: {error}".removesuffix(": ")
    raise _fault(state, bot, seed, what, where_raised(error)) from error


def apply_choice(state: State, bot: Bot, seed: int, move: object) -> State:
    """Apply what the bot to move has returned, or raise a ``BotError``."""
    if not isinstance(move, Move | str):
        what = f"made an illegal move: expected a Move or its text, not {quote(move)}"
        raise _fault(state, bot, seed, what)
    try:
        return apply(state, move, player=state.turn)
    except (IllegalMoveError, NotationError) as error:
        raise _fault(state, bot, seed, f"made an illegal move: {error}") from error


def _fault(state: State, bot: Bot, seed: int, what: str, place: str = "") -> BotError:
    where = f"as player {state.turn} in hand {len(state.results) + 1}"
    message = f"{name_of(bot)}, {where}, {clip(what, 300)}{place}"
    return BotError(message, name_of(bot), dumps(state), seed)
