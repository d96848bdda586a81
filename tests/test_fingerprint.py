"""What earlier releases did, as digests. People's seeds, files and trained models rely on it.

Each `fixtures/fingerprint*.json` is what this file prints when it is run on the first release with
those rules.
"""

import hashlib
import json
from functools import partial
from pathlib import Path
from random import Random

import pytest

import bowers
from bowers import variants

SETTINGS = [{"target": 5}, {"target": 3, "stick_the_dealer": False, "illegal_play_penalty": True}]

FURTHER = [getattr(variants, name) for name in variants.__all__]
PLAIN = {kind.name: kind for kind in (bowers.FiveCard, bowers.Tableau, bowers.Dummy, *FURTHER)}
ANYWHERE = ["joker", "no-trump", "must-hold-trump"]
FIVE_RULES = [*ANYWHERE, "farmers-hand", "super-euchre"]
HOUSES = {
    **{name: partial(bowers.FiveCard, house_rules=[name]) for name in FIVE_RULES},
    "defend-alone": partial(bowers.Dummy, house_rules=["defend-alone"]),
    "five-card": partial(bowers.FiveCard, house_rules=FIVE_RULES),
    "tableau": partial(bowers.Tableau, house_rules=ANYWHERE),
    "dummy": partial(bowers.Dummy, house_rules=[*ANYWHERE, "defend-alone", "super-euchre"]),
    "historical": lambda **settings: variants.Historical(
        house_rules=[bowers.house_rules.FarmersHand(ace_no_face=True)], **settings
    ),
    "reduced-deck": partial(variants.ReducedDeck, house_rules=[*ANYWHERE, "super-euchre"]),
    "extra-hand": partial(variants.ExtraHand, house_rules=FIVE_RULES),
    "draw": partial(variants.Draw, house_rules=FIVE_RULES),
    "market": partial(variants.Market, house_rules=FIVE_RULES),
}


def states(variant):
    """Yield every state of some games of random moves, with a revoke now and then."""
    for seed in range(4):
        rules, rng = variant(**SETTINGS[seed % 2]), Random(seed)
        state = bowers.new_game(rules, seed=seed, dealer=seed // 2)
        while not state.is_over:
            yield state
            moves = bowers.legal_moves(state)
            if rules.illegal_play_penalty and state.phase == "play" and rng.random() < 0.2:
                moves = [*map(bowers.Play, bowers.view(state, state.turn).hand)] or moves
            state = bowers.apply(state, moves[int(rng.random() * len(moves))])
        yield state


def views(variant):
    return (bowers.view(state, player) for state in states(variant) for player in (0, 1))


def games(variant):
    yield [str(move) for move in variant().all_moves]
    for state in states(variant):
        legal = [str(move) for move in bowers.legal_moves(state)]
        yield state.phase, state.turn, legal, state.tricks_won, str(state.trump), state.maker
        yield state.scores, state.winner


def view_json(variant):
    return (seen.to_json() for seen in views(variant))


def records(variant):
    for state in states(variant):
        yield bowers.dumps(state), bowers.dumps(state, finished_only=True)


def observations(variant):
    from bowers.adapters.encoding import Encoding

    encodings = {rules: Encoding(rules) for rules in (variant(**each) for each in SETTINGS)}
    for seen in views(variant):
        encoding = encodings[seen.rules]
        yield encoding.observe(seen).astype("<f4").tobytes(), encoding.mask(seen).tobytes()


PARTS = [games, view_json, records, observations]


def digest(part, variant):
    return hashlib.blake2b(repr(list(part(variant))).encode(), digest_size=12).hexdigest()


def recorded(name):
    return json.loads((Path(__file__).parent / "fixtures" / f"{name}.json").read_text())


@pytest.mark.parametrize("name", PLAIN)
@pytest.mark.parametrize("part", PARTS, ids=lambda part: part.__name__)
def test_nothing_has_changed_since_the_first_release(part, name):
    assert digest(part, PLAIN[name]) == recorded("fingerprint")[name][part.__name__]


@pytest.mark.parametrize("house", HOUSES)
@pytest.mark.parametrize("part", PARTS, ids=lambda part: part.__name__)
def test_house_rules_are_as_they_were_first_released(part, house):
    assert digest(part, HOUSES[house]) == recorded("fingerprint-1.1")[house][part.__name__]


if __name__ == "__main__":
    kinds = HOUSES if hasattr(bowers, "house_rules") else PLAIN
    found = {name: {p.__name__: digest(p, kind) for p in PARTS} for name, kind in kinds.items()}
    print(json.dumps(found, indent=2))
