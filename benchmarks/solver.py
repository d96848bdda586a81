"""The solver's time and nodes on fresh deals."""

import random
import statistics
import time

from timing import MAIN, heading

import bowers

DEALS = 1000 if bowers.COMPILED else 50


def first_lead(rules, rng):
    state = bowers.new_game(rules, seed=rng.getrandbits(32))
    while state.phase != "play":
        state = bowers.apply(state, rng.choice(bowers.legal_moves(state)))
    return state


def main():
    heading(f"solve, on {DEALS:,} deals at the first lead")
    print(f"{'':14}{'mean ms':>10}{'most ms':>10}{'mean nodes':>12}{'most nodes':>12}")
    rng = random.Random(0)
    for rules in MAIN:
        times, nodes = [], []
        for _ in range(DEALS):
            state = first_lead(rules, rng)
            start = time.perf_counter()
            nodes.append(bowers.solve(state).nodes)
            times.append(1e3 * (time.perf_counter() - start))
        print(
            f"{rules.name:14}{statistics.fmean(times):10.3f}{max(times):10.3f}"
            f"{statistics.fmean(nodes):12,.0f}{max(nodes):12,}"
        )


if __name__ == "__main__":
    main()
