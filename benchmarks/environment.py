"""Steps a second of the PettingZoo environment, beside PettingZoo's own Leduc hold'em."""

import argparse
import random
import time
from functools import partial

from pettingzoo.classic.rlcard_envs import leduc_holdem
from timing import FURTHER, MAIN, heading, interleave

from bowers.adapters import pettingzoo


def rate(env, steps, rng):
    """Time the usual loop over whole episodes: resets, observations and random legal actions."""
    taken, start = 0, time.perf_counter()
    while taken < steps:
        env.reset()
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            legal = observation["action_mask"].nonzero()[0]
            env.step(None if terminated or truncated else int(rng.choice(legal)))
            taken += 1
    return taken / (time.perf_counter() - start)


def seeded(env):
    env.reset(seed=0)
    return env


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=2000, help="in each round")
    parser.add_argument("--rounds", type=int, default=21)
    args = parser.parse_args()
    rng = random.Random(0)
    # Leduc is PettingZoo's smallest card game, and it is quicker without its wrappers.
    wrapped = partial(rate, seeded(leduc_holdem.env()), args.steps, rng)
    bare = partial(rate, seeded(leduc_holdem.raw_env()), args.steps, rng)
    heading("PettingZoo environment")
    print(f"{'':14}{'steps/s':>10}{'Leduc':>10}{'ratio':>8}{'bare Leduc':>12}{'ratio':>8}")
    for rules in MAIN + FURTHER:
        measure = partial(rate, seeded(pettingzoo.env(rules)), args.steps, rng)
        ours, theirs, ratio = interleave(measure, wrapped, args.rounds)
        _, bare_rate, bare_ratio = interleave(measure, bare, args.rounds)
        print(
            f"{rules.name:14}{ours:10,.0f}{theirs:10,.0f}{ratio:8.2f}"
            f"{bare_rate:12,.0f}{bare_ratio:8.2f}"
        )


if __name__ == "__main__":
    main()
