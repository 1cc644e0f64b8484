"""How much a stranger's record may ask of us. A later release may raise a limit, never lower it."""

from typing import Final

from cardrules.core.deck import Deck
from cardrules.core.errors import RecordError
from cardrules.records.nodes import LARGEST_EXACT

MOST_BYTES: Final = 64 * 2**20
MOST_DEPTH: Final = 20
MOST_CONTAINERS: Final = 100_000  # in memory, an empty list is twenty times the size of its text
MOST_VALUES: Final = 4_000_000
MOST_DIGITS: Final = 400  # the largest value that a card can have has 309
MOST_CARDS: Final = 10_000
MOST_STATS: Final = 200
MOST_HUGE_VALUES: Final = 50_000
MOST_SEATS: Final = 1_000
MOST_MOVES: Final = 1_000_000
MOST_WORK: Final = 100_000_000


def at_most(most: int, count: int, things: str, where: str) -> None:
    if count > most:
        raise RecordError(f"{where}: there are {count:,} {things}, and the limit is {most:,}")


def check_bytes(count: int) -> None:
    if count > MOST_BYTES:
        raise RecordError(
            f"a record can be at most {MOST_BYTES // 2**20} MB, and this one is larger"
        )


def check_deck(cards: int, stats: int, where: str) -> None:
    at_most(MOST_CARDS, cards, "cards", where)
    at_most(MOST_STATS, stats, "stats", where)


def check_values(deck: Deck, where: str) -> None:
    """Huge integers can be chosen to share one hash, and then ranking them takes quadratic time."""
    values = (value for card in deck for value in card.values.values())
    huge = sum(isinstance(value, int) and abs(value) >= LARGEST_EXACT for value in values)
    at_most(MOST_HUGE_VALUES, huge, "whole values of 2**53 or more", where)


def check_moves(moves: int, deck: Deck, players: int) -> None:
    """A few bytes of move can take as long as copying every stack."""
    cards = len(deck) + deck.yellow + deck.red
    most = min(MOST_MOVES, MOST_WORK // (cards + players**2))  # a tie compares seats in pairs
    at_most(most, moves, f"moves for {players:,} seats and {cards:,} cards", "moves")
