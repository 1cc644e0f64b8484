"""`trim_deck`: a fair pack from a large table, and what to tell its maker."""

import warnings
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import count, product
from math import ceil, fsum
from random import Random
from string import ascii_uppercase
from typing import Final, NamedTuple, TypeAlias, TypeVar

import attrs

from cardrules.analysis.balancing import ALIKE_FROM, balance, merits_of
from cardrules.analysis.matches import Progress, check_progress
from cardrules.core import checks
from cardrules.core.checks import counted, listing, quote
from cardrules.core.dealing import below, generator, shuffled
from cardrules.core.deck import Card, Deck, Stat
from cardrules.core.errors import DeckError, SetupError
from cardrules.decks.report import DeckWarning, Options, Report, names, with_columns_changed

# --- What would rid a pack of the flaws that choosing other cards did not.

_MOST_CHANGES: Final = 4
_MOST_STATS_TRIED: Final = 20


def what_would_help(pack: Deck, some_kept: bool) -> str:
    """Changes to the stats, each of which was tried on this pack, or else more to choose from."""
    steps: list[str] = []
    flaws = _flaw_count(pack)
    untouched = {stat.key for stat in pack.stats[:_MOST_STATS_TRIED]}
    while flaws and untouched and len(steps) < _MOST_CHANGES:
        stats = [stat for stat in pack.stats if stat.key in untouched]
        key, step, changed = min(_changes(pack, stats), key=lambda change: _flaw_count(change[2]))
        if (left := _flaw_count(changed)) >= flaws:
            break
        steps.append(step)
        untouched.remove(key)
        pack, flaws = changed, left
    if steps:
        result = "fewer flaws" if flaws else "no flaw"
        return f"these cards would have {result} in their values if you {', and '.join(steps)}"
    fewer = "fewer cards that must stay, " if some_kept else ""
    return (
        f"what may help is {fewer}another seed, another stat, or more rows that have all their "
        f"values and any picture"
    )


def _changes(pack: Deck, stats: list[Stat]) -> Iterator[tuple[str, str, Deck]]:
    """A stat's key, a change to it in words, and the changed pack. The gentler ones come first."""
    for stat in stats:
        turned = attrs.evolve(stat, better="low" if stat.better == "high" else "high")
        words = f"let the {turned.better}est {quote(stat.name)} win"
        if turned.better == "low":
            words += f" (lower_wins=[{quote(stat.key)}])"
        others = [turned if other is stat else other for other in pack.stats]
        yield stat.key, words, attrs.evolve(pack, stats=others)
    for stat in stats if len(pack.stats) > 2 else ():  # with one stat there is nothing to choose
        without = with_columns_changed(pack, Options(ignore=(stat.key,)), Report())
        yield stat.key, f"left out {quote(stat.name)} (ignore=[{quote(stat.key)}])", without


def _flaw_count(pack: Deck) -> int:
    return merits_of(pack).flaw_count


# --- The search for a fair pack among the rows of a table. Each family's rows are lined up with
# the most wanted first, and cut into quartets. The most wanted quartets make the first pack. Then
# a card, or a whole quartet, is swapped for one that is wanted just as much, and the swap is
# undone if the pack gets less fair. So fairness never costs a picture. A quartet here is a family
# of the pack, whatever its size.

T = TypeVar("T")

# benchmarks/trimming.py shows what these give.
_SWAPS: Final = 2_000
_VALUES_WEIGHED: Final = _SWAPS * 32 * 6  # a larger pack gets fewer swaps, and no more time
_FEW_TIES: Final = 0.08  # well under the report's limit, since it is only a guess at real play
_STEEPNESS: Final = 10  # 0.1 too much correlation, or chance of a tie, weighs as much as a flaw
_REPEATED_NAME: Final = 0.25  # of a flaw

_KEPT, _SUPER_TRUMP, _ORDINARY = range(3)

Families: TypeAlias = Mapping[str, Sequence[str]]  # the table's codes, by the family's key


class Quartet(NamedTuple):
    """The places from `start` on in a family's line of rows."""

    family: str
    start: int


class Choice:
    """A pack that is being chosen. The families must have enough rows to fill it."""

    def __init__(
        self,
        table: Deck,
        families: Families,
        quartets: int,
        size: int,
        keep: Collection[str],
        rng: Random,
    ) -> None:
        self._table, self._size, self._rng = table, size, rng
        self._recoded = cache(partial(_recoded, table))
        rows = [code for codes in families.values() for code in codes]
        self._order = {code: place for place, code in enumerate(rows)}
        self._rank = {code: _rank(table[code], keep) for code in rows}
        self._lines = {
            key: sorted(shuffled(codes, rng), key=self._rank.__getitem__)
            for key, codes in families.items()
        }
        self._places: defaultdict[object, list[int]] = defaultdict(list)  # by family and rank
        for key, line in self._lines.items():
            for place, code in enumerate(line):
                self._places[key, self._rank[code]].append(place)
        offered = [
            Quartet(key, start)
            for key, line in self._lines.items()
            for start in range(0, len(line) - size + 1, size)
        ]
        offered = sorted(shuffled(offered, rng), key=self._quartet_rank)
        self._chosen = offered[:quartets]
        last = self._quartet_rank(self._chosen[-1])
        self._spare = [other for other in offered[quartets:] if self._quartet_rank(other) == last]

    def families(self) -> dict[str, list[str]]:
        """The chosen rows by the table's family, both in the table's order."""
        chosen = [(code, one.family) for one in self._chosen for code in self._rows(one)]
        families: dict[str, list[str]] = {}
        for code, key in sorted(chosen, key=lambda row: self._order[row[0]]):
            families.setdefault(key, []).append(code)
        return families

    def ranks(self) -> list[tuple[int, int]]:
        """How much each chosen row is wanted."""
        return sorted(self._rank[code] for one in self._chosen for code in self._rows(one))

    def passed_over_for_gaps(self) -> list[str]:
        """The families that are left out, and whose best rows lack more than any chosen ones do."""
        most_gaps, used = max(self._quartet_rank(one)[1] for one in self._chosen), self.families()
        unused = (k for k, line in self._lines.items() if k not in used and len(line) >= self._size)
        return [key for key in unused if self._quartet_rank(Quartet(key, 0))[1] > most_gaps]

    def pack(self) -> Deck:
        """The chosen rows as a deck, with codes from A1 on and no family names."""
        rows = [code for codes in self.families().values() for code in codes]
        cards = map(self._recoded, rows, codes_in_families_of(self._size))
        return attrs.evolve(self._table, cards=cards, family_names=None)

    def improve(self) -> bool:
        """Swap until the pack is fair, or the swaps run out. The result is whether it is fair."""
        pack = self.pack()
        least = _unfairness(pack)
        for _ in range(min(_SWAPS, _VALUES_WEIGHED // (len(pack) * max(1, len(pack.stats))))):
            if not least:
                break
            swaps = self._possible_swaps()
            if not swaps:
                break
            swap = swaps[below(len(swaps), self._rng)]
            swap()
            if (now := _unfairness(self.pack())) <= least:
                least = now
            else:
                swap()
        return not least

    def _possible_swaps(self) -> list[partial[None]]:
        """A random swap for each card and quartet that can go. Doing one again undoes it."""
        swaps = []
        for index, quartet in enumerate(self._chosen):
            line = self._lines[quartet.family]
            for place in range(quartet.start, quartet.start + self._size):
                peers = self._places[quartet.family, self._rank[line[place]]]
                if not self._is_chosen(quartet.family, peers[-1]):
                    swaps.append(partial(_swap, line, place, line, self._any(peers)))
            if self._spare and self._quartet_rank(quartet) == self._quartet_rank(self._spare[0]):
                other = self._any(range(len(self._spare)))
                swaps.append(partial(_swap, self._chosen, index, self._spare, other))
        return swaps

    def _any(self, places: Sequence[int]) -> int:
        return places[below(len(places), self._rng)]

    def _is_chosen(self, family: str, place: int) -> bool:
        return Quartet(family, place - place % self._size) in self._chosen

    def _rows(self, quartet: Quartet) -> list[str]:
        return self._lines[quartet.family][quartet.start : quartet.start + self._size]

    def _quartet_rank(self, quartet: Quartet) -> tuple[int, int, int]:
        """Other things being equal, no family gives a second quartet before each has given one."""
        roles, gaps = zip(*map(self._rank.__getitem__, self._rows(quartet)), strict=True)
        return min(roles), sum(gaps), quartet.start


def codes_in_families_of(size: int) -> Iterator[str]:
    """A1, A2 and so on. After Z comes AA."""
    for length in count(1):
        for letters in product(ascii_uppercase, repeat=length):
            yield from (f"{''.join(letters)}{number}" for number in range(1, size + 1))


def _rank(card: Card, keep: Collection[str]) -> tuple[int, int]:
    """The row's role, and how many things it lacks. The lower, the more it is wanted."""
    role = _KEPT if card.code in keep else _SUPER_TRUMP if card.super_trump else _ORDINARY
    return role, [*card.values.values(), card.image].count(None)


def _unfairness(pack: Deck) -> float:
    """The number of flaws, and fractions that show the search which way is better."""
    total = _REPEATED_NAME * (len(pack) - len({card.name for card in pack}))
    if not pack.stats:
        return total
    found = merits_of(pack)
    excesses = [pair.correlation - ALIKE_FROM for pair in found.twins]
    excesses.append(max(0.0, found.tie_chance - _FEW_TIES))
    return total + found.flaw_count + _STEEPNESS * fsum(excesses)


def _recoded(table: Deck, row: str, code: str) -> Card:
    return attrs.evolve(table[row], code=code)


def _swap(these: list[T], here: int, those: list[T], there: int) -> None:
    these[here], those[there] = those[there], these[here]


# --- `trim_deck`: a fair pack from a large table, and what to tell its maker.

_GAMES: Final = 100  # a quarter of what `balance` plays with 32 cards, to keep trimming quick
_SMALL_PACK: Final = 64  # with more cards, `balance` plays fewer games than that by itself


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
    picture. The cards get new codes from A1 on, and nothing else about them changes.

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
    quartets = _quartets_in(checks.integer(cards, "cards", size), size)
    rng, tell = generator(seed), check_progress(progress)
    kept = {deck.find(text).code for text in names(keep, "keep")}
    if len(deck) < cards:
        raise DeckError(f"the deck has only {counted(len(deck), 'card')}, too few for {cards}")
    if len(kept) > cards:
        raise DeckError(f"{len(kept)} cards must stay, and the pack has room for {cards}")

    choose = partial(Choice, deck, quartets=quartets, size=size, keep=kept, rng=rng)
    own = {
        key: sorted(codes, key=lambda code: deck[code].number)
        for key, codes in deck.families.items()
    }
    obstacle = _obstacle(deck, quartets, size, kept)
    if _has_own_families(deck):
        if obstacle:
            raise DeckError(obstacle)
        choice = choose(own)
        choice.improve()
        pack, notes = _named(choice, deck, size), list(_about_families(choice, deck, size))
    else:
        pack, notes = _from_fours(
            choose({"": [card.code for card in deck]}), None if obstacle else choose(own)
        )

    lost = sum(card.super_trump for card in deck) - sum(card.super_trump for card in pack)
    if lost:
        notes.append(f"{counted(lost, 'super trump')} had no place in the pack")
    games = _GAMES if len(pack) <= _SMALL_PACK else None
    if pack.stats and (flaws := balance(pack, games=games, progress=tell).flaws):
        notes += [*(f"a flaw remains: {flaw}" for flaw in flaws), what_would_help(pack, bool(kept))]
    for note in notes:
        warnings.warn(note, DeckWarning, stacklevel=2)
    return pack


def _quartets_in(cards: int, size: int) -> int:
    quartets, left_over = divmod(cards, size)
    if left_over:
        raise SetupError(
            f"{cards} cards do not make families of {size}: ask for {quartets * size} or "
            f"{(quartets + 1) * size}"
        )
    return quartets


def _has_own_families(deck: Deck) -> bool:
    """A table without families is read as A1 to A4, B1 and so on, with no family names."""
    in_fours = all(
        card.code == code for card, code in zip(deck, codes_in_families_of(4), strict=False)
    )
    return not in_fours or any(key != name for key, name in deck.family_names.items())


def _from_fours(free: Choice, in_fours: Choice | None) -> tuple[Deck, list[str]]:
    """The fours may be the author's, so they are broken up only if they are not good enough."""
    if in_fours and in_fours.ranks() == free.ranks() and in_fours.improve():
        return in_fours.pack(), []
    free.improve()
    return free.pack(), [
        "the table names no families, so cards were chosen one by one and grouped in the order "
        "of their rows. To choose by family, read the table with family_column="
    ]


def _obstacle(deck: Deck, quartets: int, size: int, kept: Collection[str]) -> str | None:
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


def _named(choice: Choice, deck: Deck, size: int) -> Deck:
    """The pack with the deck's family names. Several from one family are numbered."""
    pack, titles = choice.pack(), list[str | None]()
    has_names = any(key != name for key, name in deck.family_names.items())
    for key, codes in choice.families().items():
        name, parts = deck.family_names[key], len(codes) // size
        if has_names and name == key:  # its old key would look like a part of another card's code
            titles += [None] * parts
        else:
            titles += [name] if parts == 1 else [f"{name} {part + 1}" for part in range(parts)]
    named = {key: title or key for key, title in zip(pack.families, titles, strict=True)}
    return attrs.evolve(pack, family_names=named)


def _about_families(choice: Choice, deck: Deck, size: int) -> Iterator[str]:
    def called(families: Iterable[str]) -> str:
        return listing((deck.family_names[key] for key in families), 8)

    if small := {key: codes for key, codes in deck.families.items() if len(codes) < size}:
        yield f"families of fewer than {size} cards were left out: {called(small)}"
    if split := {key: codes for key, codes in choice.families().items() if len(codes) > size}:
        yield f"to fill the pack, these families were split and numbered: {called(split)}"
        if gappy := choice.passed_over_for_gaps():
            yield (
                f"these families lack values or pictures, and were left out: {called(gappy)}. "
                f"To get them, fill those in, or name a card of each to keep"
            )
