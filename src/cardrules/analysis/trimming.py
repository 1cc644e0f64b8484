"""`trim_deck`: choosing a fair pack from a large deck.

In this file a quartet is a family of the pack, whatever its size. A family is one of the large
deck's, and may be cut into several quartets.
"""

from __future__ import annotations

import warnings
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import chain, count, product
from math import ceil, fsum
from operator import attrgetter
from random import Random
from string import ascii_uppercase
from typing import Final, NamedTuple, TypeAlias

import attrs

from cardrules.analysis.balancing import ALIKE_FROM, Matchups, balance, flaws_of
from cardrules.analysis.matches import Progress
from cardrules.core import checks
from cardrules.core.checks import counted, listing, quote
from cardrules.core.dealing import generator, shuffled
from cardrules.core.deck import Card, Deck
from cardrules.core.errors import DeckError, SetupError
from cardrules.decks.report import DeckWarning, argument

_Families: TypeAlias = dict[str, list[str]]  # the codes of some cards, by their family's key

# benchmarks/trimming.py shows what these give.
_SWAPS: Final = 2_000
_VALUES_WEIGHED: Final = _SWAPS * 32 * 6  # a larger pack gets fewer swaps, and no more time
_FEW_TIES: Final = 0.08  # well under the report's limit, since it is only a guess at real play
_STEEPNESS: Final = 10  # 0.1 too much correlation, or chance of a tie, weighs as much as a flaw


def trim_deck(
    deck: Deck,
    cards: int = 32,
    *,
    family_size: int = 4,
    seed: int | None = 0,
    keep: str | Iterable[str] = (),
    progress: Progress | None = None,
) -> Deck:
    """Choose a pack from a large deck, in which [`balance`][cardrules.balance] finds no flaw.

    It keeps the deck's own families and its super trump, and prefers cards with every value and a
    picture, and no name twice. The cards get new codes from A1 on, and nothing else changes.

    Args:
        deck: The cards to choose from.
        cards: How many the pack has. Penalty cards are not counted, and they all stay.
        family_size: How many cards each family of the pack has.
        seed: The same seed gives the same pack. `None` picks one.
        keep: The code or the name of a card that must stay, or of several.
        progress: Called with the games done and the games in all, while the pack is tried out.

    Raises:
        DeckError: The deck cannot fill such a pack, or a card to keep is not found or has no room.
        SetupError: A number is out of range, or `cards` does not make whole families.

    Warns:
        DeckWarning: A family was split, regrouped or too small to use, or a flaw remains. Then it
            says what would help.
    """
    if not isinstance(deck, Deck):
        raise DeckError(f"trim_deck takes a deck, not {quote(deck)}: read it with load_deck first")
    size = checks.integer(family_size, "family_size", 2)
    quartets, left_over = divmod(checks.integer(cards, "cards", size), size)
    if left_over:
        fits = f"{quartets * size} or {(quartets + 1) * size}"
        raise SetupError(f"{cards} cards do not make families of {size}: ask for {fits}")
    kept = {deck.find(text).code for text in ([keep] if isinstance(keep, str) else keep)}
    if len(deck) < cards:
        raise DeckError(f"the deck has only {counted(len(deck), 'card')}, too few for {cards}")
    if len(kept) > cards:
        raise DeckError(f"{len(kept)} cards must stay, and the pack has room for {cards}")

    pack, notes = _choose(deck, quartets, size, kept, generator(seed))
    lost = sum(card.super_trump for card in deck) - sum(card.super_trump for card in pack)
    if lost:
        notes.append(f"{counted(lost, 'super trump')} had no place in the pack")
    games = 100 if len(pack) <= 64 else None  # for a larger pack, the default is fewer than that
    report = balance(pack, games=games, progress=progress) if pack.stats else None
    notes += [f"a flaw remains: {flaw}" for flaw in flaws_of(pack, report)]
    for note in notes:
        warnings.warn(note, DeckWarning, stacklevel=2)
    return pack


def _choose(
    deck: Deck, quartets: int, size: int, kept: set[str], rng: Random
) -> tuple[Deck, list[str]]:
    """The pack, and notes on what became of the deck's families."""
    search = partial(_Search, deck, quartets=quartets, size=size, kept=kept, rng=rng)
    families = {
        key: sorted(codes, key=lambda code: deck[code].number)
        for key, codes in deck.families.items()
    }
    obstacle = _obstacle(deck, quartets, size, kept)
    # A table without families is read as A1 to A4, B1 and so on, with no family names.
    in_fours = all(card.code == code for card, code in zip(deck, _new_codes(4), strict=False))
    if _names_its_families(deck) or not in_fours:
        if obstacle:
            raise DeckError(obstacle)
        by_family = search(families)
        by_family.improve()
        return _named(by_family, deck, size), list(_about_families(by_family, deck, size))

    # The fours may still be the author's, so they are broken up only if they are not good enough.
    free = search({"": [card.code for card in deck]})
    if not obstacle and (fours := search(families)).ranks() == free.ranks() and fours.improve():
        return fours.pack(), []
    free.improve()
    return free.pack(), [
        "the table names no families, so cards were chosen one by one and grouped in the order "
        f"of their rows. To choose by family, read the table with {argument('family_column')}"
    ]


def _obstacle(deck: Deck, quartets: int, size: int, kept: set[str]) -> str | None:
    """Why the deck's families cannot fill the pack, if they cannot."""
    mix = "leave out the table's column of families or codes, so that any cards can go together"
    possible = sum(len(codes) // size for codes in deck.families.values())
    if possible < quartets:
        fewer = f"ask for {possible * size} cards" if possible else "ask for smaller families"
        return (
            f"the deck's families can fill {possible} of the pack's {quartets} families of "
            f"{size}: add rows, {fewer}, or {mix}"
        )
    needed = 0
    for key, codes in deck.families.items():
        staying = [deck[code].name for code in codes if code in kept]
        needed += (own := ceil(len(staying) / size))
        if own * size > len(codes):
            return (
                f"to keep {listing(staying)}, the family {quote(deck.family_names[key])} needs "
                f"{own * size} cards, and it has {len(codes)}: add rows to it, or {mix}"
            )
    if needed > quartets:
        return (
            f"the cards that must stay need {needed} families, and the pack has {quartets}: keep "
            f"fewer, or ask for a larger pack"
        )
    return None


def _names_its_families(deck: Deck) -> bool:
    return any(key != name for key, name in deck.family_names.items())


def _named(search: _Search, deck: Deck, size: int) -> Deck:
    """The pack with the deck's family names. Several quartets from one family are numbered."""
    pack, titles, has_names = search.pack(), list[str | None](), _names_its_families(deck)
    for key, codes in search.families().items():
        name, parts = deck.family_names[key], len(codes) // size
        if has_names and name == key:  # its old key would look like a part of another card's code
            titles += [None] * parts
        else:
            titles += [name] if parts == 1 else [f"{name} {part + 1}" for part in range(parts)]
    named = {key: title or key for key, title in zip(pack.families, titles, strict=True)}
    return attrs.evolve(pack, family_names=named)


def _about_families(search: _Search, deck: Deck, size: int) -> Iterator[str]:
    def called(families: Iterable[str]) -> str:
        return listing((deck.family_names[key] for key in families), 8)

    if small := {key: codes for key, codes in deck.families.items() if len(codes) < size}:
        yield f"families of fewer than {size} cards were left out: {called(small)}"
    if split := {key: codes for key, codes in search.families().items() if len(codes) > size}:
        yield f"to fill the pack, these families were split and numbered: {called(split)}"
        if gappy := search.passed_over_for_gaps():
            yield (
                f"these families lack values or pictures, and were left out: {called(gappy)}. "
                f"To get them, fill those in, or name a card of each to keep"
            )


# --- The search


class _Offer(NamedTuple):
    """A card, or one more quartet from a family. The lower its rank, the more it is wanted."""

    rank: tuple[int, ...]  # its role, how much it lacks, and for a quartet how many come before it
    name: str  # the card's code, or the family's key


_by_rank: Final = attrgetter("rank")


class _Search:
    """A pack that is being chosen. The families must have enough cards to fill it.

    Each family's cards stand in a line by rank, and so do the quartets that those lines can give.
    The pack takes from the front of each line. `improve` swaps only offers of equal rank, so
    fairness never costs a picture. If four are taken from a line with the ranks 0 0 1 1 | 1 1 2 2,
    the third and fourth may change places with the fifth and sixth.
    """

    def __init__(
        self, deck: Deck, families: _Families, quartets: int, size: int, kept: set[str], rng: Random
    ) -> None:
        self._deck, self._wanted, self._size, self._rng = deck, quartets, size, rng
        self._recoded = cache(lambda old, new: attrs.evolve(deck[old], code=new))
        self._order = {code: place for place, code in enumerate(chain(*families.values()))}
        self._cards: dict[str, list[_Offer]] = {}
        offers = []
        for key, codes in families.items():
            line = self._lined_up(_offer(deck[code], kept) for code in codes)
            line = self._cards[key] = _new_names_first(line, deck)
            for start in range(0, len(line) - size + 1, size):
                roles, gaps = zip(*map(_by_rank, line[start : start + size]), strict=True)
                offers.append(_Offer((min(roles), sum(gaps), start), key))
        self._quartets = self._lined_up(offers)

    def families(self) -> _Families:
        """The chosen cards by their family in the deck, both in the deck's order."""
        family_of = {card.name: key for key, cards in self._taken().items() for card in cards}
        families: _Families = {}
        for code in sorted(family_of, key=self._order.__getitem__):
            families.setdefault(family_of[code], []).append(code)
        return families

    def pack(self) -> Deck:
        """The chosen cards as a deck, with codes from A1 on and no family names."""
        cards = map(self._recoded, chain(*self.families().values()), _new_codes(self._size))
        return attrs.evolve(self._deck, cards=cards, family_names=None)

    def ranks(self) -> list[tuple[int, ...]]:
        return sorted(card.rank for cards in self._taken().values() for card in cards)

    def passed_over_for_gaps(self) -> list[str]:
        """The families that are left out because their best cards lack more than the chosen do."""
        most_gaps = max(gaps for (_, gaps, _), _ in self._quartets[: self._wanted])
        gappy = {key for (_, gaps, start), key in self._quartets if gaps > most_gaps and not start}
        left_out = gappy - self._taken().keys()
        return [key for key in self._cards if key in left_out]

    def improve(self) -> bool:
        """Try random swaps, and keep those that do no harm. Say whether the pack became fair."""
        pack = self.pack()
        least = _unfairness(pack)
        for _ in range(min(_SWAPS, _VALUES_WEIGHED // (len(pack) * max(1, len(pack.stats))))):
            swaps = _swaps(self._quartets, self._wanted)
            for key, cards in self._taken().items():
                swaps += _swaps(self._cards[key], len(cards))
            if not least or not swaps:
                break
            line, here, others = self._rng.choice(swaps)
            there = self._rng.choice(others)
            line[here], line[there] = line[there], line[here]
            if (now := _unfairness(self.pack())) > least:
                line[here], line[there] = line[there], line[here]
            least = min(least, now)
        return not least

    def _lined_up(self, offers: Iterable[_Offer]) -> list[_Offer]:
        return sorted(shuffled(offers, self._rng), key=_by_rank)

    def _taken(self) -> dict[str, list[_Offer]]:
        quartets = Counter(offer.name for offer in self._quartets[: self._wanted])
        return {key: self._cards[key][: many * self._size] for key, many in quartets.items()}


def _offer(card: Card, kept: set[str]) -> _Offer:
    role = 0 if card.code in kept else 1 if card.super_trump else 2
    return _Offer((role, [*card.values.values(), card.image].count(None)), card.code)


def _new_names_first(line: list[_Offer], deck: Deck) -> list[_Offer]:
    """Within a rank, one card of each name comes first, then a second of each, and so on."""
    counters = defaultdict[str, Iterator[int]](count)
    namesakes = {offer: next(counters[deck[offer.name].name]) for offer in line}
    return sorted(line, key=lambda offer: (offer.rank, namesakes[offer]))


def _swaps(line: list[_Offer], taken: int) -> list[tuple[list[_Offer], int, range]]:
    """Each place in a line whose offer can go, with the places of those that can come for it."""
    last = line[taken - 1].rank
    others = range(taken, bisect_right(line, last, key=_by_rank))
    first = bisect_left(line, last, key=_by_rank)
    return [(line, here, others) for here in range(first, taken) if others]


def _unfairness(pack: Deck) -> float:
    """The number of flaws, and fractions that show the search which way is better."""
    total = len(pack) - len({card.name for card in pack})
    if not pack.stats:
        return total
    matchups = Matchups(pack)
    excesses = [pair.correlation - ALIKE_FROM for pair in matchups.same_stats]
    excesses.append(max(0.0, matchups.tie_chance() - _FEW_TIES))
    return total + matchups.flaw_count + _STEEPNESS * fsum(excesses)


def _new_codes(size: int) -> Iterator[str]:
    """A1, A2 and so on. After Z comes AA."""
    for length in count(1):
        for letters in product(ascii_uppercase, repeat=length):
            yield from (f"{''.join(letters)}{number}" for number in range(1, size + 1))
