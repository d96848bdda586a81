"""Making trump only in a suit that one holds."""

from collections.abc import Iterable

from bowers import JOKER, Call, Move, OrderUp, Pass, Suit
from bowers.rules import FACE_UP, HAND, HouseRule, Table


class MustHoldTrump(HouseRule):
    """To order up or call a suit, a player needs a card of that printed suit in hand or face up.

    The left bower, the joker and the upcard do not count. A stuck dealer who holds none of
    the suits on offer may call any of them.
    """

    name = "must-hold-trump"
    amends = (OrderUp, Call)

    def narrow(self, table: Table, moves: tuple[Move, ...]) -> Iterable[Move]:
        cards = table.cards(HAND[table.turn]) + table.cards(FACE_UP[table.turn])
        held = [card.suit for card in cards if card is not JOKER]
        allowed, has_choice = [], False
        for move in moves:
            suit = suit_made(table, move)
            if suit is None or suit in held:
                allowed.append(move)
                has_choice = has_choice or isinstance(move, (Pass, OrderUp, Call))
        return allowed if has_choice else moves

    def explain(self, table: Table, move: Move) -> str | None:
        suit = suit_made(table, move)
        return suit and (
            f"you must hold one of the {suit.name.lower()} to make them trump, and the left "
            "bower, the joker and the upcard do not count"
        )


def suit_made(table: Table, move: Move) -> Suit | None:
    """Return the suit that a move would make trump, if any."""
    if isinstance(move, Call):
        return move.suit
    return table.upcard.suit if isinstance(move, OrderUp) and table.upcard else None
