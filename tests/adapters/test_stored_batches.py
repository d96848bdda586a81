"""A seed and some actions give the batches, bit for bit, that they gave in release 1.2.

That release wrote `batches-1.2.json`, by running this file as a script.
"""

import hashlib
import json
import random
from pathlib import Path

import pytest

import bowers
from bowers.adapters.vector import VectorEnv

STORED = Path(__file__).with_name("batches-1.2.json")
RULES = [
    "five-card",
    "tableau",
    "dummy",
    "draw",
    "extra-hand",
    "historical",
    "market",
    "reduced-deck",
    "five-card joker no-trump win-by-two",
    "five-card must-hold-trump farmers-hand",
    "dummy defend-alone super-euchre",
]
MODES = {
    "game": {},
    "game, canonical": {"canonical_suits": True},
    "hand": {"episode": "hand"},
    "hand, canonical": {"episode": "hand", "canonical_suits": True},
    "game, opponent": {"opponent": lambda view, rng: pick(view.legal_moves, rng)},
    "hand, opponent": {"opponent": lambda view, rng: view.legal_moves[0], "episode": "hand"},
}


def pick(choices, rng):
    return choices[int(rng.random() * len(choices))]


def digest(name, mode):
    variant, *house_rules = name.split()
    rules = bowers.find_ruleset(variant)(
        house_rules=house_rules,
        target=17 if variant == "tableau" else 3,
        stick_the_dealer="canonical" in mode,
    )
    env, rng, found = (
        VectorEnv(rules, 3, seed=12, **MODES[mode]),
        random.Random(0),
        hashlib.sha256(),
    )
    for steps in (70, 10):
        batch = env.reset()
        for _ in range(steps):
            batch = env.step([pick(mask.nonzero()[0], rng) for mask in batch.masks])
            for array in batch:
                found.update(array.astype(array.dtype.newbyteorder("<")).tobytes())
    return found.hexdigest()[:16]


@pytest.mark.parametrize("name", RULES)
def test_a_seed_gives_the_batches_that_it_gave(name):
    assert {mode: digest(name, mode) for mode in MODES} == json.loads(STORED.read_text())[name]


if __name__ == "__main__":
    digests = {name: {mode: digest(name, mode) for mode in MODES} for name in RULES}
    STORED.write_text(json.dumps(digests, indent=1) + "\n")
