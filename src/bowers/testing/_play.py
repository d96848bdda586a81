"""The promises about play itself: cards, moves, memory and scoring."""

from __future__ import annotations

import contextlib
from collections import Counter

from bowers import Move, State, apply, deal, legal_moves, reveal, view
from bowers._core.arguments import listing
from bowers._game.state import position_of
from bowers._rules.scoring import outcome_of, points_of
from bowers.testing._hands import PlayedHand, checked_apply, refusal
from bowers.testing._promises import Promise


def check_cards(hand: PlayedHand) -> None:
    """Check that each card of the deck always lies in exactly one zone."""
    deck = Counter(hand.deck)
    for state in hand.states:
        found = Counter(card for zone in reveal(state).zones.values() for card in zone.cards)
        if found != deck:
            astray = sorted((found - deck) + (deck - found))
            counts = (f"{card} is on the table {found[card]} times" for card in astray)
            raise Promise.CARDS.broken(state, listing(counts, "and"))


def check_memory(hand: PlayedHand) -> None:
    """Check that a step repeats exactly, whatever else has been played since.

    Going backwards, with detours, exposes even a phase that resets itself in ``begin``.
    """
    for before, move, after in reversed(list(hand.steps())):
        _check_repeat(before, move, after)
        for other in legal_moves(before):
            with contextlib.suppress(Exception):  # check_moves reports these.
                apply(before, other)
            _check_score(hand.states[-1])
        _check_repeat(before, move, after)
    with Promise.MEMORY.at_stake(hand.states[0], "dealing this deck again"):
        again = deal(hand.undealt, hand.deck)
    if _appearance(again) != _appearance(hand.states[0]):
        raise Promise.MEMORY.broken(again, "dealing this deck twice gave two different tables")


def check_moves(hand: PlayedHand) -> None:
    """Check that every legal move is accepted, and every other refused or penalised."""
    for state in hand.states[:-1]:
        legal = frozenset(legal_moves(state))
        for move in state.rules.all_moves:
            if move in legal:
                checked_apply(state, move)
            elif refusal(state, move) is None and not _is_penalised(state, move):
                raise Promise.MOVES.broken(state, f"'{move}' is not legal, yet it is accepted")


def _is_penalised(state: State, move: Move) -> bool:
    ended = apply(state, move).results[len(state.results) :]
    return state.rules.illegal_play_penalty and [each.ending for each in ended] == ["revoked"]


def _check_repeat(before: State, move: Move, after: State) -> None:
    with Promise.MEMORY.at_stake(before, f"applying '{move}' here a second time"):
        again = apply(before, move)
    if _appearance(again) != _appearance(after):
        raise Promise.MEMORY.broken(
            before,
            f"applying '{move}' here twice gave two different results. "
            "Read what has happened from the table, and use no randomness",
        )


def _check_score(end: State) -> None:
    """Ask the ruleset itself, because a replay would get the answer that the engine kept."""
    result = end.results[-1]
    if result.ending != "played":
        return
    with Promise.SCORING.at_stake(end, "scoring the last hand again"):
        points = points_of(end.rules, outcome_of(position_of(end), *result.tricks_won))
    if points != result.points:
        raise Promise.SCORING.broken(
            end, f"the last hand scored {result.points} once and {points} another time"
        )


def _appearance(state: State) -> tuple[object, ...]:
    """Return what came of a game's moves. States themselves compare by the moves alone."""
    return view(state, 0), view(state, 1)
