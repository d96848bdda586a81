"""The expert's picture of a sensible player, quick enough to consult thousands of times.

It plays out the bidding in imagined deals, and says how likely the opponent's real moves
were in each. It follows the heuristic bot's ideas, on masks, and reads only the cards
that the mover can see. Where the equilibrium bot can play, its strategy takes their place.
"""

# Compiled by mypyc.
import math
from typing import Final

from bowers._core import moves
from bowers._core.bits import NO_CARD, lowest, printed_suit, size
from bowers._core.cards import CARDS, SUITS
from bowers._core.dice import SeededDice
from bowers._core.moves import Move
from bowers._core.native import i64
from bowers._engine.ledger import THROWN_IN
from bowers._engine.plan import NO_TRUMP
from bowers._engine.play import spare_cards
from bowers._engine.position import Position
from bowers._engine.slots import NOBODY
from bowers._game.flow import advance
from bowers._rules.ruleset import Ruleset, remembered
from bowers._solver.survey import (
    LONGEST_HAND,
    first_position,
    margins_by_tricks,
    next_trick_pays,
    survey,
)
from bowers._views.sight import observe
from bowers.bots._equilibrium import reading
from bowers.bots._equilibrium.bot import can_play
from bowers.bots._heuristic import (
    BID_EDGE,
    LONE_DEFENDER_WORTH,
    LONER_WORTH,
    TRADE_GAIN,
    card_worths,
)

# How loosely players are taken to follow these habits, in tricks, and how often they
# are taken to ignore them altogether.
_LOOSENESS: Final = 0.25
_DISCARD_LOOSENESS: Final = 0.08
_WHIM: Final = 0.03
_STUCK_DEALER: Final = 2.3  # Tricks. Fitted to the expert's own passes in tableau.
_SLIPS: Final = 0.1  # How often a player is taken to follow these habits instead of equilibrium.
_VARIANCE: Final = 0.25  # Of the tricks that a hand takes, for each that is played.
_MAX_CONTRACTS: Final = 10_000

# As constants, the compiler finds these without a dictionary lookup.
_PLAY: Final = moves.Play
_DISCARD: Final = moves.Discard
_PASS: Final = moves.Pass


class Worths:
    """What each card is worth under one trump."""

    def __init__(self, by_card: list[float], deck: list[int]) -> None:
        self.by_card: Final = by_card
        self.average: Final = math.fsum(by_card) / len(deck)
        self._worst_first: Final = bytes(sorted(deck, key=by_card.__getitem__))

    def surplus(self, cards: i64) -> float:
        """Return how far some cards exceed as many ordinary ones."""
        total = 0.0
        while cards:
            total += self.by_card[lowest(cards)] - self.average
            cards &= cards - 1
        return total

    def nth_worst(self, cards: i64, n: i64) -> float:
        """Return the worth of one of some cards, counting from 1 for the worst."""
        for number in self._worst_first:
            card: i64 = number
            n -= cards >> card & 1
            if not n:
                return self.by_card[card]
        return 0.0


class Habits:
    """Rates moves in one ruleset."""

    def __init__(self, rules: Ruleset) -> None:
        self._tricks_pay: Final = survey(rules).tricks_pay
        self._tricks_can_hurt: Final = survey(rules).tricks_can_hurt
        self._worths: Final[list[Worths]] = []
        self._worths_to_lose: Final[list[Worths]] = []  # To a player who wants no trick.
        self._margins: Final[dict[tuple[object, ...], list[int]]] = {}
        for trump in (*SUITS, None):
            worth, deck = card_worths(rules, trump), rules._plan.deck
            self._worths.append(Worths([worth.get(card, 0.0) for card in CARDS], deck))
            self._worths_to_lose.append(Worths([1 - worth.get(card, 1.0) for card in CARDS], deck))

    def choose(self, position: Position) -> Move:
        """Return the move with most appeal."""
        appeals = self.appeals(position)
        best = 0
        for index in range(1, len(appeals)):
            if appeals[index] > appeals[best]:
                best = index
        return position.legal[best]

    def chances(self, position: Position) -> list[float]:
        """Return the chance that the mover makes each legal move."""
        count = len(position.legal)
        kind = _PLAY if type(position.legal[0]) is _PLAY else type(position.legal[-1])
        is_open = position.led == NO_CARD or position.deal.plan.deals_face_up
        if kind is _PLAY and (is_open or self._tricks_can_hurt):
            return [1.0] * count  # Good players choose these in too many ways to learn from.
        looseness = _DISCARD_LOOSENESS if kind is _DISCARD else _LOOSENESS
        appeals = self.appeals(position)
        if position.deal.plan.deals_face_up and _may_stick_the_dealer(position):
            # With most cards in sight, a strong hand does as well by defending. What a pass
            # risks is that the dealer calls the player's worst suit.
            appeals[0] = min(appeals[1:]) + _STUCK_DEALER
        best = max(appeals)
        weights = [math.exp((appeal - best) / looseness) for appeal in appeals]
        total = 0.0
        for weight in weights:
            total += weight
        return [(1 - _WHIM) * weight / total + _WHIM / count for weight in weights]

    def appeals(self, position: Position) -> list[float]:
        """Rate each legal move against the others. Doing nothing rates 0."""
        wants_tricks = self.wants_tricks(position)
        worths = (self._worths if wants_tricks else self._worths_to_lose)[position.ranking.number]
        hand = position.reach(position.turn) & ~position.face_up
        spare = spare_cards(position, position.turn)
        bar = worths.nth_worst(hand, spare) if spare > 0 else worths.average
        appeals: list[float] = []
        for move in position.legal:
            if type(move) is _PLAY:
                appeals.append(_play_appeal(position, worths, _card(move), wants_tricks))
            elif type(move) is _DISCARD:
                # The cards that should go rate nearly alike, as their order means nothing.
                gain = bar - worths.by_card[_card(move)]
                appeals.append(gain if gain < 0 else gain / 10)
            elif type(move) is _PASS:
                appeals.append(0.0)
            else:
                appeals.append(self._appeal(position, worths, hand, move))
        if (type(position.legal[0]) is _PLAY) != (type(position.legal[-1]) is _PLAY):
            _level_plays(position.legal, appeals)
        return appeals

    def wants_tricks(self, position: Position) -> bool:
        """Tell whether the scoring rewards taking tricks, under any contract that is made."""
        if not self._tricks_can_hurt:
            return True
        margins = [] if position.maker == NOBODY else self._scoring(position)
        return next_trick_pays(margins) if len(set(margins)) > 1 else self._tricks_pay

    def _appeal(self, position: Position, worths: Worths, hand: i64, move: Move) -> float:
        kind = type(move)
        if kind is moves.TakeDummy or kind is moves.Keep or kind is moves.DrawCards:
            return 0.0
        if kind is moves.Swap:
            return -_edge(position, position.turn, worths)
        if kind is moves.Take:
            return worths.by_card[_card(move)] - worths.nth_worst(hand, 1) - TRADE_GAIN
        if self._tricks_can_hurt:  # A strong hand is then no reason to bid.
            return self._strange_appeal(position, move)
        if kind is moves.Call:
            suit: int = SUITS.index(move.suit)  # type: ignore[attr-defined]
            return _edge(position, position.turn, self._worths[suit]) - BID_EDGE
        if kind is moves.CallNoTrump:
            return _edge(position, position.turn, self._worths[NO_TRUMP]) - BID_EDGE
        if kind is moves.OrderUp and position.deal.plan.upcard_place != NO_CARD:
            return self._order_appeal(position, hand)
        if kind is moves.Alone:
            held: int = size(hand)
            needed = LONE_DEFENDER_WORTH if position.maker == 1 - position.turn else LONER_WORTH
            return worths.surplus(hand) + held * (worths.average - needed)
        return self._strange_appeal(position, move)

    def _strange_appeal(self, position: Position, move: Move) -> float:
        """Rate a move of an unknown kind by the hand, trump and scoring that it leads to."""
        me, after = position.turn, advance(position, move)
        if after.turn == NOBODY:  # The move gives up this hand.
            before, now = position.ledger, after.ledger
            margin = now.score0 - before.score0 - now.score1 + before.score1
            return (-margin if me else margin) - self._prospects(position, me, -1) - TRADE_GAIN
        # A card that the move brings into sight counts as ordinary.
        known: i64 = 0
        for slot in position.deal.plan.slots:
            if slot.seers >> me & 1:
                known |= position.cards_in(slot)
        if after.maker != NOBODY:
            bid = self._with_trump(after, me, known)
            if position.maker == NOBODY:
                return self._outlook(bid, me, known)
            standing = self._with_trump(position, me, known)
            if bid.maker != standing.maker or self._scoring(bid) != self._scoring(standing):
                return self._outlook(bid, me, known) - self._outlook(standing, me, known)
        return self._prospects(after, me, known) - self._prospects(position, me, known) - TRADE_GAIN

    def _with_trump(self, position: Position, player: i64, known: i64) -> Position:
        """Go on from a bid to the trump that a player expects, if it is yet to be called."""
        maker = position.maker
        for _ in range(2):  # The other player may answer the bid first.
            if position.ranking.trump is not None or position.turn == NOBODY:
                break
            calls = [move for move in position.legal if isinstance(move, moves.Call)]
            if position.turn == maker and calls:
                options = [self._worths[SUITS.index(call.suit)] for call in calls]
                edges = [_edge(position, player, worths, known) for worths in options]
                best = max(edges) if player == maker else min(edges)
                return advance(position, calls[edges.index(best)])
            passes = [move for move in position.legal if type(move) is _PASS]
            if not passes:
                break
            position = advance(position, passes[0])
        return position

    def _scoring(self, position: Position) -> list[int]:
        """Return player 0's points less player 1's, for each number of further tricks."""
        key = (contract(position), position.deal.dealer, position.tricks0, position.tricks1)
        margins = self._margins.get(key)
        if margins is None:
            if len(self._margins) > _MAX_CONTRACTS:
                self._margins.clear()
            margins = self._margins[key] = margins_by_tricks(position)
        return margins

    def _outlook(self, position: Position, player: i64, known: i64) -> float:
        """Return what a player expects to score under a contract, in tricks' worth of points."""
        edge = _edge(position, player, self._worths[position.ranking.number], known)
        margins = self._scoring(position)
        if len(set(margins)) < 2:
            gain = edge if self._tricks_pay else -edge
            return gain - (BID_EDGE if position.maker == player else 0.0)
        tricks, sign = len(margins) - 1, -1 if player else 1
        total = weights = 0.0
        for taken, margin in enumerate(margins):
            # The tricks that player 0 takes follow a bell curve around their edge.
            miss = taken - tricks / 2 - sign * edge
            weight = math.exp(-miss * miss / (2 * _VARIANCE * tricks))
            total += weight * margin
            weights += weight
        return sign * total / weights * tricks / (max(margins) - min(margins))

    def _prospects(self, position: Position, player: i64, known: i64) -> float:
        """Return the edge under trump, or the mean edge while any suit may yet be trump."""
        by_trump = self._worths if self._tricks_pay else self._worths_to_lose
        if position.maker != NOBODY:
            return _edge(position, player, by_trump[position.ranking.number], known)
        total = 0.0
        for suit in range(len(SUITS)):
            total += _edge(position, player, by_trump[suit], known)
        return total / len(SUITS)

    def _order_appeal(self, position: Position, hand: i64) -> float:
        upcard: i64 = position.deal.deck[position.deal.plan.upcard_place]
        worths = self._worths[printed_suit(upcard)]
        gain = -worths.by_card[upcard] / 2
        if position.turn == position.deal.dealer:
            gain = worths.by_card[upcard] - worths.nth_worst(hand | 1 << upcard, 1)
        return _edge(position, position.turn, worths) + gain - BID_EDGE


class EquilibriumHabits(Habits):
    """The habits of a player who knows the equilibrium bot's strategy, and sometimes slips."""

    def choose(self, position: Position) -> Move:
        """Return the strategy's likeliest move."""
        chances = reading.chances(observe(position, position.turn))
        return position.legal[chances.index(max(chances))]

    def chances(self, position: Position) -> list[float]:
        """Return the chance that the mover makes each legal move."""
        chances = reading.chances(observe(position, position.turn))
        slips = Habits.chances(self, position)
        share = _SLIPS / math.fsum(slips)
        return [(1 - _SLIPS) * chance + share * slips[at] for at, chance in enumerate(chances)]


@remembered
def habits_for(rules: Ruleset) -> Habits:
    """Return a ruleset's habits, which are worked out once."""
    return EquilibriumHabits(rules) if can_play(rules) else Habits(rules)


def typical_hand(rules: Ruleset, number: int) -> tuple[int, int] | None:
    """Play a hand by habit. Return the dealer's and nondealer's points, unless it is thrown in."""
    habits, position = habits_for(rules), first_position(rules, SeededDice(b"typical", number))
    for _ in range(LONGEST_HAND):
        if position.turn == NOBODY:
            break
        position = advance(position, Habits.choose(habits, position))  # Quicker than a strategy.
    ledger = position.ledger
    return None if ledger.ending == THROWN_IN else (ledger.score0, ledger.score1)


def contract(position: Position) -> tuple[object, ...]:
    """Return what the bidding has settled, as a key."""
    key: list[object] = [position.maker, position.ranking.number]
    while position.parent is not None:
        if not isinstance(position.move, moves.CardMove):
            key += [position.move, position.parent.turn]
        position = position.parent
    return tuple(key)


def _level_plays(legal: tuple[Move, ...], appeals: list[float]) -> None:
    """Rate the best card 0, since beside a plug-in's move, playing it is doing nothing special."""
    plays = [index for index, move in enumerate(legal) if type(move) is _PLAY]
    best = max([appeals[index] for index in plays])
    for index in plays:
        appeals[index] -= best


def _may_stick_the_dealer(position: Position) -> bool:
    legal = position.legal
    may_call = type(legal[0]) is _PASS and isinstance(legal[-1], moves.Call)
    return may_call and position.deal.shoe.rules.stick_the_dealer


def _card(move: Move) -> i64:
    return move._number  # type: ignore[attr-defined, no-any-return]


def _edge(position: Position, player: i64, worths: Worths, known: i64 = -1) -> float:
    theirs = position.reach(1 - player) & position.face_up
    return worths.surplus(position.reach(player) & known) - worths.surplus(theirs & known)


def _play_appeal(position: Position, worths: Worths, card: i64, wants_trick: bool) -> float:
    if position.led == NO_CARD:
        return worths.by_card[card]
    better: i64 = position.ranking.beaten_by[position.led]
    succeeds = (better >> card & 1 != 0) == wants_trick
    return (1.5 if succeeds else 0.0) - 1.5 * worths.by_card[card]
