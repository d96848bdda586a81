"""This build's expert against another bot, or beside another build's: strength and time a move.

For another build, give the folder that holds it, as `pip install --target FOLDER` makes it. Each
deal is one hand, played from both seats. A move's seed depends only on its deal and its place
in the hand, so most of the luck cancels. In draw, the luck of the stock is taken out as well.
"""

import argparse
import functools
import json
import math
import os
import statistics
import subprocess
import sys
import time
from random import Random

from timing import FURTHER, HOUSE, MAIN, heading

import bowers
from bowers.bots import EquilibriumBot, ExpertBot, HeuristicBot

RIVALS = {"other": None, "heuristic": HeuristicBot(), "equilibrium": EquilibriumBot()}
DEALT = 11  # In draw: two hands and the upcard.
RESHUFFLES = 60
RULES = {rules.name: rules for rules in MAIN + FURTHER} | {
    rules.house_rules[0].name: rules for rules in HOUSE
}


def think(view, seed):
    """Return the expert's move, and the processor time that it took."""
    start = time.process_time()
    move = ExpertBot()(view, Random(seed))
    return move, time.process_time() - start


def serve():
    for line in sys.stdin:
        seed, view = line.split(" ", 1)
        move, seconds = think(bowers.View.from_json(view), int(seed))
        print(seconds, move)


def ask(process, view, seed):
    print(seed, *view.to_json().splitlines(), file=process.stdin, flush=True)
    seconds, move = process.stdout.readline().split(" ", 1)
    return move.strip(), float(seconds)


def luck_of_the_stock(rules, deck, moves, rng):
    """Return what the stock's order gave player 0 in a hand of draw, with perfect card play.

    Nobody sees a card of the stock before their last discard. So whoever chose the moves, this
    is 0 on average, and taking it out of the results leaves their mean as it was.
    """

    def solved(stock):
        state = bowers.new_game(rules, decks=[[*deck[:DEALT], *stock]])
        points = bowers.solve(functools.reduce(bowers.apply, moves, state)).points
        return points[0] - points[1]

    stock = deck[DEALT:]
    others = [solved(rng.sample(stock, len(stock))) for _ in range(RESHUFFLES)]
    return solved(stock) - statistics.fmean(others)


def margin(rules, deal, players, seat):
    """Play a hand with the first player in a seat. Return their points less the second's."""
    state, rng, before_tricks = bowers.new_game(rules, seed=deal), Random(deal), []
    while not state.results:
        player = players[state.turn != seat]
        move = player(bowers.view(state, state.turn), rng.getrandbits(32))
        if state.phase != "play":
            before_tricks.append(move)
        state = bowers.apply(state, move)
    lead = state.scores[0] - state.scores[1]
    if rules.name == "draw":
        deck = json.loads(bowers.dumps(state))["hands"][0]["deck"].split()
        lead -= luck_of_the_stock(rules, deck, before_tricks, rng)
    return -lead if seat else lead


def summary(margins):
    error = statistics.stdev(margins) / math.sqrt(len(margins))
    return f"{statistics.fmean(margins):+.3f} ± {1.96 * error:.3f}"


def compare(rules, rival, deals, process):
    our_times, their_times = [], []

    def ours(view, seed):
        move, seconds = think(view, seed)
        our_times.append(seconds)
        return move

    def theirs(view, seed):
        move, seconds = ask(process, view, seed)
        their_times.append(seconds)
        return move

    def paired(player):
        players = player, (lambda view, seed: rival(view, Random(seed))) if rival else theirs
        return lambda deal: (margin(rules, deal, players, 0) + margin(rules, deal, players, 1)) / 2

    experts = [paired(ours), paired(theirs)] if rival and process else [paired(ours)]
    for expert in experts:  # So that no set-up is timed.
        expert(0)
    del our_times[:], their_times[:]
    rows = [[expert(deal) for expert in experts] for deal in deals]
    report = f"{summary([row[0] for row in rows])} points a hand"
    if len(experts) == 2:
        report += f", {summary([first - second for first, second in rows])} more than the other"
    report += f"; {1e3 * statistics.fmean(our_times):.1f} ms a move"
    if their_times:
        report += f", {statistics.fmean(our_times) / statistics.fmean(their_times):.2f} times"
    return report


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="+", choices=RULES)
    parser.add_argument("--other", metavar="FOLDER", help="without it, this expert plays alone")
    parser.add_argument("--against", choices=RIVALS, help="default: the other, or heuristic")
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--seed", type=int, default=100_000, help="tuning used lower ones")
    args = parser.parse_args()
    args.against = args.against or ("other" if args.other else "heuristic")
    if args.against == "other" and not args.other:
        parser.error("give --other, or another bot to play --against")
    process = args.other and subprocess.Popen(
        [sys.executable, "-u", __file__, "--serve"],
        env=os.environ | {"PYTHONPATH": args.other},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
    heading(f"against {args.against}, {args.deals:,} deals from seed {args.seed}")
    deals = range(args.seed, args.seed + args.deals)
    for name in args.rules:
        print(f"{name}: {compare(RULES[name], RIVALS[args.against], deals, process)}", flush=True)
    if process:
        process.communicate()


if __name__ == "__main__":
    serve() if sys.argv[1:] == ["--serve"] else main()
