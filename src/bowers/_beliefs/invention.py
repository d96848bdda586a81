"""Inventing a hand that fits a player's log: a witness that the log can be true.

Any one such hand will do, so unlike a sample it need not be drawn fairly. That leaves
room to build it on purpose, and to find at once what fair draws would almost never hit.
"""

import random
from collections.abc import Callable

from bowers._core.bits import bit, members, size
from bowers._core.cards import CARDS, SUITS
from bowers._core.moves import Concealed, Move
from bowers._engine.deal import Shoe
from bowers._engine.log import Movement, SeenMove
from bowers._engine.position import Position
from bowers._engine.slots import HAND_SLOT
from bowers._game.flow import attempt, start
from bowers._views.sight import Sight, observe


def invent(
    sight: Sight, rng: random.Random, supposed: SeenMove | None = None, favoured: int = 0
) -> Position | None:
    """Try once to play a hand that gives a sight, and then a supposed further move.

    The cards are laid out so that the supposed move's movements and void are possible, and
    so that the opponent holds as many ``favoured`` cards as they can.
    """
    steps = sight.steps() + ([] if supposed is None else [supposed])
    tracks = _Tracks(sight, rng)
    if not all(map(tracks.follow, steps)) or not tracks.name_the_rest(favoured):
        return None
    deck = tuple(sorted(tracks.place_of, key=tracks.place_of.__getitem__))
    shoe = Shoe(sight.rules, sight.rules._plan, (deck,), None, sight.ledger.hands)
    position: Position | None = start(shoe, sight.dealer, sight.ledger)
    for step, places in zip(steps[1:], tracks.singles[1:], strict=True):
        if position is None:
            return None
        move = _real_move(position, step.move, {deck[place] for place in places}, rng)
        position = None if move is None else attempt(position, move)
    if position is None or sight.last is None:
        return position
    then = position if supposed is None else position.parent
    return position if then is not None and observe(then, sight.player).same_as(sight) else None


def _real_move(
    position: Position, move: Move | None, moved: set[int], rng: random.Random
) -> Move | None:
    """Give a concealed move a card: one that it moved, if it can name any of those."""
    if not isinstance(move, Concealed):
        return move
    options = [legal for legal in position.legal if isinstance(legal, move.kind)]
    options = [legal for legal in options if legal._number in moved] or options
    return rng.choice(options) if options else None


class _Tracks:
    """Follows each card of the deck by its place there, naming it only once it is seen."""

    def __init__(self, sight: Sight, rng: random.Random) -> None:
        self._sight = sight
        self._rng = rng
        self._their_hand = HAND_SLOT + 1 - sight.player
        self._slot_at = {
            place: slot.number for slot in sight.plan.slots for place in slot.places[sight.dealer]
        }
        self._barred = dict.fromkeys(self._slot_at, 0)  # The cards that each cannot be.
        self._card_at: dict[int, int] = {}
        self._shedding = rng.random()  # How often a known card is the one that leaves unseen.
        self.place_of: dict[int, int] = {}
        self.singles: list[list[int]] = []  # For each step, the places that moved one by one.

    def follow(self, step: SeenMove) -> bool:
        """Move the cards as one step did. Return false at a contradiction."""
        self.singles.append([])
        if step.lacks and step.player != self._sight.player:
            for place in self._places_in(self._their_hand):
                self._barred[place] |= step.lacks
                if place in self._card_at and step.lacks & bit(self._card_at[place]):
                    return False
        for movement in step.movements:
            places = self._seen(movement) if movement.cards else self._unseen(movement)
            if len(places) != movement.count:
                return False
            self._slot_at.update(dict.fromkeys(places, movement.target))
            if movement.count == 1 and not movement.places:
                self.singles[-1] += places
        return True

    def name_the_rest(self, favoured: int) -> bool:
        """Match the unseen cards to the unnamed places, the opponent's choosing first."""
        plan, liking = self._sight.plan, _liking(self._rng)
        cards = [card for card in plan.deck if card not in self.place_of]
        self._rng.shuffle(cards)
        cards.sort(key=lambda card: (not favoured & bit(card), liking(card)))
        # A move may have needed its cards in the hand as it was dealt, or as it is now.
        dealt = plan.slots[self._their_hand].places[self._sight.dealer]
        first = dealt if self._rng.random() < 0.5 else self._places_in(self._their_hand)
        places = [place for place in self._slot_at if place not in self._card_at]
        places.sort(key=lambda p: (p not in first, not plan.slots[self._slot_at[p]].seers))
        return all(self._match(place, cards, set()) for place in places)

    def _match(self, place: int, cards: list[int], tried: set[int]) -> bool:
        """Give a place a free card, or else one whose holder can be given another."""
        allowed = [card for card in cards if not self._barred[place] >> card & 1]
        for card in sorted(allowed, key=self.place_of.__contains__):
            if card not in tried:
                tried.add(card)
                if card not in self.place_of or self._match(self.place_of[card], cards, tried):
                    self.place_of[card] = place
                    return True
        return False

    def _places_in(self, slot: int) -> list[int]:
        return [place for place, holder in self._slot_at.items() if holder == slot]

    def _seen(self, movement: Movement) -> list[int]:
        """Return the places of a movement's cards, leaving out any that cannot be there."""
        places = []
        for card in members(movement.cards):
            if card not in self.place_of:
                among = members(movement.places) or self._places_in(movement.source)
                free = [p for p in among if p not in self._card_at]
                free = [p for p in free if not self._barred[p] & bit(card)]
                if not free:
                    break
                # Using up the place that is hardest to fill keeps the most choices open.
                place = max(free, key=lambda p: (size(self._barred[p]), self._rng.random()))
                self.place_of[card], self._card_at[place] = place, card
                places.append(place)
            elif self._slot_at[self.place_of[card]] == movement.source:
                places.append(self.place_of[card])
        return places

    def _unseen(self, movement: Movement) -> list[int]:
        """Choose the places of cards that moved out of the player's sight."""
        if movement.places:
            return members(movement.places)
        held, draw = self._places_in(movement.source), self._rng.random
        held.sort(key=lambda p: ((p in self._card_at) * (draw() - self._shedding), draw()))
        return held[: movement.count]


def _liking(rng: random.Random) -> Callable[[int], tuple[bool, int]]:
    """Choose an order in which the opponent is given cards: by a suit, by rank, both or neither.

    A rule may allow a move only to a hand of one suit, or of low cards. The search cannot
    know which, so it tries lopsided hands of every sort.
    """
    suit = rng.choice([*SUITS, None, None, None, None])
    ranks = sorted({card.rank for card in CARDS})
    shuffled = rng.sample(ranks, len(ranks))
    order = rng.choice([[], ranks, ranks[::-1], shuffled, shuffled])
    turn = {rank: index for index, rank in enumerate(order)}
    return lambda card: (CARDS[card].suit is not suit, turn.get(CARDS[card].rank, 0))
