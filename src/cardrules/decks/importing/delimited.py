"""CSV, TSV and text parted by spaces.

The `csv` module either refuses a space after a closing quote or lets an unclosed quote swallow the
rest of the file, and its limit on a cell's size is global. So the cells are split here.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Final

from cardrules.core.errors import DeckError
from cardrules.decks.importing.grid import Row, table_from_grid
from cardrules.decks.importing.headers import role_of
from cardrules.decks.importing.table import FORMULA, Cell, Table, numeral_of, tidy
from cardrules.decks.report import MOST_COLUMNS, MOST_ROWS, Report

_SEPARATORS: Final = "\t;,|"
_SPACES: Final = " "
_GAPS: Final = "  "  # columns lined up with two spaces or more, so that a name may have one
_NONE: Final = "\0"
_HINT: Final = re.compile(r'"?sep=([^\w\s"]|\t)"?[^\w\n]*?(?=\n)', re.IGNORECASE)
_SAMPLE: Final = 60
_WIDEST_SHEET: Final = 16_384


def read_delimited(text: str, titles: tuple[str, ...] | None, report: Report) -> Table:
    if hint := _HINT.match(text):
        separator, text = hint[1], text[hint.end() :]
    else:
        separator = _separator(text, titles)
    rows = list(islice(_rows(text, separator, report), MOST_ROWS + 1))
    report.limit_rows(len(rows))
    table = table_from_grid(rows, titles, report, spaces=separator.startswith(_SPACES))
    table.commas = separator == ","
    return table


def _separator(text: str, titles: tuple[str, ...] | None) -> str:
    """The separator that splits the most rows into the same number of cells."""
    text = text[: 2**18]
    best, rows = _evenest(text, _SEPARATORS)
    split = sum((row.length or 0) > 1 for row in rows)
    decimals = best == "," and " " in text and not re.search(r"(?<![0-9]),|,(?![0-9])", text)
    if split and 3 * split >= len(rows) and not (decimals and split < len(rows)):
        return best
    gap, rows = _evenest(text, (_GAPS, _SPACES))
    if titles is not None:
        return gap if len(titles) > 1 else _NONE
    # Spaces may also be those of a plain list of names, such as "Apollo 11".
    numbers = sum(any(map(numeral_of, row.cells.values())) for row in rows)
    listed = bool(rows) and len(rows[0].cells) == 1 and role_of(text.split()[0]) == ("name", True)
    if not listed and (2 * numbers >= len(rows) or _evenness(rows)[0] == 1):
        return gap
    return best if decimals and split else _NONE


def _evenest(text: str, separators: Iterable[str]) -> tuple[str, list[Row]]:
    samples = ((separator, _sample(text, separator)) for separator in separators)
    return max(samples, key=lambda sample: _evenness(sample[1]))


def _sample(text: str, separator: str) -> list[Row]:
    try:
        rows = list(islice(_rows(text, separator, Report(), lenient=True), _SAMPLE))
    except DeckError:  # too many columns, which will be said if this separator is the one
        return [Row(0, {}, MOST_COLUMNS)] if separator in _SEPARATORS else []
    return [row for row in rows if not str(row.cells.get(0)).startswith("# ")]


def _evenness(rows: list[Row]) -> tuple[float, float, int]:
    """The share of rows that have the usual length, the share that are split, and that length."""
    lengths = Counter(row.length for row in rows if row.length and row.length > 1)
    if not lengths:
        return 0, 0, 0
    length, count = lengths.most_common(1)[0]
    return count / len(rows), lengths.total() / len(rows), length


def _rows(text: str, separator: str, report: Report, *, lenient: bool = False) -> Iterator[Row]:
    """The rows that are not empty, numbered as a spreadsheet would show them."""
    mark = re.escape(separator[0])
    gap = f"{mark}{{{len(separator)},}}+" if separator.isspace() and separator != "\t" else mark
    pad = "" if separator.startswith(_SPACES) else r"[ \xa0]*+"
    cell = re.compile(rf'{pad}(?:"((?:[^"]++|"")*+)"{pad}|((?:(?!{gap})[^\n])*+))(?:({gap})|\n|\Z)')
    blank = re.compile(rf"[\s{mark}]*\n")
    at = number = 0
    while at < len(text):
        if empty := blank.match(text, at):
            number += empty[0].count("\n")
            at = empty.end()
        number += 1
        end = text.find("\n", at) % (len(text) + 1)
        line = text[at:end]
        if separator.startswith(_SPACES):
            at, line = at + len(line) - len(line.lstrip()), line.strip()
        if '"' not in line:
            texts = re.split(gap, line.rstrip(separator), maxsplit=MOST_COLUMNS)
            length = max(len(texts), line.count(separator) + 1 if pad else 0)
            at = end + 1
        else:
            texts = []
            while found := cell.match(text, at):
                quoted, plain, more = found.groups()
                texts.append(plain if quoted is None else quoted.replace('""', '"'))
                if plain and plain[0] == '"' and plain.count('"') == 1 and not lenient:
                    report.fault("a quote is not closed", f"row {number}", f"column {len(texts)}")
                at = found.end()
                if not more:
                    break
                report.limit(len(texts), _WIDEST_SHEET, "cells in a row")
            length = len(texts) - (not pad and not texts[-1])
        cells = {position: kept for position, typed in enumerate(texts) if (kept := _cell(typed))}
        if cells:
            report.limit(max(cells) + 1, MOST_COLUMNS, "columns")
            yield Row(number, cells, length)


def _cell(typed: str) -> Cell:
    text = tidy(typed)
    return text[1:].lstrip() if text.startswith("'") and FORMULA.match(text) else text
