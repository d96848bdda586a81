"""Going back through a game."""

from collections.abc import Iterator
from typing import SupportsIndex

import attrs

from bowers._core.arguments import player_number
from bowers._core.errors import IllegalMoveError
from bowers._core.moves import Move
from bowers._engine.position import Position
from bowers._game.state import State, position_of
from bowers._game.transcript import Transcript, before_resigning, replay_move, transcribe


@attrs.frozen
class Decision:
    """One move of a game. It is as secret as the states on either side.

    Attributes:
        before: The state in which the move was made.
        player: Who made it.
        move: The move, with its card even if that stayed face down.
        after: The state that followed.
    """

    before: State
    player: int
    move: Move = attrs.field(repr=False)
    after: State


def history(state: State) -> Iterator[Decision]:
    """Step through a game's moves, from its first to its latest. A resignation is not one.

    >>> state = apply(apply(new_game(FiveCard()), "pass"), "order-up")
    >>> [(step.player, str(step.move)) for step in history(state)]
    [(0, 'pass'), (1, 'order-up')]
    """
    return _decisions(transcribe(position_of(state)))


def undo(state: State, player: SupportsIndex | None = None) -> State:
    """Take back a resignation, or else the latest move, even if it ended a hand.

    With a ``player``, take back that player's own resignation or latest move, and all that
    followed it. Later decks stay the same.

    >>> state = new_game(FiveCard())
    >>> undo(apply(state, "pass")) == state
    True
    >>> undo(apply(apply(state, "pass"), "order-up"), player=0) == state
    True

    Raises:
        IllegalMoveError: If no move has been made, or none by that player.
    """
    position = position_of(state)
    mover = None if player is None else player_number(player)
    if state.resigned is not None:
        position = before_resigning(position)
        if mover in (None, state.resigned):
            return State(position)
    while True:
        if position.parent is None:
            position = _hand_before(position)
        if position.parent is None:
            whose = "" if mover is None else " of yours"
            raise IllegalMoveError(f"there is no move{whose} to undo")
        position = position.parent
        if mover in (None, position.turn):
            return State(position)


def _hand_before(position: Position) -> Position:
    deal = position.deal
    if deal.previous is not None and not deal.shoe.deck_for(deal.ledger.hands):
        # This deck came from deal(). Replaying states it in advance, so that it is kept.
        deal = transcribe(position).ending().deal
    return deal.previous or position


def _decisions(transcript: Transcript) -> Iterator[Decision]:
    before = State(transcript.opening())
    for move in transcript.moves:
        after = State(replay_move(before._position, move))
        yield Decision(before, before._position.turn, move, after)
        before = after
