"""Exact odds and evenly drawn deals, by counting the deals family by family.

A *tally* says, for each amount of room that may be left in the places, in how many ways some
families can be dealt so as to leave it. It is one long integer with a field for each amount, so
that dealing a card to a place is a shift and a mask for all of them at once. The roomiest place
needs no digit in a field's index: it gets the cards that are left over.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache, reduce
from math import factorial, prod
from operator import add, sub
from random import Random
from typing import Final, TypeAlias

from cardrules.quartet.knowledge.family import Clause, Contradiction, Places, members
from cardrules.quartet.knowledge.puzzle import Puzzle

Tally: TypeAlias = int
Unmet: TypeAlias = int  # one bit for each clause of a family that no card has fulfilled yet
Steps: TypeAlias = dict[Unmet, list[tuple[int, Unmet]]]  # where a card may go, and what that leaves
Ways: TypeAlias = dict[
    tuple[Unmet, int], int
]  # by the unmet clauses and the index of the room used

_MOST_STEPS: Final = 4_000


@lru_cache(maxsize=64)
def _steps(origins: tuple[Places, ...], clauses: tuple[Clause, ...]) -> list[Steps] | None:
    """For each card of a family in turn, the steps that can lead to all its clauses being met."""
    layers: list[Steps] = []
    reached, size = [(1 << len(clauses)) - 1], 0
    for card, origin in enumerate(origins):
        size += len(reached) * origin.bit_count()
        if size > _MOST_STEPS:
            return None
        about = [(1 << at, clause) for at, clause in enumerate(clauses) if card in clause.cards]
        meets = [(p, sum(bit for bit, c in about if c.places >> p & 1)) for p in members(origin)]
        layers.append({unmet: [(p, unmet & ~met) for p, met in meets] for unmet in reached})
        reached = sorted({left for steps in layers[-1].values() for _, left in steps})
    alive = {0}
    for layer in reversed(layers):
        for unmet, steps in list(layer.items()):
            layer[unmet] = [step for step in steps if step[1] in alive]
            if not layer[unmet]:
                del layer[unmet]
        alive = set(layer)
    return layers


class Count:
    """The deals of a puzzle, counted when they are first needed."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._groups, self._room = puzzle.groups, puzzle.room
        self._strides, self._fields = [0] * len(self._room), 1
        for place in sorted(range(len(self._room)), key=self._room.__getitem__)[:-1]:
            self._strides[place] = self._fields
            self._fields *= self._room[place] + 1
        most_ways = factorial(sum(self._room)) // prod(map(factorial, self._room))
        self._width = most_ways.bit_length() // 8 + 1  # of a field, in bytes
        self._tallies: dict[tuple[int, int], Tally] = {}

    def takes_at_most(self, work: int) -> bool:
        """Whether counting for every family is within a limit, in rough nanoseconds."""
        size, rounds = self._fields * self._width, max(len(self._groups) - 1, 0).bit_length()
        if size > work // 100:
            return False
        for group in self._groups:
            layers = _steps(group.origins, group.clauses)
            if layers is None:
                return False
            places, spreads = max(map(int.bit_count, group.origins)), 1
            for card, layer in enumerate(layers):
                steps = [step for onward in layer.values() for step in onward]
                work -= len(set(steps)) * rounds * (size * 2 // 3 + 500)
                work -= len(steps) * min(spreads, self._fields) * 300
                spreads = spreads * (places + card) // (card + 1)
        return work >= 0

    def chances(self, at: int) -> list[dict[int, float]]:
        """For each card of a group, the chance of each origin that it can have."""
        layers, endings = self._layers[at], self._endings(at, self._others(at), 0)
        [(start, total)] = endings[0].items()
        chances, ways = [], {start: 1}
        for layer, ending in zip(layers, endings[1:], strict=True):
            deals: dict[int, int] = defaultdict(int)
            further: Ways = defaultdict(int)
            for (unmet, used), count in ways.items():
                for place, step in self._onward(layer, unmet, used):
                    if step in ending:
                        deals[place] += count * ending[step]
                        further[step] += count
            chances.append({place: count / total for place, count in deals.items()})
            ways = further
        return chances

    def draw(self, rng: Random) -> dict[str, int]:
        """An origin for each open card. Every deal is as likely as any other."""
        deal, used = {}, 0
        for at in reversed(range(len(self._groups))):
            endings = self._endings(at, self._earlier[at], used)
            [(unmet, _)] = endings[0]
            for card, code in enumerate(self._groups[at].codes):
                steps = self._onward(self._layers[at][card], unmet, used)
                total = endings[card][unmet, used]
                weights = [endings[card + 1].get(step, 0) / total for _, step in steps]
                [(deal[code], (unmet, used))] = rng.choices(steps, weights)
        return deal

    @cached_property
    def _layers(self) -> list[list[Steps]]:
        return [_steps(group.origins, group.clauses) or [] for group in self._groups]

    @cached_property
    def _shifts(self) -> list[tuple[int, Tally]]:
        """For each place, the shift that takes a card's room, and the fields that can result."""
        shifts = []
        for room, stride in zip(self._room, self._strides, strict=True):
            run = stride * self._width
            repeats = self._fields // (stride * (room + 1)) if stride and room else 0
            mask = (b"\xff" * (run * room) + bytes(run)) * repeats
            shifts.append((8 * run, int.from_bytes(mask, "little")))
        return shifts

    @cached_property
    def _earlier(self) -> list[Tally]:
        """For each group, the tally of the groups before it."""
        tallies = [self._nothing_dealt()]
        for layers in self._layers[:-1]:
            tallies.append(self._dealt(tallies[-1], layers))
        return tallies

    def _nothing_dealt(self) -> Tally:
        return 1 << (8 * self._width * (self._fields - 1))

    def _others(self, at: int) -> Tally:
        """The tally of every group but one. Halving lets the groups share most of the work."""
        tally, groups = self._nothing_dealt(), range(len(self._groups))
        while len(groups) > 1:
            first, second = groups[: len(groups) // 2], groups[len(groups) // 2 :]
            groups, others = (first, second) if at in first else (second, first)
            if (groups.start, groups.stop) not in self._tallies:
                for other in others:
                    tally = self._dealt(tally, self._layers[other])
                self._tallies[groups.start, groups.stop] = tally
            tally = self._tallies[groups.start, groups.stop]
        return tally

    def _dealt(self, tally: Tally, layers: Sequence[Steps]) -> Tally:
        """The tally with one more family dealt."""
        if not layers[0]:
            raise Contradiction
        tallies = dict.fromkeys(layers[0], tally)
        for layer in layers:
            sources: dict[tuple[int, Unmet], set[Unmet]] = defaultdict(set)
            for unmet, steps in layer.items():
                for step in steps:
                    sources[step].add(unmet)
            before, tallies = tallies, {}
            everything = reduce(add, before.values())
            for (place, left), some in sources.items():
                if 2 * len(some) > len(before):
                    source = reduce(sub, map(before.__getitem__, before.keys() - some), everything)
                else:
                    source = reduce(add, map(before.__getitem__, some))
                shift, mask = self._shifts[place]
                moved = source >> shift & mask if shift else source
                tallies[left] = tallies[left] + moved if left in tallies else moved
        return tallies[0]

    def _onward(self, layer: Steps, unmet: Unmet, used: int) -> list[tuple[int, tuple[Unmet, int]]]:
        """The places that have room for a card, and where each leads."""
        room, strides = self._room, self._strides
        return [
            (place, (left, used + stride))
            for place, left in layer[unmet]
            if not (stride := strides[place]) or (used // stride + 1) % (room[place] + 1)
        ]

    def _endings(self, at: int, others: Tally, used: int) -> list[Ways]:
        """Before each card of a group and after its last, the ways to finish the deal."""
        reached = dict.fromkeys((unmet, used) for unmet in self._layers[at][0])
        paths = []
        for layer in self._layers[at]:
            paths.append({here: [to for _, to in self._onward(layer, *here)] for here in reached})
            reached = dict.fromkeys(to for steps in paths[-1].values() for to in steps)
        width = self._width
        fields = others.to_bytes(self._fields * width, "little")
        ways = {
            (0, index): int.from_bytes(fields[index * width : (index + 1) * width], "little")
            for _, index in reached
        }
        endings = [ways]
        for path in reversed(paths):
            ways = {here: sum(map(ways.__getitem__, steps)) for here, steps in path.items()}
            endings.append(ways)
        if not any(ways.values()):
            raise Contradiction
        return [{here: n for here, n in ways.items() if n} for ways in reversed(endings)]
