"""Hypothesis strategies. Hypothesis is imported only when one is asked for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bowers import Card, Ruleset, State, apply, legal_moves, new_game
from bowers._core.arguments import quote, whole_number
from bowers._core.cards import Rank, deck_from
from bowers._core.errors import needing_extra
from bowers._rules.ruleset import check_rules

if TYPE_CHECKING:
    from hypothesis.strategies import DrawFn, SearchStrategy


def cards(rules: Ruleset | None = None) -> SearchStrategy[Card]:
    """Return a strategy for a card of a ruleset's deck, or for any of the 32 from seven to ace.

    >>> from hypothesis import find
    >>> find(cards(FiveCard()), lambda card: card.suit.is_red)
    <Card 9D>
    """
    with needing_extra("testing"):
        from hypothesis import strategies

    deck = deck_from(Rank.SEVEN) if rules is None else check_rules(rules).deck
    return strategies.sampled_from(sorted(deck))


def decks(rules: Ruleset) -> SearchStrategy[tuple[Card, ...]]:
    """Return a strategy for a ruleset's deck in any order. It shrinks towards sorted."""
    with needing_extra("testing"):
        from hypothesis import strategies

    return strategies.permutations(sorted(check_rules(rules).deck)).map(tuple)


def states(rules: Ruleset, *, max_moves: int = 60) -> SearchStrategy[State]:
    """Return a strategy for a seeded game after some legal moves. It shrinks towards none.

    Args:
        rules: The ruleset. A low ``target`` gives more games that are over.
        max_moves: The most moves to make, over all hands.
    """
    with needing_extra("testing"):
        from hypothesis import strategies

    check_rules(rules)
    most = whole_number(max_moves, "max_moves")
    if most < 0:
        raise ValueError(f"max_moves must be at least 0, not {quote(most)}")

    @strategies.composite
    def reachable(draw: DrawFn) -> State:
        seed, dealer = draw(strategies.integers(0, 2**32)), draw(strategies.sampled_from([1, 0]))
        state = new_game(rules, seed=seed, dealer=dealer)
        for _ in range(most):
            # With a chance to stop before each move, shrinking can cut a game anywhere.
            if state.is_over or draw(strategies.integers(0, most)) == 0:
                break
            state = apply(state, draw(strategies.sampled_from(legal_moves(state))))
        return state

    return reachable()
