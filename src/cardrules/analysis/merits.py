"""What a deck's values say about its cards and stats, without playing a game."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from itertools import combinations
from operator import mul
from typing import Final, NamedTuple

import attrs

from cardrules.core.deck import Deck

ALIKE_FROM: Final = 0.9


@attrs.frozen
class CardStrength:
    """How a card does against each other card of the deck, one against one.

    Attributes:
        code: The card's code.
        best_stat: The key of the stat on which it beats most cards.
        strength: The share of the other cards that it beats on that stat: its chance as the caller.
        average: The same share over all stats: its chance when another seat calls at random.
    """

    code: str
    best_stat: str
    strength: float
    average: float


@attrs.frozen
class AlikeStats:
    """Two stats that put the cards in nearly the same order, or nearly the reverse.

    Attributes:
        first: One stat's key.
        second: The other's.
        correlation: Spearman's rank correlation, with each stat taken by its arrow. Near 1 the same
            cards win on both. Near -1 a card that wins on one loses on the other.
    """

    first: str
    second: str
    correlation: float


class Record(NamedTuple):
    """One card's results against all the others, on one stat."""

    wins: int
    losses: int
    wins_by_value: int  # those that it does not owe to being a super trump

    def merit(self) -> tuple[int, int]:
        return self.wins, -self.losses


Records = dict[str, dict[str, Record]]  # by code, and then by stat


class Merits(NamedTuple):
    """What the functions below find in one deck."""

    records: Records
    cannot_lose: tuple[str, ...]
    cannot_win: tuple[str, ...]
    idle_stats: tuple[str, ...]
    alike_stats: tuple[AlikeStats, ...]

    @property
    def twins(self) -> list[AlikeStats]:
        """The pairs of stats that say the same."""
        return [pair for pair in self.alike_stats if pair.correlation > 0]

    @property
    def flaw_count(self) -> int:
        return sum(map(len, (self.cannot_lose, self.cannot_win, self.idle_stats, self.twins)))

    @property
    def tie_chance(self) -> float:
        """The chance of a tie between two cards, when one calls its best stat."""
        others = len(self.records) - 1
        calls = [max(by_stat.values(), key=Record.merit) for by_stat in self.records.values()]
        return sum(others - call.wins - call.losses for call in calls) / (others * len(calls))


def records(counts: Mapping[str, Mapping[str, tuple[int, int, int]]]) -> Records:
    return {code: {key: Record(*n) for key, n in by.items()} for code, by in counts.items()}


def strengths(found: Records) -> tuple[CardStrength, ...]:
    others, cards = len(found) - 1, []
    for code, by_stat in found.items():
        key, best = max(by_stat.items(), key=lambda item: item[1].merit())
        average = sum(record.wins for record in by_stat.values()) / len(by_stat)
        cards.append(CardStrength(code, key, best.wins / others, average / others))
    return tuple(cards)


def cannot_lose(found: Records) -> tuple[str, ...]:
    return tuple(code for code, by in found.items() if not any(r.losses for r in by.values()))


def cannot_win(found: Records) -> tuple[str, ...]:
    return tuple(code for code, by in found.items() if not any(r.wins for r in by.values()))


def idle_stats(deck: Deck, found: Records) -> tuple[str, ...]:
    """The stats that are no card's best call. One that beats nothing is nobody's."""
    useful: set[str] = set()
    for by_stat in found.values():
        most = max(record.wins_by_value for record in by_stat.values())
        useful.update(key for key, record in by_stat.items() if 0 < record.wins_by_value == most)
    return tuple(stat.key for stat in deck.stats if stat.key not in useful)


def alike_stats(ranks: Mapping[str, Mapping[str, int]]) -> tuple[AlikeStats, ...]:
    spreads = {key: _spread(list(by_code.values())) for key, by_code in ranks.items()}
    pairs = (
        AlikeStats(first, second, round(sum(map(mul, spreads[first], spreads[second])), 9))
        for first, second in combinations(spreads, 2)
    )
    return tuple(pair for pair in pairs if abs(pair.correlation) >= ALIKE_FROM)


def _spread(ranks: list[int]) -> list[float]:
    """Mid-ranks, centred and scaled so that the product of two such lists is their correlation."""
    ladder = sorted(ranks)
    centred = [bisect_left(ladder, r) + bisect_right(ladder, r) - len(ladder) for r in ranks]
    length = math.hypot(*centred) or 1.0
    return [place / length for place in centred]
