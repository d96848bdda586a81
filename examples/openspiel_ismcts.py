"""Play hands between OpenSpiel's ISMCTS and a bowers bot. It needs the extra `openspiel`."""

import argparse
import random

import numpy as np
from open_spiel.python.algorithms import ismcts, mcts

import bowers
from bowers.adapters import openspiel
from bowers.bots import HeuristicBot


def searcher(game, simulations, rng):
    numpy_rng = np.random.RandomState(rng.getrandbits(32))
    bot = ismcts.ISMCTSBot(
        game,
        mcts.RandomRolloutEvaluator(random_state=numpy_rng),
        uct_c=0.7 * (game.max_utility() - game.min_utility()),
        max_simulations=simulations,
        random_state=numpy_rng,
    )
    # Left to itself, ISMCTS resamples with an unseeded generator.
    bot.set_resampler(lambda state, player: state.resample_from_infostate(player, rng.random))
    return bot


def play_hand(game, bots, rng):
    state = game.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(rng.choice(state.legal_actions()))
        else:
            state.apply_action(bots[state.current_player()].step(state))
    return state


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variant", default="five-card", choices=bowers.ruleset_names())
    parser.add_argument("--hands", type=int, default=10)
    parser.add_argument("--simulations", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    rng = random.Random(args.seed)
    game = openspiel.load_game(bowers.find_ruleset(args.variant)())
    bots = [searcher(game, args.simulations, rng), openspiel.as_bot(HeuristicBot(), rng)]
    total = 0
    for hand in range(args.hands):
        seat = hand % 2
        state = play_hand(game, bots[::-1] if seat else bots, rng)
        tricks, margin = openspiel.state_of(state).tricks_won[seat], state.returns()[seat]
        total += margin
        print(f"hand {hand + 1}: ISMCTS in seat {seat}, tricks {tricks}, points {margin:+.0f}")
    print(f"ISMCTS against HeuristicBot: {total:+.0f} points in all")


if __name__ == "__main__":
    main()
