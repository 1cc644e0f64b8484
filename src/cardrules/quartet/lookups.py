"""What the rules of Quartet need to know about a deck, worked out once and kept.

A set of cards is an integer, with one bit for each card in deck order. With A1, A2, B1 and B2, the
set of A1 and B1 is `0b0101`.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Final, TypeAlias, final

from cardrules.core.deck import Deck
from cardrules.core.fields import Seats
from cardrules.quartet.house_rules import Rules
from cardrules.quartet.moves import Ask

CardSet: TypeAlias = int
Askable: TypeAlias = Callable[[Rules, CardSet, CardSet], CardSet]  # the rule of that name

_MOST_BYTES: Final = 8_000_000  # for the asks that one `Lookups` keeps


def without(cards: CardSet, others: CardSet) -> CardSet:
    return cards & ~others


def has_any(cards: CardSet, wanted: CardSet) -> bool:
    return cards & wanted != 0


def has_all(cards: CardSet, wanted: CardSet) -> bool:
    return cards & wanted == wanted


@final
class Family:
    """A family's key, and its cards."""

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
    """A deck's cards and families as sets, and the asks that have been made for it so far."""

    def __init__(self, deck: Deck, rules: Rules) -> None:
        self._deck, self._rules = deck, rules
        self.codes = tuple([card.code for card in deck])
        self.bit = {code: 1 << place for place, code in enumerate(self.codes)}
        self.families = {key: Family(key, self.card_set(c)) for key, c in deck.families.items()}
        self.family_of = {card.code: self.families[card.family] for card in deck}
        if rules.ask == "card":
            self.wanted = {c: Wanted(self.bit[c], self.family_of[c]) for c in self.codes}
        else:
            self.wanted = {key: Wanted(f.cards, f) for key, f in self.families.items()}
        self._family_place = {key: place for place, key in enumerate(self.families)}
        by_family = tuple([code for codes in deck.families.values() for code in codes])
        self._families_mingle = rules.ask == "card" and by_family != self.codes
        self._asks: dict[Seats, dict[CardSet, list[Ask]]] = {}
        self._bytes = 0

    def __reduce__(self) -> tuple[object, ...]:
        """A copy is worked out anew, since a compiled class cannot be copied field by field."""
        return Lookups, (self._deck, self._rules)

    def card_set(self, codes: Iterable[str]) -> CardSet:
        """The set of the cards with these codes."""
        cards = 0
        for code in codes:
            cards |= self.bit[code]
        return cards

    def cards(self, cards: CardSet) -> tuple[str, ...]:
        """The codes in a set, in deck order."""
        codes = []
        while cards:
            last = cards.bit_length() - 1
            codes.append(self.codes[last])
            cards -= 1 << last
        return tuple(reversed(codes))

    def families_of(self, cards: CardSet) -> tuple[Family, ...]:
        """The families that have a card in a set, in deck order."""
        return tuple([family for family in self.families.values() if family.cards & cards])

    def in_deck_order(self, family_keys: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted(family_keys, key=self._family_place.__getitem__))

    def asks(
        self, askable: Askable, families: tuple[Family, ...], hand: CardSet, targets: Seats
    ) -> tuple[Ask, ...]:
        """Each ask that a rule allows, by card or family in deck order, and then by target.

        Making them anew would take most of a move's time. So the asks for a family are kept, by
        the targets and by the cards that the hand lacks of it. A family of four has 15 such sets.
        """
        ready = self._asks.get(targets)
        if ready is None:
            ready = self._asks[targets] = {}
        asks: list[Ask] = []
        not_in_hand = ~hand
        for family in families:
            lacking = family.cards & not_in_hand
            try:
                asks += ready[lacking]
            except KeyError:
                ready[lacking] = self._new_asks(askable, family, hand, targets)
                asks += ready[lacking]
        if self._families_mingle:
            asks.sort(key=self._bit_of)
        return tuple(asks)

    def _new_asks(
        self, askable: Askable, family: Family, hand: CardSet, targets: Seats
    ) -> list[Ask]:
        cards = askable(self._rules, family.cards, hand)
        names = self.cards(cards) if self._rules.ask == "card" or not cards else (family.key,)
        asks = [Ask(target, name) for name in names for target in targets]
        self._bytes += 200 + len(self.codes) // 8 + 60 * len(asks)  # the entry, its key, its asks
        if self._bytes > _MOST_BYTES:
            self._asks, self._bytes = {}, 0
        return asks

    def _bit_of(self, ask: Ask) -> CardSet:
        return self.bit[ask.card]


@lru_cache(maxsize=16)
def lookups_for(deck: Deck, rules: Rules) -> Lookups:
    return Lookups(deck, rules)
