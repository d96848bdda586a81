"""What a bot does, and what the expert advises. Each of these runs in a worker process."""

import random
import time
from contextlib import suppress
from typing import Any

import bowers
from bowers.bots import EquilibriumBot, ExpertBot, GradedBot

# A quick answer would show that a bot had only one legal move, which tells of its cards. So all of
# a level's moves take the same number of seconds, and a search has to stop well within them.
QUICK_MOVE, SEARCHED_MOVE = 0.1, 0.8
SEARCHERS = {4: ExpertBot(effort=6, seconds=0.5), 5: ExpertBot(seconds=0.5)}


def bots_move(level: int, view: bowers.View) -> tuple[bowers.Move, float]:
    """Return a bot's move, and for how many more seconds to hold it back."""
    may_search = level in SEARCHERS or has_plug_ins(view.rules)
    due = time.monotonic() + (SEARCHED_MOVE if may_search else QUICK_MOVE)
    return choose(level, view, random.Random()), due - time.monotonic()


def has_plug_ins(rules: bowers.Ruleset) -> bool:
    """Tell whether rules may be so unusual that even the low levels search a little."""
    parts = (rules, *rules.house_rules)
    return any(type(part).__module__.partition(".")[0] != "bowers" for part in parts)


def choose(level: int, view: bowers.View, rng: random.Random) -> bowers.Move:
    if level not in SEARCHERS:
        return GradedBot(level)(view, rng)
    if level == 5:
        with suppress(bowers.RulesetError):  # It plays only one set of rules.
            return EquilibriumBot()(view, rng)
    # This searches even a forced move, so that a busy machine is as late with that as with others.
    return next(iter(SEARCHERS[level].estimates(view, rng)))


def hint(view: bowers.View, labels: dict[str, str]) -> dict[str, str]:
    """Return the move that the expert would make, and why."""
    if len(view.legal_moves) == 1:
        return {"move": str(view.legal_moves[0]), "reason": "It is your only move."}
    (best, good), (second, worse), *_ = ExpertBot(seconds=2).analyse(view, random.Random()).items()
    reason = f"It expects {prospects(good)}. Next best is “{labels[str(second)]}”"
    if good.win_chance - worse.win_chance <= 2 * worse.win_error:
        reason += ", which is about as good."
    else:
        reason += f", with {prospects(worse)}."
    return {"move": str(best), "reason": reason}


def prospects(found: bowers.bots.Analysis) -> str:
    return (
        f"{found.tricks:.1f} tricks, {found.points:+z.1f} points "
        f"and a {found.win_chance:.0%} chance of winning the game"
    )


def corrections(state: bowers.State, player: int | None) -> list[dict[str, Any]]:
    """Return the clear mistakes of one player or both, each with its place in the log."""
    # With a time limit, a busy machine would miss mistakes, and that verdict would be stored.
    mistakes = ExpertBot().review(state, random.Random(0), player=player)
    return [
        {
            "cursor": bowers.scene(mistake.decision.before, None)["cursor"],
            "made": str(mistake.decision.move),
            "better": str(mistake.better),
            "loss": mistake.loss,
        }
        for mistake in mistakes
    ]
