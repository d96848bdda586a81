"""Showing a table, and what happens on it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

import attrs

import bowers
from bowers import Call, Card, Contents, Decision, Event, Move, State, View
from bowers._cli.terminal import Terminal
from bowers._core.arguments import printable
from bowers._core.english import Person, capitalised
from bowers._display.narration import Narrator, goal, resignation
from bowers._display.shape import SceneCard
from bowers._display.tabletop import is_no_trump, tabletop
from bowers._display.text import TRUMP_MARK, holdings, legend
from bowers.rules import CardMove, Zone


class Display:
    """Describes a game as one ``viewer`` sees it, or with every card showing for ``None``.

    ``names`` are the players as sentences speak of them, such as "you" and "the bot".
    """

    def __init__(self, terminal: Terminal, names: tuple[str, str], viewer: int | None) -> None:
        self.terminal = terminal
        self._names = names
        self._labels = [capitalised(name.split()[-1]) for name in names]
        self._viewer = viewer

    def move(self, move: Move, view: View) -> str:
        """Return a move as it can be typed back."""
        if isinstance(move, CardMove) and str(move) == f"{move.verb} {move.card}":
            return f"{printable(move.verb)} {self._card(move.card, view)}"
        if type(move) is Call:
            return f"call {self.terminal.suit(move.suit)}"
        return printable(move)

    def show_heading(self, number: int, dealer: int) -> None:
        """Announce a hand."""
        line = f"Hand {number} (dealer: {self._labels[dealer]})"
        self.terminal.say("", self.terminal.style(f"== {line} ==", "bold"))

    def show_state(self, state: State) -> None:
        """Show as much of the table as the viewer may see."""
        revealed = bowers.reveal(state).zones if self._viewer is None else None
        self.show_table(bowers.view(state, self._viewer or 0), revealed)

    def show_table(self, view: View, revealed: Mapping[Zone, Contents] | None = None) -> None:
        """Show the cards and the standing."""
        terminal, table = self.terminal, tabletop(view, self._names, revealed)
        terminal.say("")
        terminal.say_items("  ", self._standing(view))
        width = max(map(len, ["Table", *self._labels])) + 2
        for owner in (1 - view.player, None, view.player):
            held = holdings(table, owner, self._face)
            if items := [f"{terminal.style(name, 'dim')} {text}" for name, text in held]:
                label = "Table" if owner is None else self._labels[owner]
                terminal.say_items(f"  {label:{width}}", items)
        if view.led is not None:
            lead = f"{self._card(view.led, view)} by {self._names[view.tricks[-1].leader]}"
            terminal.say(f"  {terminal.style('Led'.ljust(width - 2), 'reverse')}  {lead}")
        if notes := legend(table):
            terminal.say_items(" " * (width + 2), (terminal.style(note, "dim") for note in notes))
        terminal.say("")

    def show_menu(self, moves: Sequence[Move], view: View) -> None:
        """Number the moves."""
        items = (f"{number}) {self.move(move, view)}" for number, move in enumerate(moves, 1))
        self.terminal.say_items("  ", items)

    def show_decision(self, decision: Decision, remark: str = "") -> None:
        """Tell of a move, and of the trick, hand or game that it ends."""
        view = _view_after(decision, self._viewer or 0)
        events = view.events
        if self._viewer is None:
            events = (*events[:-1], _merged(events[-1], _view_after(decision, 1).events[-1]))
        self.show_event(view, events, remark)

    def show_event(self, view: View, events: Sequence[Event], remark: str = "") -> None:
        """Tell the last of a hand's events."""
        terminal = self.terminal
        *_, passage = Narrator(view, self._names, terminal.card).tell(events)
        terminal.say_text(passage.action + remark)
        if passage.trick:
            terminal.say_text(passage.trick, indent="  ")
        if passage.ending:
            terminal.say("")
            terminal.say_text(terminal.style(passage.ending, "bold"))

    def show_resignation(self, player: int) -> None:
        """Tell who gave a game up."""
        told = resignation(player, (Person(self._names[0]), Person(self._names[1])))
        self.terminal.say_text(self.terminal.style(told, "bold"))

    def show_tricks(self, view: View) -> None:
        """List the finished tricks of the hand."""
        lines = []
        for number, trick in enumerate(view.tricks, 1):
            if trick.winner is not None:
                cards = " ".join(self._card(card, view) for card in trick.cards)
                leader, winner = (Person(self._names[p]) for p in (trick.leader, trick.winner))
                lines.append(f"  Trick {number}: {cards}, led by {leader} and won by {winner}.")
        self.terminal.say(*lines or ["  No trick has been taken yet."])

    def show_trumps(self, view: View) -> None:
        """List the trumps, if trump has been made."""
        if view.trump is not None:
            trumps = view.rules.ranking(view.trump)[view.trump]
            self.terminal.say(f"Trumps, from the best: {self.terminal.cards(trumps)}")
        elif is_no_trump(view):
            self.terminal.say("This hand has no trump, and no bowers.")

    def _card(self, card: Card, view: View) -> str:
        is_trump = card in view.rules.deck and view.rules.suit_of(card, view.trump) is view.trump
        return self.terminal.card(card) + TRUMP_MARK * is_trump

    def _face(self, card: SceneCard) -> str:
        return self.terminal.card(bowers.parse_card(card["text"])) + TRUMP_MARK * card["trump"]

    def _tally(self, pair: tuple[int, int]) -> str:
        return f"{self._labels[0]} {pair[0]}, {self._labels[1]} {pair[1]}"

    def _standing(self, view: View) -> Iterator[str]:
        words = goal(view.rules)
        yield f"Score: {self._tally(view.scores)}" + f" ({words})" * bool(words)
        maker = "" if view.maker is None else f" ({self._labels[view.maker]})"
        if view.trump is not None:
            yield f"Trump: {self.terminal.suit(view.trump)}{maker}"
        elif is_no_trump(view):
            yield f"No trump{maker}"
        if any(view.tricks_won):
            yield f"Tricks: {self._tally(view.tricks_won)}"


def _view_after(decision: Decision, player: int) -> View:
    """Return the player's view that ends with a move, even if the move ended the hand."""
    has_ended = len(decision.after.results) > len(decision.before.results)
    final = bowers.last_hand(decision.after, player) if has_ended else None
    return final or bowers.view(decision.after, player)


def _merged(first: Event, second: Event) -> Event:
    """Put together what players 0 and 1 saw of one event."""
    pairs = zip(first.transfers, second.transfers, strict=True)
    movers = second if first.player else first
    return attrs.evolve(movers, transfers=tuple(a if a.cards else b for a, b in pairs))
