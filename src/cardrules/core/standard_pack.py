"""The 52 playing cards, which go by rank and suit where other cards go by their codes."""

from typing import Final

from cardrules.core.deck import Deck

# A code is the rank, from 2 up to 14 for the ace, and then the suit's first letter.
_CODES: Final = frozenset(f"{rank}{suit}" for rank in range(2, 15) for suit in "CDHS")


def is_standard(deck: Deck) -> bool:
    """It goes by the codes, since a saved game holds its own copy of the deck."""
    return len(deck) == len(_CODES) and all(card.code in _CODES for card in deck)
