"""The time of a VectorEnv step beside EnvPool's and Pgx's Leduc hold'em, and against a bot.

Each plays 1,024 games with random legal actions. The time is the processor's, over all threads,
of the call that takes the actions and returns the observations and masks. Peak memory comes first.
"""

import argparse
import os
import resource
import sys
import time
from functools import partial

import numpy as np
from timing import MAIN, heading, interleave

from bowers.adapters.vector import VectorEnv
from bowers.bots import RandomBot

GAMES = 1024
RNG = np.random.default_rng(0)


def ours(rules, **options):
    """Return the first masks, and a function from actions to the next. So do the peers."""
    env = VectorEnv(rules, GAMES, seed=0, **options)
    return [env.reset().masks, lambda actions: env.step(actions).masks]


def envpool_leduc():
    import envpool

    env = envpool.make_gymnasium("LeducHoldem-v1", num_envs=GAMES, num_threads=1, seed=0)
    return [
        env.reset()[1]["legal_action_mask"],
        lambda actions: env.step(actions)[4]["legal_action_mask"],
    ]


def pgx_leduc():
    os.environ["XLA_FLAGS"] = "--xla_cpu_multi_thread_eigen=false"
    import jax
    import pgx
    from pgx.experimental import auto_reset

    env = pgx.make("leduc_holdem")
    key = jax.random.PRNGKey(0)
    state = jax.vmap(env.init)(jax.random.split(key, GAMES))

    @jax.jit
    def advance(state, key, actions):
        keys = jax.random.split(key, GAMES + 1)
        return jax.vmap(auto_reset(env.step, env.init))(state, actions, keys[1:]), keys[0]

    def step(actions):
        nonlocal state, key
        state, key = jax.block_until_ready(advance(state, key, actions))
        return np.asarray(state.legal_action_mask)

    return [np.asarray(state.legal_action_mask), step]


def microseconds(games, batches):
    """Play on for some batches, and return the mean time of one game's step."""
    masks, step = games
    spent = 0
    for _ in range(batches):
        actions = (masks * (1 + RNG.random(masks.shape, np.float32))).argmax(axis=1)
        actions = actions.astype(np.int32)
        start = time.process_time()
        masks = step(actions)
        spent += time.process_time() - start
    games[0] = masks
    return spent / batches / GAMES * 1e6


def memory(steps):
    heading("Peak memory of five-card games to 10")
    games, unit = ours(MAIN[0]), 1 if sys.platform == "darwin" else 1024
    for fifth in range(1, 6):
        microseconds(games, -(-steps // (5 * GAMES)))
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
        print(f"{steps * fifth // 5:>12,} steps {peak / 1e6:7.1f} MB")


def speed(batches, rounds):
    heading("Microseconds a step, and our speed as a multiple of each peer's")
    peers = [partial(microseconds, games, batches) for games in (envpool_leduc(), pgx_leduc())]
    for peer in peers:
        peer()  # Pgx compiles at its first step.
    print(f"{'':40}{'ours':>6}{'EnvPool':>9}{'speed':>7}{'Pgx':>7}{'speed':>7}")
    for rules in MAIN:
        for episode, canonical in [("game", False), ("hand", True)]:
            games = ours(rules, episode=episode, canonical_suits=canonical)
            microseconds(games, 200)  # Until the games are no longer in step with each other.
            measure = partial(microseconds, games, batches)
            envpool, mine, ratio = interleave(peers[0], measure, rounds)
            pgx, _, pgx_ratio = interleave(peers[1], measure, rounds)
            name = f"{rules.name}, by {episode}{', canonical suits' * canonical}"
            print(f"{name:40}{mine:6.2f}{envpool:9.2f}{ratio:7.2f}{pgx:7.2f}{pgx_ratio:7.2f}")


def opponents(batches, rounds):
    heading("Microseconds a step against RandomBot, and that time over self-play's")
    print(f"{'':12}{'self-play':>10}{'RandomBot':>11}{'cost':>7}")
    for rules in MAIN:
        pair = ours(rules, opponent=RandomBot()), ours(rules)
        for games in pair:
            microseconds(games, 200)
        measures = [partial(microseconds, games, batches) for games in pair]
        against, alone, cost = interleave(*measures, rounds)
        print(f"{rules.name:12}{alone:10.2f}{against:11.2f}{cost:7.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--batches", type=int, default=50, help="in each round")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--steps", type=int, default=10_000_000, help="for memory; 0 skips it")
    args = parser.parse_args()
    if args.steps:
        memory(args.steps)
    opponents(args.batches, args.rounds)
    speed(args.batches, args.rounds)


if __name__ == "__main__":
    main()
