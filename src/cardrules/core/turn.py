"""What one seat has seen so far, with its conclusions drawn only when somebody asks for them.

Nothing here holds a state, so a bot may be given all of it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from random import Random
from typing import (
    TYPE_CHECKING,
    Any,
    Generic,
    NamedTuple,
    NoReturn,
    Protocol,
    Self,
    TypeAlias,
    TypeVar,
    cast,
    final,
    overload,
)

from cardrules.core import checks
from cardrules.core.dealing import check_rng
from cardrules.core.errors import SetupError
from cardrules.core.game import Game, recall, remember
from cardrules.core.kinds import lacks, owner_of, unknown
from cardrules.core.protocols import Event, KeepsSecretsApart, Move, State, View

if TYPE_CHECKING:
    from cardrules.deduction import Knowledge


# --- What one seat has seen so far, with its conclusions drawn only when somebody asks for them.
# Nothing here holds a state, so a bot may be given all of it.

T = TypeVar("T")

Events: TypeAlias = tuple[Event, ...]


class Sight(NamedTuple):
    """One move's events, and a view after it. That is a spectator's, if a secret goes with it."""

    events: Events
    view: View

    def seen_by(self, seat: int | None, secret: object) -> View:
        """The seat's own view."""
        if secret is None:
            return self.view
        own: View = cast("Any", self.view)._with_secret(seat, secret)
        return own


class _Link(NamedTuple, Generic[T]):
    earlier: _Deferred[T]
    sights: Sequence[Sight]
    secrets: Sequence[object]  # the seat's own, one for each sight


class _Deferred(Generic[T]):
    """A value, or else an earlier one and what has been seen since.

    One assignment swaps the link for the value, which frees the past and is safe among threads.
    """

    __slots__ = ("_held",)

    def __init__(self, held: T | _Link[T]) -> None:
        self._held = held

    def value(self, catch_up: Callable[[T, list[Sight], list[object]], T]) -> T:
        value = self._held = catch_up(*self._unwound())
        return value

    def _unwound(self) -> tuple[T, list[Sight], list[object]]:
        held, links = self._held, []
        while isinstance(held, _Link):
            links.append(held)
            held = held.earlier._held
        links.reverse()
        sights = [sight for link in links for sight in link.sights]
        return held, sights, [secret for link in links for secret in link.secrets]

    def __reduce__(self) -> tuple[object, ...]:
        # Flat, since pickle would follow the links by recursion.
        first, sights, secrets = self._unwound()
        return _Deferred, (_Link(_Deferred(first), sights, secrets) if sights else first,)


class _FirstView(NamedTuple):
    """Stands in for the knowledge until somebody asks for it."""

    view: View


class Witness(NamedTuple):
    view: View
    heard: _Deferred[Events]
    known: _Deferred[Knowledge | _FirstView]

    @classmethod
    def of(cls, view: View, events: Events = (), knowledge: Knowledge | None = None) -> Witness:
        return cls(
            view, _Deferred(events), _Deferred(_FirstView(view) if knowledge is None else knowledge)
        )

    def after(self, sights: Sequence[Sight], secrets: Sequence[object], view: View) -> Witness:
        """Some moves later, at this view."""
        heard, known = _Link(self.heard, sights, secrets), _Link(self.known, sights, secrets)
        return Witness(view, _Deferred(heard), _Deferred(known))

    def events(self) -> Events:
        return self.heard.value(_hear)

    def knowledge(self) -> Knowledge:
        return _as_knowledge(self.known.value(_learn))


def _hear(heard: Events, sights: list[Sight], secrets: list[object]) -> Events:
    return heard + tuple(chain.from_iterable(sight.events for sight in sights))


def _learn(first: Knowledge | _FirstView, sights: list[Sight], secrets: list[object]) -> Knowledge:
    known = _as_knowledge(first)
    for sight, secret in zip(sights, secrets, strict=True):
        view = sight.seen_by(known.view.seat, secret)
        known = known.after(sight.events, view)  # type: ignore[arg-type]  # all are of one game
    return known


def _as_knowledge(first: Knowledge | _FirstView) -> Knowledge:
    return first_knowledge(first.view) if isinstance(first, _FirstView) else first


def first_knowledge(view: View) -> Knowledge:
    kind = owner_of(view)
    if kind is None or not isinstance(view, kind.view):
        raise unknown(view, "deduction starts from state.view(seat)")
    known: Knowledge = (kind.knowledge or lacks(kind, "knowledge=", "deduction"))(view)
    return known


# --- Following a whole game once for all its seats, and giving each only what it saw.


class _Position(NamedTuple):
    """What could be seen after a move of one of our own games, or at its deal."""

    earlier: _AnyPosition | None
    sight: Sight
    secrets: Sequence[object]  # what each seat alone saw

    def seen_by(self, seat: int | None) -> tuple[Sight, object]:
        return self.sight, None if seat is None else self.secrets[seat]


class _OtherPosition(NamedTuple):
    """The same in a game from outside, where only `view` can say what a seat sees."""

    earlier: _AnyPosition | None
    events: Events
    state: State

    def seen_by(self, seat: int | None) -> tuple[Sight, object]:
        return Sight(self.events, self.state.view(seat)), None


_AnyPosition: TypeAlias = _Position | _OtherPosition


class Trail(NamedTuple):
    """All that a game has shown so far. It holds every secret, so a bot gets a `Witness` of it."""

    move_count: int
    state: State
    last: _AnyPosition
    witnesses: Mapping[int | None, tuple[int, Witness]]  # each with the move count that it is at

    @classmethod
    def of(cls, game: Game[State]) -> Trail:
        """Only the moves since a trail was last kept for this game are followed."""
        memo, moves = recall(game)
        trail = memo if isinstance(memo, Trail) else None
        if trail is None:
            trail = Trail(0, game.initial, _position(None, (), game.initial), {})
        for move in moves:
            trail = trail.after(*trail.state.step(move))
        return trail

    def after(self, state: State, events: Events) -> Trail:
        return Trail(
            self.move_count + 1, state, _position(self.last, events, state), self.witnesses
        )

    def with_witness(self, seat: int | None) -> tuple[Trail, Witness]:
        """What a seat has seen up to now, and a trail that will go on from there next time."""
        count, seen = self.witnesses.get(seat, (-1, None))
        sights, secrets, position = [], [], self.last
        for _ in range(self.move_count - count):
            sight, secret = position.seen_by(seat)
            sights.append(sight)
            secrets.append(secret)
            position = position.earlier or position
        if seen is None:
            seen = Witness.of(sights.pop().seen_by(seat, secrets.pop()))
        if sights:
            seen = seen.after(sights[::-1], secrets[::-1], self.state.view(seat))
        return self._replace(witnesses={**self.witnesses, seat: (self.move_count, seen)}), seen


def _position(earlier: _AnyPosition | None, events: Events, state: State) -> _AnyPosition:
    # By its class, since a state that wraps one of ours has its members too, and may hide more.
    if not type(state).__module__.startswith("cardrules."):
        return _OtherPosition(earlier, events, state)
    secrets = cast("KeepsSecretsApart", state)._secrets()
    return _Position(earlier, Sight(events, state.view(None)), secrets)


def witness(game: Game[State], seat: int | None) -> Witness:
    """What a seat has seen of a game."""
    trail, seen = Trail.of(game).with_witness(seat)
    remember(game, trail)
    return seen


# --- What a bot is given when it is to move.

if TYPE_CHECKING:
    import typing_extensions

    from cardrules import quartet, trumps
    from cardrules.deduction import Knowledge, QuartetKnowledge, TrumpsKnowledge

    V = typing_extensions.TypeVar("V", bound=View, covariant=True, default=View)
else:  # `typing` has defaults from Python 3.13 on
    V = TypeVar("V", bound=View, covariant=True)

M = TypeVar("M", bound=Move, covariant=True)


class _Offers(Protocol[M]):
    def legal_moves(self) -> tuple[M, ...]: ...


class _TurnOf(Protocol[M]):
    """A `Turn` seen so that a type checker can tell its view's own type of move."""

    @property
    def view(self) -> _Offers[M]: ...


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
        return self if turn is None else turn._witness.knowledge()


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

    __slots__ = ("_rng", "_witness")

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
        self._witness = Witness.of(view, events, knowledge)
        self._rng = Random() if rng is None else rng

    @property
    def view(self) -> V:
        """What the seat sees now."""
        return cast("V", self._witness.view)

    @property
    def seat(self) -> int:
        """The seat that is to move."""
        return cast("int", self._witness.view.seat)

    @property
    def rng(self) -> Random:
        """The source of chance that makes a game repeatable. It says nothing about the deal."""
        return self._rng

    @property
    def events(self) -> tuple[Event, ...]:
        """Every event so far, oldest first."""
        return self._witness.events()

    knowledge = _KnowledgeProperty()
    """What the seat can deduce from all that it has seen. It is worked out when first used."""

    def legal_moves(self: _TurnOf[M]) -> tuple[M, ...]:
        """The moves to choose from."""
        return self.view.legal_moves()

    if not TYPE_CHECKING:  # a type checker would take any name for a member

        def __getattr__(self, name: str) -> NoReturn:
            raise checks.no_member(self, "a turn", name)

    def __repr__(self) -> str:
        return f"<Turn of seat {self.seat}>"


Bot: TypeAlias = Callable[[Turn[V]], Move]
"""Any function from a turn to one of its legal moves."""


def turn_of(witness: Witness, rng: Random) -> Turn[View]:
    """The turn of a witness that is to move, without `Turn`'s checks."""
    turn: Turn[View] = object.__new__(Turn)
    turn._witness, turn._rng = witness, rng
    return turn
