"""The options for reading a deck, and what reading tells: decisions, warnings and faults."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextvars import ContextVar
from typing import Any, Final, Literal, NoReturn, TypeVar

import attrs
from attrs.converters import optional

from cardrules.core import checks
from cardrules.core.checks import listing, quote
from cardrules.core.deck import Deck, Stat
from cardrules.core.errors import DeckError
from cardrules.core.text import clean_text, named

T = TypeVar("T")
Better = Literal["high", "low"]

MOST_CARDS: Final = 10_000
MOST_STATS: Final = 200
MOST_COLUMNS: Final = 1_000
_LIMITS: Final = {"cards": MOST_CARDS, "stats": MOST_STATS, "columns": MOST_COLUMNS, "sheets": 100}
TO_TURN: Final = {"high": "lower_wins", "low": "higher_wins"}  # the option that turns each arrow
_MOST_SHOWN: Final = 20

# --- What the caller is told

Topic = Literal[
    "format", "encoding", "separator", "sheet", "row", "cards", "role", "codes", "mark", "unit",
    "arrow", "values",
]  # fmt: skip
_WORDING: Final = {
    "format": "{} format",
    "encoding": "encoding {}",
    "separator": "separator {quoted}",
    "sheet": "sheet {quoted}",
    "codes": "codes {}",
    "mark": "decimal mark {quoted}",
    "unit": "unit {quoted}",
    "arrow": "{}est wins",
}


class DeckWarning(UserWarning):
    """A deck was loaded or saved, but something in it was guessed or left out."""


@attrs.frozen
class DeckDecision:
    """One choice that was made in reading a deck.

    Attributes:
        topic: What was chosen, such as a column's `"role"` or a stat's `"arrow"`.
        choice: Such as `"stat"`.
        reason: Such as `"at least half of its cells are numbers"`.
        place: Such as `"column 'Speed'"` or `"row 1"`. It is empty for the whole file.
        option: The argument of `load_deck` that changes it, such as `"ignore=['Speed']"`. It ends
            in `=` where the value is yours to choose, and is empty if only the file can change it.
    """

    topic: Topic
    choice: str
    reason: str
    place: str
    option: str


@attrs.frozen(repr=False)
class DeckExplanation:
    """How a deck was read. `print` shows it all.

    Attributes:
        deck: What `load_deck` gives.
        decisions: Each choice that was made, in the order of making.
        warnings: What `load_deck` warns of.
    """

    deck: Deck
    decisions: tuple[DeckDecision, ...]
    warnings: tuple[str, ...]

    def __str__(self) -> str:
        by_place: dict[str, list[str]] = {"": []}
        for decision in self.decisions:
            if decision.choice:  # that a stat has no unit goes without saying
                by_place.setdefault(decision.place, []).append(_sentence(decision))
        lines = []
        for place, sentences in by_place.items():
            lines += [place or f"How {quote(self.deck.name)} was read", *sentences]
        lines += [f"Warning: {warning}" for warning in self.warnings]
        return "\n".join(map(clean_text, lines))

    __repr__ = __str__


def _sentence(decision: DeckDecision) -> str:
    wording = _WORDING.get(decision.topic, "{}")
    choice = wording.format(decision.choice, quoted=quote(decision.choice))
    change = f". To change that: {decision.option}" if decision.option else ""
    return f"  {choice}: {decision.reason}{change}"


class Report:
    """Gathers what each step finds, so that a person can mend every fault in one go."""

    def __init__(self, source: str = "") -> None:
        # An upload's name is a stranger's text, and may be long or have control codes.
        source = source if len(source) < 300 else f"{source[:60]}..."
        self.source = source if source.isprintable() else repr(source)[1:-1]
        self.decisions: list[DeckDecision] = []
        self._faults: list[str] = []
        self._warnings: list[str] = []
        self._unshown = 0

    def decide(
        self, topic: Topic, choice: str, reason: str, place: str = "", option: str = ""
    ) -> None:
        self.decisions.append(DeckDecision(topic, choice, reason, place, option))

    def fault(self, message: str, *place: str) -> None:
        """Note a fault and carry on, until there are too many."""
        if len(self._faults) == _MOST_SHOWN:
            raise DeckError("\n".join([*self._faults, "There are more faults after these."]))
        self._faults.append(self._line(message, *place))

    def stop(self, message: str, *place: str) -> NoReturn:
        """Note a fault that ends the reading, and raise."""
        self.fault(message, *place)
        raise DeckError("\n".join(self._faults)) from None

    def raise_faults(self) -> None:
        if self._faults:
            raise DeckError("\n".join(self._faults))

    def limit(self, count: int, what: str, most: int | None = None) -> None:
        if count > (most := most or _LIMITS[what]):
            self.stop(f"there are more than {most:,} {what}, which is the limit: remove some")

    def warn(self, message: str, *place: str) -> None:
        if len(self._warnings) < _MOST_SHOWN:
            self._warnings.append(self._line(message, *place))
        else:
            self._unshown += 1

    def warnings(self) -> list[str]:
        rest = self._line(f"and {self._unshown:,} more, shown once these are mended")
        return [*self._warnings, rest] if self._unshown else self._warnings

    def _line(self, message: str, *place: str) -> str:
        where = ", ".join(filter(None, (self.source, *place)))
        return f"{where}: {message}" if where else message


def several(places: Sequence[str]) -> str:
    """The first few of many places."""
    more = f" and {len(places) - 5:,} more" if len(places) > 5 else ""
    return ", ".join(places[:5]) + more


# --- Naming an option in a message


def _as_keyword(option: str, value: object) -> str:
    return f"{option}=" if value is None else f"{option}={value!r}"


# The command sets this, so that the same messages name its flags.
SPELLING: Final[ContextVar[Callable[[str, Any], str]]] = ContextVar("spelling", default=_as_keyword)


def argument(option: str, value: object = None) -> str:
    """A cure that can be pasted, such as `ignore=['Code']`, or `ignore=` with no value to offer."""
    return SPELLING.get()(option, value if len(repr(value)) < 2_000 else None)


# --- What the caller asks for


def _names(given: str | Iterable[str] | None) -> tuple[str, ...]:
    """No name, one name, or several."""
    if isinstance(given, str | None):
        return () if given is None else (given,)
    names = checks.collection(given, "an option", DeckError)
    return tuple(checks.text(name, "a name in an option", blank=True) for name in names)


def _in_order(given: Iterable[str]) -> tuple[str, ...]:
    return _names(checks.sequence(given, "columns", DeckError))


def _name_parts(given: str | Iterable[str] | None) -> tuple[str, ...]:
    return _names(given) if isinstance(given, str | None) else _in_order(given)


def _ranks(given: Mapping[str, Iterable[str]] | None) -> dict[str, tuple[str, ...]]:
    typed = checks.mapping(given, "ranks")
    ranks = {column: Stat(column, ranks=words).ranks for column, words in typed.items()}
    if not all(ranks.values()):
        raise DeckError("ranks needs the words of each stat, from the lowest to the highest")
    return ranks


@attrs.frozen
class Options:
    """The keyword arguments of `load_deck`, with a tuple wherever it takes a name or several."""

    name: str | None
    lang: str | None
    lower_wins: tuple[str, ...] = attrs.field(converter=_names)
    columns: tuple[str, ...] | None = attrs.field(converter=optional(_in_order))
    ignore: tuple[str, ...] = attrs.field(converter=_names)
    super_trump: tuple[str, ...] | None = attrs.field(converter=optional(_names))
    yellow: int | None
    red: int | None
    encoding: str | None
    decimal: str | None
    name_column: tuple[str, ...] = attrs.field(converter=_name_parts)
    family_column: tuple[str, ...] = attrs.field(converter=_names)
    stat_columns: tuple[str, ...] = attrs.field(converter=_names)
    ranks: dict[str, tuple[str, ...]] = attrs.field(converter=_ranks)
    higher_wins: tuple[str, ...] = attrs.field(converter=_names)

    def __attrs_post_init__(self) -> None:
        checks.one_of(self.decimal, "decimal", (".", ",", None), DeckError)
        if len(self.family_column) > 1:
            raise DeckError("family_column must be text: it names one column")

    @property
    def roles(self) -> dict[str, Iterable[str]]:
        """The columns that each option gives a role to."""
        options = "name_column", "family_column", "stat_columns", "ranks"
        return {option: getattr(self, option) for option in options}

    def arrows(self, columns: Mapping[T, Sequence[str]], report: Report) -> dict[T, Better]:
        """Which way each column wins, of those that `lower_wins` and `higher_wins` name."""
        low = columns_named(self.lower_wins, columns, argument("lower_wins"), report)
        high = columns_named(self.higher_wins, columns, argument("higher_wins"), report)
        for column in set(low) & set(high):
            both = f"{argument('lower_wins')} and {argument('higher_wins')}"
            report.fault(f"{both} both name {quote(columns[column][0])}: keep one")
        return {column: "low" if column in low else "high" for column in low + high}

    def change_columns(self, deck: Deck, report: Report) -> Deck:
        """Apply the arrows and `ignore` to a deck in the library's own format."""
        if given := [argument(name) for name in ("columns", *self.roles) if getattr(self, name)]:
            report.stop(f"{given[0]} is for a table, and this deck is not one: leave it out")
        report.decide("format", "the library's own", "it says what everything is")
        keys = {stat.key: [stat.key, stat.name] for stat in deck.stats}
        labels = {label: [label] for card in deck for label in card.info if label not in keys}
        arrows = self.arrows(keys, report)
        gone = columns_named(self.ignore, keys | labels, argument("ignore"), report)
        report.raise_faults()
        for place in (f"column {quote(key)}" for key in gone):
            report.decide("role", "left out", f"{argument('ignore')} says so", place)
        stats = [stat for stat in deck.stats if stat.key not in gone]
        stats = [attrs.evolve(stat, better=arrows.get(stat.key, stat.better)) for stat in stats]
        for stat in stats:
            by = argument(f"{stat.better}er_wins") if stat.key in arrows else "the file"
            place, change = f"column {quote(stat.key)}", argument(TO_TURN[stat.better], [stat.key])
            report.decide("arrow", stat.better, f"{by} says so", place, change)

        def kept(items: Mapping[str, T]) -> dict[str, T]:
            return {key: item for key, item in items.items() if key not in gone}

        cards = (attrs.evolve(c, values=kept(c.values), info=kept(c.info)) for c in deck)
        return attrs.evolve(deck, cards=cards, stats=stats) if arrows or gone else deck

    def change_pack(self, deck: Deck, report: Report) -> Deck:
        """Apply `name`, `super_trump`, `yellow` and `red`."""
        given = {"name": self.name, "yellow": self.yellow, "red": self.red}
        changes: dict[str, Any] = {key: value for key, value in given.items() if value is not None}
        if self.super_trump is not None:
            try:
                codes = {deck.find(text).code for text in self.super_trump}
            except DeckError as error:
                report.stop(str(error), "super_trump")
            changes["cards"] = [attrs.evolve(card, super_trump=card.code in codes) for card in deck]
        return attrs.evolve(deck, **changes) if changes else deck


def columns_named(
    wanted: Iterable[str], columns: Mapping[T, Sequence[str]], named_by: str, report: Report
) -> list[T]:
    """The columns that have these names. Each comes with its spellings, the usual one first."""
    spellings = {(column, text): text for column, texts in columns.items() for text in texts}
    found: list[T] = []
    for name in wanted:
        if not (fitting := named(name, spellings)):
            choices = listing((texts[0] for texts in columns.values()), 200) or "none"
            cause = f"{named_by} names {quote(name)}, and there is no such column"
            report.fault(f"{cause}: choose from {choices}")
        found += dict.fromkeys(column for column, _ in fitting)
    return found
