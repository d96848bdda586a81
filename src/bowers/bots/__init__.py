"""A random bot, a club player, an expert, a specialist in five-card, and graded opponents.

A bot is any callable that takes a ``View`` and a ``random.Random`` and returns a legal
move. All but ``EquilibriumBot`` play every ruleset, plug-ins too. They keep nothing
between calls: the same view and ``rng`` state give the same move.
"""

from bowers._matches.game import Bot
from bowers.bots._basic import RandomBot
from bowers.bots._equilibrium.bot import EquilibriumBot
from bowers.bots._expert.bot import Analysis, ExpertBot
from bowers.bots._expert.review import Mistake
from bowers.bots._graded import GradedBot
from bowers.bots._heuristic import HeuristicBot

__all__ = [
    "Analysis",
    "Bot",
    "EquilibriumBot",
    "ExpertBot",
    "GradedBot",
    "HeuristicBot",
    "Mistake",
    "RandomBot",
]
