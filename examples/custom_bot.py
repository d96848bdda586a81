"""Build a bot that samples and solves, and measure it against the built-in ones.

Run it as: python examples/custom_bot.py [GAMES]
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import bowers
from bowers.bots import HeuristicBot, RandomBot

DEALS = 20


def searcher(view, rng):
    """Bid by rules of thumb, and play the card that takes most tricks in imagined deals."""
    if view.phase != "play" or len(view.legal_moves) == 1:
        return HeuristicBot()(view, rng)
    tricks = Counter()
    for _ in range(DEALS):
        for move, solution in bowers.solve_moves(bowers.sample(view, rng)).items():
            tricks[move] += solution.tricks_won[view.player]
    return max(view.legal_moves, key=tricks.get)


def main(games):
    rules = bowers.FiveCard()
    with ProcessPoolExecutor() as pool:
        for rival in (RandomBot(), HeuristicBot()):
            print(bowers.compare(rules, searcher, rival, games=games, seed=1, executor=pool))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
