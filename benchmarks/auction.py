"""How often the expert, bidding against itself in the auction example, can make its contract.

After the bidding, the solver plays both sides with every card showing. Install
`examples/auction-tableau` first.
"""

import argparse
from collections import Counter
from random import Random

from auction_tableau import AuctionTableau, Bid
from timing import heading

import bowers
from bowers.bots import ExpertBot


def contract(seed):
    """Return the winning bid of a deal, and whether perfect play makes it."""
    state, rng, bid = bowers.new_game(AuctionTableau(), seed=seed), Random(seed), None
    while state.phase != "play":
        move = ExpertBot()(bowers.view(state, state.turn), rng)
        state, bid = bowers.apply(state, move), move if isinstance(move, Bid) else bid
    return bid.tricks, bowers.solve(state).tricks_won[state.maker] >= bid.tricks


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--seed", type=int, default=100_000, help="tuning used lower ones")
    args = parser.parse_args()
    heading(f"{args.deals} deals from seed {args.seed}")
    found = Counter(map(contract, range(args.seed, args.seed + args.deals)))
    for tricks in sorted({tricks for tricks, _ in found}):
        print(f"bid {tricks}: {found[tricks, True]} made, {found[tricks, False]} not")
    print(f"made in all: {sum(found[key] for key in found if key[1]) / args.deals:.0%}")


if __name__ == "__main__":
    main()
