"""What the page is sent: a scene for each step of a game, so that it can show them one by one."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from choices import summary
from names import unnamed
from store import Game

import bowers

MOST_BEHIND = 40  # A screen that has missed more steps than this skips to the present.


def about(game: Game) -> dict[str, Any]:
    """Say what a game is and who is in it, without its id or any card."""
    return {
        "rules": summary(game.state.rules),
        "names": [game.seats[n].name if n in game.seats else None for n in (0, 1)],
        "bot": game.bot,
        "watch": game.watch,
        "scores": game.state.scores,
        "winner": game.state.winner,
    }


def called(game: Game, viewer: int | None) -> list[str]:
    """Name the two players for one viewer."""
    names = [game.seats[n].name if n in game.seats else unnamed(n) for n in (0, 1)]
    return ["you" if n == viewer else name for n, name in enumerate(names)]


def version(game: Game, viewer: int | None) -> str:
    """Return a text that changes whenever there is news for a viewer."""
    return f"{len(game.seats)}-{bowers.scene(game.state, viewer)['stamp']}"


def steps_since(game: Game, viewer: int | None, since: int | str) -> list[bowers.Scene] | None:
    """Return a scene for each step after a cursor or a stamp, with only that step in its log.

    Return `None` if that was long ago, or has been taken back.
    """
    missed = []
    for state in islice(going_back(game.state), MOST_BEHIND + 1):
        shown = bowers.scene(state, viewer)
        if since in (shown["cursor"], shown["stamp"]):
            return list(one_by_one(missed[::-1], game, viewer, shown["cursor"]))
        missed.append(state)
    if since == 0 and len(missed) <= MOST_BEHIND:
        return list(one_by_one(missed[::-1], game, viewer, 0))
    return None


def going_back(state: bowers.State) -> Iterator[bowers.State]:
    try:
        while True:
            yield state
            state = bowers.undo(state)
    except bowers.IllegalMoveError:  # Only the first deal is left.
        return


def one_by_one(
    states: list[bowers.State], game: Game, viewer: int | None, cursor: int
) -> Iterator[bowers.Scene]:
    for state in states:
        yield (shown := bowers.scene(state, viewer, names=called(game, viewer), since=cursor))
        cursor = shown["cursor"]


def open_scenes(game: Game) -> Iterator[bowers.Scene]:
    """Yield a scene for each step of a game, with every card showing."""
    cursor = 0
    for state in reversed(list(going_back(game.state))):
        yield (shown := bowers.reveal(state).scene(names=called(game, None), since=cursor))
        cursor = shown["cursor"]
