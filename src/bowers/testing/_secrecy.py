"""The promise that views do not leak, checked on twins of a hand.

A twin differs from the hand only in what a player or a spectator has not seen, so it must look the
same to them. Samples cannot serve as twins: the sampler throws away any deal that
changes the view, which is the very deal that would show a leak.
"""

import functools
from collections import Counter
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple, TypeAlias

import attrs

from bowers import Card, Move, State, View, legal_moves, view
from bowers._core.arguments import listing
from bowers._core.cards import spell
from bowers._core.moves import as_heard
from bowers._game.state import position_of
from bowers._views.sight import SPECTATOR, observe
from bowers.rules import CardMove
from bowers.testing._promises import PlayedHand, Promise, checked_apply, checked_deal, refusal

MAX_CUTS = 30
TWINS_A_PHASE = 6
_FACTS = ("phase", "turn", "maker", "trump", "legal_moves", "led", "tricks_won", "scores")

_Refusals: TypeAlias = dict[Move, str | None]


class Twin(NamedTuple):
    """Another deck and moves for the start of a hand."""

    deck: tuple[Card, ...]
    moves: list[Move]


def check_secrecy(hand: PlayedHand, rng: Random) -> None:
    """Check that neither views nor refusals tell anybody of cards they have not seen."""
    cuts = sorted(rng.sample(range(len(hand.states)), min(len(hand.states), MAX_CUTS)))
    turns = Counter((state.phase, state.turn) for state in hand.states)
    refusals = functools.cache(lambda made: _refusals(hand.states[made]))
    for player in (0, 1):
        _check_overheard(hand, player)
        for cut in cuts:
            # A phase that gives the player one turn would otherwise get only one twin.
            state = hand.states[cut]
            share = TWINS_A_PHASE // turns[state.phase, player] if state.turn == player else 1
            for _ in range(max(share, 1)):
                _compare(hand, _swap_unseen(hand, player, cut, rng), player, refusals)
        for twin in _change_secret_moves(hand, player, rng):
            _compare(hand, twin, player, refusals)
    # Where no card is hidden from both players, only a spectator is left to learn anything.
    for cut in cuts[::3]:
        _compare(hand, _swap_unseen(hand, SPECTATOR, cut, rng), SPECTATOR, refusals)


def _watched(state: State, watcher: int) -> View:
    return View(observe(position_of(state), watcher))


def _check_overheard(hand: PlayedHand, player: int) -> None:
    """Catch a move that puts a card face down but says it aloud, which no twin can repeat."""
    heard = view(hand.states[-1], player).events[1:]
    known = view(hand.states[-1], 1 - player).events[1:]
    for (_, move, after), event, own in zip(hand.steps(), heard, known, strict=True):
        if event.player == player or isinstance(move, CardMove):
            continue
        named = attrs.astuple(move, recurse=False)
        for transfer, full in zip(event.transfers, own.transfers, strict=True):
            if not transfer.cards and not full.positions and any(c in named for c in full.cards):
                raise Promise.SECRECY.broken(
                    after,
                    f"player {player} hears '{move}', although its card moves face down. Base "
                    "the move on CardMove to conceal the card, or move it with shown=True",
                )


def _swap_unseen(hand: PlayedHand, player: int, cut: int, rng: Random) -> Twin:
    """Rearrange cards that a player has not seen after ``cut`` moves."""
    events = _watched(hand.states[cut], player).events
    seen = {card for event in events for transfer in event.transfers for card in transfer.cards}
    seen.update(event.move.card for event in events if isinstance(event.move, CardMove))
    unseen = [card for card in hand.deck if card not in seen]
    # A large change shows more leaks, but a small one more often fits the opponent's play.
    chosen = rng.sample(unseen, min(len(unseen), rng.choice([2, 4, len(unseen), len(unseen)])))
    swaps = dict(zip(chosen, chosen[1:] + chosen[:1], strict=True))
    moves = [
        _with_card(before, move, swaps.get(move.card, move.card))
        if isinstance(move, CardMove)
        else move
        for before, move in zip(hand.states, hand.moves[:cut], strict=False)
    ]
    return Twin(tuple(swaps.get(card, card) for card in hand.deck), moves)


def _with_card(state: State, move: CardMove, card: Card) -> Move:
    """Return the declared move that is like another but for its card, if there is one."""
    if card != move.card:
        for other in state.rules.all_moves:
            if type(other) is type(move) and other.card == card:
                return other
    return move


def _change_secret_moves(hand: PlayedHand, player: int, rng: Random) -> Iterator[Twin]:
    """Have the opponent choose other face-down cards, which may be ones the player saw."""
    for index, (before, move, _) in enumerate(hand.steps()):
        if before.turn != player and as_heard(move) is not move:
            others = [m for m in legal_moves(before) if type(m) is type(move) and m != move]
            for other in rng.sample(others, min(len(others), 5)):
                yield Twin(hand.deck, [*hand.moves[:index], other, *hand.moves[index + 1 :]])


def _compare(
    hand: PlayedHand, twin: Twin, player: int, refusals: Callable[[int], _Refusals]
) -> None:
    """Play a twin beside the hand, until the rules openly tell them apart."""
    real, other = hand.states[0], checked_deal(hand.undealt, twin.deck)
    made = 0
    while (seen := _watched(real, player)) == (twin_seen := _watched(other, player)):
        if made == len(twin.moves):
            fault = _refusal_difference(refusals(made), other) if real.turn == player else None
            break
        move = twin.moves[made]
        legal = move in legal_moves(other)
        if legal != (hand.moves[made] in legal_moves(real)) or (not legal and refusal(other, move)):
            return  # The opponent's move proves something, as failing to follow suit does.
        made += 1
        real, other = hand.states[made], checked_apply(other, move)
    else:
        fault = None if _shown(seen) != _shown(twin_seen) else _view_difference(seen, twin_seen)
    if fault:
        moves = ", ".join(map(str, twin.moves[:made]))
        who = "a spectator" if player == SPECTATOR else f"player {player}"
        raise Promise.SECRECY.broken(
            real,
            f"{who} can tell this hand from one that differs only in what they have "
            f"not seen: {fault}. The other has the deck '{spell(twin.deck)}' "
            f"and the moves '{moves}'",
        )


def _shown(seen: View) -> tuple[object, ...]:
    """Return the cards and voids that the latest event showed on purpose."""
    event = seen.events[-1]
    return event.lacks, [transfer for transfer in event.transfers if transfer.cards]


def _view_difference(seen: View, twin_seen: View) -> str:
    for fact in _FACTS:
        here, there = getattr(seen, fact), getattr(twin_seen, fact)
        if here != there:
            if fact == "legal_moves":
                return f"they may {listing(here)} here, but {listing(there)} there"
            return f"`{fact}` is {here} here, but {there} there"
    return "the face-down cards move differently"


def _refusals(state: State) -> _Refusals:
    legal = frozenset(legal_moves(state))
    return {move: refusal(state, move) for move in state.rules.all_moves if move not in legal}


def _refusal_difference(real: _Refusals, other: State) -> str | None:
    for move, here in real.items():
        if here != (there := refusal(other, move)):
            answers = [repr(text) if text else "a penalty" for text in (here, there)]
            return f"trying '{move}' gets {answers[0]} here, but {answers[1]} there"
    return None
