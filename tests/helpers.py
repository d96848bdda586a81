"""What tests in several folders share."""

import json
from pathlib import Path

import pytest

import bowers
from bowers import variants
from bowers.house_rules import FarmersHand

ROOT = Path(__file__).parent.parent

MAIN = [bowers.FiveCard, bowers.Tableau, bowers.Dummy]
FURTHER = [getattr(variants, name) for name in variants.__all__]

each_main_variant = pytest.mark.parametrize("variant", MAIN, ids=lambda cls: cls.name)
each_variant = pytest.mark.parametrize("variant", MAIN + FURTHER, ids=lambda cls: cls.name)

HOUSE = [
    bowers.FiveCard(house_rules=["joker", "no-trump", "must-hold-trump", "farmers-hand"]),
    bowers.Tableau(house_rules=["joker", "no-trump", "must-hold-trump"]),
    bowers.Dummy(house_rules=["joker", "no-trump", "defend-alone", "super-euchre"]),
    variants.Historical(house_rules=["joker", "super-euchre", FarmersHand(ace_no_face=True)]),
]
each_house = pytest.mark.parametrize("rules", HOUSE, ids=lambda rules: f"house-{rules.name}")


def vectors(name):
    """Read expected values that come from a separate implementation of the rules."""
    lines = (ROOT / "tests" / "vectors" / f"{name}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


def dealt(rules, **holdings):
    """Start a one-deck game by who holds what. Player 0 is the nondealer."""
    return bowers.new_game(rules, decks=[bowers.stack_deck(rules, seed=0, **holdings)])


def play(state, moves):
    """Apply moves written as one text, with commas between them."""
    for move in moves.split(","):
        state = bowers.apply(state, move, player=state.turn)
    return state


def legal(state):
    return [str(move) for move in bowers.legal_moves(state)]


def random_hand(state, rng):
    """Yield a state, and each that random play reaches until the hand has ended."""
    finished = len(state.results)
    yield state
    while len(state.results) == finished:
        state = bowers.apply(state, rng.choice(bowers.legal_moves(state)))
        yield state
