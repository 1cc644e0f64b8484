"""What every move needs to know about a deck, worked out once."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import getitem
from typing import Final

from cardrules.core.deck import Deck
from cardrules.core.fields import Seats
from cardrules.quartet.rules.card_sets import CardSet, first_place
from cardrules.quartet.rules.moves import Ask

_MOST_KEPT: Final = 1_000_000  # machine words in one deck's cache of asks, which is about 8 MB


class Lookups:
    """A deck's cards and families as sets, and the asks for them."""

    def __init__(self, deck: Deck, ask: str) -> None:
        self._deck, self._ask = deck, ask
        self.codes = tuple(card.code for card in deck)
        self.bit = {code: 1 << place for place, code in enumerate(self.codes)}
        self.families = {key: self.card_set(codes) for key, codes in deck.families.items()}
        self.family_key = {card.code: card.family for card in deck} | {k: k for k in deck.families}
        self.family_of = {card.code: self.families[card.family] for card in deck}
        # What an ask can name, and the cards that each name means: one, or a whole family.
        self.meaning = self.bit if ask == "card" else self.families
        # A name stands in the place of the first card that it means.
        self._names = {first_place(cards): name for name, cards in self.meaning.items()}
        self._named = sum(1 << place for place in self._names)
        self._family_place = {key: place for place, key in enumerate(self.families)}
        self._runs: dict[Seats, list[_Runs]] = {}
        self._kept = 0

    def card_set(self, codes: Iterable[str]) -> CardSet:
        return sum(map(self.bit.__getitem__, codes))

    def cards(self, cards: CardSet) -> tuple[str, ...]:
        """The codes in a set, in deck order."""
        codes = []
        while cards:
            last = cards.bit_length() - 1
            codes.append(self.codes[last])
            cards ^= 1 << last
        return tuple(reversed(codes))

    def family_keys(self, cards: CardSet) -> tuple[str, ...]:
        """The keys of the families that have a card in a set, in deck order."""
        return tuple([key for key, family in self.families.items() if family & cards])

    def in_deck_order(self, family_keys: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted(family_keys, key=self._family_place.__getitem__))

    def whole_families(self, codes: Iterable[str]) -> CardSet:
        """Every card of each family that has one of these cards."""
        return sum(set(map(self.family_of.__getitem__, codes)))

    def asks(self, cards: CardSet, targets: Seats) -> tuple[Ask, ...]:
        """Each ask for some cards, by card or family in deck order, and then by target."""
        # Joined from ready-made runs, one for each byte of the set: making an `Ask` is slow.
        runs = self._runs.get(targets) or self._new_runs(targets)
        asks: list[Ask] = []
        for run in map(getitem, runs, (cards & self._named).to_bytes(len(runs), "little")):
            asks += run
        return tuple(asks)

    def _new_runs(self, targets: Seats) -> list[_Runs]:
        starts = range(0, len(self.codes), 8)
        self._keep(50 * len(starts) + len(targets))
        runs = [_Runs(self._eight_names(at), targets, self._keep) for at in starts]
        return self._runs.setdefault(targets, runs)

    def _eight_names(self, start: int) -> tuple[str, ...]:
        return tuple([self._names.get(place, "") for place in range(start, start + 8)])

    def _keep(self, words: int) -> None:
        """Count what the cache of runs grows by, and empty it when it is full."""
        self._kept += words
        if self._kept > _MOST_KEPT:
            self._runs, self._kept = {}, 0

    def __reduce__(self) -> tuple[object, ...]:
        return lookups_for, (self._deck, self._ask)


class _Runs(dict[int, tuple[Ask, ...]]):
    """The asks for each choice among eight cards, by its set. Each is made when first needed."""

    __slots__ = ("_keep", "_names", "_targets")

    def __init__(self, names: tuple[str, ...], targets: Seats, keep: Callable[[int], None]) -> None:
        super().__init__({0: ()})
        self._names, self._targets, self._keep = names, targets, keep

    def __missing__(self, choice: CardSet) -> tuple[Ask, ...]:
        first = choice & -choice
        if choice == first:
            name = self._names[choice.bit_length() - 1]
            run = tuple(Ask(target, name) for target in self._targets)
            self._keep(12 + 9 * len(run))
        else:
            run = self[first] + self[choice ^ first]
            self._keep(12 + len(run))
        self[choice] = run
        return run


@lru_cache(maxsize=16)
def lookups_for(deck: Deck, ask: str) -> Lookups:
    return Lookups(deck, ask)
