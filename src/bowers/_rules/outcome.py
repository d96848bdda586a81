"""What scoring may know about a hand."""

# Compiled by mypyc.
from __future__ import annotations

from typing import TypeVar, cast

from bowers._core.arguments import player_number, quote
from bowers._core.cards import Suit
from bowers._core.errors import RulesetError
from bowers._core.given import Given
from bowers._core.moves import CardMove, Move, Play, as_heard
from bowers._engine.position import Position
from bowers._engine.slots import NOBODY

M = TypeVar("M", bound=Move)


class Outcome:
    """A hand as :meth:`bowers.Ruleset.score` sees it. It shows no hidden card."""

    __slots__ = ("_asked", "_dealer", "_maker", "_position", "_tricks", "_trump")

    def __init__(
        self,
        position: Position | None,
        dealer: int,
        maker: int,
        trump: Suit | None,
        tricks_won: tuple[int, int],
    ) -> None:
        self._position = position
        self._dealer = dealer
        self._maker = maker
        self._trump = trump
        self._tricks = tricks_won
        # Each move that scoring has looked for, by kind and player. A hand with no position
        # is only supposed, and gives the answers that `supposing.py` puts here beforehand.
        self._asked: dict[tuple[type[Move], int | None], Move | None] = {}

    @property
    def dealer(self) -> int:
        """The player who dealt."""
        return self._dealer

    @property
    def maker(self) -> int:
        """The player who made trump."""
        return self._maker

    @property
    def trump(self) -> Suit | None:
        """The trump suit, if there is one."""
        return self._trump

    @property
    def maker_tricks(self) -> int:
        """The tricks that the maker took."""
        return self._tricks[1] if self._maker else self._tricks[0]

    @property
    def defender_tricks(self) -> int:
        """The tricks that the defender took."""
        return self._tricks[0] if self._maker else self._tricks[1]

    @property
    def moves(self) -> tuple[tuple[int, Move], ...]:
        """The hand's ``(player, move)`` pairs, with face-down cards concealed.

        Scoring that reads these makes the solver much slower, since the order of play might
        then matter. To find a bid, use :meth:`last`.
        """
        self._asked[Move, None] = None
        return public_moves(self._position)

    def last(self, kind: type[M], player: Given[int | None] = None) -> M | None:
        """Return the latest move of a class in the hand, or by one player, or ``None``."""
        mover = asked_player(kind, player)
        found = self._asked.setdefault((kind, mover), last_move(self._position, kind, mover))
        return cast("M | None", found)

    def __reduce__(self) -> tuple[object, ...]:
        raise TypeError("an Outcome lasts for one call, so it cannot be copied or pickled")


def outcome_of(position: Position, tricks0: int, tricks1: int) -> Outcome:
    """Describe a hand to the ruleset's scoring, as ending with the given tricks."""
    if position.maker == NOBODY:
        raise RulesetError("a hand cannot be scored without a maker: call `table.set_maker`")
    trump = position.ranking.trump
    return Outcome(position, position.deal.dealer, position.maker, trump, (tricks0, tricks1))


def moves_asked(hand: Outcome) -> list[tuple[int | None, Move | None]]:
    """Return whose move scoring has looked for each time, if anybody's, and what it found."""
    return [(question[1], move) for question, move in hand._asked.items()]


def read_plays(hand: Outcome) -> bool:
    """Tell whether scoring has looked for a card that may not have been played yet."""
    return any(issubclass(Play, kind) for kind, _ in hand._asked)


def public_moves(position: Position | None) -> tuple[tuple[int, Move], ...]:
    """Return a hand's moves as both players heard them."""
    if position is not None:
        position.deal.plays_read += 1
    moves: list[tuple[int, Move]] = []
    while position is not None:
        if position.parent is not None and position.move is not None:
            moves.append((position.parent.turn, as_heard(position.move)))
        position = position.parent
    moves.reverse()
    return tuple(moves)


def asked_player(kind: object, player: object) -> int | None:
    """Check the arguments of ``last``, and return its player."""
    if not isinstance(kind, type):
        raise TypeError(f"expected a class of move, such as Call, not {quote(kind)}")
    return None if player is None else player_number(player)


def last_move(position: Position | None, kind: type[M], player: int | None) -> M | None:
    """Return a hand's latest move of a class, among those that both players heard."""
    if issubclass(kind, CardMove) and not kind.face_up:
        raise RulesetError(f"{kind.__name__} is face down: look for it in `moves`, as Concealed")
    if position is not None and issubclass(Play, kind):
        position.deal.plays_read += 1
    while position is not None:
        move = position.move
        mover = None if position.parent is None else position.parent.turn
        if isinstance(move, kind) and as_heard(move) is move and player in (None, mover):
            return move
        position = position.parent
    return None
