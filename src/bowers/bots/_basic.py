"""The simplest bot."""

from random import Random

import attrs

from bowers._core.arguments import check_rng, quote
from bowers._core.errors import IllegalMoveError
from bowers._core.generators import NumPyGenerator
from bowers._core.moves import Move
from bowers._views.view import View


@attrs.frozen
class RandomBot:
    """Plays each legal move with the same chance."""

    def __call__(self, view: View, rng: Random | NumPyGenerator) -> Move:
        """Choose a move."""
        return check_rng(rng).choice(moves_to_choose(view))


def moves_to_choose(view: View) -> tuple[Move, ...]:
    """Return a view's legal moves, refusing one in which there is nothing to decide."""
    if not isinstance(view, View):
        raise TypeError(f"a bot takes a View, not {quote(view)}: use view(state, state.turn)")
    moves = view.legal_moves
    if not moves:
        raise IllegalMoveError(f"it is not player {view.player}'s turn, so a bot has no move")
    return moves
