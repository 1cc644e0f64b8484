"""The move of Quartet, and the events that tell what came of it."""

from enum import StrEnum
from typing import TypeAlias

import attrs

from cardrules.core import protocols as core
from cardrules.core.fields import Code, CodeOrFamilyKey, FamilyKey, Seat, also_a_dataclass
from cardrules.core.protocols import GameOver, SeatOut, TurnPassed, exact_seat, plain_seat


@also_a_dataclass("ask")
@attrs.frozen
class Ask(core.Move):
    """Ask a seat for a card. The text form is `ask 1 B3`, or for a family `ask 1 B`.

    Attributes:
        target: The seat to ask.
        card: The card's code, or under `ask="family"` a family's key.
    """

    target: Seat = attrs.field(converter=plain_seat, eq=exact_seat)
    card: CodeOrFamilyKey

    def __str__(self) -> str:
        return f"ask {self.target} {self.card}"


Move: TypeAlias = Ask
"""Any move of Quartet."""


# --- Events, which every seat may see


class Ending(StrEnum):
    """Why a game of Quartet ended: an outcome's `reason`."""

    ALL_LAID = "all_laid"
    """Every family is on the table."""
    FIRST_OUT = "first_out"
    """A seat has no cards, under `end="first_out"`."""
    HOUSE_RULE = "house_rule"
    """A variant's `is_over` said so."""


@attrs.frozen
class Asked(core.Event):
    """A seat asked another for a card.

    Attributes:
        seat: The seat that asked.
        target: The seat that was asked.
        card: The card's code, or under `ask="family"` a family's key.
        hit: Whether the target had it, and handed it over. For a family, `Gave` then follows.
    """

    seat: Seat
    target: Seat
    card: CodeOrFamilyKey
    hit: bool


@attrs.frozen
class Gave(core.Event):
    """A seat handed over all its cards of the family that was asked for.

    Attributes:
        seat: The seat that gave them.
        to: The seat that had asked.
        cards: The cards, in deck order.
    """

    seat: Seat
    to: Seat
    cards: tuple[Code, ...]


@attrs.frozen
class Drew(core.Event):
    """A seat drew the top card of the stock. Only its own view shows which.

    Attributes:
        seat: The seat that drew.
    """

    seat: Seat


@attrs.frozen
class LuckyDraw(core.Event):
    """The card that a seat has just drawn is what it asked for, so it shows it and moves again.

    Attributes:
        seat: The seat that drew.
        card: The card that it shows.
    """

    seat: Seat
    card: Code


@attrs.frozen
class Laid(core.Event):
    """A seat put a complete family on the table.

    Attributes:
        seat: The seat that laid it.
        family: The family's key.
    """

    seat: Seat
    family: FamilyKey


Event: TypeAlias = Asked | Drew | Laid | Gave | LuckyDraw | SeatOut | TurnPassed | GameOver
"""Any event of Quartet."""
