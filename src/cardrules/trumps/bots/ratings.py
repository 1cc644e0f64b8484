"""How good each card of a deck looks by itself, worked out once."""

from bisect import bisect_left
from functools import lru_cache
from typing import Final

from cardrules.core.codes import CARDS_STOLEN
from cardrules.core.deck import Deck
from cardrules.trumps.rules.house_rules import Rules
from cardrules.trumps.rules.lookups import lookups_for
from cardrules.trumps.rules.moves import Call

# What a card is worth to its owner, where a middling one is worth about 1.
LEAST_WORTH: Final = 0.2
SUPER_TRUMP_WORTH: Final = 4.0
PENALTY_WORTH: Final = 1.0  # beside the cards that it takes, for the choice of when to take them


@lru_cache(maxsize=16)
def shares_beaten(deck: Deck) -> dict[str, tuple[float, ...]]:
    """For each card, and each stat in deck order, the share of the deck that has a worse value."""
    lookups = lookups_for(deck)
    stats = [(ranks, sorted(ranks.values())) for ranks in lookups.ranks.values()]
    return {
        code: tuple(bisect_left(ladder, ranks[code]) / len(deck) for ranks, ladder in stats)
        for code in lookups.codes
    }


@lru_cache(maxsize=16)
def calls_by_looks(deck: Deck) -> dict[str, list[Call]]:
    """Each card's calls, with the one that beats most of the deck first."""
    calls = lookups_for(deck).calls
    return {
        code: [calls[stat] for stat in sorted(range(len(calls)), key=lambda s: -shares[s])]
        for code, shares in shares_beaten(deck).items()
    }


@lru_cache(maxsize=16)
def worths(deck: Deck, rules: Rules) -> dict[str, float]:
    """What each card is worth, the penalty cards too."""
    worth = {
        code: max(LEAST_WORTH, max(shares) + sum(shares) / len(shares) - 0.25)
        for code, shares in shares_beaten(deck).items()
    }
    if rules.super_trump != "off":
        worth.update(dict.fromkeys(lookups_for(deck).super_trumps, SUPER_TRUMP_WORTH))
    return worth | {penalty: PENALTY_WORTH + count for penalty, count in CARDS_STOLEN.items()}
