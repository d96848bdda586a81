"""A club player's rules of thumb. It reads only what any bot can, so copy it freely."""

from collections.abc import Collection
from math import fsum
from random import Random
from statistics import fmean

import attrs

import bowers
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
    SamplingError,
    State,
    Suit,
    Swap,
    Take,
    TakeDummy,
    View,
)
from bowers._core.generators import NumPyGenerator
from bowers._rules.ruleset import remembered  # In a copy, `functools.cache` will do.

BID_EDGE = 0.4  # Bid with this many tricks more than an ordinary hand.
LONER_WORTH = 0.78  # Go alone when the average card is worth this much.
LONE_DEFENDER_WORTH = 0.58  # A defender needs only a majority of the tricks.
TRADE_GAIN = 0.1  # Change the hand only for this much more.
SIDE_ACE = 0.5  # The worth of a side suit's best card,
NO_TRUMP_ACE = 0.7  # and its worth when there is no trump to beat it.


@attrs.frozen
class HeuristicBot:
    """Counts its hand, bids on good ones, cashes winners and wins tricks cheaply.

    It judges a move that it does not know, such as a house rule's or a plug-in's, by the
    hand and the trump that the move leads to. It never draws on ``rng``.
    """

    def __call__(self, view: View, rng: Random | NumPyGenerator) -> Move:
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
            needed = LONE_DEFENDER_WORTH if view.maker == 1 - view.player else LONER_WORTH
            held = [*view.hand, *view.face_up[view.player]]
            return fmean([worth[card] for card in held] or [0.0]) - needed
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
    try:
        return strange_appeal(view, move)
    except SamplingError:
        return -1.0


def strange_appeal(view: View, move: Move) -> float:
    """Rate a move of an unknown kind by making it in an imagined deal."""
    me = view.player
    state = bowers.apply(bowers.sample(view, Random(0)), move)
    if len(state.results) > len(view.results):  # The move gives up this hand.
        gains = [after - before for after, before in zip(state.scores, view.scores, strict=True)]
        return gains[me] - gains[1 - me] - prospects(view) - TRADE_GAIN
    after = bowers.view(state, me)
    # A card that the move brings into sight is only imagined, so it counts as ordinary.
    imagined = cards_in_sight(after) - cards_in_sight(view)
    if after.maker == me != view.maker:
        return edge(after, eventual_trump(state, me), imagined) - BID_EDGE
    return prospects(after, imagined) - prospects(view) - TRADE_GAIN


def eventual_trump(state: State, maker: int) -> Suit | None:
    """Return the trump that a bid stands for, which its maker may yet have to call."""
    for _ in range(2):  # The other player may answer the bid first.
        if state.trump is not None or state.turn is None:
            break
        seen = bowers.view(state, state.turn)
        calls = [move.suit for move in seen.legal_moves if isinstance(move, Call)]
        if state.turn == maker and calls:
            return max(calls, key=lambda suit: edge(seen, suit))
        if Pass() not in seen.legal_moves:
            break
        state = bowers.apply(state, Pass())
    return state.trump


def prospects(view: View, imagined: Collection[Card] = ()) -> float:
    """Return the edge under trump, or the mean edge while any suit may yet be trump."""
    trumps = list(Suit) if view.maker is None else [view.trump]
    return fmean(edge(view, trump, imagined) for trump in trumps)


def cards_in_sight(view: View) -> set[Card]:
    """Return every card whose place this player sees."""
    return {card for contents in view.zones.values() for card in contents.cards}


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


def edge(view: View, trump: Suit | None, imagined: Collection[Card] = ()) -> float:
    """Estimate by how many tricks the cards in sight favour this player."""
    worth = card_worths(view.rules, trump)
    average = fmean(worth.values())

    def surplus(cards: Collection[Card]) -> float:
        # Unlike sum, fsum breaks ties between suits alike in every version of Python.
        return fsum(worth[card] - average for card in cards if card not in imagined)

    mine = view.hand + view.face_up[view.player]
    return surplus(mine) - surplus(view.face_up[1 - view.player])


def upcard_gain(view: View, upcard: Card) -> float:
    """The dealer trades their worst card for an ordered upcard, to the other's cost."""
    worth = card_worths(view.rules, upcard.suit)
    if view.player != view.dealer:
        return -worth[upcard] / 2
    return worth[upcard] - min(worth[card] for card in (*view.hand, upcard))


def card_worths(rules: Ruleset, trump: Suit | None) -> dict[Card, float]:
    """Give each card a rough chance of taking a trick, from its place in its suit."""
    return worths_by_trump(rules)[trump]


@remembered
def worths_by_trump(rules: Ruleset) -> dict[Suit | None, dict[Card, float]]:
    """Work out the cards' worths under every trump."""

    def worth(place: int, suit: Suit, trump: Suit | None) -> float:
        if suit is trump:
            return max(1 - 0.08 * place, 0.5)
        return (NO_TRUMP_ACE if trump is None else SIDE_ACE) * 0.6**place

    return {
        trump: {
            card: worth(place, suit, trump)
            for suit, cards in rules.ranking(trump).items()
            for place, card in enumerate(cards)
        }
        for trump in (*Suit, None)
    }
