"""A game as numbers: the `Encoder` that it gives, and the `Setting` that both adapters use.

docs/research.md describes every number.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import prod
from typing import Any, Protocol, TypeAlias, TypedDict, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from cardrules.core import checks
from cardrules.core.deck import Deck
from cardrules.core.errors import IllegalMoveError, Refusal
from cardrules.core.kinds import deal, game_kind, lacks
from cardrules.core.protocols import Event, Move, Outcome, View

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


class Setting:
    """A game, a deck, a number of players and house rules: all that is fixed before a deal."""

    def __init__(self, game: str, deck: Deck, players: int | None, rules: Any) -> None:
        dealt = deal(game, deck, players, seed=0, rules=rules)  # which checks all four
        self.game, self.deck, self.players, self.rules = game, deck, dealt.players, dealt.rules
        self.encoder = self.new_encoder()

    def new_encoder(self) -> Encoder[Any]:
        kind = game_kind(self.game)
        make = kind.encoding or lacks(kind, "encoding=", "an adapter")
        return cast("Encoder[Any]", make(self.deck, self.players, self.rules))

    def move(self, action: object, seat: int) -> Move:
        """What an action means for a seat."""
        # `as_integer` takes NumPy's integers too, but needs a sixth of a whole step's time for it.
        number = int(action) if isinstance(action, np.integer) else checks.as_integer(action)
        if number is None or not 0 <= number < self.encoder.actions:
            wanted = f"a whole number from 0 to {self.encoder.actions - 1}, as action_for gives"
            problem = f"an action is {wanted}, not {checks.quote(action)}"
            raise IllegalMoveError(problem, action, Refusal.NOT_A_MOVE)
        return self.encoder.move(number, seat)

    def unpack(self, features: Features) -> dict[str, Features]:
        """The parts of an observation or of a batch by name. They share its memory."""
        batch, starts = features.shape[:-1], starts_of(self.encoder)
        return {
            name: features[..., starts[name] : starts[name] + prod(shape)].reshape(batch + shape)
            for name, shape in self.encoder.shapes.items()
        }

    def reward(self, outcome: Outcome | None, seat: int) -> float:
        """A sole winner gets 1, and a game's rewards add up to 0 however many share the win."""
        winners = () if outcome is None else outcome.winners
        share = 1 / len(winners) if seat in winners else 0
        return (share * self.players - 1) / (self.players - 1)
