"""The only chance in a game: the shuffle.

One seed must give one deal on every Python version and in every release. Python promises that of
`Random.random()` alone, so nothing here calls `shuffle` or `randrange`.
"""

from collections.abc import Iterable, Sequence
from random import Random, SystemRandom
from typing import Protocol, TypeAlias, TypeVar

from cardrules.core import checks
from cardrules.core.errors import SetupError, worded

T = TypeVar("T")

Answer: TypeAlias = Sequence[str] | int  # what a `Chance` gave for one call


class Chance(Protocol):
    """All that a deal leaves to chance. A seed can answer it, and so can a game tree's branch."""

    def shuffled(self, cards: Iterable[str]) -> list[str]:
        """The cards in some order. Each order is as likely as any other."""

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit - 1`. Each is as likely as any other."""


class Seeded:
    """The chance of an ordinary deal."""

    def __init__(self, seed: int | None) -> None:
        self._rng = generator(seed)

    def shuffled(self, cards: Iterable[str]) -> list[str]:
        return shuffled(cards, self._rng)

    def below(self, limit: int) -> int:
        return below(limit, self._rng)


def generator(seed: int | None) -> Random:
    """A generator of its own for a seed, or the system's randomness for `None`."""
    try:
        return SystemRandom() if seed is None else Random(checks.integer(seed, "seed", 0))
    except SetupError as error:
        raise worded(error, "setup.seed") from None


def below(limit: int, rng: Random) -> int:
    """A random whole number from 0 to `limit - 1`."""
    return int(rng.random() * limit)


def shuffled(items: Iterable[T], rng: Random) -> list[T]:
    """The items in a random order, by Fisher and Yates's method."""
    order, random = list(items), rng.random
    for last in range(len(order) - 1, 0, -1):
        other = int(random() * (last + 1))  # `below`, without the cost of a call
        order[last], order[other] = order[other], order[last]
    return order


def check_rng(rng: object) -> None:
    if not isinstance(rng, Random):
        raise SetupError(f"rng must be a random.Random, not {checks.quote(rng)}")
