"""Searching for a hand in which a reported deal or move could have happened."""

import random
from collections.abc import Sequence
from typing import NamedTuple, cast

from bowers._beliefs.invention import invent
from bowers._core.bits import NO_CARD, bit
from bowers._core.cards import Card
from bowers._core.errors import SamplingError
from bowers._core.masks import mask_of
from bowers._core.moves import Move, Play
from bowers._core.notation import in_order
from bowers._engine.ledger import REVOKED
from bowers._engine.log import Movement, SeenMove
from bowers._engine.position import Position
from bowers._engine.slots import FACE_UP_SLOT, HAND_SLOT, NOBODY, PLAYED_SLOT
from bowers._real_table.shown import Shown
from bowers._views.sight import Sight, observe
from bowers._views.view import View

# Nearly every true report needs one or two tries, and a false one is usually refused unsearched.
_TRIES = 500
# How many cards a move shows may depend on hidden ones, so one wrong count proves nothing.
_MISCOUNTS = 30
# One try in so many starts from a guess again, in case the cards came by another route.
_FRESH_GUESS_EVERY = 4


class Claim(NamedTuple):
    """What a player says of one step of a hand: its deal, or a move."""

    guesses: list[SeenMove]  # What the step may have done, as far as that is plain.
    named: Sequence[Card]  # The cards that the deal or the move itself names.
    saw: Sequence[Card]  # The other cards that it showed.
    saw_as_given: object  # If this is a set, the order of `saw` means nothing.
    revoked: bool | None = None  # Whether the step is a revoke. None allows either.


def search(sight: Sight, claim: Claim) -> View | Shown | None:
    """Return the view after a step, or ``None`` if no hand is found that allows the step.

    A first hand, invented from a guess at the step, tells which cards the step shows and
    where from. The next is laid out with the reported cards in those places. If the step
    never shows as many cards as were reported, the answer is what it does show.
    """
    rng = random.Random(0)
    named = mask_of(claim.named)
    likely = named | mask_of(claim.saw)  # Half of the invented hands favour these cards.
    if claim.revoked and sight.led != NO_CARD:
        likely |= sight.ranking.follows[sight.led]

    reported: SeenMove | None = None
    miscounts: list[Shown] = []
    for number in range(_TRIES):
        if reported is None or number % _FRESH_GUESS_EVERY == 0:
            supposed = rng.choice(claim.guesses)
        else:
            supposed = reported
        position = invent(sight, rng, supposed, rng.choice([likely, 0]))
        if position is None:
            continue
        if claim.revoked is not None and claim.revoked != _ends_in_revoke(position):
            continue
        after = observe(position, sight.player)
        shown = Shown(sight, cast("SeenMove", after.last), named)
        if shown.count != len(claim.saw):
            miscounts.append(shown)
            if reported is None and len(miscounts) == _MISCOUNTS:
                break
            continue
        if not shown.is_one_group:
            in_order(claim.saw_as_given, "these cards in saw")
        if shown.agrees_with(claim.saw):
            return View(after)
        reported = shown.as_reported(claim.saw)

    if miscounts and reported is None:
        return min(miscounts, key=lambda shown: abs(shown.count - len(claim.saw)))
    return None


def _ends_in_revoke(position: Position) -> bool:
    return position.turn == NOBODY and position.ledger.ending == REVOKED


def guesses_at(sight: Sight, move: Move) -> list[SeenMove]:
    """Suppose what a move must do to the opponent's hand, as far as that is plain."""
    movements: tuple[Movement, ...] = ()
    voids = [0]
    if sight.turn != sight.player and isinstance(move, Play):
        card = bit(move._number)
        if not sight.cards_in(FACE_UP_SLOT + sight.turn) & card:
            movements = (Movement(HAND_SLOT + sight.turn, PLAYED_SLOT, 1, card, 0, 0),)
        if sight.led != NO_CARD and not sight.ranking.follows[sight.led] & card:
            voids.append(sight.ranking.follows[sight.led])
    return [SeenMove(sight.last, sight.turn, move, movements, lacks) for lacks in voids]


def any_position(sight: Sight) -> Position:
    """Invent a position that fits all that a player has seen."""
    rng = random.Random(0)
    for _ in range(10 * _TRIES):  # The view is known to be true, so this is worth more tries.
        if (position := invent(sight, rng)) is not None:
            return position
    raise SamplingError("no deal was found that gives these moves and this table")
