"""Seven house rules. Add any of them to a variant, as values or by name, in any order.

>>> Tableau(house_rules=[Joker(), NoTrump()]) == Tableau(house_rules=["no-trump", "joker"])
True
"""

from bowers._variants.house.defend_alone import DefendAlone
from bowers._variants.house.farmers_hand import FarmersHand
from bowers._variants.house.joker import Joker
from bowers._variants.house.must_hold_trump import MustHoldTrump
from bowers._variants.house.no_trump import NoTrump
from bowers._variants.house.super_euchre import SuperEuchre
from bowers._variants.house.win_by_two import WinByTwo

__all__ = [
    "DefendAlone",
    "FarmersHand",
    "Joker",
    "MustHoldTrump",
    "NoTrump",
    "SuperEuchre",
    "WinByTwo",
]
