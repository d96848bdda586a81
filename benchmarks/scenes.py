"""`scene` against a view's JSON and narration, and its newest entries early and late in a game."""

import random
import time
from functools import partial

from timing import FURTHER, MAIN, heading, interleave

import bowers

HANDS = 20
ROUNDS = 9


def play_on(state, rng, hands):
    """Return each state that random play reaches, until some more hands have ended."""
    states, last = [], len(state.results) + hands
    while len(state.results) < last:
        state = bowers.apply(state, rng.choice(bowers.legal_moves(state)))
        states.append(state)
    return states


def timed(work, cases):
    """Return the microseconds of processor time that `work` takes for each case."""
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


def newest(hand):
    """Time the first request for the newest entry of each state, in a hand of a long game."""
    rng, cases = random.Random(0), []
    opening = bowers.new_game(bowers.FiveCard(target=10**6), seed=0)
    earlier = play_on(opening, rng, hand - 1)
    start, entries = [opening, *earlier][-1], len(earlier) + hand
    for _ in range(HANDS * 5):
        cases += [(state, entries + n) for n, state in enumerate(play_on(start, rng, 1)[:-1])]
    return timed(lambda state, since: bowers.scene(state, 0, since=since), cases)


def report(name, ours, peer):
    mine, theirs, ratio = interleave(ours, peer, ROUNDS)
    print(f"{name:13} {mine:5.0f} {theirs:5.0f}  ratio {ratio:.2f}")


if __name__ == "__main__":
    heading("Microseconds for a scene, and for to_json and narrate")
    for rules in (*MAIN, *FURTHER):
        ours, peer = (partial(first_hands, work, rules) for work in (bowers.scene, view_and_words))
        report(rules.name, ours, peer)
    heading("Microseconds for the newest entry, in hand 1,000 and in hand 1")
    report("five-card", partial(newest, 1000), partial(newest, 1))
