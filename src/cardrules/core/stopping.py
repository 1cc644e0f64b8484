"""The view of a game that was stopped, for any game. A state knows of no stop."""

import dataclasses
from contextlib import suppress
from functools import cache
from typing import Any, Final, TypeGuard, TypeVar, cast

import attrs

from cardrules.core.events import EarlyEnding, Outcome
from cardrules.core.fields import defaults_of
from cardrules.core.protocols import View

V = TypeVar("V", bound=View)


def is_stop(outcome: Outcome | None) -> TypeGuard[Outcome]:
    return outcome is not None and isinstance(outcome.reason, EarlyEnding)


def stopped_view(view: V, outcome: Outcome) -> V:
    """The same cards, with the outcome and its scores, and with no mover and no legal moves."""
    replace: Any = attrs.evolve if attrs.has(type(view)) else dataclasses.replace
    with suppress(TypeError, ValueError):  # one of the three is no field
        changed: V = replace(view, to_move=None, scores=outcome.scores, outcome=outcome)
        if not changed.legal_moves():
            return changed
    return cast("V", _overlay_for(type(view))(view, outcome))


class Overlay:
    """Lies over a view that works out its own mover, as one of a game from outside may.

    It is mixed into the view's class, so that the result is still a view of that game.
    """

    to_move = None
    scores: tuple[int, ...] = ()  # these two hide the properties of the view's class
    outcome: Outcome | None = None
    _beneath: View

    def __init__(self, view: View, outcome: Outcome) -> None:
        vars(self).update(_beneath=view, scores=outcome.scores, outcome=outcome)

    def __getattribute__(self, name: str) -> object:
        if name in _OVERLAID or name.startswith("__"):
            return object.__getattribute__(self, name)
        return getattr(self._beneath, name)

    def legal_moves(self) -> tuple[()]:
        return ()

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and _shown(self) == _shown(other)

    def __hash__(self) -> int:
        return hash(_shown(self))

    def __reduce__(self) -> tuple[object, ...]:
        return stopped_view, (self._beneath, self.outcome)


_OVERLAID: Final = ("to_move", "scores", "outcome", "legal_moves", "_beneath")


def _shown(overlay: Overlay) -> tuple[object, ...]:
    """What counts for equality. A mover beneath does not, since it is lost when a view is sent."""
    names = defaults_of(type(overlay._beneath)) or ["_beneath"]
    return overlay.outcome, *(getattr(overlay, name) for name in names)


@cache
def _overlay_for(cls: type) -> type:
    return type(cls.__name__, (Overlay, cls), {})
