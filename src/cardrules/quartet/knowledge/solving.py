"""Answers to a puzzle: counted where that is quick enough, and estimated where it is not."""

from random import Random

from cardrules.quartet.knowledge.counting import Count
from cardrules.quartet.knowledge.estimating import estimate
from cardrules.quartet.knowledge.puzzle import Puzzle
from cardrules.quartet.knowledge.searching import search


class Solver:
    """Says where the cards in play are: at a seat, or in the stock, one past the last seat."""

    def __init__(self, puzzle: Puzzle, players: int, most_work: int) -> None:
        self._puzzle, self._players = puzzle, players
        count = Count(puzzle)
        self._count = count if count.takes_at_most(most_work) else None
        self._group_of = {
            code: at for at, group in enumerate(puzzle.groups) for code in group.codes
        }
        self._chances: dict[str, dict[int, float]] = {}

    @property
    def exact(self) -> bool:
        return self._count is not None

    def odds(self, code: str) -> tuple[float, ...]:
        """For each seat, the chance that it holds a card that is in play."""
        puzzle, odds = self._puzzle, [0.0] * (self._players + 1)
        if code in puzzle.shown:
            odds[puzzle.shown[code]] = 1.0
        elif code in puzzle.settled:
            odds[puzzle.owners[puzzle.settled[code]]] = 1.0
        else:
            for place, chance in self._origins(code).items():
                odds[puzzle.owners[place]] += chance
            if odds.count(0) == self._players:  # the sum over one seat's places may be rounded
                odds = [float(chance > 0) for chance in odds]
        return tuple(odds[:-1])

    def deal(self, rng: Random) -> dict[str, int]:
        """Where each card in play is, in a random deal."""
        puzzle = self._puzzle
        origins = self._count.draw(rng) if self._count else search(puzzle, rng)
        hidden = {code: puzzle.owners[place] for code, place in (puzzle.settled | origins).items()}
        return hidden | puzzle.shown

    def _origins(self, code: str) -> dict[int, float]:
        if code not in self._chances:
            if self._count:
                at = self._group_of[code]
                codes = self._puzzle.groups[at].codes
                self._chances.update(zip(codes, self._count.chances(at), strict=True))
            else:
                self._chances = estimate(self._puzzle)
        return self._chances[code]
