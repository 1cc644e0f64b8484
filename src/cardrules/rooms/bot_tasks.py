"""A bot's move that is due, to be worked out anywhere."""

from copy import copy
from typing import final

import attrs

from cardrules.bots.turn import Bot, Turn, turn_of
from cardrules.core.moves import Move
from cardrules.core.protocols import View


@final
@attrs.frozen(eq=False)
class BotTask:
    """A move that a bot has to make. It holds only what that seat knows, and can be pickled.

    Give the result back with `room.play(task.seat, task.think(), seen=task.version)`.

    Attributes:
        seat: The seat that is to move.
        version: The room's version when the task was made.
    """

    seat: int
    version: int
    _bot: Bot[View] = attrs.field(repr=False)
    _turn: Turn[View] = attrs.field(repr=False)

    def think(self) -> Move:
        """The bot's move. Any thread or process may call this, and each gets the same."""
        return self._bot(turn_of(self._turn._witness, copy(self._turn.rng)))
