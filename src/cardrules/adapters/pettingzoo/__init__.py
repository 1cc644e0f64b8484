"""Both games as PettingZoo AEC environments. It needs the `pettingzoo` extra."""

try:
    import pettingzoo as _pettingzoo  # type: ignore[import-untyped]  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "cardrules.adapters.pettingzoo needs PettingZoo: install cardrules with its 'pettingzoo' "
        "extra, or run: pip install pettingzoo",
        name=error.name,
    ) from error

from cardrules.adapters.pettingzoo.environment import Env, env
from cardrules.parts.encoding import ENCODING_VERSION, Observation

__all__ = ["ENCODING_VERSION", "Env", "Observation", "env"]
