"""What happened while a deck was read: its faults, warnings and decisions. Also the limits."""

from collections.abc import Sequence
from typing import Final, Literal, NoReturn

import attrs

from cardrules.core.errors import DeckError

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
