"""A deck: its family cards, its stats and its penalty cards."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import Final, Self, TypeVar

import attrs

from cardrules.core import checks
from cardrules.core.card import Card, Stat
from cardrules.core.errors import DeckError
from cardrules.core.frozenmap import FrozenMap

T = TypeVar("T")

MOST_PENALTY_CARDS: Final = 10_000  # of each colour, so that a slip of the pen cannot hang a deal

_serials: Final = count()


@attrs.frozen(init=False, repr=False, unsafe_hash=False, eq=False)
class Deck:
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
    _hash: int = attrs.field(init=False)
    _serial: int = attrs.field(init=False)  # shared with the decks that were found equal to it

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
        object.__setattr__(self, "_hash", hash(self._fields()))
        object.__setattr__(self, "_serial", next(_serials))

    def find(self, text: str) -> Card:
        """The card that a person means by what they typed.

        The exact code is tried first. Then letter case, stray spaces and accents are forgiven,
        Greek and Latin letters stand for each other (`g1` finds `Γ1`), and a card's name will do.

        Raises:
            DeckError: No card fits, or several do. The message has the nearest matches.
        """
        from cardrules.core.finding import find_card  # most programs never need it

        return find_card(self.cards, checks.text(text, "the card to find", blank=True))

    def stat(self, key: str) -> Stat:
        """The stat with exactly this key.

        Raises:
            KeyError: The deck has no such stat.
        """
        for stat in self.stats:
            if stat.key == key:
                return stat
        keys = checks.listing(stat.key for stat in self.stats) or "the deck has none"
        raise checks.unknown_key(key, f"is not the key of a stat: {keys}")

    def __getitem__(self, code: str) -> Card:
        try:
            return self._by_code[code]
        except KeyError:
            advice = (
                f"is not the code of a family card, such as {self.cards[0].code!r}: "
                f"deck.find(text) takes a name, and deck.cards[0] is the first card"
            )
            raise checks.unknown_key(code, advice) from None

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
        if self._serial == other._serial:
            return True
        if self._hash != other._hash or self._fields() != other._fields():
            return False
        # Caches are keyed by deck, so an unpickled copy would compare every card on every move.
        first = min(self._serial, other._serial)
        for deck in (self, other):
            object.__setattr__(deck, "_serial", first)
        return True

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        # Built anew, because a hash of strings is different in each process.
        return _restore, self._fields()

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def _fields(self) -> tuple[object, ...]:
        penalties = self.yellow, self.red
        return self.name, self.cards, self.stats, self.family_names, penalties, self.source


def _restore(
    name: str,
    cards: tuple[Card, ...],
    stats: tuple[Stat, ...],
    family_names: Mapping[str, str],
    penalties: tuple[int, int],
    source: str | None,
) -> Deck:
    yellow, red = penalties
    return Deck(
        name, cards, stats, family_names=family_names, yellow=yellow, red=red, source=source
    )


def _all(kind: type[T], items: Iterable[T], what: str) -> tuple[T, ...]:
    items = checks.sequence(items, f"a deck's {what}", DeckError)
    for item in items:
        if not isinstance(item, kind):
            raise DeckError(
                f"each of a deck's {what} must be a {kind.__name__}, not {checks.quote(item)}"
            )
    return items


def _stat_keys(stats: tuple[Stat, ...]) -> dict[str, None]:
    keys: dict[str, None] = {}
    for stat in stats:
        if stat.key in keys:
            raise DeckError(f"two stats have the key {checks.quote(stat.key)}: each needs its own")
        keys[stat.key] = None
    return keys


def _with_every_stat(card: Card, keys: dict[str, None]) -> Card:
    """The card with a value, or `None`, for each stat, in the order of the stats."""
    if list(card.values) == list(keys):
        return card
    for key, value in card.values.items():
        if key not in keys and value is not None:
            raise DeckError(
                f"card {card.code} has a value for {checks.quote(key)}, which is not one of the "
                f"deck's stats ({checks.listing(keys) or 'it has none'}): mend the key, "
                f"or add Stat({checks.quote(key)}) to the stats"
            )
    return attrs.evolve(card, values={key: card.values.get(key) for key in keys})


def _check_ranks(cards: tuple[Card, ...], stats: tuple[Stat, ...]) -> None:
    for stat in stats:
        if stat.ranks:
            allowed = {None, *range(1, len(stat.ranks) + 1)}
            for card in cards:
                if (value := card.values[stat.key]) not in allowed:
                    raise DeckError(
                        f"card {card.code}, stat {checks.quote(stat.key)}: {value} is not a rank: "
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
                f"{checks.quote(other.name)} has the code {other.code}, and "
                f"{checks.quote(card.name)} repeats it as {card.code}: each card needs its own"
            )
        family[card.number] = card
    return {key: tuple(card.code for card in family.values()) for key, family in families.items()}


def _family_names(given: Mapping[str, str] | None, keys: Iterable[str]) -> dict[str, str]:
    names = {key: key for key in keys}
    for key, name in checks.mapping(given, "family_names").items():
        if key not in names:
            raise DeckError(
                f"there is a name for family {checks.quote(key)}, but no card is in it: "
                f"the families are {checks.listing(names)}"
            )
        names[key] = checks.text(name, f"the name of family {key}")
    return names
