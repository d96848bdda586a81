"""The interface of one change to a variant's rules."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar

import attrs

from bowers._core.arguments import listing, quote
from bowers._core.cards import Card, Suit
from bowers._core.errors import RulesetError
from bowers._core.moves import Move
from bowers._rules.outcome import Outcome
from bowers._rules.phase import Phase
from bowers._rules.points import Points
from bowers._rules.settings import check_settings, make_value, prepare_subclass
from bowers._rules.table import Table

if TYPE_CHECKING:
    from bowers._rules.ruleset import Ruleset


@attrs.frozen(kw_only=True, slots=False)
class HouseRule:
    """One change that can be added to any variant, as a frozen, hashable value.

    Override only the methods for what the rule changes. Those that take a ``table`` act in
    the phases that ``amends`` names. Settings are declared with ``attrs``, as a ruleset's are.

    >>> class MakerLeads(HouseRule):
    ...     amends = (TrickPlay,)
    ...
    ...     def begin(self, table):
    ...         return table.maker
    >>> Tableau(house_rules=[MakerLeads(), "joker"]).house_rules
    (MakerLeads(), Joker())

    Attributes:
        name: What records and the command call the rule. It defaults to the class's name.
        amends: Classes of phase, and classes of move that stand for each phase which offers
            one. A variant that has no such phase refuses the rule.
    """

    name: ClassVar[str] = "HouseRule"
    amends: ClassVar[tuple[type[Phase] | type[Move], ...]] = ()

    def check(self, rules: Ruleset) -> None:
        """Raise :class:`~bowers.RulesetError`, saying why, if a ruleset cannot take this rule."""

    def deck(self, cards: tuple[Card, ...]) -> Iterable[Card]:
        """Return the deck. A new card ranks last in its suit, unless :meth:`ranking` moves it."""
        return cards

    def ranking(
        self, trump: Suit | None, suits: Mapping[Suit, Sequence[Card]]
    ) -> Mapping[Suit, Sequence[Card]]:
        """Return the cards that follow each suit, best first, given them without this rule."""
        return suits

    def phases(self, phases: Sequence[Phase]) -> Sequence[Phase]:
        """Return the phases of a hand, given them without this rule."""
        return phases

    def begin(self, table: Table) -> int | None:
        """Return who moves first in a phase that is not skipped, or ``None`` to leave that be.

        That can change only in the two rounds of bidding, and in trick play.
        """
        return None

    def all_moves(self, deck: tuple[Card, ...]) -> Iterable[Move]:
        """Return the moves that this rule adds to a phase, and that :meth:`apply` carries out."""
        return ()

    def offer(self, table: Table, moves: tuple[Move, ...]) -> Iterable[Move]:
        """Return what to offer beside the phase's own legal ``moves``: by default, all it adds."""
        return self.all_moves(table.rules.deck)

    def narrow(self, table: Table, moves: tuple[Move, ...]) -> Iterable[Move]:
        """Return those that this rule allows, of the moves that the phase and all rules offer."""
        return moves

    def apply(self, table: Table, move: Move) -> int | None:
        """Carry out one of this rule's moves, and return who moves next, as a phase does."""
        return None

    def explain(self, table: Table, move: Move) -> str | None:
        """Say why a move is narrowed away or not offered, from only what the mover can see."""
        return None

    def score(self, hand: Outcome, points: Points) -> Points:
        """Score a hand that was played out, given its points without this rule."""
        return points

    def penalty(self, hand: Outcome, offender: int, points: int) -> int:
        """Return what a revoke gives the opponent, given that amount without this rule."""
        return points

    def game_winner(self, scores: tuple[int, int], target: int, winner: int | None) -> int | None:
        """Return who has won at some scores, or ``None``, given the answer without this rule."""
        return winner

    def __init_subclass__(cls, **options: object) -> None:
        super().__init_subclass__(**options)
        prepare_subclass(cls)

    def __attrs_post_init__(self) -> None:
        check_settings(self)


HOOKS = [name for name, member in vars(HouseRule).items() if name[0] != "_" and callable(member)]
_PHASE_HOOKS = ("begin", "all_moves", "offer", "narrow", "apply", "explain")


def overriding(house_rules: Iterable[HouseRule], *hooks: str) -> list[HouseRule]:
    """Return the rules that have their own version of any of some methods."""
    return [
        rule
        for rule in house_rules
        if any(
            hook in vars(rule) or getattr(type(rule), hook) is not getattr(HouseRule, hook)
            for hook in hooks
        )
    ]


def check_declaration(rule: HouseRule) -> None:
    """Refuse a rule whose methods for phases could not be called."""
    kinds = rule.amends if isinstance(rule.amends, tuple) else [None]
    if not all(isinstance(kind, type) and issubclass(kind, Phase | Move) for kind in kinds):
        raise RulesetError(f"`amends` of {rule.name} must be a tuple of Phase or Move classes")
    for hook in _PHASE_HOOKS:
        if not kinds and overriding([rule], hook):
            raise RulesetError(f"{rule.name} has `{hook}`, so it must name its phases in `amends`")
    if overriding([rule], "apply") and not overriding([rule], "all_moves"):
        raise RulesetError(f"{rule.name} has `apply`, so it must list its moves in `all_moves`")


def clash(rules: Iterable[HouseRule], reason: str) -> RulesetError:
    """Make the error for rules that cannot hold together."""
    return RulesetError(
        f"the house rules {listing((r.name for r in rules), 'and')} clash: {reason}"
    )


def read_house_rules(given: Iterable[HouseRule | str]) -> tuple[HouseRule, ...]:
    """Turn the setting ``house_rules`` into values, sorted so that order never matters."""
    if isinstance(given, str):
        given = [name for name in given.split(",") if name.strip()]
    elif not isinstance(given, Iterable):
        given = [] if given is None else [given]
    rules = sorted(map(_read_one, given), key=lambda rule: rule.name)
    for one, other in itertools.pairwise(rules):
        if one.name == other.name:
            raise RulesetError(f"the house rule {one.name} is given twice")
    return tuple(rules)


def _read_one(given: object) -> HouseRule:
    if isinstance(given, str):
        from bowers._variants.registry import find_house_rule

        return make_value(find_house_rule(given), {})
    if isinstance(given, type) and issubclass(given, HouseRule):
        raise RulesetError(f"a house rule must be a value or a name: write {given.__name__}()")
    if not isinstance(given, HouseRule):
        raise RulesetError(f"a house rule must be a HouseRule or its name, not {quote(given)}")
    if hasattr(given, "__dataclass_fields__"):  # A record would lose its settings.
        raise RulesetError(
            f"{given.name} is a dataclass: decorate it with @attrs.frozen(kw_only=True) instead"
        )
    return given
