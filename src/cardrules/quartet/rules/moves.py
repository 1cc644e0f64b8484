"""The move of Quartet."""

from typing import TypeAlias

import attrs

from cardrules.core import moves as core
from cardrules.core.fields import Code, Seat


@attrs.frozen
class Ask(core.Move):
    """Ask a seat for a card, by its code. The text form is `ask 1 B3`."""

    target: Seat = attrs.field(converter=core.plain_seat, eq=core.exact_seat)
    card: Code

    def __str__(self) -> str:
        return f"ask {self.target} {self.card}"


Move: TypeAlias = Ask
"""Any move of Quartet."""
