"""The search for a fair pack among the rows of a table.

Each family's rows are lined up with the most wanted first, and cut into quartets. The most wanted
quartets make the first pack. Then a card, or a whole quartet, is swapped for one that is wanted
just as much, and the swap is undone if the pack gets less fair. So fairness never costs a picture.

A quartet here is a family of the pack, whatever its size.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import count, product
from math import fsum
from random import Random
from string import ascii_uppercase
from typing import Final, NamedTuple, TypeAlias, TypeVar

import attrs

from cardrules.analysis.balancing import merits_of
from cardrules.analysis.merits import ALIKE_FROM
from cardrules.core import chance
from cardrules.core.card import Card
from cardrules.core.deck import Deck

T = TypeVar("T")

# tests/benchmarks/trimming.py shows what these give.
_SWAPS: Final = 2_000
_VALUES_WEIGHED: Final = _SWAPS * 32 * 6  # a larger pack gets fewer swaps, and no more time
_FEW_TIES: Final = 0.08  # well under the report's limit, since it is only a guess at real play
_STEEPNESS: Final = 10  # 0.1 too much correlation, or chance of a tie, weighs as much as a flaw
_REPEATED_NAME: Final = 0.25  # of a flaw

_KEPT, _SUPER_TRUMP, _ORDINARY = range(3)

Families: TypeAlias = Mapping[str, Sequence[str]]  # the table's codes, by the family's key


class Quartet(NamedTuple):
    """The places from `start` on in a family's line of rows."""

    family: str
    start: int


class Choice:
    """A pack that is being chosen. The families must have enough rows to fill it."""

    def __init__(
        self,
        table: Deck,
        families: Families,
        quartets: int,
        size: int,
        keep: Collection[str],
        rng: Random,
    ) -> None:
        self._table, self._size, self._rng = table, size, rng
        self._recoded = cache(partial(_recoded, table))
        rows = [code for codes in families.values() for code in codes]
        self._order = {code: place for place, code in enumerate(rows)}
        self._rank = {code: _rank(table[code], keep) for code in rows}
        self._lines = {
            key: sorted(chance.shuffled(codes, rng), key=self._rank.__getitem__)
            for key, codes in families.items()
        }
        self._places: defaultdict[object, list[int]] = defaultdict(list)  # by family and rank
        for key, line in self._lines.items():
            for place, code in enumerate(line):
                self._places[key, self._rank[code]].append(place)
        offered = [
            Quartet(key, start)
            for key, line in self._lines.items()
            for start in range(0, len(line) - size + 1, size)
        ]
        offered = sorted(chance.shuffled(offered, rng), key=self._quartet_rank)
        self._chosen = offered[:quartets]
        last = self._quartet_rank(self._chosen[-1])
        self._spare = [other for other in offered[quartets:] if self._quartet_rank(other) == last]

    def families(self) -> dict[str, list[str]]:
        """The chosen rows by the table's family, both in the table's order."""
        chosen = [(code, one.family) for one in self._chosen for code in self._rows(one)]
        families: dict[str, list[str]] = {}
        for code, key in sorted(chosen, key=lambda row: self._order[row[0]]):
            families.setdefault(key, []).append(code)
        return families

    def ranks(self) -> list[tuple[int, int]]:
        """How much each chosen row is wanted."""
        return sorted(self._rank[code] for one in self._chosen for code in self._rows(one))

    def passed_over_for_gaps(self) -> list[str]:
        """The families that are left out, and whose best rows lack more than any chosen ones do."""
        most_gaps, used = max(self._quartet_rank(one)[1] for one in self._chosen), self.families()
        unused = (k for k, line in self._lines.items() if k not in used and len(line) >= self._size)
        return [key for key in unused if self._quartet_rank(Quartet(key, 0))[1] > most_gaps]

    def pack(self) -> Deck:
        """The chosen rows as a deck, with codes from A1 on and no family names."""
        rows = [code for codes in self.families().values() for code in codes]
        cards = map(self._recoded, rows, codes_in_families_of(self._size))
        return attrs.evolve(self._table, cards=cards, family_names=None)

    def improve(self) -> bool:
        """Swap until the pack is fair, or the swaps run out. The result is whether it is fair."""
        pack = self.pack()
        least = _unfairness(pack)
        for _ in range(min(_SWAPS, _VALUES_WEIGHED // (len(pack) * max(1, len(pack.stats))))):
            if not least:
                break
            swaps = self._possible_swaps()
            if not swaps:
                break
            swap = swaps[chance.below(len(swaps), self._rng)]
            swap()
            if (now := _unfairness(self.pack())) <= least:
                least = now
            else:
                swap()
        return not least

    def _possible_swaps(self) -> list[partial[None]]:
        """A random swap for each card and quartet that can go. Doing one again undoes it."""
        swaps = []
        for index, quartet in enumerate(self._chosen):
            line = self._lines[quartet.family]
            for place in range(quartet.start, quartet.start + self._size):
                peers = self._places[quartet.family, self._rank[line[place]]]
                if not self._is_chosen(quartet.family, peers[-1]):
                    swaps.append(partial(_swap, line, place, line, self._any(peers)))
            if self._spare and self._quartet_rank(quartet) == self._quartet_rank(self._spare[0]):
                other = self._any(range(len(self._spare)))
                swaps.append(partial(_swap, self._chosen, index, self._spare, other))
        return swaps

    def _any(self, places: Sequence[int]) -> int:
        return places[chance.below(len(places), self._rng)]

    def _is_chosen(self, family: str, place: int) -> bool:
        return Quartet(family, place - place % self._size) in self._chosen

    def _rows(self, quartet: Quartet) -> list[str]:
        return self._lines[quartet.family][quartet.start : quartet.start + self._size]

    def _quartet_rank(self, quartet: Quartet) -> tuple[int, int, int]:
        """Other things being equal, no family gives a second quartet before each has given one."""
        roles, gaps = zip(*map(self._rank.__getitem__, self._rows(quartet)), strict=True)
        return min(roles), sum(gaps), quartet.start


def codes_in_families_of(size: int) -> Iterator[str]:
    """A1, A2 and so on. After Z comes AA."""
    for length in count(1):
        for letters in product(ascii_uppercase, repeat=length):
            yield from (f"{''.join(letters)}{number}" for number in range(1, size + 1))


def _rank(card: Card, keep: Collection[str]) -> tuple[int, int]:
    """The row's role, and how many things it lacks. The lower, the more it is wanted."""
    role = _KEPT if card.code in keep else _SUPER_TRUMP if card.super_trump else _ORDINARY
    return role, [*card.values.values(), card.image].count(None)


def _unfairness(pack: Deck) -> float:
    """The number of flaws, and fractions that show the search which way is better."""
    total = _REPEATED_NAME * (len(pack) - len({card.name for card in pack}))
    if not pack.stats:
        return total
    found = merits_of(pack)
    excesses = [pair.correlation - ALIKE_FROM for pair in found.twins]
    excesses.append(max(0.0, found.tie_chance - _FEW_TIES))
    return total + found.flaw_count + _STEEPNESS * fsum(excesses)


def _recoded(table: Deck, row: str, code: str) -> Card:
    return attrs.evolve(table[row], code=code)


def _swap(these: list[T], here: int, those: list[T], there: int) -> None:
    these[here], those[there] = those[there], these[here]
