"""Excel workbooks, through openpyxl."""

import io
import re
import warnings
import zipfile
from itertools import repeat
from typing import Any, Final, NamedTuple

from cardrules.core.checks import listing, quote
from cardrules.core.errors import DeckError
from cardrules.decks.importing.grid import Row, table_from_grid
from cardrules.decks.importing.numerals import Numeral
from cardrules.decks.importing.table import Cell, Table, to_cell
from cardrules.decks.report import MOST_BYTES, MOST_COLUMNS, MOST_ROWS, Report

# A small file can put a cell a long way off, or use one long text many times. So the work of
# reading has a budget. A character or an empty cell costs 1, and a row or a filled cell costs more.
_BUDGET: Final = 50_000_000
_COST_OF_A_CELL: Final = 30
_MOST_SHEETS: Final = 100
_QUOTED_IN_A_FORMAT: Final = re.compile(r'"[^"]*"?|\\.')
_SAVE_AGAIN: Final = "save it again as .xlsx or as CSV"


class _Sheet(NamedTuple):
    rows: list[Row]
    formulas_without_result: list[str]
    cost: int

    @property
    def has_a_table(self) -> bool:
        return sum(len(row.cells) > 1 for row in self.rows) > 1


def table_from_workbook(data: bytes, titles: tuple[str, ...] | None, report: Report) -> Table:
    sheets = _visible_sheets(data, report)
    title = _choose_sheet(sheets, report)
    if len(sheets) > 1:
        report.source += f", sheet {quote(title)}"
    sheet = sheets.get(title, _Sheet([], [], 0))
    for place in sheet.formulas_without_result:
        message = "a formula has no saved result: open the file in a spreadsheet, and save it"
        report.fault(message, place)
    report.raise_faults()
    return table_from_grid(sheet.rows, titles, report)


def _choose_sheet(sheets: dict[str, _Sheet], report: Report) -> str:
    tables = [title for title, sheet in sheets.items() if sheet.has_a_table]
    if len(tables) > 1:
        report.warn(f"sheet {quote(tables[0])} was read, and not {listing(tables[1:])}")
    if tables:
        title, reason = tables[0], "it is the first visible sheet with a table"
    else:
        title = max(sheets, key=lambda title: len(sheets[title].rows), default="")
        reason = "it is the visible sheet with the most rows"
    report.decide("sheet", title, reason)
    return title


def _visible_sheets(data: bytes, report: Report) -> dict[str, _Sheet]:
    try:
        import openpyxl
    except ImportError:
        report.stop('to read a workbook, pip install "cardrules[xlsx]", or save the sheet as CSV')
    sheets, budget = {}, _BUDGET
    try:
        with warnings.catch_warnings(action="ignore"):  # openpyxl's, about styles and charts
            file = _repacked(data, report)
            results, formulas = (
                openpyxl.load_workbook(file, read_only=True, data_only=only, keep_links=False)
                for only in (True, False)
            )
            has_formulas = re.search(rb"<(?:\w+:)?f[ >/]", file.getvalue())
            for sheet in results.worksheets:
                if sheet.sheet_state == "visible":
                    as_typed = formulas[sheet.title] if has_formulas else None
                    sheets[sheet.title] = _read_sheet(sheet, as_typed, budget, report)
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
            plain.writestr(name, content)
    return file


def _read_sheet(sheet: Any, as_typed: Any, budget: int, report: Report) -> _Sheet:
    """`sheet` has the result of each formula, and `as_typed` has the formulas, if there are any."""
    for each in filter(None, (sheet, as_typed)):
        each.reset_dimensions()  # some programs write a wrong size, which would cut the table off
    rows: list[Row] = []
    without_result: list[str] = []
    cost = 0
    typed_rows = as_typed.iter_rows() if as_typed else repeat(())
    for number, (row, typed_row) in enumerate(zip(sheet.iter_rows(), typed_rows, strict=False), 1):
        values = [cell.value for cell in row if cell.value is not None]
        characters = sum(len(value) for value in values if type(value) is str)
        cost += len(row) + characters + _COST_OF_A_CELL * (len(values) + 1)
        if cost > budget:
            report.stop(
                "its cells are too large or too far apart: copy the table to a new workbook"
            )
        if not row:
            continue
        cells = {n: cell for n, c in enumerate(row) if c.value is not None and (cell := _cell(c))}
        without_result += [
            f"row {number}, column {typed.column_letter}"
            for shown, typed in zip(row, typed_row, strict=False)
            if typed.data_type == "f" and shown.value is None and shown.data_type != "str"
        ]
        if cells:
            report.limit(max(cells) + 1, MOST_COLUMNS, "columns")
            rows.append(Row(number, cells))
        if len(rows) > MOST_ROWS:
            break
    return _Sheet(rows, without_result, cost)


def _cell(shown: Any) -> Cell | None:
    cell = to_cell(shown.value)
    if isinstance(cell, Numeral) and "%" in _QUOTED_IN_A_FORMAT.sub("", shown.number_format):
        percent = float(f"{shown.value * 100:.15g}")  # or 0.07 would give 7.000000000000001
        return Numeral(percent, percent, "%")
    return cell
