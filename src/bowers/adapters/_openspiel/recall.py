"""An observation with the rest of what a player can remember of the hand."""

import hashlib
from typing import Final

import numpy as np
from numpy.typing import NDArray

from bowers._core.bits import members
from bowers._core.moves import as_heard
from bowers._views.view import View
from bowers.adapters.encoding import Encoding

_DIGEST_WORDS: Final = 8


class RecallTensor:
    """An information state as numbers: ``tensor``, and its ``parts`` by name.

    The observation, the order of the moves and the order in which cards came into sight tell
    apart all histories of the built-in phases. A plug-in can move cards to and fro without limit,
    which no layout of a fixed size can hold, so a digest of the whole history comes last.
    """

    def __init__(self, encoding: Encoding, max_moves: int) -> None:
        self._encoding = encoding
        moves = encoding.rules.all_moves
        heard = dict.fromkeys([*moves, *map(as_heard, moves)])
        self._codes = {move: number / len(heard) for number, move in enumerate(heard, 1)}
        sizes = {"history": max_moves, "arrival": len(encoding.cards), "digest": _DIGEST_WORDS}
        ends = np.cumsum([encoding.size, *sizes.values()])
        self.tensor: NDArray[np.float32] = np.zeros(ends[-1], np.float32)
        observation, *others = np.split(self.tensor, ends[:-1])
        self.parts = encoding.split(observation) | dict(zip(sizes, others, strict=True))

    def set_from(self, view: View, text: str) -> None:
        """Write a view, whose information-state string is ``text``."""
        encoding, parts, steps = self._encoding, self.parts, view._sight.steps()
        self.tensor[:] = 0
        self.tensor[: encoding.size] = encoding.observe(view)
        for number, step in enumerate(steps[1:]):
            code = self._codes[step.move] if step.move else 0
            parts["history"][number] = code if step.player == view.player else -code
        columns, arrival = encoding._numbering.plain.columns, parts["arrival"]
        seen = arrivals = 0
        for movement in (each for step in steps for each in step.movements):
            if new := movement.cards & ~seen:
                seen, arrivals = seen | new, arrivals + 1
                for card in members(new):
                    arrival[columns[card]] = arrivals / len(arrival)
        # Each word is exact as a float, and too small to disturb a network.
        digest = hashlib.blake2b(text.encode(), digest_size=2 * _DIGEST_WORDS).digest()
        parts["digest"][:] = np.frombuffer(digest, "<u2") / 2**26
