"""A user's program. The `installs` session runs it, and checks it with mypy --strict."""

import random
from collections.abc import Iterable, Sequence
from typing import assert_type

import attrs

import bowers
from bowers.rules import Phase, Table


def first_card(view: bowers.View, rng: random.Random) -> bowers.Move:
    match view.legal_moves[0]:
        case bowers.Play(card):
            assert_type(card, bowers.Card)
            return bowers.Play(card)
    return rng.choice(view.legal_moves)


class Greeting(Phase):
    name = "greeting"

    def all_moves(self, deck: tuple[bowers.Card, ...]) -> Iterable[bowers.Move]:
        return [bowers.Keep()]

    def legal_moves(self, table: Table) -> Iterable[bowers.Move]:
        return [bowers.Keep()]


@attrs.frozen(kw_only=True)
class Polite(bowers.FiveCard):
    target: int = 3

    def phases(self) -> Sequence[Phase]:
        return Greeting(), *super().phases()


for rules in (Polite(), bowers.Tableau(with_bowers=False), bowers.variants.Market(target=2)):
    end = bowers.play_game(rules, (first_card, bowers.bots.HeuristicBot()), seed=1)
    assert_type(end.winner, int | None)
    assert_type(end.results[-1].points, tuple[int, int])
    assert end.is_over
    assert bowers.loads(bowers.dumps(end), rules=rules) == end
    print(end)
shown: bowers.Scene = bowers.scene(end, None, names=["Ann", "Bo"], since=0)
assert_type([zone["unseen"] for zone in shown["seats"][0]["zones"]], list[int])
assert_type(shown["log"][-1]["transfers"][0]["cards"][0]["title"], str | None)
assert_type([move["card"] for move in bowers.reveal(end).scene()["moves"]], list[str | None])
assert bowers.scene_schema()["type"] == "object"
assert bowers.record_schema()["type"] == "object"
