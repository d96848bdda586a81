"""The promise that samples fit and vary."""

from __future__ import annotations

from random import Random

from bowers import State, reveal, sample, view
from bowers.testing._promises import Promise

MAX_REPEATS = 200


def check_samples(state: State, player: int, rng: Random) -> State:
    """Check the samples of one view, and return one of them."""
    first = _fitting_sample(state, player, rng)
    table = reveal(first).zones
    # A view may leave no doubt. But if a sample is wrong, at least two tables fit.
    if table != reveal(state).zones and all(
        reveal(_fitting_sample(state, player, rng)).zones == table for _ in range(MAX_REPEATS)
    ):
        raise Promise.SAMPLES.broken(
            state, f"{MAX_REPEATS} samples of player {player}'s view all place the cards alike"
        )
    return first


def _fitting_sample(state: State, player: int, rng: Random) -> State:
    seen = view(state, player)
    with Promise.SAMPLES.at_stake(state, f"sampling player {player}'s view"):
        guess = sample(seen, rng)
    if view(guess, player) != seen:
        raise Promise.SAMPLES.broken(state, f"a sample does not give player {player}'s view back")
    return guess
