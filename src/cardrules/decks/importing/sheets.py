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

import attrs

from cardrules.core.checks import counted, quote
from cardrules.core.errors import DeckError
from cardrules.core.text import fold
from cardrules.decks.importing import words
from cardrules.decks.importing.card_codes import parse_code
from cardrules.decks.importing.table import (
    Cell,
    Column,
    Table,
    direction,
    is_usual_unit,
    numeral_of,
    parse_header,
    role_hint,
    split_comment,
    text_of,
    unit_key,
)
from cardrules.decks.importing.words import squash, words_in
from cardrules.decks.parsing import FORMULA, MOST_BYTES, tidy
from cardrules.decks.report import MOST_COLUMNS, MOST_ROWS, Options, Report, argument

# --- The header's own text: its comment, and rows of units, directions or labels below it.

SAMPLE_ROWS: Final = 60  # how many rows are looked at to find the separator and the header
_ROW_NAMES: Final = words.UNIT | words.DIRECTION | words.LABEL | words.DESCRIPTION
_SIGNS: Final = ({"+", "-"}, {"<", ">"}, {"H", "L"}, {"?"})  # the last is arrows that were lost


class Row(NamedTuple):
    """A row that is not empty. In a text file, `length` counts its cells, empty ones too."""

    number: int
    cells: dict[int, Cell]
    length: int | None = None

    @property
    def place(self) -> str:
        return f"row {self.number}"

    @property
    def texts(self) -> list[str]:
        return [text_of(cell) for cell in self.cells.values()]

    @property
    def has_a_number(self) -> bool:
        return any(map(numeral_of, self.cells.values()))


class Layout(NamedTuple):
    """The empty columns by position, the header's length, and the rows that are left for cards."""

    columns: dict[int, Column]
    length: int | None
    body: list[Row]


def read_titles(header: Row, below: list[Row], report: Report) -> Layout:
    header, body = _without_comment(header, below, report), list(below)
    titles = {position: text_of(cell) for position, cell in header.cells.items()}
    labels: dict[int, str] = {}
    while len(body) > 1 and (remarks := _remarks(body[0], titles, body[1:SAMPLE_ROWS])):
        row = body.pop(0)
        signs = {text_of(row.cells[position]) for position in remarks}
        remarks = {n: remark for n, remark in remarks.items() if remark and n in titles}
        reason = "it has units or directions, and no name"
        if _may_be_directions(signs):
            cure = "write 'higher wins' or 'lower wins' in its cells, or remove it"
            report.warn(f"it may say which way each stat wins, and was not read: {cure}", row.place)
        elif _are_labels(remarks, titles):
            labels |= remarks
            reason = "it has the stats' labels, and no values"
        else:
            _add_to_titles(remarks, titles)
        report.decide("row", "part of the header", reason, row.place)
    columns = {position: Column.titled(title, position) for position, title in titles.items()}
    for position, text in labels.items():
        column, label = columns[position], parse_header(text)
        column.name = label.key
        column.header = attrs.evolve(column.header, unit=column.header.unit or label.unit)
        column.add_direction(label.better, "its label")
    return Layout(columns, header.length, body)


def _without_comment(header: Row, below: list[Row], report: Report) -> Row:
    """A comment runs to the end of its cell, and from the last column on, to the end of the row."""
    last = max((max(row.cells) for row in below), default=0)
    texts = {position: text_of(cell) for position, cell in header.cells.items()}
    cells: dict[int, Cell] = {}
    for position, text in texts.items():
        if text in ("#", "//") and position > last:  # where spaces separate the cells
            title, comment = "", " ".join(rest for n, rest in texts.items() if n > position)
        else:
            title, comment = split_comment(text, may_be_short=position >= last)
        if not comment or (not title and position <= last):
            cells[position] = text
            continue
        if title:
            cells[position] = title
        report.decide("row", "comment left out", f"it is {quote(comment)}", header.place)
        # As in "lower wins" or "mass: lower wins". A longer sentence may mean anything.
        if direction(comment.rpartition(":")[2]) == "low":
            cure = "remove it, and if a stat's lowest value wins, end its header in (lower wins)"
            report.warn(f"the comment {quote(comment)} was not read: {cure}", header.place)
        if position >= last:
            return Row(header.number, cells, header.length and max(cells, default=0) + 1)
    return Row(header.number, cells, header.length)


def _remarks(row: Row, titles: dict[int, str], below: list[Row]) -> dict[int, str]:
    """What a row such as `,km/h,lower` says of each column. It is empty if the row is a card."""
    if row.has_a_number or parse_code(str(row.cells.get(0))):
        return {}
    remarks, others = {}, {}
    for position, cell in row.cells.items():
        text = "" if words.is_missing(text_of(cell)) else _bare(text_of(cell))
        if text == titles.get(position):  # a header that is merged over two rows
            continue
        if is_mostly_numbers(position, below):
            remarks[position] = text
        elif text and squash(text) not in _ROW_NAMES:
            others[position] = text
    names_a_winner = any(parse_header(text).better for text in remarks.values())
    if any(map(direction, remarks.values())):  # a stat of ranked words has a direction too
        remarks |= {n: others.pop(n) for n, text in list(others.items()) if direction(text)}
    beside = {position for card in below for position in card.cells} - remarks.keys()
    has_names_beside = any(not is_mostly_numbers(position, below) for position in beside)
    known = [direction(text) or is_usual_unit(unit_key(text)) for text in remarks.values()]
    others_are_notes = names_a_winner or (any(known) and min(titles, default=0) not in row.cells)
    return remarks if has_names_beside and (others_are_notes or not others) else {}


def _bare(text: str) -> str:
    """`kg` for `(kg)`, and nothing for the `:--` of a Markdown table."""
    return text.strip("()[]-:" if text.startswith(("(", "[")) else "-:")


def _may_be_directions(texts: set[str]) -> bool:
    """Whether a row has signs, or yes and no, and nothing says which of them is for the lowest."""
    answers = {squash(text) for text in texts if len(text) > 1}  # J and N are units
    return texts in _SIGNS or bool(answers & words.YES and answers & words.NO)


def _are_labels(remarks: dict[int, str], titles: dict[int, str]) -> bool:
    """Whether most are names to show, such as `Top speed (km/h)`, and not units or directions."""

    def is_label(position: int, text: str) -> bool:
        label, title = parse_header(text), parse_header(titles[position])
        is_a_direction = direction(" ".join(words_in(text)) or text)
        if is_a_direction or is_usual_unit(unit_key(label.key.partition(" ")[0])):
            return False
        if label.key != text:
            return text.endswith((")", "]")) or text[0].isupper()
        is_a_phrase = text[0].isupper() and (" " in text or squash(title.key) in squash(text))
        has_a_unit = any(is_usual_unit(unit_key(word)) for word in words_in(text))
        return (is_a_phrase and not has_a_unit) or title.unit not in ("", text)

    return 2 * sum(is_label(position, text) for position, text in remarks.items()) > len(remarks)


def _add_to_titles(remarks: dict[int, str], titles: dict[int, str]) -> None:
    all_directions = all(map(direction, remarks.values()))
    may_be_minutes = set(map(fold, remarks.values())) == {"min"}
    for position, remark in remarks.items():
        if all_directions and not may_be_minutes and squash(remark) in words.DIRECTION_OR_UNIT:
            remark = f"{direction(remark)}est wins"
        if remark != parse_header(titles[position]).unit:
            titles[position] += f" ({remark})"


def is_mostly_numbers(position: int, rows: list[Row]) -> bool:
    cells = [row.cells[position] for row in rows if position in row.cells]
    filled = sum(not words.is_missing(text_of(cell)) for cell in cells)
    return 2 * sum(numeral_of(cell) is not None for cell in cells) > filled


# --- From the rows of a sheet or a text file to a table: finding the header.

_TAKEN_FOR_A_TITLE: Final = "it was taken for a title, and left out"


def table_from_grid(
    rows: list[Row], options: Options, report: Report, *, spaces: bool = False
) -> Table:
    """Where `spaces` separate the cells, an empty one cannot be seen, so no row may be short."""
    report.limit_rows(len(rows))
    if not rows:
        report.stop("it is empty: a deck needs a header, and a row for each card")
    if options.columns is None:
        layout = _own_header(rows, options, report)
    else:
        layout = _given_header(rows, options.columns, report)
    columns = layout.columns
    titled = max(columns, default=0) + 1
    places = {}
    for row in layout.body:
        if row.length is not None and layout.length is not None:
            size = max(row.cells) + 1
            if size > layout.length or (spaces and size < layout.length):
                cure = "write - for each value that is missing"
                if size > 1:
                    cure += ", and put quotes round any header that has a space in it"
                if size > layout.length:
                    cure = "mend it, and put quotes round any cell that has the separator in it"
                counts = f"{counted(size, 'cell')} for {counted(layout.length, 'column')}"
                report.fault(f"it has {counts}: {cure}", row.place)
                continue
            if row.length < titled and len(row.cells) > 1:
                report.warn("it is short of cells, so its last columns are empty", row.place)
        places[row.number] = row.place
        for position, cell in row.cells.items():
            if position not in columns:
                columns[position] = Column.titled("", position)
            columns[position].cells[row.number] = cell
    if not places:
        report.raise_faults()
    return Table([columns[position] for position in sorted(columns)], places)


def _own_header(rows: list[Row], options: Options, report: Report) -> Layout:
    """The layout of a table that names its own columns."""
    sample = rows[:SAMPLE_ROWS]
    width = _usual_width(sample)
    index, reason = _find_header(sample, width)
    if index is None:
        cards = [row for row in sample if len(row.cells) >= width]
        report.stop(
            f"the header seems to be missing: add a row that names the columns, or pass "
            f"{argument('columns', _stand_in_titles(cards))} with better names if you have them",
            cards[0].place,
        )
    header, body = rows[index], rows[index + 1 :]
    named = {fold(name) for names in options.roles.values() for name in names}
    if _may_be_a_card(header, sample[index + 1 :]) and named.isdisjoint(map(fold, header.texts)):
        report.warn(
            f"it was taken for the header: if it is a card, pass {argument('columns')}",
            header.place,
        )
    _leave_out_rows_above(header, rows[:index], report)
    report.decide("row", "header", reason, header.place, argument("columns"))
    return read_titles(header, body, report)


def _stand_in_titles(cards: list[Row]) -> list[str]:
    margin = min((min(row.cells) for row in cards if row.length is None), default=0)  # in a sheet
    last = max(max(row.cells) for row in cards)
    return [
        f"{'stat' if is_mostly_numbers(position, cards) else 'text'} {position + 1}"
        for position in range(margin, last + 1)
    ]


def _given_header(rows: list[Row], titles: tuple[str, ...], report: Report) -> Layout:
    """The layout of a table whose columns the caller has named."""
    first = _first_card_under(titles, rows, report)
    for row in rows[:first]:
        report.decide(
            "row",
            "left out",
            f"it is above the cards, and {argument('columns')} is given",
            row.place,
        )
    body = rows[first:]
    margin = min((min(row.cells) for row in body if row.length is None), default=0)  # in a sheet
    longest = max((row.length or max(row.cells) + 1 - margin for row in body), default=0)
    if 0 < longest < len(titles):
        report.stop(
            f"it has {counted(longest, 'cell')} for {len(titles)} columns: "
            f"mend {argument('columns')}"
        )
    columns = {n: Column.titled(tidy(title), n) for n, title in enumerate(titles, margin)}
    return Layout(columns, len(titles), body)


def _first_card_under(titles: tuple[str, ...], rows: list[Row], report: Report) -> int:
    """Where the cards start. The file may have a header as well, which the titles replace."""
    sample = rows[:SAMPLE_ROWS]
    width = _usual_width(sample)
    index, _ = _find_header(sample, width)
    if index is not None:
        header = rows[index]
        if _names_a_role(header) or set(map(fold, header.texts)) <= set(map(fold, titles)):
            return index + 1
        if any(_has_values(sample, below) for below in range(index + 1, len(sample))):
            message = f"{quote(header.texts[0])} was taken for a header, and left out"
            report.warn(message, header.place)
            return index + 1
    first = next((index for index, row in enumerate(rows) if _is_wide(row, width)), 0)
    for row in rows[:first]:
        if not _is_comment(row) and rows[first].number == row.number + 1:
            report.warn(_TAKEN_FOR_A_TITLE, row.place)
    return first


def _usual_width(rows: list[Row]) -> int:
    """The commonest number of filled cells in a row, and in a tie the larger."""
    counts = Counter(len(row.cells) for row in rows)
    return max(counts, key=lambda width: (counts[width], width))


def _find_header(rows: list[Row], width: int) -> tuple[int | None, str]:
    """The index of the header, if there is one, and why it was chosen."""
    with_values = (i for i, row in enumerate(rows) if _is_wide(row, width) and _has_values(rows, i))
    first_card = next(with_values, None)
    if first_card is None:
        candidates = [i for i, row in enumerate(rows) if _is_wide(row, width) and _is_in_words(row)]
        if named := [i for i in candidates if _names_a_role(rows[i])]:
            return named[0], "it is the first row with a word such as 'name'"
        full = [i for i in candidates if len(rows[i].cells) >= width]
        return (full or candidates or [0])[0], "it is the first full row, and no row has values"
    candidates = [i for i, row in enumerate(rows[:first_card]) if _may_be_the_header(row, width)]
    merits = {index: _merit(rows[index], rows[index + 1], rows[first_card]) for index in candidates}
    best = max(merits, key=lambda index: merits[index], default=None)
    return best, "it covers the columns best, of the rows above the first with values"


def _merit(row: Row, below: Row, card: Row) -> tuple[int, ...]:
    """How good a header a row would be for a card. The earlier points count for more."""
    covered = len(row.cells.keys() & card.cells.keys())
    return (
        covered + 1 if _names_a_role(row) else covered,
        covered,
        below.number == row.number + 1,
        row.length == card.length,
        _names_a_role(row) or not row.has_a_number,
    )


def _is_wide(row: Row, width: int) -> bool:
    return 2 * len(row.cells) > width and not _is_comment(row)


def _may_be_the_header(row: Row, width: int) -> bool:
    lacks_only_a_corner = 0 not in row.cells and 2 * len(row.cells) == width  # as `,Speed` does
    is_wide = _is_wide(row, width) or (lacks_only_a_corner and not _is_comment(row))
    return is_wide and _is_in_words(row)


def _is_comment(row: Row) -> bool:
    first = row.texts[0]
    return first.startswith("#") and (len(row.cells) == 1 or row.length is None) and len(first) > 9


def _names_a_role(row: Row) -> bool:
    return any(role_hint(text).exact for text in row.texts)


def _is_in_words(row: Row) -> bool:
    """Whether a row has words as a header does. A cell such as `n/a` marks a card."""
    return _names_a_role(row) or not _lacks_a_value(row)


def _lacks_a_value(row: Row) -> bool:
    return any(words.is_missing(text) or words.is_failed_sum(text) for text in row.texts)


def _has_values(rows: list[Row], index: int) -> bool:
    """Whether a row has a number like one below it. `100 m` or `2020` may well be a header."""
    row, below = rows[index], rows[index + 1 :]
    if any(role_hint(text).is_exactly("name") for text in row.texts):
        return False
    if not below:
        return row.has_a_number
    like_one_below = any(_is_like_one_below(row, position, below) for position in row.cells)
    return like_one_below and not _is_title_above(row, below[0])


def _is_like_one_below(row: Row, position: int, below: list[Row]) -> bool:
    if not (numeral := numeral_of(row.cells[position])):
        return False
    others = [found for other in below if (found := numeral_of(other.cells.get(position)))]
    if numeral.is_year and not any(other.is_year for other in others):
        return False
    return any(not numeral.unit or other.unit == numeral.unit for other in others)


def _is_title_above(row: Row, below: Row) -> bool:
    """Whether a row is a title, though it has a number, because the next looks like a header."""
    only_words = not below.has_a_number and not _lacks_a_value(below)
    return only_words and (len(below.cells) > len(row.cells) or _names_a_role(below))


def _may_be_a_card(header: Row, below: list[Row]) -> bool:
    if not any(row.has_a_number for row in below):
        return not any(role_hint(text).role for text in header.texts)
    numerals = [numeral_of(cell) for cell in header.cells.values() if " " not in text_of(cell)]
    return not _names_a_role(header) and any(found and not found.is_year for found in numerals)


def _leave_out_rows_above(header: Row, above: list[Row], report: Report) -> None:
    """Warn only of a row that may have mattered."""
    for row, below in pairwise([*above, header]):
        report.decide("row", "left out", "it is above the header", row.place)
        like_a_card = len(row.cells) > 2 and row.cells.keys() == header.cells.keys()
        if any(direction(text) or parse_header(text).better for text in row.texts):
            message = "it is above the header, so what it says of winning was not read"
            report.warn(message, row.place)
        elif like_a_card and below.number == row.number + 1 and not _names_a_role(header):
            report.warn(_TAKEN_FOR_A_TITLE, row.place)


# --- CSV, TSV and text that is separated by spaces.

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
            return (
                spaces,
                f"{argument('columns')} names several columns, and only spaces split the rows",
            )
        return _NUL, f"{argument('columns')} names one column"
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
