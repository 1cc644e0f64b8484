"""`Game`: a first state and the moves played since, with undo and with an early stop."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Self, TypeGuard, TypeVar, cast, final

from cardrules.core import checks
from cardrules.core import protocols as core
from cardrules.core.deck import Deck
from cardrules.core.errors import CardRulesError, IllegalMoveError, Refusal, SetupError
from cardrules.core.fields import FrozenMap, changed, defaults_of
from cardrules.core.protocols import E, Event, Move, Outcome, S, State, StateOf, V, View

if TYPE_CHECKING:
    from cardrules.core.kinds import GameKind
    from cardrules.core.turn import Seen

W = TypeVar("W", bound=View)


class Step(NamedTuple, Generic[E]):
    """One move of a game: who made it, the move, and what came of it."""

    seat: int
    move: Move
    events: tuple[E, ...]


@final
class Game(Generic[S]):
    """A first state and the moves played since. It cannot be changed: `play` gives a new game.

    `play`, `step` and `undo` are as quick late in a game as early on, and games that grew from one
    game share its history. `moves`, `states`, `steps` and `events` go through the whole history
    each time that they are read.

    A game holds every secret, as a state does.
    """

    __slots__ = ("__weakref__", "_history", "_initial", "_seen", "_state", "_stop", "_tags")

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
        self._history = _History(None, 0, state, (), _moves_between_kept_states(state))
        self._stop: _Stop | None = None
        # What each seat had seen when it was last asked. Later games inherit it: see `seen_by`.
        self._seen: Mapping[int | None, Seen] = {}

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
        return self._history.start + len(self._history.moves)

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

    def view(self: Game[StateOf[State, V, Event]], seat: int | None) -> V:
        """What a seat sees now, or for `None` a spectator.

        After a stop the cards lie as they did, and the view has the outcome and no mover.
        """
        view = self._state.view(seat)
        return view if self._stop is None else stopped_view(view, self._stop.outcome)

    def play(self, move: Move, *, seat: int | None = None) -> Game[S]:
        """The game one move on. See [`State.play`][cardrules.State.play]."""
        self._check_not_stopped(move)
        state = self._state.play(move, seat=seat)
        return self._at(state, self._history.followed_by(move, self._state))

    def step(
        self: Game[StateOf[S, View, E]], move: Move, *, seat: int | None = None
    ) -> tuple[Game[S], tuple[E, ...]]:
        """Like `play`, and also give the move's events."""
        self._check_not_stopped(move)
        state, events = self._state.step(move, seat=seat)
        return self._at(state, self._history.followed_by(move, self._state)), events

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
        state, kind = self._state, _kind_of(self._state)
        scores = tuple(kind.final_scores(state) if kind and kind.final_scores else state.scores)
        remaining = [seat for seat in range(players) if seat not in gone]
        best = max(scores[seat] for seat in remaining)
        winners = tuple(seat for seat in remaining if scores[seat] == best)
        reason = core.EarlyEnding.FORFEIT if gone else core.EarlyEnding.STOPPED
        stop = _Stop(Outcome(winners, scores, reason), tuple(sorted(gone)))
        return self._at(self._state, self._history, stop)

    def undo(self) -> Game[S]:
        """The game as it was before the last move, or before it was stopped.

        Raises:
            CardRulesError: No move has been played.
        """
        if self._stop is not None:
            return self._at(self._state, self._history)
        history = self._history if self._history.moves else self._history.earlier
        if history is None:
            raise CardRulesError("there is no move to undo: the game is at its first position")
        state, moves = history.state, history.moves[:-1]
        for move in moves:
            state = state.play(move)
        game = self._at(state, history._replace(moves=moves))
        game._seen = {
            seat: seen for seat, seen in self._seen.items() if seen.move_count <= game.move_count
        }
        return game

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every move so far."""
        return self._history.back_to(0).moves

    @property
    def states(self) -> tuple[S, ...]:
        """Every position so far, the first included."""
        states = [self._initial]
        for move in self.moves:
            states.append(states[-1].play(move))
        return tuple(states)

    @property
    def steps(self: Game[StateOf[State, View, E]]) -> tuple[Step[E], ...]:
        """A `(seat, move, events)` for each move."""
        state: Any = self._initial
        steps = []
        for move in self.moves:
            seat, (state, events) = state.to_move, state.step(move)
            steps.append(Step(seat, move, events))
        return tuple(steps)

    @property
    def events(self: Game[StateOf[State, View, E]]) -> tuple[E, ...]:
        """The events of every move, in one flat tuple. After a stop, its `GameOver` is the last."""
        events: list[Event] = [event for step in self.steps for event in step.events]
        if self._stop is not None:
            events.append(core.GameOver(self._stop.outcome))
        return cast("tuple[E, ...]", tuple(events))

    @property
    def opening(self: Game[StateOf[State, View, E]]) -> tuple[E, ...]:
        """What the deal did: the quartets laid and the penalty cards turned up before any move.

        These events are not part of `events`. They are read off the first position, so in a game
        that began from a chosen one they are all that lay face up there.
        """
        kind = _kind_of(self._initial)
        events = kind.opening(self._initial) if kind and kind.opening else ()
        return cast("tuple[E, ...]", tuple(events))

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
        # Flat, since pickle would follow the history's links by recursion.
        forfeit = None if self._stop is None else self._stop.forfeit
        return _unpickled, (self.initial, self.tags, self.moves, forfeit)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def _summary(self) -> tuple[object, ...]:
        return self.move_count, self.initial, self.state, self.tags, self._stop

    def _check_not_stopped(self, move: Move) -> None:
        if self._stop is not None:
            message = "the game was stopped: undo() takes that back"
            raise IllegalMoveError(message, move, Refusal.GAME_OVER)

    def _at(self, state: State, history: _History, stop: _Stop | None = None) -> Game[Any]:
        """This game at another position."""
        game: Game[Any] = object.__new__(Game)  # `__init__` would check the state and tags again
        game._initial, game._tags, game._seen = self._initial, self._tags, self._seen
        game._state, game._history, game._stop = state, history, stop
        return game


def _kind_of(state: State) -> GameKind | None:
    from cardrules.core.kinds import owner_of  # here, since the table of kinds imports this module

    return owner_of(state)


def _unpickled(
    initial: State, tags: Mapping[str, str], moves: Iterable[Move], forfeit: Iterable[int] | None
) -> Game[State]:
    game = Game(initial, tags)
    for move in moves:
        game = game.play(move)
    return game if forfeit is None else game.stop(forfeit)


# --- The history


class _History(NamedTuple):
    """The moves of a game, with a state kept only now and then, since a state may be large.

    Any other state is found by playing on from the last one that was kept. After 35 moves, with a
    limit of 16, the history has three links:

        state 0 and 16 moves  <-  state 16 and 16 moves  <-  state 32 and 3 moves
    """

    earlier: _History | None
    start: int  # how many moves led to `state`
    state: State
    moves: tuple[Move, ...]  # those played from `state`
    limit: int  # the most moves in one link

    def followed_by(self, move: Move, played_on: State) -> _History:
        earlier, start, state, moves, limit = self
        if len(moves) < limit:
            return _History(earlier, start, state, (*moves, move), limit)
        return _History(self, start + limit, played_on, (move,), limit)

    def back_to(self, move_count: int) -> _History:
        """One long link, from the last state that was kept at or before that move count."""
        links = [self]
        while links[-1].start > move_count and links[-1].earlier is not None:
            links.append(links[-1].earlier)
        moves = tuple(move for link in reversed(links) for move in link.moves)
        return links[-1]._replace(moves=moves)


def _moves_between_kept_states(state: State) -> int:
    """A larger deck makes a larger state, so fewer are kept."""
    deck = state.deck
    cards = len(deck) + deck.yellow + deck.red if isinstance(deck, Deck) else 0
    return max(16, cards // 16)


def replay(game: Game[State], since: int) -> Iterator[tuple[State, tuple[Event, ...]]]:
    """The state after each move and its events, leaving out the first `since` moves."""
    history = game._history.back_to(since)
    state, left_out = history.state, since - history.start
    for move in history.moves[:left_out]:
        state = state.play(move)
    for move in history.moves[left_out:]:
        state, events = state.step(move)
        yield state, events


# --- A stopped game


class _Stop(NamedTuple):
    outcome: Outcome
    forfeit: tuple[int, ...]


def was_stopped(game: Game[State]) -> bool:
    return game._stop is not None


def is_stop(outcome: Outcome | None) -> TypeGuard[Outcome]:
    return outcome is not None and isinstance(outcome.reason, core.EarlyEnding)


def stopped_view(view: W, outcome: Outcome) -> W:
    """The same cards, with the outcome and its scores, and with no mover and no legal moves.

    That is a copy with three fields changed. A game from outside may have a view that cannot be
    copied so, or whose copy still offers moves, and such a view gets an `Overlay`.
    """
    with suppress(TypeError, ValueError):
        copy: W = changed(view, to_move=None, scores=outcome.scores, outcome=outcome)
        if not copy.legal_moves():
            return copy
    return cast("W", _overlay_class(type(view))(view, outcome))


class Overlay:
    """Shows the end of a stopped game, and takes every other member from the view beneath."""

    def __init__(self, view: View, outcome: Outcome) -> None:
        ended = {"to_move": None, "scores": outcome.scores, "outcome": outcome}
        vars(self).update(ended, legal_moves=lambda: (), _beneath=view)

    def __getattribute__(self, name: str) -> Any:
        if name.startswith("__"):
            return object.__getattribute__(self, name)
        own = vars(self)
        return own[name] if name in own else getattr(own["_beneath"], name)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and _compared(self) == _compared(other)

    def __hash__(self) -> int:
        return hash(_compared(self))

    def __reduce__(self) -> tuple[object, ...]:
        return stopped_view, (self._beneath, self.outcome)


def _compared(overlay: Overlay) -> tuple[object, ...]:
    """The fields as the overlay shows them, since the mover beneath is lost when a view is sent."""
    names = defaults_of(type(overlay._beneath)) or ["_beneath"]
    return overlay.outcome, *(getattr(overlay, name) for name in names)


@cache
def _overlay_class(view_class: type) -> type:
    """An overlay inherits from the view's class, so that it is still a view of that game."""
    return type(view_class.__name__, (Overlay, view_class), {})
