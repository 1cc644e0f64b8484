"""What all games have in common: outcomes, events, moves and their refusal, states and views."""

from collections.abc import Hashable
from enum import StrEnum
from typing import (
    TYPE_CHECKING,
    Final,
    Literal,
    NamedTuple,
    Protocol,
    Self,
    TypeAlias,
    TypeVar,
    final,
    runtime_checkable,
)

import attrs

from cardrules.core.checks import as_integer, quote
from cardrules.core.deck import Deck
from cardrules.core.errors import IllegalMoveError, Refusal, worded
from cardrules.core.fields import BySeat, KnownToPydantic, Seat, Seats, pydantic_schema

if TYPE_CHECKING:
    from abc import ABCMeta as _ViewMeta

    import typing_extensions
    from mypy_extensions import mypyc_attr as mypyc_attr
else:

    class _ViewMeta(type(Protocol)):
        """In the protocol itself, this would be one more member that every view must have."""

        __get_pydantic_core_schema__ = pydantic_schema

    def mypyc_attr(**options: object) -> object:
        """Options for compiling the rules with mypyc, which plain Python has no use for."""
        return lambda cls: cls


# --- How a game ends, and the events that every game has


class EarlyEnding(StrEnum):
    """Why a game was ended by [`Game.stop`][cardrules.Game.stop]: an outcome's `reason`."""

    STOPPED = "stopped"
    """Time is up."""
    FORFEIT = "forfeit"
    """Some seats resigned, or ran out of time."""


@attrs.frozen
class Outcome(KnownToPydantic):
    """Who won, with what scores, and why.

    Attributes:
        winners: The seats that share the win, ascending.
        scores: The final score of each seat.
        reason: A `trumps.Ending`, a `quartet.Ending`, an `EarlyEnding`, or your game's own.
    """

    winners: Seats
    scores: BySeat[int]
    reason: StrEnum


class Event(KnownToPydantic):
    """The base class of everything that happens at the table. Every seat may see every event."""

    __slots__ = ()


@attrs.frozen
class SeatOut(Event):
    """A seat is out, and will not move again.

    Attributes:
        seat: The seat that is out.
    """

    seat: Seat


@attrs.frozen
class TurnPassed(Event):
    """The turn has passed to another seat. It is a move's last event.

    Attributes:
        seat: The seat that is now to move.
    """

    seat: Seat


@attrs.frozen
class GameOver(Event):
    """The game has ended. It is the last event of all.

    Attributes:
        outcome: Who won, with what scores, and why.
    """

    outcome: Outcome


SeatChange: TypeAlias = Literal["sat", "left", "stood_in", "came_back"]
EarlyEnd: TypeAlias = Literal["resigned", "timed_out", "stopped", "move_limit"]
What: TypeAlias = Literal[SeatChange, "dealt", "undone", EarlyEnd]


@final
@attrs.frozen
class Notice(Event):
    """An event of a room and not of its game. Everyone may see it.

    Attributes:
        what: `"sat"`, `"left"`, `"dealt"`, `"stood_in"`, `"came_back"` or `"undone"`. Or, just
            before a `GameOver`: `"resigned"`, `"timed_out"`, `"stopped"` or `"move_limit"`.
        seat: Whom it is about, if anyone. For `"dealt"` it is the seat that moves first.
        name: That player's name at the time.
    """

    what: What
    seat: Seat | None = None
    name: str | None = None


# --- Moves, and the reasons to refuse one that both games share


class Move(KnownToPydantic):
    """The base class of every move. A move is a value, and `str(move)` is its text form."""

    __slots__ = ()


class Objection(NamedTuple):
    """What is wrong with a move. `is_legal` and `play` both go by it."""

    reason: Refusal
    message: str
    rule: str = ""  # the sentence of a variant that forbids it

    def error(self, move: object) -> IllegalMoveError:
        error = IllegalMoveError(self.message, move, self.reason)
        return worded(error, "refused.house_rule", rule=self.rule) if self.rule else error


def plain_seat(seat: int) -> int:
    """A NumPy integer as a plain one. Anything else stays, for `play` to refuse with a reason."""
    number = as_integer(seat)
    return seat if number is None else number


def exact_seat(seat: int) -> tuple[bool, int]:
    """The key that compares a move's seat. Python has `True == 1`, but `True` is not seat 1."""
    return type(seat) is int, seat


def out_of_turn(seat: object, to_move: int | None) -> Objection:
    """Say why no move at all can come from a seat, or with `None` from anyone."""
    if seat is None:
        return Objection(Refusal.GAME_OVER, "the game is over: deal again for another")
    why = "the game is over" if to_move is None else f"seat {to_move} is to move"
    return Objection(Refusal.NOT_YOUR_TURN, f"it is not the turn of seat {quote(seat)}: {why}")


def bad_target(target: object, mover: int, players: int, targets: tuple[int, ...]) -> Objection:
    """Say why a seat is not among those that the mover may take a card from."""
    advice = choose_seat(targets)
    if type(target) is not int or not 0 <= target < players:
        return Objection(Refusal.NO_SUCH_SEAT, f"there is no seat {quote(target)}: {advice}")
    if target == mover:
        return Objection(Refusal.OWN_SEAT, f"seat {target} is the mover's own: {advice}")
    return Objection(Refusal.TARGET_EMPTY, f"seat {target} has no cards: {advice}")


def choose_seat(targets: tuple[int, ...]) -> str:
    return f"choose seat {' or '.join(map(str, targets))}"


def not_a_move(thing: object, game: str, forms: str) -> Objection:
    """Say that something is no move of a game."""
    # Only the type of an unknown object is named: it might be a state, full of secrets.
    plain = isinstance(thing, Move | str | int | None)
    shown = quote(thing) if plain else f"a {type(thing).__name__!r} object"
    advice = f"play {forms}"
    if callable(thing):
        advice = f"add the brackets that call it, and {advice}"
    elif isinstance(thing, list | tuple):
        advice = "choose one move, such as legal_moves()[0]"
    return Objection(Refusal.NOT_A_MOVE, f"{shown} is not a move of {game}: {advice}")


# --- States and views

PUBLIC: Final = ("deck", "rules", "players", "to_move", "scores", "out", "outcome")


class _Public(Protocol):
    @property
    def deck(self) -> Deck:
        """The deck that the game is played with."""

    @property
    def rules(self) -> Hashable:
        """The house rules."""

    @property
    def players(self) -> int:
        """The number of seats."""

    @property
    def to_move(self) -> int | None:
        """The seat that moves, or `None` once the game is over."""

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's score so far."""

    @property
    def out(self) -> tuple[int, ...]:
        """The seats that are out, ascending."""

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or `None` while it goes on."""


@runtime_checkable
class View(_Public, Protocol, metaclass=_ViewMeta):
    """What one seat, or a spectator, sees of a game. No state can be reached from it."""

    @property
    def seat(self) -> int | None:
        """Whose view it is. `None` is a spectator."""

    def legal_moves(self) -> tuple[Move, ...]:
        """The seat's legal moves, which are none unless it is to move."""


@runtime_checkable
class State(_Public, Protocol):
    """A position in a game, secrets included.

    A state is a value: immutable, hashable, picklable, and equal to any other state with the same
    deck, rules and position. It has no history, no seed and no random generator.
    """

    def legal_moves(self) -> tuple[Move, ...]:
        """The mover's legal moves in a fixed order. There are none just when the game is over."""

    def is_legal(self, move: object, *, seat: int | None = None) -> bool:
        """Whether `play` would accept this. It never raises, whatever it is given."""

    def play(self, move: Move, *, seat: int | None = None) -> Self:
        """The state after a move.

        Args:
            move: The move to play.
            seat: The seat that sent the move. A server passes it, so that nobody moves out of turn.

        Raises:
            IllegalMoveError: The move is not legal, or `seat` is not to move.
        """

    def step(self, move: Move, *, seat: int | None = None) -> tuple[Self, tuple[Event, ...]]:
        """Like `play`, and also give the events, in the order in which they happened."""

    def view(self, seat: int | None) -> View:
        """What a seat sees. `None` gives a spectator's view.

        Raises:
            SetupError: There is no such seat.
        """


def closing_events(before: State, after: State) -> list[SeatOut | TurnPassed | GameOver]:
    """The events that end a move in any game."""
    events: list[SeatOut | TurnPassed | GameOver] = []
    if (out := after.out) and out != before.out:
        were_out = set(before.out)
        events += [SeatOut(seat) for seat in out if seat not in were_out]
    if after.outcome is not None:
        events.append(GameOver(after.outcome))
    elif after.to_move is not None and after.to_move != before.to_move:
        events.append(TurnPassed(after.to_move))
    return events


# --- For type checkers
#
# A `Game` names only its type of state. Matching that against `StateOf[S, V, E]` finds its types
# of view and event too, and `ViewOf[M]` finds a view's type of move.

if TYPE_CHECKING:
    S = typing_extensions.TypeVar("S", bound=State, covariant=True, default=State)
    V = typing_extensions.TypeVar("V", bound=View, covariant=True, default=View)
    E = typing_extensions.TypeVar("E", bound=Event, covariant=True, default=Event)
else:  # `typing` has defaults from Python 3.13 on
    S = TypeVar("S", bound=State, covariant=True)
    V = TypeVar("V", bound=View, covariant=True)
    E = TypeVar("E", bound=Event, covariant=True)
M = TypeVar("M", bound=Move, covariant=True)


class StateOf(State, Protocol[S, V, E]):
    def step(self, move: Move, *, seat: int | None = None) -> tuple[S, tuple[E, ...]]: ...  # type: ignore[override]

    def view(self, seat: int | None) -> V: ...


class ViewOf(View, Protocol[M]):
    def legal_moves(self) -> tuple[M, ...]: ...
