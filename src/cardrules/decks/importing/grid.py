"""From the rows of a sheet or a text file to a table: finding the header."""

from collections import Counter
from itertools import pairwise
from typing import Final

from cardrules.core.checks import counted, quote
from cardrules.core.text import fold
from cardrules.decks.importing import header_rows, words
from cardrules.decks.importing.header_rows import SAMPLE_ROWS, Layout, Row, is_mostly_numbers
from cardrules.decks.importing.headers import direction, parse_header, role_hint
from cardrules.decks.importing.table import Column, Table, numeral_of, text_of
from cardrules.decks.options import Options
from cardrules.decks.report import Report, argument
from cardrules.decks.spelling import tidy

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
        report.warn("it was taken for the header: if it is a card, pass columns=", header.place)
    _leave_out_rows_above(header, rows[:index], report)
    report.decide("row", "header", reason, header.place, "columns=")
    return header_rows.read_titles(header, body, report)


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
        report.decide("row", "left out", "it is above the cards, and columns= is given", row.place)
    body = rows[first:]
    margin = min((min(row.cells) for row in body if row.length is None), default=0)  # in a sheet
    longest = max((row.length or max(row.cells) + 1 - margin for row in body), default=0)
    if 0 < longest < len(titles):
        report.stop(f"it has {counted(longest, 'cell')} for {len(titles)} columns: mend columns=")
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
