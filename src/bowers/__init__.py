"""A rules engine for two-handed euchre.

>>> import random
>>> import bowers
>>> rng = random.Random(1)
>>> state = bowers.new_game(bowers.Tableau(), seed=7)
>>> while not state.is_over:
...     state = bowers.apply(state, rng.choice(bowers.legal_moves(state)))
...
>>> state
<State tableau: player 0 won, scores 40-8>

Start with these. Each has its own help, as in ``help(bowers.apply)``::

    FiveCard, Tableau, Dummy   The main variants, each with its settings
    new_game                   Deal a game, and return its State
    legal_moves, apply         List the moves, and make one
    view                       What one player may know, for a bot
    scene                      What a screen needs, as plain JSON values
    describe                   The rules in English, for a new player
    dumps, loads               Save a game, and resume it
    play_game, compare         Let bots play, and measure them

The submodules load when they are first used::

    bowers.bots          Opponents, and the expert's advice
    bowers.variants      Five more variants
    bowers.house_rules   The joker, no-trump, win-by-two and others
    bowers.rules         The parts for rules of your own
    bowers.testing       Checks for those rules
    bowers.adapters      Environments for reinforcement learning
"""

import ast as _ast
import importlib as _importlib
import os as _os

from bowers._game import state as _state

__version__ = "1.3.0"

COMPILED: bool = not _state.__file__.endswith((".py", ".pyc"))
"""Whether the native build is in use. Both builds give the same results."""


def _read_homes() -> dict[str, str]:
    """Map each name that ``__init__.pyi`` exports to the module that it comes from."""
    stub = __spec__.loader.get_data(_os.path.join(__path__[0], "__init__.pyi"))  # noqa: PTH118
    imports = [node for node in _ast.walk(_ast.parse(stub)) if isinstance(node, _ast.ImportFrom)]
    return {alias.name: node.module for node in imports for alias in node.names if alias.asname}


_HOMES = _read_homes()

# The submodules are left out, since some of them need extras.
__all__ = ["COMPILED", *(name for name, home in _HOMES.items() if home != __name__)]  # noqa: PLE0604


def __getattr__(name: str) -> object:
    # A name loads when it is first used, which keeps `import bowers` quick.
    if name not in _HOMES:
        raise AttributeError(f"module 'bowers' has no attribute {name!r}")
    if _HOMES[name] == __name__:
        return _importlib.import_module(f"bowers.{name}")
    globals()[name] = getattr(_importlib.import_module(_HOMES[name]), name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES})
