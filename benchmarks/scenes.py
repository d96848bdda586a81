"""The time of a scene: against a view's JSON and narration, late in a game, and in another build.

For the last, pass `--baseline FOLDER`, where the folder holds another build's `bowers` package.
"""

import argparse
import os
import random
import subprocess
import sys
import time
from functools import partial

from timing import FURTHER, MAIN, heading, interleave

import bowers

HANDS = 20
ROUNDS = 7
WITH_HOUSE_RULES = bowers.FiveCard(house_rules=["joker", "no-trump", "win-by-two"])


def play_on(state, rng, hands):
    """Return each state that random play reaches, until some more hands have ended."""
    states, last = [], len(state.results) + hands
    while len(state.results) < last:
        state = bowers.apply(state, rng.choice(bowers.legal_moves(state)))
        states.append(state)
    return states


def timed(work, cases):
    """Return the microseconds of processor time that `work` takes for each case."""
    work(*cases[0])  # The first call loads modules, and works out what the rules have to say.
    start = time.process_time()
    for case in cases:
        work(*case)
    return 1e6 * (time.process_time() - start) / len(cases)


def first_hands(work, rules):
    """Time fresh states of first hands, in which a view's JSON has no results to write."""
    rng = random.Random(0)
    hands = [play_on(bowers.new_game(rules, seed=seed), rng, 1)[:-1] for seed in range(HANDS)]
    return timed(work, [(state, player) for hand in hands for state in hand for player in (0, 1)])


def view_and_words(state, player):
    seen = bowers.view(state, player)
    return seen.to_json(), bowers.narrate(seen)


def long_game(hand):
    """Return a hand's deal, and many ways to finish it. Each hand of the game has the same deck."""
    rules, rng = bowers.FiveCard(target=10**6), random.Random(0)
    deck = bowers.stack_deck(rules, seed=0)
    opening = bowers.new_game(rules, decks=[deck] * hand, dealer=hand % 2)
    start = [opening, *play_on(opening, rng, hand - 1)][-1]
    rng.seed(1)
    return start, [play_on(start, rng, 1)[:-1] for _ in range(HANDS * 3)]


def whole(hand):
    """Time a scene with the hand's whole log, in a game that is on a screen already."""
    _, lines = long_game(hand)
    return timed(bowers.scene, [(state, 0) for line in lines for state in line])


def newest(hand, key="stamp"):
    """Time a scene with only the newest entry, as a screen that polls asks for it."""
    start, lines = long_game(hand)
    cases = [
        (state, bowers.scene(before, 0)[key])
        for line in lines
        for before, state in zip([start, *line], line, strict=False)
    ]
    return timed(lambda state, since: bowers.scene(state, 0, since=since), cases)


def first_after_loading(hand):
    start = bowers.loads(bowers.dumps(long_game(hand)[0]))
    begun = time.process_time()
    bowers.scene(start, 0)
    return 1e6 * (time.process_time() - begun)


def loading(hand):
    return timed(bowers.loads, [(bowers.dumps(long_game(hand)[0]),)])


CASES = {rules.name: partial(first_hands, bowers.scene, rules) for rules in (*MAIN, *FURTHER)}
CASES["house rules"] = partial(first_hands, bowers.scene, WITH_HOUSE_RULES)
CASES["newest entry"] = partial(newest, 1, "cursor")


def in_another_process(case, folder=None):
    environment = os.environ | ({"PYTHONPATH": folder} if folder else {})
    command = [sys.executable, __file__, "--case", case]
    return float(subprocess.check_output(command, env=environment))


def report(name, ours, peer):
    mine, theirs, ratio = interleave(ours, peer, ROUNDS)
    print(f"{name:13} {mine:6.0f} {theirs:6.0f}  ratio {ratio:.2f}")


def main(baseline):
    heading("Microseconds for a scene, and for to_json and narrate")
    for rules in (*MAIN, *FURTHER):
        ours, peer = (partial(first_hands, work, rules) for work in (bowers.scene, view_and_words))
        report(rules.name, ours, peer)
    heading("Microseconds for a scene of five-card, in hand 1,000 and in hand 1")
    report("whole hand", partial(whole, 1000), partial(whole, 1))
    report("newest entry", partial(newest, 1000), partial(newest, 1))
    heading("Microseconds for the first scene of a loaded game of 1,000 hands, and for loading it")
    report("five-card", partial(first_after_loading, 1000), partial(loading, 1000))
    if baseline:
        heading("Microseconds for a scene, in this build and in the baseline")
        for case in CASES:
            ours = partial(in_another_process, case)
            report(case, ours, partial(ours, baseline))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", metavar="FOLDER")
    parser.add_argument("--case", choices=CASES, help="print only this figure")
    options = parser.parse_args()
    if options.case:
        print(CASES[options.case]())
    else:
        main(options.baseline)
