"""`rollout` against a Python loop over `legal_moves` and `apply`, and a view's cost as a key."""

import random
import time
from functools import partial

import attrs
from solver import first_lead
from timing import MAIN, heading, interleave

import bowers
from bowers.variants import Market

DEALS = 50
TIMES = 2000 if bowers.COMPILED else 40
ROUNDS = 7
RULESETS = {rules.name: rules for rules in (*MAIN, Market())} | {
    "defend-alone": bowers.Dummy(house_rules=["defend-alone"])
}


def timed(work, count):
    """Return the microseconds of processor time for each of `count` things that `work` does."""
    start = time.process_time()
    work()
    return 1e6 * (time.process_time() - start) / count


def python_loop(start, rng, times):
    """Finish a hand that has no deck after it, so that the loop does not pay for a deal."""
    legal_moves, apply, choice = bowers.legal_moves, bowers.apply, rng.choice
    for _ in range(times):
        state = start
        while moves := legal_moves(state):
            state = apply(state, choice(moves))


def fresh_deal(rules, rng):
    return bowers.new_game(rules, seed=rng.getrandbits(32))


def rollouts(name, rules, start, rng):
    states, few = [start(attrs.evolve(rules, target=1), rng) for _ in range(DEALS)], TIMES // 20

    def loop():
        return timed(lambda: [python_loop(state, rng, few) for state in states], DEALS * few)

    def calls(times):
        starts = states * max(1, few // times)
        work = partial(bowers.rollout, rng=rng, times=times)
        return timed(lambda: list(map(work, starts)), len(starts) * times)

    runs = [interleave(loop, partial(calls, times), ROUNDS) for times in (TIMES, few, 1)]
    print(f"{name:14}{runs[0][0]:12.2f}" + "".join(f"{ratio:12.1f}" for _, _, ratio in runs))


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
    rng = random.Random(0)
    for point, start in [("the first lead", first_lead), ("a fresh deal", fresh_deal)]:
        heading(f"A random finish from {point}: the loop's time, and rollout's speed over it")
        columns = "".join(f"{f'times={times}':>12}" for times in (TIMES, TIMES // 20, 1))
        print(f"{'':14}{'loop, µs':>12}{columns}")
        for name, rules in RULESETS.items():
            rollouts(name, rules, start, rng)
    heading("Microseconds for a view as a key; == is against the equal view of a sample")
    print(f"{'':12}{'view':>12}{'first hash':>12}{'later hash':>12}{'==':>12}")
    for rules in MAIN:
        keys(rules, rng)


if __name__ == "__main__":
    main()
