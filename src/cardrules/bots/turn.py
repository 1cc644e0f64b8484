"""What a bot is given when it is to move."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from random import Random
from typing import (
    TYPE_CHECKING,
    Generic,
    NoReturn,
    Protocol,
    Self,
    TypeAlias,
    cast,
    final,
    overload,
)

from cardrules.core import checks
from cardrules.core.chance import check_rng
from cardrules.core.errors import SetupError
from cardrules.core.events import Event
from cardrules.core.moves import Move
from cardrules.core.protocols import View
from cardrules.deduction.witness import Witness

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    from cardrules import quartet, trumps
    from cardrules.deduction import Knowledge, QuartetKnowledge, TrumpsKnowledge

    V = TypeVar("V", bound=View, covariant=True, default=View)
else:  # `typing` has defaults from Python 3.13 on
    from typing import TypeVar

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
