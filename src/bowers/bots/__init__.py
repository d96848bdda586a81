"""Three bots: a random one, a club player and an expert.

A bot is any callable that takes a :class:`~bowers.View` and a :class:`random.Random`
and returns a legal move. These play every ruleset, plug-ins too, and keep nothing
between calls: the same view and ``rng`` state give the same move.
"""

from bowers._matches.game import Bot
from bowers.bots._basic import RandomBot
from bowers.bots._expert import ExpertBot
from bowers.bots._heuristic import HeuristicBot

__all__ = ["Bot", "ExpertBot", "HeuristicBot", "RandomBot"]
