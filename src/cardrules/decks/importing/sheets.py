"""From CSV, or any rows of cells, to a table: the separator, the header and the rows about it."""

import csv
import io
import re
import threading
from collections import Counter
from collections.abc import Sequence
from itertools import islice, pairwise
from statistics import multimode
from typing import Final, NamedTuple

from cardrules.core.checks import counted, quote
from cardrules.core.text import fold
from cardrules.decks.importing import words
from cardrules.decks.importing.table import Cell, Column, Table, header_of, numeral_of, parse_code
from cardrules.decks.importing.words import direction, is_usual_unit, role_hint, squash, words_in
from cardrules.decks.parsing import FORMULA, TEXT_MARK, tidy
from cardrules.decks.report import MOST_CARDS, Options, Report, argument

_SAMPLE_ROWS: Final = 60  # how many rows are looked at to find the separator and the header


class Row(NamedTuple):
    """A row that is not empty. `length` counts a line's cells, empty ones too. A sheet's is 0."""

    number: int
    cells: dict[int, Cell]
    length: int = 0

    @property
    def place(self) -> str:
        return f"row {self.number}"

    @property
    def texts(self) -> list[str]:
        return list(map(str, self.cells.values()))

    @property
    def has_a_number(self) -> bool:
        return any(map(numeral_of, self.cells.values()))

    @property
    def names_a_role(self) -> bool:
        return any(role_hint(text).exact for text in self.texts)

    @property
    def lacks_a_value(self) -> bool:
        """A cell such as `n/a` marks a card, as a number does."""
        return any(words.is_missing(text) or words.is_failed_sum(text) for text in self.texts)

    @property
    def is_comment(self) -> bool:
        first, is_whole_line = self.texts[0], len(self.cells) == 1 or not self.length
        return first.startswith("#") and len(first) > 9 and is_whole_line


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
        separator, reason = _choose_separator(text[: 2**18], options), "it splits the rows best"
        _refuse_what_is_no_table(text[: 2**18], separator, report)
    report.decide("separator", "none" if separator == _NUL else separator, reason)
    saved_penalties = text.count("\n,Yellow card") + text.count("\n,Red card")
    no_cards = _SAMPLE_ROWS + min(saved_penalties, 2 * MOST_CARDS)  # a heading is no card either
    rows = _rows(text, separator, MOST_CARDS + no_cards + 1, report)
    report.limit(len(rows) - no_cards, "cards")
    return table_from_grid(rows, options, report, separator)


def _choose_separator(text: str, options: Options) -> str:
    """A symbol that splits a third of the rows, or else spaces, unless each row is one name."""
    symbol, rows = _most_even(text, _SYMBOLS)
    split = sum(row.length > 1 for row in rows)
    # In `Gull 1,5 3`, the comma is a decimal mark.
    decimal_commas = symbol == "," and " " in text and not _COMMA_OUTSIDE_A_NUMBER.search(text)
    if split and 3 * split >= len(rows) and not (decimal_commas and split < len(rows)):
        return symbol
    spaces, rows = _most_even(text, _SPACES)
    if options.columns is not None:
        return spaces if len(options.columns) > 1 else _NUL
    # A plain list of names, such as "Apollo 11", has spaces and numbers too.
    is_a_list = not rows or (rows[0].length == 1 and role_hint(rows[0].texts[0]).is_exactly("name"))
    many_numbers = 2 * sum(row.has_a_number for row in rows) >= len(rows)
    if not is_a_list and (many_numbers or _evenness(rows)[0] == 1):
        return spaces
    return symbol if decimal_commas and split else _NUL


def _most_even(text: str, separators: tuple[str, ...]) -> tuple[str, list[Row]]:
    """The best of some separators, and the first rows as it splits them."""
    samples = {}
    for separator in separators:
        rows = _rows(text, separator, _SAMPLE_ROWS)
        samples[separator] = [row for row in rows if not str(row.cells.get(0)).startswith("# ")]
    return max(samples.items(), key=lambda sample: _evenness(sample[1]))


def _evenness(rows: list[Row]) -> tuple[float, float, int]:
    """The share of rows that have the usual length, the share that are split, and that length."""
    if not (lengths := Counter(row.length for row in rows if row.length > 1)):
        return 0, 0, 0
    length, count = lengths.most_common(1)[0]
    return count / len(rows), lengths.total() / len(rows), length


def _refuse_what_is_no_table(text: str, separator: str, report: Report) -> None:
    """A program's own file, whose lines would otherwise become cards."""
    lines = list(islice(filter(None, map(str.strip, text.split("\n"))), _SAMPLE_ROWS))
    if len(lines) < 4 or squash(lines[0]) in words.ROLES["name"]:
        return
    is_split = separator in _SYMBOLS and 4 * sum(separator in x for x in lines) > 3 * len(lines)
    is_code = 3 * sum(bool(_LINE_OF_CODE.search(line)) for line in lines) > len(lines)
    fields = Counter(found[1] for line in lines if (found := _FIELD.match(line)))
    repeated = [count for count in fields.values() if count > 1]
    has_fields = len(repeated) > 1 and 2 * sum(repeated) > len(lines)
    numbers = [bool(_NUMBER.fullmatch(line)) for line in lines]
    starts = [n for n, pair in enumerate(pairwise(numbers)) if pair == (False, True)]
    gaps = {after - before for before, after in pairwise(starts)}
    has_numbers_in_a_pattern = len(gaps) in (1, 2) and 5 * sum(numbers) > len(lines)
    if is_code or (not is_split and (has_fields or has_numbers_in_a_pattern)):
        cause = "it looks like a program's code" if is_code else "each value has a line of its own"
        report.stop(f"{cause}: write a table, with a header and then each card on one line")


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
                report.limit(position + 1, "columns")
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


def table_from_grid(rows: list[Row], options: Options, report: Report, separator: str) -> Table:
    if not rows:
        report.stop("it is empty: a deck needs a header, and a row for each card")
    if options.columns is None:
        header, body = _own_header(rows, options, report)
    else:
        header, body = _given_header(rows, options.columns, report)
    is_exact = _was_saved(header, body[:_SAMPLE_ROWS])
    if options.columns is None and not is_exact:
        header = _without_comment(header, body, report)
    columns = {n: Column(str(title), n, is_exact=is_exact) for n, title in header.cells.items()}
    if options.columns is None:
        body = _without_remarks(body, columns, report)
    body = [row for row in body if is_exact or row.cells != header.cells]  # as a long table has it
    body = [row for row in body if _fits(row, header, separator, report)]
    for row in body:
        for position, cell in row.cells.items():
            if position not in columns:
                columns[position] = Column("", position)
            columns[position].cells[row.number] = cell
    places = {row.number: row.place for row in body}
    return Table([columns[n] for n in sorted(columns)], places, separator == ",")


def _was_saved(header: Row, below: list[Row]) -> bool:
    """Whether `save_deck` wrote the table, so that every text in it is meant as it stands."""
    marked = (" ↑", " ↓", "(↑)", "(↓)", TEXT_MARK, "family", "image path")
    others = (n for n, title in list(header.cells.items())[2:] if not str(title).endswith(marked))
    return header.texts[:2] == ["code", "name"] and not any(_has_numbers(n, below) for n in others)


def _fits(row: Row, header: Row, separator: str, report: Report) -> bool:
    """Whether a line has the cells that its header calls for. Spaces cannot show an empty cell."""
    size = max(row.cells) + 1
    if row.length and (size > header.length or (separator in _SPACES and size < header.length)):
        counts = f"{counted(size, 'cell')} for {counted(header.length, 'column')}"
        cures = ["write - for each missing value"] if size < header.length else []
        cures += ["put quotes round any cell that has the separator in it"] if size > 1 else []
        report.fault(f"it has {counts}: {', and '.join(cures)}", row.place)
        return False
    if len(row.cells) > 1 and 0 < row.length <= max(header.cells, default=0):
        report.warn("it is short of cells, so its last columns are empty", row.place)
    return True


def _own_header(rows: list[Row], options: Options, report: Report) -> tuple[Row, list[Row]]:
    """The header of a table that names its own columns, and the rows below it."""
    sample = rows[:_SAMPLE_ROWS]
    if (index := _find_header(sample)) is None:
        cards = [row for row in sample if len(row.cells) >= _usual_width(sample)]
        positions = range(_margin(cards), max(max(row.cells) for row in cards) + 1)
        titles = [f"{'stat' if _has_numbers(n, cards) else 'text'} {n + 1}" for n in positions]
        cure = f"add a row that names the columns, or pass {argument('columns', titles)}"
        report.stop(f"the header seems to be missing: {cure}", cards[0].place)
    header, body = rows[index], rows[index + 1 :]
    for row in rows[:index]:
        report.decide("row", "left out", "it is above the header", row.place)
        like_a_card = len(row.cells) > 2 and row.cells.keys() == header.cells.keys()
        if any(direction(text) or header_of(text).better for text in row.texts):
            report.warn("it is above the header, so its directions were not read", row.place)
        elif like_a_card and row.number + 1 == header.number and not header.names_a_role:
            report.warn("it was taken for a title, and left out", row.place)
    named = {fold(name) for names in options.roles.values() for name in names}
    if _may_be_a_card(header, sample[index + 1 :]) and named.isdisjoint(map(fold, header.texts)):
        cure = f"if it is a card, pass {argument('columns')}"
        report.warn(f"it was taken for the header: {cure}", header.place)
    report.decide("row", "header", "it names the columns best", header.place, argument("columns"))
    if index and max(Counter(header.texts).values()) > 1 and len(rows[index - 1].cells) > 1:
        header = _with_groups(header, rows[index - 1])
    return header, body


def _with_groups(header: Row, above: Row) -> Row:
    """`Length (min)` for a `min` that is repeated, under a `Length` that spans several columns."""
    cells, group, counts = {}, "", Counter(header.cells.values())
    for position, title in header.cells.items():
        group = str(above.cells.get(position, group))
        cells[position] = f"{group} ({title})" if group and counts[title] > 1 else title
    return header._replace(cells=cells)


def _given_header(rows: list[Row], titles: Sequence[str], report: Report) -> tuple[Row, list[Row]]:
    """A header of the caller's titles, which replace any that the file has, and the cards' rows."""
    sample = rows[:_SAMPLE_ROWS]
    index = _find_header(sample)
    own = rows[index or 0]
    is_known = own.names_a_role or set(map(fold, own.texts)) <= set(map(fold, titles))
    if index is not None and (is_known or _first_card(sample) is not None):
        first, may_be_a_card = index + 1, not is_known
    else:
        first = min(_wide_rows(sample), default=0)
        above = rows[first - 1]
        may_be_a_card = above.number + 1 == rows[first].number and not above.is_comment
    if may_be_a_card:
        report.warn("it was taken for a title or a header, and left out", rows[first - 1].place)
    for row in rows[:first]:
        report.decide("row", "left out", "it is above the cards", row.place)
    body = rows[first:]
    margin = _margin(body)
    longest = max((row.length or max(row.cells) + 1 - margin for row in body), default=0)
    if 0 < longest < len(titles):
        counts = f"{counted(longest, 'cell')} for {len(titles)} columns"
        report.stop(f"it has {counts}: mend {argument('columns')}")
    return Row(0, dict(enumerate(map(tidy, titles), margin)), len(titles)), body


def _margin(rows: list[Row]) -> int:
    """How many empty columns a workbook has to the left of its table."""
    return min((min(row.cells) for row in rows if not row.length), default=0)


# --- Finding the header


def _find_header(rows: list[Row]) -> int | None:
    """The index of the header, if there is one.

    In `Our boats` / `Boat,Speed` / `Gull,12` / `Tern,15`, the first card is `Gull,12`, since it has
    a number like one below it. Of the rows above that, `Boat,Speed` covers its cells best.
    """
    first_card, width = _first_card(rows), _usual_width(rows)

    def merit(index: int) -> tuple[int, ...]:
        """The earlier points count for more."""
        row = rows[index]
        if first_card is None:
            return row.names_a_role, len(row.cells) >= width
        covered = len(row.cells.keys() & rows[first_card].cells.keys())
        is_next = rows[index + 1].number == row.number + 1
        is_as_long = row.length == rows[first_card].length
        is_in_words = row.names_a_role or not row.has_a_number
        return covered + row.names_a_role, covered, is_next, is_as_long, is_in_words

    candidates = [
        index
        for index, row in enumerate(rows[:first_card])
        if 2 * len(row.cells) > (width if 0 in row.cells else width - 1)  # its corner may be empty
        and not row.is_comment
        and (row.names_a_role or not row.lacks_a_value)
    ]
    return max(candidates, key=merit, default=0 if first_card is None else None)


def _first_card(rows: list[Row]) -> int | None:
    return next((n for n in _wide_rows(rows) if _has_values(rows[n], rows[n + 1 :])), None)


def _has_values(row: Row, below: list[Row]) -> bool:
    """Whether a row has a number like one below it."""

    def is_like_one_below(position: int) -> bool:
        numeral = numeral_of(row.cells[position])
        others = filter(None, (numeral_of(other.cells.get(position)) for other in below))
        return numeral is not None and any(numeral.look <= other.look for other in others)

    if any(role_hint(text).is_exactly("name") for text in row.texts):
        return False
    if not below:
        return row.has_a_number
    after = below[0]  # if that looks like a header, this row is a title
    is_in_words = not (after.has_a_number or after.lacks_a_value)
    is_a_title = is_in_words and (len(after.cells) > len(row.cells) or after.names_a_role)
    return not is_a_title and any(map(is_like_one_below, row.cells))


def _may_be_a_card(header: Row, below: list[Row]) -> bool:
    if not any(row.has_a_number for row in below):
        return not any(role_hint(text).role for text in header.texts)
    numerals = filter(None, (numeral_of(text) for text in header.texts if " " not in text))
    return not header.names_a_role and any(not {"a year", "a range"} & n.look for n in numerals)


def _usual_width(rows: list[Row]) -> int:
    """The commonest number of filled cells in a row, and in a tie the larger."""
    return max(multimode(len(row.cells) for row in rows))


def _wide_rows(rows: list[Row]) -> list[int]:
    width = _usual_width(rows)
    return [n for n, row in enumerate(rows) if 2 * len(row.cells) > width and not row.is_comment]


def _has_numbers(position: int, rows: list[Row]) -> bool:
    column = Column("")
    column.cells = {row.number: row.cells[position] for row in rows if position in row.cells}
    return 2 * len(column.numerals) > len(column.filled)


# --- The header's comment, and rows of units, directions or labels below it

_OF: Final = "|".join(words.OF)
# A comment has several words. In `Total # of legs`, `# wins` and `C# files`, there is none.
_COMMENT: Final = re.compile(rf"(?<=\S) *(?:#+|//) *(?!of |(?:{_OF}) \S+$)([^\W\d]\S* .+)")
_ROW_NAMES: Final = words.UNIT | words.DIRECTION | words.LABEL | words.DESCRIPTION
_SIGNS: Final = ({"+", "-"}, {"<", ">"}, {"H", "L"}, {"?"})  # the last is arrows that were lost


def _without_comment(header: Row, below: list[Row], report: Report) -> Row:
    """A comment runs to the end of its cell. Cells past the cards' last column may be one too."""
    last = max((max(row.cells) for row in below), default=0)
    beyond = " ".join(str(cell) for n, cell in header.cells.items() if n > last)
    if beyond.startswith(("#", "//")) or _COMMENT.search(str(header.cells.get(last))[:500]):
        cells = {n: cell for n, cell in header.cells.items() if n < last}
        cells[last] = f"{header.cells.get(last, '')} {beyond}".strip()
        header = Row(header.number, cells, last + 1)
    for position, text in list(header.cells.items()):
        if comment := _COMMENT.search(str(text)[:500]):
            header.cells[position] = str(text)[: comment.start()]
            report.decide("row", "comment left out", f"it is {quote(comment[1])}", header.place)
            # As in "lower wins" or "mass: lower wins". A longer sentence may mean anything.
            if direction(comment[1].rpartition(":")[2]) == "low":
                cure = "remove it, and if a stat's lowest value wins, end its header in ↓"
                report.warn(f"the comment {quote(comment[1])} was not read: {cure}", header.place)
    return header


def _without_remarks(rows: list[Row], columns: dict[int, Column], report: Report) -> list[Row]:
    """Add the first rows to the columns' headers, as long as they are like `,km/h,lower`."""
    cards = [row for row in rows[:_SAMPLE_ROWS] if row.has_a_number]
    positions = {position for row in cards for position in row.cells}
    numeric = {position for position in positions if _has_numbers(position, cards)}
    if numeric == positions:  # the names are numbers too, so a card with no values looks the same
        return rows
    labels: dict[int, str] = {}
    while remarks := _remarks(rows[0], columns, numeric):
        row = rows.pop(0)
        report.decide("row", "part of the header", "it has no name and no values", row.place)
        signs = {str(row.cells[position]) for position in remarks}
        answers = {squash(text) for text in signs if len(text) > 1}  # J and N are units
        for n in (n for n in remarks if n not in columns and n - 1 in columns and remarks[n]):
            columns[n] = Column(columns[n - 1].title, n)  # as `Height` stands over `m` and `ft`
        remarks = {n: remark for n, remark in remarks.items() if remark and n in columns}
        if signs in _SIGNS or (answers & words.YES and answers & words.NO):
            cure = "write 'higher wins' or 'lower wins' in its cells, or remove it"
            report.warn(f"it may say which way each stat wins, and was not read: {cure}", row.place)
        elif 2 * sum(_is_label(text, columns[n]) for n, text in remarks.items()) > len(remarks):
            labels |= remarks
        else:
            may_be_minutes = set(map(fold, remarks.values())) == {"min"}
            are_directions = all(map(direction, remarks.values())) and not may_be_minutes
            for n, text in remarks.items():
                if are_directions and squash(text) in words.DIRECTION_OR_UNIT:
                    text = f"{direction(text)}est wins"
                if text != columns[n].header.unit and columns[n].is_stat is not False:
                    columns[n] = Column(f"{columns[n].title} ({text})", n)
    for position, text in labels.items():
        column, label = columns[position], header_of(text)
        column.name, column.header.unit = label.key, column.header.unit or label.unit
        column.add_direction(label.better, "its label")
    return rows


def _remarks(row: Row, columns: dict[int, Column], numeric: set[int]) -> dict[int, str]:
    """What a row says of each column. It is empty if the row is a card."""
    if row.has_a_number or parse_code(str(row.cells.get(0))):
        return {}
    texts = {}
    for position, text in zip(row.cells, row.texts, strict=True):
        if position not in columns or text != columns[position].title:  # or it is a merged header
            edges = "()[]-:" if text[0] in "([" else "-:"  # as in `(kg)`, and Markdown's `:--`
            texts[position] = "" if words.is_missing(text) else text.strip(edges)
    remarks = {n: text for n, text in texts.items() if n in numeric}
    if any(map(direction, remarks.values())):  # a stat of ranked words has a direction too
        remarks |= {n: text for n, text in texts.items() if direction(text)}
    others = [t for n, t in texts.items() if n not in remarks and t and squash(t) not in _ROW_NAMES]
    names_a_winner = any(header_of(text).better for text in remarks.values())
    is_known = any(direction(text) or is_usual_unit(text) for text in remarks.values())
    first = words_in(str(row.cells.get(min(columns, default=0), "")))  # as in "Which wins?"
    others_are_notes = names_a_winner or (is_known and (not first or words.WINS & set(first)))
    return remarks if others_are_notes or not others else {}


def _is_label(text: str, column: Column) -> bool:
    """Whether a remark is a name to show, such as `Top speed (km/h)`, and no unit or direction."""
    key = header_of(text).key
    if direction(" ".join(words_in(text)) or text) or is_usual_unit(key):
        return False
    if key != text:
        return text.endswith((")", "]")) or text[0].isupper()
    is_a_phrase = text[0].isupper() and (" " in text or squash(column.header.key) in squash(text))
    found = words_in(text)  # `Miles per hour` is a unit, and `Minutes in the queue` is not
    has_a_unit = any(map(is_usual_unit, found)) and (len(found) < 3 or found[1] in words.PER)
    return (is_a_phrase and not has_a_unit) or column.header.unit not in ("", text)
