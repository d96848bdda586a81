"""Turning what a person reports of a real game into views."""

from __future__ import annotations

import random
import re
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

import bowers
from bowers import Card, Concealed, Discard, DrawCards, Move, View
from bowers._cli.answers import is_formality, menu, read_moves
from bowers._cli.terminal import CommandError
from bowers._core.moves import as_heard
from bowers._game.shorthand import find_count
from bowers._views.following import cards_shown_by
from bowers._views.reports import Wanted
from bowers.rules import HAND, CardMove

MakeView: TypeAlias = Callable[[Sequence[Card]], View]  # Given the cards that were seen.
AskCards: TypeAlias = Callable[[MakeView, Sequence[Wanted]], View]
_HIDDEN = Concealed(Discard)


def choices(view: View) -> list[Move]:
    """Return what the player to move may do, as far as this seat can tell."""
    if view.turn == view.player:
        return menu(view)
    rules = view.rules
    kinds = {type(move) for move in bowers.legal_moves(bowers.sample(view, random.Random(0)))}
    phases = [phase for phase in rules._plan.phases if phase.name == view.phase]
    moves = dict.fromkeys(move for phase in phases for move in phase.all_moves(rules.deck))
    spoken = [move for move in moves if not isinstance(move, CardMove) and _is_possible(view, move)]
    with_card = (
        as_heard(move) for move in moves if isinstance(move, CardMove) and type(move) in kinds
    )
    return [*spoken, *dict.fromkeys(with_card)]


def numbered(offered: Sequence[Move]) -> list[Move]:
    """Return the opponent's choices that their menu shows: those that name no card."""
    return [move for move in offered if not isinstance(move, CardMove)]


def foregone(view: View) -> Move | None:
    """Return the next move if nothing could be learnt by asking for it."""
    if view.turn is None:
        return None
    if view.turn == view.player:
        return view.legal_moves[0] if is_formality(view) else None
    only, *others = choices(view)
    return only if not others and (isinstance(only, Concealed) or only == bowers.Keep()) else None


def follow(view: View, text: str, ask: AskCards | None) -> Iterator[View]:
    """Yield the view after each move in a report, such as ``9c`` or ``draw saw AH KD``.

    Cards that a move shows and the report leaves out are asked for, or else refused.
    """
    words, saw = re.split(r"(?i)\s+saw\b", text, maxsplit=1), None
    if len(words) == 2:
        saw = bowers.parse_cards(words[1])
    moves = _read(view, words[0].strip())
    player, phase = view.turn, view.phase
    for number, move in enumerate(moves, 1):
        if (view.turn, view.phase) != (player, phase):
            raise CommandError(f"that is too many: discard only {number - 1}")
        if saw is not None and number == len(moves):
            view = view.after(move, saw=saw)
        else:
            view = after(view, move, ask)
        yield view


def after(view: View, move: Move | str, ask: AskCards | None) -> View:
    """Return the view after a move, asking for any cards that it shows."""
    if ask is not None and (wanted := cards_shown_by(view, move)):
        return ask(lambda saw: view.after(move, saw=saw), wanted)
    return view.after(move)


def _read(view: View, text: str) -> Sequence[Move | str]:
    offered = choices(view)
    if view.turn != view.player:
        counted = find_count(" ".join(text.lower().split()))
        if counted and _HIDDEN in offered:
            return _exchange(view, *counted)
        if re.fullmatch(r"(?i)revoke .*|.*\?", text):
            return [text]
        if re.fullmatch(r"[0-9][0-9 ,)]*", text):
            offered = numbered(offered)
            if not offered:
                raise CommandError("give the card with its suit, as in 9c")
    return read_moves(text, view, offered)


def _exchange(view: View, verb: str, count: int) -> list[Move]:
    """Return the moves by which the opponent discards, or draws, so many cards."""
    if verb == Discard.verb:
        if not count:
            raise CommandError("to report that nothing was discarded, give the next move")
        return [_HIDDEN] * count
    gone = view.rules.tricks - view.zones[HAND[1 - view.player]].count
    if count < gone:
        raise CommandError(f"your opponent has already discarded {gone}")
    return [*[_HIDDEN] * (count - gone), DrawCards()]


def _is_possible(view: View, move: Move) -> bool:
    try:
        cards_shown_by(view, move)
    except bowers.IllegalMoveError:
        return False
    return True
