"""A player's information set: as plain tuples to hash and pickle, and as text to search on."""

import functools
from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

from bowers._core.cards import SUITS, spell
from bowers._core.masks import cards_of
from bowers._core.moves import Move, Play
from bowers._engine.log import Movement, SeenMove
from bowers._engine.plan import NO_TRUMP, Plan
from bowers._engine.slots import NOBODY, PLAYED_SLOT, ZoneSlot
from bowers._game.results import Results, ledger_of
from bowers._views.sight import Sight

FlatMovement: TypeAlias = tuple[int, int, int, int, int]
FlatStep: TypeAlias = tuple[int, Move | None, tuple[FlatMovement, ...], int]


def flat_steps(sight: Sight) -> tuple[FlatStep, ...]:
    """Return each step as ``(player, move, movements, lacks)``."""
    return tuple(
        (
            step.player,
            step.move,
            tuple((t.source, t.target, t.count, t.cards, t.places) for t in step.movements),
            step.lacks,
        )
        for step in sight.steps()
    )


def flatten(sight: Sight) -> dict[str, Any]:
    """Return the data from which ``unflatten`` makes an equal sight."""
    plain = ("rules", "player", "dealer", "phase", "turn", "maker", "led", "tricks0", "tricks1")
    return {name: getattr(sight, name) for name in (*plain, "legal")} | {
        "results": tuple(Results(sight.ledger)),
        "scores": (sight.ledger.score0, sight.ledger.score1),
        "resigned": sight.ledger.resigned,
        "steps": flat_steps(sight),
        "trump": sight.ranking.trump,
    }


def unflatten(data: dict[str, Any]) -> Sight:
    """Make a sight from its data, unchecked."""
    fields = dict(data)
    rules = fields["rules"]
    ledger = ledger_of(fields.pop("results"), fields.pop("scores"), rules)
    if (resigned := fields.pop("resigned")) != NOBODY:
        ledger = ledger.resigned_by(resigned)
    last = None
    steps: Iterable[FlatStep] = fields.pop("steps")
    for player, move, movements, lacks in steps:
        last = SeenMove(last, player, move, tuple(Movement(*each, 0) for each in movements), lacks)
    ranking = rules._plan.ranking(fields.pop("trump"))
    return Sight(plan=rules._plan, ledger=ledger, last=last, ranking=ranking, **fields)


class Memory(NamedTuple):
    """The text of a player's log as far as one step."""

    step: SeenMove | None = None
    text: str = ""


def remember(sight: Sight, earlier: Memory) -> Memory:
    """Add a line for each step since an earlier point of the same hand."""
    lines = []
    step, plan, known = sight.last, sight.plan, earlier.step
    while step is not None and step is not known:
        lines.append(_line(plan, step))
        step = step.previous
    lines.append(earlier.text)
    return Memory(sight.last, "".join(reversed(lines)))


def status(sight: Sight) -> str:
    """Return the last line of the text, which says whose it is and how the hand stands."""
    return _status(sight.player, sight.phase, sight.turn, sight.maker, sight.ranking.number)


def _line(plan: Plan, step: SeenMove) -> str:
    move = step.move
    played = move._number if type(move) is Play else None
    line = _opening(step.player, move) if played is None else _play(step.player, played)
    for movement in step.movements:
        if played is None or movement.target != PLAYED_SLOT or movement.cards != 1 << played:
            source, target = plan.slots[movement.source], plan.slots[movement.target]
            line += _moved(source, target, movement.count, movement.cards)
    return f"{line}{_lacks(step.lacks)}\n" if step.lacks else f"{line}\n"


@functools.lru_cache(maxsize=1024)
def _opening(player: int, move: Move | None) -> str:
    return "deal" if move is None else f"{player}: {move}"


@functools.cache
def _play(player: int, card: int) -> str:
    return _opening(player, Play(*cards_of(1 << card)))


@functools.lru_cache(maxsize=1 << 15)
def _moved(source: ZoneSlot, target: ZoneSlot, count: int, cards: int) -> str:
    shown = spell(cards_of(cards)) or " ".join(["??"] * count)
    return f"; {source.zone} > {target.zone} {shown}"


@functools.lru_cache(maxsize=1024)
def _lacks(cards: int) -> str:
    return f"; lacks {spell(cards_of(cards))}"


@functools.lru_cache(maxsize=1024)
def _status(player: int, phase: str, turn: int, maker: int, trump: int) -> str:
    text = f"seen by {player}"
    if maker != NOBODY:
        text += f"; maker {maker}"
    if trump != NO_TRUMP:
        text += f"; trump {SUITS[trump]}"
    return text if turn == NOBODY else f"{text}; {phase}, {turn} to move"
