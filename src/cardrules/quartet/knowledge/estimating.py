"""Estimated odds, for a puzzle with too many deals to count.

Each card has a weight for each of its origins. In turns, the places are scaled so that each
expects as many cards as it has room for, and each clause pulls a card towards its places by as
much as the clause's other cards are likely to fail it (belief propagation).
"""

from collections.abc import Sequence
from functools import reduce
from math import prod
from operator import mul, or_, truediv
from typing import Final

from cardrules.quartet.knowledge.family import Contradiction, members
from cardrules.quartet.knowledge.puzzle import Puzzle

_ROUNDS: Final = 16
_SLIGHT: Final = 0.02  # a clause that is less likely than this to fail is left out
_LEAST: Final = 1e-4  # keeps an estimate from 0 and 1, which mean certainty


def estimate(puzzle: Puzzle) -> dict[str, dict[int, float]]:
    """For each open card, the chance of each of its origins."""
    codes, origins, clauses = puzzle.flat()
    places = [place for place, room in enumerate(puzzle.room) if room]
    room = [puzzle.room[place] for place in places]
    column = {place: at for at, place in enumerate(places)}
    if reduce(or_, origins).bit_count() < len(places):
        raise Contradiction
    beliefs = [_Belief([float(origin >> place & 1) for place in places]) for origin in origins]
    for belief in beliefs:
        belief.scale(room)

    pulls = []
    for cards, wanted in clauses:
        # A clause names one seat's places or all but those: the shorter list is the one to visit.
        inside = 2 * wanted.bit_count() <= len(places)
        listed = wanted if inside else ~wanted
        columns = [[column[place] for place in members(origins[card] & listed)] for card in cards]
        pull = _Pull([beliefs[card] for card in cards], columns, inside)
        if prod(pull.failures()) > _SLIGHT:
            pulls.append(pull)

    for _ in range(_ROUNDS):
        for pull in pulls:
            pull.update()
        expected = map(sum, zip(*[belief.chances() for belief in beliefs], strict=True))
        factors = list(map(truediv, room, expected))
        for belief in beliefs:
            belief.scale(factors)

    estimates = {}
    for code, origin, belief in zip(codes, origins, beliefs, strict=True):
        chances, floor = belief.chances(), _LEAST / origin.bit_count()
        estimates[code] = {p: chances[column[p]] * (1 - _LEAST) + floor for p in members(origin)}
    return estimates


class _Belief:
    """A card's weight in each place, and the sum of those weights."""

    def __init__(self, weights: list[float]) -> None:
        self.weights, self.total = weights, sum(weights)

    def chances(self) -> list[float]:
        total = sum(self.weights)
        return [weight / total for weight in self.weights]

    def scale(self, factors: Sequence[float]) -> None:
        self.weights = list(map(mul, self.chances(), factors))
        self.total = sum(self.weights)

    def scale_some(self, columns: Sequence[int], factor: float) -> None:
        for at in columns:
            self.weights[at] *= factor
        self.total = sum(self.weights)


class _Pull:
    """A clause, and the factor by which it has raised each of its cards' weights in its places."""

    def __init__(self, beliefs: list[_Belief], columns: list[list[int]], inside: bool) -> None:
        self._cards = list(zip(beliefs, columns, strict=True))
        self._factors, self._inside = [1.0] * len(beliefs), inside

    def failures(self) -> list[float]:
        """For each card, the chance that it would not fulfil the clause without this pull."""
        failures = []
        for (belief, columns), factor in zip(self._cards, self._factors, strict=True):
            listed = min(sum(map(belief.weights.__getitem__, columns)) / belief.total, 1.0)
            meets = listed if self._inside else 1 - listed
            failures.append(max((1 - meets) / (1 - meets + meets / factor), _LEAST))
        return failures

    def update(self) -> None:
        failures = self.failures()
        all_fail = prod(failures)
        for card, (belief, columns) in enumerate(self._cards):
            factor = 1 / max(1 - all_fail / failures[card], _LEAST)
            change, self._factors[card] = factor / self._factors[card], factor
            belief.scale_some(columns, change if self._inside else 1 / change)
