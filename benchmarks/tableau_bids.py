"""Whether the expert's ratings of its tableau bids come true, when it plays itself.

A hand's score varies by about 8 points, so some luck is taken out of each: what the deal gives
the nondealer with every card in sight, less the mean of that over deals that look alike to them.
That is 0 on average whatever they bid, so the mean gap stays as it was.
"""

import argparse
import functools
import math
import statistics
from concurrent.futures import ProcessPoolExecutor
from random import Random

from timing import heading

import bowers
from bowers.bots import ExpertBot, HeuristicBot

LOOK_ALIKES = 24


def solved(state, bid):
    """Return the nondealer's margin after their bid, with every card in sight."""
    state = bowers.apply(state, bid)
    if state.phase == "call":
        state = bowers.apply(state, HeuristicBot()(bowers.view(state, 1), Random(0)))
    points = bowers.solve(state).points
    return points[0] - points[1]


def ratings(effort, seed):
    """Play a hand. Return each bid's kind, its rating, and its player's score without luck."""
    start = state = bowers.new_game(bowers.Tableau(), seed=seed)
    rng, bids = Random(seed), []
    while state.phase == "call":
        bid, rated = next(iter(ExpertBot().analyse(bowers.view(state, state.turn), rng).items()))
        bids.append((state.turn, bid, rated.points))
        state = bowers.apply(state, bid)
    while not state.results:
        state = bowers.apply(state, ExpertBot(effort=effort)(bowers.view(state, state.turn), rng))
    first, seen = bids[0][1], bowers.view(start, 0)
    usual = statistics.fmean(solved(bowers.sample(seen, rng), first) for _ in range(LOOK_ALIKES))
    margin = state.scores[0] - state.scores[1] - (solved(start, first) - usual)
    return [
        (f"dealer's {bid.verb}", said, -margin)
        if player
        else (f"nondealer's {bid.verb}", said, margin)
        for player, bid, said in bids
    ]


def print_row(name, bids):
    gaps = [said - scored for _, said, scored in bids]
    gap, error = statistics.fmean(gaps), 1.96 * statistics.stdev(gaps) / math.sqrt(len(gaps))
    said = statistics.fmean(said for _, said, _ in bids)
    print(f"{name:18}{len(bids):7}{said:+8.2f}{said - gap:+8.2f}{gap:+8.2f} ± {error:.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=400)
    parser.add_argument("--effort", type=int, default=20, help="for the tricks, not the bids")
    parser.add_argument("--seed", type=int, default=200_000, help="fitting used lower ones")
    parser.add_argument("--workers", type=int, help="they do not change the results")
    args = parser.parse_args()
    heading(f"{args.hands:,} hands from seed {args.seed}, played at effort {args.effort}")
    seeds = range(args.seed, args.seed + args.hands)
    with ProcessPoolExecutor(args.workers) as pool:
        hands = list(pool.map(functools.partial(ratings, args.effort), seeds))
    print(f"{'':18}{'bids':>7}{'said':>8}{'scored':>8}{'gap':>8}")
    bids = [bid for hand in hands for bid in hand]
    for kind in sorted({kind for kind, _, _ in bids}):
        print_row(kind, [bid for bid in bids if bid[0] == kind])
    print_row("every first bid", [hand[0] for hand in hands])
    print_row("every call", [hand[-1] for hand in hands])


if __name__ == "__main__":
    main()
