"""The time of a VectorEnv step, beside Pgx's and EnvPool's Leduc hold'em and another build's.

Each plays 1,024 games with random legal actions. The time is the processor's, over all threads,
of the call that takes the actions and returns the observations and masks. To compare with another
release, give the folder that holds its `bowers`, as `pip install --target FOLDER` makes it.
"""

import argparse
import os
import resource
import sys
import time
from functools import lru_cache, partial

import numpy as np
from builds import build_in, folder_with_bowers
from timing import MAIN, heading, interleave

import bowers
from bowers.adapters.vector import VectorEnv
from bowers.bots import RandomBot
from bowers.rules import HouseRule, TrickPlay

GAMES = 1024
RNG = np.random.default_rng(0)


class MakerLeads(HouseRule):
    amends = (TrickPlay,)

    def begin(self, table):
        return table.maker


def case(variant, *house_rules, **options):
    return partial(bowers.find_ruleset(variant), house_rules=house_rules), options


MAIN_CASES = {
    f"{rules.name}, by {episode}{', canonical suits' if canonical else ''}": case(
        rules.name, episode=episode, canonical_suits=canonical
    )
    for rules in MAIN
    for episode, canonical in [("game", False), ("hand", True)]
}
OTHER_CASES = {
    "draw": case("draw"),
    "extra-hand": case("extra-hand"),
    "dummy, no-trump, defend-alone": case("dummy", "no-trump", "defend-alone"),
    "market": case("market"),
    "five-card, must-hold-trump": case("five-card", "must-hold-trump"),
    "tableau, must-hold-trump": case("tableau", "must-hold-trump"),
    "dummy, a plug-in's house rule": case("dummy", MakerLeads()),
    **{f"{r.name}, against RandomBot": case(r.name, opponent=RandomBot()) for r in MAIN},
}
CASES = MAIN_CASES | OTHER_CASES


@lru_cache(maxsize=2)
def ours(name, games):
    """Return some masks, and a function from actions to the next. So do the peers."""
    make_rules, options = CASES[name]
    env = VectorEnv(make_rules(), games, seed=0, **options)
    stepper = [env.reset().masks, lambda actions: env.step(actions).masks]
    microseconds(stepper, 60)  # Until the games are no longer in step with each other.
    return stepper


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


def microseconds(stepper, batches):
    """Play on for some batches, and return the mean time of one game's step."""
    masks, step = stepper
    spent = 0
    for _ in range(batches):
        actions = (masks * (1 + RNG.random(masks.shape, np.float32))).argmax(axis=1)
        actions = actions.astype(np.int32)
        start = time.process_time()
        masks = step(actions)
        spent += time.process_time() - start
    stepper[0] = masks
    return spent / batches / len(masks) * 1e6


def step_time(name, batches, games=GAMES):
    return microseconds(ours(name, games), batches)


def making_time(name):
    make_rules, options = CASES[name]
    start = time.process_time()
    VectorEnv(make_rules(), GAMES, **options).reset()
    return time.process_time() - start


def peak_megabytes(name, batches):
    step_time(name, batches)
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def speed(this, other, batches, rounds):
    heading("Microseconds a step, and our speed as a multiple of each peer's")
    peers = {"Pgx": pgx_leduc(), "EnvPool": envpool_leduc()}
    for stepper in peers.values():
        microseconds(stepper, 2)  # Pgx compiles at its first step.
    columns = ["ours", *peers, *(["other build"] if other else [])]
    print(f"{'':40}" + "".join(f"{column:>13}" for column in columns))
    for name in MAIN_CASES:
        rivals = [partial(microseconds, stepper, batches) for stepper in peers.values()]
        if other:
            rivals.append(partial(other, step_time, name, batches))
        runs = [
            interleave(each, partial(this, step_time, name, batches), rounds) for each in rivals
        ]
        print(f"{name:40}{runs[0][1]:13.2f}" + "".join(f"{ratio:12.2f}x" for _, _, ratio in runs))


def other_rules(this, other, batches, rounds):
    heading("Microseconds a step under other rules or against a bot, and that over the other's")
    for name in OTHER_CASES:
        mine = partial(this, step_time, name, batches)
        if other:
            spent, _, ratio = interleave(mine, partial(other, step_time, name, batches), rounds)
            print(f"{name:40}{spent:13.2f}{ratio:12.2f}x")
        else:
            print(f"{name:40}{min(mine() for _ in range(rounds)):13.2f}")


def scale(this, batches, rounds):
    heading("The time of a step with 10,000 games, over that with 1,000")
    for name in list(MAIN_CASES)[::2]:
        many = partial(this, step_time, name, batches, 10_000)
        few = partial(this, step_time, name, batches, 1000)
        print(f"{name:40}{interleave(many, few, rounds)[2]:12.2f}x")


def making():
    heading("Seconds to make and reset a process's first environment")
    for name in [*list(MAIN_CASES)[1::2], "draw", "dummy, no-trump, defend-alone"]:
        with build_in() as fresh:
            print(f"{name:40}{fresh(making_time, name):13.3f}")


def memory(steps):
    heading("Peak memory of five-card games to 10")
    with build_in() as fresh:
        for fifth in range(1, 6):
            peak = fresh(peak_megabytes, "five-card, by game", -(-steps // (5 * GAMES)))
            print(f"{steps * fifth // 5:>12,} steps {peak:7.1f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", nargs="?", type=folder_with_bowers, help="another build's folder")
    parser.add_argument("--batches", type=int, default=25, help="in each round")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--steps", type=int, default=10_000_000, help="for memory; 0 skips it")
    args = parser.parse_args()
    if args.steps:
        memory(args.steps)
    making()
    with build_in() as this, build_in(args.other) as that:
        other = that if args.other else None
        other_rules(this, other, args.batches, args.rounds)
        scale(this, args.batches, args.rounds)
        speed(this, other, args.batches, args.rounds)


if __name__ == "__main__":
    main()
