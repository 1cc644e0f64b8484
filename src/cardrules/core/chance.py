"""The only chance in a game: the shuffle.

One seed must give one deal on every Python version and in every release. Python promises that of
`Random.random()` alone, so nothing here calls `shuffle` or `randrange`.
"""

from collections.abc import Iterable
from random import Random, SystemRandom
from typing import TypeVar

from cardrules.core import checks
from cardrules.core.errors import SetupError

T = TypeVar("T")


def generator(seed: int | None) -> Random:
    """A generator of its own for a seed, or the system's randomness for `None`."""
    return SystemRandom() if seed is None else Random(checks.integer(seed, "seed", 0))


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
