"""What every game needs and no author should have to write: `BaseState` and `BaseView`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from dataclasses import MISSING, dataclass, field, replace
from enum import StrEnum
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, cast

from cardrules.core import checks
from cardrules.core import protocols as core
from cardrules.core.deck import Deck
from cardrules.core.errors import Refusal
from cardrules.core.fields import KnownToPydantic
from cardrules.core.protocols import Event, Move, Objection, Outcome
from cardrules.core.seats import leaders

_FILLED_IN: Any = None  # by `BaseState.view`


@dataclass(frozen=True, kw_only=True)
class BaseView(KnownToPydantic):
    """The members of a [`View`][cardrules.View], for the view of a game of your own.

    Your view is a frozen dataclass that inherits from this, with a field for each further thing
    that a seat sees. [`BaseState.view`][cardrules.BaseState] fills in the rest.
    """

    seat: int | None = _FILLED_IN
    deck: Deck = field(default=_FILLED_IN, repr=False)
    rules: Hashable = field(default=_FILLED_IN, repr=False)
    players: int = _FILLED_IN
    to_move: int | None = _FILLED_IN
    scores: tuple[int, ...] = _FILLED_IN
    out: tuple[int, ...] = _FILLED_IN
    outcome: Outcome | None = _FILLED_IN
    _legal_moves: tuple[Move, ...] = field(default=(), repr=False, compare=False)

    def legal_moves(self) -> tuple[Move, ...]:
        """The seat's legal moves, which are none unless it is to move."""
        return () if self.to_move is None else self._legal_moves


if TYPE_CHECKING:
    import typing_extensions

    V = typing_extensions.TypeVar("V", bound=BaseView, default=BaseView)
    _replaceable = property
else:
    V = TypeVar("V", bound=BaseView)

    class _replaceable:
        """A property that a field can replace. A dataclass would take a plain one for a default."""

        def __init__(self, getter: Callable[[object], object]) -> None:
            self._getter = getter

        def __get__(self, state: object, owner: type) -> object:
            return MISSING if state is None else self._getter(state)


class BaseState(KnownToPydantic, ABC, Generic[V]):
    """A [`State`][cardrules.State] for a game of your own, which checks every move and seat.

    Your state is a frozen dataclass that inherits from this. It has the three methods below, and
    three members: its `deck`, the seat whose `turn` it is, and each seat's `scores`.
    It may also have its own `rules`, `out` and `outcome`. By default it has no house rules, no seat
    is ever out, and the game ends when there are no `moves`, with a win for the highest score.
    """

    __slots__ = ()

    # With these types, a type checker takes a frozen field or a property for each.
    deck: Any
    turn: Any
    scores: Any
    _Ending: Any
    rules: Any = _replaceable(lambda state: None)

    def __init_subclass__(cls, **options: object) -> None:
        super().__init_subclass__(**options)
        # An outcome is known to be of a game by the class of its reason, so each game gets its own.
        place = {"module": cls.__module__, "qualname": f"{cls.__qualname__}._Ending"}
        cls._Ending = cast("Any", StrEnum)("_Ending", {"FINISHED": "finished"}, **place)

    @abstractmethod
    def moves(self) -> Iterable[Move]:
        """The moves that the seat whose turn it is may make, always in the same order."""

    @abstractmethod
    def after(self, move: Any) -> tuple[Self, Iterable[Event]]:
        """The state after one of `moves()`, and the game's own events, which everyone sees."""

    @abstractmethod
    def seen_by(self, seat: int | None) -> V:
        """A view with your own fields, for a seat at this table or for a spectator, `None`."""

    @_replaceable
    def out(self) -> tuple[int, ...]:
        return ()

    @_replaceable
    def outcome(self) -> Outcome | None:
        if any(True for _ in self.moves()):
            return None
        return Outcome(leaders(self.scores), self.scores, self._Ending.FINISHED)

    @_replaceable
    def players(self) -> int:
        return len(self.scores)

    @_replaceable
    def to_move(self) -> int | None:
        return int(self.turn) if self.outcome is None else None

    def legal_moves(self) -> tuple[Move, ...]:
        return tuple(dict.fromkeys(self.moves())) if self.outcome is None else ()

    def is_legal(self, move: object, *, seat: int | None = None) -> bool:
        return isinstance(self._checked(move, seat), Move)

    def play(self, move: Move, *, seat: int | None = None) -> Self:
        return self.step(move, seat=seat)[0]

    def step(self, move: Move, *, seat: int | None = None) -> tuple[Self, tuple[Event, ...]]:
        if isinstance(checked := self._checked(move, seat), Objection):
            raise checked.error(move)
        match self.after(checked):
            case state, Iterable() as events:
                return state, (*events, *core.closing_events(self, state))
        raise TypeError(f"{type(self).__name__}.after must return a state and a list of events")

    def view(self, seat: int | None) -> V:
        viewer = None if seat is None else checks.viewer(seat, self.players)
        public = {name: getattr(self, name) for name in core.PUBLIC}
        moves = self.legal_moves() if viewer == self.to_move else ()
        return replace(self.seen_by(viewer), seat=viewer, _legal_moves=moves, **public)

    def _checked(self, move: object, seat: object) -> Move | Objection:
        """The game's own move that equals this one, so that `after` meets no `True` for a 1."""
        mover = self.to_move
        if mover is None or (seat is not None and checks.as_integer(seat) != mover):
            return core.out_of_turn(seat, mover)
        legal = {each: each for each in self.legal_moves()}
        with suppress(KeyError, TypeError):  # the latter, if a field holds a list
            return legal[move]  # type: ignore[index]
        options = f"one of {checks.listing(legal, 8)}"
        if not isinstance(move, Move):
            return core.not_a_move(move, "this game", options)
        problem = f"{checks.quote(move)} is not allowed now: play {options}"
        return Objection(Refusal.NOT_ALLOWED, problem)
