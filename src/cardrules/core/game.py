"""A game from its first position on, with undo and with an early stop."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import (
    TYPE_CHECKING,
    Any,
    Final,
    Generic,
    NamedTuple,
    Protocol,
    Self,
    TypeGuard,
    TypeVar,
    cast,
    final,
)
from weakref import ref

import attrs

from cardrules.core import checks
from cardrules.core.deck import Deck
from cardrules.core.errors import CardRulesError, IllegalMoveError, Refusal, SetupError
from cardrules.core.fields import FrozenMap, defaults_of
from cardrules.core.protocols import EarlyEnding, Event, GameOver, Move, Outcome, State, View

# --- The moves of a game, with a position kept only now and then. Any other position is found by
# playing on from the last one that was kept. So a move costs a few bytes however large the deck
# is, and games that grew from one game share what they have in common.

_SHORTEST: Final = 16  # moves between two kept positions
_CARDS_FOR_A_MOVE: Final = 16  # with a larger deck a position is larger, so fewer are kept


class Stretch(NamedTuple):
    """A position, the moves played from it, and the stretch that led to it."""

    earlier: Stretch | None
    state: State
    moves: tuple[Move, ...]
    room: int  # how many moves it takes before the next stretch begins

    @classmethod
    def first(cls, state: State) -> Stretch:
        deck = state.deck
        cards = len(deck) + deck.yellow + deck.red if isinstance(deck, Deck) else 0
        return cls(None, state, (), max(_SHORTEST, cards // _CARDS_FOR_A_MOVE))

    def followed_by(self, move: Move, played_on: State) -> Stretch:
        earlier, state, moves, room = self
        if len(moves) < room:
            return Stretch(earlier, state, (*moves, move), room)
        return Stretch(self, played_on, (move,), room)

    def last_moves(self, count: int) -> list[Move]:
        """The last so many moves of the game, oldest first."""
        newest_first: list[Move] = []
        stretch: Stretch | None = self
        while stretch is not None and len(newest_first) < count:
            newest_first += reversed(stretch.moves)
            stretch = stretch.earlier
        return newest_first[:count][::-1]

    def shorter(self) -> Iterator[tuple[Stretch, State]]:
        """The history and the position before each move of this stretch, oldest first."""
        state = self.state
        yield self.earlier or self._replace(moves=()), state
        for count, move in enumerate(self.moves[:-1], 1):
            state = state.play(move)
            yield self._replace(moves=self.moves[:count]), state


# --- The view of a game that was stopped, for any game. A state knows of no stop.

W = TypeVar("W", bound=View)


def is_stop(outcome: Outcome | None) -> TypeGuard[Outcome]:
    return outcome is not None and isinstance(outcome.reason, EarlyEnding)


def stopped_view(view: W, outcome: Outcome) -> W:
    """The same cards, with the outcome and its scores, and with no mover and no legal moves."""
    replace: Any = attrs.evolve if attrs.has(type(view)) else dataclasses.replace
    with suppress(TypeError, ValueError):  # one of the three is no field
        changed: W = replace(view, to_move=None, scores=outcome.scores, outcome=outcome)
        if not changed.legal_moves():
            return changed
    return cast("W", _overlay_for(type(view))(view, outcome))


class Overlay:
    """Lies over a view that works out its own mover, as one of a game from outside may.

    It is mixed into the view's class, so that the result is still a view of that game.
    """

    to_move = None
    scores: tuple[int, ...] = ()  # these two hide the properties of the view's class
    outcome: Outcome | None = None
    _beneath: View

    def __init__(self, view: View, outcome: Outcome) -> None:
        vars(self).update(_beneath=view, scores=outcome.scores, outcome=outcome)

    def __getattribute__(self, name: str) -> object:
        if name in _OVERLAID or name.startswith("__"):
            return object.__getattribute__(self, name)
        return getattr(self._beneath, name)

    def legal_moves(self) -> tuple[()]:
        return ()

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and _shown(self) == _shown(other)

    def __hash__(self) -> int:
        return hash(_shown(self))

    def __reduce__(self) -> tuple[object, ...]:
        return stopped_view, (self._beneath, self.outcome)


_OVERLAID: Final = ("to_move", "scores", "outcome", "legal_moves", "_beneath")


def _shown(overlay: Overlay) -> tuple[object, ...]:
    """What counts for equality. A mover beneath does not, since it is lost when a view is sent."""
    names = defaults_of(type(overlay._beneath)) or ["_beneath"]
    return overlay.outcome, *(getattr(overlay, name) for name in names)


@cache
def _overlay_for(cls: type) -> type:
    return type(cls.__name__, (Overlay, cls), {})


# --- A game from its first position on, with undo and with an early stop.

if TYPE_CHECKING:
    import typing_extensions

    S = typing_extensions.TypeVar("S", bound=State, covariant=True, default=State)
    E = typing_extensions.TypeVar("E", bound=Event, covariant=True, default=Event)
else:  # `typing` has defaults from Python 3.13 on
    S = TypeVar("S", bound=State, covariant=True)
    E = TypeVar("E", bound=Event, covariant=True)

V = TypeVar("V", bound=View, covariant=True)


class _Emits(Protocol[E]):
    def step(self, move: Move, *, seat: int | None = None) -> tuple[object, tuple[E, ...]]: ...


class _GameOf(Protocol[S, E]):
    """A `Game` seen so that a type checker can tell its state's own type of event."""

    @property
    def initial(self) -> _Emits[E]: ...

    def undo(self) -> Game[S]: ...


class _Shows(Protocol[V]):
    def view(self, seat: int | None) -> V: ...


class _GameShowing(Protocol[V]):
    """Likewise, for its state's own type of view."""

    @property
    def state(self) -> _Shows[V]: ...


class Step(NamedTuple, Generic[E]):
    """One move of a game: who made it, the move, and what came of it."""

    seat: int
    move: Move
    events: tuple[E, ...]


class _Stop(NamedTuple):
    outcome: Outcome
    forfeit: tuple[int, ...]


class Memo(Protocol):
    """What has been worked out about a game up to some move. Later games inherit it."""

    @property
    def move_count(self) -> int: ...


@final
class Game(Generic[S]):
    """A first state and the moves played since. It cannot be changed: `play` gives a new game.

    `play`, `step` and `undo` are as quick late in a game as early on, and games that grew from one
    game share its history. `moves`, `states`, `steps` and `events` go through the whole history.

    A game holds every secret, as a state does.
    """

    __slots__ = (
        "__weakref__", "_before", "_history", "_initial", "_memo", "_move_count", "_state",
        "_states", "_stop", "_tags",
    )  # fmt: skip

    def __init__(self, state: S, tags: Mapping[str, str] | None = None) -> None:
        # From Python 3.12 on, `isinstance` would miss the members that `__getattr__` gives.
        if lacks := [name for name in dir(State) if name[0] != "_" and not hasattr(state, name)]:
            raise SetupError(
                f"a Game starts from a state, such as trumps.deal(deck), "
                f"not from a {type(state).__name__!r} object, which lacks {', '.join(lacks[:3])}"
            )
        texts = {
            key: checks.text(value, f"tag {checks.quote(key)}", blank=True, error=SetupError)
            for key, value in checks.mapping(tags, "tags", SetupError).items()
        }
        self._initial = self._state = state
        self._tags = FrozenMap(texts)
        self._move_count = 0
        self._history = Stretch.first(state)
        self._stop: _Stop | None = None
        # These three only save work.
        self._before: Callable[[], Game[S] | None] = lambda: (
            None
        )  # what `undo` gives, if it is kept
        self._states: tuple[S, ...] = (state,)  # the first positions, as far as they were asked for
        self._memo: Memo | None = None

    @property
    def initial(self) -> S:
        """The position before the first move."""
        return self._initial

    @property
    def state(self) -> S:
        """The position now."""
        return self._state

    @property
    def move_count(self) -> int:
        """How many moves have been played."""
        return self._move_count

    @property
    def tags(self) -> Mapping[str, str]:
        """Free text that is saved with the game, such as the players' names."""
        return self._tags

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, by the rules or by a stop, or `None` while it goes on."""
        return self._state.outcome if self._stop is None else self._stop.outcome

    @property
    def forfeited(self) -> tuple[int, ...]:
        """The seats that forfeited when the game was stopped, ascending."""
        return () if self._stop is None else self._stop.forfeit

    def view(self: _GameShowing[V], seat: int | None) -> V:
        """What a seat sees now, or for `None` a spectator.

        After a stop the cards lie as they did, and the view has the outcome and no mover.
        """
        view, stop = self.state.view(seat), cast("Game[S]", self)._stop
        return view if stop is None else stopped_view(view, stop.outcome)

    def play(self, move: Move, *, seat: int | None = None) -> Game[S]:
        """The game one move on. See [`State.play`][cardrules.State.play]."""
        if self._stop is not None:
            raise _stopped(move)
        return self._followed_by(move, self._state.play(move, seat=seat))

    def step(
        self: _GameOf[S, E], move: Move, *, seat: int | None = None
    ) -> tuple[Game[S], tuple[E, ...]]:
        """Like `play`, and also give the move's events."""
        game = cast("Game[S]", self)
        if game._stop is not None:
            raise _stopped(move)
        state, events = game._state.step(move, seat=seat)
        return game._followed_by(move, state), cast("tuple[E, ...]", events)

    def stop(self, forfeit: Iterable[int] = ()) -> Game[S]:
        """End the game where it stands. Of the seats that do not forfeit, the highest score wins.

        A stop is part of the game and not of its state, so go by `game.outcome` and `game.view`.

        Args:
            forfeit: The seats that resigned or ran out of time. With none, time is up for all.

        Raises:
            SetupError: The game is over already, there is no such seat, or no seat would remain.
        """
        if self.outcome is not None:
            raise SetupError("the game is over already, so it cannot be stopped")
        players, given = self._state.players, checks.collection(forfeit, "forfeit")
        gone = {checks.seat_number(seat, "each of forfeit", players) for seat in given}
        if len(gone) == players:
            raise SetupError("at least one seat must remain: if time is up for all, call stop()")
        scores = tuple(_from_part("final_scores", self._state, self._state.scores))
        remaining = [seat for seat in range(players) if seat not in gone]
        best = max(scores[seat] for seat in remaining)
        winners = tuple(seat for seat in remaining if scores[seat] == best)
        reason = EarlyEnding.FORFEIT if gone else EarlyEnding.STOPPED
        game = self._at(self._move_count, self._state, self._history)
        game._stop, game._before = (
            _Stop(Outcome(winners, scores, reason), (*sorted(gone),)),
            _kept(self),
        )
        return game

    def undo(self) -> Game[S]:
        """The game as it was before the last move, or before it was stopped.

        Raises:
            CardRulesError: No move has been played.
        """
        if (before := self._before()) is not None:
            return before
        if not self._move_count:
            raise CardRulesError("there is no move to undo: the game is at its first position")
        # The games on the way are kept too, since one undo is often followed by another.
        first = self._move_count - len(self._history.moves)
        for count, (history, state) in enumerate(self._history.shorter(), first):
            game = self._at(count, state, history)
            game._before, before = _kept(before), game
            if len(self._states) > count + 1:
                game._states = self._states[:1]
            if self._memo is not None and self._memo.move_count > count:
                game._memo = None
        return game

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every move so far."""
        return tuple(self._history.last_moves(self._move_count))

    @property
    def states(self) -> tuple[S, ...]:
        """Every position so far, the first included."""
        states = list(self._states)
        if missing := self._history.last_moves(self._move_count + 1 - len(states)):
            for move in missing[:-1]:
                states.append(states[-1].play(move))
            self._states = (*states, self._state)
        return self._states

    @property
    def steps(self: _GameOf[S, E]) -> tuple[Step[E], ...]:
        """A `(seat, move, events)` for each move."""
        game, steps = cast("Game[S]", self), []
        state = game.initial
        for move in game.moves:
            seat, (state, events) = cast("int", state.to_move), state.step(move)
            steps.append(Step(seat, move, cast("tuple[E, ...]", events)))
        return tuple(steps)

    @property
    def events(self: _GameOf[S, E]) -> tuple[E, ...]:
        """The events of every move, in one flat tuple. After a stop, its `GameOver` is the last."""
        game = cast("Game[S]", self)
        events: list[Event] = [event for step in game.steps for event in step.events]
        if game._stop is not None:
            events.append(GameOver(game._stop.outcome))
        return cast("tuple[E, ...]", tuple(events))

    @property
    def opening(self: _GameOf[S, E]) -> tuple[E, ...]:
        """What the deal did: the quartets laid and the penalty cards turned up before any move.

        These events are not part of `events`. They are read off the first position, so in a game
        that began from a chosen one they are all that lay face up there.
        """
        return tuple(_from_part("opening", cast("Game[S]", self).initial, ()))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self is other or (self._summary() == other._summary() and self.moves == other.moves)

    def __hash__(self) -> int:
        return hash(self._summary())

    def __repr__(self) -> str:
        now = "over" if self.state.to_move is None else f"seat {self.state.to_move} to move"
        now = now if self._stop is None else "stopped"
        return f"<Game after {checks.counted(self.move_count, 'move')}: {now}>"

    def __reduce__(self) -> tuple[object, ...]:
        # Flat, since pickle would follow the chain of stretches by recursion.
        forfeit = None if self._stop is None else self._stop.forfeit
        return _replay, (self.initial, self.tags, self.moves, forfeit)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def _summary(self) -> tuple[object, ...]:
        return self.move_count, self.initial, self.state, self.tags, self._stop

    def _followed_by(self, move: Move, state: State) -> Game[S]:
        history = self._history.followed_by(move, self._state)
        return self._at(self._move_count + 1, state, history)

    def _at(self, move_count: int, state: State, history: Stretch) -> Game[S]:
        game: Game[S] = object.__new__(Game)  # `__init__` would check the tags again
        game._initial, game._tags, game._stop = self._initial, self._tags, None
        game._move_count, game._state, game._history = move_count, cast("S", state), history
        game._before, game._states, game._memo = ref(self), self._states, self._memo
        return game


def _kept(game: Game[S] | None) -> Callable[[], Game[S] | None]:
    return lambda: game


def _stopped(move: object) -> IllegalMoveError:
    return IllegalMoveError("the game was stopped: undo() takes that back", move, Refusal.GAME_OVER)


def _from_part(name: str, state: State, otherwise: Iterable[Any]) -> Iterable[Any]:
    """What a part of the state's `GameKind` gives for it, if there is such a part."""
    from cardrules.core.kinds import (
        owner_of,
    )

    kind = owner_of(state)
    return getattr(kind, name)(state) if kind and getattr(kind, name) else otherwise


def was_stopped(game: Game[State]) -> bool:
    return game._stop is not None


def recall(game: Game[State]) -> tuple[Memo | None, list[Move]]:
    """The latest memo that holds for a game, and the moves that have been played since."""
    memo = game._memo
    before = game._before()
    while before is not None and (memo is None or before.move_count > memo.move_count):
        if before._memo is not None and (memo is None or before._memo.move_count > memo.move_count):
            memo = before._memo
        before = before._before()
    return memo, game._history.last_moves(game.move_count - (memo.move_count if memo else 0))


def remember(game: Game[State], memo: Memo) -> None:
    game._memo = memo


def _replay(
    initial: State, tags: Mapping[str, str], moves: Iterable[Move], forfeit: Iterable[int] | None
) -> Game[State]:
    game = Game(initial, tags)
    for move in moves:
        game = game.play(move)
    return game if forfeit is None else game.stop(forfeit)
