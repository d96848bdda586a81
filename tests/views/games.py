"""Random games for the tests of views, records and their formats."""

import json
import random

import pytest

import bowers

penalty_on_and_off = pytest.mark.parametrize("penalty", [False, True], ids=["strict", "penalty"])


def revokes(state):
    """List the cards in reach that the player to move may not play."""
    if state.phase != "play":
        return []
    seen = bowers.view(state, state.turn)
    plays = map(bowers.Play, (*seen.hand, *seen.face_up[state.turn]))
    return [move for move in plays if move not in seen.legal_moves]


def random_move(state, rng):
    """Choose a legal move or, now and then if the rules let one stand, a revoke."""
    moves = bowers.legal_moves(state)
    if state.rules.illegal_play_penalty and rng.random() < 0.25:
        moves = revokes(state) or moves
    elif bowers.Pass() in moves and rng.random() < 0.4:  # Else the second round is rare.
        return bowers.Pass()
    return rng.choice(moves)


def playout(state, rng, hands=1):
    """Return a state and all that follow it, until some hands or the game have ended."""
    states, last = [state], len(state.results) + hands
    while state.turn is not None and len(state.results) < last:
        state = bowers.apply(state, random_move(state, rng))
        states.append(state)
    return states


def shuffled(rules, rng):
    return [str(card) for card in rng.sample(rules.deck, len(rules.deck))]


def assorted_states(variant, penalty):
    """Return states of every sort: seeded, stated, undealt, awaiting a deck and over."""
    rng = random.Random(f"{variant.name} {penalty}")
    rules = variant(illegal_play_penalty=penalty, stick_the_dealer=False)
    short = variant(illegal_play_penalty=penalty, target=1)
    return [
        bowers.new_game(rules, decks=[], dealer=0, scores=(3, 1)),
        *playout(bowers.new_game(rules, seed=0), rng, hands=2),
        *playout(bowers.new_game(rules, decks=[shuffled(rules, rng)], dealer=0), rng),
        *playout(bowers.new_game(short, decks=[shuffled(rules, rng)] * 2), rng)[-2:],
    ]


def record_of(state):
    return json.loads(bowers.dumps(state))


def current_deck(state):
    return record_of(state)["hands"][-1]["deck"]


def moves_of(state):
    return [str(step.move) for step in bowers.history(state)]
