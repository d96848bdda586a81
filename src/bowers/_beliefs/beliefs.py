"""Where the hidden cards are likely to be."""

import functools
import operator
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import final, overload

import attrs

from bowers._beliefs.sampler import Sampler
from bowers._beliefs.weighting import Model, imagine
from bowers._core.cards import Card
from bowers._core.dice import RandomDice, SeededDice
from bowers._core.errors import RulesetError
from bowers._core.notation import parse_card
from bowers._engine.slots import HAND_SLOT
from bowers._game.state import State
from bowers._views.view import View

_DRAWN_FOR_EACH = 10
_DRAWN_FOR_FEW = 2_000
_MOST_DRAWN = 100_000  # All are held in memory until they have been weighed.


@final
@attrs.frozen(repr=False)
class Beliefs:
    """The deals that one player thinks possible. Get it from :func:`beliefs`.

    Attributes:
        deals: Equally likely states, in no order, each of which gives the player's view
            back. A likelier deal may be there several times. With ``opponent=None``,
            each is built when it is read, and is the same every time.
    """

    deals: Sequence[State]
    _view: View

    def holds(self, card: Card | str) -> float:
        """Return the chance that a card is in the opponent's hand now.

        A card that they have played or discarded, or that lies on the table, is not.

        Raises:
            RulesetError: If the card is not in the game's deck.
        """
        card = card if isinstance(card, Card) else parse_card(card)
        rules = self._view.rules
        if card not in rules.deck:
            raise RulesetError(f"{card} is not in the deck of {rules.name}")
        hands = self._hands.items()
        return sum(times for hand, times in hands if hand >> card._number & 1) / len(self.deals)

    @functools.cached_property
    def _hands(self) -> Counter[int]:
        slot = self._view._sight.plan.slots[HAND_SLOT + 1 - self._view.player]
        return Counter([deal._position.cards_in(slot) for deal in self.deals])

    def __repr__(self) -> str:
        return f"<Beliefs of player {self._view.player}: {len(self.deals):,} deals>"


def uniform_beliefs(view: View, rng: Random, count: int) -> Beliefs:
    """Imagine deals that fit a view, with each as likely as any other."""
    deals = Deals(view, rng.getrandbits(128), count)
    deals[0]  # A view that cannot be sampled fails now, rather than when it is read.
    return Beliefs(deals, view)


def weighted_beliefs(view: View, rng: Random, count: int, model: Model) -> Beliefs:
    """Imagine deals that fit a view, each as likely as a model makes the opponent's moves."""
    # These dice call Python code every few deals, which lets Ctrl-C into compiled loops.
    sampler = Sampler(view._sight, RandomDice(rng), rng.getrandbits(128))
    limit = min(max(_DRAWN_FOR_EACH * count, _DRAWN_FOR_FEW), _MOST_DRAWN)
    weighed = imagine(sampler, count, model, limit, lambda: sampler.has_struggled(limit))
    states = [state for deal, times in weighed for state in [State(deal)] * times]
    rng.shuffle(states)
    return Beliefs(tuple(states), view)


class Deals(Sequence[State]):
    """A read-only sequence of states that equals a tuple of the same states.

    Each comes from the seed and its own index alone, and so is the same whenever it is
    read. Keeping a thousand states costs more, in garbage collection, than drawing them.
    """

    def __init__(self, view: View, seed: int, count: int) -> None:
        self._view = view
        self._seed = seed
        self._count = count

    def __len__(self) -> int:
        return self._count

    @overload
    def __getitem__(self, index: int) -> State: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[State, ...]: ...
    def __getitem__(self, index: int | slice) -> State | tuple[State, ...]:
        numbers = range(self._count)
        if isinstance(index, slice):
            return tuple(self._draw(numbers[index]))
        if not -self._count <= operator.index(index) < self._count:
            raise IndexError(f"no such deal: there are {self._count}")
        return next(self._draw([numbers[index]]))

    def __iter__(self) -> Iterator[State]:
        return self._draw(range(self._count))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Deals | tuple):
            return len(self) == len(other) and all(map(operator.eq, self, other))
        return NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return f"<{self._count:,} deals>"

    def _draw(self, numbers: Iterable[int]) -> Iterator[State]:
        seed, label = self._seed, b"deals %d " % self._seed
        sampler = Sampler(self._view._sight, SeededDice(label, 0), seed)
        for number in numbers:
            sampler.dice, sampler.seed = SeededDice(label, number), seed + number
            yield State(sampler.draw_trusting())
