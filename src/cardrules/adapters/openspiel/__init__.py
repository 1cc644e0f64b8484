"""Both games as OpenSpiel games. It needs the `openspiel` extra."""

try:
    import pyspiel as _pyspiel  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "cardrules.adapters.openspiel needs OpenSpiel: install cardrules with its 'openspiel' "
        "extra, or run: pip install open-spiel",
        name=error.name,
    ) from error

from cardrules.adapters.openspiel.interface import SpielGame, SpielState, game

__all__ = ["SpielGame", "SpielState", "game"]
