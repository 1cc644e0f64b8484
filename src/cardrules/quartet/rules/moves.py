"""The move of Quartet."""

from typing import TypeAlias

import attrs

from cardrules.core import moves as core
from cardrules.core.fields import CodeOrFamilyKey, Seat


@attrs.frozen
class Ask(core.Move):
    """Ask a seat for a card, by its code. The text form is `ask 1 B3`.

    Under `ask="family"`, `card` is a family's key, as in `ask 1 B`.
    """

    target: Seat = attrs.field(converter=core.plain_seat, eq=core.exact_seat)
    card: CodeOrFamilyKey

    def __str__(self) -> str:
        return f"ask {self.target} {self.card}"


Move: TypeAlias = Ask
"""Any move of Quartet."""
