"""The steps between the levels of GradedBot. They were tuned on seeds below 100 only."""

import argparse
from concurrent.futures import ProcessPoolExecutor

from timing import MAIN, heading

import bowers
from bowers.bots import GradedBot

SEED = 2000
# The games that levels 2, 3, 4 and 5 each play against the one below. Searching is dear.
GAMES = {
    "five-card": (1000, 1000, 600, 600),
    "tableau": (400, 400, 100, 80),
    "dummy": (400, 400, 200, 100),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=GAMES, help="may be repeated")
    parser.add_argument("--workers", type=int, help="they do not change the results")
    args = parser.parse_args()
    with ProcessPoolExecutor(args.workers) as pool:
        for rules in MAIN:
            if rules.name in (args.only or GAMES):
                heading(rules.name)
                for level, games in enumerate(GAMES[rules.name], 2):
                    bots = GradedBot(level), GradedBot(level - 1)
                    result = bowers.compare(rules, *bots, games=games, seed=SEED, executor=pool)
                    print(result, flush=True)


if __name__ == "__main__":
    main()
