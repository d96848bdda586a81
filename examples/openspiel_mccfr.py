"""Train OpenSpiel's MCCFR on a tiny ruleset of our own. It needs the extra `openspiel`.

Exploitability is what a best response wins, in points a hand. It is 0 at an equilibrium.
"""

import argparse

import numpy as np
from open_spiel.python.algorithms import exploitability, external_sampling_mccfr

import bowers
from bowers.adapters import openspiel
from bowers.rules import HAND, UPCARD, Points


class Tiny(bowers.FiveCard):
    """The usual bidding, with a deck of five cards and a single trick."""

    deck = bowers.parse_cards("JH AH JD AD AS")
    layout = [(HAND, 1), (UPCARD, 1)]
    tricks = 1
    scoring = {1: Points(maker=1), 0: Points(defender=2)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--iterations", type=int, default=1000, help="in each round")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    np.random.seed(args.seed)  # MCCFR draws from NumPy's global generator.
    game = openspiel.load_game(Tiny())
    solver = external_sampling_mccfr.ExternalSamplingSolver(game)
    for done in range(args.rounds + 1):
        for _ in range(args.iterations if done else 0):
            solver.iteration()
        gap = exploitability.exploitability(game, solver.average_policy())
        print(f"{done * args.iterations:6} iterations: exploitability {gap:.4f}", flush=True)


if __name__ == "__main__":
    main()
