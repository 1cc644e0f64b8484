"""Adapters to other libraries. Each needs the extra of its own name, and loads on first use."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardrules.adapters import openspiel as openspiel
    from cardrules.adapters import pettingzoo as pettingzoo
else:

    def __getattr__(name: str) -> object:
        if name not in ("openspiel", "pettingzoo"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return _import_module(f"{__name__}.{name}")
