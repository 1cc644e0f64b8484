"""What every move needs to know about a deck, worked out once."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final, TypeAlias, final

from cardrules.core.deck import Deck
from cardrules.core.fields import Seats
from cardrules.quartet.moves import Ask

# --- A set of cards as an integer, with one bit for each card of the deck, in deck order. With
# A1, A2, B1 and B2, the set of A1 and B1 is `0b0101`. As with Python's sets, `|` joins two sets,
# `&` gives the cards that are in both, and an empty set is false.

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


# --- Ready-made `Ask` moves, since making each one anew would take most of a move's time. The
# cards of a deck are taken eight at a time. The asks for any choice among eight are made once, as
# a *run*, and a seat's legal moves are a few runs joined together.

_EIGHT_CARDS: Final = 0b1111_1111


@final
class Budget:
    """How much memory one deck's runs may take. When it is used up, they are all forgotten."""

    def __init__(self, words: int) -> None:
        self._most = self._left = words
        self.spent_on: list[ReadyAsks] = []

    def spend(self, words: int) -> None:
        self._left -= words
        if self._left < 0:
            for asks in self.spent_on:
                asks.runs = []
            self._left, self.spent_on = self._most, []


@final
class ReadyAsks:
    """The asks from one list of targets."""

    def __init__(self, names: list[str], targets: Seats, budget: Budget) -> None:
        self._names = names  # what is asked for in each card's place, or "" if nothing is
        self.targets = targets
        self._budget = budget
        self.runs: list[dict[CardSet, tuple[Ask, ...]]] = []

    def for_cards(self, cards: CardSet) -> tuple[Ask, ...]:
        """Each ask for some cards, by card or family in deck order, and then by target."""
        asks: list[Ask] = []
        start = 0
        for runs in self.runs or self._no_runs_yet():
            if choice := cards & _EIGHT_CARDS:
                run = runs.get(choice)
                asks += self._new_run(runs, start, choice) if run is None else run
            cards >>= 8
            start += 8
        return tuple(asks)

    def _no_runs_yet(self) -> list[dict[CardSet, tuple[Ask, ...]]]:
        self._budget.spend(len(self._names))
        self._budget.spent_on.append(self)
        runs: list[dict[CardSet, tuple[Ask, ...]]] = [{} for _ in range(0, len(self._names), 8)]
        self.runs = runs
        return runs

    def _new_run(
        self, runs: dict[CardSet, tuple[Ask, ...]], start: int, choice: CardSet
    ) -> tuple[Ask, ...]:
        place = first_place(choice)
        first, rest = 1 << place, choice & ~(1 << place)
        if first not in runs:
            name = self._names[start + place]
            runs[first] = tuple([Ask(target, name) for target in self.targets if name])
            self._budget.spend(12 + 9 * len(self.targets))
        if rest:
            later = runs[rest] if rest in runs else self._new_run(runs, start, rest)
            runs[choice] = runs[first] + later
            self._budget.spend(12 + len(runs[choice]))
        return runs[choice]


# --- What every move needs to know about a deck, worked out once.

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
