"""Adding house rules to a variant.

The result is an ordinary deck, ranking, list of phases and way to score, so nothing else in the
library needs to know that house rules exist.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeVar, cast

import attrs

from bowers._core.arguments import listing
from bowers._core.cards import SUITS, Card, Suit
from bowers._core.errors import RulesetError
from bowers._core.moves import Move
from bowers._core.notation import in_order
from bowers._engine.plan import Plan
from bowers._rules.amended_phase import AmendedPhase
from bowers._rules.house_rule import HouseRule, clash, overriding
from bowers._rules.phase import Phase, moves_from
from bowers._rules.planning import make_plan, plays_every_trick
from bowers._rules.points import Points
from bowers._rules.scoring import (
    Outcome,
    checked_points,
    checked_winner,
    supposed_verdicts,
    telling_scores,
)

if TYPE_CHECKING:
    from bowers._rules.ruleset import Ruleset

T = TypeVar("T")
_Suits = Mapping[Suit, Sequence[Card]]
# Each hook and pair of rules for which only a real hand can show whether their order matters.
Doubts = Sequence[tuple[str, Sequence[HouseRule]]]
_AMENDED = ("deck", "ranking", "phases", "score", "penalty", "game_winner")
_PHASE_HOOKS = ("begin", "all_moves", "offer", "narrow", "apply", "explain")


def amended_plan(rules: Ruleset) -> tuple[Plan, Doubts]:
    """Plan a ruleset with house rules, or say why it cannot take them."""
    amendment = amend(rules)
    for rule in rules.house_rules:
        try:
            rule.check(rules)
            if rule.amends and not any(amendment.touches(rule, p) for p in amendment.listed()):
                kinds = listing(kind.__name__ for kind in rule.amends)
                raise RulesetError(f"it amends {kinds}, which no phase here is or offers")
        except RulesetError as error:
            raise RulesetError(f"{rules.name} cannot take {rule.name}: {error}") from None
    plan = make_plan(rules)
    pairs = itertools.combinations(rules.house_rules, 2)
    return plan, [(hook, pair) for pair in pairs for hook in amendment.check_order(pair, plan)]


def amend(rules: Ruleset, doubts: Doubts = ()) -> Amendment:
    """Hide the members of a ruleset's class behind ones that obey its house rules.

    They are set on the instance, since any subclass or mixin may override the class's.
    """
    amendment = Amendment(rules, doubts)
    for name in _AMENDED:
        if name not in attrs.fields_dict(type(rules)):
            object.__setattr__(rules, name, getattr(amendment, name))
        elif getattr(rules, name) != getattr(amendment, name):
            raise RulesetError(f"{rules.name} has `{name}` as a setting, so no rule can change it")
    return amendment


class Amendment:
    """Passes what a variant says through each of its house rules in turn.

    The variant gives its deck, ranking and phases as if it had no house rules. It scores with
    them in force, since the hand that it reads may hold their cards.
    """

    def __init__(self, rules: Ruleset, doubts: Doubts = ()) -> None:
        self._rules = rules.house_rules
        self._doubts = doubts
        self._whole = rules
        self._variant = _without_house_rules(rules)
        for rule in self._rules:
            _check_declaration(rule)
        self.deck = self._deck(self._rules)
        for pair in itertools.combinations(overriding(self._rules, "deck"), 2):
            if _differ(self._deck, pair):
                raise clash(pair, "they disagree about the deck")

    def ranking(self, trump: Suit | None) -> _Suits:
        """Return the cards that follow each suit, from best to worst."""
        return self._ranking(self._rules, trump)

    def phases(self) -> Sequence[Phase]:
        """Return the phases of a hand, in order."""
        phases = self.listed()
        for index, phase in enumerate(phases):
            if rules := [rule for rule in self._rules if self.touches(rule, phase)]:
                phases[index] = AmendedPhase(phase, rules, self.deck)
        return phases

    def score(self, hand: Outcome) -> Points:
        """Score a hand that was played out."""
        for hook, pair in self._doubts if hand._position else ():
            if hook == "score" and _differ(self._score, pair, hand):
                raise clash(pair, "they disagree about what this hand scores")
        return self._score(self._rules, hand)

    def penalty(self, hand: Outcome, offender: int) -> int:
        """Return what a revoke gives the opponent."""
        for hook, pair in self._doubts if hand._position else ():
            if hook == "penalty" and _differ(self._penalty, pair, hand, offender):
                raise clash(pair, "they disagree about what this revoke costs")
        return self._penalty(self._rules, hand, offender)

    def game_winner(self, scores: tuple[int, int]) -> int | None:
        """Return who has won at some scores, if anyone has."""
        deciding = overriding(self._rules, "game_winner")
        for pair in itertools.combinations(deciding, 2):
            if _differ(self._winner, pair, scores):
                raise clash(pair, f"they disagree about who has won at {scores[0]}-{scores[1]}")
        return self._winner(deciding, scores)

    def listed(self) -> list[Phase]:
        """Return the phases that the variant and the rules list, refusing to lose a rule's."""
        phases = original = list(in_order(self._variant.phases(), "phases"))
        claims: dict[int, tuple[Phase, HouseRule]] = {}  # Who added or replaced each phase.
        for rule in overriding(self._rules, "phases"):
            alone, changed = _phases_of(rule, original), _phases_of(rule, phases)
            for phase in _lacking(original, alone) + _lacking(phases, changed):
                if (owner := claims.setdefault(id(phase), (phase, rule))[1]) is not rule:
                    raise clash([owner, rule], f"each wants its own {phase.name} phase")
            claims |= {id(phase): (phase, rule) for phase in _lacking(changed, phases)}
            phases = changed
        return phases

    def touches(self, rule: HouseRule, phase: Phase) -> bool:
        """Tell whether a phase is of a class that a rule amends, or offers such a move."""
        things = phase, *moves_from(phase.all_moves(self.deck), "all_moves")
        return any(isinstance(thing, rule.amends) for thing in things)

    def check_order(self, pair: Sequence[HouseRule], plan: Plan) -> set[str]:
        """Refuse two rules if it matters which is applied first, for one would undo the other.

        Return the hooks for which supposed hands cannot settle that.
        """
        doubted = set()

        def both_change(hook: str) -> bool:
            return len(overriding(pair, hook)) == 2

        def ever(hook: str, judge: Callable[[Outcome], bool], totals: Iterable[int]) -> bool:
            if not both_change(hook):
                return False
            for tricks in ((won, total - won) for total in totals for won in range(total + 1)):
                verdicts = supposed_verdicts(plan, judge, tricks)
                if any(verdicts or ()):
                    return True
                if verdicts is None or not plays_every_trick(plan):
                    doubted.add(hook)
            return False

        def penalties_differ(hand: Outcome) -> bool:
            return any(_differ(self._penalty, pair, hand, offender) for offender in (0, 1))

        if both_change("ranking") and any(_differ(self._ranking, pair, t) for t in (*SUITS, None)):
            raise clash(pair, "they disagree about the order of the cards")
        for scores in telling_scores(self._whole.target) if both_change("game_winner") else ():
            self.game_winner(scores)
        if ever("score", partial(_differ, self._score, pair), [plan.tricks]):
            raise clash(pair, "they disagree about what some hands score")
        if ever("penalty", penalties_differ, range(plan.tricks)):
            raise clash(pair, "they disagree about what some revokes cost")
        return doubted

    def _deck(self, rules: Sequence[HouseRule]) -> tuple[Card, ...]:
        deck = tuple(self._variant.deck)
        for rule in overriding(rules, "deck"):
            deck = tuple(sorted(_items(rule, "deck", rule.deck(deck), Card)))
        return deck

    def _ranking(self, rules: Sequence[HouseRule], trump: Suit | None) -> _Suits:
        usual = self._variant.ranking(trump)
        added = sorted(set(self.deck) - set(self._variant.deck), reverse=True)
        suits = {
            suit: (
                *(card for card in usual.get(suit, ()) if card in self.deck),
                *(card for card in added if card.suit is suit),
            )
            for suit in SUITS
        }
        for rule in overriding(rules, "ranking"):
            changed = rule.ranking(trump, suits)
            if not isinstance(changed, Mapping):
                raise RulesetError(f"`ranking` of {rule.name} must map each Suit to its cards")
            listed = {suit: in_order(changed.get(suit, ()), "a ranking") for suit in SUITS}
            suits = {suit: _items(rule, "ranking", listed[suit], Card) for suit in SUITS}
        return suits

    def _score(self, rules: Sequence[HouseRule], hand: Outcome) -> Points:
        points = Points(*checked_points(type(self._whole).score(self._whole, hand)))
        for rule in rules:
            points = Points(*checked_points(rule.score(hand, points)))
        return points

    def _penalty(self, rules: Sequence[HouseRule], hand: Outcome, offender: int) -> int:
        points = type(self._whole).penalty(self._whole, hand, offender)
        for rule in rules:
            points = rule.penalty(hand, offender, points)
        return points

    def _winner(self, rules: Sequence[HouseRule], scores: tuple[int, int]) -> int | None:
        winner = checked_winner(type(self._whole).game_winner(self._whole, scores))
        for rule in rules:
            winner = checked_winner(rule.game_winner(scores, self._whole.target, winner))
        return winner


def _differ(result: Callable[..., object], pair: Sequence[HouseRule], *arguments: object) -> bool:
    """Tell whether a result depends on which of two rules is applied first."""
    return result(pair, *arguments) != result(pair[::-1], *arguments)


def _without_house_rules(rules: Ruleset) -> Ruleset:
    """Copy a ruleset without its constructor, which may convert settings or supply its own."""
    variant = object.__new__(type(rules))
    kept = {name: each for name, each in vars(rules).items() if name not in (*_AMENDED, "_planned")}
    settings = {field.name: getattr(rules, field.name) for field in attrs.fields(type(rules))}
    for name, value in (kept | settings | {"house_rules": ()}).items():
        object.__setattr__(variant, name, value)
    variant._plan  # noqa: B018 - a fault in the variant is not blamed on a house rule
    return variant


def _check_declaration(rule: HouseRule) -> None:
    kinds = rule.amends if isinstance(rule.amends, tuple) else [None]
    if not all(isinstance(kind, type) and issubclass(kind, Phase | Move) for kind in kinds):
        raise RulesetError(f"`amends` of {rule.name} must be a tuple of Phase or Move classes")
    for hook in _PHASE_HOOKS:
        if not kinds and overriding([rule], hook):
            raise RulesetError(f"{rule.name} has `{hook}`, so it must name its phases in `amends`")
    if overriding([rule], "apply") and not overriding([rule], "all_moves"):
        raise RulesetError(f"{rule.name} has `apply`, so it must list its moves in `all_moves`")


def _items(rule: HouseRule, hook: str, answer: object, kind: type[T]) -> tuple[T, ...]:
    items = tuple(answer) if isinstance(answer, Iterable) else (answer,)
    if not isinstance(answer, Iterable) or not all(isinstance(item, kind) for item in items):
        raise RulesetError(
            f"`{hook}` of {rule.name} must give a sequence of {kind.__name__} values"
        )
    return cast("tuple[T, ...]", items)


def _phases_of(rule: HouseRule, phases: list[Phase]) -> list[Phase]:
    return list(_items(rule, "phases", in_order(rule.phases(tuple(phases)), "phases"), Phase))


def _lacking(phases: list[Phase], others: list[Phase]) -> list[Phase]:
    return [phase for phase in phases if not any(phase is other for other in others)]
