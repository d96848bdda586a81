"""Learns a strategy by self-play, with a Monte Carlo form of counterfactual regret minimisation.

Each deal is played once by the current strategy, along its *main line*. At every decision on the
way, the other options that are worth trying branch off and are played to the end of the hand.
Both seats then learn from how the branches compare.
"""

from pathlib import Path

import numpy as np

from tools.equilibrium.chance import any_of, fraction, scramble
from tools.equilibrium.hashing import fetch_early, hash_map
from tools.equilibrium.lines import LINE, public_of, roll_for, start, take
from tools.equilibrium.regrets import DETAIL, FORK, OUTLINE, choose, close_fork, open_fork
from tools.equilibrium.shared import kernel, situations

EXPLORATION = 0.04
"""How often the main line follows any option that is tried, so as to learn what comes after it."""
BATCH = 16
"""So many deals are played side by side, so that their waits for memory overlap."""

_MOST_DECISIONS = 13  # Four bids, or two and a discard, and the cards of four tricks.
_FETCHED_AT_ONCE = 64
_OUTLINE_BITS = 19  # There are under a quarter of a million outlines.


@kernel
def _branch(fork, lines: np.ndarray, number: int, chosen: int, roll: int, used: int) -> int:
    """Start a line for each other option of a fork, and return how many lines are now in use."""
    line, whim = lines[number], scramble(roll)
    fork.seat, fork.chosen, fork.tried = public_of(line).turn, chosen, fork.tried | 1 << chosen
    main = any_of(fork.tried, whim) if fraction(whim) < EXPLORATION else chosen
    fork.lines[:], line.is_main = number, main == chosen
    for option in range(situations.MOST_OPTIONS):
        if option != chosen and fork.tried >> option & 1:
            lines[used] = line
            fork.lines[option], lines[used].is_main = used, main == option
            take(lines[used], option, roll)
            used += 1
    return used


@kernel
def _play_batch(details, outlines, lines, forks, queue, weight: float) -> int:
    """Play the queued lines and all their branches to the end, and return the number of forks."""
    used, forked, head, fetched, tail = BATCH, 0, 0, 0, BATCH
    while head < tail:
        if head == fetched:
            fetched = min(tail, head + _FETCHED_AT_ONCE)
            for place in range(head, fetched):
                fetch_early(details, lines[queue[place]].detail)
                fetch_early(outlines, lines[queue[place]].outline)
        number, head = queue[head], head + 1
        line, first_branch = lines[number], used
        roll = roll_for(line)
        if line.is_main:
            open_fork(forks[forked], line, details, outlines, weight, scramble(roll + 1))
        chosen = choose(line, details, outlines, roll)
        if line.is_main:
            used, forked = _branch(forks[forked], lines, number, chosen, roll, used), forked + 1
        take(line, chosen, roll)
        if not line.margin:
            queue[tail], tail = number, tail + 1
        for branch in range(first_branch, used):
            if not lines[branch].margin:
                queue[tail], tail = branch, tail + 1
    return forked


@kernel
def _learn(details, outlines, lines, forks, queue, seed: int, first: int, last: int) -> None:
    for batch in range(first, last, BATCH):
        weight = (batch + BATCH) * 1e-8
        for number in range(BATCH):
            start(lines[number], seed, batch + number)
            queue[number] = number
        for number in range(_play_batch(details, outlines, lines, forks, queue, weight)):
            fork = forks[number]
            for option in range(situations.MOST_OPTIONS):
                fork.margins[option] = (1 - 2 * fork.seat) * lines[fork.lines[option]].margin
            close_fork(fork, details, outlines, weight)


class Training:
    """A run of self-play, which gives the same result however often it is saved and resumed."""

    def __init__(self, seed: int, bits: int = 24) -> None:
        """Start a run with room for ``2 ** bits`` details, of 64 bytes each."""
        self.seed, self.deals = seed, 0
        self.details, self.outlines = hash_map(DETAIL, bits), hash_map(OUTLINE, _OUTLINE_BITS)

    def learn(self, deals: int) -> None:
        """Play some more deals, in whole batches."""
        if deals % BATCH:
            raise ValueError(f"the number of deals must be a multiple of {BATCH}, not {deals}")
        # A deal admits less than one detail on average.
        if np.count_nonzero(self.details["key"]) + deals > 0.9 * len(self.details):
            raise MemoryError(f"there may be no room for the details of {deals:,} more deals")
        forks = np.zeros(BATCH * _MOST_DECISIONS, FORK)
        lines = np.zeros(len(forks) * situations.MOST_OPTIONS, LINE)
        queue = np.zeros(len(lines) * _MOST_DECISIONS, np.int64)
        first, last = self.deals, self.deals + deals
        _learn(self.details, self.outlines, lines, forks, queue, self.seed, first, last)
        self.deals = last

    def save(self, path: Path) -> None:
        """Write a checkpoint, replacing any older one only when the new one is whole."""
        arrays = {"run": [self.seed, self.deals, len(self.details).bit_length() - 1]}
        for name in ("details", "outlines"):
            slots = arrays[f"{name}_slots"] = np.flatnonzero(getattr(self, name)["key"])
            arrays[name] = getattr(self, name).take(slots)
        unfinished = path.with_suffix(".part.npz")
        np.savez(unfinished, **arrays)
        unfinished.replace(path)

    @classmethod
    def load(cls, path: Path) -> "Training":
        """Read a checkpoint."""
        with np.load(path) as arrays:
            seed, deals, bits = arrays["run"].tolist()
            run = cls(seed, bits)
            run.deals = deals
            for name in ("details", "outlines"):
                getattr(run, name).put(arrays[f"{name}_slots"], arrays[name])
        return run
