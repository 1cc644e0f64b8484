"""A set of cards as an integer, with one bit for each card of the deck, in deck order.

With A1, A2, B1 and B2, the set of A1 and B1 is `0b0101`. As with Python's sets, `|` joins two sets,
`&` gives the cards that are in both, and an empty set is false.
"""

from typing import TypeAlias

CardSet: TypeAlias = int


def without(cards: CardSet, others: CardSet) -> CardSet:
    return cards & ~others


def has_any(cards: CardSet, wanted: CardSet) -> bool:
    return cards & wanted != 0


def has_all(cards: CardSet, wanted: CardSet) -> bool:
    return cards & wanted == wanted


def first_place(cards: CardSet) -> int:
    """Where in the deck the first of some cards is."""
    return (cards & -cards).bit_length() - 1
