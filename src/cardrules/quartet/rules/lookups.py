"""What every move needs to know about a deck, worked out once."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final, final

from cardrules.core.deck import Deck
from cardrules.core.fields import Seats
from cardrules.quartet.rules.card_sets import CardSet, first_place
from cardrules.quartet.rules.ready_asks import Budget, ReadyAsks

_MOST_WORDS: Final = 1_000_000  # of memory for one deck's ready-made asks, which is about 8 MB
_MOST_TABLES: Final = 256  # sets of seats with cards, for which those asks are kept


@final
class Family:
    def __init__(self, key: str, cards: CardSet) -> None:
        self.key = key
        self.cards = cards


@final
class Wanted:
    """What an ask names: one card, or all the cards of a family."""

    def __init__(self, cards: CardSet, family: Family) -> None:
        self.cards = cards
        self.family = family


@final
class Lookups:
    """A deck's cards and families as sets, and what can be asked for under the house rule `ask`."""

    def __init__(self, deck: Deck, ask: str) -> None:
        self._made_from = deck, ask
        self.codes = tuple([card.code for card in deck])
        self.bit = {code: 1 << place for place, code in enumerate(self.codes)}
        self.families = {
            key: Family(key, sum([self.bit[code] for code in codes]))
            for key, codes in deck.families.items()
        }
        self.family_of = {card.code: self.families[card.family] for card in deck}
        self._family_place = {key: place for place, key in enumerate(self.families)}
        if ask == "card":
            self.wanted = {c: Wanted(self.bit[c], self.family_of[c]) for c in self.codes}
        else:
            self.wanted = {key: Wanted(f.cards, f) for key, f in self.families.items()}
        self._names = [""] * len(self.codes)  # each stands where the first card that it names does
        for name, wanted in self.wanted.items():
            self._names[first_place(wanted.cards)] = name
        self._budget = Budget(_MOST_WORDS)
        self._asks: dict[Seats, dict[int, ReadyAsks]] = {}

    def __reduce__(self) -> tuple[object, ...]:
        """A copy is worked out anew, since a compiled class cannot be copied field by field."""
        return Lookups, self._made_from

    def card_set(self, codes: Iterable[str]) -> CardSet:
        cards = 0
        for code in codes:
            cards |= self.bit[code]
        return cards

    def whole_families(self, codes: Iterable[str]) -> CardSet:
        """Every card of each family that has one of these cards."""
        cards = 0
        for code in codes:
            cards |= self.family_of[code].cards
        return cards

    def cards(self, cards: CardSet) -> tuple[str, ...]:
        """The codes in a set, in deck order."""
        codes = []
        while cards:
            last = cards.bit_length() - 1
            codes.append(self.codes[last])
            cards -= 1 << last
        return tuple(reversed(codes))

    def family_keys(self, cards: CardSet) -> tuple[str, ...]:
        """The keys of the families that have a card in a set, in deck order."""
        return tuple([key for key, family in self.families.items() if family.cards & cards])

    def in_deck_order(self, family_keys: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted(family_keys, key=self._family_place.__getitem__))

    def asks_by_mover(self, holders: Seats) -> dict[int, ReadyAsks]:
        """Where each mover's asks are kept while just these seats have cards."""
        if len(self._asks) > _MOST_TABLES:
            self._asks = {}
        return self._asks.setdefault(holders, {})

    def new_asks(self, targets: Seats) -> ReadyAsks:
        return ReadyAsks(self._names, targets, self._budget)


@lru_cache(maxsize=16)
def lookups_for(deck: Deck, ask: str) -> Lookups:
    return Lookups(deck, ask)
