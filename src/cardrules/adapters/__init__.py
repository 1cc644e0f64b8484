"""Adapters to other libraries. Each needs the extra of its own name."""

from typing import TYPE_CHECKING

from cardrules.core.lazy import on_first_use as _on_first_use

if TYPE_CHECKING:
    from cardrules.adapters import openspiel as openspiel
    from cardrules.adapters import pettingzoo as pettingzoo
else:  # without `__dir__`, so that listing the package imports no extra
    __getattr__ = _on_first_use(
        __name__, {"openspiel": "adapters.openspiel", "pettingzoo": "adapters.pettingzoo"}
    )[0]
