"""The versions of the formats, which records and views share."""

from __future__ import annotations

from bowers._core.cards import JOKER
from bowers._engine.score import THROWN_IN, ScoreLine
from bowers._engine.slots import NOBODY
from bowers._rules.ruleset import Ruleset

LATEST_VERSION = 3


def version_for(rules: Ruleset, ledger: ScoreLine) -> int:
    """Return the earliest version that can hold a game, so that the most readers take it."""
    if ledger.resigned != NOBODY:
        return 3
    line: ScoreLine | None = ledger
    while line is not None and line.ending != THROWN_IN:
        line = line.previous
    # A plug-in can use the joker, or throw a hand in, without any house rule.
    return 2 if rules.house_rules or JOKER in rules.deck or line is not None else 1
