"""A position in a game of Trumps."""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
from typing import Any, Self, SupportsIndex, final

from cardrules.core import checks
from cardrules.core import moves as core
from cardrules.core.compiling import mypyc_attr
from cardrules.core.deck import Deck
from cardrules.core.events import Outcome
from cardrules.core.protocols import closing_events
from cardrules.trumps.rules.events import Event
from cardrules.trumps.rules.house_rules import Rules
from cardrules.trumps.rules.legality import legal_moves, objection
from cardrules.trumps.rules.lookups import lookups_for
from cardrules.trumps.rules.moves import Move
from cardrules.trumps.rules.picking import is_short, picks, shown_so_far
from cardrules.trumps.rules.playing import after_move
from cardrules.trumps.rules.settling import seats_out
from cardrules.trumps.rules.table import Cards, Table
from cardrules.trumps.rules.view import Secret, View


@final
@mypyc_attr(free_list_len=1, weakrefs=True)
class State:
    """A position in a game of Trumps, secrets included. `deal` and `start` make one.

    It is a [`cardrules.State`][], which describes the members that both games have.
    """

    __slots__ = ("__weakref__", "_table")

    def __init__(self, table: Table) -> None:
        self._table = table

    @property
    def stacks(self) -> tuple[tuple[str, ...], ...]:
        """Each seat's face-down stack, top first. Secret."""
        return tuple(self._table.stacks)

    @property
    def held(self) -> tuple[tuple[str, ...], ...]:
        """The penalty cards that each seat holds face up, yellow before red."""
        return self._table.held

    @property
    def pot(self) -> tuple[str, ...]:
        """The cards of tied rounds, front first."""
        return self._table.pot

    @property
    def set_aside(self) -> tuple[str, ...]:
        """The cards that were never dealt, in deck order. Secret."""
        return self._table.set_aside

    @property
    def spent(self) -> tuple[str, ...]:
        """The penalty cards that have been played, yellow before red."""
        return self._table.spent

    @property
    def caller(self) -> int:
        """The seat that calls. It is the seat to move, except during a last stand or a pick."""
        return self._table.caller

    @property
    def playoff(self) -> tuple[int, ...]:
        """The seats in a play-off, ascending. It is empty outside one."""
        return self._table.playoff

    @property
    def rounds_left(self) -> int | None:
        """How many more calls may be made, or `None` if there is no limit."""
        return self._table.rounds_left

    @property
    def called(self) -> str | None:
        """The stat that was called, while a round waits for a pick. Otherwise `None`."""
        return self._table.called

    @property
    def picker(self) -> int | None:
        """The seat that must pick a card, while a round waits for it. Otherwise `None`."""
        return None if self._table.called is None else self._table.to_move

    @property
    def shown(self) -> tuple[str | None, ...]:
        """The card that each seat has shown, or `None`, while a round waits. Otherwise empty."""
        return shown_so_far(self._table)

    @property
    def deck(self) -> Deck:
        return self._table.deck

    @property
    def rules(self) -> Rules:
        return self._table.rules

    @property
    def players(self) -> int:
        return len(self._table.stacks)

    @property
    def to_move(self) -> int | None:
        return self._table.to_move

    @property
    def scores(self) -> tuple[int, ...]:
        """The height of each stack, and at the end the number of family cards in it."""
        # Any earlier, a count of family cards would give away a buried penalty card.
        table = self._table
        return tuple(map(len, table.stacks)) if table.outcome is None else table.outcome.scores

    @property
    def out(self) -> tuple[int, ...]:
        return seats_out(self._table)

    @property
    def outcome(self) -> Outcome | None:
        return self._table.outcome

    def legal_moves(self) -> tuple[Move, ...]:
        """Each `Call` in deck order, and then each `Steal`: yellow before red, by target.

        While a round waits for a pick, each `Pick` in the order of the picker's stack.
        """
        table = self._table
        mover = table.to_move
        if mover is None:
            return ()
        if table.called is not None:
            return picks(table.stacks[mover])
        return legal_moves(table.lookups, mover, table.stacks, table.held[mover])

    def is_legal(self, move: object, *, seat: SupportsIndex | None = None) -> bool:
        return objection(self._table, move, seat) is None

    def play(self, move: core.Move, *, seat: SupportsIndex | None = None) -> State:
        if wrong := objection(self._table, move, seat):
            raise wrong.error(move)
        return State(after_move(self._table, move, None))

    def step(
        self, move: core.Move, *, seat: SupportsIndex | None = None
    ) -> tuple[State, tuple[Event, ...]]:
        if wrong := objection(self._table, move, seat):
            raise wrong.error(move)
        events: list[Event] = []
        after = State(after_move(self._table, move, events))
        return after, (*events, *closing_events(self, after))

    def view(self, seat: SupportsIndex | None) -> View:
        table = self._table
        viewer = None if seat is None else checks.viewer(seat, self.players)
        top, stack = _NO_SECRET if viewer is None else self._seen_of(table.stacks[viewer])
        return View(
            seat=viewer,
            deck=table.deck,
            rules=table.rules,
            top=top,
            stack_sizes=tuple(map(len, table.stacks)),
            held=table.held,
            pot=table.pot,
            spent=table.spent,
            caller=table.caller,
            playoff=table.playoff,
            rounds_left=table.rounds_left,
            out_of_play=table.out_of_play(),
            to_move=table.to_move,
            scores=self.scores,
            out=seats_out(table),
            outcome=table.outcome,
            called=table.called,
            picker=self.picker,
            shown=shown_so_far(table),
            stack=stack,
        )

    def _seen_of(self, stack: Cards) -> Secret:
        """A seat sees the top card of its own stack, and all of it if it is short."""
        if not stack:
            return _NO_SECRET
        return stack[0], stack if is_short(self._table.rules, len(stack)) else ()

    def _secrets(self) -> list[Secret]:
        return [self._seen_of(stack) for stack in self._table.stacks]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return _identity(self) == _identity(other)

    def __hash__(self) -> int:
        return hash(_identity(self))

    def __repr__(self) -> str:
        position = ", ".join(f"{name}={getattr(self, name)}" for name in _POSITION)
        if self.called is not None:
            position += f", called={self.called!r}, picker={self.picker}"
        return f"<trumps.State {position}>"

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickled, (self.deck, self.rules, *_ON_THE_TABLE(self._table))

    def __deepcopy__(self, memo: object) -> Self:
        return self


_NO_SECRET: Secret = None, ()
_POSITION = (
    "stacks", "held", "pot", "set_aside", "spent", "caller", "playoff", "rounds_left", "outcome",
)  # fmt: skip
_identity: Callable[[State], object] = attrgetter(*_POSITION, "called", "picker", "rules", "deck")
_ON_THE_TABLE: Callable[[Table], tuple[object, ...]] = attrgetter(
    *_POSITION[:-1], "with_stack", "to_move", "outcome", "called"
)


def _unpickled(deck: Deck, rules: Rules, *position: Any) -> State:
    return State(Table(deck, rules, lookups_for(deck), *position))
