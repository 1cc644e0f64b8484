"""A game of taking cards from a row, made from a learner's functions, for lesson 6.

`Position` has the members that the library asks of any game's state. Nothing is hidden, so a view
is the same position with a seat.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from random import Random

from cardrules import Deck, IllegalMoveError, Move, Outcome, Refusal


class Ending(StrEnum):
    ROW_EMPTY = "row_empty"


@dataclass(frozen=True)
class Take(Move):
    choice: str

    def __str__(self):
        return f"take {self.choice}"


@dataclass(frozen=True, eq=False)
class Rulebook:
    deck: Deck
    choices: Sequence[str]
    take: Callable  # (row, choice) gives the code of a card, and the row that is left
    points: Callable  # (code) gives what a card is worth
    winners: Callable  # (scores) gives the seats that win
    length: int = 8

    def deal(self, seed):
        row = Random(seed).sample([card.code for card in self.deck], self.length)
        return Position(self.deck, self, tuple(row))


@dataclass(frozen=True)
class Position:
    deck: Deck = field(repr=False)
    rules: Rulebook = field(repr=False)
    row: tuple[str, ...]
    scores: tuple[int, ...] = (0, 0)
    due: int = 0
    seat: int | None = None
    players = 2
    out = ()

    @property
    def to_move(self):
        return self.due if self.row else None

    @property
    def outcome(self):
        if self.row:
            return None
        return Outcome(
            tuple(sorted(self.rules.winners(self.scores))), self.scores, Ending.ROW_EMPTY
        )

    def view(self, seat):
        return replace(self, seat=seat)

    def legal_moves(self):
        return tuple(map(Take, self.rules.choices)) if self.row else ()

    def is_legal(self, move, *, seat=None):
        return move in self.legal_moves() and seat in (None, self.to_move)

    def play(self, move, *, seat=None):
        if not self.is_legal(move, seat=seat):
            problem = f"{move!r} cannot be played now: choose one of legal_moves()"
            raise IllegalMoveError(problem, move, Refusal.NOT_A_MOVE)
        code, row = self.rules.take(self.row, move.choice)
        scores = list(self.scores)
        scores[self.due] += self.rules.points(code)
        return replace(self, row=tuple(row), scores=tuple(scores), due=1 - self.due)

    def step(self, move, *, seat=None):
        return self.play(move, seat=seat), ()
