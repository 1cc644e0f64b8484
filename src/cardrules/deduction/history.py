"""Following a whole game once for all its seats, and giving each only what it saw."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias, cast

from cardrules.core.game import Game, recall, remember
from cardrules.core.protocols import KeepsSecretsApart, State
from cardrules.deduction.witness import Events, Sight, Witness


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
