"""From the rows of a sheet or a text file to a table: finding the header."""

from collections import Counter
from itertools import pairwise
from typing import Final, NamedTuple

from cardrules.core.checks import counted, quote
from cardrules.core.text import fold
from cardrules.decks.importing import words
from cardrules.decks.importing.card_codes import parse_code
from cardrules.decks.importing.headers import direction, parse_header, role_of
from cardrules.decks.importing.table import Cell, Column, Table, numeral_of, text_of, tidy
from cardrules.decks.report import Report

_SAMPLE: Final = 60  # rows that are looked at to find the header
_NO_HEADER: Final = (
    "the header seems to be missing: add a row that names the columns, "
    'or pass columns=["name", ...]'
)


class Row(NamedTuple):
    """A row that is not empty: its number, its cells by position, and how many were typed."""

    number: int
    cells: dict[int, Cell]
    length: int | None = None

    @property
    def place(self) -> str:
        return f"row {self.number}"


def table_from_grid(
    rows: list[Row], titles: tuple[str, ...] | None, report: Report, *, spaces: bool = False
) -> Table:
    """Make a table. With `spaces`, an empty cell leaves no trace, so no row may be short."""
    if not rows:
        report.stop("it is empty: a deck needs a header, and a row for each card")
    sample = rows[:_SAMPLE]
    width = max(Counter(len(row.cells) for row in sample).items(), key=lambda n: (n[1], n[0]))[0]
    at = _find_header(sample, width)
    if titles is not None:
        body = _without_heading(rows, at, titles, width, report)
        start = min((min(row.cells) for row in body if row.length is None), default=0)
        header = dict(enumerate(map(tidy, titles), start))
        length: int | None = len(titles)
        longest = max((row.length or max(row.cells) + 1 - start for row in body), default=0)
        if 0 < longest < len(titles):
            report.stop(
                f"it has {counted(longest, 'cell')} for {len(titles)} columns: mend columns="
            )
    elif at is None:
        report.stop(_NO_HEADER, next(row for row in sample if len(row.cells) >= width).place)
    else:
        _warn_of_doubts(sample, at, report)
        header = {position: text_of(cell) for position, cell in rows[at].cells.items()}
        body, length = rows[at + 1 :], rows[at].length
        while len(body) > 1 and (remarks := _remarks(body[0], body[1:_SAMPLE])):
            for position, remark in remarks.items():
                title = header.get(position, "")
                if title and remark and remark != parse_header(title).unit:
                    header[position] = f"{title} ({remark})"
            body = body[1:]

    columns = {position: Column.titled(title, position) for position, title in header.items()}
    named = max(header, default=0) + 1
    for row in body:
        size = max(row.cells) + 1
        if row.length is not None and length is not None:
            if size > length or (spaces and size < length):
                report.fault(
                    f"it has {counted(size, 'cell')} for {counted(length, 'column')}: mend it, "
                    f"and put quotes round any cell that has the separator in it",
                    row.place,
                )
                continue
            if row.length < named and len(row.cells) > 1:
                report.warn("it is short of cells, so its last columns are empty", row.place)
        for position, cell in row.cells.items():
            if position not in columns:
                columns[position] = Column.titled("", position)
            columns[position].cells[row.number] = cell
    kept = {number for column in columns.values() for number in column.cells}
    if not kept:
        report.check()
    places = {row.number: row.place for row in body if row.number in kept}
    return Table([columns[position] for position in sorted(columns)], places)


def _find_header(rows: list[Row], width: int) -> int | None:
    """The header is the best of the rows above the first card that has numbers."""
    first_card = next(
        (at for at, row in enumerate(rows) if _is_wide(row, width) and _has_values(rows, at)), None
    )

    def merit(at: int) -> tuple[object, ...]:
        row = rows[at]
        parted = at + 1 < len(rows) and rows[at + 1].number > row.number + 1
        if first_card is None:
            return _has_role(row), len(row.cells) >= width or _has_role(row)
        covered = len(row.cells.keys() & rows[first_card].cells.keys())
        as_long = row.length == rows[first_card].length
        in_words = _has_role(row) or not any(map(numeral_of, row.cells.values()))
        return covered + _has_role(row), covered, not parted, as_long, in_words

    fit = [
        at
        for at, row in enumerate(rows[:first_card])
        if (_is_wide(row, width) or (first_card and min(row.cells) and 2 * len(row.cells) == width))
        and not _is_comment(row)
        and (_has_role(row) or not any(map(_lacks_a_value, row.cells.values())))
    ]
    if fit or first_card is not None:
        return max(fit, key=merit, default=None)
    return 0


def _lacks_a_value(cell: Cell) -> bool:
    return words.is_missing(text_of(cell)) or words.is_failed_sum(text_of(cell))


def _is_wide(row: Row, width: int) -> bool:
    return 2 * len(row.cells) > width and not _is_comment(row)


def _is_comment(row: Row) -> bool:
    first = text_of(next(iter(row.cells.values())))
    return first.startswith("#") and (len(row.cells) == 1 or row.length is None) and len(first) > 9


def _has_role(row: Row) -> bool:
    return any(role_of(text_of(cell))[1] for cell in row.cells.values() if isinstance(cell, str))


def _has_values(rows: list[Row], at: int) -> bool:
    """Whether a row has a number like one below it. `100 m` or `2020` may well be a header."""
    if any(role_of(text_of(cell)) == ("name", True) for cell in rows[at].cells.values()):
        return False
    for position, cell in rows[at].cells.items():
        if not (numeral := numeral_of(cell)):
            continue
        below = [found for row in rows[at + 1 :] if (found := numeral_of(row.cells.get(position)))]
        if at + 1 == len(rows):
            below = [numeral]
        if _is_year(numeral.by_point) and not any(_is_year(other.by_point) for other in below):
            continue
        if any(not numeral.unit or other.unit == numeral.unit for other in below):
            return at + 1 == len(rows) or not _is_heading(rows[at + 1], rows[at])
    return False


def _is_heading(row: Row, above: Row) -> bool:
    """Whether a row of words makes a title of the row above it, numbers and all."""
    plain = not any(numeral_of(c) or _lacks_a_value(c) for c in row.cells.values())
    return plain and (len(row.cells) > len(above.cells) or _has_role(row))


def _is_year(value: float | None) -> bool:
    return type(value) is int and 1900 <= value <= 2100


def _warn_of_doubts(rows: list[Row], at: int, report: Report) -> None:
    header = rows[at]
    numbers = any(numeral_of(cell) for row in rows[at + 1 :] for cell in row.cells.values())
    if numbers:
        doubtful = not _has_role(header) and any(
            (found := numeral_of(cell))
            and " " not in text_of(cell)
            and not _is_year(found.by_point)
            for cell in header.cells.values()
        )
    else:
        doubtful = not any(role_of(text_of(cell))[0] for cell in header.cells.values())
    if doubtful:
        report.warn("it was taken for the header: if it is a card, pass columns=", header.place)
    for row, below in pairwise(rows[: at + 1]):
        adjoins = below.number == row.number + 1
        texts = [text_of(cell) for cell in row.cells.values()]
        if any(direction(text) or parse_header(text).better for text in texts):
            report.warn(
                "it is above the header, so what it says of winning was not read", row.place
            )
        elif (
            adjoins
            and row.cells.keys() == header.cells.keys()
            and len(texts) > 2
            and not _has_role(header)
        ):
            report.warn("it was taken for a title, and left out", row.place)


def _without_heading(
    rows: list[Row], at: int | None, titles: tuple[str, ...], width: int, report: Report
) -> list[Row]:
    """The rows of cards, in a file whose columns the caller has named."""
    if at is not None:
        texts = [text_of(cell) for cell in rows[at].cells.values()]
        if _has_role(rows[at]) or {*map(fold, texts)} <= {*map(fold, titles)}:
            return rows[at + 1 :]
        if any(_has_values(rows[:_SAMPLE], n) for n in range(at + 1, min(len(rows), _SAMPLE))):
            report.warn(f"{quote(texts[0])} was taken for a header, and left out", rows[at].place)
            return rows[at + 1 :]
    first = next((n for n, row in enumerate(rows) if _is_wide(row, width)), 0)
    for row in rows[:first]:
        if not _is_comment(row) and rows[first].number == row.number + 1:
            report.warn("it was taken for a title, and left out", row.place)
    return rows[first:]


def _remarks(row: Row, below: list[Row]) -> dict[int, str]:
    """The units or directions in a row under the header, which has nothing where the name goes."""
    if any(map(numeral_of, row.cells.values())) or parse_code(str(row.cells.get(0))):
        return {}
    remarks = {}
    for position, cell in row.cells.items():
        text = "" if words.is_missing(text_of(cell)) else text_of(cell).strip("()[]-:")
        if _is_numeric(position, below):
            remarks[position] = text
        elif text and words.squash(text) not in words.UNIT | words.DIRECTION:
            return {}
    beside = {position for other in below for position in other.cells} - remarks.keys()
    return remarks if any(not _is_numeric(position, below) for position in beside) else {}


def _is_numeric(position: int, rows: list[Row]) -> bool:
    cells = [row.cells[position] for row in rows if position in row.cells]
    filled = sum(not words.is_missing(text_of(cell)) for cell in cells)
    return 2 * sum(numeral_of(cell) is not None for cell in cells) > filled
