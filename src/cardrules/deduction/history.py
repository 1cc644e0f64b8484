"""Following a whole game as one seat saw it."""

import weakref
from threading import Lock
from typing import Final

from cardrules.core.game import Game, last_move
from cardrules.core.protocols import State
from cardrules.deduction.witness import Witness

_MOST_REMEMBERED: Final = 1024


class _Recent:
    """The witnesses of the games last asked about, so that a later move need not start afresh.

    A game is known by its identity, because comparing two takes as long as following one.
    """

    def __init__(self) -> None:
        self._lock = Lock()
        self._kept: dict[tuple[int, int | None], tuple[weakref.ref[Game[State]], Witness]] = {}

    def get(self, game: Game[State], seat: int | None) -> Witness | None:
        kept = self._kept.get((id(game), seat))
        return kept[1] if kept and kept[0]() is game else None

    def put(self, game: Game[State], seat: int | None, witness: Witness) -> None:
        key = id(game), seat
        with self._lock:
            # It goes when the game does. That can happen inside this lock, so it takes none.
            self._kept[key] = weakref.ref(game, lambda _: self._kept.pop(key, None)), witness
            if len(self._kept) > _MOST_REMEMBERED:
                for oldest in list(self._kept.copy())[: _MOST_REMEMBERED // 2]:
                    self._kept.pop(oldest, None)


recent: Final = _Recent()


def witness(game: Game[State], seat: int | None) -> Witness:
    """What a seat has seen of a game. Only the moves since it was last asked for are followed."""
    moves, earlier = [], game
    while (seen := recent.get(earlier, seat)) is None and earlier.move_count:
        moves.append(last_move(earlier))
        earlier = earlier.undo()
    state = earlier.state
    if seen is None:
        seen = Witness.of(state.view(seat))
    for move in reversed(moves):
        state, events = state.step(move)
        seen = seen.after(events, state.view(seat))
    recent.put(game, seat, seen)
    return seen
