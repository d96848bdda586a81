"""How much of a ruleset is built in, and so can be put into words.

A plug-in may do anything, so whoever writes a sentence about the rules asks here first, and
leaves the sentence out if a plug-in could make it false.
"""

import ast
import functools
import inspect
import sys
import textwrap
from collections.abc import Mapping
from typing import NamedTuple

from bowers._core.arguments import printable
from bowers._core.cards import JOKER, Rank
from bowers._core.english import capitalised, joined
from bowers._core.moves import Move, Play
from bowers._rules.house_rule import HouseRule, overriding
from bowers._rules.phase import Phase
from bowers._rules.ruleset import Ruleset, remembered
from bowers._rules.standard_phases import TrickPlay
from bowers._variants.market import FirstMarketTurn, MarketTurn

_PHASE_HOOKS = ("begin", "legal_moves", "apply")
_RULE_HOOKS = ("begin", "all_moves", "offer", "narrow")


class Stage(NamedTuple):
    """One phase of a ruleset, and what is known of it."""

    phase: Phase  # As it was before house rules amended it.
    kind: type[Phase] | None  # The built-in phase that it plays as, if any.
    house_rules: tuple[HouseRule, ...]  # Those that change who begins, or the moves.
    moves: tuple[Move, ...]  # All that it may offer, under those rules.
    added: tuple[Move, ...]  # Those that the house rules carry out themselves.
    is_plain: bool  # Whether it and those rules are all built in.

    def is_plainly(self, kind: type[Phase]) -> bool:
        """Tell whether this is a certain built-in phase, which no plug-in has changed."""
        return self.is_plain and self.kind is kind

    def caveat(self) -> str:
        """Name the house rules that add or forbid moves, if there are any."""
        changing = overriding(self.house_rules, "all_moves", "offer", "narrow")
        names = joined([rule.name for rule in changing])
        return printable(f"This is changed by {names}.") if changing else ""

    @property
    def must_follow_suit(self) -> bool:
        """Whether this is trick play in which the engine holds players to the suit led."""
        phase = self.phase
        if not isinstance(phase, TrickPlay) or type(phase).apply is not TrickPlay.apply:
            return False
        return phase.follow_suit and not any(isinstance(move, Play) for move in self.added)


@remembered
def stages_of(rules: Ruleset) -> tuple[Stage, ...]:
    """Return a ruleset's phases, in order."""
    stages = []
    for amended in rules._plan.phases:
        phase = amended._origin()
        house_rules = tuple(overriding(amended._house_rules(), *_RULE_HOOKS))
        kind = _built_in_kind(type(phase))
        is_plain = kind is not None and all(is_built_in(type(rule)) for rule in house_rules)
        moves = tuple(amended.all_moves(rules.deck))
        added = tuple(move for rule in house_rules for move in rule.all_moves(rules.deck))
        stages.append(Stage(phase, kind, house_rules, moves, added, is_plain))
    return tuple(stages)


@remembered
def stages_by_name(rules: Ruleset) -> Mapping[str, list[Stage]]:
    """Group the phases by name, which is all that a view knows of the one in progress."""
    groups: dict[str, list[Stage]] = {}
    for stage in stages_of(rules):
        groups.setdefault(str(stage.phase.name), []).append(stage)
    return groups


def stage_after(rules: Ruleset, stage: Stage, steps: int = 1) -> Stage | None:
    """Return the phase that comes so many after another, if the hand has one."""
    stages = stages_of(rules)
    number = [each is stage for each in stages].index(True) + steps
    return stages[number] if number < len(stages) else None


@remembered
def ranks_as_printed(rules: Ruleset) -> bool:
    """Tell whether, jacks and the joker aside, each suit ranks from its ace down."""
    for ranking in rules._plan.rankings:
        for cards in ranking.suits.values():
            ranks = [card.rank for card in cards if card != JOKER and card.rank is not Rank.JACK]
            if ranks != sorted(ranks, reverse=True):
                return False
    return True


def is_built_in(kind: type) -> bool:
    """Tell a class of this library's from a plug-in's."""
    return kind.__module__.startswith("bowers.")


def _built_in_kind(kind: type[Phase]) -> type[Phase] | None:
    base = next(each for each in kind.__mro__ if is_built_in(each))
    if base is Phase or any(getattr(kind, h) is not getattr(base, h) for h in _PHASE_HOOKS):
        return None
    return MarketTurn if base is FirstMarketTurn else base


def summary(kind: type) -> str:
    """Return the first paragraph of a plug-in's own docstring, without its markup."""
    docstring = kind.__doc__
    if docstring is None and sys.flags.optimize >= 2:
        docstring = _docstring_in_source(kind)
    paragraph = inspect.cleandoc(docstring or "").partition("\n\n")[0]
    return printable(capitalised(" ".join(paragraph.replace("`", "").split())))


@functools.lru_cache(maxsize=64)
def _docstring_in_source(kind: type) -> str | None:
    """Read a docstring that ``python -OO`` has dropped."""
    try:
        source = textwrap.dedent(inspect.getsource(kind))
        # From Python 3.14, `ast.parse` would drop it too.
        module = compile(source, "<class>", "exec", ast.PyCF_ONLY_AST, optimize=0)
        (definition,) = ast.iter_child_nodes(module)
    except (OSError, TypeError, SyntaxError):  # A frozen program has no source.
        return None
    return ast.get_docstring(definition) if isinstance(definition, ast.ClassDef) else None
