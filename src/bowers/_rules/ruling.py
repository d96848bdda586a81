"""One question about the game, answered by the variant and then by each house rule in turn."""

import itertools
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from bowers._core.errors import RulesetError
from bowers._rules.house_rule import HouseRule

T = TypeVar("T")
MAX_RULES = 12  # That have one hook. Trying every order takes twice as long for each further rule.


class Ruling(Generic[T]):
    """The variant's ``usual`` answer, the house rules with a say, and how each would amend it."""

    __slots__ = ("_amend", "_rules", "_usual")

    def __init__(
        self, usual: T, rules: Sequence[HouseRule], amend: Callable[[HouseRule, T], T]
    ) -> None:
        self._usual = usual
        self._rules = rules
        self._amend = amend

    def answer(self) -> T:
        """Apply the rules in the order of their names."""
        answer = self._usual
        for rule in self._rules:
            answer = self._amend(rule, answer)
        return answer

    def clashing(self) -> Sequence[HouseRule]:
        """Return two rules whose order matters, or all if it takes more than two, or none."""
        if len(self._rules) < 2:
            return ()
        amend, usual = self._amend, self._usual
        for one, other in itertools.combinations(self._rules, 2):
            if amend(one, amend(other, usual)) != amend(other, amend(one, usual)):
                return one, other
        if len(self._rules) > 2 and len(self._answers_in_any_order()) > 1:
            return self._rules
        return ()

    def _answers_in_any_order(self) -> list[T]:
        rules = self._rules
        if len(rules) > MAX_RULES:
            raise RulesetError(f"at most {MAX_RULES} house rules may override the same method")
        # Orders that apply the same rules first, with the same result, are followed only once.
        reached: dict[frozenset[int], list[T]] = {frozenset(): [self._usual]}
        for _ in rules:
            earlier, reached = reached, {}
            for applied, answers in earlier.items():
                for index, rule in enumerate(rules):
                    if index in applied:
                        continue
                    found = reached.setdefault(applied | {index}, [])
                    for answer in answers:
                        if (amended := self._amend(rule, answer)) not in found:
                            found.append(amended)
        (answers,) = reached.values()
        return answers
