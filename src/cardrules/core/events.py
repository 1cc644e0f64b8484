"""How a game ends, and the events that both games emit."""

from enum import StrEnum

import attrs

from cardrules.core.fields import BySeat, Seat, Seats


class EarlyEnding(StrEnum):
    """Why a game was ended by [`Game.stop`][cardrules.Game.stop]: an outcome's `reason`."""

    STOPPED = "stopped"
    """Time is up."""
    FORFEIT = "forfeit"
    """Some seats resigned, or ran out of time."""


@attrs.frozen
class Outcome:
    """Who won, with what scores, and why.

    Attributes:
        winners: The seats that share the win, ascending.
        scores: The final score of each seat.
        reason: A `trumps.Ending`, a `quartet.Ending`, an `EarlyEnding`, or your game's own.
    """

    winners: Seats
    scores: BySeat[int]
    reason: StrEnum


class Event:
    """The base class of everything that happens at the table. Every seat may see every event."""

    __slots__ = ()


@attrs.frozen
class SeatOut(Event):
    """A seat is out, and will not move again."""

    seat: Seat


@attrs.frozen
class TurnPassed(Event):
    """Another seat, this one, is now to move. It is a move's last event."""

    seat: Seat


@attrs.frozen
class GameOver(Event):
    """The game has ended. It is the last event of all."""

    outcome: Outcome
