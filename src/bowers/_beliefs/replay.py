"""Playing a deal through while checking that it shows a player just what they saw."""

# Compiled by mypyc.
from typing import Final

from bowers._core.moves import Move
from bowers._core.native import i64
from bowers._engine.deal import Deck, Shoe
from bowers._engine.log import Movement, SeenMove
from bowers._engine.position import Position
from bowers._engine.slots import DECK_SLOT, NOBODY
from bowers._game.flow import attempt, concede, start
from bowers._views.sight import Sight


class Replayer:
    """Takes an imagined deal through the steps of a player's log.

    Comparing each position with its step costs much less than making a view to compare.
    """

    def __init__(self, sight: Sight) -> None:
        self.sight: Final = sight
        self.steps: Final = sight.steps()
        before = sight.ledger.previous if sight.turn == NOBODY and self.steps else None
        if sight.ledger.resigned != NOBODY:
            before = sight.ledger.resigned_by(NOBODY)
        self._ledger: Final = sight.ledger if before is None else before

    def begin(self, deck: Deck, seed: int | None) -> Position | None:
        """Deal a deck that has each seen card in its place. Return ``None`` if it strays."""
        sight, ledger = self.sight, self._ledger
        decks = (deck,) if self.steps else ()
        seed = None if sight.turn == NOBODY else seed
        shoe = Shoe(sight.rules, sight.plan, decks, seed, ledger.hands)
        position = start(shoe, sight.dealer, ledger)
        if self.steps:
            seen = self.steps[0].movements
            dealt: i64 = 0
            while dealt < len(seen) and seen[dealt].source == DECK_SLOT:
                dealt += 1
            if not _look_alike(position.movements, seen, dealt, sight.player):
                return None
        return position

    def follow(self, position: Position, step: SeenMove, move: Move) -> Position | None:
        """Make a step's move. Return ``None`` if it is refused, or shows something else."""
        after = attempt(position, move) if position.turn == step.player else None
        if after is None or after.parent is not position or after.lacks != step.lacks:
            return None
        if after.movements is step.movements:  # All games share the usual entries.
            return after
        return after if _look_alike(after.movements, step.movements, 0, self.sight.player) else None

    def ends_at(self, position: Position) -> bool:
        """Tell whether the hand stands as the player sees it, once every step is followed.

        A resignation is not a step, so any that the player saw is made on the position here.
        """
        sight = self.sight
        if sight.ledger.resigned != NOBODY:
            concede(position, sight.ledger.resigned)
        return (
            position.turn == sight.turn
            and position.maker == sight.maker
            and position.ranking.number == sight.ranking.number
            and position.led == sight.led
            and position.tricks0 == sight.tricks0
            and position.tricks1 == sight.tricks1
            and position.phase_name() == sight.phase
            and (position.turn != sight.player or position.legal == sight.legal)
            and position.ledger.same_as(sight.ledger)
        )


def _look_alike(
    real: tuple[Movement, ...], seen: tuple[Movement, ...], index: i64, player: i64
) -> bool:
    """Tell whether a player would see some movements as those of a step, from an index on."""
    if index + len(real) != len(seen):
        return False
    for movement in real:
        other = seen[index]
        index += 1
        if (
            movement.source != other.source
            or movement.target != other.target
            or movement.count != other.count
            or movement.places != other.places
            or (movement.cards if movement.seers >> player & 1 else 0) != other.cards
        ):
            return False
    return True
