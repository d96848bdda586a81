"""A sight as plain tuples, for hashing and pickling."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeAlias

from bowers._core.moves import Move
from bowers._engine.log import Step, Transfer
from bowers._engine.results import Results, ledger_of
from bowers._views.sight import Sight

FlatTransfer: TypeAlias = tuple[int, int, int, int, int]
FlatStep: TypeAlias = tuple[int, Move | None, tuple[FlatTransfer, ...], int]


def flat_steps(sight: Sight) -> tuple[FlatStep, ...]:
    """Return each step as ``(player, move, transfers, lacks)``."""
    return tuple(
        (
            step.player,
            step.move,
            tuple((t.source, t.target, t.count, t.cards, t.places) for t in step.transfers),
            step.lacks,
        )
        for step in sight.steps()
    )


def linked_steps(steps: Iterable[FlatStep]) -> Step | None:
    """Link flat steps together, and return the last."""
    last = None
    for player, move, transfers, lacks in steps:
        last = Step(last, player, move, tuple(Transfer(*flat, 0) for flat in transfers), lacks)
    return last


def flatten(sight: Sight) -> dict[str, Any]:
    """Return the data from which ``unflatten`` makes an equal sight."""
    plain = ("rules", "player", "dealer", "phase", "turn", "maker", "led", "tricks0", "tricks1")
    return {name: getattr(sight, name) for name in (*plain, "legal")} | {
        "results": tuple(Results(sight.ledger)),
        "scores": (sight.ledger.score0, sight.ledger.score1),
        "steps": flat_steps(sight),
        "trump": sight.ranking.trump,
    }


def unflatten(data: dict[str, Any]) -> Sight:
    """Make a sight from its data, unchecked."""
    fields = dict(data)
    rules = fields["rules"]
    ledger = ledger_of(fields.pop("results"), fields.pop("scores"), rules.target)
    last = linked_steps(fields.pop("steps"))
    ranking = rules._plan.ranking(fields.pop("trump"))
    return Sight(plan=rules._plan, ledger=ledger, last=last, ranking=ranking, **fields)
