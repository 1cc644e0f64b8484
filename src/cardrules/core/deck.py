"""Cards, their codes and stats, and the deck that holds them."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import partial
from typing import Final, Literal, Self, SupportsFloat, TypeVar

import attrs

from cardrules.core import checks
from cardrules.core.checks import quote
from cardrules.core.errors import DeckError
from cardrules.core.fields import Code, FrozenMap, IfUsed, KnownToPydantic, also_a_dataclass
from cardrules.core.text import fold, matches, named

# --- Card codes: `B3`, `Γ1`, `6D`, and the two that stand for penalty cards

YELLOW: Final = "yellow"
RED: Final = "red"
PENALTIES: Final = (YELLOW, RED)
CARDS_STOLEN: Final = {YELLOW: 1, RED: 2}  # as printed on each penalty card

_DIGITS: Final = "0123456789"
_ALPHABETS: Final = ("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ")
_PLACE: Final = {letter: n for letters in _ALPHABETS for n, letter in enumerate(letters, 1)}
_LONGEST: Final = 16
_MOST_SUGGESTED: Final = 5


def split_code(code: str) -> tuple[str, int]:
    """The family and the number in a code: `"B3"` gives `("B", 3)` and `"6D"` gives `("6", 4)`."""
    if len(code) <= _LONGEST:
        letters = code.rstrip(_DIGITS)
        if letters.isalpha() and letters != code and (number := int(code[len(letters) :])):
            return letters, number
        letter = code.lstrip(_DIGITS)
        if letter != code and letter.upper() in _PLACE:
            return code[:-1], _PLACE[letter.upper()]
    raise DeckError(
        f"{quote(code)} is not a card code: write the family's letters and then a number from 1 "
        f"up, as in 'B3', or the family's digits and then one letter, as in '6D'"
    )


# --- A family card, and the stats that it has values for


@attrs.frozen(init=False, repr=False)
class Stat:
    """Something that a caller can call, such as weight.

    Attributes:
        key: Any text. It names the stat in `card.values` and in a call, in every language.
        name: What a card shows. It defaults to the key.
        unit: Such as `"kg"`, or empty.
        better: The stat's arrow: `"high"` if the highest value wins, `"low"` if the lowest.
        ranks: The words that a card shows for the values 1, 2 and so on, such as
            `("slow", "fast")`. It is empty in a stat of plain numbers.
    """

    key: str
    name: str
    unit: str
    better: Literal["high", "low"]
    ranks: IfUsed[tuple[str, ...]] = attrs.field(default=(), kw_only=True)

    def __init__(
        self,
        key: str,
        name: str | None = None,
        unit: str = "",
        better: Literal["high", "low"] = "high",
        *,
        ranks: Iterable[str] = (),
    ) -> None:
        key = checks.text(key, "a stat's key")
        where = f"stat {quote(key)}"
        self.__attrs_init__(
            key,
            key if name is None else checks.text(name, f"{where}: the name"),
            checks.text(unit, f"{where}: the unit", blank=True),
            checks.one_of(better, f"{where}: better", ("high", "low"), DeckError),
            ranks=_ranks(ranks, where),
        )

    def __repr__(self) -> str:
        usual = f"key={self.key!r}, name={self.name!r}, unit={self.unit!r}, better={self.better!r}"
        ranks = f", ranks={self.ranks!r}" if self.ranks else ""
        return f"{type(self).__name__}({usual}{ranks})"


def _ranks(given: Iterable[str], where: str) -> tuple[str, ...]:
    words = checks.sequence(given, f"{where}: the ranks", DeckError)
    ranks = tuple(checks.text(word, f"{where}: a rank") for word in words)
    if len(set(ranks)) < len(ranks):
        raise DeckError(f"{where}: a rank is repeated in {checks.listing(ranks)}: give each once")
    return ranks


def _present(values: Mapping[str, float | None]) -> frozenset[tuple[str, float]]:
    """A key left out and a key with `None` mean the same, so cards compare by this."""
    return frozenset((key, value) for key, value in values.items() if value is not None)


@attrs.frozen(init=False)
class Card:
    """A family card.

    Attributes:
        code: Such as `"B3"`, `"Γ1"` or `"6D"`. States, moves and events hold codes, not cards.
        name: What the card is called. Two cards may have one name.
        values: A finite number for each stat's key, or `None` where the card has none. A key may
            be left out: the deck fills it with `None`.
        super_trump: Whether the card is a super trump.
        image: The path of a picture, or `None`.
        info: Text to show, by its label, such as a country.
        family: The family's key, from the code: `"B"`, `"Γ"` or `"6"`.
        number: The place in the family, from the code: 3, 1 or 4.
    """

    code: Code
    name: str
    values: Mapping[str, float | None] = attrs.field(eq=_present)
    super_trump: bool
    image: str | None
    info: Mapping[str, str]
    family: str = attrs.field(init=False, eq=False, repr=False)
    number: int = attrs.field(init=False, eq=False, repr=False)

    def __init__(
        self,
        code: str,
        name: str,
        values: Mapping[str, SupportsFloat | None] | None = None,
        *,
        super_trump: bool = False,
        image: str | None = None,
        info: Mapping[str, str] | None = None,
    ) -> None:
        code = checks.text(code, "a card's code")
        family, number = split_code(code)
        where = f"card {code}"
        numbers = {
            key: _number(value, where, key)
            for key, value in checks.mapping(values, f"{where}: values").items()
        }
        texts = {
            label: checks.text(value, f"{where}: info {quote(label)}", blank=True)
            for label, value in checks.mapping(info, f"{where}: info").items()
        }
        self.__attrs_init__(
            code,
            checks.text(name, f"{where}: the name"),
            FrozenMap(numbers),
            checks.one_of(super_trump, f"{where}: super_trump", (True, False), DeckError),
            None if image is None else checks.text(image, f"{where}: the image's path"),
            FrozenMap(texts),
        )
        object.__setattr__(self, "family", family)
        object.__setattr__(self, "number", number)

    def _repr_html_(self) -> str:
        from cardrules.present.notebook import card_html  # a higher layer, so only when called

        return card_html(self)


def _number(value: SupportsFloat | None, where: str, key: str) -> float | None:
    """A real number as a plain `int` or `float`."""
    if value is None:
        return None
    try:
        if (type(value) in (int, float) or _is_real(value)) and math.isfinite(value):
            whole = None if type(value) is float else checks.as_integer(value)
            return float(value) if whole is None else whole
    except (OverflowError, ValueError):  # too large for a float, or a signalling NaN
        pass
    raise DeckError(
        f"{where}, stat {quote(key)}: {quote(value)} is not a finite number; "
        f"give a number, or None where the card has no value"
    )


def _is_real(value: object) -> bool:
    from decimal import Decimal  # here, so that `import cardrules` does not pay for them
    from numbers import Real

    return isinstance(value, Real | Decimal) and not isinstance(value, bool)


# --- A deck: its family cards, its stats and its penalty cards

T = TypeVar("T")

MOST_PENALTY_CARDS: Final = 10_000  # of each colour, so that a slip of the pen cannot hang a deal


@also_a_dataclass("deck")
@attrs.frozen(init=False, repr=False, unsafe_hash=False, eq=False)
class Deck(KnownToPydantic):
    """A pack of cards that cannot be changed.

    `len(deck)` counts the family cards, iterating yields them, and `in` takes a code or a card.
    `deck["A3"]` is the card with exactly that code, and raises `KeyError` if there is none.

    A deck needs no stats for Quartet, and no complete families for Trumps.

    Attributes:
        name: What the deck is called.
        cards: The family cards in the order given, which is *deck order*.
        stats: The stats in the order given.
        family_names: A name to show for each family's key. It defaults to the key.
        yellow: How many yellow cards there are. In a state each is `"yellow"`.
        red: How many red cards there are. In a state each is `"red"`.
        source: The credit for the deck's facts, or `None`.
        families: The codes of each family, by the family's key. Both are in deck order.

    Raises:
        DeckError: There is no card, a code or a stat's key is repeated, or a card has a value for
            a stat that the deck lacks, or a value that is not one of its stat's ranks.
    """

    name: str
    cards: tuple[Card, ...]
    stats: tuple[Stat, ...]
    family_names: Mapping[str, str]
    yellow: int
    red: int
    source: str | None
    families: Mapping[str, tuple[str, ...]] = attrs.field(init=False)
    _by_code: Mapping[str, Card] = attrs.field(init=False)
    _contents: str = attrs.field(init=False)

    def __init__(
        self,
        name: str,
        cards: Iterable[Card],
        stats: Iterable[Stat] = (),
        *,
        family_names: Mapping[str, str] | None = None,
        yellow: int = 0,
        red: int = 0,
        source: str | None = None,
    ) -> None:
        stats = _all(Stat, stats, "stats")
        keys = _stat_keys(stats)
        cards = tuple(_with_every_stat(card, keys) for card in _all(Card, cards, "cards"))
        _check_ranks(cards, stats)
        families = _families(cards)
        self.__attrs_init__(
            checks.text(name, "the deck's name"),
            cards,
            stats,
            FrozenMap(_family_names(family_names, families)),
            checks.integer(yellow, "yellow, a count of cards,", 0, MOST_PENALTY_CARDS, DeckError),
            checks.integer(red, "red, a count of cards,", 0, MOST_PENALTY_CARDS, DeckError),
            None if source is None else checks.text(source, "the deck's source"),
        )
        object.__setattr__(self, "families", FrozenMap(families))
        object.__setattr__(self, "_by_code", FrozenMap({card.code: card for card in cards}))
        object.__setattr__(self, "_contents", _contents(self))

    def find(self, text: str) -> Card:
        """The card that a person means by what they typed.

        The exact code is tried first. Then letter case, stray spaces and accents are forgiven,
        Greek and Latin letters stand for each other (`g1` finds `Γ1`), and a card's name will do.

        Raises:
            DeckError: No card fits, or several do. The message has the nearest matches.
        """
        text = checks.text(text, "the card to find", blank=True)
        codes, names = {c.code: c.code for c in self}, {c.code: c.name for c in self}
        found = named(text, codes) or named(text, names)
        if len(found) == 1:
            return self[found[0]]
        if found:
            raise DeckError(f"{quote(text)} could be {_either(self, found)}: give the exact code")
        by_label = {fold(label): c.code for c in reversed(self) for label in (c.name, c.code)}
        close = get_close_matches(fold(text[:100]), by_label, _MOST_SUGGESTED, cutoff=0.5)
        near = matches(text[:100], names) or list(dict.fromkeys(by_label[each] for each in close))
        advice = f"give a code or a name, such as {_either(self, [self.cards[0].code])}"
        advice = f"did you mean {_either(self, near)}?" if near else advice
        raise DeckError(f"no card is called {quote(text)}: {advice}")

    def stat(self, key: str) -> Stat:
        """The stat with exactly this key.

        Raises:
            KeyError: The deck has no such stat.
        """
        for stat in self.stats:
            if stat.key == key:
                return stat
        keys = checks.listing(stat.key for stat in self.stats) or "the deck has none"
        raise checks.UnknownKeyError(key, f"is not the key of a stat: {keys}")

    def __getitem__(self, code: str) -> Card:
        try:
            return self._by_code[code]
        except KeyError:
            advice = (
                f"is not the code of a family card, such as {self.cards[0].code!r}: "
                f"deck.find(text) takes a name, and deck.cards[0] is the first card"
            )
            raise checks.UnknownKeyError(code, advice) from None

    def __contains__(self, item: object) -> bool:
        if isinstance(item, Card):
            return self._by_code.get(item.code) == item
        return isinstance(item, str) and item in self._by_code

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __reversed__(self) -> Iterator[Card]:
        return reversed(self.cards)

    def __len__(self) -> int:
        return len(self.cards)

    def __repr__(self) -> str:
        cards, stats = checks.counted(len(self), "card"), checks.counted(len(self.stats), "stat")
        return f"<Deck {self.name!r}: {cards}, {stats}>"

    def _repr_html_(self) -> str:
        from cardrules.present.notebook import deck_html  # a higher layer, so only when called

        return deck_html(self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Deck):
            return NotImplemented
        return self._contents == other._contents

    def __hash__(self) -> int:
        return hash(self._contents)

    def __reduce__(self) -> tuple[object, ...]:
        # Built anew, because a hash of strings is different in each process.
        keywords = {key: getattr(self, key) for key in ("family_names", "yellow", "red", "source")}
        return partial(Deck, **keywords), (self.name, self.cards, self.stats)

    def __deepcopy__(self, memo: object) -> Self:
        return self


def _contents(deck: Deck) -> str:
    """All that makes two decks equal, as one text, in which 2.0 is written as 2.

    Caches compare decks all the time, and a text compares far faster than the cards would.
    """
    cards = []
    for card in deck:
        values = [int(v) if v is not None and v % 1 == 0 else v for v in card.values.values()]
        info = sorted(card.info.items())
        cards.append(repr((card.code, card.name, card.super_trump, card.image, values, info)))
    stats = [attrs.astuple(stat) for stat in deck.stats]
    return repr((deck.name, deck.source, deck.yellow, deck.red, stats, deck.family_names, cards))


def _either(deck: Deck, codes: Sequence[str]) -> str:
    shown = " or ".join(f"{code} ({quote(deck[code].name)})" for code in codes[:_MOST_SUGGESTED])
    more = len(codes) - _MOST_SUGGESTED
    return f"{shown} or {more} more" if more > 0 else shown


def _all(kind: type[T], items: Iterable[T], what: str) -> tuple[T, ...]:
    items = checks.sequence(items, f"a deck's {what}", DeckError)
    for item in items:
        if not isinstance(item, kind):
            raise DeckError(f"each of a deck's {what} must be a {kind.__name__}, not {quote(item)}")
    return items


def _stat_keys(stats: tuple[Stat, ...]) -> dict[str, None]:
    keys: dict[str, None] = {}
    for stat in stats:
        if stat.key in keys:
            raise DeckError(f"two stats have the key {quote(stat.key)}: each needs its own")
        keys[stat.key] = None
    return keys


def _with_every_stat(card: Card, keys: dict[str, None]) -> Card:
    """The card with a value, or `None`, for each stat, in the order of the stats."""
    if list(card.values) == list(keys):
        return card
    for key, value in card.values.items():
        if key not in keys and value is not None:
            raise DeckError(
                f"card {card.code} has a value for {quote(key)}, which is not one of the "
                f"deck's stats ({checks.listing(keys) or 'it has none'}): mend the key, "
                f"or add Stat({quote(key)}) to the stats"
            )
    return attrs.evolve(card, values={key: card.values.get(key) for key in keys})


def _check_ranks(cards: tuple[Card, ...], stats: tuple[Stat, ...]) -> None:
    for stat in stats:
        if stat.ranks:
            allowed = {None, *range(1, len(stat.ranks) + 1)}
            for card in cards:
                if (value := card.values[stat.key]) not in allowed:
                    raise DeckError(
                        f"card {card.code}, stat {quote(stat.key)}: {value} is not a rank: "
                        f"give a whole number from 1 to {len(stat.ranks)}"
                    )


def _families(cards: tuple[Card, ...]) -> dict[str, tuple[str, ...]]:
    if not cards:
        raise DeckError("a deck needs at least one family card")
    families: dict[str, dict[int, Card]] = {}
    for card in cards:
        family = families.setdefault(card.family, {})
        if other := family.get(card.number):
            raise DeckError(
                f"{quote(other.name)} has the code {other.code}, and "
                f"{quote(card.name)} repeats it as {card.code}: each card needs its own"
            )
        family[card.number] = card
    return {key: tuple(card.code for card in family.values()) for key, family in families.items()}


def _family_names(given: Mapping[str, str] | None, keys: Iterable[str]) -> dict[str, str]:
    names = {key: key for key in keys}
    for key, name in checks.mapping(given, "family_names").items():
        if key not in names:
            raise DeckError(
                f"there is a name for family {quote(key)}, but no card is in it: "
                f"the families are {checks.listing(names)}"
            )
        names[key] = checks.text(name, f"the name of family {key}")
    return names


# --- The 52 playing cards, which go by rank and suit where other cards go by their codes

# A code is the rank, from 2 up to 14 for the ace, and then the suit's first letter.
_CODES: Final = frozenset(f"{rank}{suit}" for rank in range(2, 15) for suit in "CDHS")


def is_standard(deck: Deck) -> bool:
    """It goes by the codes, since a saved game holds its own copy of the deck."""
    return len(deck) == len(_CODES) and all(card.code in _CODES for card in deck)
