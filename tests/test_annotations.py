"""Type checkers accept what the functions do."""

import pytest

from tests.helpers import ROOT

PROGRAM = """
import random
from typing import assert_type
import numpy as np
import bowers
from bowers import bots
from bowers.adapters import encoding, openspiel

state = bowers.new_game(bowers.FiveCard())
seen, rng = bowers.view(state, 0), np.random.default_rng(0)
bowers.sample(seen, rng)
bowers.beliefs(seen, rng)
bowers.rollout(state, rng)
bots.RandomBot()(seen, rng)
bots.HeuristicBot()(seen, rng)
bots.EquilibriumBot()(seen, rng)
bots.ExpertBot()(seen, rng)
bots.ExpertBot().estimates(seen, rng)
bots.ExpertBot().analyse(seen, rng)
encoding.Encoding(state.rules).as_bot(lambda observation, mask: 0)(seen, rng)
openspiel.as_bot(bots.RandomBot(), rng)
openspiel.from_policy(None)(seen, rng)
table: bowers.rules.Table
assert_type(table.maker, int | None)
assert_type(table.upcard, bowers.Card | None)
bowers.sample(seen, random.Random())
bowers.sample(seen, 7)  # type: ignore[arg-type]
"""


def test_a_numpy_generator_is_an_rng_and_a_seed_is_not(tmp_path, monkeypatch):
    mypy = pytest.importorskip("mypy.api")
    pytest.importorskip("numpy")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MYPYPATH", str(ROOT / "src"))
    report, _, status = mypy.run(["--strict", "--follow-imports=silent", "-c", PROGRAM])
    assert status == 0, report
