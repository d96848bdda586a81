"""Drawing a whole hand that fits a player's log, for any ruleset.

Each try places the unseen cards as they lie now, runs the log backwards to find a deck
and the opponent's face-down moves, and replays those with checks. Every history that
fits is reached by exactly one series of uniform choices, whose sizes are public, so
discarding the tries that fail leaves all such histories equally likely.
"""

# Compiled by mypyc.
import math
import time
from random import Random
from typing import Final

from bowers._beliefs.placement import Knowledge, Placer, pick, pick_some
from bowers._beliefs.replay import Replayer
from bowers._core.arguments import check_rng, quote
from bowers._core.bits import NO_CARD, Numbered, bit, lowest, size
from bowers._core.dice import Dice, RandomDice
from bowers._core.errors import SamplingError
from bowers._core.generators import NumPyGenerator
from bowers._core.given import Given
from bowers._core.moves import CardMove, Concealed, Move
from bowers._core.native import i64
from bowers._engine.position import Position
from bowers._engine.slots import HAND_SLOT
from bowers._game.state import State
from bowers._views.sight import Sight, observe
from bowers._views.view import View

# The failures of each kind after which a draw gives up. A replay costs far more than a
# rewind. In the built-in variants only a penalised revoke makes one fail, and then at
# worst about 26 times in 27.
MAX_REWINDS: Final = 50_000
MAX_REPLAYS: Final = 2_000
# A bid that only some hands may make can leave one deal in 10,000, as when it proves five
# cards of one suit.
MAX_BARRED_BIDS: Final = 300_000
# The failures of each kind that a caller who can make do with fewer deals puts up with, for each.
_BARRED_FOR_EACH: Final = 100
_STRAYED_FOR_EACH: Final = 30

_CONCEALED: Final = Concealed  # As a constant, the compiler finds it without a lookup.


def sample(view: Given[View], rng: Random | NumPyGenerator) -> State:
    """Draw a full state that gives a view back, knowing nothing of the true hidden cards.

    Every deal and choice of hidden discards that fits the view is equally likely, however
    unwise the opponent would have been to play so. The state's history begins at the
    current hand, and its later decks come from ``rng``, which is a ``random.Random`` or a
    NumPy ``Generator``. For many deals at once, or likelier ones, see :func:`beliefs`.

    >>> import random
    >>> seen = view(new_game(Dummy()), 0)
    >>> view(sample(seen, random.Random(1)), 0) == seen
    True

    Raises:
        SamplingError: If thousands of tries find no deal that fits, which takes a plug-in
            whose moves reveal much about hidden cards without declaring it.
    """
    sight = sight_of(view)
    rng = check_rng(rng)
    return State(Sampler(sight, RandomDice(rng), rng.getrandbits(128)).draw_trusting())


def sight_of(view: object) -> Sight:
    """Return the sight inside an argument that must be a view."""
    if isinstance(view, View):
        return view._sight
    raise TypeError(f"expected a View, not {quote(view)}")


class Sampler:
    """Draws any number of positions for one sight. Their later decks come from ``seed``."""

    def __init__(self, sight: Sight, dice: Dice, seed: int | None) -> None:
        self.replayer: Final = Replayer(sight)
        self.dice = dice
        self.seed = seed
        self.deadline = math.inf  # By ``time.monotonic``. After it, a failed replay is the last.
        self.barred: i64 = 0  # How many tries so far have failed on a bid that was not allowed.
        self.strayed: i64 = 0  # How many replays have failed in any other way.
        self._steps: Final = self.replayer.steps
        self._knowledge: Final = Knowledge(sight.plan, sight.player, self._steps)
        self._placer: Final = Placer(self._knowledge)
        self._deck: Final = [NO_CARD] * len(sight.plan.deck)
        self._chosen: Final = [0] * len(self._steps)  # The single cards that each move moved.
        self._refused: Position | None = None  # Where the latest replay could not make a bid.

    def has_struggled(self, deals: int) -> bool:
        """Tell whether more tries have failed than so many deals are worth."""
        return self.barred // _BARRED_FOR_EACH > deals or self.strayed // _STRAYED_FOR_EACH > deals

    def draw(self) -> Position:
        """Return one position, or raise SamplingError. The sight may be a false claim."""
        position, sight = self.draw_trusting(), self.replayer.sight
        # What a replay leaves unchecked is the same in every deal, so no other could do.
        if not observe(position, sight.player).same_as(sight):
            raise _no_deal()
        return position

    def draw_trusting(self) -> Position:
        """Return one position, more quickly, for a sight that some game is known to give."""
        rewinds: i64 = 0
        replays: i64 = 0
        bids: i64 = 0
        earlier: Position | None = None
        hand_matters = False
        while rewinds < MAX_REWINDS and replays < MAX_REPLAYS and bids < MAX_BARRED_BIDS:
            self._placer.place(self.dice)
            if not self._rewind():
                rewinds += 1
                continue
            position = self._replay()
            if position is not None:
                return position
            refused, self._refused = self._refused, None
            if refused is not None:
                hand_matters = hand_matters or (
                    earlier is not None and earlier.legal != refused.legal
                )
                earlier = refused
            if refused is not None and hand_matters:
                bids += 1
                self.barred += 1
            else:
                replays += 1
                self.strayed += 1
            if time.monotonic() > self.deadline:
                raise SamplingError("no deal that gives these moves was found in the time allowed")
        raise _no_deal()

    def _rewind(self) -> bool:
        """Undo the log, filling in the deck. Return false at a contradiction."""
        by_slot = self._knowledge.by_slot
        index: i64 = len(self._steps)
        while index:
            index -= 1
            step = self._steps[index]
            chosen: i64 = 0
            for movement in reversed(step.movements):
                cards = movement.cards
                target = by_slot[movement.target]
                if target is not None:
                    cards = cards or pick_some(self.dice, target.cards, movement.count)
                    if cards & ~target.cards:
                        return False
                    target.cards ^= cards
                if movement.places:
                    self._pin(cards, movement.places)
                    continue
                source = by_slot[movement.source]
                if source is not None:
                    source.cards |= cards
                if movement.count == 1:
                    chosen |= cards
            if type(step.move) is _CONCEALED:
                self._chosen[index] = chosen
            hand = by_slot[HAND_SLOT + step.player] if step.lacks else None
            if hand is not None and hand.cards & step.lacks:
                return False
        self._pin(self._knowledge.pool.cards, self._knowledge.undrawn)
        return True

    def _pin(self, cards: i64, places: i64) -> None:
        """Put some cards at some deck positions, in a random order."""
        deck, dice, count = self._deck, self.dice, size(cards)
        while count:
            card = pick(dice, cards, count)
            deck[lowest(places)] = lowest(card)
            cards ^= card
            places &= places - 1
            count -= 1

    def _replay(self) -> Position | None:
        replayer = self.replayer
        position = replayer.begin(tuple(self._deck), self.seed)
        if position is None:
            return None
        for index in range(1, len(self._steps)):
            step = self._steps[index]
            move = step.move
            if type(move) is _CONCEALED:
                move = self._unconceal(position, move.kind, self._chosen[index])
            after = None if move is None else replayer.follow(position, step, move)
            if after is None:
                if move is not None and not isinstance(move, CardMove):
                    self._refused = None if move in position.legal else position
                return None
            position = after
        return position if replayer.ends_at(position) else None

    def _unconceal(self, position: Position, kind: object, moved: i64) -> Move | None:
        """Choose a move of some kind for a card that was moved, or else for any card."""
        options: list[Move] = []
        for legal in position.legal:
            if type(legal) is kind:
                card: Numbered = legal  # type: ignore[assignment]
                if moved & bit(card._number):
                    options.append(legal)
        if len(options) == 1:
            return options[0]
        options = options or [legal for legal in position.legal if type(legal) is kind]
        return options[self.dice.below_large(len(options))] if options else None


def _no_deal() -> SamplingError:
    return SamplingError("no deal was found that gives these moves and this table")
