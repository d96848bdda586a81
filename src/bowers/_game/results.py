"""The public face of the ledger: finished hands, built on demand."""

import operator
from collections.abc import Iterator, Sequence
from typing import Any, Literal, cast, overload

import attrs

from bowers._core.bits import NO_CARD
from bowers._core.cards import CARDS, SUITS, Card, Suit
from bowers._engine.ledger import PLAYED_OUT, Ledger
from bowers._engine.plan import NO_TRUMP
from bowers._engine.slots import NOBODY, player_or_none
from bowers._rules.ruleset import Ruleset
from bowers._rules.scoring import winner_of


@attrs.frozen
class Trick:
    """The cards of one trick.

    Attributes:
        leader: The player who led.
        cards: The lead, and then the answer if it has been played.
        winner: Who took it; ``None`` if it is unfinished or ended in a revoke.
    """

    leader: int
    cards: tuple[Card, ...]
    winner: int | None


@attrs.frozen(kw_only=True)
class HandResult:
    """How a hand ended. Both players know all of it.

    Attributes:
        ending: ``"played"`` to the last trick, ``"passed-out"``, ``"revoked"``, or
            ``"thrown-in"`` for the same dealer to deal again.
        points: What each player scored.
        tricks_won: The tricks that each player took.
        dealer: Who dealt.
        maker: Who made trump, if anyone did.
        trump: The trump suit; ``None`` if nobody bid, or the maker called no-trump.
        last_trick: The final trick, if any. After a revoke it holds the offending card.
        folded: Whether a plug-in had the hand scored before its last trick. Its ``ending``
            is then ``"played"`` too.
    """

    ending: Literal["played", "passed-out", "revoked", "thrown-in"]
    points: tuple[int, int]
    tricks_won: tuple[int, int]
    dealer: int
    maker: int | None
    trump: Suit | None
    last_trick: Trick | None
    folded: bool = attrs.field(default=False, eq=False, repr=False)

    @property
    def euchred(self) -> bool:
        """Whether the hand was played out and the maker failed, scoring less than the defender."""
        if self.ending != PLAYED_OUT or self.folded or self.maker is None:
            return False
        return self.points[self.maker] < self.points[1 - self.maker]

    @property
    def march(self) -> bool:
        """Whether the hand was played out and the maker took every trick."""
        if self.ending != PLAYED_OUT or self.folded or self.maker is None:
            return False
        return self.tricks_won[self.maker] == sum(self.tricks_won) > 0


class Results(Sequence[HandResult]):
    """A read-only sequence that equals a tuple of the same results.

    Any one result is quick to find, however long the game is.
    """

    __slots__ = ("_ledger",)

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    def __len__(self) -> int:
        return self._ledger.hands

    @overload
    def __getitem__(self, index: int) -> HandResult: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[HandResult, ...]: ...
    def __getitem__(self, index: int | slice) -> HandResult | tuple[HandResult, ...]:
        numbers = range(1, len(self) + 1)
        if isinstance(index, slice):
            return tuple(_result_of(self._ledger.after(number)) for number in numbers[index])
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"no such result: the number of finished hands is {len(self)}")
        return _result_of(self._ledger.after(numbers[index]))

    def __iter__(self) -> Iterator[HandResult]:
        return iter(self[:])

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Results | tuple):
            return len(self) == len(other) and tuple(self) == tuple(other)
        return NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[object, ...]:
        return tuple, (tuple(self),)

    def __repr__(self) -> str:
        return repr(tuple(self))


def ledger_of(results: Sequence[HandResult], scores: tuple[int, int], rules: Ruleset) -> Ledger:
    """Rebuild a ledger from its results and the scores after them."""
    first, second = (scores[p] - sum(result.points[p] for result in results) for p in (0, 1))
    line = Ledger(None, first, second, winner_of(rules, first, second))
    for result in results:
        first, second = first + result.points[0], second + result.points[1]
        line = Ledger(line, first, second, winner_of(rules, first, second))
        line.ending = result.ending
        line.is_folded = result.ending == PLAYED_OUT and sum(result.tricks_won) < rules.tricks
        line.dealer = result.dealer
        line.maker = NOBODY if result.maker is None else result.maker
        line.trump = NO_TRUMP if result.trump is None else SUITS.index(result.trump)
        line.tricks0, line.tricks1 = result.tricks_won
        if trick := result.last_trick:
            line.leader = trick.leader
            line.led, line.answer = [*(card._number for card in trick.cards), NO_CARD][:2]
            line.taker = NOBODY if trick.winner is None else trick.winner
    return line


def _result_of(line: Ledger) -> HandResult:
    before = cast("Ledger", line.previous)
    trick = None
    if line.led != NO_CARD:
        cards = tuple(CARDS[card] for card in (line.led, line.answer) if card != NO_CARD)
        trick = Trick(line.leader, cards, player_or_none(line.taker))
    return HandResult(
        ending=cast("Any", line.ending),
        points=(line.score0 - before.score0, line.score1 - before.score1),
        tricks_won=(line.tricks0, line.tricks1),
        dealer=line.dealer,
        maker=player_or_none(line.maker),
        trump=None if line.trump == NO_TRUMP else SUITS[line.trump],
        last_trick=trick,
        folded=line.is_folded,
    )
