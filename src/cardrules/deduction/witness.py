"""What one seat has seen so far, with its conclusions drawn only when somebody asks for them.

Nothing here holds a state, so a bot may be given all of it.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeAlias, TypeVar, cast

from cardrules.core.events import Event
from cardrules.core.kinds import part_of
from cardrules.core.protocols import View
from cardrules.core.registry import owner_of, unknown

if TYPE_CHECKING:
    from cardrules.deduction import Knowledge

T = TypeVar("T")

Events: TypeAlias = tuple[Event, ...]


class Sight(NamedTuple):
    """One move's events, and a view after it. That is a spectator's, if a secret goes with it."""

    events: Events
    view: View

    def seen_by(self, seat: int | None, secret: object) -> View:
        """The seat's own view."""
        if secret is None:
            return self.view
        own: View = cast("Any", self.view)._with_secret(seat, secret)
        return own


class _Link(NamedTuple, Generic[T]):
    earlier: _Deferred[T]
    sights: Sequence[Sight]
    secrets: Sequence[object]  # the seat's own, one for each sight


class _Deferred(Generic[T]):
    """A value, or else an earlier one and what has been seen since.

    One assignment swaps the link for the value, which frees the past and is safe among threads.
    """

    __slots__ = ("_held",)

    def __init__(self, held: T | _Link[T]) -> None:
        self._held = held

    def value(self, catch_up: Callable[[T, list[Sight], list[object]], T]) -> T:
        value = self._held = catch_up(*self._unwound())
        return value

    def _unwound(self) -> tuple[T, list[Sight], list[object]]:
        held, links = self._held, []
        while isinstance(held, _Link):
            links.append(held)
            held = held.earlier._held
        links.reverse()
        sights = [sight for link in links for sight in link.sights]
        return held, sights, [secret for link in links for secret in link.secrets]

    def __reduce__(self) -> tuple[object, ...]:
        # Flat, since pickle would follow the links by recursion.
        first, sights, secrets = self._unwound()
        return _Deferred, (_Link(_Deferred(first), sights, secrets) if sights else first,)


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

    def after(self, sights: Sequence[Sight], secrets: Sequence[object], view: View) -> Witness:
        """Some moves later, at this view."""
        heard, known = _Link(self.heard, sights, secrets), _Link(self.known, sights, secrets)
        return Witness(view, _Deferred(heard), _Deferred(known))

    def events(self) -> Events:
        return self.heard.value(_hear)

    def knowledge(self) -> Knowledge:
        return _as_knowledge(self.known.value(_learn))


def _hear(heard: Events, sights: list[Sight], secrets: list[object]) -> Events:
    return heard + tuple(chain.from_iterable(sight.events for sight in sights))


def _learn(first: Knowledge | _FirstView, sights: list[Sight], secrets: list[object]) -> Knowledge:
    known = _as_knowledge(first)
    for sight, secret in zip(sights, secrets, strict=True):
        view = sight.seen_by(known.view.seat, secret)
        known = known.after(sight.events, view)  # type: ignore[arg-type]  # all are of one game
    return known


def _as_knowledge(first: Knowledge | _FirstView) -> Knowledge:
    return first_knowledge(first.view) if isinstance(first, _FirstView) else first


def first_knowledge(view: View) -> Knowledge:
    kind = owner_of(view)
    if kind is None or not isinstance(view, kind.view):
        raise unknown(view, "deduction starts from state.view(seat)")
    known: Knowledge = part_of(kind, "knowledge", "deduction")(view)
    return known
