"""A club player's rules of thumb. It reads only what any bot can, so copy it freely."""

import functools
from collections.abc import Iterable
from math import fsum
from random import Random
from statistics import fmean

import attrs

from bowers import (
    Alone,
    Call,
    Card,
    Discard,
    DrawCards,
    IllegalMoveError,
    Keep,
    Move,
    OrderUp,
    Pass,
    Play,
    Ruleset,
    Suit,
    Swap,
    Take,
    TakeDummy,
    View,
)

BID_EDGE = 0.4  # Bid with this many tricks more than an ordinary hand.
LONER_WORTH = 0.78  # Go alone when the average card is worth this much.
TRADE_GAIN = 0.1  # Trade a card at the market only for this much more.


@attrs.frozen
class HeuristicBot:
    """Counts its hand, bids on good ones, cashes winners and wins tricks cheaply.

    Where a plug-in offers moves that it does not know, it passes if it can.
    """

    def __call__(self, view: View, rng: Random) -> Move:
        """Choose the move with most appeal."""
        if not isinstance(view, View):
            raise TypeError("a bot takes a View: use view(state, state.turn)")
        if not view.legal_moves:
            raise IllegalMoveError(f"it is not player {view.player}'s turn")
        return max(view.legal_moves, key=lambda move: appeal(view, move))


def appeal(view: View, move: Move) -> float:
    """Rate a move against the others on offer. Doing nothing rates 0."""
    worth = card_worths(view.rules, view.trump)
    match move:
        case Pass() | Keep() | TakeDummy() | DrawCards():
            return 0.0
        case OrderUp() if view.upcard:
            return edge(view, view.upcard.suit) + upcard_gain(view, view.upcard) - BID_EDGE
        case Call(suit):
            return edge(view, suit) - BID_EDGE
        case Alone():
            return fmean(worth[card] for card in view.hand) - LONER_WORTH
        case Swap():
            return -edge(view, view.trump)
        case Discard(card):
            return fmean(worth.values()) - worth[card]
        case Take(card):
            return worth[card] - min((worth[held] for held in view.hand), default=0) - TRADE_GAIN
        case Play(card) if view.led:
            # Win as cheaply as possible, or else throw the worst card.
            return view.rules.beats(card, view.led, view.trump) - worth[card] / 2
        case Play(card):
            return lead_appeal(view, card)
    return -1.0


def lead_appeal(view: View, card: Card) -> float:
    """Prefer a high side card, keeping trumps to regain the lead, and never lead into a loss."""
    rules, trump = view.rules, view.trump
    suit = rules.suit_of(card, trump)
    worth = card_worths(rules, trump)[card]
    theirs = view.face_up[1 - view.player]
    following = [other for other in theirs if rules.suit_of(other, trump) is suit]
    if any(rules.beats(other, card, trump) for other in following or theirs):
        return -1 - worth
    return worth - 0.8 if suit is trump else worth


def edge(view: View, trump: Suit | None) -> float:
    """Estimate by how many tricks the cards in sight favour this player."""
    worth = card_worths(view.rules, trump)
    average = fmean(worth.values())

    def surplus(cards: Iterable[Card]) -> float:
        # Unlike sum, fsum breaks ties between suits alike in every version of Python.
        return fsum(worth[card] - average for card in cards)

    mine = view.hand + view.face_up[view.player]
    return surplus(mine) - surplus(view.face_up[1 - view.player])


def upcard_gain(view: View, upcard: Card) -> float:
    """The dealer trades their worst card for an ordered upcard, to the other's cost."""
    worth = card_worths(view.rules, upcard.suit)
    if view.player != view.dealer:
        return -worth[upcard] / 2
    return worth[upcard] - min(worth[card] for card in (*view.hand, upcard))


@functools.lru_cache(maxsize=64)
def card_worths(rules: Ruleset, trump: Suit | None) -> dict[Card, float]:
    """Give each card a rough chance of taking a trick, from its place in its suit."""
    return {
        card: max(1 - 0.08 * place, 0.5) if suit is trump else 0.5 * 0.6**place
        for suit, cards in rules.ranking(trump).items()
        for place, card in enumerate(cards)
    }
