"""The promises that every ruleset must keep, and playing the hands that put them at stake."""

import contextlib
import enum
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from bowers import (
    Card,
    IllegalMoveError,
    Move,
    NotationError,
    Play,
    State,
    apply,
    deal,
    dumps,
    legal_moves,
    parse_move,
    view,
)
from bowers._core.cards import spell
from bowers._formats.view import MAX_EVENTS

MAX_MOVES = MAX_EVENTS - 1  # The deal is an event too.

Style = Callable[[State, Random], Move]


class BrokenPromiseError(AssertionError):
    """A ruleset failed :func:`check_ruleset`. The message ends with ``record``.

    If the ruleset raised an exception, that is the ``__cause__``.

    Attributes:
        promise: The name of the promise, such as ``"views do not leak"``.
        record: The game at the fault, for ``loads(record, rules=rules)``. If a move or a
            deal failed, the record stops just before it, and the message names it.
    """

    def __init__(self, message: str, promise: str = "", record: str = "") -> None:
        super().__init__(message)
        self.promise = promise
        self.record = record


class Promise(enum.Enum):
    """Something that the engine's users rely on, whatever the ruleset."""

    CARDS = "cards are conserved"
    END = "hands end"
    WINNER = "games end with a winner"
    MOVES = "legal_moves and apply agree"
    MEMORY = "phases keep no memory"
    SCORING = "scoring depends only on the outcome"
    SECRECY = "views do not leak"
    SAMPLES = "samples fit and vary"
    RECORDS = "records round-trip"
    VIEW_JSON = "view JSON round-trips"
    PICKLES = "pickles round-trip"

    def broken(self, state: State, fault: str) -> BrokenPromiseError:
        """Return the error that reports a fault at a state."""
        record = dumps(state)
        return BrokenPromiseError(
            f'{state.rules.name} breaks the promise "{self.value}": {fault}.\n'
            f"To get there, call bowers.loads(record, rules=rules) with this record:\n{record}",
            self.value,
            record,
        )

    @contextlib.contextmanager
    def at_stake(self, state: State, action: str) -> Iterator[None]:
        """Report whatever an action raises as a breach of this promise."""
        try:
            yield
        except BrokenPromiseError:
            raise
        except Exception as error:
            raise self.broken(state, f"{action} raised {type(error).__name__}: {error}") from error


class PlayedHand(NamedTuple):
    """A finished hand. ``states`` runs from the deal to the end, so it outnumbers ``moves``."""

    undealt: State
    deck: tuple[Card, ...]
    states: list[State]
    moves: list[Move]

    def steps(self) -> Iterator[tuple[State, Move, State]]:
        """Yield each move between the states before and after it."""
        return zip(self.states, self.moves, self.states[1:], strict=False)


def play_hand(
    undealt: State,
    deck: tuple[Card, ...],
    style: Style,
    rng: Random,
    opening: Sequence[Move] = (),
) -> PlayedHand:
    """Deal and play one hand of a game that awaits a deck, in a style after some set moves."""
    state = checked_deal(undealt, deck)
    hand = PlayedHand(undealt, deck, [state], [])
    declared = frozenset(state.rules.all_moves)
    while state.turn is not None:
        if len(hand.moves) == MAX_MOVES:
            raise Promise.END.broken(
                state, f"this one is still in the phase {state.phase!r} after {MAX_MOVES} moves"
            )
        with Promise.MOVES.at_stake(state, "reading the legal moves"):
            _check_offer(state, declared)
        made = len(hand.moves)
        move = opening[made] if made < len(opening) else style(state, rng)
        state = checked_apply(state, move)
        hand.moves.append(move)
        hand.states.append(state)
    return hand


def checked_deal(undealt: State, deck: tuple[Card, ...]) -> State:
    """Deal a deck, which must succeed."""
    with Promise.END.at_stake(undealt, f"dealing '{spell(deck)}'"):
        return deal(undealt, deck)


def checked_apply(state: State, move: Move) -> State:
    """Make a move that must be accepted."""
    with Promise.MOVES.at_stake(state, f"applying '{move}'"):
        return apply(state, move)


def refusal(state: State, move: Move) -> str | None:
    """Return all that a refusal tells the mover, or ``None`` if the move is accepted."""
    try:
        apply(state, move, player=state.turn)
    except IllegalMoveError as error:
        return f"{type(error).__name__}: {error}"
    except Exception:
        # Entering the context for every move would cost more than the refusals do.
        with Promise.MOVES.at_stake(state, f"trying '{move}', which is not legal,"):
            raise
    return None


def _check_offer(state: State, declared: frozenset[Move]) -> None:
    """Check the legal moves before one is made, since a record could not hold a bad one."""
    for move, count in Counter(legal_moves(state)).items():
        if move not in declared:
            fault = f"{move!r} is legal, but no phase lists it in `all_moves`"
        elif count > 1:
            fault = f"'{move}' is listed {count} times"
        elif not _reads_back(state, move):
            fault = f"{move!r} is written '{move}', which does not read back as that move"
        else:
            continue
        raise Promise.MOVES.broken(state, fault)


def _reads_back(state: State, move: Move) -> bool:
    try:
        return parse_move(str(move), rules=state.rules) == move
    except NotationError:
        return False


def _any_move(state: State, rng: Random) -> Move:
    return rng.choice(legal_moves(state))


def _any_kind(state: State, rng: Random) -> Move:
    """Give a lone pass the same chance as all the bids together."""
    kind = rng.choice(list(dict.fromkeys(map(type, legal_moves(state)))))
    return rng.choice([move for move in legal_moves(state) if type(move) is kind])


def _first_move(state: State, rng: Random) -> Move:
    """In the built-in phases, this passes whenever it can."""
    return legal_moves(state)[0]


def _stall(state: State, rng: Random) -> Move:
    """Stay in the phase if possible, to find a loop that random play would soon leave."""
    moves = legal_moves(state)
    return rng.choice([m for m in moves if checked_apply(state, m).phase == state.phase] or moves)


def _revoke(state: State, rng: Random) -> Move:
    """Revoke at the first chance, if revokes are penalised rather than refused."""
    if state.rules.illegal_play_penalty:
        seen = view(state, state.turn or 0)
        for move in map(Play, seen.hand + seen.face_up[seen.player]):
            if move not in seen.legal_moves and refusal(state, move) is None:
                return move
    return _any_move(state, rng)


STYLES: tuple[Style, ...] = (_any_kind, _revoke, _stall, _first_move, _any_move)
