"""Beginning a game: the shuffle, which is its only chance, and the checks of `deal` and `start`.

One seed must give one deal on every Python version and in every release. Python promises that of
`Random.random()` alone, so nothing here calls `shuffle` or `randrange`.
"""

from collections.abc import Iterable, Mapping, Sequence
from random import Random, SystemRandom
from typing import Protocol, TypeAlias, TypeVar

from cardrules.core import checks
from cardrules.core.deck import Deck
from cardrules.core.errors import RecordError, SetupError, worded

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


# --- The checks that `deal` and `start` make in both games


def check_deck(deck: object) -> None:
    if not isinstance(deck, Deck):
        raise SetupError(
            f"deck must be a Deck, such as load_deck('cars'), not {checks.quote(deck)}"
        )


def check_deck_and_rules(deck: object, rules: object, kind: type, game: str) -> None:
    """Refuse anything but a deck and the game's own rules."""
    check_deck(deck)
    if not isinstance(rules, kind):
        other_game = type(rules).__name__ == kind.__name__
        given = "the other game's Rules" if other_game else checks.quote(rules)
        by_name = isinstance(rules, str | Mapping)
        advice = f": for a preset or a dict, use cardrules.deal({game!r}, ...)" if by_name else ""
        raise SetupError(f"rules must be a {game}.Rules, not {given}{advice}")


def player_count(deck: Deck, players: object, what: str = "players") -> int:
    """From two players up to one for each family card."""
    if len(deck) < 2:
        problem = "the deck has 1 family card, and a game needs at least 2"
        raise worded(SetupError(problem), "setup.one_card")
    try:
        return checks.integer(players, what, 2, len(deck))
    except SetupError as error:
        problem = f"{error}: a game is for two or more, up to one for each family card"
        raise worded(SetupError(problem), "setup.players", most=len(deck)) from None


def first_seat(first: object, players: int) -> int:
    """The seat that moves first."""
    try:
        return checks.seat_number(first, "first", players)
    except SetupError as error:
        raise worded(error, "setup.first", last=players - 1) from None


def by_seat(lists: Iterable[Iterable[T]], what: str, players: int) -> list[tuple[T, ...]]:
    """One collection for each seat. Nothing at all stands for an empty one for each."""
    given = checks.sequence(lists, what) or ((),) * players
    if len(given) != players:
        raise SetupError(f"{what} needs one list for each of the {players} seats, not {len(given)}")
    return [checks.collection(items, f"{what}[{seat}]") for seat, items in enumerate(given)]


def check_family_cards(deck: Deck, codes: Iterable[object]) -> None:
    """Refuse a code that the deck lacks, and a card that is listed twice."""
    seen: set[str] = set()
    for code in codes:
        if not isinstance(code, str) or code not in deck:
            raise SetupError(
                f"{checks.quote(code)} is not the code of a family card in the deck: "
                f"the codes are {checks.listing((card.code for card in deck), 8)}"
            )
        if code in seen:
            raise SetupError(f"{code} is listed twice: a card can be in one place only")
        seen.add(code)


def fill_piles(piles: list[list[str]], sizes: Sequence[int], spare: list[str], field: str) -> None:
    """For a game's `state_from_view`: bring each pile up to its size, from the spare cards."""
    for pile, size in zip(piles, sizes, strict=True):
        if size - len(pile) > len(spare):
            problem = "the deck does not have so many cards left: is it the game's deck?"
            raise RecordError(f"{field}: {problem}")
        pile += [spare.pop() for _ in range(size - len(pile))]
