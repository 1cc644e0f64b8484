"""`Turn`: what a bot is given when it is to move, and the seat's past that stands behind it.

Neither a `Turn` nor a `Seen` holds a state or another seat's view, so a bot may be given all of it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import chain
from random import Random
from typing import TYPE_CHECKING, Any, Generic, NoReturn, Self, TypeAlias, cast, final, overload

from cardrules.core import checks
from cardrules.core.dealing import check_rng
from cardrules.core.errors import SetupError
from cardrules.core.game import Game, replay
from cardrules.core.kinds import lacks, owner_of, unknown
from cardrules.core.protocols import Event, M, Move, State, V, View, ViewOf

if TYPE_CHECKING:
    from cardrules import quartet, trumps
    from cardrules.deduction import Knowledge, QuartetKnowledge, TrumpsKnowledge


class _KnowledgeProperty:
    """A property whose type follows the turn's view, which `@property` cannot express."""

    @overload
    def __get__(self, turn: None, owner: type) -> Self: ...
    @overload
    def __get__(self, turn: Turn[trumps.View], owner: type) -> TrumpsKnowledge: ...
    @overload
    def __get__(self, turn: Turn[quartet.View], owner: type) -> QuartetKnowledge: ...
    @overload
    def __get__(self, turn: Turn[View], owner: type) -> Knowledge: ...
    def __get__(self, turn: Turn[View] | None, owner: type) -> Self | Knowledge:
        return self if turn is None else turn._seen.knowledge()


@final
class Turn(Generic[V]):
    """All that the seat to move may know. No state can be reached from it.

    `choose`, `play_out` and `simulate` make turns. Make one yourself in a test, or on a client that
    gets only views and events.

    Args:
        view: The view of the seat that is to move.
        rng: The bot's source of chance. It defaults to a new, unseeded one.
        events: Every event so far. The built-in bots remember by them, and in Trumps the expert
            needs them to end a very long game.
        knowledge: What the seat has deduced up to this view. It defaults to what the view shows.

    Raises:
        SetupError: The view's seat is not to move, the knowledge ends at another view, or
            `events` holds what is not an event.
    """

    __slots__ = ("_rng", "_seen")

    def __init__(
        self,
        view: V,
        *,
        rng: Random | None = None,
        events: Iterable[Event] = (),
        knowledge: Knowledge | None = None,
    ) -> None:
        if not isinstance(view, View):
            raise SetupError(f"a Turn needs state.view(seat), not a {type(view).__name__!r} object")
        if view.seat is None or view.seat != view.to_move:
            who = "a spectator" if view.seat is None else f"seat {view.seat}"
            now = "the game is over" if view.to_move is None else f"seat {view.to_move} is to move"
            raise SetupError(f"a Turn needs the mover's view, but this is {who}'s and {now}")
        if knowledge is not None and getattr(knowledge, "view", None) != view:
            raise SetupError(
                "the knowledge is not of this view: call its after(events, view) first"
            )
        if rng is not None:
            check_rng(rng)
        events = checks.sequence(events, "events")
        for index, event in enumerate(events):
            if not isinstance(event, Event):
                raise SetupError(
                    f"events[{index}] is a {type(event).__name__!r} object, not an event: pass one "
                    f"flat list, and read those that came as JSON with from_data(data, Event)"
                )
        self._seen = Seen(view, events, knowledge)
        self._rng = Random() if rng is None else rng

    @property
    def view(self) -> V:
        """What the seat sees now."""
        return cast("V", self._seen.view)

    @property
    def seat(self) -> int:
        """The seat that is to move."""
        return cast("int", self._seen.view.seat)

    @property
    def rng(self) -> Random:
        """The source of chance that makes a game repeatable. It says nothing about the deal."""
        return self._rng

    @property
    def events(self) -> tuple[Event, ...]:
        """Every event so far, oldest first."""
        return self._seen.events()

    knowledge = _KnowledgeProperty()
    """What the seat can deduce from all that it has seen. It is worked out when first used."""

    def legal_moves(self: Turn[ViewOf[M]]) -> tuple[M, ...]:
        """The moves to choose from."""
        return self.view.legal_moves()

    if not TYPE_CHECKING:  # a type checker would take any name for a member

        def __getattr__(self, name: str) -> NoReturn:
            raise checks.no_member(self, "a turn", name)

    def __repr__(self) -> str:
        return f"<Turn of seat {self.seat}>"


Bot: TypeAlias = Callable[[Turn[V]], Move]
"""Any function from a turn to one of its legal moves."""


def turn_of(seen: Seen, rng: Random) -> Turn[View]:
    """The turn of a seat that is known to be the mover, without `Turn`'s checks."""
    turn: Turn[View] = object.__new__(Turn)
    turn._seen, turn._rng = seen, rng
    return turn


# --- What one seat has seen so far


class Seen:
    """One seat's view after each move, and the events of each move.

    A move adds one link to each of two chains. A chain is folded into a single link when it is
    read, so each move is worked through once, and only for a seat that asks:

        _heard:  the events so far     <-  a move's events           <-  ...
        _known:  the knowledge so far  <-  its events and the view   <-  ...

    A link is a list, `[earlier link or None, item]`. It is folded in place, so that every later
    `Seen` gains by it too, and in one assignment, so that threads can share it.
    """

    __slots__ = ("_heard", "_known", "move_count", "view")

    def __init__(
        self, view: View, events: tuple[Event, ...] = (), knowledge: Knowledge | None = None
    ) -> None:
        self.view = view
        self.move_count = 0
        self._heard: list[Any] = [None, events]
        self._known: list[Any] = [None, (knowledge, view)]

    def after(self, events: tuple[Event, ...], view: View) -> Seen:
        """What the seat has seen one move later."""
        later = object.__new__(Seen)
        later.view, later.move_count = view, self.move_count + 1
        later._heard, later._known = [self._heard, events], [self._known, (events, view)]
        return later

    def events_with(self, view: View) -> Seen:
        """The same events, for a seat that remembers no view but this one."""
        seen = Seen(view)
        seen._heard = self._heard
        return seen

    def events(self) -> tuple[Event, ...]:
        earlier, *moves = _items(self._heard)
        events: tuple[Event, ...] = earlier + tuple(chain.from_iterable(moves))
        self._heard[:] = None, events
        return events

    def knowledge(self) -> Knowledge:
        (known, first_view), *moves = _items(self._known)
        if known is None:
            known = first_knowledge(first_view)
        for events, view in moves:
            known = known.after(events, view)
        self._known[:] = None, (known, self.view)
        return cast("Knowledge", known)

    def __getstate__(self) -> tuple[View, int, tuple[Event, ...], list[Any]]:
        # Flat, since pickle would follow the links by recursion.
        return self.view, self.move_count, self.events(), _items(self._known)

    def __setstate__(self, state: tuple[View, int, tuple[Event, ...], list[Any]]) -> None:
        self.view, self.move_count, events, (first, *moves) = state
        self._heard, self._known = [None, events], [None, first]
        for move in moves:
            self._known = [self._known, move]


def _items(link: list[Any] | None) -> list[Any]:
    """The items of a chain, oldest first."""
    items = []
    while link is not None:
        link, item = link
        items.append(item)
    return items[::-1]


def first_knowledge(view: View) -> Knowledge:
    kind = owner_of(view)
    if kind is None or not isinstance(view, kind.view):
        raise unknown(view, "deduction starts from state.view(seat)")
    known: Knowledge = (kind.knowledge or lacks(kind, "knowledge=", "deduction"))(view)
    return known


# --- Following a game


def seen_by(game: Game[State], seat: int | None) -> Seen:
    """What a seat has seen of a game. The game keeps it, so next time only new moves are played."""
    seen = game._seen.get(seat) or Seen(game.initial.view(seat))
    if seen.move_count < game.move_count:
        for state, events in replay(game, since=seen.move_count):
            seen = seen.after(events, state.view(seat))
    if seen is not game._seen.get(seat):
        game._seen = {**game._seen, seat: seen}
    return seen


def play_and_show(game: Game[State], move: Move) -> Game[State]:
    """Play a move, and show it to the seats that follow the game, so that they need no replay."""
    if not game._seen:
        return game.play(move)
    later, events = game.step(move)
    state, out, seen_now = later.state, later.state.out, dict(game._seen)
    up_to_date = [seat for seat, seen in seen_now.items() if seen.move_count == game.move_count]
    following = [seat for seat in up_to_date if seat not in out]
    for seat in following:
        seen_now[seat] = seen_now[seat].after(events, state.view(seat))
        seen_now[seat]._heard = seen_now[following[0]]._heard  # all have heard the same
    later._seen = seen_now if state.outcome is None else {}  # finished games are often kept
    return later
