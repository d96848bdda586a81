"""Saying why a move is refused, from the mover's knowledge alone."""

from bowers._core.arguments import clip, listing, quote, redefinition
from bowers._core.bits import bit
from bowers._core.errors import IllegalMoveError, RevokeError
from bowers._core.moves import CardMove, Discard, Move, Play
from bowers._engine.position import Position
from bowers._engine.slots import NOBODY
from bowers._game.flow import is_revoke
from bowers._rules.table import Table


def out_of_turn(position: Position, move: object, player: int) -> IllegalMoveError:
    """Refuse a move because it is not this player's turn, without reading the move."""
    if position.turn != NOBODY and player in (0, 1):
        reason = f"it is player {position.turn}'s turn, so player {player} cannot move"
    elif position.turn != NOBODY:
        reason = f"it is player {position.turn}'s turn; players are 0 and 1, not {quote(player)}"
    elif position.ledger.winner != NOBODY:
        reason = "the game is over, so nobody can move"
    else:
        reason = "the game awaits a deck, so nobody can move until deal() is called"
    return IllegalMoveError(reason, move if isinstance(move, Move) else None)


def not_legal(position: Position, move: Move) -> IllegalMoveError:
    """Refuse a move that the player to move may not make."""
    reason = reason_against(position, move)
    kind = RevokeError if is_revoke(position, move) else IllegalMoveError
    return kind(f"cannot {_describe(move)}: {reason}", move, position.legal)


def reason_against(position: Position, move: Move) -> str:
    """Say why the player to move may not make a move."""
    phase = position.deal.plan.runners[position.phase_index]
    return (
        redefinition(move, position.legal)
        or phase.explain(Table(position, False), move)
        or _plain_reason(position, move)
    )


def _describe(move: Move) -> str:
    try:
        return clip(str(move))
    except (AttributeError, ValueError):  # A bare base class, or an unprintable number.
        return f"make the move {clip(type(move).__name__)}"


def _plain_reason(position: Position, move: Move) -> str:
    legal = position.legal
    if not any(type(option) is type(move) for option in legal):
        return f"in the {position.phase_name()} phase you may {_options(legal)}"
    # A covered card, the opponent's and one in the stock must all get the same answer.
    if isinstance(move, Play | Discard) and not (
        position.reach(position.turn) & bit(move.card._number)
    ):
        return f"you do not hold it; you may {_options(legal)}"
    return f"you may only {_options(legal)}"


def _options(legal: tuple[Move, ...]) -> str:
    """List moves, without repeating a verb that they all share."""
    cards = [move.card for move in legal if isinstance(move, CardMove)]
    if len(cards) == len(legal) and len({move.verb for move in legal}) == 1:
        return f"{legal[0].verb} {listing(cards)}"
    return listing(legal)
