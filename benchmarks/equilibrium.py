"""EquilibriumBot: its time a move, what its strategy costs, and a match against the expert.

`python -m tools.equilibrium measure` gives its exploitability.
"""

import argparse
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from random import Random

from timing import heading, interleave

import bowers
from bowers.bots import EquilibriumBot, ExpertBot, HeuristicBot
from bowers.bots._equilibrium.strategy import SHIPPED

SEED = 1000

# This runs in a fresh process. Tracing slows the load, so time and memory take one run each.
FIRST_MOVE = """
import sys, time, tracemalloc, bowers
from bowers.bots import EquilibriumBot
seen = bowers.view(bowers.new_game(bowers.FiveCard(), seed=0), 0)
if sys.argv[1] == "memory":
    tracemalloc.start()
start = time.process_time()
EquilibriumBot().policy(seen)
print(time.process_time() - start, *tracemalloc.get_traced_memory())
"""


def print_time():
    heading("processor microseconds a move, forced moves too")
    views = []

    def watched(view, rng):
        views.append(view)
        return EquilibriumBot()(view, rng)

    for game in range(20):
        bowers.play_game(bowers.FiveCard(), (watched, HeuristicBot()), seed=SEED + game)

    def timed(bot):
        rng, start = Random(SEED), time.process_time()
        for view in views:
            bot(view, rng)
        return 1e6 * (time.process_time() - start) / len(views)

    ours, peer, ratio = interleave(
        lambda: timed(EquilibriumBot()), lambda: timed(HeuristicBot()), rounds=15
    )
    print(f"equilibrium {ours:.1f}, heuristic {peer:.1f}: {ratio:.2f} times (at most 3, compiled)")


def print_strategy():
    heading("the strategy")

    def first_move(what):
        return map(float, subprocess.check_output([sys.executable, "-c", FIRST_MOVE, what]).split())

    seconds, _, _ = first_move("time")
    _, kept, peak = first_move("memory")
    print(f"{len(SHIPPED.read_bytes()) / 1e6:.2f} MB on disk, already compressed (at most 4)")
    print(f"loads in {seconds:.2f} processor seconds (under 0.5)")
    print(f"takes {peak / 1e6:.0f} MB while loading, and {kept / 1e6:.0f} MB after (under 100)")


def print_match(games, workers):
    heading(f"five-card to 10, seed {SEED}")
    bots = EquilibriumBot(), ExpertBot()
    with ProcessPoolExecutor(workers) as pool:
        print(bowers.compare(bowers.FiveCard(), *bots, games=games, seed=SEED, executor=pool))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=0, help="against the expert; try 1200")
    parser.add_argument("--workers", type=int, help="they do not change the result")
    args = parser.parse_args()
    print_time()
    print_strategy()
    if args.games:
        print_match(args.games, args.workers)


if __name__ == "__main__":
    main()
