"""Which of two values is the better: T4 and T5.

It is not compiled, since the compiler would round a huge whole value to a float.
"""

from cardrules.core.card import Stat
from cardrules.core.deck import Deck


def ranks_on(deck: Deck, stat: Stat) -> dict[str, int]:
    """The better a value by the stat's arrow, the higher its rank. A missing one has 0."""
    values = {card.code: card.values[stat.key] for card in deck}
    numbers = {value for value in values.values() if value is not None}
    worst_first = [None, *sorted(numbers, reverse=stat.better == "low")]
    rank = {value: place for place, value in enumerate(worst_first)}
    return {code: rank[value] for code, value in values.items()}
