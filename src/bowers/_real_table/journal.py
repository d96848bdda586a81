"""A real game as the entries that a player made, which can be taken back or corrected."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import attrs

from bowers._core.cards import Card
from bowers._core.errors import EuchreError, RulesetError
from bowers._engine.slots import FACE_UP_SLOT, HAND_SLOT, UPCARD_SLOT
from bowers._real_table.following import Report, accepted, first_view, next_view
from bowers._real_table.refusals import Miscount, Wanted, why_not_in_deck
from bowers._rules.ruleset import Ruleset
from bowers._views.view import View

PERSON, OPPONENT = 0, 1
_PARTS_OF_A_DEAL = {
    HAND_SLOT + PERSON: "in your hand",
    UPCARD_SLOT: "turned up as the upcard",
    FACE_UP_SLOT + PERSON: "face up on your piles, in order",
    FACE_UP_SLOT + OPPONENT: "face up on the opponent's piles, in order",
}


def parts_of_deal(rules: Ruleset) -> list[Wanted]:
    """Return what a deal shows: the hand, the upcard, and each player's face-up cards."""
    slots = rules._plan.slots
    return [Wanted(len(slots[slot].places[0]), what) for slot, what in _PARTS_OF_A_DEAL.items()]


@attrs.frozen
class Entry:
    """A deal or a move.

    Attributes:
        report: The move, or ``None`` for a deal.
        cards: The cards that it showed. A deal's are in the order of ``parts_of_deal``.
        is_joined: Whether it came with the entry before, and is taken back with it. That is
            so of a second discard on one line, and of a move that goes without saying.
    """

    report: Report | None = None
    cards: tuple[Card, ...] = ()
    is_joined: bool = False

    def replacing(self, old: Card, new: Card) -> Entry:
        """Return this entry with one card in place of another."""
        report = self.report
        if report is not None:
            fields = attrs.asdict(report.move, recurse=False)
            changes = {name: new for name, value in fields.items() if value == old}
            report = report._replace(move=attrs.evolve(report.move, **changes))
        cards = tuple(new if card == old else card for card in self.cards)
        return Entry(report, cards, self.is_joined)


class ContradictionError(EuchreError):
    """A correction makes the entry at ``index`` untrue."""

    def __init__(self, index: int, reason: EuchreError) -> None:
        super().__init__(str(reason))
        self.index = index


@attrs.frozen
class Journal:
    """What ``PERSON`` has entered of a game. It is immutable, so a refusal loses nothing.

    Attributes:
        rules: The ruleset.
        dealer: Who dealt the first hand.
        scores: The points before the first hand.
        entries: The deals and the moves.
        views: The view after each entry, but for a last one that still lacks cards.
        wanted: The cards that the last entry lacks, if any.
    """

    rules: Ruleset
    dealer: int
    scores: tuple[int, int]
    entries: tuple[Entry, ...] = ()
    views: tuple[View, ...] = ()
    wanted: tuple[Wanted, ...] = ()

    @property
    def view(self) -> View | None:
        """The latest view, once there is one."""
        return self.views[-1] if self.views else None

    @property
    def hands(self) -> int:
        """The number of deals that have been begun."""
        return sum(entry.report is None for entry in self.entries)

    @property
    def hand_start(self) -> int:
        """The index of the latest deal's entry."""
        return max((n for n, entry in enumerate(self.entries) if entry.report is None), default=0)

    @property
    def current_dealer(self) -> int:
        """Who dealt the hand in progress or, between hands, who deals next."""
        view = self.view
        if view is None:
            return self.dealer
        if view.turn is not None or view.results[-1].ending == "thrown-in":
            return view.dealer
        return 1 - view.dealer

    def add(self, entry: Entry, *, is_whole: bool = False) -> Journal:
        """Add an entry, or raise if it cannot be true. Unless it is whole, it may lack cards."""
        found = self._deal(entry.cards) if entry.report is None else self._move(entry)
        entries = (*self.entries, entry)
        if isinstance(found, Miscount) and not is_whole:
            lacking = _still_wanted(found.wanted, len(entry.cards))
            if lacking:
                return attrs.evolve(self, entries=entries, wanted=lacking)
        return attrs.evolve(self, entries=entries, views=(*self.views, accepted(found)))

    def add_cards(self, cards: Sequence[Card]) -> Journal:
        """Give the last entry some of the cards that it lacks."""
        last = self.entries[-1]
        longer = attrs.evolve(last, cards=(*last.cards, *cards))
        return self._first(len(self.entries) - 1).add(longer)

    def undo(self) -> Journal:
        """Take back the last entry, with any that it is joined to."""
        starts = (n for n, entry in enumerate(self.entries) if not entry.is_joined)
        return self._first(max(starts, default=0))

    def corrections(self, old: Card, new: Card) -> dict[int, Journal]:
        """Return each way to correct one entry of the latest hand, by that entry's index.

        A card may be in several entries, as dealt and as played. A correction counts only if
        it leaves every entry true. There are none if no entry has the card.

        Raises:
            ContradictionError: If every correction makes some entry untrue.
        """
        found, failures = {}, []
        for index in range(self.hand_start, len(self.entries)):
            fixed = self.entries[index].replacing(old, new)
            if fixed != self.entries[index]:
                try:
                    found[index] = self._first(index)._replay([fixed, *self.entries[index + 1 :]])
                except ContradictionError as error:
                    failures.append(error)
        if failures and not found:  # The one that fits the most entries is likeliest to be meant.
            raise max(failures, key=lambda error: error.index)
        return found

    def _first(self, count: int) -> Journal:
        return attrs.evolve(self, entries=self.entries[:count], views=self.views[:count], wanted=())

    def _replay(self, entries: Sequence[Entry]) -> Journal:
        journal = self
        for number, entry in enumerate(entries, 1):
            try:
                journal = journal.add(entry, is_whole=number < len(entries))
            except EuchreError as error:
                raise ContradictionError(len(journal.entries), error) from None
        return journal

    def _move(self, entry: Entry) -> View | Miscount:
        if self.view is None or self.view.turn is None:
            why = "no cards have been dealt" if self.view is None else "the hand is already over"
            raise RulesetError(why)
        return next_view(self.view, entry.report, entry.cards)

    def _deal(self, cards: Sequence[Card]) -> View | Miscount:
        if self.view is not None and self.view.turn is not None:
            raise RulesetError("a deal cannot come in the middle of a hand")
        if fault := why_not_in_deck(self.rules, cards):
            raise RulesetError(fault)
        parts = parts_of_deal(self.rules)
        if len(cards) < sum(part.count for part in parts):
            return Miscount(tuple(parts), RulesetError("the deal lacks some of its cards"))
        hand, upcard, *tops, others = _shared_out(cards, parts)
        scores = self.scores if self.view is None else self.view.scores
        found = first_view(
            self.rules, PERSON, hand, upcard, tops, self.current_dealer, scores, others
        )
        if isinstance(found, Miscount):  # A plug-in's deal shows more cards.
            return Miscount((*parts, *found.wanted), found.error)
        return found


def _shared_out(cards: Sequence[Card], parts: Sequence[Wanted]) -> Iterator[Sequence[Card]]:
    """Yield the cards of each part, and then the rest."""
    for part in parts:
        yield cards[: part.count]
        cards = cards[part.count :]
    yield cards


def _still_wanted(wanted: Sequence[Wanted], given: int) -> tuple[Wanted, ...]:
    lacking = []
    for part in wanted:
        if given < part.count:
            lacking.append(Wanted(part.count - given, part.what))
        given = max(given - part.count, 0)
    return tuple(lacking)
