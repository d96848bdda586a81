"""Valuing a state by random play, with every card known."""

from random import Random

from bowers._core.arguments import check_rng, quote, whole_number
from bowers._core.generators import NumPyGenerator
from bowers._engine.slots import NOBODY
from bowers._game.refusals import out_of_turn
from bowers._game.state import State, position_of
from bowers._solver.random_play import total_points

# Compiled code does not notice Ctrl-C, so a long call comes back here between batches.
_BATCH = 4096


def rollout(state: State, rng: Random | NumPyGenerator, *, times: int = 1) -> tuple[float, float]:
    """Return each player's mean points for this hand, over some random finishes of it.

    In a finish, both players choose each move uniformly among their legal ones. The cards
    stay as they lie in the state, so a bot calls this on a ``sample`` of its view. If the
    game is over or awaits a deck, the result is the points of the hand that just ended.

    >>> import random
    >>> deck = stack_deck(FiveCard(), nondealer="JH JD AH KH QH", upcard="9H")
    >>> state = apply(new_game(FiveCard(), decks=[deck]), "order-up")
    >>> rollout(state, random.Random(1), times=100)
    (2.0, 0.0)

    Args:
        state: The game, at any point of a hand.
        rng: A ``random.Random`` or a NumPy ``Generator``.
        times: How many finishes to play. Many in one call cost far less than a call for each.

    Raises:
        ValueError: If ``times`` is less than 1.
        IllegalMoveError: If no hand has been dealt yet, or a player has resigned.
    """
    position, rng = position_of(state), check_rng(rng)
    times = whole_number(times, "times")
    if times < 1:
        raise ValueError(f"times must be at least 1, not {quote(times)}")
    if position.turn == NOBODY:
        if not position.is_scored():
            raise out_of_turn(position, None, NOBODY)
        first, second = state.results[-1].points
        return float(first), float(second)
    first, second = total_points(position, rng, times % _BATCH or _BATCH)
    if times > _BATCH:
        for _ in range((times - 1) // _BATCH):
            more_first, more_second = total_points(position, rng, _BATCH)
            first, second = first + more_first, second + more_second
    return first / times, second / times
