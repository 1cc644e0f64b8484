"""Which cards a move took from the stock. The events say only who drew."""

from collections.abc import Sequence

from cardrules.core.events import Event
from cardrules.quartet.rules.events import Drew
from cardrules.quartet.rules.state import State


def drawn(before: State, events: Sequence[Event]) -> Sequence[tuple[str, ...]]:
    """The cards that each seat drew, or nothing at all if nobody drew."""
    drawers = [event.seat for event in events if isinstance(event, Drew)]
    if not drawers:
        return ()
    draws = list(zip(drawers, before.stock, strict=False))
    return [tuple(code for who, code in draws if who == seat) for seat in range(before.players)]
