"""A game of taking cards from a row, made from a learner's functions, for lesson 6.

`Position` has what the library asks of any game: the legal moves, what a move does, and a view.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from random import Random

from cardrules import BaseState, BaseView, Deck, Move, Outcome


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
class RowView(BaseView):
    row: tuple[str, ...]


@dataclass(frozen=True)
class Position(BaseState):
    deck: Deck = field(repr=False)
    rules: Rulebook = field(repr=False)
    row: tuple[str, ...]
    scores: tuple[int, ...] = (0, 0)
    turn: int = 0

    @property
    def outcome(self):
        if self.row:
            return None
        winners = tuple(sorted(self.rules.winners(self.scores)))
        return Outcome(winners, self.scores, Ending.ROW_EMPTY)

    def moves(self):
        return map(Take, self.rules.choices)

    def after(self, move):
        code, row = self.rules.take(self.row, move.choice)
        scores = list(self.scores)
        scores[self.turn] += self.rules.points(code)
        return replace(self, row=tuple(row), scores=tuple(scores), turn=1 - self.turn), []

    def seen_by(self, seat):
        return RowView(self.row)
