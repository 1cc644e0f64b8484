"""What happens at a table of Quartet. Every seat may see every event."""

from enum import StrEnum
from typing import TypeAlias

import attrs

from cardrules.core import events as core
from cardrules.core.fields import Code, FamilyKey, Seat


class Ending(StrEnum):
    """Why a game of Quartet ended: an outcome's `reason`."""

    ALL_LAID = "all_laid"
    """Every family is on the table."""


@attrs.frozen
class Asked(core.Event):
    """A seat asked the target for a card. On a `hit` the card was handed over."""

    seat: Seat
    target: Seat
    card: Code
    hit: bool


@attrs.frozen
class Drew(core.Event):
    """A seat drew the top card of the stock. Only its own view shows which."""

    seat: Seat


@attrs.frozen
class Laid(core.Event):
    """A seat put a complete family, named by its key, on the table."""

    seat: Seat
    family: FamilyKey


Event: TypeAlias = Asked | Drew | Laid | core.SeatOut | core.TurnPassed | core.GameOver
"""Any event of Quartet."""
