"""Saying why a move is refused, from what the asker may know."""

from collections.abc import Callable

from bowers._core.arguments import clip, listing, quote, redefinition
from bowers._core.bits import bit
from bowers._core.cards import Card
from bowers._core.errors import EuchreError, IllegalMoveError, NotationError, RevokeError, refusal
from bowers._core.moves import CardMove, Discard, Move, Play
from bowers._engine.position import Position
from bowers._engine.slots import NOBODY
from bowers._game.flow import is_revoke
from bowers._game.shorthand import read_move
from bowers._rules.table import Table

_ADVICE = "pass player= to apply for the full reason"


def out_of_turn(position: Position, move: object, player: int) -> IllegalMoveError:
    """Refuse a move because it is not this player's turn, without reading the move."""
    wording: list[str | int]
    if position.turn != NOBODY and player in (0, 1):
        wording = ["it is ", position.turn, "'s turn, so ", player, " cannot move"]
    elif position.turn != NOBODY:
        wording = ["it is ", position.turn, f"'s turn; players are 0 and 1, not {quote(player)}"]
    elif position.ledger.winner != NOBODY:
        wording = ["the game is over, so nobody can move"]
    else:
        wording = ["the game awaits a deck, so nobody can move until deal() is called"]
    return refusal(IllegalMoveError, wording, move if isinstance(move, Move) else None)


def for_either_seat(
    position: Position, given: object, error: IllegalMoveError | NotationError
) -> EuchreError:
    """Reword the mover's refusal so that it says only what their opponent knows too."""
    plan = position.deal.plan
    if isinstance(given, str):
        text = given
        try:
            given = plan.read_move(text)
        except NotationError as unread:
            if _means_nothing(position, text, unread):
                return _reworded(error, [str(unread)])
    # What other text means may depend on the mover's cards, so it is only quoted.
    attempt = _describe(given) if isinstance(given, Move) else f"make the move {quote(given)}"
    wording: list[str | int] = [
        f"cannot {attempt}: it is not legal for ",
        position.turn,
        f" in the {position.phase_name()} phase; {redefinition(given, plan.moves) or _ADVICE}",
    ]
    return _reworded(error, wording)


def _means_nothing(position: Position, text: str, unread: NotationError) -> bool:
    """Tell whether some text would be no move, whichever moves were legal."""
    anything_goes = Position(position.deal, position, None)
    anything_goes.legal = position.deal.plan.moves
    try:
        read_move(anything_goes, text)
    except NotationError as error:
        return error.args == unread.args
    return False


def _reworded(error: IllegalMoveError | NotationError, wording: list[str | int]) -> EuchreError:
    if isinstance(error, NotationError):
        return NotationError(str(refusal(IllegalMoveError, wording, None)))
    return refusal(type(error), wording, error.move, error.legal_moves)


def not_legal(position: Position, move: Move) -> IllegalMoveError:
    """Refuse a move that the player to move may not make."""
    reason = reason_against(position, move)
    kind = RevokeError if is_revoke(position, move) else IllegalMoveError
    return kind(f"cannot {_describe(move)}: {reason}", move, position.legal)


def reason_against(position: Position, move: Move, spell: Callable[[Card], str] = str) -> str:
    """Say why the player to move may not make a move, naming each card by ``spell``."""
    table = Table(position, False)
    table._spell = spell
    return (
        redefinition(move, position.legal)
        or position.deal.plan.runners[position.phase_index].explain(table, move)
        or _plain_reason(position, move, spell)
    )


def _describe(move: Move) -> str:
    try:
        return clip(str(move))
    except (AttributeError, ValueError):  # A bare base class, or an unprintable number.
        return f"make the move {clip(type(move).__name__)}"


def _plain_reason(position: Position, move: Move, spell: Callable[[Card], str]) -> str:
    options = _options(position.legal, spell)
    if not any(type(option) is type(move) for option in position.legal):
        return f"in the {position.phase_name()} phase you may {options}"
    # A covered card, the opponent's and one in the stock must all get the same answer.
    if isinstance(move, Play | Discard) and not (
        position.reach(position.turn) & bit(move.card._number)
    ):
        return f"you do not hold it; you may {options}"
    return f"you may only {options}"


def _options(legal: tuple[Move, ...], spell: Callable[[Card], str]) -> str:
    """List moves, without repeating a verb that they all share."""
    cards = [spell(move.card) for move in legal if isinstance(move, CardMove)]
    if len(cards) == len(legal) and len({move.verb for move in legal}) == 1:
        return f"{legal[0].verb} {listing(cards)}"
    return listing(legal)
