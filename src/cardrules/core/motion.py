"""Which cards go where, for a front end that draws them. Each game says that in its `kind.py`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from cardrules.core import checks
from cardrules.core.errors import CardRulesError
from cardrules.core.kinds import game_kind, owner_of
from cardrules.core.protocols import Event, Notice, View


@dataclass(frozen=True)
class Place:
    """Where cards can lie, such as `Place("stack", 0)` or `Place("pot")`.

    Attributes:
        kind: In Quartet a seat's `"hand"`, its `"laid"` quartets, or the `"stock"`. In Trumps a
            seat's `"stack"`, the penalty cards that it has `"held"`, the `"table"` in front of it
            during a round, the `"pot"`, or the penalty cards that are `"spent"`.
        seat: Whose it is, or `None` if it is nobody's.
    """

    kind: Literal["hand", "stock", "laid", "stack", "table", "pot", "held", "spent"]
    seat: int | None = None


@dataclass(frozen=True)
class Movement:
    """Some cards go from one place to another. Every seat may see every movement.

    Attributes:
        source: Where they come from.
        target: Where they go.
        count: How many they are.
        cards: Their codes, or `()` if they are face down.
    """

    source: Place
    target: Place
    count: int
    cards: tuple[str, ...] = ()


def movements(view_before: View | None, events: Iterable[Event]) -> tuple[Movement, ...]:
    """Which cards some events have moved, in the order in which that happened.

    They lead from the counts in one view to those in the next, such as `stack_sizes`, `hand_sizes`
    and the length of `pot`. So the table is empty again after each move, and a card that is shown
    while a round waits for a pick stays on its stack until the round is played.

    Args:
        view_before: Any seat's view from just before the events, or a spectator's.
        events: All those of one move or of several, as `step` or a room's update gives them.

    Returns:
        The movements. There are none if a room has dealt or taken a move back meanwhile, or in a
            game whose `GameKind` has no `movements`. The next view then tells how the cards lie.

    Raises:
        CardRulesError: The events cannot have followed that view.
    """
    events = checks.sequence(events, "events", CardRulesError)
    if view_before is None or any(map(_lays_the_cards_anew, events)):
        return ()
    kind = game_kind(view_before)
    for event in events:
        if not isinstance(event, Event) or owner_of(event) not in (None, kind):
            raise CardRulesError(f"a {type(event).__name__!r} object is no event of {kind.name}")
    return tuple(kind.movements(view_before, events)) if kind.movements else ()


def _lays_the_cards_anew(event: Event) -> bool:
    return isinstance(event, Notice) and event.what in ("dealt", "undone")
