"""What the rules of Trumps need to know about a deck, worked out once and kept."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, final

from cardrules.core.deck import PENALTIES, Deck, Stat
from cardrules.trumps.moves import Call, Steal


@final
class Lookups:
    """A deck's calls, its special cards, and the rank of each card on each stat."""

    def __init__(self, deck: Deck) -> None:
        self.codes = tuple(card.code for card in deck)
        self._order = {card: place for place, card in enumerate(self.codes + PENALTIES)}
        self.calls = tuple(Call(stat.key) for stat in deck.stats)
        self.ranks = {stat.key: ranks_on(deck, stat) for stat in deck.stats}
        self.super_trumps = frozenset(card.code for card in deck if card.super_trump)
        self.rivals = {  # T6: the cards that a super trump does not shut out, by the house rule
            "ones": frozenset(card.code for card in deck if card.number == 1),
            "first_family": frozenset(deck.families[deck.cards[0].family]),
        }
        self.ordinary_rivals = {
            rule: cards - self.super_trumps for rule, cards in self.rivals.items()
        }

    def in_deck_order(self, cards: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted(cards, key=self._order.__getitem__))


@lru_cache(maxsize=16)
def lookups_for(deck: Deck) -> Lookups:
    return Lookups(deck)


def ranks_on(deck: Deck, stat: Stat) -> dict[str, int]:
    """The better a card's value by the stat's arrow, the higher its rank. A missing one has 0."""
    # Not `float`, which compiled code would round a huge whole value to.
    values: dict[str, Any] = {card.code: card.values.get(stat.key) for card in deck}
    numbers = {value for value in values.values() if value is not None}
    worst_first = [None, *sorted(numbers, reverse=stat.better == "low")]
    rank = {value: place for place, value in enumerate(worst_first)}
    return {code: rank[value] for code, value in values.items()}


@lru_cache(maxsize=64)
def steals(held: tuple[str, ...], targets: tuple[int, ...]) -> tuple[Steal, ...]:
    """The moves that play each of these cards against each of these seats, yellow first."""
    return tuple([Steal(card, seat) for card in PENALTIES if card in held for seat in targets])
