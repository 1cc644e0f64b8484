"""What the rules of Quartet need to know about a deck, worked out once and kept.

A set of cards is an integer, with one bit for each card in deck order. With A1, A2, B1 and B2, the
set of A1 and B1 is `0b0101`. A set of seats has one bit for each seat.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Final, TypeAlias, final

from cardrules.core.deck import Deck
from cardrules.core.fields import Seats
from cardrules.quartet.house_rules import Rules
from cardrules.quartet.moves import Ask

CardSet: TypeAlias = int
SeatSet: TypeAlias = int
Askable: TypeAlias = Callable[[Rules, CardSet, CardSet], CardSet]  # the rule of that name

_MOST_BYTES: Final = 8_000_000  # for the asks that one `Lookups` keeps


def without(cards: CardSet, others: CardSet) -> CardSet:
    return cards & ~others


def has_any(cards: CardSet, wanted: CardSet) -> bool:
    return cards & wanted != 0


def has_all(cards: CardSet, wanted: CardSet) -> bool:
    return cards & wanted == wanted


def with_cards(hands: Sequence[int]) -> SeatSet:
    """The seats whose hand is not empty. A view passes their sizes."""
    return sum([1 << seat for seat, hand in enumerate(hands) if hand])


def all_but(seat: int, seats: SeatSet) -> SeatSet:
    return seats & ~(1 << seat)


def in_order(seats: SeatSet) -> Seats:
    return tuple([seat for seat in range(seats.bit_length()) if seats >> seat & 1])


@final
class Family:
    """A family's key, its place among the deck's families, and its cards."""

    def __init__(self, key: str, place: int, cards: CardSet) -> None:
        self.key = key
        self.place = place
        self.cards = cards
        self.first_bit = (cards & -cards).bit_length() - 1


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
        self._rules = rules
        self._any_family = rules.any_family
        self.codes = tuple([card.code for card in deck])
        self.bit = {code: 1 << place for place, code in enumerate(self.codes)}
        self.families = {
            key: Family(key, place, self.card_set(codes))
            for place, (key, codes) in enumerate(deck.families.items())
        }
        self.family_of = {card.code: self.families[card.family] for card in deck}
        if rules.ask == "card":
            self.wanted = {c: Wanted(self.bit[c], self.family_of[c]) for c in self.codes}
        else:
            self.wanted = {key: Wanted(f.cards, f) for key, f in self.families.items()}
        by_family = tuple([code for codes in deck.families.values() for code in codes])
        self._families_mingle = rules.ask == "card" and by_family != self.codes
        self._asks: dict[SeatSet, list[dict[CardSet, list[Ask]]]] = {}
        self._bytes = 0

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
        return tuple(sorted(family_keys, key=lambda key: self.families[key].place))

    def asks(
        self, askable: Askable, families: tuple[Family, ...], hand: CardSet, targets: SeatSet
    ) -> tuple[Ask, ...]:
        """Each ask that a rule allows, by card or family in deck order, and then by target.

        Making them anew would take most of a move's time. So the asks for a family are kept, by
        the targets and by the cards that the hand holds of it. A family of four has 15 such sets.
        """
        ready = self._asks.get(targets) or self._nothing_ready(targets)
        asks: list[Ask] = []
        for family in families:
            held = hand & family.cards
            if held or self._any_family:  # or else the rule is sure to allow none
                choices = ready[family.place]
                held >>= family.first_bit  # a small number is found faster
                try:
                    asks += choices[held]
                except KeyError:
                    choices[held] = self._new_asks(askable, family, hand, targets)
                    asks += choices[held]
        if self._families_mingle:
            asks.sort(key=self._bit_of)
        return tuple(asks)

    def _nothing_ready(self, targets: SeatSet) -> list[dict[CardSet, list[Ask]]]:
        ready: list[dict[CardSet, list[Ask]]] = [{} for _ in self.families]
        self._asks[targets] = ready
        self._bytes += 72 * len(ready)
        return ready

    def _new_asks(
        self, askable: Askable, family: Family, hand: CardSet, targets: SeatSet
    ) -> list[Ask]:
        cards = askable(self._rules, family.cards, hand)
        names = self.cards(cards) if self._rules.ask == "card" or not cards else (family.key,)
        seats = in_order(targets)
        asks = [Ask(target, name) for name in names for target in seats]
        self._bytes += 200 + len(self.codes) // 8 + 60 * len(asks)  # the entry, its key, its asks
        if self._bytes > _MOST_BYTES:
            self._asks, self._bytes = {}, 0
        return asks

    def _bit_of(self, ask: Ask) -> CardSet:
        return self.bit[ask.card]


@lru_cache(maxsize=16)
def lookups_for(deck: Deck, rules: Rules) -> Lookups:
    return Lookups(deck, rules)
