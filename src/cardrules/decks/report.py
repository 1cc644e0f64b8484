"""What happened while a deck was read: its faults, warnings and decisions. Also the limits."""

import re
import unicodedata
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, Final, Literal, NoReturn, TypeVar

import attrs

from cardrules.core import checks
from cardrules.core.checks import quote
from cardrules.core.deck import Deck
from cardrules.core.errors import DeckError
from cardrules.core.text import clean_text, fold

# --- What happened while a deck was read: its faults, warnings and decisions. Also the limits.

MOST_BYTES: Final = 16 * 2**20
MOST_CARDS: Final = 10_000
MOST_STATS: Final = 200
MOST_COLUMNS: Final = 1_000
MOST_DEPTH: Final = 20
MOST_ROWS: Final = 3 * MOST_CARDS + 100  # the cards, as many of each penalty card, and a heading

_MOST_SHOWN: Final = 20
_LONGEST_ARGUMENT: Final = 2_000

Topic = Literal[
    "format", "encoding", "separator", "sheet", "row", "cards", "role", "codes", "mark", "unit",
    "arrow", "values",
]  # fmt: skip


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


class Report:
    """Gathers what each step finds, so that a person can mend every fault in one go."""

    def __init__(self, source: str = "") -> None:
        self.source = printable(source)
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

    def limit(self, count: int, most: int, what: str) -> None:
        if count > most:
            self.stop(f"there are more than {most:,} {what}, which is the limit: remove some")

    def limit_rows(self, count: int) -> None:
        """Stop early, before it is known which rows are cards."""
        if count > MOST_ROWS:
            self.limit(count, MOST_CARDS, "cards")

    def too_deep(self, *place: str) -> NoReturn:
        self.stop(f"it is nested more than {MOST_DEPTH} deep, which is the limit", *place)

    def warn(self, message: str, *place: str) -> None:
        if len(self._warnings) < _MOST_SHOWN:
            self._warnings.append(self._line(message, *place))
        else:
            self._unshown += 1

    def warnings(self) -> list[str]:
        if not self._unshown:
            return self._warnings
        rest = self._line(f"and {self._unshown:,} more, shown once these are mended")
        return [*self._warnings, rest]

    def _line(self, message: str, *place: str) -> str:
        where = ", ".join(filter(None, (self.source, *place)))
        return f"{where}: {message}" if where else message


def argument(option: str, value: object) -> str:
    """A cure that can be pasted into `load_deck`, such as `ignore=['Code']`."""
    typed = repr(value)
    return f"{option}={typed if len(typed) < _LONGEST_ARGUMENT else ''}"


def several(places: Sequence[str]) -> str:
    """The first few of many places."""
    more = f" and {len(places) - 5:,} more" if len(places) > 5 else ""
    return ", ".join(places[:5]) + more


def printable(filename: str) -> str:
    """A file's name with its control codes escaped, since an upload's name is a stranger's text."""
    return filename if filename.isprintable() else repr(filename)[1:-1]


# --- Forgiving the way that people type: stray spaces, letter case and punctuation.

_INVISIBLE: Final = "\ufeff\u200b\u200e\u200f"
_DASH_IN_A_CODE: Final = re.compile(r"^([^\W\d]{1,2}(?=.\d)|\d+(?=.\D$))[-._/]")
_WORD: Final = re.compile(r"[^\W_]+|#")
_CAMEL_CASE: Final = re.compile(r"(?<=[a-z])(?=[A-Z])")
_PICTURE: Final = re.compile(r"\.(?:png|jpe?g|gif|svg|webp|avif|bmp|tiff?)(?:\?[^.]*)?$", re.I)
_LONGEST_PHRASE: Final = 200


def tidy(text: str) -> str:
    """Text without stray spaces, and with each accent in its usual form.

    A picture's path keeps its accents as they are, since a file system may tell the forms apart.
    """
    text = text.strip().strip(_INVISIBLE).strip()
    return text if text.isascii() or is_picture(text) else unicodedata.normalize("NFC", text)


def is_picture(text: str) -> bool:
    return bool(_PICTURE.search(text[-300:]))


def tidy_code(text: str) -> str:
    """`B3` for `b 3` or `B-3`."""
    return _DASH_IN_A_CODE.sub(r"\1", "".join(text.split())).upper()


def words_in(text: str) -> tuple[str, ...]:
    """The folded words of a text. `topSpeed` and `Top_speed` both give `top` and `speed`."""
    return _words_in(text[:_LONGEST_PHRASE])


@lru_cache(maxsize=1024)  # every card of a JSON file has the same fields
def _words_in(text: str) -> tuple[str, ...]:
    spaced = _CAMEL_CASE.sub(" ", unicodedata.normalize("NFKC", text))
    return tuple(map(fold, _WORD.findall(spaced)))


def squash(text: str) -> str:
    """Text as one folded word: `"Super-Trump"` gives `"supertrump"`."""
    return "".join(words_in(text)) or text.strip()


def field(entry: Mapping[Any, Any], names: Container[str]) -> Any:
    """The value of the first field that has one of these names, however it is spelt."""
    return next((value for key, value in entry.items() if squash(str(key)) in names), None)


# --- What `explain_deck` gives, and its text.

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


# --- The arguments of `load_deck`, and what they do to a deck however it was read.

T = TypeVar("T")


@attrs.frozen
class Options:
    name: str | None = None
    lang: str | None = None
    lower_wins: tuple[str, ...] = ()
    columns: tuple[str, ...] | None = None
    ignore: tuple[str, ...] = ()
    super_trump: tuple[str, ...] | None = None
    yellow: int | None = None
    red: int | None = None
    encoding: str | None = None
    decimal: str | None = None
    name_column: tuple[str, ...] = ()
    family_column: tuple[str, ...] = ()
    stat_columns: tuple[str, ...] = ()
    ranks: Mapping[str, tuple[str, ...]] = attrs.Factory(dict)

    @property
    def roles(self) -> dict[str, Iterable[str]]:
        """The columns that each option gives a role to."""
        return {
            "name_column": self.name_column,
            "family_column": self.family_column,
            "stat_columns": self.stat_columns,
            "ranks": self.ranks,
        }


def names(given: str | Iterable[str], what: str) -> tuple[str, ...]:
    """One name, or several."""
    several = (given,) if isinstance(given, str) else checks.collection(given, what, DeckError)
    return tuple(checks.text(name, f"a name in {what}", blank=True) for name in several)


def columns_named(
    wanted: Iterable[str], columns: Sequence[tuple[T, Sequence[str]]], option: str, report: Report
) -> list[T]:
    """The columns that an option names. Each column comes with its spellings, the usual one first.

    An exact spelling wins over one that differs in letter case, accents or spaces.
    """
    named: list[T] = []
    for name in wanted:
        exact = [column for column, spellings in columns if name in spellings]
        found = exact or [c for c, spellings in columns if fold(name) in map(fold, spellings)]
        if not found:
            report.fault(
                f"{option} names {checks.quote(name)}, and there is no such column: choose from "
                f"{checks.listing((spellings[0] for _, spellings in columns), 200) or 'none'}"
            )
        named += found
    return named


def with_columns_changed(deck: Deck, options: Options, report: Report) -> Deck:
    """Apply `lower_wins` and `ignore` to a deck in the library's own format."""
    for option, given in {"columns": options.columns is not None, **options.roles}.items():
        if given:
            report.stop(f"{option}= is for a table, and this deck is not one: leave it out")
    report.decide("format", "the library's own", "it says what everything is")
    stats = [(stat.key, (stat.key, stat.name)) for stat in deck.stats]
    labels = {label: (label,) for card in deck for label in card.info}
    low = columns_named(options.lower_wins, stats, "lower_wins", report)
    gone = columns_named(options.ignore, [*stats, *labels.items()], "ignore", report)
    report.raise_faults()
    for key in gone:
        report.decide("role", "left out", "ignore= says so", f"column {checks.quote(key)}")
    kept = [stat for stat in deck.stats if stat.key not in gone]
    kept = [attrs.evolve(stat, better="low") if stat.key in low else stat for stat in kept]
    for stat in kept:
        reason = "lower_wins= says so" if stat.key in low else "the file says so"
        change = argument("lower_wins", [stat.key]) if stat.better == "high" else ""
        report.decide("arrow", stat.better, reason, f"column {checks.quote(stat.key)}", change)
    if not (low or gone):
        return deck
    cards = []
    for card in deck:
        values = {key: value for key, value in card.values.items() if key not in gone}
        info = {label: text for label, text in card.info.items() if label not in gone}
        cards.append(attrs.evolve(card, values=values, info=info))
    return attrs.evolve(deck, cards=cards, stats=kept)


def with_pack_changed(deck: Deck, options: Options, report: Report) -> Deck:
    """Apply `name`, `super_trump`, `yellow` and `red`."""
    given = {"name": options.name, "yellow": options.yellow, "red": options.red}
    changes: dict[str, Any] = {key: value for key, value in given.items() if value is not None}
    if options.super_trump is not None:
        codes = set()
        for text in options.super_trump:
            try:
                codes.add(deck.find(text).code)
            except DeckError as error:
                report.fault(str(error), "super_trump")
        report.raise_faults()
        changes["cards"] = [attrs.evolve(card, super_trump=card.code in codes) for card in deck]
    return attrs.evolve(deck, **changes) if changes else deck
