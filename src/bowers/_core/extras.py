"""Optional dependencies."""

from __future__ import annotations

import importlib
from types import ModuleType


def require(module: str, *, extra: str) -> ModuleType:
    """Import a module that an extra provides, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"this needs {error.name or module}, which comes with the extra bowers[{extra}]: "
            f'in a checkout of bowers, run pip install ".[{extra}]"',
            name=error.name,
        ) from error
