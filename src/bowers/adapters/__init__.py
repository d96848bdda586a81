"""Any ruleset as a PettingZoo environment or an OpenSpiel game.

The modules ``encoding``, ``openspiel`` and ``pettingzoo`` load when they are first used.
"""

import importlib as _importlib
import typing as _typing

if _typing.TYPE_CHECKING:
    from bowers.adapters import encoding as encoding
    from bowers.adapters import openspiel as openspiel
    from bowers.adapters import pettingzoo as pettingzoo
else:
    _LAZY_MODULES = ("encoding", "openspiel", "pettingzoo")

    def __getattr__(name):
        if name in _LAZY_MODULES:
            return _importlib.import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *_LAZY_MODULES})
