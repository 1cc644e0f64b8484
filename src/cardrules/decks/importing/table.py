"""A table of cards, which is what every format but the library's own is read into."""

import datetime
import math
import re
import unicodedata
from decimal import Decimal
from functools import cached_property
from numbers import Real
from typing import Final

import attrs

from cardrules.core import checks
from cardrules.decks.importing import words
from cardrules.decks.importing.headers import Header, parse_header, role_of
from cardrules.decks.importing.numerals import Numeral, read_numeral

Cell = str | Numeral
"""Text as it was typed, or a number that the file holds as a number. It is never blank."""

# A spreadsheet runs such text as a formula, unless an apostrophe stands before it.
FORMULA: Final = re.compile(r"'*\s*[=+\-@＝＋－＠]")
TEXT_MARK: Final = " (text)"

_INVISIBLE: Final = "\ufeff\u200b\u200e\u200f"


def tidy(text: str) -> str:
    """Text without stray spaces, and with each accent in its usual form."""
    return unicodedata.normalize("NFC", text.strip().strip(_INVISIBLE).strip())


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
    return None if text in ("<NA>", "NaT") else tidy(text) or None  # pandas has three NaNs


def text_of(cell: Cell) -> str:
    if isinstance(cell, str):
        return cell
    return f"{repr(cell.by_point).removesuffix('.0')} {cell.unit}".rstrip()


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
    """

    title: str
    place: str
    header: Header
    cells: dict[int, Cell] = attrs.Factory(dict)
    name: str | None = None
    is_stat: bool | None = None
    may_be_stat: bool = True

    @classmethod
    def titled(cls, title: str, position: int = 0) -> "Column":
        place = f"column {checks.quote(title) if title else position + 1}"
        if title.lower().endswith(TEXT_MARK):
            title = title[: -len(TEXT_MARK)]
            return cls(title, place, Header(title), is_stat=False)
        header = parse_header(title)
        return cls(title, place, header, is_stat=True if header.better else None)

    @cached_property
    def role(self) -> tuple[words.Role | None, bool]:
        return role_of(self.header.key)

    @cached_property
    def texts(self) -> dict[int, str]:
        return {row: text_of(cell) for row, cell in self.cells.items()}

    @cached_property
    def numerals(self) -> dict[int, Numeral]:
        return {row: found for row, cell in self.cells.items() if (found := numeral_of(cell))}

    @cached_property
    def filled(self) -> list[int]:
        """The rows whose cell is not a way of saying that there is no value."""
        return [
            row
            for row, cell in self.cells.items()
            if row in self.numerals or not words.is_missing(text_of(cell))
        ]


@attrs.define
class Table:
    """Columns, and what else the file says.

    Attributes:
        rows: What a message calls each row, such as `"row 7"`, by the key of its cells.
        name: The deck's name, if the file has a field for it.
        commas: Whether commas part the cells, which speaks against a decimal comma.
    """

    columns: list[Column]
    rows: dict[int, str]
    name: str | None = None
    source: str | None = None
    yellow: int = 0
    red: int = 0
    commas: bool = False
