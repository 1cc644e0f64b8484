"""From CSV, or any rows of cells, to a table: the separator, the header and the rows about it."""

import csv
import io
import re
import threading
from collections import Counter
from collections.abc import Sequence
from itertools import islice, pairwise
from typing import Final, NamedTuple

from cardrules.core.checks import counted, quote
from cardrules.core.text import fold
from cardrules.decks.importing import words
from cardrules.decks.importing.table import (
    LONGEST_HEADER,
    Cell,
    Column,
    Table,
    numeral_of,
    parse_code,
    parse_header,
    text_of,
)
from cardrules.decks.importing.words import direction, is_usual_unit, role_hint, squash, words_in
from cardrules.decks.parsing import FORMULA, tidy
from cardrules.decks.report import MOST_COLUMNS, MOST_ROWS, Options, Report, argument

_SAMPLE_ROWS: Final = 60  # how many rows are looked at to find the separator and the header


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


# --- From text to rows

_SYMBOLS: Final = ("\t", ";", ",", "|")
_SPACES: Final = ("  ", " ")  # two or more, so that a name may have one in it, or else any number
_NUL: Final = "\0"  # no file has one, so as a separator it leaves each line whole
_SEP_LINE: Final = re.compile(r'"?sep=([^\w\s"]|\t)"?[^\w\n]*?(?=\n)', re.IGNORECASE)
_COMMA_OUTSIDE_A_NUMBER: Final = re.compile(r"(?<![0-9]),|,(?![0-9])")
# `re` keeps a note of every repeat until its atomic group ends, so quotes are taken in batches.
_QUOTED: Final = r'"(?>(?>(?:[^"]+|""){1,1000})*)"'
_STRAY_QUOTE: Final = '\uffff"'  # Unicode keeps this character for a program's own use
_NUMBER: Final = re.compile(r"-?[0-9]+(?:[.,][0-9]+)?")
_FIELD: Final = re.compile(r"""[\s"'-]*(\w+)["']?\s*[:=]""")
_LINE_OF_CODE: Final = re.compile(r"[{}][,;]?$|^(?i:insert into) ")
_CSV_LIMIT_LOCK: Final = threading.Lock()


def table_from_text(text: str, options: Options, report: Report) -> Table:
    if sep_line := _SEP_LINE.match(text):
        separator, reason = sep_line[1], "the first line says so"
        text = text[sep_line.end() :]
    else:
        separator, reason = _choose_separator(text[: 2**18], options.columns)
        _refuse_what_is_no_table(text[: 2**18], separator, report)
    report.decide("separator", "none" if separator == _NUL else separator, reason)
    rows = _rows(text, separator, MOST_ROWS + 1, report)
    table = table_from_grid(rows, options, report, spaces=separator in _SPACES)
    table.separated_by_commas = separator == ","
    return table


def _choose_separator(text: str, titles: Sequence[str] | None) -> tuple[str, str]:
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
            reason = "names several columns, and only spaces split the rows"
            return spaces, f"{argument('columns')} {reason}"
        return _NUL, f"{argument('columns')} names one column"
    # A plain list of names, such as "Apollo 11", has spaces and numbers too.
    one_word_header = bool(rows) and len(rows[0].cells) == 1
    list_of_names = one_word_header and role_hint(text.split()[0]).is_exactly("name")
    many_numbers = 2 * sum(row.has_a_number for row in rows) >= len(rows)
    share_of_usual_length, _, _ = _evenness(rows)
    if not list_of_names and (many_numbers or share_of_usual_length == 1):
        return spaces, "only spaces split the rows into columns"
    if decimal_commas and split:
        return symbol, "nothing else splits the rows"
    return _NUL, "nothing splits the rows evenly, so each is one name"


def _most_even(text: str, separators: tuple[str, ...]) -> tuple[str, list[Row]]:
    """The best of some separators, and the first rows as it splits them."""
    samples = {}
    for separator in separators:
        rows = _rows(text, separator, _SAMPLE_ROWS)
        samples[separator] = [row for row in rows if not str(row.cells.get(0)).startswith("# ")]
    return max(samples.items(), key=lambda sample: _evenness(sample[1]))


def _evenness(rows: list[Row]) -> tuple[float, float, int]:
    """The share of rows that have the usual length, the share that are split, and that length."""
    lengths = Counter(row.length for row in rows if row.length and row.length > 1)
    if not lengths:
        return 0, 0, 0
    length, count = lengths.most_common(1)[0]
    return count / len(rows), lengths.total() / len(rows), length


def _refuse_what_is_no_table(text: str, separator: str, report: Report) -> None:
    """A program's own file, whose lines would otherwise become cards."""
    lines = list(islice(filter(None, map(str.strip, text.split("\n"))), _SAMPLE_ROWS))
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


def _rows(text: str, separator: str, most: int, report: Report | None = None) -> list[Row]:
    """The first rows that are not empty, numbered as a spreadsheet would show them."""
    text = _mend_quotes(text, separator)
    if separator in _SPACES:
        text, separator = _spaces_to_nul(text, separator), _NUL
    reader = csv.reader(io.StringIO(text), delimiter=separator)
    # A picture in a cell can pass the limit that `csv` keeps for the whole program.
    with _CSV_LIMIT_LOCK:
        usual_limit = csv.field_size_limit(max(len(text), csv.field_size_limit()))
        try:
            rows = (_row(n, texts, report) for n, texts in enumerate(reader, 1) if any(texts))
            return list(islice((row for row in rows if row.cells), most))
        finally:
            csv.field_size_limit(usual_limit)


def _row(number: int, texts: list[str], report: Report | None) -> Row:
    """With no report, the separator is only being tried, and nothing is a fault."""
    cells: dict[int, Cell] = {}
    for position, typed in enumerate(texts):
        if report and typed.startswith(_STRAY_QUOTE) and typed.count('"') == 1:
            report.fault("a quote is not closed", f"row {number}", f"column {position + 1}")
        if text := typed and tidy(typed.replace(_STRAY_QUOTE, '"')):
            if report:
                report.limit(position + 1, MOST_COLUMNS, "columns")
            cells[position] = text[1:].lstrip() if text[0] == "'" and FORMULA.match(text) else text
    return Row(number, cells, len(texts))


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
    return opening.sub(lambda found: found["quoted"] or _STRAY_QUOTE, text)


def _spaces_to_nul(text: str, spaces: str) -> str:
    """Put one NUL for each gap between cells, since `csv` takes one character as a separator."""
    text = "\n".join(map(str.strip, text.split("\n")))
    quoted_or_gap = re.compile(rf"((?:^|(?<={spaces})){_QUOTED})|{spaces} *", re.MULTILINE)
    return quoted_or_gap.sub(lambda found: found[1] or _NUL, text)


# --- From rows to a table

_TAKEN_FOR_A_TITLE: Final = "it was taken for a title, and left out"


def table_from_grid(
    rows: list[Row], options: Options, report: Report, *, spaces: bool = False
) -> Table:
    """Where `spaces` separate the cells, an empty one cannot be seen, so no row may be short."""
    report.limit_rows(len(rows))
    if not rows:
        report.stop("it is empty: a deck needs a header, and a row for each card")
    if options.columns is None:
        header, body = _own_header(rows, options, report)
        columns, body = _titles(header, body, report)
    else:
        header, body = _given_header(rows, options.columns, report)
        columns = {n: Column.titled(text_of(title), n) for n, title in header.cells.items()}
    body = [row for row in body if _fits(row, header, spaces, report)]
    if not body:
        report.raise_faults()
    for row in body:
        for position, cell in row.cells.items():
            if position not in columns:
                columns[position] = Column.titled("", position)
            columns[position].cells[row.number] = cell
    return Table([columns[n] for n in sorted(columns)], {row.number: row.place for row in body})


def _fits(row: Row, header: Row, spaces: bool, report: Report) -> bool:
    """Whether a line of text has the cells that its header calls for."""
    if row.length is None or header.length is None:
        return True
    size = max(row.cells) + 1
    if size > header.length:
        cure = "mend it, and put quotes round any cell that has the separator in it"
    elif spaces and size < header.length:
        cure = "write - for each value that is missing"
        cure += ", and put quotes round any header that has a space in it" if size > 1 else ""
    else:
        if row.length <= max(header.cells, default=0) and len(row.cells) > 1:
            report.warn("it is short of cells, so its last columns are empty", row.place)
        return True
    counts = f"{counted(size, 'cell')} for {counted(header.length, 'column')}"
    report.fault(f"it has {counts}: {cure}", row.place)
    return False


def _own_header(rows: list[Row], options: Options, report: Report) -> tuple[Row, list[Row]]:
    """The header of a table that names its own columns, and the rows below it."""
    sample = rows[:_SAMPLE_ROWS]
    index, reason = _find_header(sample)
    if index is None:
        width = _usual_width(sample)
        cards = [row for row in sample if len(row.cells) >= width]
        positions = range(_margin(cards), max(max(row.cells) for row in cards) + 1)
        titles = [f"{'stat' if _has_numbers(n, cards) else 'text'} {n + 1}" for n in positions]
        report.stop(
            f"the header seems to be missing: add a row that names the columns, or pass "
            f"{argument('columns', titles)} with better names if you have them",
            cards[0].place,
        )
    header, body = rows[index], rows[index + 1 :]
    named = {fold(name) for names in options.roles.values() for name in names}
    if _may_be_a_card(header, sample[index + 1 :]) and named.isdisjoint(map(fold, header.texts)):
        cure = f"if it is a card, pass {argument('columns')}"
        report.warn(f"it was taken for the header: {cure}", header.place)
    _leave_out_rows_above(header, rows[:index], report)
    report.decide("row", "header", reason, header.place, argument("columns"))
    return _without_comment(header, body, report), body


def _given_header(rows: list[Row], titles: Sequence[str], report: Report) -> tuple[Row, list[Row]]:
    """A header made of the caller's titles, and the rows of cards."""
    first = _first_card_under(titles, rows, report)
    for row in rows[:first]:
        reason = f"it is above the cards, and {argument('columns')} is given"
        report.decide("row", "left out", reason, row.place)
    body = rows[first:]
    margin = _margin(body)
    longest = max((row.length or max(row.cells) + 1 - margin for row in body), default=0)
    if 0 < longest < len(titles):
        counts = f"{counted(longest, 'cell')} for {len(titles)} columns"
        report.stop(f"it has {counts}: mend {argument('columns')}")
    return Row(0, dict(enumerate(map(tidy, titles), margin)), len(titles)), body


def _first_card_under(titles: Sequence[str], rows: list[Row], report: Report) -> int:
    """Where the cards start. The file may have a header as well, which the titles replace."""
    sample = rows[:_SAMPLE_ROWS]
    width = _usual_width(sample)
    index, _ = _find_header(sample)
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


def _margin(rows: list[Row]) -> int:
    """How many empty columns a workbook has to the left of its table."""
    return min((min(row.cells) for row in rows if row.length is None), default=0)


# --- Finding the header


def _find_header(rows: list[Row]) -> tuple[int | None, str]:
    """The index of the header, if there is one, and why it was chosen.

    In `Our boats` / `Boat,Speed` / `Gull,12` / `Tern,15`, the first card is `Gull,12`, since it has
    a number like one below it. Of the rows above that, `Boat,Speed` covers its cells best.
    """
    width = _usual_width(rows)
    wide = [index for index, row in enumerate(rows) if _is_wide(row, width)]
    first_card = next((index for index in wide if _has_values(rows, index)), None)
    if first_card is None:
        candidates = [index for index in wide if _is_in_words(rows[index])]
        if named := [index for index in candidates if _names_a_role(rows[index])]:
            return named[0], "it is the first row with a word such as 'name'"
        full = [index for index in candidates if len(rows[index].cells) >= width]
        return (full or candidates or [0])[0], "it is the first full row, and no row has values"
    merits = {
        index: _merit(row, rows[index + 1], rows[first_card])
        for index, row in enumerate(rows[:first_card])
        # A header may leave its corner empty, as `,Speed` does.
        if _is_wide(row, width if 0 in row.cells else width - 1) and _is_in_words(row)
    }
    best = max(merits, key=merits.__getitem__, default=None)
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


def _usual_width(rows: list[Row]) -> int:
    """The commonest number of filled cells in a row, and in a tie the larger."""
    counts = Counter(len(row.cells) for row in rows)
    return max(counts, key=lambda width: (counts[width], width))


def _is_wide(row: Row, width: int) -> bool:
    return 2 * len(row.cells) > width and not _is_comment(row)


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


# --- The header's comment, and rows of units, directions or labels below it

_COMMENT: Final = re.compile(r"(?:^|\s)(?:#+|//)|#+(?=\s|[^\W\d])")
_ROW_NAMES: Final = words.UNIT | words.DIRECTION | words.LABEL | words.DESCRIPTION
_SIGNS: Final = ({"+", "-"}, {"<", ">"}, {"H", "L"}, {"?"})  # the last is arrows that were lost


def _without_comment(header: Row, below: list[Row], report: Report) -> Row:
    """A comment runs to the end of its cell, and from the last column on, to the end of the row."""
    last = max((max(row.cells) for row in below), default=0)
    texts = {position: text_of(cell) for position, cell in header.cells.items()}
    cells: dict[int, Cell] = {}
    for position, text in texts.items():
        if text in ("#", "//") and position > last:  # where spaces separate the cells
            title, comment = "", " ".join(rest for n, rest in texts.items() if n > position)
        else:
            title, comment = _split_comment(text, may_be_short=position >= last)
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


def _split_comment(text: str, *, may_be_short: bool) -> tuple[str, str]:
    """The title and the comment in `berths # at most`. In `Total # of legs`, `#` is a word."""
    if len(text) > LONGEST_HEADER or not (mark := _COMMENT.search(text)):
        return text, ""
    title, comment = text[: mark.start()].rstrip(), text[mark.end() :].strip()
    before, after = words_in(title), words_in(comment)
    after_an_amount = not (words.TOTALS | words.DIRECTION_OR_UNIT).isdisjoint(before[-1:])
    before_of = not words.OF.isdisjoint(after[:1])
    if len(comment.split()) > 2:
        is_comment = after[:1] != ("of",) and not (after_an_amount and before_of)
    else:
        stands_alone = mark.start() == 0 or mark[0][0].isspace()  # unlike the one in `C# files`
        is_plain = comment[:1].isalpha() and not (after_an_amount or before_of)
        is_comment = may_be_short and stands_alone and is_plain
    return (title, comment) if is_comment else (text, "")


def _titles(header: Row, below: list[Row], report: Report) -> tuple[dict[int, Column], list[Row]]:
    """The empty columns by position, and the rows that are left for cards."""
    body = list(below)
    titles = {position: text_of(cell) for position, cell in header.cells.items()}
    labels: dict[int, str] = {}
    while len(body) > 1 and (remarks := _remarks(body[0], titles, body[1:_SAMPLE_ROWS])):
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
        column.header.unit = column.header.unit or label.unit
        column.add_direction(label.better, "its label")
    return columns, body


def _remarks(row: Row, titles: dict[int, str], below: list[Row]) -> dict[int, str]:
    """What a row such as `,km/h,lower` says of each column. It is empty if the row is a card."""
    if row.has_a_number or parse_code(str(row.cells.get(0))):
        return {}
    remarks, others = {}, {}
    for position, cell in row.cells.items():
        text = "" if words.is_missing(text_of(cell)) else _bare(text_of(cell))
        if text == titles.get(position):  # a header that is merged over two rows
            continue
        if _has_numbers(position, below):
            remarks[position] = text
        elif text and squash(text) not in _ROW_NAMES:
            others[position] = text
    names_a_winner = any(parse_header(text).better for text in remarks.values())
    if any(map(direction, remarks.values())):  # a stat of ranked words has a direction too
        remarks |= {n: others.pop(n) for n, text in list(others.items()) if direction(text)}
    beside = {position for card in below for position in card.cells} - remarks.keys()
    has_names_beside = any(not _has_numbers(position, below) for position in beside)
    known = [direction(text) or is_usual_unit(text) for text in remarks.values()]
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
        if is_a_direction or is_usual_unit(label.key.partition(" ")[0]):
            return False
        if label.key != text:
            return text.endswith((")", "]")) or text[0].isupper()
        is_a_phrase = text[0].isupper() and (" " in text or squash(title.key) in squash(text))
        has_a_unit = any(is_usual_unit(word) for word in words_in(text))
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


def _has_numbers(position: int, rows: list[Row]) -> bool:
    """Whether a column is mostly numbers."""
    cells = [row.cells[position] for row in rows if position in row.cells]
    filled = sum(not words.is_missing(text_of(cell)) for cell in cells)
    return 2 * sum(numeral_of(cell) is not None for cell in cells) > filled
