"""Random play, memory and import time, beside OpenSpiel's euchre and attrs."""

import random
import statistics
import subprocess
import sys
import time
import tracemalloc
from functools import partial

import pyspiel
from timing import FURTHER, MAIN, heading, interleave

import bowers

DECISIONS = 10_000
ROUNDS = 61
FIVE_RULES = ["farmers-hand", "joker", "must-hold-trump", "no-trump", "super-euchre"]
RULESETS = {rules.name: rules for rules in MAIN + FURTHER} | {
    "five house rules": bowers.FiveCard(house_rules=FIVE_RULES),
    "defend-alone": bowers.Dummy(house_rules=["defend-alone"]),
}


def our_rate(rules, rng):
    """Return decisions a second over whole games, shuffling and dealing included."""
    new_game, legal_moves, apply = bowers.new_game, bowers.legal_moves, bowers.apply
    roll = rng.random
    decisions, start = 0, time.process_time()
    while decisions < DECISIONS:
        state = new_game(rules, seed=rng.getrandbits(32))
        while moves := legal_moves(state):
            state = apply(state, moves[int(roll() * len(moves))])
            decisions += 1
    return decisions / (time.process_time() - start)


def openspiel_rate(game, rng, time_shuffles):
    """The same in OpenSpiel's fastest loop: in place, and dealing from a shuffled list."""
    # Its chance nodes are the dealer, twenty cards and the upcard.
    deals = ([rng.randrange(4), *rng.sample(range(24), 21)] for _ in range(DECISIONS // 20))
    if not time_shuffles:
        deals = list(deals)
    roll = rng.random
    decisions, start = 0, time.process_time()
    for deal in deals:
        state = game.new_initial_state()
        legal_actions, apply_action = state.legal_actions, state.apply_action
        for action in deal:
            apply_action(action)
        while actions := legal_actions():
            apply_action(actions[int(roll() * len(actions))])
            decisions += 1
    return decisions / (time.process_time() - start)


def bytes_per_state(rules, rng):
    """Keep every state of many games, and divide the memory that takes among them."""
    kept = [None] * DECISIONS
    tracemalloc.start()
    state = bowers.new_game(rules)
    for index in range(len(kept)):
        if state.is_over:
            state = bowers.new_game(rules, seed=index)
        kept[index] = state = bowers.apply(state, rng.choice(bowers.legal_moves(state)))
    used, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return used / len(kept)


def import_seconds(module):
    timer = "time.perf_counter()"
    code = f"import time; start = {timer}; import {module}; print({timer} - start)"
    return float(subprocess.check_output([sys.executable, "-c", code]))


def late_to_early_cost(passes=100_000):
    """Compare the last fifth of a very long game with its first, collector pauses aside."""
    state = bowers.new_game(bowers.FiveCard(stick_the_dealer=False), seed=0)
    seconds = []
    for _ in range(100):
        start = time.perf_counter()
        for _ in range(passes // 100):
            state = bowers.apply(state, bowers.legal_moves(state)[0])
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds[-20:]) / statistics.median(seconds[:20])


class BigMarch(bowers.FiveCard):
    def score(self, hand):
        return super().score(hand) if hand.defender_tricks else bowers.rules.Points(4)


class MakerLeads(bowers.rules.HouseRule):
    amends = (bowers.rules.TrickPlay,)

    def begin(self, table):
        return table.maker


def new_game_seconds(rules):
    start = time.process_time()
    for seed in range(2000):
        bowers.new_game(rules, seed=seed)
    return time.process_time() - start


def main():
    rng = random.Random(0)
    peer = partial(openspiel_rate, pyspiel.load_game("euchre"), rng)
    heading("Random play")
    print("Our speed over OpenSpiel's, without its shuffles and with them. Ours are always timed.")
    print("The cost is the time of a move over that of one in plain five-card.")
    print(
        f"{'':17}{'moves/s':>10}{'OpenSpiel':>11}{'without':>9}{'with':>6}{'cost':>6}  bytes/state"
    )
    for name, rules in RULESETS.items():
        mine = partial(our_rate, rules, rng)
        ours, theirs, strict = interleave(mine, partial(peer, time_shuffles=False), ROUNDS)
        _, _, even = interleave(mine, partial(peer, time_shuffles=True), ROUNDS)
        _, _, cost = interleave(partial(our_rate, MAIN[0], rng), mine, ROUNDS)
        size = bytes_per_state(rules, rng)
        print(
            f"{name:17}{ours:10,.0f}{theirs:11,.0f}{strict:9.2f}{even:6.2f}{cost:6.2f}{size:13.0f}"
        )
    ours, theirs, ratio = interleave(
        partial(import_seconds, "bowers"), partial(import_seconds, "attrs"), 21
    )
    print(f"import: bowers {ours * 1e3:.1f} ms, attrs {theirs * 1e3:.1f} ms, ratio {ratio:.2f}")
    for rules in BigMarch(), BigMarch(house_rules=[MakerLeads()]):
        games = partial(new_game_seconds, rules), partial(new_game_seconds, MAIN[0])
        ratio = interleave(*games, ROUNDS)[2]
        print(f"new_game with {1 + len(rules.house_rules)} plug-ins over five-card's: {ratio:.2f}")
    growth = statistics.median(late_to_early_cost() for _ in range(11))
    print(f"100,000 passes: the last fifth costs {growth:.2f} times the first")


if __name__ == "__main__":
    main()
