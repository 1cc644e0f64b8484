"""What one seat has seen so far, with its conclusions drawn only when somebody asks for them.

Nothing here holds a state, so a bot may be given all of it.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import chain
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeAlias, TypeVar

from cardrules.core.events import Event
from cardrules.core.kinds import part_of
from cardrules.core.protocols import View
from cardrules.core.registry import owner_of, unknown

if TYPE_CHECKING:
    from cardrules.deduction import Knowledge

T = TypeVar("T")

Events: TypeAlias = tuple[Event, ...]
Sight: TypeAlias = tuple[Events, View]  # one move's events, and the view after it


class _Link(NamedTuple, Generic[T]):
    earlier: _Deferred[T]
    sight: Sight


class _Deferred(Generic[T]):
    """A value, or else an earlier one and what has been seen since.

    One assignment swaps the link for the value, which frees the past and is safe among threads.
    """

    __slots__ = ("_held",)

    def __init__(self, held: T | _Link[T]) -> None:
        self._held = held

    def value(self, catch_up: Callable[[T, list[Sight]], T]) -> T:
        held, sights = self._held, []
        while isinstance(held, _Link):
            sights.append(held.sight)
            held = held.earlier._held
        value = self._held = catch_up(held, sights[::-1])
        return value


class _FirstView(NamedTuple):
    """Stands in for the knowledge until somebody asks for it."""

    view: View


class Witness(NamedTuple):
    view: View
    heard: _Deferred[Events]
    known: _Deferred[Knowledge | _FirstView]

    @classmethod
    def of(cls, view: View, events: Events = (), knowledge: Knowledge | None = None) -> Witness:
        return cls(
            view, _Deferred(events), _Deferred(_FirstView(view) if knowledge is None else knowledge)
        )

    def after(self, events: Events, view: View) -> Witness:
        """One move later."""
        sight = events, view
        return Witness(
            view, _Deferred(_Link(self.heard, sight)), _Deferred(_Link(self.known, sight))
        )

    def events(self) -> Events:
        return self.heard.value(_hear)

    def knowledge(self) -> Knowledge:
        return _as_knowledge(self.known.value(_learn))


def _hear(heard: Events, sights: list[Sight]) -> Events:
    return heard + tuple(chain.from_iterable(events for events, _ in sights))


def _learn(first: Knowledge | _FirstView, sights: list[Sight]) -> Knowledge:
    known = _as_knowledge(first)
    for events, view in sights:
        known = known.after(events, view)  # type: ignore[arg-type]  # all are of one game
    return known


def _as_knowledge(first: Knowledge | _FirstView) -> Knowledge:
    return first_knowledge(first.view) if isinstance(first, _FirstView) else first


def first_knowledge(view: View) -> Knowledge:
    kind = owner_of(view)
    if kind is None or not isinstance(view, kind.view):
        raise unknown(view, "deduction starts from state.view(seat)")
    known: Knowledge = part_of(kind, "knowledge", "deduction")(view)
    return known
