"""Moves as action ids, and views as arrays of a fixed size. Both adapters use this."""

from __future__ import annotations

import math
from array import array
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, SupportsIndex, final

from bowers._core.bits import members
from bowers._core.cards import CARDS, Card
from bowers._core.errors import IllegalMoveError, RulesetError, quote, whole_number
from bowers._core.extras import require
from bowers._core.moves import Concealed, Move, Play
from bowers._engine.log import Step
from bowers._engine.plan import DECK_AREA, NO_CARD, NO_TRUMP, NOBODY, PLAYED_AREA, UPCARD_AREA
from bowers._engine.ruleset import Ruleset, check_rules
from bowers._engine.zones import DECK, Zone
from bowers._views.sight import Sight
from bowers._views.view import View

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
else:
    np = require("numpy", extra="pettingzoo")

__all__ = ["Encoding"]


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
    """

    def __init__(self, rules: Ruleset) -> None:
        self._rules = check_rules(rules)
        plan = self._plan = rules._plan
        self._zones = tuple(area.zone for area in plan.areas if area.zone != DECK)
        self._phases = tuple(dict.fromkeys(plan.phase_names))
        cards, zones = len(plan.deck), len(self._zones)
        self._shapes: dict[str, tuple[int, ...]] = {
            "dealer": (2,),
            "turn": (2,),
            "maker": (2,),
            "trump": (4,),
            "phase": (len(self._phases),),
            "scores": (2,),
            "tricks_won": (2,),
            "upcard": (cards,),
            "led": (cards,),
            "counts": (zones,),
            "seen": (zones, cards),
            "covers": (cards,),
            "lacks": (2, cards),
            "play_order": (cards,),
            "moves": (2, len(plan.moves)),
        }
        self._starts: dict[str, int] = {}
        self._size = 0
        for name, shape in self._shapes.items():
            self._starts[name] = self._size
            self._size += math.prod(shape)
        self._blank = array("f", [0.0] * self._size)
        self._columns = {number: column for column, number in enumerate(plan.deck)}
        self._rows = [[self._row(area.zone, player) for area in plan.areas] for player in (0, 1)]
        # Most moves are plays, and a card's number is quicker to look up than its move.
        self._plays = {m._number: n for n, m in enumerate(plan.moves) if type(m) is Play}

    @property
    def rules(self) -> Ruleset:
        """The ruleset that is encoded."""
        return self._rules

    @property
    def size(self) -> int:
        """The length of an observation."""
        return self._size

    @property
    def shapes(self) -> Mapping[str, tuple[int, ...]]:
        """The name and shape of each part of an observation, in order."""
        return MappingProxyType(self._shapes)

    @property
    def cards(self) -> tuple[Card, ...]:
        """The card at each index of a part that is indexed by card."""
        return tuple(CARDS[number] for number in self._plan.deck)

    @property
    def zones(self) -> tuple[Zone, ...]:
        """The zone at each index of ``counts`` and ``seen``. Owner 0 stands for the viewer."""
        return self._zones

    @property
    def phases(self) -> tuple[str, ...]:
        """The name at each index of ``phase``."""
        return self._phases

    def action(self, move: Move | str) -> int:
        """Return the id of a move, or of its text.

        Raises:
            RulesetError: If the move is not among ``rules.all_moves``.
            NotationError: If the text is not a move.
        """
        if isinstance(move, str):
            move = self._plan.read_move(move)
        if not isinstance(move, Move):
            raise TypeError(f"move must be a Move or its text, not {quote(move)}")
        return self._actions([move])[0]

    def move(self, action: SupportsIndex) -> Move:
        """Return the move that an id stands for.

        Raises:
            IllegalMoveError: If no move has that id.
        """
        number, moves = whole_number(action, "an action"), self._plan.moves
        if not 0 <= number < len(moves):
            raise IllegalMoveError(
                f"there is no action {quote(number)}: those of {self._rules.name} run from 0 to "
                f"{len(moves) - 1}"
            )
        return moves[number]

    def mask(self, view: View) -> NDArray[np.int8]:
        """Return 1 for each action that the viewer may take now, and 0 for the others."""
        mask = bytearray(len(self._plan.moves))
        for action in self._actions(self._sight(view).legal):
            mask[action] = 1
        return np.frombuffer(mask, np.int8)

    def observe(self, view: View) -> NDArray[np.float32]:
        """Return a view as a new, flat array of numbers from -1 to 1."""
        sight = self._sight(view)
        # Writing single numbers is several times quicker here than in a NumPy array.
        out = self._blank[:]
        self._write_facts(out, sight)
        if steps := sight.steps():
            self._write_cards(out, sight, steps)
            self._write_moves(out, sight, steps)
        return np.frombuffer(out, np.float32)

    def split(self, observation: NDArray[np.float32]) -> dict[str, NDArray[np.float32]]:
        """Return an observation's parts by name, shaped, and sharing its memory."""
        if np.shape(observation) != (self._size,):
            raise ValueError(
                f"an observation of {self._rules.name} has the shape ({self._size},), "
                f"not {np.shape(observation)}"
            )
        parts = np.split(observation, list(self._starts.values())[1:])
        return {
            name: part.reshape(shape)
            for (name, shape), part in zip(self._shapes.items(), parts, strict=True)
        }

    def __reduce__(self) -> tuple[object, ...]:
        return Encoding, (self._rules,)

    def __repr__(self) -> str:
        return f"Encoding({self._rules!r})"

    def _actions(self, moves: Sequence[Move]) -> list[int]:
        plays, numbers = self._plays, self._plan.move_numbers
        try:
            return [plays[m._number] if type(m) is Play else numbers[m] for m in moves]
        except KeyError:
            stray = next(move for move in moves if move not in numbers)
            raise RulesetError(
                f"'{stray}' has no action id: no phase of {self._rules.name} lists it in "
                "`all_moves`"
            ) from None

    def _sight(self, view: View) -> Sight:
        if not isinstance(view, View):
            raise TypeError(f"expected a View, not {quote(view)}")
        sight = view._sight
        if sight.rules is not self._rules and sight.rules != self._rules:
            raise RulesetError(f"this encodes {self._rules!r}, but the view is of {sight.rules!r}")
        return sight

    def _row(self, zone: Zone, player: int) -> int:
        """Find a zone's index for a viewer, whose own zones take the place of player 0's."""
        if zone == DECK:
            return -1
        twin = zone if zone.owner is None else zone._replace(owner=zone.owner ^ player)
        return self._zones.index(twin if twin in self._zones else zone)

    def _write_facts(self, out: array[float], sight: Sight) -> None:
        # `player ^ viewer` is 0 for the viewer and 1 for their opponent.
        at, viewer = self._starts, sight.player
        out[at["dealer"] + (sight.dealer ^ viewer)] = 1
        if sight.turn != NOBODY:
            out[at["turn"] + (sight.turn ^ viewer)] = 1
            out[at["phase"] + self._phases.index(sight.phase)] = 1
        if sight.maker != NOBODY:
            out[at["maker"] + (sight.maker ^ viewer)] = 1
        if sight.ranking.number != NO_TRUMP:
            out[at["trump"] + sight.ranking.number] = 1
        if sight.led != NO_CARD:
            out[at["led"] + self._columns[sight.led]] = 1
        target, tricks = self._rules.target, self._rules.tricks
        out[at["scores"] + viewer] = _share(sight.ledger.score0, target)
        out[at["scores"] + 1 - viewer] = _share(sight.ledger.score1, target)
        out[at["tricks_won"] + viewer] = _share(sight.tricks0, tricks)
        out[at["tricks_won"] + 1 - viewer] = _share(sight.tricks1, tricks)

    def _write_cards(self, out: array[float], sight: Sight, steps: list[Step]) -> None:
        at, viewer, columns, plan = self._starts, sight.player, self._columns, self._plan
        rows, width = self._rows[viewer], len(columns)
        counts = [0 if area.seers else len(area.places[sight.dealer]) for area in plan.areas]
        last_seen: dict[int, int] = {}  # The area of each card.
        card_at: dict[int, int] = {}  # The card from each set of deck positions.
        drawn = played = 0
        for step in steps:
            if step.lacks:
                self._mark(out, at["lacks"] + (step.player ^ viewer) * width, step.lacks)
            for transfer in step.transfers:
                cards: int = transfer.cards
                target = transfer.target
                counts[transfer.source] -= transfer.count
                counts[target] += transfer.count
                drawn |= transfer.places
                if transfer.count > 1:
                    last_seen.update(dict.fromkeys(members(cards), target))
                elif cards:
                    card = cards.bit_length() - 1
                    last_seen[card] = target
                    card_at[transfer.places] = card
                    if target == PLAYED_AREA:
                        played += 1
                        out[at["play_order"] + columns[card]] = played / width
                    elif target == UPCARD_AREA and transfer.source == DECK_AREA:
                        out[at["upcard"] + columns[card]] = 1
        for area, count in enumerate(counts):
            if count > 0:
                out[at["counts"] + rows[area]] = count / width
        for card, area in last_seen.items():
            out[at["seen"] + rows[area] * width + columns[card]] = 1
        for pile in plan.piles[sight.dealer]:
            if not drawn >> pile.place & 1:
                out[at["covers"] + columns[card_at[1 << pile.cover]]] = 1

    def _write_moves(self, out: array[float], sight: Sight, steps: list[Step]) -> None:
        start, width = self._starts["moves"], len(self._plan.moves)
        heard: tuple[list[Move], list[Move]] = [], []
        for step in steps:
            if step.move is not None and type(step.move) is not Concealed:
                heard[step.player ^ sight.player].append(step.move)
        for side, moves in enumerate(heard):
            for action in self._actions(moves):
                out[start + side * width + action] = 1

    def _mark(self, out: array[float], start: int, cards: int) -> None:
        for card in members(cards & self._plan.deck_mask):
            out[start + self._columns[card]] = 1


def _share(number: int, whole: int) -> float:
    return max(-whole, min(number, whole)) / whole
