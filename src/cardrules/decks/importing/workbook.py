"""Excel workbooks, through openpyxl."""

import datetime
import io
import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections import defaultdict
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from itertools import repeat
from typing import Any, Final, NamedTuple
from xml.parsers import expat

import attrs

from cardrules.core.checks import listing, quote
from cardrules.core.errors import DeckError
from cardrules.decks.importing import words
from cardrules.decks.importing.sheets import Row, table_from_grid
from cardrules.decks.importing.table import Cell, Numeral, Table, read_numeral, to_cell
from cardrules.decks.parsing import MOST_BYTES, tidy
from cardrules.decks.report import MOST_COLUMNS, MOST_ROWS, Options, Report, several

# --- What a sheet shows, where that differs from what its cells hold.

_PLACE_OF_A_NUMBER: Final = re.compile(r"(?i:general)|@|\.?[0#?](?:[0-9#?,./]|[eE][-+])*")
_PART: Final = re.compile(rf'"[^"]*"?|[\\_*].|\[[^\]]*\]?|{_PLACE_OF_A_NUMBER.pattern}|.')
_SIGNS: Final = " +-−()"  # by which a format shows what the number itself says
_DIGITS: Final = re.compile(r"[0#?][0#?,]*(?:\.([0#?]*))?|\.([0#?]+)")
_SCALED_OR_CHOSEN: Final = re.compile(r"[0#?],+(?![0#?,])|\[")  # `0.0,,` shows millions
_ESCAPE: Final = re.compile(r"_x(000[1-9A-F]|001[0-9A-F]|005F)_", re.IGNORECASE)


class Merge(NamedTuple):
    """Merged cells. Rows count from 1, as `Row.number` does, and positions from 0."""

    rows: range
    positions: range


@attrs.define
class View:
    """The hidden rows and columns of a sheet, and its merged cells."""

    hidden_rows: set[int] = attrs.Factory(set)
    hidden_positions: set[int] = attrs.Factory(set)
    merges: list[Merge] = attrs.Factory(list)


def read_view(xml: bytes) -> View:
    """openpyxl tells none of this, unless it loads every cell of the sheet into memory."""
    from openpyxl.utils import range_boundaries

    view, row = View(), 0

    def start(tag: str, fields: dict[str, str]) -> None:
        nonlocal row
        tag = tag.rpartition(":")[2]
        hidden = fields.get("hidden") in ("1", "true") or fields.get("ht") == "0"
        if tag == "row":
            row = int(float(fields.get("r", row + 1)))
            if hidden:
                view.hidden_rows.add(row)
        elif tag == "col" and hidden:
            first, last = max(int(fields["min"]), 1), min(int(fields["max"]), MOST_COLUMNS)
            view.hidden_positions.update(range(first - 1, last))
        elif tag == "mergeCell":
            left, top, right, bottom = (side or 1 for side in range_boundaries(fields["ref"]))
            positions = range(left - 1, min(right, MOST_COLUMNS))
            view.merges.append(Merge(range(top, bottom + 1), positions))

    if re.search(rb"""hidden=["'][1t]|\sht=["']0["']|mergeCell""", xml):
        parser = expat.ParserCreate()
        parser.StartElementHandler = start
        parser.Parse(xml, True)
    return view


def fill_merge(merge: Merge, rows: list[Row]) -> int:
    """Give a merged cell's value to the rows that it spans, and count the cells that it covers.

    Only a number beside other cells is spread sideways, or a title would look like a header.
    """
    first = bisect_left(rows, merge.rows.start, key=lambda row: row.number)
    spanned = rows[first : bisect_right(rows, merge.rows.stop - 1, key=lambda row: row.number)]
    left = merge.positions.start
    cell = spanned[0].cells.get(left) if spanned and spanned[0].number == merge.rows.start else None
    for row in spanned:
        for position in merge.positions:
            row.cells.pop(position, None)
        if cell is not None:
            spreads = isinstance(cell, Numeral) and row.cells
            row.cells.update(dict.fromkeys(merge.positions if spreads else [left], cell))
    return len(spanned) * len(merge.positions)


def unescaped(text: str) -> str:
    """Text without Excel's escapes for control codes, such as `_x000D_` in a line break."""
    text = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def as_shown(value: float, number_format: str) -> Cell | None:
    """A number as its format shows it, or `None` if the format does more than can be followed.

    It is rounded, and the format's own text is read as it would be in a CSV file. So 20 under
    `0 "g"` has the unit g, and under `"No. "0` it is the text `No. 20`.
    """
    sections = _sections(number_format)
    codes, before, after = sections[1] if value < 0 and len(sections) > 1 else sections[0]
    if not codes or _SCALED_OR_CHOSEN.search(codes):
        return None
    if not _PLACE_OF_A_NUMBER.search(codes):
        return tidy(before) or None
    if "%" in codes:
        value = float(f"{value * 100:.15g}")  # or 0.07 would give 7.000000000000001
    figures = f"{value:.15g}"
    if (digits := _DIGITS.search(codes)) and "/" not in codes:
        exact, places = Decimal(figures), len(digits[1] or digits[2] or "")
        if is_scientific := re.search("[eE][-+]", codes):
            places -= exact.adjusted()
        if exact.is_finite() and -places > int(exact.as_tuple().exponent):
            rounded = exact.quantize(Decimal(f"1e{-places}"), ROUND_HALF_UP, Context())
            value = value if rounded == exact else float(rounded) if places > 0 else int(rounded)
        if not is_scientific:
            figures = f"{value:{',' if ',' in digits[0] else ''}.{places}f}"
    if not (before + after).strip(_SIGNS):
        return Numeral(value, value)
    before, after = before.lstrip(_SIGNS).rstrip("(-"), after.rstrip(_SIGNS).lstrip(")")
    text = tidy(f"{'-' * (value < 0)}{before}{figures.removeprefix('-')}{after}")
    read = read_numeral(tidy(f"{before}1{after}"))
    return Numeral(value, value, read.unit, text) if read and read.by_point == 1 else text


@lru_cache(maxsize=256)
def _sections(number_format: str) -> list[tuple[str, str, str]]:
    """The formats of positive numbers, of negative ones and so on.

    Each is its codes, and the text that it shows before and after the number. `"€ "0.0_)` gives
    `0.0` with a space for each other part, `"€ "` and `" "`.
    """
    sections = [("", "", "")]
    for part in _PART.findall(number_format[:300] or "General"):
        codes, before, after = sections[-1]
        if part == ";":
            sections.append(("", "", ""))
        elif _PLACE_OF_A_NUMBER.match(part) or part.startswith(("[<", "[>", "[=")):
            sections[-1] = codes + part, before, ""
        else:
            is_after, text = _PLACE_OF_A_NUMBER.search(codes), _fixed_text(part)
            codes += part if part == "%" else " "
            sections[-1] = (codes, before, after + text) if is_after else (codes, before + text, "")
    return sections


def _fixed_text(part: str) -> str:
    """What a part of a format shows: `"kg"` is kg, `[$€-407]` is €, and `[Red]` is nothing."""
    if part.startswith("["):
        return part[2:].rstrip("]").partition("-")[0] if part.startswith("[$") else ""
    if part.startswith('"'):
        return part.strip('"')
    if part.startswith("*"):  # fills whatever room the cell has left
        return ""
    return " " if part.startswith("_") else part.removeprefix("\\")


# --- Excel workbooks, through openpyxl.

# A small file can put a cell a long way off, or use one long text many times. So the work of
# reading has a budget. A character or an empty cell costs 1, and a row or a filled cell costs more.
_BUDGET: Final = 50_000_000
_COST_OF_A_CELL: Final = 30
_MOST_SHEETS: Final = 100
_STRICT: Final = b"http://purl.oclc.org/ooxml/"
_USUAL: Final = b"http://schemas.openxmlformats.org/"
_USUAL_NAMES: Final = {  # of Strict Open XML, which openpyxl does not know
    _STRICT + b"spreadsheetml/main": _USUAL + b"spreadsheetml/2006/main",
    _STRICT + b"officeDocument/relationships": _USUAL + b"officeDocument/2006/relationships",
}
_TOO_LARGE: Final = "its cells are too large or too far apart: copy the table to a new workbook"
_SAVE_AGAIN: Final = "save it again as .xlsx or as CSV"


@attrs.define
class _Sheet:
    """The visible rows, and what was noticed in reading them. Cells are by position and row."""

    view: View = attrs.Factory(View)
    rows: list[Row] = attrs.Factory(list)
    hidden_rows: list[str] = attrs.Factory(list)
    without_result: list[str] = attrs.Factory(list)  # the places of formulas that have none
    results: defaultdict[int, dict[int, object]] = attrs.Factory(lambda: defaultdict(dict))
    rounded: set[int] = attrs.Factory(set)
    oddly_shown: set[int] = attrs.Factory(set)
    never_calculated: bool = False
    cost: int = 0


def table_from_workbook(data: bytes, options: Options, report: Report) -> Table:
    sheets = _visible_sheets(data, report)
    if not sheets:
        report.stop("it has no sheet that is not hidden: unhide the one with the cards")
    title = _choose_sheet(sheets, report)
    if len(sheets) > 1:
        report.source += f", sheet {quote(title)}"
    sheet = sheets[title]
    for place in sheet.without_result:
        message = "a formula has no saved result: open the file in a spreadsheet, and save it"
        report.fault(message, place)
    report.raise_faults()
    if sheet.hidden_rows:
        message = "hidden rows were left out: unhide them, or clear the filter, to have them read"
        if len(sheet.rows) < 2:
            report.stop(message)
        report.warn(message, several(sheet.hidden_rows))
    table = table_from_grid(sheet.rows, options, report)
    for column in table.columns:
        column.is_hidden = column.position in sheet.view.hidden_positions
    _note_what_differs(table, sheet, report)
    return table


def _note_what_differs(table: Table, sheet: _Sheet, report: Report) -> None:
    """Tell where a column may not hold what the sheet shows."""
    by_position = {column.position: column for column in table.columns}
    for position, column in by_position.items():
        results = sheet.results[position]
        zeros = [
            f"row {row}" for row, value in results.items() if value == 0 and value is not False
        ]
        if zeros and (sheet.never_calculated or len(zeros) == len(results)):
            column.doubts.append(
                f"the formulas in {several(zeros)} hold 0, and may never have been calculated: "
                f"recalculate the whole sheet in a spreadsheet and save it, or type the values in"
            )
        if position in sheet.oddly_shown:
            column.doubts.append(
                "its format shows other numbers than its cells hold, and those that they hold "
                "were read: give it a plain format to see them"
            )
        if position in sheet.rounded:
            report.decide("values", "rounded", "the sheet shows them so", column.place)
    for rows, positions in sheet.view.merges:
        first = by_position.get(positions.start)
        text = first.cells.get(rows.start) if first else None
        if first and isinstance(text, str) and len(positions) > 1 and not words.is_missing(text):
            first.doubts.append(
                f"{quote(text)} in row {rows.start} is merged over several columns, and was read "
                f"in this one alone: unmerge it"
            )


def _choose_sheet(sheets: dict[str, _Sheet], report: Report) -> str:
    tables = [t for t, sheet in sheets.items() if sum(len(row.cells) > 1 for row in sheet.rows) > 1]
    if len(tables) > 1:
        report.warn(f"sheet {quote(tables[0])} was read, and not {listing(tables[1:])}")
    if tables:
        title, reason = tables[0], "it is the first visible sheet with a table"
    else:
        title = max(sheets, key=lambda title: len(sheets[title].rows))
        reason = "it is the visible sheet with the most rows"
    report.decide("sheet", title, reason)
    return title


def _visible_sheets(data: bytes, report: Report) -> dict[str, _Sheet]:
    try:
        import openpyxl
    except ImportError:
        report.stop("to read a workbook, install cardrules with its 'xlsx' extra, or use CSV")
    sheets, budget = {}, _BUDGET
    try:
        with warnings.catch_warnings(action="ignore"):  # openpyxl's, about styles and charts
            file = _repacked(data, report)
            results, formulas = (
                openpyxl.load_workbook(file, read_only=True, data_only=only, keep_links=False)
                for only in (True, False)
            )
            has_formulas = re.search(rb"<(?:\w+:)?f[ >/]", file.getvalue())
            # A program that cannot calculate writes 0, and asks the spreadsheet to do it.
            asks = re.search(rb"""fullCalcOnLoad=["'][1t]""", file.getvalue())
            for sheet in results.worksheets:
                if sheet.sheet_state == "visible":
                    as_typed = formulas[sheet.title] if has_formulas else None
                    sheets[sheet.title] = _read_sheet(sheet, as_typed, budget, report)
                    sheets[sheet.title].never_calculated = bool(asks)
                    budget -= sheets[sheet.title].cost
    except DeckError:
        raise
    except Exception as error:  # a damaged workbook can make openpyxl raise nearly anything
        report.stop(f"it is not a workbook that can be read ({quote(str(error))}): {_SAVE_AGAIN}")
    return sheets


def _repacked(data: bytes, report: Report) -> io.BytesIO:
    """A checked, uncompressed copy, so that openpyxl meets no zip bomb and no XML entity."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(file, "w") as plain:
        parts = {part.filename: part for part in packed.infolist()}
        if sum(part.file_size for part in parts.values()) > MOST_BYTES:
            report.stop("it unpacks to more than 16 MB, which is the limit: save the sheet as CSV")
        for name, part in parts.items():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                report.stop(f"it is not packed as a workbook is: {_SAVE_AGAIN}")
            with packed.open(part) as member:
                content = member.read(part.file_size)  # the size that it claims, and no more
            if b"<!DOCTYPE" in content.replace(b"\0", b""):  # without NULs, to see through UTF-16
                report.stop(f"it declares XML entities, which no spreadsheet does: {_SAVE_AGAIN}")
            report.limit(len(re.findall(rb"<(?:\w+:)?sheet\s", content)), _MOST_SHEETS, "sheets")
            for strict, usual in _USUAL_NAMES.items():
                content = content.replace(strict, usual)
            plain.writestr(name, content)
    return file


def _read_sheet(sheet: Any, as_typed: Any, budget: int, report: Report) -> _Sheet:
    """`sheet` has the result of each formula, and `as_typed` has the formulas, if there are any."""
    for each in filter(None, (sheet, as_typed)):
        each.reset_dimensions()  # some programs write a wrong size, which would cut the table off
    with sheet._get_source() as xml:
        read = _Sheet(read_view(xml.read()))
    typed_rows = as_typed.iter_rows() if as_typed else repeat(())
    for number, (row, typed_row) in enumerate(zip(sheet.iter_rows(), typed_rows, strict=False), 1):
        values = [cell.value for cell in row if cell.value is not None]
        characters = sum(len(value) for value in values if type(value) is str)
        read.cost += len(row) + characters + _COST_OF_A_CELL * (len(values) + 1)
        if read.cost > budget:
            report.stop(_TOO_LARGE)
        if not row:
            continue
        for position, (shown, typed) in enumerate(zip(row, typed_row, strict=False)):
            if typed.data_type == "f" and number not in read.view.hidden_rows:
                read.results[position][number] = shown.value
                if shown.value is None and shown.data_type != "str":
                    read.without_result.append(f"row {number}, column {typed.column_letter}")
        filled = ((n, held) for n, held in enumerate(row) if held.value is not None)
        if cells := {n: cell for n, held in filled if (cell := _cell(held, read))}:
            report.limit(max(cells) + 1, MOST_COLUMNS, "columns")
            read.rows.append(Row(number, cells))
        if len(read.rows) > MOST_ROWS:
            if read.view.hidden_rows:  # without them the count may pass, and the end would be lost
                report.limit_rows(len(read.rows))
            break
    for merge in read.view.merges:
        read.cost += _COST_OF_A_CELL * fill_merge(merge, read.rows)
        if read.cost > budget:
            report.stop(_TOO_LARGE)
    read.hidden_rows = [row.place for row in read.rows if row.number in read.view.hidden_rows]
    read.rows = [
        Row(number, dict(sorted(cells.items())))
        for number, cells, _ in read.rows
        if cells and number not in read.view.hidden_rows
    ]
    return read


def _cell(held: Any, sheet: _Sheet) -> Cell | None:
    if isinstance(held.value, datetime.date) and held.number_format.lower() == "yyyy":
        return to_cell(held.value.year)
    cell = to_cell(unescaped(held.value) if type(held.value) is str else held.value)
    if not isinstance(cell, Numeral) or held.number_format == "General":
        return cell
    shown = as_shown(held.value, held.number_format)
    if shown is None:
        sheet.oddly_shown.add(held.column - 1)
    elif isinstance(shown, Numeral) and shown.by_point != cell.by_point and shown.unit != "%":
        sheet.rounded.add(held.column - 1)
    return shown or cell
