"""Proving that a ruleset's phases are blind, so that one deal can stand for every deal.

A phase is *blind* if what it offers and does depends on nothing but the bids so far, the dealer,
the upcard's suit and the number of cards in each zone. It may let a player discard any card of
their hand, and it may add cards to a hand or move a whole hand to its discards.

Trying code on some deals could never prove that. So the blind classes are listed here, from a
reading of their source, and the proof is that a ruleset runs exactly that code.
"""

# Compiled by mypyc.
from __future__ import annotations

import sys
from types import FunctionType
from typing import Any, Final

from bowers._rules.house_rule import HouseRule
from bowers._rules.phase import Phase
from bowers._rules.standard_phases import (
    CallRound,
    DealerDiscard,
    DiscardDown,
    OrderRound,
    TrickPlay,
)
from bowers._variants.draw import DiscardAndDraw
from bowers._variants.dummy import AloneOrDummy
from bowers._variants.extra_hand import KeepOrSwap
from bowers._variants.house.defend_alone import BothChoose
from bowers._variants.house.no_trump import NoTrump

_BIDDING: Final[list[Any]] = [
    OrderRound,
    CallRound,
    DealerDiscard,
    DiscardDown,
    AloneOrDummy,
    BothChoose,
    KeepOrSwap,
    DiscardAndDraw,
]
_PHASE_HOOKS: Final = ["begin", "legal_moves", "apply"]
_RULE_HOOKS: Final = ["begin", "all_moves", "offer", "narrow", "apply"]


class Blindness:
    """The last phases of a hand that are blind, and the code on which that proof rests.

    Attributes:
        first_phase: The index from which all phases are blind, up to the first lead of the
            ordinary trick play. It is past the last phase if there are none.
    """

    def __init__(self, phases: list[Phase]) -> None:
        self._hooks: Final[list[tuple[object, str, object]]] = []
        first = len(phases)
        for phase in reversed(phases):
            kinds: list[Any] = [TrickPlay] if first == len(phases) else _BIDDING
            if not all(self._admits_rule(rule) for rule in phase._house_rules()):
                break
            if not self._admits_phase(phase._origin(), kinds):
                break
            first -= 1
        self.first_phase: Final = first

    def holds(self) -> bool:
        """Tell whether the classes are as they were, with no patch made or undone."""
        for kind, name, hook in self._hooks:  # noqa: SIM110 - it is quicker than `all`, uncompiled
            if getattr(kind, name) is not hook:
                return False
        return True

    def _admits_phase(self, phase: Phase, kinds: list[Any]) -> bool:
        kind: Any = type(phase)
        if kind not in kinds or getattr(phase, "__dict__", None):
            return False
        return all(self._admits_hook(kind, name, kind.__mro__) for name in _PHASE_HOOKS)

    def _admits_rule(self, rule: HouseRule) -> bool:
        """Admit the no-trump call, and any rule that does nothing inside a phase."""
        own = getattr(rule, "__dict__", {})
        return all(
            name not in own and self._admits_hook(type(rule), name, (HouseRule, NoTrump))
            for name in _RULE_HOOKS
        )

    def _admits_hook(self, kind: object, name: str, authors: tuple[Any, ...]) -> bool:
        hook = getattr(kind, name)
        is_admitted = any(_is_written_in(author, name, hook) for author in authors)
        if isinstance(hook, FunctionType) or not is_admitted:  # Else it is compiled.
            self._hooks.append((kind, name, hook))
        return is_admitted


def _is_written_in(author: Any, name: str, hook: Any) -> bool:
    """Tell whether a hook is the method that a class has in its source file."""
    if not isinstance(hook, FunctionType):
        return getattr(hook, "__objclass__", None) is author and hook.__name__ == name
    # A wrapper may copy a function's names, but not those of its code.
    is_at_home = hook.__globals__ is vars(sys.modules[author.__module__])
    return is_at_home and hook.__code__.co_qualname == f"{author.__qualname__}.{name}"
