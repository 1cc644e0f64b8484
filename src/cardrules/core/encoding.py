"""What a game gives the adapters: an encoder. docs/research.md describes every number."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import prod
from typing import Any, Protocol, TypeAlias, TypedDict, TypeVar

import numpy as np
from numpy.typing import NDArray

from cardrules.core.protocols import Event, Move, View

V = TypeVar("V", bound=View, contravariant=True)

Features: TypeAlias = NDArray[np.float32]


class Observation(TypedDict):
    """What an agent is given.

    Attributes:
        observation: A flat array of numbers from 0 to 1. `Env.unpack` names its parts.
        action_mask: A 1 for each legal action. It is all 0 unless the seat is to move.
    """

    observation: Features
    action_mask: NDArray[np.int8]


class Encoder(Protocol[V]):
    """Turns views and events into numbers, and actions into moves. It is never given a state."""

    actions: int
    shapes: dict[str, tuple[int, ...]]  # the parts of an observation, in order
    out_has_lost: bool  # whether a seat that is out before the end can no longer win

    def move(self, action: int, seat: int) -> Move:
        """What one of the actions means for a seat."""

    def action(self, move: object, seat: int) -> int | None:
        """The action that means a move for a seat, or `None` if none does."""

    def begin(self, view: V, events: Sequence[Event]) -> None:
        """Start a new memory, of the events that led to a view."""

    def see(self, events: Iterable[Event]) -> None:
        """Remember what more events give away. They are public, so one memory serves all seats."""

    def observe(self, view: V, seat: int) -> Observation:
        """A seat's view and the memory, as numbers."""


def size_of(encoder: Encoder[Any]) -> int:
    """How many numbers an observation has."""
    return sum(map(prod, encoder.shapes.values()))


def starts_of(encoder: Encoder[Any]) -> dict[str, int]:
    """Where each part of an observation begins."""
    starts = accumulate(map(prod, encoder.shapes.values()), initial=0)
    return dict(zip(encoder.shapes, starts, strict=False))


def steps_to(target: object, seat: int, players: int) -> int:
    """How many places after a seat a move's target sits. It is 0 unless that is another seat."""
    return (target - seat) % players if type(target) is int and 0 <= target < players else 0
