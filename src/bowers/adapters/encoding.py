"""Moves as action ids, and views as arrays of a fixed size. Every adapter uses this."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from random import Random
from types import MappingProxyType
from typing import SupportsIndex, TypeAlias, final

import attrs

from bowers._core.arguments import quote, redefinition, true_or_false, whole_number
from bowers._core.cards import CARDS, Card
from bowers._core.errors import IllegalMoveError, RulesetError, needing_extra
from bowers._core.generators import NumPyGenerator
from bowers._core.moves import Move
from bowers._engine.zones import Zone
from bowers._matches.game import name_of
from bowers._rules.ruleset import Ruleset, check_rules
from bowers._views.sight import Sight
from bowers._views.view import View
from bowers.adapters._encoding.numbering import Naming, Numbering, numbering_of
from bowers.adapters._encoding.observer import sheet_of

with needing_extra("numpy"):
    import numpy as np
    from numpy.typing import NDArray

__all__ = ["Encoding"]

_Policy: TypeAlias = "Callable[[NDArray[np.float32], NDArray[np.int8]], SupportsIndex]"


@final
class Encoding:
    """The action ids and the observations of one ruleset.

    An action id is a move's index in ``rules.all_moves``. An observation is made from a
    view alone, so it cannot show a hidden card. Neither changes between releases.

    >>> encoding = Encoding(FiveCard())
    >>> encoding.action("order-up"), str(encoding.move(4))
    (1, 'call H')
    >>> observation = encoding.observe(view(new_game(FiveCard()), 0))
    >>> encoding.split(observation)["turn"].tolist()
    [1.0, 0.0]

    Args:
        rules: The variant and its settings. The encoding also takes the views of any other
            ruleset with the same cards, zones, phases, moves and number of tricks.
        canonical_suits: Rename the suits in observations and actions, so that trump, or
            before that the upcard's suit, is first and its colour-mate second. A learner
            then need not learn each thing once for every suit.

    Raises:
        RulesetError: If the suits are to be renamed, but their cards or moves differ.
    """

    def __init__(self, rules: Ruleset, *, canonical_suits: bool = False) -> None:
        self._rules = check_rules(rules)
        self._plan = plan = rules._plan
        self._canonical = true_or_false(canonical_suits, "canonical_suits")
        self._numbering = numbering_of(plan, self._canonical)

    @property
    def rules(self) -> Ruleset:
        """The ruleset that is encoded."""
        return self._rules

    @property
    def size(self) -> int:
        """The length of an observation."""
        return self._numbering.size

    @property
    def shapes(self) -> Mapping[str, tuple[int, ...]]:
        """The name and shape of each part of an observation, in order."""
        return MappingProxyType(self._numbering.shapes)

    @property
    def cards(self) -> tuple[Card, ...]:
        """The card at each index of a part that is indexed by card."""
        return tuple(CARDS[number] for number in self._plan.deck)

    @property
    def zones(self) -> tuple[Zone, ...]:
        """The zone at each index of ``counts`` and ``seen``. Owner 0 stands for the viewer."""
        return self._numbering.zones

    @property
    def phases(self) -> tuple[str, ...]:
        """The name at each index of ``phase``."""
        return self._numbering.phases

    def action(self, move: Move | str, view: View | None = None) -> int:
        """Return the id of a move, or of its text.

        Args:
            move: The move.
            view: Where it is made. Only canonical suits need this.

        Raises:
            RulesetError: If the move is not among ``rules.all_moves``.
            NotationError: If the text is not a move.
        """
        if isinstance(move, str):
            move = self._plan.read_move(move)
        if not isinstance(move, Move):
            raise TypeError(f"move must be a Move or its text, not {quote(move)}")
        return self._naming(view).action(move)

    def move(self, action: SupportsIndex, view: View | None = None) -> Move:
        """Return the move that an id stands for.

        >>> deck = stack_deck(FiveCard(), upcard="9H")
        >>> seen = view(new_game(FiveCard(), decks=[deck]), 0)
        >>> print(Encoding(FiveCard(), canonical_suits=True).move(30, seen))
        play 9H

        Args:
            action: The id.
            view: Where it is taken. Only canonical suits need this.

        Raises:
            IllegalMoveError: If no move has that id.
        """
        return self._naming(view).moves[self._check_action(action)]

    def mask(self, view: View) -> NDArray[np.int8]:
        """Return 1 for each action that the viewer may take now, and 0 for the others."""
        sight, numbering = self._sight(view)
        mask = bytearray(numbering.actions)
        numbering.naming_in(sight).offer(sight.legal, mask, 0)
        return np.frombuffer(mask, np.int8)

    def observe(self, view: View) -> NDArray[np.float32]:
        """Return a view as a new, flat array of numbers from -1 to 1."""
        sheet = sheet_of(*self._sight(view))
        observation = np.frombuffer(sheet.cells, np.uint8).astype(np.float32)
        self._finish(observation, np.frombuffer(sheet.scores, np.float32))
        return observation

    def as_bot(self, policy: _Policy) -> Callable[[View, Random | NumPyGenerator], Move]:
        """Return a bot that takes the action ``policy(observation, mask)``.

        It can be pickled if the policy can.

        >>> bot = Encoding(FiveCard()).as_bot(lambda observation, mask: mask.argmax())
        >>> play_game(FiveCard(), (bot, bot), seed=7).is_over
        True
        """
        if not callable(policy):
            raise TypeError(
                f"policy must be callable as policy(observation, mask), not {quote(policy)}"
            )
        return _PolicyBot(self, policy)

    def split(self, observation: NDArray[np.float32]) -> dict[str, NDArray[np.float32]]:
        """Return an observation's parts by name, shaped, and sharing its memory."""
        if np.shape(observation) != (self.size,):
            raise ValueError(
                f"an observation of {self._rules.name} has the shape ({self.size},), "
                f"not {np.shape(observation)}"
            )
        parts = np.split(observation, list(self._numbering.starts.values())[1:])
        return {
            name: part.reshape(shape)
            for (name, shape), part in zip(self._numbering.shapes.items(), parts, strict=True)
        }

    def __reduce__(self) -> tuple[object, ...]:
        return partial(Encoding, canonical_suits=self._canonical), (self._rules,)

    def __repr__(self) -> str:
        return f"Encoding({self._rules!r}{', canonical_suits=True' * self._canonical})"

    def _encode(self, view: View) -> tuple[NDArray[np.float32], NDArray[np.int8]]:
        return self.observe(view), self.mask(view)

    def _finish(self, cells: NDArray[np.float32], scores: NDArray[np.float32]) -> None:
        """Turn a sheet's cells into observations: add the scores, and scale what is counted.

        The first axis is that of an observation, and any second is that of a batch.
        """
        at, cards, tricks = self._numbering, len(self._plan.deck), int(self._plan.tricks)
        for side in (0, 1):  # NumPy is quicker at a long column than at many short rows.
            cells[at.scores + side] = scores[side]
            cells[at.tricks_won + side] /= tricks
        cells[at.counts : at.seen] /= cards
        cells[at.play_order : at.moves] /= cards

    def _check_current(self) -> None:
        if self._rules._plan is not self._plan:
            raise RulesetError(
                f"the code of {self._rules.name} has been edited: make the environment again"
            )

    def _check_action(self, action: object) -> int:
        number, count = whole_number(action, "an action"), len(self._plan.moves)
        if not 0 <= number < count:
            raise IllegalMoveError(
                f"there is no action {quote(number)}: those of {self._rules.name} run from 0 to "
                f"{count - 1}"
            )
        return number

    def _naming(self, view: View | None) -> Naming:
        if not self._canonical:
            return self._numbering.plain
        if view is None:
            raise TypeError("with canonical suits an id depends on the view, so pass that too")
        sight, numbering = self._sight(view)
        return numbering.naming_in(sight)

    def _sight(self, view: View) -> tuple[Sight, Numbering]:
        """Return a view's contents, and the numbering of its own rules."""
        if not isinstance(view, View):
            raise TypeError(f"expected a View, not {quote(view)}")
        sight, mine = view._sight, self._numbering
        if sight.plan is self._plan:
            return sight, mine
        if not numbering_of(sight.plan, False).matches(mine):
            raise RulesetError(
                redefinition(sight.rules, [self._rules])
                or f"this encodes {self._rules!r}, but the view is of {sight.rules!r}, whose "
                "cards, zones, phases, moves or tricks differ"
            )
        return sight, numbering_of(sight.plan, self._canonical)


@attrs.frozen(eq=False)
class _PolicyBot:
    """What ``Encoding.as_bot`` returns."""

    encoding: Encoding
    policy: _Policy

    @property
    def __name__(self) -> str:
        """What matches call the bot."""
        return name_of(self.policy)

    def __call__(self, view: View, rng: Random | NumPyGenerator) -> Move:
        """Return the policy's move."""
        return self.encoding.move(self.policy(*self.encoding._encode(view)), view)
