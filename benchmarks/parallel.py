"""How much quicker a match is on two processes than in one, starting them included."""

import time
from concurrent.futures import ProcessPoolExecutor

from timing import heading, interleave

import bowers
from bowers.bots import HeuristicBot, RandomBot


def match(executor=None):
    rules = bowers.FiveCard()
    bowers.compare(rules, HeuristicBot(), RandomBot(), games=2000, seed=0, executor=executor)


def serial():
    start = time.perf_counter()
    match()
    return time.perf_counter() - start


def parallel():
    start = time.perf_counter()
    with ProcessPoolExecutor(2) as pool:
        match(pool)
    return time.perf_counter() - start


def main():
    heading("compare, 2,000 games")
    one, two, ratio = interleave(serial, parallel, rounds=15)
    print(f"one process {one:.2f} s, two processes {two:.2f} s, ratio {ratio:.2f}")


if __name__ == "__main__":
    main()
