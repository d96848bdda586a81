"""Any ruleset as an environment for learning and search.

Each module loads when it is first used, so only its own framework need be installed.
"""

import importlib as _importlib
import pkgutil as _pkgutil
import typing as _typing

if _typing.TYPE_CHECKING:
    from bowers.adapters import encoding as encoding
    from bowers.adapters import gymnasium as gymnasium
    from bowers.adapters import openspiel as openspiel
    from bowers.adapters import pettingzoo as pettingzoo
    from bowers.adapters import vector as vector
else:
    _LAZY_MODULES = [m.name for m in _pkgutil.iter_modules(__path__) if not m.name.startswith("_")]

    def __getattr__(name):
        if name in _LAZY_MODULES:
            return _importlib.import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *_LAZY_MODULES})
