"""The moves of Trumps."""

from typing import TypeAlias

import attrs

from cardrules.core import moves as core
from cardrules.core.fields import Code, Penalty, Seat, StatKey


@attrs.frozen
class Call(core.Move):
    """Call a stat, by its key, and so play a round. The text form is `call weight`."""

    stat: StatKey

    def __str__(self) -> str:
        return f"call {self.stat}"


@attrs.frozen
class Steal(core.Move):
    """Play a penalty card against a seat. The text form is `steal red 2`.

    Attributes:
        penalty: `"yellow"`, which takes one card, or `"red"`, which takes two.
        target: The seat to take them from.
    """

    penalty: Penalty
    target: Seat = attrs.field(converter=core.plain_seat, eq=core.exact_seat)

    def __str__(self) -> str:
        return f"steal {self.penalty} {self.target}"


@attrs.frozen
class Pick(core.Move):
    """Choose a card of a short stack, under `choose_from`. The text form is `pick B3`."""

    card: Code

    def __str__(self) -> str:
        return f"pick {self.card}"


Move: TypeAlias = Call | Steal | Pick
"""Any move of Trumps."""
