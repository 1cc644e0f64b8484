"""What the states and the views of all games have in common."""

from collections.abc import Hashable, Sequence
from typing import Protocol, Self, runtime_checkable

from cardrules.core.deck import Deck
from cardrules.core.events import Event, GameOver, Outcome, SeatOut, TurnPassed
from cardrules.core.moves import Move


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
class View(_Public, Protocol):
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


class KeepsSecretsApart(Protocol):
    """A state that can give what each seat alone sees, without the cost of a view for each.

    A spectator's view then has `_with_secret(seat, secret)`, which gives that seat's view.
    """

    def _secrets(self) -> Sequence[object]: ...


def closing_events(before: State, after: State) -> list[SeatOut | TurnPassed | GameOver]:
    """The events that end a move in either game."""
    events: list[SeatOut | TurnPassed | GameOver] = []
    if (out := after.out) and out != before.out:
        were_out = set(before.out)
        events += [SeatOut(seat) for seat in out if seat not in were_out]
    if after.outcome is not None:
        events.append(GameOver(after.outcome))
    elif after.to_move is not None and after.to_move != before.to_move:
        events.append(TurnPassed(after.to_move))
    return events
