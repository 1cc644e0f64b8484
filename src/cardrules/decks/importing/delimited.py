"""CSV, TSV and text that is separated by spaces."""

import csv
import importlib.util
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import islice, pairwise
from types import ModuleType
from typing import Final, NamedTuple

from cardrules.core.errors import DeckError
from cardrules.decks.importing import words
from cardrules.decks.importing.grid import table_from_grid
from cardrules.decks.importing.header_rows import SAMPLE_ROWS, Row
from cardrules.decks.importing.headers import role_hint
from cardrules.decks.importing.table import Cell, Table
from cardrules.decks.options import Options
from cardrules.decks.report import MOST_BYTES, MOST_COLUMNS, MOST_ROWS, Report
from cardrules.decks.spelling import squash, tidy

# A spreadsheet runs such text as a formula, unless an apostrophe stands before it.
FORMULA: Final = re.compile(r"'*\s*[=+\-@＝＋－＠]")

_SYMBOLS: Final = ("\t", ";", ",", "|")
_SPACES: Final = ("  ", " ")  # two or more, so that a name may have one in it, or else any number
_NUL: Final = "\0"  # no file has one, so as a separator it leaves each line whole
_SEP_LINE: Final = re.compile(r'"?sep=([^\w\s"]|\t)"?[^\w\n]*?(?=\n)', re.IGNORECASE)
_COMMA_OUTSIDE_A_NUMBER: Final = re.compile(r"(?<![0-9]),|,(?![0-9])")
# `re` keeps a note of every repeat until its atomic group ends, so quotes are taken in batches.
_QUOTED: Final = r'"(?>(?>(?:[^"]+|""){1,1000})*)"'
_STRAY_QUOTE: Final = '\uffff"'  # Unicode keeps this character for a program's own use
_MOST_SEPARATORS: Final = 1_000_000  # in a line, since `csv` splits it all before it gives a cell
_LINE: Final = re.compile(r".*\n|.+")
_NUMBER: Final = re.compile(r"-?[0-9]+(?:[.,][0-9]+)?")
_FIELD: Final = re.compile(r"""[\s"'-]*(\w+)["']?\s*[:=]""")
_LINE_OF_CODE: Final = re.compile(r"[{}][,;]?$|^(?i:insert into) ")


def table_from_text(text: str, options: Options, report: Report) -> Table:
    if sep_line := _SEP_LINE.match(text):
        separator, reason = sep_line[1], "the first line says so"
        text = text[sep_line.end() :]
    else:
        separator, reason = _choose_separator(text[: 2**18], options.columns)
        _refuse_what_is_no_table(text[: 2**18], separator, report)
    report.decide("separator", "none" if separator == _NUL else separator, reason)
    rows = list(islice(_rows(text, separator, report), MOST_ROWS + 1))
    table = table_from_grid(rows, options, report, spaces=separator in _SPACES)
    table.separated_by_commas = separator == ","
    return table


def _refuse_what_is_no_table(text: str, separator: str, report: Report) -> None:
    """A program's own file, whose lines would otherwise become cards."""
    lines = list(islice(filter(None, map(str.strip, text.split("\n"))), SAMPLE_ROWS))
    if len(lines) < 4 or squash(lines[0]) in words.ROLES["name"]:
        return
    cure = "write a header, and then each card on one line, with commas between its values"
    if 3 * sum(bool(_LINE_OF_CODE.search(line)) for line in lines) > len(lines):
        report.stop(f"it looks like a program's code, and is not a table: {cure}")
    if separator in _SYMBOLS and 4 * sum(separator in line for line in lines) > 3 * len(lines):
        return
    fields = Counter(found[1] for line in lines if (found := _FIELD.match(line)))
    repeated = [count for count in fields.values() if count > 1]
    numbers = [bool(_NUMBER.fullmatch(line)) for line in lines]
    starts = [n for n, pair in enumerate(pairwise(numbers)) if pair == (False, True)]
    in_a_pattern = len({after - before for before, after in pairwise(starts)}) in (1, 2)
    has_fields = len(repeated) > 1 and 2 * sum(repeated) > len(lines)
    if has_fields or (in_a_pattern and 5 * sum(numbers) > len(lines)):
        report.stop(f"each value has a line of its own, so it is not a table: {cure}")


def _choose_separator(text: str, titles: tuple[str, ...] | None) -> tuple[str, str]:
    """The separator that splits the most rows into the same number of cells, and why."""
    symbol, rows = _most_even(text, _SYMBOLS)
    split = sum((row.length or 0) > 1 for row in rows)
    # In `Gull 1,5 3`, the comma is a decimal mark.
    decimal_commas = symbol == "," and " " in text and not _COMMA_OUTSIDE_A_NUMBER.search(text)
    if split and 3 * split >= len(rows) and not (decimal_commas and split < len(rows)):
        return symbol, "it splits the rows most evenly"

    spaces, rows = _most_even(text, _SPACES)
    if titles is not None:
        if len(titles) > 1:
            return spaces, "columns= names several columns, and only spaces split the rows"
        return _NUL, "columns= names one column"
    # A plain list of names, such as "Apollo 11", has spaces and numbers too.
    one_word_header = bool(rows) and len(rows[0].cells) == 1
    list_of_names = one_word_header and role_hint(text.split()[0]).is_exactly("name")
    many_numbers = 2 * sum(row.has_a_number for row in rows) >= len(rows)
    if not list_of_names and (many_numbers or _evenness(rows).share_of_usual_length == 1):
        return spaces, "only spaces split the rows into columns"
    if decimal_commas and split:
        return symbol, "nothing else splits the rows"
    return _NUL, "nothing splits the rows evenly, so each is one name"


class _Evenness(NamedTuple):
    """How well a separator splits rows. These compare in the order of their fields."""

    share_of_usual_length: float
    share_split: float
    usual_length: int


def _evenness(rows: list[Row]) -> _Evenness:
    lengths = Counter(row.length for row in rows if row.length and row.length > 1)
    if not lengths:
        return _Evenness(0, 0, 0)
    length, count = lengths.most_common(1)[0]
    return _Evenness(count / len(rows), lengths.total() / len(rows), length)


def _most_even(text: str, separators: Iterable[str]) -> tuple[str, list[Row]]:
    samples = {separator: _sample(text, separator) for separator in separators}
    best = max(samples, key=lambda separator: _evenness(samples[separator]))
    return best, samples[best]


def _sample(text: str, separator: str) -> list[Row]:
    try:
        rows = list(islice(_rows(text, separator, Report(), check_quotes=False), SAMPLE_ROWS))
    except DeckError:  # too many columns, which is reported later if this separator is chosen
        return [Row(0, {}, MOST_COLUMNS)] if separator in _SYMBOLS else []
    return [row for row in rows if not str(row.cells.get(0)).startswith("# ")]


def _rows(text: str, separator: str, report: Report, *, check_quotes: bool = True) -> Iterator[Row]:
    """The rows that are not empty, numbered as a spreadsheet would show them."""
    text = _mend_quotes(text, separator)
    spaces = separator in _SPACES
    if spaces:
        text, separator = _spaces_to_nul(text, separator), _NUL
    reader = _csv_for_long_cells().reader(
        _lines(text, separator, report), csv.excel, delimiter=separator
    )
    for number, texts in enumerate(reader, 1):
        if not any(texts):
            continue
        cells: dict[int, Cell] = {}
        for position, typed in enumerate(texts):
            if check_quotes and typed.startswith(_STRAY_QUOTE) and typed.count('"') == 1:
                report.fault("a quote is not closed", f"row {number}", f"column {position + 1}")
            if typed and (cell := _cell(typed)):
                report.limit(position + 1, MOST_COLUMNS, "columns")
                cells[position] = cell
        if cells:
            ends_in_a_gap = spaces and not texts[-1]
            yield Row(number, cells, len(texts) - 1 if ends_in_a_gap else len(texts))


def _lines(text: str, separator: str, report: Report) -> Iterator[str]:
    for found in _LINE.finditer(text):
        if len(line := found[0]) > _MOST_SEPARATORS:
            count = line.rstrip(separator + "\n").count(separator)
            report.limit(count, _MOST_SEPARATORS, "separators in a line")
        yield line


def _cell(typed: str) -> str:
    text = tidy(typed.replace(_STRAY_QUOTE, '"'))
    return text[1:].lstrip() if text.startswith("'") and FORMULA.match(text) else text


def _mend_quotes(text: str, separator: str) -> str:
    """Prepare the cells that start with a quote, since `csv` misreads two kinds that people type.

    In `12, "Gull, old"` it would miss the quote, so the space before it is dropped. In `"Big" Gull`
    it would drop the quotes, and in `"Gull` it would read on to the end of the file. Those stray
    quotes get a character before them, which makes them ordinary text to `csv`.
    """
    between = re.escape(separator)
    if separator in _SPACES:
        start, end = rf"^[^\S\n]*|(?<={between})", rf"{between}|$"
    else:
        start, end = rf"(?:^|(?<={between}))[ \xa0]*", rf"[ \xa0]*(?:{between}|$)"
    opening = re.compile(rf'(?:{start})(?:(?P<quoted>{_QUOTED})(?={end})|")', re.MULTILINE)
    return _replaced(opening, lambda found: found["quoted"] or _STRAY_QUOTE, text)


def _spaces_to_nul(text: str, spaces: str) -> str:
    """Put one NUL for each gap between cells, since `csv` takes one character as a separator."""
    gap = re.compile(f"{spaces} *")

    def replacement(found: re.Match[str]) -> str:
        if found["line"]:
            return gap.sub(_NUL, found["line"].strip())
        return _NUL if found["gap"] else found["quoted"] or ""

    parts = (
        r'(?P<line>^[^"\n]+$)',  # a whole line that has no quotes
        r"^[^\S\n]+",  # the indent of any other line
        rf"(?P<quoted>(?:^|(?<={spaces})){_QUOTED})",
        rf"(?P<gap>{gap.pattern})",
    )
    return _replaced(re.compile("|".join(parts), re.MULTILINE), replacement, text)


def _replaced(pattern: re.Pattern[str], change: Callable[[re.Match[str]], str], text: str) -> str:
    """As `pattern.sub` gives it, which keeps every piece and so may need 30 times the memory."""
    result, end = io.StringIO(), 0
    for found in pattern.finditer(text):
        result.write(text[end : found.start()] + change(found))
        end = found.end()
    result.write(text[end:])
    return result.getvalue()


@cache
def _csv_for_long_cells() -> ModuleType:
    """A separate copy of the module that `csv.reader` comes from, which takes cells of any size.

    A picture in a cell can pass `csv.field_size_limit`. Raising that limit would change it for the
    whole program, but each copy of the module has a limit of its own.
    """
    spec = importlib.util.find_spec(csv.reader.__module__)
    assert spec is not None and spec.loader is not None
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(2 * MOST_BYTES)
    return module
