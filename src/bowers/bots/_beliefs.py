"""Beliefs about the hidden cards, under a model of the opponent."""

import enum
from collections.abc import Callable
from random import Random

from bowers._beliefs.beliefs import Beliefs, uniform_beliefs, weighted_beliefs
from bowers._beliefs.opponent import model_of
from bowers._beliefs.sampler import sight_of
from bowers._core.arguments import check_rng, quote, whole_number
from bowers._core.generators import NumPyGenerator
from bowers._core.moves import Move
from bowers._views.view import View
from bowers.bots._expert.policy import habits_for

_MAX_DEALS = 1_000_000


class _Default(enum.Enum):
    SENSIBLE = enum.auto()

    def __repr__(self) -> str:
        return "<a sensible player>"


def beliefs(
    view: View,
    rng: Random | NumPyGenerator,
    *,
    deals: int = 1000,
    opponent: Callable[[View, Random], Move] | _Default | None = _Default.SENSIBLE,
) -> Beliefs:
    """Imagine many deals that fit a view, to see where the hidden cards are likely to be.

    Each deal counts by the chance that the opponent would have made their moves in it.

    >>> import random
    >>> deck = stack_deck(FiveCard(), nondealer="9H AS KC TD QS", upcard="JH")
    >>> state = apply(apply(new_game(FiveCard(), decks=[deck]), "pass"), "order-up")
    >>> seen = view(apply(state, legal_moves(state)[0]), 0)
    >>> believed = beliefs(seen, random.Random(1), deals=200)
    >>> believed.holds("AS"), believed.holds("JH") > 0.9
    (0.0, True)

    Args:
        view: What the player has seen.
        rng: A ``random.Random`` or a NumPy ``Generator``.
        deals: How many deals to imagine, up to a million.
        opponent: By default, the expert's model of a sensible player, for any rules. With
            ``None``, every deal that fits counts alike, as in :func:`sample`. Given a bot,
            the chances are read from its method ``policy(view)`` if it has one, and otherwise
            found by calling it, up to some tens of times for each deal. A move that it would
            make in no deal says nothing.

    Raises:
        SamplingError: As :func:`sample` does.
    """
    sight, rng, count = sight_of(view), check_rng(rng), whole_number(deals, "deals")
    if not 1 <= count <= _MAX_DEALS:
        raise ValueError(f"deals must be from 1 to {_MAX_DEALS:,}, not {quote(count)}")
    if opponent is None:
        return uniform_beliefs(view, rng, count)
    if opponent is _Default.SENSIBLE:
        if all(step.player != 1 - sight.player for step in sight.steps()):
            return uniform_beliefs(view, rng, count)
        return weighted_beliefs(view, rng, count, habits_for(view.rules).chances)
    if isinstance(opponent, type) or not callable(opponent):
        raise TypeError(f"opponent must be a bot, such as HeuristicBot(), not {quote(opponent)}")
    return weighted_beliefs(view, rng, count, model_of(opponent, rng))
