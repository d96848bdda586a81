"""Asking for a move, and turning what a person types into moves."""

import re
from collections.abc import Sequence

from bowers import Discard, Keep, Move, NotationError, Play, View
from bowers._cli.terminal import CommandError, Terminal
from bowers._display.text import TRUMP_MARK
from bowers._game.shorthand import MoveReader
from bowers.rules import COVERED, FACE_UP, HAND, CardMove


def is_formality(view: View) -> bool:
    """Tell whether the player can only keep their hand, which is not worth asking about."""
    return view.legal_moves == (Keep(),)


def prompt(view: View, terminal: Terminal) -> str:
    """Say in a few words what the player is to do."""
    verbs = list(dict.fromkeys(move.verb for move in view.legal_moves))
    if verbs == [Play.verb]:
        return "Lead> " if view.led is None else f"Play to {terminal.spell(view.led)}> "
    if verbs == [Discard.verb]:
        held = sum(view.zones[zone[view.player]].count for zone in (HAND, FACE_UP, COVERED))
        spare = held - view.rules.tricks + sum(view.tricks_won)
        return f"Discard {max(spare, 1)}> "
    return terminal.choice(verbs)


def read_moves(text: str, view: View, offered: Sequence[Move]) -> list[Move]:
    """Read one move, or several discards. The engine is left to judge whether they are legal.

    ``offered`` holds the moves that are numbered and may be cut short.
    """
    text = re.sub(rf"(?<=\S){re.escape(TRUMP_MARK)}", "", text).strip(" .!")
    moves = _read(text, view, offered)
    if len(moves) > 1 and not all(isinstance(move, Discard) for move in moves):
        raise CommandError("give one move at a time; only discards can be made together")
    return moves


def _read(text: str, view: View, offered: Sequence[Move]) -> list[Move]:
    # Every card has a suit, so digits alone are always numbers from the menu.
    if re.fullmatch(r"[0-9]{1,9}\)?([ ,]+[0-9]{1,9})*", text):
        return [_numbered(int(digits), offered) for digits in re.findall("[0-9]+", text)]
    hand_size = view.zones[HAND[view.turn or 0]].count
    reader = MoveReader(view.rules, view.phase, offered, view.trump, view.upcard, hand_size)
    try:
        return reader.read(text)
    except NotationError:
        begun = [move for move in offered if text and str(move).lower().startswith(text.lower())]
        # "p" is enough for "pass", but a card must be named.
        if len(begun) == 1 and not isinstance(begun[0], CardMove):
            return begun
        raise


def _numbered(number: int, moves: Sequence[Move]) -> Move:
    if not 1 <= number <= len(moves):
        span = f"the numbers go from 1 to {len(moves)}" if len(moves) > 1 else "there is only 1"
        raise CommandError(f"there is no move {number}: {span}, and a card needs its suit")
    return moves[number - 1]
