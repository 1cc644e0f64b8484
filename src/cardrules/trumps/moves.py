"""The moves of Trumps, and the events that tell what came of them."""

from enum import StrEnum
from typing import TypeAlias

import attrs

from cardrules.core import protocols as core
from cardrules.core.fields import (
    BySeat,
    Code,
    Count,
    Penalty,
    Seat,
    Seats,
    StatKey,
    also_a_dataclass,
)
from cardrules.core.protocols import GameOver, SeatOut, TurnPassed, exact_seat, plain_seat

# --- Moves


@also_a_dataclass("call")
@attrs.frozen
class Call(core.Move):
    """Call a stat, and so play a round. The text form is `call weight`.

    Attributes:
        stat: The stat's key.
    """

    stat: StatKey

    def __str__(self) -> str:
        return f"call {self.stat}"


@also_a_dataclass("steal")
@attrs.frozen
class Steal(core.Move):
    """Play a penalty card against a seat. The text form is `steal red 2`.

    Attributes:
        penalty: `"yellow"`, which takes one card, or `"red"`, which takes two.
        target: The seat to take them from.
    """

    penalty: Penalty
    target: Seat = attrs.field(converter=plain_seat, eq=exact_seat)

    def __str__(self) -> str:
        return f"steal {self.penalty} {self.target}"


@also_a_dataclass("pick")
@attrs.frozen
class Pick(core.Move):
    """Choose a card of a short stack, under `choose_from`. The text form is `pick B3`.

    Attributes:
        card: A family card of the picker's own stack.
    """

    card: Code

    def __str__(self) -> str:
        return f"pick {self.card}"


Move: TypeAlias = Call | Steal | Pick
"""Any move of Trumps."""


# --- Events, which every seat may see


class Ending(StrEnum):
    """Why a game of Trumps ended: an outcome's `reason`."""

    ALL_CARDS = "all_cards"
    """One seat alone has a stack."""
    DRAW = "draw"
    """No seat has a stack, and those that tied last share the win."""
    ROUND_LIMIT = "round_limit"
    """`max_rounds` calls have been made."""
    FIRST_OUT = "first_out"
    """A seat has no stack, under `end="first_out"`."""
    HOUSE_RULE = "house_rule"
    """A variant's `is_over` said so."""


@attrs.frozen
class Called(core.Event):
    """A stat was called, and some seat will pick its card. The cards are then shown one by one.

    Attributes:
        seat: The seat that called.
        stat: The stat's key.
    """

    seat: Seat
    stat: StatKey


@attrs.frozen
class Shown(core.Event):
    """A seat showed its card in a round with a pick.

    Attributes:
        seat: The seat that showed it.
        card: The card, which is now on top of the seat's stack.
        depth: How many cards lay above it, penalty cards included.
    """

    seat: Seat
    card: Code
    depth: Count


@attrs.frozen
class RoundPlayed(core.Event):
    """A stat was called and the top cards were shown.

    Attributes:
        caller: The seat that called.
        stat: The stat's key.
        cards: The code that each seat showed, or `None` for a seat that did not play.
        contenders: The seats whose values counted, ascending. A super trump shuts others out.
            If a variant chose the winners in its own way, it is every seat that played.
        best: The winner, or the seats that tied, ascending.
    """

    caller: Seat
    stat: StatKey
    cards: BySeat[Code | None]
    contenders: Seats
    best: Seats


@attrs.frozen
class CardsWon(core.Event):
    """A seat took the cards of the round and of the pot.

    Attributes:
        seat: The seat that won them.
        cards: The cards, in the order in which they went under its stack.
    """

    seat: Seat
    cards: tuple[Code, ...]


@attrs.frozen
class Tied(core.Event):
    """A round was tied, and its cards went into the pot.

    Attributes:
        seats: The seats that tied, ascending.
        cards: The round's cards, in the order in which they went in front of the pot.
    """

    seats: Seats
    cards: tuple[Code, ...]


@attrs.frozen
class PenaltyTurnedUp(core.Event):
    """A penalty card came to the top of a seat's stack, and now lies face up beside it.

    Attributes:
        seat: The seat that now holds it.
        penalty: `"yellow"` or `"red"`.
    """

    seat: Seat
    penalty: Penalty


@attrs.frozen
class Stole(core.Event):
    """A seat spent a penalty card and took cards, face down, from the top of another's stack.

    Attributes:
        seat: The seat that took the cards.
        penalty: The penalty card that it spent.
        target: The seat that lost the cards.
        count: How many cards were taken.
    """

    seat: Seat
    penalty: Penalty
    target: Seat
    count: Count


Event: TypeAlias = (
    RoundPlayed
    | CardsWon
    | Tied
    | PenaltyTurnedUp
    | Stole
    | Called
    | Shown
    | SeatOut
    | TurnPassed
    | GameOver
)
"""Any event of Trumps."""
