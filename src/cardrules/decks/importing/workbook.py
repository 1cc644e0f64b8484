"""Excel workbooks, through openpyxl."""

import datetime
import io
import re
import warnings
import zipfile
from collections import defaultdict
from itertools import repeat
from typing import Any, Final

import attrs

from cardrules.core.checks import listing, quote
from cardrules.core.errors import DeckError
from cardrules.decks.importing import words
from cardrules.decks.importing.grid import table_from_grid
from cardrules.decks.importing.header_rows import Row
from cardrules.decks.importing.numerals import Numeral
from cardrules.decks.importing.sheet_view import View, as_shown, fill_merge, read_view, unescaped
from cardrules.decks.importing.table import Cell, Table, to_cell
from cardrules.decks.options import Options
from cardrules.decks.report import MOST_BYTES, MOST_COLUMNS, MOST_ROWS, Report, several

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
