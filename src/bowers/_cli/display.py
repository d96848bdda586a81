"""Showing a table, what happens on it, and what the expert advises."""

import math
import random
from collections.abc import Callable, Mapping, Sequence

import bowers
from bowers import Call, Card, Contents, Move, State, View
from bowers._cli.loading import expert
from bowers._cli.terminal import Terminal, visible_width
from bowers._core.arguments import printable
from bowers._display.narration import Narrator, people_named, resignation
from bowers._display.reveal import view_of_last_move
from bowers._display.tabletop import is_no_trump, menu
from bowers._display.teaching import help_for, meaning_of
from bowers._display.text import marked, text_rows
from bowers._views.sight import SPECTATOR
from bowers.rules import CardMove, Zone

_HEADINGS = "win game  points  tricks  euchred"


def written(move: Move, spell: Callable[[Card], str]) -> str:
    """Return a move's text, with its card written by ``spell`` if a card is all that it names."""
    if isinstance(move, CardMove) and str(move) == f"{move.verb} {move.card}":
        return f"{printable(move.verb)} {spell(move.card)}"
    return printable(move)


class Display:
    """Describes a game as one ``viewer`` sees it, or with every card showing for ``None``.

    ``names`` are the players as sentences speak of them, such as "you" and "the bot".
    """

    def __init__(self, terminal: Terminal, names: tuple[str, str], viewer: int | None) -> None:
        self.terminal = terminal
        self._names = names
        self._people = people_named(names, SPECTATOR if viewer is None else viewer)
        self._viewer = viewer

    def move(self, move: Move, view: View) -> str:
        """Return a move as it can be typed back."""
        if type(move) is Call:
            return f"call {self.terminal.suit(move.suit)}"
        return written(move, lambda card: marked(card, view, self.terminal))

    def show_heading(self, number: int, dealer: int) -> None:
        """Announce a hand."""
        line = f"Hand {number} (dealer: {self._people[dealer].title})"
        self.terminal.say("", self.terminal.style(f"== {line} ==", "bold"))

    def show_state(self, state: State) -> None:
        """Show as much of the table as the viewer may see."""
        revealed = bowers.reveal(state).zones if self._viewer is None else None
        self.show_table(bowers.view(state, self._viewer or 0), revealed)

    def show_table(self, view: View, revealed: Mapping[Zone, Contents] | None = None) -> None:
        """Show the cards and the standing."""
        terminal = self.terminal
        terminal.say("")
        for row in text_rows(view, self._names, revealed, terminal):
            terminal.say_items(row.lead, row.items)
        terminal.say("")

    def show_menu(self, moves: Sequence[Move], view: View) -> None:
        """Number the moves."""
        items = (f"{number}) {self.move(move, view)}" for number, move in enumerate(moves, 1))
        self.terminal.say_items("  ", items)

    def show_advice(self, view: View, effort: int | None) -> list[Move]:
        """Print the expert's choice, and number the moves from the best. Return them so ordered."""
        terminal = self.terminal
        if len(view.legal_moves) == 1:
            terminal.say(f"Your only move is: {self.move(view.legal_moves[0], view)}")
            return list(view.legal_moves)
        # With a generator of its own, asking again gives the same answer and changes no bot.
        with terminal.busy("Thinking..."):
            analysis = expert(effort).analyse(view, random.Random(0))
        best = next(iter(analysis))
        terminal.say(f"The expert's choice is: {self.move(best, view)}")
        names = [f"{number}) {self.move(move, view)}" for number, move in enumerate(analysis, 1)]
        width = max(map(visible_width, names))
        terminal.say(terminal.style(f"  {'':{width}}  {_HEADINGS}", "dim"))
        for name, (move, worth) in zip(names, analysis.items(), strict=True):
            gap = analysis[best].win_chance - worth.win_chance
            is_close = move != best and gap <= 2 * worth.win_error < math.inf
            remark = "  too close to tell" if is_close else ""
            terminal.say(
                f"  {name}{' ' * (width - visible_width(name))}  {worth.win_chance:8.1%}"
                f"  {worth.points:+z6.2f}  {worth.tricks:6.1f}  {worth.euchred:7.0%}{remark}"
            )
        return list(analysis)

    def show_move(self, after: State, remark: str = "") -> None:
        """Tell of the move that led to a state, and of the trick, hand or game that it ends."""
        self.show_event(view_of_last_move(after, self._viewer), remark)

    def show_event(self, view: View, remark: str = "") -> None:
        """Tell the last of a view's events."""
        terminal = self.terminal
        *_, passage = Narrator(view, self._names, terminal.card).tell(view.events)
        terminal.say_text(passage.action + remark)
        if passage.trick:
            terminal.say_text(passage.trick, indent="  ")
        if passage.ending:
            terminal.say("")
            terminal.say_text(terminal.style(passage.ending, "bold"))

    def show_resignation(self, player: int) -> None:
        """Tell who gave a game up."""
        told = resignation(player, self._people)
        self.terminal.say_text(self.terminal.style(told, "bold"))

    def show_tricks(self, view: View) -> None:
        """List the finished tricks of the hand."""
        lines = []
        for number, trick in enumerate(view.tricks, 1):
            if trick.winner is not None:
                cards = " ".join(marked(card, view, self.terminal) for card in trick.cards)
                leader, winner = self._names[trick.leader], self._names[trick.winner]
                lines.append(f"  Trick {number}: {cards}, led by {leader} and won by {winner}.")
        self.terminal.say(*lines or ["  No trick has been taken yet."])

    def show_help(self, view: View) -> None:
        """Say what is being decided, what each bid commits the player to, and what is trump."""
        terminal = self.terminal
        terminal.say("")
        terminal.say_text(help_for(view, self._names))
        for move in menu(view):
            if meaning := meaning_of(move, view, self._names):
                name = terminal.style(self.move(move, view), "bold")
                terminal.say_text(f"{name}: {meaning}", indent="  ")
        if view.trump is not None:
            trumps = map(terminal.card, view.rules.ranking(view.trump)[view.trump])
            terminal.say(f"Trumps, from the best: {' '.join(trumps)}")
        elif is_no_trump(view):
            terminal.say("This hand has no trump, and no bowers.")
