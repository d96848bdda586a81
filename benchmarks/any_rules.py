"""The solver and the bots under rules that only the search through the engine understands.

`plain` is a yardstick: alpha-beta on `legal_moves` and `apply` to the end of the hand, in each of
20 sampled deals. Tuning used seeds below 100.
"""

import argparse
import contextlib
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from random import Random

from timing import MAIN, heading

import bowers
from bowers.bots import ExpertBot, GradedBot
from bowers.rules import HouseRule, Points, TrickPlay

SEED = 3000
PLAIN_DEALS = 20


class Misere(HouseRule):
    def score(self, hand, points):
        return Points(2, 0) if hand.maker_tricks < hand.defender_tricks else Points(0, 2)


class MustOvertake(HouseRule):
    amends = (TrickPlay,)

    def narrow(self, table, moves):
        if table.led is None:
            return moves
        beats, led, trump = table.rules.beats, table.led, table.trump
        return [move for move in moves if beats(move.card, led, trump)] or moves


RULES = Misere(), MustOvertake()


def margin(state, player, low, high):
    if state.results:
        points = state.results[-1].points
        return points[player] - points[1 - player]
    for move in bowers.legal_moves(state):
        value = margin(bowers.apply(state, move), player, low, high)
        low, high = (max(low, value), high) if state.turn == player else (low, min(high, value))
        if low >= high:
            break
    return low if state.turn == player else high


def plain(view, rng):
    if len(view.legal_moves) == 1:
        return view.legal_moves[0]
    deals = [bowers.sample(view, rng) for _ in range(PLAIN_DEALS)]

    def total(move):
        return sum(margin(bowers.apply(deal, move), view.player, -2, 2) for deal in deals)

    return max(view.legal_moves, key=total)


def print_strength(scale, pool):
    heading(f"the expert against the plain search, in single hands of five-card, seed {SEED}")
    for rule in RULES:
        rules, games = bowers.FiveCard(target=1, house_rules=[rule]), 2 * round(400 * scale)
        result = bowers.compare(rules, ExpertBot(), plain, games=games, seed=SEED, executor=pool)
        print(f"{rule.name}: {result}", flush=True)


def print_levels(scale, pool):
    heading(f"each level against the one below, in single hands of five-card, seed {SEED}")
    for rule in RULES:
        for level in range(2, 6):
            rules, games = bowers.FiveCard(target=1, house_rules=[rule]), 2 * round(200 * scale)
            bots = GradedBot(level), GradedBot(level - 1)
            result = bowers.compare(rules, *bots, games=games, seed=SEED, executor=pool)
            print(f"{rule.name}: {result}", flush=True)


def move_times(rules, hands):
    seconds = []

    def timed(view, rng):
        start = time.process_time()
        move = ExpertBot()(view, rng)
        seconds.append(time.process_time() - start)
        return move

    for hand in range(hands):
        bowers.play_game(rules, (timed, timed), seed=SEED + hand)
    return seconds


def print_times(scale, pool):
    heading("processor seconds for a move of the expert, forced ones and set-up included")
    print(f"{'':26}{'moves':>8}{'mean':>8}{'longest':>8}")
    for variant in map(type, MAIN):
        for rule in RULES:
            rules = variant(target=1, house_rules=[rule])
            seconds = move_times(rules, max(1, round(scale * (2 if rules.tricks > 5 else 6))))
            mean, name = statistics.fmean(seconds), f"{rules.name}, {rule.name}"
            print(f"{name:26}{len(seconds):8}{mean:8.3f}{max(seconds):8.2f}", flush=True)


def print_solves(scale, pool):
    heading("solve, at the first lead")
    print(f"{'':26}{'solved':>10}{'positions':>12}{'mean s':>10}{'longest s':>10}")
    for variant in (bowers.FiveCard, bowers.Tableau):
        for rule in RULES:
            rules, rng = variant(house_rules=[rule]), Random(SEED)
            seconds, nodes = [], []
            for deal in range(max(1, round(scale * (6 if rules.tricks > 5 else 200)))):
                state = bowers.new_game(rules, seed=SEED + deal)
                while state.phase != "play":
                    state = bowers.apply(state, rng.choice(bowers.legal_moves(state)))
                start = time.process_time()
                with contextlib.suppress(bowers.UnsolvableError):
                    nodes.append(bowers.solve(state).nodes)
                seconds.append(time.process_time() - start)
            print(
                f"{f'{rules.name}, {rule.name}':26}{f'{len(nodes)}/{len(seconds)}':>10}"
                f"{statistics.fmean(nodes or [0]):12,.0f}"
                f"{statistics.fmean(seconds):10.4f}{max(seconds):10.3f}",
                flush=True,
            )


PARTS = {
    "time": print_times,
    "solve": print_solves,
    "strength": print_strength,
    "levels": print_levels,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=PARTS, help="may be repeated")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of deals")
    parser.add_argument("--workers", type=int, help="they do not change the results")
    args = parser.parse_args()
    with ProcessPoolExecutor(args.workers) as pool:
        for part in args.only or PARTS:
            PARTS[part](args.scale, pool)


if __name__ == "__main__":
    main()
