"""Whether the expert's ratings of five-card bids come true.

A bid's true worth is what `EquilibriumBot` scores after it, playing both seats of many deals that
fit the bidder's view and that bot's earlier passes.
"""

import argparse
import statistics
from random import Random

from timing import heading

import bowers
from bowers.bots import EquilibriumBot, ExpertBot

BOT = EquilibriumBot()
TURNS = ("nondealer's first bid", "dealer's first bid", "nondealer's call")


def view_after(passes, rng):
    """Deal until the bot passes so many times."""
    while True:
        state = bowers.new_game(bowers.FiveCard(), seed=rng.getrandbits(32))
        for _ in range(passes):
            if BOT(bowers.view(state, state.turn), rng) != bowers.Pass():
                break
            state = bowers.apply(state, bowers.Pass())
        else:
            return bowers.view(state, state.turn)


def margin(state, player, rng):
    while not state.results:
        state = bowers.apply(state, BOT(bowers.view(state, state.turn), rng))
    return state.scores[player] - state.scores[1 - player]


def true_worths(view, deals, rng):
    states = bowers.beliefs(view, rng, deals=deals, opponent=BOT).deals
    return {
        move: statistics.fmean(margin(bowers.apply(s, move), view.player, rng) for s in states)
        for move in view.legal_moves
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=120, help="for each turn")
    parser.add_argument("--deals", type=int, default=800, help="for each true worth")
    parser.add_argument("--seed", type=int, default=100_000, help="tuning used lower ones")
    args = parser.parse_args()
    heading(f"{args.positions} positions a turn, {args.deals} deals each, seed {args.seed}")
    print(f"{'':24}{'out by 0.5':>12}{'mean miss':>12}{'points lost':>12}")
    rng = Random(args.seed)
    for passes, turn in enumerate(TURNS):
        misses, losses = [], []
        for number in range(args.positions):
            view = view_after(passes, rng)
            truth, advice = (
                true_worths(view, args.deals, rng),
                ExpertBot().analyse(view, Random(number)),
            )
            misses += [abs(advice[move].points - truth[move]) for move in truth]
            losses.append(max(truth.values()) - truth[next(iter(advice))])
        out = statistics.fmean(miss >= 0.5 for miss in misses)
        miss, loss = statistics.fmean(misses), statistics.fmean(losses)
        print(f"{turn:24}{out:12.1%}{miss:12.3f}{loss:12.4f}", flush=True)


if __name__ == "__main__":
    main()
