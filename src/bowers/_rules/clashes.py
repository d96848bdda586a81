"""Foreseeing that the order of some house rules would decide a game."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from bowers._core.errors import RulesetError
from bowers._engine.plan import Plan
from bowers._rules.house_rule import HouseRule, clash, overriding
from bowers._rules.outcome import Outcome
from bowers._rules.rulebook import Rulebook
from bowers._rules.supposing import supposed_verdicts, telling_scores
from bowers._rules.variant import TRUMPS

Rules = Sequence[HouseRule]


class Clash(NamedTuple):
    """House rules whose order matters, and what it decides."""

    rules: Rules
    subject: str

    def error(self) -> RulesetError:
        """Make the error that refuses them."""
        return clash(self.rules, f"they disagree about {self.subject}")


def clashes_over_cards(book: Rulebook) -> list[Clash]:
    """List the clashes over the deck and its ranking."""
    found = [Clash(book.on_deck().clashing(), "the deck")]
    if _is_shared(book, "ranking"):
        found += [Clash(book.on_ranking(t).clashing(), "the order of the cards") for t in TRUMPS]
    return [each for each in found if each.rules]


def clashes_over_points(book: Rulebook, plan: Plan) -> list[Clash]:
    """List the clashes that supposed hands and scores show. Real hands are checked as they end."""

    def over_score(hand: Outcome) -> Rules:
        return book.on_score(hand).clashing()

    def over_penalty(hand: Outcome) -> Rules:
        return book.on_penalty(hand, 0).clashing() or book.on_penalty(hand, 1).clashing()

    found = []
    if _is_shared(book, "game_winner"):
        for scores in telling_scores(book.target):
            subject = f"who has won at {scores[0]}-{scores[1]}"
            found.append(Clash(book.on_winner(scores).clashing(), subject))
    if _is_shared(book, "score"):
        for rules in _suppose(plan, over_score, plan.tricks):
            found.append(Clash(rules, "what some hands score"))
    if _is_shared(book, "penalty"):
        for played in range(plan.tricks):
            for rules in _suppose(plan, over_penalty, played):
                found.append(Clash(rules, "what some revokes cost"))
    return [each for each in found if each.rules]


def _is_shared(book: Rulebook, hook: str) -> bool:
    return len(overriding(book.house_rules, hook)) > 1


def _suppose(plan: Plan, judge: Callable[[Outcome], Rules], played: int) -> Iterator[Rules]:
    for won in range(played + 1):
        yield from supposed_verdicts(plan, judge, (won, played - won)) or ()
