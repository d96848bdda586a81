"""The facts about a decision from which its help and the meanings of its moves are written."""

from bowers._core.english import counted, in_words
from bowers._core.moves import Move
from bowers._display.narration import People
from bowers._display.outline import Stage, stage_after, stages_by_name
from bowers._display.stakes import tricks_needed
from bowers._engine.slots import COVERED_SLOT, FACE_UP_SLOT, HAND_SLOT, UPCARD_SLOT
from bowers._rules.phase import Phase
from bowers._rules.standard_phases import CallRound, DealerDiscard
from bowers._views.view import View


class Moment:
    """One player's turn, as whoever has a view knows it. So it can give away no secret.

    ``kind`` is the built-in phase that is being played, if it is one, and ``is_plain`` says
    that no plug-in's house rule amends it.
    """

    def __init__(self, view: View, turn: int, people: People) -> None:
        self.view, self.rules, self.turn = view, view.rules, turn
        self.mover, self.other, self.dealer = people[turn], people[1 - turn], people[view.dealer]
        self.own = "your" if self.mover.is_you else "their"
        self.stages = self._possible_stages()
        kinds = {stage.kind for stage in self.stages}
        self.kind = kinds.pop() if len(kinds) == 1 else None
        self.is_plain = self.kind is not None and all(stage.is_plain for stage in self.stages)

    def _possible_stages(self) -> list[Stage]:
        """Return the phases that this may be. Several may share its name."""
        stages = stages_by_name(self.rules).get(self.view.phase, [])
        if len(stages) > 1 and any(each.is_plainly(DealerDiscard) for each in stages):
            last = self.view._sight.last
            has_picked_up = last is not None and any(
                moved.source == UPCARD_SLOT and moved.target == HAND_SLOT + self.turn
                for moved in last.movements
            )
            return [each for each in stages if (each.kind is DealerDiscard) == has_picked_up]
        return stages

    def is_phases_own(self, move: Move) -> bool:
        """Tell that no house rule carries a move out in place of the phase."""
        return not any(move in stage.added for stage in self.stages)

    def has_house_rule(self, kind: type) -> bool:
        """Tell whether a house rule of exactly this class amends the phase."""
        return any(type(rule) is kind for stage in self.stages for rule in stage.house_rules)

    def comes_next(self, kind: type[Phase], steps: int = 1) -> bool:
        """Tell whether a plain built-in phase is sure to come so many after this one."""
        later = [stage_after(self.rules, stage, steps) for stage in self.stages]
        return all(stage is not None and stage.is_plainly(kind) for stage in later)

    def hands_over_upcard(self) -> bool:
        """Tell whether the dealer is sure to pick up the upcard, once it is ordered up."""
        # The second round is skipped then, whatever house rules amend it.
        is_call_next = all(
            later is not None and later.kind is CallRound
            for later in (stage_after(self.rules, stage) for stage in self.stages)
        )
        is_there = self.view._sight.cards_in(UPCARD_SLOT) != 0
        return is_there and self.comes_next(DealerDiscard, steps=2 if is_call_next else 1)

    def cards_held(self) -> int:
        """Count the mover's cards, face-up and covered ones too. Counts are public."""
        sight = self.view._sight
        slots = [first + self.turn for first in (HAND_SLOT, FACE_UP_SLOT, COVERED_SLOT)]
        count = len(sight.plan.slots[COVERED_SLOT + self.turn].places[sight.dealer])
        for step in sight.steps():
            for moved in step.movements:
                count += moved.count * ((moved.target in slots) - (moved.source in slots))
        return count

    def share_needed(self) -> str:
        """Return words such as "three of the five tricks", if the maker's task is so simple."""
        needed = tricks_needed(self.rules)
        return f"{in_words(needed)} of the {counted(self.rules.tricks, 'trick')}" if needed else ""
