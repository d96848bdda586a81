"""Opening a stored game as the release that saved it played it.

The built-in games have never changed. But the parts from which users build their own have
been corrected, so a user's rules may now give another game from the same moves. Each class
here puts one correction back, for a stored game that needs it and for no new one.
"""

import contextlib
import inspect
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from bowers._core.arguments import listing, quote
from bowers._core.errors import RulesetError
from bowers._core.moves import Alone, Discard, DrawCards, Move, Pass, Take
from bowers._engine.plan import NO_SHORTCUT
from bowers._engine.zones import FACE_UP, HAND, STOCK
from bowers._formats.documents import CHECKED_VERSION, Node
from bowers._formats.rules import has_users_classes
from bowers._rules.edition import Edition
from bowers._rules.house_rule import overriding
from bowers._rules.outcome import Outcome
from bowers._rules.phase import Phase
from bowers._rules.points import Points
from bowers._rules.ruleset import Ruleset, played_as
from bowers._rules.settings import settings_of
from bowers._rules.standard_phases import CallRound, DiscardDown, OrderRound, TrickPlay
from bowers._rules.table import Table
from bowers._variants.draw import DiscardAndDraw
from bowers._variants.dummy import Dummy
from bowers._variants.market import MARKET, MarketTurn

T = TypeVar("T")


# Until 1.2, a phase took any move but its first for the second player's, or the second step.


class _OrderRound11(OrderRound):
    def _next_bidder(self, table: Table) -> int | None:
        return None if table.step else 1 - table.turn


class _CallRound11(CallRound):
    def _next_bidder(self, table: Table) -> int | None:
        return None if table.step else 1 - table.turn


class _MarketTurn11(MarketTurn):
    def legal_moves(self, table: Table) -> Iterable[Move]:
        if table.step:
            return table.card_moves(Discard, HAND[table.turn])
        return Pass(), *table.card_moves(Take, MARKET)


# In 1.0, the dealer also bid second, whoever had begun.


class _OrderRound10(OrderRound):
    def _next_bidder(self, table: Table) -> int | None:
        return None if table.step else table.dealer


class _CallRound10(CallRound):
    def _next_bidder(self, table: Table) -> int | None:
        return None if table.step else table.dealer


class _DiscardDown10(DiscardDown):
    """Covered cards did not count."""

    def _next_to_discard(self, table: Table) -> int | None:
        for player in (table.nondealer, table.dealer):
            if table.count(HAND[player]) + table.count(FACE_UP[player]) > table.rules.tricks:
                return player
        return None

    def _shortcut(self) -> int:
        return NO_SHORTCUT


class _DiscardAndDraw10(DiscardAndDraw):
    """Neither face-up nor covered cards counted."""

    def apply(self, table: Table, move: Move) -> int | None:
        if not isinstance(move, DrawCards):
            return super().apply(table, move)
        hand = HAND[table.turn]
        table.draw(STOCK, hand, table.rules.tricks - table.count(hand))
        return None if table.turn == table.dealer else table.dealer


class _TrickPlay10(TrickPlay):
    """Only a class's ``follow_suit`` was read, and not an instance's."""

    def _follows(self) -> bool:
        kind: Any = type(self)
        return bool(kind.follow_suit)


class _Dummy10(Dummy):
    """A defender who went alone made the maker a loner too."""

    def score(self, hand: Outcome) -> Points:
        if hand.maker_tricks == self.tricks and hand.last(Alone):
            return Points(maker=4)
        return super().score(hand)

    def penalty(self, hand: Outcome, offender: int) -> int:
        against_loner = offender != hand.maker and hand.last(Alone)
        return self.revoke_points * (2 if against_loner else 1)


def _put_under(kind: type[T], old: type) -> type[T]:
    """Return a class like one that extends a built-in, with the old built-in in its place."""
    bases = (old,) if issubclass(old, kind) else (kind, old)
    return type(kind.__name__, bases, {})


def _old_phase(old_kinds: tuple[type[Phase], ...], phase: Phase) -> Phase:
    """Copy a phase onto the old built-in ones. So too for any that it holds, to hand work to."""
    kind = type(phase)
    held = {
        name: _old_phase(old_kinds, member)
        for name, member in inspect.getmembers_static(phase, lambda each: isinstance(each, Phase))
    }
    for old in old_kinds:
        if isinstance(phase, old.__bases__):
            kind = _put_under(kind, old)
    if kind is type(phase) and not held:
        return phase
    copy = kind.__new__(kind)
    state: Any = object.__getstate__(phase)
    in_dict, in_slots = state if isinstance(state, tuple) else (state, {})
    for name, value in {**(in_dict or {}), **in_slots, **held}.items():
        object.__setattr__(copy, name, value)
    return copy


def _scorer_in_1_0(rules: Ruleset) -> Ruleset:
    if isinstance(rules, Dummy):
        return _put_under(type(rules), _Dummy10)(**settings_of(rules))
    return rules


def _phase_in_1_0(phase: Phase) -> Phase:
    bidding = _OrderRound10, _CallRound10
    exchanging = _MarketTurn11, _DiscardDown10, _DiscardAndDraw10
    return _old_phase((*bidding, *exchanging, _TrickPlay10), phase)


def _phase_in_1_1(phase: Phase) -> Phase:
    return _old_phase((_OrderRound11, _CallRound11, _MarketTurn11), phase)


# Where the order of house rules mattered, these releases could go by their names.
_1_0 = Edition("1.0", phase=_phase_in_1_0, scorer=_scorer_in_1_0, checks_order=False)
_1_1 = Edition("1.1", phase=_phase_in_1_1, checks_order=False)
_1_2 = Edition("1.2", checks_order=False)
_EDITIONS = {edition.name: edition for edition in (_1_0, _1_1, _1_2)}


def as_played_in(release: str, rules: Ruleset) -> Ruleset:
    """Return rules as release 1.0, 1.1 or 1.2 played them."""
    return played_as(rules, _EDITIONS[release]) if has_users_classes(rules) else rules


def write_edition(rules: Ruleset) -> dict[str, str]:
    """Return the field that keeps a migrated game as it is, or none for any other game."""
    return {} if rules._edition is None else {"played_as": rules._edition.name}


def open_as_played(fields: dict[str, Node], rules: Ruleset, read: Callable[[Ruleset], T]) -> T:
    """Read a document by today's rules, or else by the latest release that can have written it.

    If none can, the error is today's.
    """
    version = fields["version"].integer()
    rules = played_as(rules, fields["played_as"].or_none(_read_edition))
    try:
        return read(rules)
    except Exception:  # A user's code may raise anything in a game that it was not made for.
        for edition in _possible_writers(rules, version):
            with contextlib.suppress(Exception):
                return read(played_as(rules, edition))
        raise


def rules_to_play_on(rules: Ruleset, version: int) -> Ruleset:
    """Return the rules under which a record that has opened can be played to its end.

    House rules that have agreed so far may clash in a later hand, which today's rules refuse.
    """
    is_old = version < CHECKED_VERSION and has_users_classes(rules)
    if is_old and rules._edition is None and _rules_in_a_row(rules) > 1:
        with contextlib.suppress(RulesetError, TypeError):  # It may have its own constructor.
            return played_as(rules, _1_2)
    return rules


def _possible_writers(rules: Ruleset, version: int) -> list[Edition]:
    if version >= CHECKED_VERSION or not has_users_classes(rules):
        return []
    editions = []
    if _rules_in_a_row(rules) > 2:  # With fewer, 1.2 played as this release does.
        editions.append(_1_2)
    if version <= 2:
        editions.append(_1_1)
    if version == 1:
        editions.append(_1_0)
    return editions


def _rules_in_a_row(rules: Ruleset) -> int:
    """Return the most house rules through which one answer passes as a hand ends."""
    hooks = ("score", "penalty", "game_winner")
    return max(len(overriding(rules.house_rules, hook)) for hook in hooks)


def _read_edition(node: Node) -> Edition:
    if node.text() not in _EDITIONS:
        raise node.fault(f"expected {listing(map(repr, _EDITIONS))}, not {quote(node.value)}")
    return _EDITIONS[node.text()]
