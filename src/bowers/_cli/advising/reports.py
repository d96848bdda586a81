"""Turning what a person types of a real game into entries of its journal."""

import random
import re
from collections.abc import Sequence

import bowers
from bowers import Card, Concealed, Discard, DrawCards, Keep, Move, View
from bowers._cli.answers import is_formality, read_moves
from bowers._cli.terminal import CommandError
from bowers._core.moves import as_heard
from bowers._core.notation import normalise
from bowers._display.tabletop import menu
from bowers._game.phrases import Exchange, find_exchange
from bowers._game.shorthand import declared_moves
from bowers._real_table.following import Report, next_view, read_report
from bowers._real_table.journal import OPPONENT, PERSON, Entry, Journal
from bowers.rules import HAND, CardMove

_HIDDEN_DISCARD = Concealed(Discard)


def choices(view: View) -> list[Move]:
    """Return what the player to move may do, as far as the person can tell."""
    if view.turn == PERSON:
        return menu(view)
    declared = declared_moves(view.rules, view.phase)
    spoken = [move for move in without_cards(declared) if _is_possible(view, move)]
    supposed = bowers.sample(view, random.Random(0))
    kinds = {type(move) for move in bowers.legal_moves(supposed)}
    with_card = [move for move in declared if isinstance(move, CardMove) and type(move) in kinds]
    return [*spoken, *dict.fromkeys(map(as_heard, with_card))]


def without_cards(moves: Sequence[Move]) -> list[Move]:
    """Return the moves that name no card. Only these are on the opponent's menu."""
    return [move for move in moves if not isinstance(move, CardMove)]


def verb_of(move: Move) -> str:
    """Return a move's verb, even if its card is hidden."""
    return move.kind.verb if isinstance(move, Concealed) else move.verb


def foregone(view: View) -> Move | None:
    """Return the next move if nothing could be learnt by asking for it."""
    if view.turn is None:
        return None
    if view.turn == PERSON:
        return Keep() if is_formality(view) else None
    match choices(view):
        case [Concealed() | Keep() as only]:
            return only
        case _:
            return None


def split_saw(text: str) -> tuple[str, tuple[Card, ...] | None]:
    """Part a report such as ``draw saw AH KD`` into its move and its cards, if it lists any."""
    move, *cards = re.split(r"(?i)\s+saw\b", text, maxsplit=1)
    return move.strip(), bowers.parse_cards(cards[0]) if cards else None


def enter(journal: Journal, text: str, offered: Sequence[Move], *, may_ask: bool) -> Journal:
    """Add the moves on one line to a journal, or raise and add none.

    ``offered`` holds the mover's choices, in the order in which they were numbered. With
    ``may_ask``, the line may leave out the cards that its last move shows.
    """
    words, saw = split_saw(text)
    start = journal.views[-1]
    reports = _read(start, words, offered)
    for made, report in enumerate(reports):
        view = journal.views[-1]
        if (view.turn, view.phase) != (start.turn, start.phase):
            raise CommandError(f"that is too many: discard only {made}")
        is_last = made == len(reports) - 1
        cards = saw if is_last and saw is not None else ()
        may_lack_cards = may_ask and is_last and saw is None
        entry = Entry(report, cards, is_joined=made > 0)
        journal = journal.add(entry, is_whole=not may_lack_cards)
    return journal


def _read(view: View, text: str, offered: Sequence[Move]) -> list[Report]:
    if view.turn == OPPONENT:
        words = normalise(text, "a move")
        exchange = find_exchange(words)
        if exchange and _HIDDEN_DISCARD in offered:
            return [Report(move) for move in _exchange(view, exchange)]
        if words.startswith("revoke ") or words.endswith("?"):
            return [read_report(view, text)]
        if re.fullmatch(r"[0-9][0-9 ,)]*", text):
            offered = without_cards(offered)
            if not offered:
                raise CommandError("give the card with its suit, as in 9c")
    return [Report(move) for move in read_moves(text, view, offered)]


def _exchange(view: View, exchange: Exchange) -> list[Move]:
    """Return the moves by which the opponent discards, or draws, so many cards."""
    if exchange.verb == Discard.verb:
        if not exchange.number:
            raise CommandError("to report that nothing was discarded, give the next move")
        return [_HIDDEN_DISCARD] * exchange.number
    gone = view.rules.tricks - view.zones[HAND[OPPONENT]].count
    if exchange.number < gone:
        raise CommandError(f"your opponent has already discarded {gone}")
    discards = [_HIDDEN_DISCARD] * (exchange.number - gone)
    return [*discards, DrawCards()]


def _is_possible(view: View, move: Move) -> bool:
    try:
        next_view(view, move, ())
    except bowers.IllegalMoveError:
        return False
    return True
