"""``bowers replay``: stepping through a record."""

import contextlib
import random
from argparse import Namespace
from collections.abc import Iterator

import bowers
from bowers import Decision, State
from bowers._cli.answers import is_formality
from bowers._cli.commands.rules import title
from bowers._cli.display import Display
from bowers._cli.loading import expert
from bowers._cli.saving import read_record
from bowers._cli.terminal import Terminal
from bowers.bots import Mistake
from bowers.bots._expert.review import verdicts

_PROMPT = "[Enter] next move, [h] next hand, [a] all the rest, [q] quit> "


def run(options: Namespace) -> int:
    """Show a record, and return the exit status."""
    state, _ = read_record(options.record, options)
    with contextlib.suppress(EOFError):
        Replay(options).show(state)
    return 0


class Replay:
    """Tells a game's moves, waiting before each if somebody is there to press a key."""

    def __init__(self, options: Namespace) -> None:
        self._terminal = Terminal(ascii_only=options.ascii)
        self._viewer: int | None = options.player
        self._display = Display(self._terminal, ("P0", "P1"), self._viewer)
        self._expert = expert(options.effort) if options.expert or options.mistakes else None
        self._only_mistakes: bool = options.mistakes
        self._pace = "move" if self._terminal.interactive and not options.all else "all"
        self._marks = [0, 0]

    def show(self, final: State) -> None:
        """Go through the game that led to a state."""
        self._terminal.say_text(f"A game of {title(final.rules)}.")
        hand = None
        for decision, mistake in self._steps(final):
            state = decision.before
            is_new, hand = len(state.results) != hand, len(state.results)
            if is_new:
                self._display.show_heading(hand + 1, state.dealer)
                self._pace = "all" if self._pace == "all" else "move"
            waits = self._pace == "move" and not self._is_formality(decision)
            if is_new or waits or self._only_mistakes:
                self._display.show_state(state)
            if waits:
                self._wait()
            self._display.show_move(decision.after, self._remark(mistake) if mistake else "")
        last = final if final.resigned is None else bowers.undo(final)
        if self._only_mistakes:
            self._terminal.say("")
        elif last.turn is not None:
            if len(last.results) != hand:
                self._display.show_heading(len(last.results) + 1, last.dealer)
            self._display.show_state(last)
        if final.resigned is not None:
            self._display.show_resignation(final.resigned)
        if not final.is_over:
            self._terminal.say("The record ends here, with the game unfinished.")
        if self._expert is not None:
            players = (0, 1) if self._viewer is None else (self._viewer,)
            counts = ", ".join(f"P{player} {self._marks[player]}" for player in players)
            self._terminal.say(f"Moves that the expert finds clearly worse than its own: {counts}.")

    def _steps(self, final: State) -> Iterator[tuple[Decision, Mistake | None]]:
        """Give the moves to show. It is the expert's review, without the wait for all of it."""
        if self._expert is None:
            return ((decision, None) for decision in bowers.history(final))
        # What the expert would do in the other seat would give away that seat's cards.
        steps = verdicts(self._expert, final, random.Random(0), self._viewer)
        return (step for step in steps if step[1] or not self._only_mistakes)

    def _is_formality(self, decision: Decision) -> bool:
        # Not waiting for the other seat would tell that it could not have thrown in.
        is_seen = self._viewer in (None, decision.player)
        return is_seen and is_formality(bowers.view(decision.before, decision.player))

    def _wait(self) -> None:
        while True:
            match self._terminal.ask(_PROMPT).lower():
                case "":
                    return
                case "h" | "hand":
                    self._pace = "hand"
                    return
                case "a" | "all":
                    self._pace = "all"
                    return
                case "q" | "quit" | "exit":
                    raise EOFError

    def _remark(self, mistake: Mistake) -> str:
        decision = mistake.decision
        self._marks[decision.player] += 1
        better = self._display.move(mistake.better, bowers.view(decision.before, decision.player))
        mark = self._terminal.style("<- expert:", "yellow")
        return f"   {mark} {better} ({mistake.loss:+.1%} to win)"
