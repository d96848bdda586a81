"""What earlier releases did, as digests. People's seeds, files, models and baselines rely on it.

Each `fixtures/fingerprint*.json` is what this file printed when run on the release that it is for.
"""

import hashlib
import json
from functools import partial
from random import Random

import pytest

import bowers
from bowers import variants
from bowers.bots import EquilibriumBot, HeuristicBot, RandomBot
from bowers.house_rules import FarmersHand
from tests.helpers import ROOT, each_variant

SETTINGS = [{"target": 5}, {"target": 3, "stick_the_dealer": False, "illegal_play_penalty": True}]

ANYWHERE = ["joker", "no-trump", "must-hold-trump"]
FIVE_RULES = [*ANYWHERE, "farmers-hand", "super-euchre"]
HOUSES = {
    **{name: partial(bowers.FiveCard, house_rules=[name]) for name in FIVE_RULES},
    "defend-alone": partial(bowers.Dummy, house_rules=["defend-alone"]),
    "five-card": partial(bowers.FiveCard, house_rules=FIVE_RULES),
    "tableau": partial(bowers.Tableau, house_rules=ANYWHERE),
    "dummy": partial(bowers.Dummy, house_rules=[*ANYWHERE, "defend-alone", "super-euchre"]),
    "historical": partial(variants.Historical, house_rules=[FarmersHand(ace_no_face=True)]),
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
    yield repr(variant()), [str(move) for move in variant().all_moves]
    for state in states(variant):
        yield repr(state), bowers.legal_moves(state), state.tricks_won, state.trump, state.maker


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


def bots(variant):
    rng = Random(0)
    for seen in views(variant):
        if seen.legal_moves:
            yield str(RandomBot()(seen, rng)), str(HeuristicBot()(seen, rng))
    for seed in range(3):
        yield bowers.dumps(bowers.play_game(variant(), (HeuristicBot(), RandomBot()), seed=seed))


def equilibrium(variant):
    bot, rng = EquilibriumBot(), Random(0)
    for seed in range(20):
        yield bowers.dumps(bowers.play_game(variant(), (bot, bot), seed=seed))
        yield bowers.dumps(bowers.play_game(variant(), (RandomBot(), bot), seed=seed))
    for state in states(variant):
        if state.rules.stick_the_dealer and not state.is_over:
            seen = bowers.view(state, state.turn)
            yield str(bot(seen, rng)), [(str(m), f"{p:.6f}") for m, p in bot.policy(seen).items()]


HOUSE_PARTS = [games, view_json, records, observations]
PARTS = [*HOUSE_PARTS, bots]


def digest(part, variant):
    return hashlib.blake2b(repr(list(part(variant))).encode(), digest_size=12).hexdigest()


def recorded(name):
    return json.loads((ROOT / "tests" / "fixtures" / f"{name}.json").read_text())


@each_variant
@pytest.mark.parametrize("part", PARTS, ids=lambda part: part.__name__)
def test_nothing_has_changed_since_the_first_release(part, variant):
    assert digest(part, variant) == recorded("fingerprint")[variant.name][part.__name__]


@pytest.mark.parametrize("house", HOUSES)
@pytest.mark.parametrize("part", HOUSE_PARTS, ids=lambda part: part.__name__)
def test_house_rules_are_as_they_were_first_released(part, house):
    assert digest(part, HOUSES[house]) == recorded("fingerprint-1.1")[house][part.__name__]


def test_the_equilibrium_bot_moves_as_it_did_when_first_released():
    assert digest(equilibrium, bowers.FiveCard) == recorded("fingerprint-1.1")["equilibrium"]


if __name__ == "__main__":
    found = {n: {p.__name__: digest(p, v) for p in HOUSE_PARTS} for n, v in HOUSES.items()}
    print(json.dumps(found | {"equilibrium": digest(equilibrium, bowers.FiveCard)}, indent=2))
