"""`rollout` against a Python loop over `legal_moves` and `apply`, and a view's cost as a key.

To compare with another release too, give the folder that holds its `bowers`, as
`pip install --target FOLDER` makes it.
"""

import argparse
import random
import time
from functools import cache, partial

from builds import build_in, folder_with_bowers
from timing import MAIN, heading, interleave

import bowers

DEALS = 50
TIMES = 2000 if bowers.COMPILED else 40
ROUNDS = 7
RULESETS = [
    *(rules.name for rules in MAIN),
    "dummy defend-alone",
    "draw",
    "five-card must-hold-trump",
    "dummy must-hold-trump",
    "market",
]
STARTS = ("the first lead", "a fresh deal")
RNG = random.Random(0)


def timed(work, count):
    """Return the microseconds of processor time for each of `count` things that `work` does."""
    start = time.process_time()
    work()
    return 1e6 * (time.process_time() - start) / count


@cache
def states(name, start):
    """Deal hands that end their games, so that the loop does not pay for another deal."""
    variant, *house_rules = name.split()
    rules, rng = bowers.find_ruleset(variant)(target=1, house_rules=house_rules), random.Random(0)
    found = []
    for seed in range(DEALS):
        state = bowers.new_game(rules, seed=seed)
        while start == "the first lead" and state.phase != "play":
            state = bowers.apply(state, rng.choice(bowers.legal_moves(state)))
        found.append(state)
    return found


def loop_time(name, start, times):
    starts = states(name, start) * times

    def python_loop():
        legal_moves, apply, choice = bowers.legal_moves, bowers.apply, RNG.choice
        for state in starts:
            while moves := legal_moves(state):
                state = apply(state, choice(moves))  # noqa: PLW2901

    return timed(python_loop, len(starts))


def rollout_time(name, start, times, calls):
    starts, rollout = states(name, start) * calls, bowers.rollout
    return timed(lambda: [rollout(s, RNG, times=times) for s in starts], len(starts) * times)


def rollouts(name, start, other):
    few = TIMES // 20
    works = [(name, start, *work) for work in [(TIMES // 2, 1), (few, 2), (1, few)]]
    loop = partial(loop_time, name, start, few // 2)
    runs = [interleave(loop, partial(rollout_time, *work), ROUNDS) for work in works]
    if other:
        for work in works:
            theirs, ours = partial(other, rollout_time, *work), partial(rollout_time, *work)
            runs.append(interleave(theirs, ours, ROUNDS))
    print(f"{name:26}{runs[0][0]:9.2f}" + "".join(f"{ratio:11.1f}x" for _, _, ratio in runs))


def keys(rules, rng):
    """Time the views at each move of random hands, taken in order as a search takes them."""
    states = []
    for _ in range(TIMES):
        state = bowers.new_game(type(rules)(target=1), seed=rng.getrandbits(32))
        while moves := bowers.legal_moves(state):
            states.append(state)
            state = bowers.apply(state, rng.choice(moves))
    views = []
    making = timed(lambda: views.extend(bowers.view(s, s.turn) for s in states), len(states))
    first, again = (timed(lambda: list(map(hash, views)), len(views)) for _ in range(2))
    twins = [(v, bowers.view(bowers.sample(v, rng), v.player)) for v in views[:2000]]
    equal = timed(lambda: [one == other for one, other in twins], len(twins))
    print(f"{rules.name:12}{making:12.2f}{first:12.2f}{again:12.2f}{equal:12.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", nargs="?", type=folder_with_bowers, help="another build's folder")
    folder = parser.parse_args().other
    columns = "".join(f"{f'times={times}':>12}" for times in (TIMES // 2, TIMES // 20, 1))
    peers = ["the loop", "the other build"] if folder else ["the loop"]
    with build_in(folder) as other:
        for start in STARTS:
            heading(f"A random finish from {start}: the loop's time, and the speed of rollout")
            print(f"{'':35}" + "".join(f"{f'over {peer}':>36}" for peer in peers))
            print(f"{'':26}{'loop, µs':>9}{columns * len(peers)}")
            for name in RULESETS:
                rollouts(name, start, other if folder else None)
    heading("Microseconds for a view as a key; == is against the equal view of a sample")
    print(f"{'':12}{'view':>12}{'first hash':>12}{'later hash':>12}{'==':>12}")
    for rules in MAIN:
        keys(rules, RNG)


if __name__ == "__main__":
    main()
