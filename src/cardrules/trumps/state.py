"""A position in a game of Trumps as a value that never changes, and why it refuses a move."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from operator import attrgetter
from typing import Any, Self, SupportsIndex, final

from cardrules.core import checks, decisions
from cardrules.core import protocols as core
from cardrules.core.checks import as_integer, listing, quote
from cardrules.core.deck import PENALTIES, Deck
from cardrules.core.errors import Refusal
from cardrules.core.protocols import Objection, Outcome, closing_events, mypyc_attr
from cardrules.trumps import rules
from cardrules.trumps.house_rules import Rules
from cardrules.trumps.lookups import lookups_for
from cardrules.trumps.moves import Call, Event, Move, Pick, Steal
from cardrules.trumps.rules import Table, after_move, legal_moves, picks, seats_out, steal_targets
from cardrules.trumps.view import View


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
        return rules.shown_so_far(self._table)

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
        calls = _calls_allowed(table, mover) if table.variant else table.lookups.calls
        return legal_moves(calls, mover, table.stacks, table.held[mover])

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
        own = () if viewer is None else table.stacks[viewer]
        stack = own if rules.is_short(table.rules, len(own)) else ()
        return View(seat=viewer, top=own[0] if own else None, stack=stack, **_seen_by_all(table))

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


_POSITION = (
    "stacks", "held", "pot", "set_aside", "spent", "caller", "playoff", "rounds_left", "outcome",
)  # fmt: skip
_identity: Callable[[State], object] = attrgetter(*_POSITION, "called", "picker", "rules", "deck")
_ON_THE_TABLE: Callable[[Table], tuple[object, ...]] = attrgetter(
    "stacks", "with_stack", *_POSITION[1:-1], "to_move", "outcome", "called"
)


def _unpickled(deck: Deck, house_rules: Rules, *position: Any) -> State:
    return State(Table(deck, house_rules, lookups_for(deck), *position))


# Bots that deduce keep each seat's view of each move, so the views of a table share these.
@lru_cache(maxsize=1)
def _seen_by_all(table: Table) -> dict[str, Any]:
    state = State(table)
    return {
        "deck": table.deck,
        "rules": table.rules,
        "stack_sizes": tuple(map(len, table.stacks)),
        "held": table.held,
        "pot": table.pot,
        "spent": table.spent,
        "caller": table.caller,
        "playoff": table.playoff,
        "rounds_left": table.rounds_left,
        "out_of_play": _out_of_play(table),
        "to_move": table.to_move,
        "scores": state.scores,
        "out": state.out,
        "outcome": table.outcome,
        "called": table.called,
        "picker": state.picker,
        "shown": state.shown,
    }


def _out_of_play(table: Table) -> tuple[str, ...]:
    """The deck's cards that are nowhere on the table: family cards, yellow, and then red."""
    places, deck = (*table.stacks, *table.held, table.pot, table.set_aside, table.spent), table.deck
    if sum(map(len, places)) == len(deck) + deck.yellow + deck.red:
        return ()
    present = [card for place in places for card in place]
    codes = set(present)
    absent = [code for code in table.lookups.codes if code not in codes]
    for penalty, count in zip(PENALTIES, (deck.yellow, deck.red), strict=True):
        absent += [penalty] * (count - present.count(penalty))
    return tuple(absent)


# --- Why a move is refused. Nothing is read that the mover cannot see.


def objection(table: Table, move: Any, seat: object) -> Objection | None:
    """What is wrong with a move that a seat sent, or `None`. Its fields may hold anything."""
    mover, form = table.to_move, type(move)
    if mover is None or (seat is not None and as_integer(seat) != mover):
        return core.out_of_turn(seat, mover)
    if table.called is not None and form in (Call, Steal, Pick):
        return _objection_while_picking(table, mover, move)
    if form is Call:
        stat = move.stat
        if isinstance(stat, str) and stat in table.lookups.ranks and table.stacks[mover]:
            return _variants_objection(table, mover, stat) if table.variant else None
        return _wrong_call(table, mover, stat)
    if form is Steal:
        return _objection_to_steal(table, mover, move.penalty, move.target)
    if form is Pick:
        return Objection(Refusal.NO_PICK_DUE, "no round waits for a pick: call a stat first")
    example = f"trumps.Call({quote(table.deck.stats[0].key)})"
    call_or_steal = f"a trumps.Call or a trumps.Steal, such as {example}"
    forms = call_or_steal if table.called is None else "a trumps.Pick"
    return core.not_a_move(move, "Trumps", forms)


def _wrong_call(table: Table, mover: int, stat: object) -> Objection:
    if not table.stacks[mover]:
        problem = f"seat {mover} has no stack, so it must play its {table.held[mover][0]} card"
        return Objection(Refusal.MUST_STEAL, problem)
    advice = f"call one of {listing(call.stat for call in _calls_allowed(table, mover))}"
    return Objection(Refusal.NO_SUCH_STAT, f"the deck has no stat {quote(stat)}: {advice}")


def _variants_objection(table: Table, mover: int, stat: str) -> Objection | None:
    allowed = [call.stat for call in _calls_allowed(table, mover)]
    if stat in allowed:
        return None
    return decisions.forbidden(table.rules, quote(stat), f"call one of {listing(allowed)}")


def _calls_allowed(table: Table, mover: int) -> tuple[Call, ...]:
    """A variant is not asked in a last stand, where nothing can be called."""
    has_stack = bool(table.stacks[mover])
    return rules.calls_by_variant(table.lookups, table.rules, table.pot) if has_stack else ()


def _objection_to_steal(
    table: Table, mover: int, penalty: object, target: object
) -> Objection | None:
    held, targets = table.held[mover], steal_targets(mover, table.stacks)
    if not isinstance(penalty, str) or penalty not in PENALTIES:
        problem = f"{quote(penalty)} is not a penalty card: those are 'yellow' and 'red'"
        return Objection(Refusal.PENALTY_NOT_HELD, problem)
    if penalty not in held:
        advice = f"it holds {listing(held)}" if held else "it holds none, so call a stat"
        problem = f"seat {mover} holds no {quote(penalty)} card: {advice}"
        return Objection(Refusal.PENALTY_NOT_HELD, problem)
    if type(target) is not int or target not in targets:
        return core.bad_target(target, mover, len(table.stacks), targets)
    return None


def _objection_while_picking(table: Table, mover: int, move: Any) -> Objection | None:
    cards, form = [pick.card for pick in picks(table.stacks[mover])], type(move)
    advice = f"pick one of {listing(cards)}"
    if form is not Pick:
        return Objection(Refusal.MUST_PICK, f"the round waits for seat {mover}: {advice}")
    if not isinstance(move.card, str) or move.card not in cards:
        problem = f"{quote(move.card)} is not a family card in the stack of seat {mover}"
        return Objection(Refusal.NOT_IN_STACK, f"{problem}: {advice}")
    return None
