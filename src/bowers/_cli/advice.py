"""Showing what the expert advises."""

from __future__ import annotations

import math
import random

from bowers import Move, View
from bowers._cli.display import Display
from bowers._cli.loading import expert
from bowers._cli.terminal import visible_width

_HEADINGS = "win game  points  tricks  euchred"


def show_advice(view: View, display: Display, effort: int | None) -> list[Move]:
    """Print the expert's choice, and number the moves from the best. Return them in that order."""
    terminal = display.terminal
    if len(view.legal_moves) == 1:
        terminal.say(f"Your only move is: {display.move(view.legal_moves[0], view)}")
        return list(view.legal_moves)
    # It has its own generator, so that asking again gives the same answer and changes no bot.
    with terminal.busy("Thinking..."):
        analysis = expert(effort).analyse(view, random.Random(0))
    best = next(iter(analysis))
    terminal.say(f"The expert's choice is: {display.move(best, view)}")
    names = [f"{number}) {display.move(move, view)}" for number, move in enumerate(analysis, 1)]
    width = max(map(visible_width, names))
    terminal.say(terminal.style(f"  {'':{width}}  {_HEADINGS}", "dim"))
    for name, (move, worth) in zip(names, analysis.items(), strict=True):
        gap = analysis[best].win_chance - worth.win_chance
        is_close = move != best and gap <= 2 * worth.win_error < math.inf
        terminal.say(
            f"  {name}{' ' * (width - visible_width(name))}  {worth.win_chance:8.1%}"
            f"  {worth.points:+z6.2f}  {worth.tricks:6.1f}  {worth.euchred:7.0%}"
            + "  too close to tell"
            * is_close
        )
    return list(analysis)
