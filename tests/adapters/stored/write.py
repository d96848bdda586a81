"""Store OpenSpiel's text as the installed release writes it: python -m tests.adapters.stored.write

Each release does this once, and its file is never written again.
"""

import json
import random
import sys
import tempfile
from pathlib import Path

import pyspiel

import bowers
from bowers.adapters import openspiel
from tests.adapters.stored.games import GAMES, RELEASE, course, install


def after(game, moves, seed):
    """Deal at random, and take the first legal action some number of times."""
    state, rng = game.new_initial_state(), random.Random(seed)
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    for _ in range(moves):
        if not state.is_terminal():
            state.apply_action(state.legal_actions()[0])
    return state


def states(name, game):
    """Yield a hand before any move, in its bidding, and at its end."""
    if name == "clash":  # Only a euchre of no tricks shows the order of its rules.
        seed = next(seed for seed in range(1000) if abs(after(game, 99, seed).returns()[0]) > 3)
        yield from (after(game, moves, seed) for moves in (3, 99))
    else:
        yield from (after(game, moves, seed=moves) for moves in (0, 3, 99))
    if name == "five-card":  # And in the middle of the deal.
        yield game.new_initial_state().child(5)


def rows():
    can_play = {"clash": RELEASE == (1, 1), "misspelt": RELEASE < (1, 3)}
    for name, make in GAMES.items():
        if can_play.get(name, True):
            game = openspiel.load_game(make())
            for state in states(name, game):
                text = pyspiel.serialize_game_and_state(game, state)
                yield {
                    "game": name,
                    "text": text,
                    "history": state.history(),
                    "course": course(state),
                }


if __name__ == "__main__":
    path = Path(__file__).with_name(".".join(bowers.__version__.split(".")[:2]) + ".jsonl")
    with tempfile.TemporaryDirectory() as site:
        install(Path(site))
        sys.path.append(site)
        lines = [json.dumps(row) + "\n" for row in rows()]
    with path.open("x") as file:
        file.writelines(lines)
