"""Showing what the bots advise."""

from __future__ import annotations

import math
import random

from bowers import RulesetError, View
from bowers._cli.display import Display
from bowers._cli.loading import expert
from bowers._cli.terminal import visible_width
from bowers.bots import EquilibriumBot


def show_advice(view: View, display: Display, effort: int | None) -> None:
    """Print the expert's choice and figures, and the equilibrium bot's choice if it has one."""
    terminal = display.terminal
    names = {move: display.move(move, view) for move in view.legal_moves}
    if len(names) == 1:
        terminal.say(f"Your only move is: {names[view.legal_moves[0]]}")
        return
    # It has its own generator, so that asking again gives the same answer and changes no bot.
    with terminal.busy("Thinking..."):
        analysis = expert(effort).analyse(view, random.Random(0))
    best = next(iter(analysis))
    terminal.say(f"The expert's choice is: {names[best]}")
    width = max(map(visible_width, names.values()))
    terminal.say(terminal.style(f"  {'':{width}}  points  chance of winning the game", "dim"))
    for move, worth in analysis.items():
        gap = abs(analysis[best].points - worth.points)
        is_close = move != best and gap <= 2 * worth.error and math.isfinite(worth.error)
        padding = " " * (width - visible_width(names[move]))
        figures = f"{worth.points:+6.2f}  {worth.win_chance:6.1%}"
        terminal.say(f"  {names[move]}{padding}  {figures}{'  too close to tell' * is_close}")
    _show_equilibrium(view, display)


def _show_equilibrium(view: View, display: Display) -> None:
    try:
        policy = EquilibriumBot().policy(view)
    except RulesetError:  # It knows only one game.
        return
    moves = sorted((move for move in policy if policy[move] >= 0.005), key=lambda m: -policy[m])
    shares = [display.move(m, view) + f" ({policy[m]:.0%})" * (len(moves) > 1) for m in moves]
    display.terminal.say_text(f"The equilibrium bot's choice is: {', '.join(shares)}")
