"""The combined rules of a game: a variant, and then each of its house rules.

The result is an ordinary deck, ranking, list of phases and way to score, so nothing above this
needs to know that house rules exist.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar, cast

from bowers._core.arguments import quote, score_pair
from bowers._core.cards import SUITS, Card, Suit
from bowers._core.errors import RulesetError
from bowers._core.notation import in_order
from bowers._rules.amended_phase import AmendedPhase, amends
from bowers._rules.house_rule import HouseRule, clash, overriding
from bowers._rules.outcome import Outcome
from bowers._rules.phase import Phase
from bowers._rules.points import Points
from bowers._rules.ruling import Ruling
from bowers._rules.scoring import checked_points, checked_winner
from bowers._rules.variant import TRUMPS, Suits, Variant

T = TypeVar("T")


class Rulebook:
    """The six members of a ruleset that house rules can change, with those rules applied.

    Attributes:
        checks_order: Whether a real hand fails if the order of the house rules decides it.
    """

    def __init__(
        self,
        variant: Variant,
        house_rules: Sequence[HouseRule],
        target: int,
        adapt: Callable[[Phase], Phase],
    ) -> None:
        self.variant = variant
        self.house_rules = house_rules
        self.target = target
        self.checks_order = False
        self._adapt = adapt
        self._scoring = overriding(house_rules, "score")
        self._penalising = overriding(house_rules, "penalty")
        self._deciding = overriding(house_rules, "game_winner")
        self.deck = self.on_deck().answer()

    def ranking(self, trump: Suit | None) -> Suits:
        """Return the cards that follow each suit, from best to worst."""
        if trump not in TRUMPS:
            raise TypeError(f"trump must be a Suit or None, not {quote(trump)}")
        return self.on_ranking(trump).answer()

    def phases(self) -> list[Phase]:
        """Return the phases of a hand, each wrapped in the house rules that amend it."""
        phases = []
        for phase in map(self._adapt, self._listed_phases()):
            rules = [rule for rule in self.house_rules if amends(rule, phase, self.deck)]
            phases.append(AmendedPhase(phase, rules, self.deck) if rules else phase)
        return phases

    def score(self, hand: Outcome) -> Points:
        """Score a hand that was played out."""
        ruling = self.on_score(hand)
        if self.checks_order and hand._position and (rules := ruling.clashing()):
            raise clash(rules, "they disagree about what this hand scores")
        return ruling.answer()

    def penalty(self, hand: Outcome, offender: int) -> int:
        """Return what a revoke gives the opponent."""
        ruling = self.on_penalty(hand, offender)
        if self.checks_order and hand._position and (rules := ruling.clashing()):
            raise clash(rules, "they disagree about what this revoke costs")
        return ruling.answer()

    def game_winner(self, scores: tuple[int, int]) -> int | None:
        """Return who has won at some scores, if anyone has."""
        ruling = self.on_winner(score_pair(scores))
        if self.checks_order and (rules := ruling.clashing()):
            raise clash(rules, f"they disagree about who has won at {scores[0]}-{scores[1]}")
        return ruling.answer()

    # Each of these calls one hook of the house rules, and nothing else does.

    def on_deck(self) -> Ruling[tuple[Card, ...]]:
        """Ask which cards are in use."""

        def amend(rule: HouseRule, deck: tuple[Card, ...]) -> tuple[Card, ...]:
            return tuple(sorted(_items(rule, "deck", rule.deck(deck), Card)))

        return Ruling(self.variant.deck, overriding(self.house_rules, "deck"), amend)

    def on_ranking(self, trump: Suit | None) -> Ruling[Suits]:
        """Ask how the cards rank. One that a house rule added starts last in its suit."""

        def amend(rule: HouseRule, suits: Suits) -> Suits:
            changed = rule.ranking(trump, dict(suits))
            if not isinstance(changed, Mapping):
                raise RulesetError(f"`ranking` of {rule.name} must map each Suit to its cards")
            listed = {suit: in_order(changed.get(suit, ()), "a ranking") for suit in SUITS}
            return {suit: _items(rule, "ranking", listed[suit], Card) for suit in SUITS}

        deck = set(self.deck)
        added = sorted(deck.difference(self.variant.deck), reverse=True)
        usual = {
            suit: (*(c for c in cards if c in deck), *(c for c in added if c.suit is suit))
            for suit, cards in self.variant.rankings[trump].items()
        }
        return Ruling(usual, overriding(self.house_rules, "ranking"), amend)

    def on_score(self, hand: Outcome) -> Ruling[Points]:
        """Ask what a hand scores."""

        def amend(rule: HouseRule, points: Points) -> Points:
            return checked_points(rule.score(hand, points))

        return Ruling(checked_points(self.variant.score(hand)), self._scoring, amend)

    def on_penalty(self, hand: Outcome, offender: int) -> Ruling[int]:
        """Ask what a revoke costs."""

        def amend(rule: HouseRule, points: int) -> int:
            return rule.penalty(hand, offender, points)

        return Ruling(self.variant.penalty(hand, offender), self._penalising, amend)

    def on_winner(self, scores: tuple[int, int]) -> Ruling[int | None]:
        """Ask who has won."""

        def amend(rule: HouseRule, winner: int | None) -> int | None:
            return checked_winner(rule.game_winner(scores, self.target, winner))

        return Ruling(checked_winner(self.variant.game_winner(scores)), self._deciding, amend)

    def _listed_phases(self) -> list[Phase]:
        """Return the phases that the variant and the rules list, refusing to lose a rule's."""
        phases = original = self.variant.phases
        claims: dict[int, tuple[Phase, HouseRule]] = {}  # Who added or replaced each phase.
        for rule in overriding(self.house_rules, "phases"):
            alone, changed = _phases_under(rule, original), _phases_under(rule, phases)
            for phase in _lacking(original, alone) + _lacking(phases, changed):
                _, owner = claims.setdefault(id(phase), (phase, rule))
                if owner is not rule:
                    raise clash([owner, rule], f"each wants its own {phase.name} phase")
            claims |= {id(phase): (phase, rule) for phase in _lacking(changed, phases)}
            phases = changed
        return phases


def _items(rule: HouseRule, hook: str, answer: object, kind: type[T]) -> tuple[T, ...]:
    items = tuple(answer) if isinstance(answer, Iterable) else (answer,)
    if not isinstance(answer, Iterable) or not all(isinstance(item, kind) for item in items):
        raise RulesetError(
            f"`{hook}` of {rule.name} must give a sequence of {kind.__name__} values"
        )
    return cast("tuple[T, ...]", items)


def _phases_under(rule: HouseRule, phases: list[Phase]) -> list[Phase]:
    return list(_items(rule, "phases", in_order(rule.phases(tuple(phases)), "phases"), Phase))


def _lacking(phases: list[Phase], others: list[Phase]) -> list[Phase]:
    return [phase for phase in phases if not any(phase is other for other in others)]
