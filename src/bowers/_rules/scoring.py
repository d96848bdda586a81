"""What scoring may know about a hand, and asking a ruleset for points and the winner."""

# Compiled by mypyc.
from __future__ import annotations

import itertools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Final, TypeVar, cast

from bowers._core.arguments import player_number, quote, without_numpy
from bowers._core.cards import SUITS, Suit
from bowers._core.errors import RulesetError
from bowers._core.given import Given
from bowers._core.moves import CardMove, Move, Play, as_heard
from bowers._core.native import i64
from bowers._engine.plan import Plan
from bowers._engine.position import Position
from bowers._engine.slots import NOBODY
from bowers._rules.points import Points

if TYPE_CHECKING:
    from bowers._rules.ruleset import Ruleset

M = TypeVar("M", bound=Move)
T = TypeVar("T")
_MAX_SUPPOSED: Final = 20_000
_POINTS: Final[object] = Points  # Compiled, a constant is quicker to find than an imported name.
_MAX_CASES: Final = 8
_KEPT_SCORE_BITS: Final = 7  # The winner is remembered for scores from 0 to 127.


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
        # is only supposed, and gives the answers that `scoring.py` puts here beforehand.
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

        The solver refuses a ruleset whose scoring reads these, since the order of play
        might then matter. To find a bid, use :meth:`last`.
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


class _UnplayedError(Exception):
    """Scoring looked for a card that has not been played yet."""


def outcome_of(position: Position, tricks0: int, tricks1: int) -> Outcome:
    """Describe a hand to the ruleset's scoring, as ending with the given tricks."""
    if position.maker == NOBODY:
        raise RulesetError("a hand cannot be scored without a maker: call `table.set_maker`")
    trump = position.ranking.trump
    return Outcome(position, position.deal.dealer, position.maker, trump, (tricks0, tricks1))


def points_for(
    position: Position, tricks0: i64, tricks1: i64, ahead: bool = False
) -> tuple[int, int]:
    """Return each player's points if a hand were played out to the given tricks.

    The answer may be remembered.
    ``ahead`` says that some of its cards are still to be played, so scoring cannot read them.
    """
    deal = position.deal
    bidding = position.ranking.number << 2 | position.maker << 1 | deal.dealer
    facts: int = tricks0 << 10 | tricks1 << 5 | bidding
    points = deal.plan.known_points.get(facts)
    if points is None:
        cases = deal.plan.known_cases.setdefault(facts, [])
        for bids, known in cases:
            if all(last_move(position, kind, player) is bid for kind, player, bid in bids):
                return known
        outcome = outcome_of(position, tricks0, tricks1)
        try:
            points = points_of(deal.shoe.rules, outcome)
        except Exception:  # Scoring may well fail for want of the card that it looked for.
            if not (ahead and _read_plays(outcome)):
                raise
        if points is None or (ahead and _read_plays(outcome)):
            raise _UnplayedError
        bids = [(kind, player, bid) for (kind, player), bid in outcome._asked.items()]
        names_cards = _read_plays(outcome) or any(isinstance(bid, CardMove) for _, _, bid in bids)
        if not bids:
            deal.plan.known_points[facts] = points
        elif len(cases) < _MAX_CASES and not names_cards:
            cases.append((bids, points))
    return points


def points_by_tricks(position: Position) -> list[tuple[int, int]] | None:
    """List the hand's points for each number of further tricks that player 0 may take.

    Return ``None`` if they also depend on which cards are played.
    """
    tricks = position.deal.plan.tricks
    try:
        return [
            points_for(position, tricks0, tricks - tricks0, ahead=True)
            for tricks0 in range(position.tricks0, tricks - position.tricks1 + 1)
        ]
    except _UnplayedError:
        return None


def points_of(rules: Ruleset, outcome: Outcome) -> tuple[int, int]:
    """Return each player's points for a hand that was played out."""
    # Without the cast, compiled code would refuse a wrong answer first, in its own words.
    points: Any = checked_points(cast("Any", rules).score(outcome))
    return (points[1], points[0]) if outcome._maker else (points[0], points[1])


def checked_points(answer: Any) -> Points:
    """Return what a ``score`` gave, as ``Points`` of plain integers."""
    if type(answer) is _POINTS and type(answer[0]) is int and type(answer[1]) is int:
        return cast("Points", answer)
    if isinstance(answer, tuple) and len(answer) == 2:
        maker, defender = without_numpy(answer[0]), without_numpy(answer[1])
        if isinstance(maker, int) and isinstance(defender, int):
            return Points(int(maker), int(defender))
    raise RulesetError(f"`score` must return Points of two integers, not {quote(answer)}")


def penalty_of(rules: Ruleset, outcome: Outcome, offender: int) -> tuple[int, int]:
    """Return each player's points for a hand that ended in a revoke."""
    penalty = without_numpy(cast("Any", rules).penalty(outcome, offender))
    if not isinstance(penalty, int):
        raise RulesetError(f"`penalty` must return an integer, not {quote(penalty)}")
    return (penalty, 0) if offender else (0, penalty)


def winner_of(rules: Ruleset, score0: int, score1: int) -> i64:
    """Ask who has won at some scores. Return ``NOBODY`` if play goes on."""
    winner = checked_winner(cast("Any", rules).game_winner((score0, score1)))
    return NOBODY if winner is None else winner


def winner_at(rules: Ruleset, plan: Plan, score0: int, score1: int) -> i64:
    """Return who would have won at some scores. The answer may be remembered."""
    if (score0 | score1) >> _KEPT_SCORE_BITS:
        return winner_of(rules, score0, score1)
    key = score0 << _KEPT_SCORE_BITS | score1
    winner = plan.known_winners.get(key)
    if winner is None:
        winner = plan.known_winners[key] = winner_of(rules, score0, score1)
    return winner


def checked_winner(answer: object) -> int | None:
    """Return the player that a ``game_winner`` gave, if any."""
    if answer is None:
        return None
    winner = without_numpy(answer)
    if type(winner) is int and 0 <= winner <= 1:
        return winner
    raise RulesetError(f"`game_winner` must return player 0, player 1 or None, not {quote(answer)}")


def telling_scores(target: int) -> list[tuple[int, int]]:
    """List the scores at which rules for winning tend to differ: low, and around the target."""
    points = sorted({*range(13), *range(max(target - 6, 0), target + 7)})
    return [(first, second) for first in points for second in points]


def supposed_verdicts(
    plan: Plan, judge: Callable[[Outcome], T], tricks: tuple[int, int]
) -> list[T] | None:
    """Judge each hand with these tricks that scoring can tell apart, those without bids first.

    Each time that the judge asks for a move, it is tried again with every possible answer.
    Return ``None`` if it reads every move, or the hands are too many.
    """
    heard = [move for move in plan.moves if as_heard(move) is move]
    hands = [
        Outcome(None, dealer, maker, trump, (tricks[maker], tricks[1 - maker]))
        for dealer, maker, trump in itertools.product((1, 0), (0, 1), (*SUITS, None))
    ]
    verdicts: list[T] = []
    failure: Exception | None = None
    for hand in hands:
        told = len(hand._asked)
        try:
            verdicts.append(judge(hand))
        except Exception as error:
            # Scoring may count on a trump or a bid that every real hand of its game has.
            if hand.trump is not None and None not in hand._asked.values():
                raise
            failure = error
        if Move in [kind for kind, _ in hand._asked] or len(hands) > _MAX_SUPPOSED:
            return None
        asked = list(hand._asked.items())
        for index in range(told, len(asked)):
            question = asked[index][0]
            for move in heard:
                if isinstance(move, question[0]):
                    twin = Outcome(None, hand.dealer, hand.maker, hand.trump, hand._tricks)
                    twin._asked = dict([*asked[:index], (question, move)])
                    hands.append(twin)
    if failure is not None and not verdicts:
        raise failure
    return verdicts


def moves_asked(hand: Outcome) -> list[tuple[int | None, Move | None]]:
    """Return whose move scoring has looked for each time, if anybody's, and what it found."""
    return [(question[1], move) for question, move in hand._asked.items()]


def _read_plays(hand: Outcome) -> bool:
    """Tell whether scoring has looked for a card that may not have been played yet."""
    return any(issubclass(Play, kind) for kind, _ in hand._asked)
