"""A table of cards, which is what every format but the library's own is read into."""

import datetime
import math
from collections import Counter
from decimal import Decimal
from functools import cached_property
from numbers import Real
from typing import Final

import attrs

from cardrules.core import checks
from cardrules.decks.importing import headers, words
from cardrules.decks.importing.headers import Direction, Header, RoleHint
from cardrules.decks.importing.numerals import Numeral, is_usual_unit, read_numeral, unit_key
from cardrules.decks.report import argument
from cardrules.decks.spelling import squash, tidy, words_in

Cell = str | Numeral
"""Text as it was typed, or a number that the file holds as a number. It is never blank."""

TEXT_MARK: Final = " (text)"


def to_cell(value: object) -> Cell | None:
    """Any single value as a cell, or `None` if it is blank or NaN."""
    if value is None:
        return None
    if isinstance(value, str):
        return tidy(value) or None
    if isinstance(value, Real | Decimal) and not isinstance(value, bool):
        try:
            finite = math.isfinite(value)
        except (OverflowError, ValueError):
            return checks.quote(value)
        if not finite:
            return None if math.isnan(value) else str(value)
        whole = checks.as_integer(value)
        number = float(value) if whole is None else whole
        return Numeral(number, number)
    text = str(value)
    if isinstance(value, datetime.datetime):
        text = text.removesuffix(" 00:00:00")
    return None if text in ("<NA>", "NaT") else tidy(text) or None  # pandas' missing values


def text_of(cell: Cell) -> str:
    if isinstance(cell, str):
        return cell
    return cell.shown or f"{repr(cell.by_point).removesuffix('.0')} {cell.unit}".rstrip()


def numeral_of(cell: Cell | None) -> Numeral | None:
    return read_numeral(cell) if isinstance(cell, str) else cell


@attrs.define(slots=False, eq=False)
class Column:
    """A header and the cells below it, by row.

    Attributes:
        title: The header as it was typed, which is empty if there is none.
        header: What the title, or a description elsewhere in the file, says of a stat.
        name: The name to show for a stat, if the file has one besides its key.
        is_stat: `True` or `False` where the file or the caller has settled it.
        may_be_stat: `False` where the file keeps its stats elsewhere. It may still have a role.
        is_stat_from: What settled `is_stat`, in the words that a decision's reason will use.
        arrow_from: Likewise, what gave the stat's direction.
        position: Where it is in a sheet or a text file, from 0.
        is_hidden: Whether the sheet hides it, as a teacher may hide the pupils' marks.
        ranks: The words that the caller has ranked, if it is a stat of words.
        doubts: Warnings from the file's reader, which are given unless the column is ignored.
    """

    title: str
    place: str
    header: Header
    cells: dict[int, Cell] = attrs.Factory(dict)
    name: str | None = None
    is_stat: bool | None = None
    may_be_stat: bool = True
    is_stat_from: str = "its header"
    arrow_from: str = "its header"
    position: int = 0
    is_hidden: bool = False
    ranks: tuple[str, ...] = ()
    doubts: list[str] = attrs.Factory(list)

    @classmethod
    def titled(cls, title: str, position: int = 0) -> "Column":
        place = f"column {checks.quote(title) if title else position + 1}"
        if title.lower().endswith(TEXT_MARK):
            title = title[: -len(TEXT_MARK)]
            return cls(title, place, Header(title), is_stat=False, position=position)
        header = headers.parse_saved_header(title)
        return cls(title, place, header, is_stat=True if header.better else None, position=position)

    def option(self, name: str) -> str:
        """The argument that gives this column to an option, such as `ignore=['Code']`."""
        if not self.title:
            return f"{name}= with a header that you give it"
        return argument(name, self.spelling if name.endswith("_column") else [self.spelling])

    @property
    def spelling(self) -> str:
        """The title on one line, as it can be typed."""
        return " ".join(self.title.split())

    def is_called(self, known: frozenset[str]) -> bool:
        return squash(self.header.key) in known

    def ends_in(self, known: frozenset[str]) -> bool:
        """`Car model` and `Model no.` end in "model", and `Model year` does not."""
        found = [word for word in words_in(self.header.key) if word not in words.ANY_ROLE]
        return not known.isdisjoint(found[-1:])

    def mentions(self, known: frozenset[str]) -> bool:
        return not known.isdisjoint(words_in(self.header.key))

    def add_direction(self, better: Direction | None, source: str) -> None:
        """Take in what another part of the file says. If the two differ, it is unclear."""
        if better:
            better = headers.agreed([self.header.better, better])
            self.header = attrs.evolve(self.header, better=better)
            self.arrow_from = source

    @cached_property
    def hint(self) -> RoleHint:
        return headers.role_hint(self.header.key)

    @cached_property
    def texts(self) -> dict[int, str]:
        return {row: text_of(cell) for row, cell in self.cells.items()}

    @cached_property
    def numerals(self) -> dict[int, Numeral]:
        return {row: found for row, cell in self.cells.items() if (found := numeral_of(cell))}

    @cached_property
    def filled(self) -> dict[int, str]:
        """The texts, without those that say that there is no value, such as `n/a`."""
        return {
            row: text
            for row, text in self.texts.items()
            if row in self.numerals or not words.is_missing(text)
        }

    @cached_property
    def number_count(self) -> int:
        """How many cells are meant as numbers, which includes a failed sum such as `#DIV/0!`.

        `911 Turbo` is not one, because no other cell has the unit "Turbo".
        """
        units = Counter(unit_key(numeral.unit) for numeral in self.numerals.values())
        numbers = sum(
            count
            for unit, count in units.items()
            if count > 1 or len(self.filled) == 1 or len(unit) < 2 or is_usual_unit(unit)
        )
        others = [text for row, text in self.filled.items() if row not in self.numerals]
        return numbers + sum(map(words.is_failed_sum, others))

    @property
    def is_numeric(self) -> bool:
        return 0 < len(self.filled) <= 2 * self.number_count

    @property
    def counts_rows(self) -> bool:
        """Whether the cells are 1, 2, 3 and so on, or the same from 0."""
        numbers = [numeral.by_point for numeral in self.numerals.values() if not numeral.unit]
        size = len(self.cells)
        return not self.header.unit and numbers in (list(range(size)), list(range(1, size + 1)))


@attrs.define
class Table:
    """Columns, and what else the file says.

    Attributes:
        rows: What a message calls each row, such as `"row 7"`, by the key of its cells.
        name: The deck's name, if the file has a field for it.
        separated_by_commas: If so, a comma in a number is unlikely to be a decimal mark.
    """

    columns: list[Column]
    rows: dict[int, str]
    name: str | None = None
    source: str | None = None
    yellow: int = 0
    red: int = 0
    separated_by_commas: bool = False
