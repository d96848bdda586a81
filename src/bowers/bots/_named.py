"""The names by which the command and the environments know bots."""

import pkgutil
from collections.abc import Callable
from typing import cast

from bowers._core.arguments import quote
from bowers._game.start import new_game
from bowers._matches.game import Bot
from bowers._rules.ruleset import Ruleset
from bowers._views.view import view
from bowers.bots._basic import RandomBot
from bowers.bots._equilibrium.bot import EquilibriumBot
from bowers.bots._expert.bot import ExpertBot
from bowers.bots._graded import LEVELS, GradedBot
from bowers.bots._heuristic import HeuristicBot

BUILT_IN: dict[str, Bot] = {
    "random": RandomBot(),
    "heuristic": HeuristicBot(),
    "expert": ExpertBot(),
    "equilibrium": EquilibriumBot(),
    **{f"level-{level}": GradedBot(level) for level in LEVELS},
}


class BotNameError(ValueError):
    """A name stands for no bot."""


def find_bot(
    name: str, rules: Ruleset, load: Callable[[str], object] = pkgutil.resolve_name
) -> Bot:
    """Return a built-in bot, or ``load`` a ``module:name``, making one if that is a class."""
    if ":" in name:
        found = load(name)
        made = found() if isinstance(found, type) else found
        if not callable(made):
            raise BotNameError(f"{name} is not a bot: it must be callable as (view, rng) -> Move")
        return cast("Bot", made)
    bot = BUILT_IN.get(name.strip().lower())
    if bot is None:
        known = ", ".join(BUILT_IN)
        raise BotNameError(f"there is no bot {quote(name)}: give {known} or module:name")
    if isinstance(bot, EquilibriumBot):  # Let it refuse other rules before any game.
        trial = new_game(rules)
        bot.policy(view(trial, trial.turn or 0))
    return bot
