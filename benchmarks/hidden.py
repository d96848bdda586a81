"""Views, samples and beliefs beside OpenSpiel's euchre, and how loading grows with a record."""

import gc
import random
import time
from functools import partial

import pyspiel
from timing import FURTHER, MAIN, heading, interleave

import bowers

HANDS = 40
ROUNDS = 21
DEALS = 1000  # The default of `beliefs`.
VIEWS = 8  # For each round of `beliefs`.


def our_decisions(rules, rng):
    """Return every state of some fresh random hands, with the player to move."""
    decisions = []
    for _ in range(HANDS):
        state = bowers.new_game(rules, seed=rng.getrandbits(32))
        while not state.results:
            decisions.append((state, state.turn))
            state = bowers.apply(state, rng.choice(bowers.legal_moves(state)))
    return decisions


def openspiel_decisions(game, rng):
    decisions = []
    for _ in range(HANDS):
        state = game.new_initial_state()
        while not state.is_terminal():
            if not state.is_chance_node():
                decisions.append((state.clone(), state.current_player()))
            state.apply_action(rng.choice(state.legal_actions()))
    return decisions


def microseconds(function, calls):
    gc.collect(1)  # So that neither side pays for the garbage of setting up.
    start = time.process_time()
    for arguments in calls:
        function(*arguments)
    return (time.process_time() - start) / len(calls) * 1e6


def our_view(rules, rng):
    return microseconds(bowers.view, our_decisions(rules, rng))


def our_sample(rules, rng):
    """Each view is sampled once, so nothing that was worked out for it is used again."""
    calls = [(bowers.view(*decision), rng) for decision in our_decisions(rules, rng)]
    return microseconds(bowers.sample, calls)


def our_beliefs(use, rules, rng):
    """`beliefs` builds a uniform deal when it is read, so the reading is timed with the call."""
    calls = [
        (bowers.view(*decision), rng) for decision in rng.sample(our_decisions(rules, rng), VIEWS)
    ]
    return (
        microseconds(lambda *call: use(bowers.beliefs(*call, deals=DEALS, opponent=None)), calls)
        / DEALS
    )


def read_each(believed):
    for _ in believed.deals:
        pass


def keep_all(believed):
    return list(believed.deals)


def openspiel_view(game, rng):
    return microseconds(pyspiel.State.information_state_string, openspiel_decisions(game, rng))


def openspiel_sample(game, rng):
    sampler = pyspiel.UniformProbabilitySampler(0.0, 1.0)
    calls = [(*decision, sampler) for decision in openspiel_decisions(game, rng)]
    return microseconds(pyspiel.State.resample_from_infostate, calls)


def loading(passes):
    """Return the microseconds that each move of a long record takes to load."""
    state = bowers.new_game(bowers.FiveCard(stick_the_dealer=False), seed=0)
    for _ in range(passes):
        state = bowers.apply(state, "pass")
    record = bowers.dumps(state)
    return min(microseconds(bowers.loads, [(record,)]) for _ in range(3)) / passes


def main():
    rng, game = random.Random(0), pyspiel.load_game("euchre")
    for name, ours, peer, variants in [
        ("view", our_view, openspiel_view, MAIN + FURTHER),
        ("sample", our_sample, openspiel_sample, MAIN + FURTHER),
        ("beliefs, a deal read", partial(our_beliefs, read_each), openspiel_sample, MAIN),
        ("beliefs, a deal kept", partial(our_beliefs, keep_all), openspiel_sample, MAIN),
    ]:
        heading(f"{name}, averaged over a hand")
        print(f"{'':14}{'µs':>8}{'OpenSpiel':>11}{'ratio':>8}")
        for rules in variants:
            row = interleave(partial(ours, rules, rng), partial(peer, game, rng), ROUNDS)
            print(f"{rules.name:14}{row[0]:8.2f}{row[1]:11.2f}{row[2]:8.2f}")
    heading("loads")
    for passes in (1_000, 10_000, 100_000):
        print(f"{passes:8,} moves: {loading(passes):.1f} µs a move")


if __name__ == "__main__":
    main()
