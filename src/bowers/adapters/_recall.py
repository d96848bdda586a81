"""All that a player has seen in a hand, as text. A search asks for it at every node."""

from __future__ import annotations

import functools
from typing import NamedTuple

from bowers._core.bits import cards_of
from bowers._core.cards import SUITS, spell
from bowers._core.moves import Move, Play
from bowers._engine.log import Step
from bowers._engine.plan import NO_TRUMP, NOBODY, PLAYED_AREA, Plan
from bowers._views.sight import Sight


class Memory(NamedTuple):
    """The text of a player's log as far as one step."""

    step: Step | None = None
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


def _line(plan: Plan, step: Step) -> str:
    move = step.move
    played = move._number if type(move) is Play else None
    line = _opening(step.player, move) if played is None else _play(step.player, played)
    for transfer in step.transfers:
        if played is None or transfer.target != PLAYED_AREA or transfer.cards != 1 << played:
            line += _moved(plan, transfer.source, transfer.target, transfer.count, transfer.cards)
    return f"{line}{_lacks(step.lacks)}\n" if step.lacks else f"{line}\n"


@functools.lru_cache(maxsize=1024)
def _opening(player: int, move: Move | None) -> str:
    return "deal" if move is None else f"{player}: {move}"


@functools.cache
def _play(player: int, card: int) -> str:
    return _opening(player, Play(*cards_of(1 << card)))


@functools.lru_cache(maxsize=1 << 15)
def _moved(plan: Plan, source: int, target: int, count: int, cards: int) -> str:
    shown = spell(cards_of(cards)) or " ".join(["??"] * count)
    return f"; {plan.areas[source].zone} > {plan.areas[target].zone} {shown}"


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
