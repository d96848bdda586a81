"""What the page is sent: a scene for each step of a game, so that it can show them one by one."""

import random
from collections.abc import Iterator
from typing import Any

from store import Seat

import bowers
from bowers.bots import ExpertBot

MOST_BEHIND = 40  # A screen that has missed more entries than this skips to the present.


def cursor(state: bowers.State) -> int:
    """Count what has happened in a game."""
    return bowers.scene(state, None)["cursor"]


def names(seats: list[Seat | None]) -> list[str | None]:
    """Name whoever sits in each seat that is taken."""
    return [seat and (seat.name or f"Player {n}") for n, seat in enumerate(seats, 1)]


def scenes(
    state: bowers.State, player: int | None, names: list[str | None], since: int | None
) -> list[bowers.Scene]:
    """Return a scene for each step after a cursor, with only that step's entries in its log.

    Without a cursor there is one scene, with the whole game's log.
    """
    called = as_called_by(player, names)
    if since is None or cursor(state) - since > MOST_BEHIND:
        return [bowers.scene(state, player, names=called, since=since or 0)]
    missed = []
    while (reached := cursor(state)) > since:
        missed.insert(0, state)
        if reached == 1:  # Only the first deal is left.
            break
        state = bowers.undo(state)
    shown = []
    for step in missed:
        shown.append(bowers.scene(step, player, names=called, since=since))
        since = shown[-1]["cursor"]
    return shown


def open_scenes(
    state: bowers.State, player: int | None, names: list[str | None]
) -> Iterator[bowers.Scene]:
    """Yield a scene for each step of a game, with every card showing."""
    called, since = as_called_by(player, names), 0
    steps = [decision.before for decision in bowers.history(state)]
    if state.resigned is not None:
        steps.append(bowers.undo(state))
    for step in [*steps, state]:
        yield (shown := bowers.reveal(step).scene(names=called, since=since))
        since = shown["cursor"]


def corrections(state: bowers.State, seats: list[Seat | None]) -> list[dict[str, Any]]:
    """Return the clear mistakes that people made, each with the cursor at which it was made."""
    player = next((1 - n for n, seat in enumerate(seats) if seat and seat.level), None)
    # With a time limit, a busy machine would miss mistakes, and that verdict would be stored.
    mistakes = ExpertBot().review(state, random.Random(0), player=player)
    return [
        {
            "cursor": cursor(mistake.decision.before),
            "made": str(mistake.decision.move),
            "better": str(mistake.better),
            "loss": mistake.loss,
        }
        for mistake in mistakes
    ]


def as_called_by(player: int | None, names: list[str | None]) -> list[str]:
    return ["you" if n == player else name or f"Player {n + 1}" for n, name in enumerate(names)]
