"""The header's own text: its comment, and rows of units, directions or labels below it."""

from typing import Final, NamedTuple

import attrs

from cardrules.core.checks import quote
from cardrules.core.text import fold
from cardrules.decks.importing import words
from cardrules.decks.importing.card_codes import parse_code
from cardrules.decks.importing.headers import direction, parse_header, split_comment
from cardrules.decks.importing.numerals import is_usual_unit, unit_key
from cardrules.decks.importing.table import Cell, Column, numeral_of, text_of
from cardrules.decks.report import Report
from cardrules.decks.spelling import squash, words_in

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
