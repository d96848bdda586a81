"""Five further variants. Each is five-card with one idea added."""

from bowers._variants.draw import Draw
from bowers._variants.extra_hand import ExtraHand
from bowers._variants.historical import Historical
from bowers._variants.market import Market
from bowers._variants.reduced_deck import ReducedDeck

__all__ = ["Draw", "ExtraHand", "Historical", "Market", "ReducedDeck"]
