"""A strategy in the form that the kernels read, and the chances that it gives to moves."""

import numpy as np

from bowers.bots._equilibrium.strategy import Strategy
from tools.equilibrium.hashing import hash_map, slot_of
from tools.equilibrium.shared import Public, kernel, lowest, mixes, model, situations, size

_ENTRY = np.dtype([("key", "i8"), ("mix", "i8")])
GUESS = np.dtype([("holding", "i8"), ("move", "i8"), ("chance", "f8")])
"""A holding that a seat may have, its latest move, and the chance of both."""


def hashed(stored: Strategy) -> np.ndarray:
    """Return a hash map from keys to mixes."""
    strategy = hash_map(_ENTRY, len(stored.keys).bit_length() + 1)
    _fill(strategy, np.array(stored.keys, np.int64), np.array(stored.mixes, np.int64))
    return strategy


@kernel
def _fill(strategy: np.ndarray, keys: np.ndarray, its_mixes: np.ndarray) -> None:
    for index in range(len(keys)):
        entry = strategy[slot_of(strategy, keys[index])]
        entry.key, entry.mix = keys[index], its_mixes[index]


@kernel
def write_policy(strategy, public: Public, holding: int, out: np.ndarray, end: int) -> int:
    """Write the bot's moves and their chances from ``out[end]`` on, and return the new end."""
    moves = model.legal(public, holding)
    if size(moves) == 1:
        out[end].move, out[end].chance = lowest(moves), 1.0
        return end + 1
    outline, detail, options = situations.situation(public, holding)
    count, mix = situations.count_options(options), mixes.PARTS
    if count > 1:
        mix = strategy[slot_of(strategy, detail)].mix
    if not mix:
        mix = strategy[slot_of(strategy, outline)].mix
    if not mix:
        mix = mixes.rule_of_thumb(public, holding, options)
    for index in range(count):
        parts = mixes.parts_of(mix, index)
        if parts:
            moves = situations.option_moves(public, options, index)
            chance = parts / (mixes.PARTS * size(moves))
            while moves:
                out[end].move, out[end].chance = lowest(moves), chance
                moves, end = moves & moves - 1, end + 1
    return end
