"""The bots' strength, and the expert's without each of its parts.

The heuristic plays the random bot, the expert the heuristic, and the equilibrium bot the expert.
The bots were tuned on seeds below 100 only.
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from timing import FURTHER, HOUSE, MAIN, heading

import bowers
from bowers import Dummy, FiveCard, Tableau
from bowers.bots import EquilibriumBot, ExpertBot, HeuristicBot, RandomBot

SEED = 1000

# A low effort and single hands buy the number of hands that these small effects need.
QUICK = partial(ExpertBot, effort=30)
FOR_POINTS = partial(QUICK, score_aware=False)


MATCHES = {
    "heuristic": [(rules, HeuristicBot(), RandomBot(), 600) for rules in MAIN],
    "expert": [
        (FiveCard(), ExpertBot(), HeuristicBot(), 60),
        (Tableau(), ExpertBot(), HeuristicBot(), 16),
        (Dummy(), ExpertBot(), HeuristicBot(), 40),
    ],
    "equilibrium": [(FiveCard(), EquilibriumBot(), ExpertBot(), 600)],
    "house": [
        match
        for rules in [*HOUSE, FiveCard(house_rules=["win-by-two"])]
        for match in [
            (rules, HeuristicBot(), RandomBot(), 200),
            (rules, ExpertBot(), HeuristicBot(), 40),
        ]
    ],
    "weighting": [(FiveCard(target=1), FOR_POINTS(), FOR_POINTS(weighting=False), 4000)],
    "score": [(FiveCard(target=1), QUICK(), FOR_POINTS(), 2000)],
}


def print_matches(part, scale, pool):
    heading(f"{part}, seed {SEED}")
    for rules, bot, rival, full_size in MATCHES[part]:
        games = max(4, round(full_size * scale / 2) * 2)
        result = bowers.compare(rules, bot, rival, games=games, seed=SEED, executor=pool)
        name = ", ".join([rules.name, *(rule.name for rule in rules.house_rules)])
        print(f"{name}, to {rules.target}: {result}", flush=True)


def milliseconds_a_move(bot, rules, games):
    """Average over all of a bot's moves against the heuristic, forced ones too."""
    seconds = []

    def timed(view, rng):
        start = time.process_time()
        move = bot(view, rng)
        seconds.append(time.process_time() - start)
        return move

    for game in range(games):
        bowers.play_game(rules, (timed, HeuristicBot()), seed=SEED + game)
    return 1e3 * sum(seconds) / len(seconds)


def print_times(scale):
    heading("processor milliseconds a move")
    print(f"{'':14}{'random':>10}{'heuristic':>10}{'expert':>10}")
    for rules in MAIN + FURTHER:
        bots = (RandomBot(), HeuristicBot(), ExpertBot())
        times = [milliseconds_a_move(bot, rules, max(1, round(2 * scale))) for bot in bots]
        print(f"{rules.name:14}" + "".join(f"{each:10.3f}" for each in times), flush=True)


def print_limited_times(scale):
    heading("seconds on the clock for a tableau move, with seconds=0.5")
    bot, seconds = ExpertBot(seconds=0.5), []

    def timed(view, rng):
        start = time.perf_counter()
        move = bot(view, rng)
        seconds.append(time.perf_counter() - start)
        return move

    for hand in range(max(1, round(6 * scale))):
        bowers.play_game(Tableau(target=1), (timed, timed), seed=SEED + hand)
    print(f"{len(seconds)} moves: the first {seconds[0]:.2f}, the longest {max(seconds):.2f}")


def main():
    parts = [*MATCHES, "time", "seconds"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=parts, help="may be repeated")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of games")
    parser.add_argument("--workers", type=int, help="they do not change the results")
    args = parser.parse_args()
    with ProcessPoolExecutor(args.workers) as pool:
        for part in args.only or parts:
            if part == "time":
                print_times(args.scale)
            elif part == "seconds":
                print_limited_times(args.scale)
            else:
                print_matches(part, args.scale, pool)


if __name__ == "__main__":
    main()
