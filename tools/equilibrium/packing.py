"""Turns a run of training into the strategy that ships."""

import zlib

import numpy as np

from bowers.bots._equilibrium.mixes import PART_BITS, PARTS
from bowers.bots._equilibrium.situation import MOST_OPTIONS
from bowers.bots._equilibrium.strategy import HEADING, KEY_BYTES, MIX_BYTES, Strategy
from tools.equilibrium.training import Training

RARE = 0.3
"""An option is dropped as noise if it is taken less often than this, relative to the favourite."""
EXCEPTIONS = 900_000
"""How many details are kept. The rest follow their outlines."""

_OPTIONS = np.arange(MOST_OPTIONS)


def share_out(weights: np.ndarray) -> np.ndarray:
    """Share the parts of a mix among the options of each row, by largest remainders."""
    weights = np.where(weights < RARE * weights.max(1, keepdims=True), 0, weights).astype(float)
    exact = PARTS * weights / weights.sum(1, keepdims=True)
    parts = exact.astype(np.int8)
    places = np.argsort(np.argsort(parts - exact, kind="stable"), kind="stable")
    return parts + (places < PARTS - parts.sum(1, keepdims=True))


def strategy_of(run: Training) -> Strategy:
    """Keep the best option of each outline, and the details that most often play otherwise."""
    outlines, details = run.outlines, run.details.take(np.flatnonzero(run.details["visits"]))
    advantages = np.where(outlines["count"][:, None] > _OPTIONS, outlines["advantage"], -np.inf)
    usual = PARTS * (advantages.argmax(1)[:, None] == _OPTIONS).astype(np.int8)
    own = share_out(details["average"])

    need = np.abs(own - usual[details["outline"]]).sum(1) * details["average"].sum(1)
    kept = np.argsort(-need, kind="stable")[: min(EXCEPTIONS, np.count_nonzero(need))]
    known = np.flatnonzero(outlines["surveys"])
    keys = np.concatenate([outlines["key"][known], details["key"][kept]])
    parts = np.concatenate([usual[known], own[kept]]).astype(np.int64)
    order = np.argsort(keys)
    return Strategy(keys[order], (parts << PART_BITS * _OPTIONS).sum(1)[order])


def file_of(strategy: Strategy) -> bytes:
    """Return a strategy as the bytes that the bot reads."""

    def planes(numbers: np.ndarray, width: int) -> bytes:
        return np.array(numbers, "<i8").view(np.uint8).reshape(-1, 8).T[:width].tobytes()

    gaps = np.diff(np.array(strategy.keys, np.int64), prepend=0)
    return zlib.compress(HEADING + planes(gaps, KEY_BYTES) + planes(strategy.mixes, MIX_BYTES), 9)
