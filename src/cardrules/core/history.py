"""The moves of a game, with a position kept only now and then.

Any other position is found by playing on from the last one that was kept. So a move costs a few
bytes however large the deck is, and games that grew from one game share what they have in common.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final, NamedTuple

from cardrules.core.deck import Deck
from cardrules.core.moves import Move
from cardrules.core.protocols import State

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
