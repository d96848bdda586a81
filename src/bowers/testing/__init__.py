"""Checks and Hypothesis strategies for the authors of rulesets, bots and servers.

The strategies need the extra ``testing``. :func:`check_ruleset` needs nothing more.
"""

from bowers.testing._check import check_ruleset
from bowers.testing._promises import BrokenPromiseError
from bowers.testing._strategies import cards, decks, states

__all__ = ["BrokenPromiseError", "cards", "check_ruleset", "decks", "states"]
