"""Excel workbooks, through openpyxl."""

import io
import re
import warnings
import zipfile
from itertools import repeat
from typing import Any, Final

from cardrules.core.checks import listing, quote
from cardrules.core.errors import DeckError
from cardrules.decks.importing.grid import Row, table_from_grid
from cardrules.decks.importing.numerals import Numeral
from cardrules.decks.importing.table import Cell, Table, to_cell
from cardrules.decks.report import MOST_BYTES, MOST_COLUMNS, MOST_ROWS, Report

# A few bytes can put a cell a long way off, or use one long text many times. So reading is paid
# for: one for a character or an empty cell, and _STEP for a row or a filled cell.
_ROOM: Final = 50_000_000
_STEP: Final = 30
_MOST_SHEETS: Final = 100
_PERCENT: Final = re.compile(r'(?:[^"\\%]|"[^"]*"|\\.)*+%')
_SAVE_AGAIN: Final = "save it again as .xlsx or as CSV"


def read_workbook(data: bytes, titles: tuple[str, ...] | None, report: Report) -> Table:
    """The first visible sheet that has a table."""
    try:
        import openpyxl
    except ImportError:
        report.stop('to read a workbook, pip install "cardrules[xlsx]", or save the sheet as CSV')
    try:
        with warnings.catch_warnings(action="ignore"):  # openpyxl's, about styles and charts
            file = _repacked(data, report)
            values, formulas = (
                openpyxl.load_workbook(file, read_only=True, data_only=only, keep_links=False)
                for only in (True, False)
            )
            has_formulas = re.search(rb"<(?:\w+:)?f[ >/]", file.getvalue())
            sheets, room = {}, _ROOM
            for sheet in values.worksheets:
                if sheet.sheet_state == "visible":
                    source = formulas[sheet.title] if has_formulas else None
                    rows, uncomputed, room = _rows(sheet, source, room, report)
                    sheets[sheet.title] = rows, uncomputed
    except DeckError:
        raise
    except Exception as error:  # a damaged workbook can make openpyxl raise nearly anything
        report.stop(f"it is not a workbook that can be read ({quote(str(error))}): {_SAVE_AGAIN}")
    tables = [
        title for title, (rows, _) in sheets.items() if sum(len(r.cells) > 1 for r in rows) > 1
    ]
    if len(tables) > 1:
        report.warn(f"sheet {quote(tables[0])} was read, and not {listing(tables[1:])}")
    title = tables[0] if tables else max(sheets, key=lambda name: len(sheets[name][0]), default="")
    if len(sheets) > 1:
        report.source += f", sheet {quote(title)}"
    rows, uncomputed = sheets.get(title, ([], []))
    for place in uncomputed:
        report.fault(
            "a formula has no saved result: open the file in a spreadsheet, and save it", place
        )
    report.check()
    report.limit_rows(len(rows))
    return table_from_grid(rows, titles, report)


def _repacked(data: bytes, report: Report) -> io.BytesIO:
    """The workbook unpacked, so that openpyxl meets neither a zip bomb nor an XML entity."""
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


def _rows(sheet: Any, formulas: Any, room: int, report: Report) -> tuple[list[Row], list[str], int]:
    """A sheet's rows, the places of its formulas that have no result, and the room left."""
    for each in filter(None, (sheet, formulas)):
        each.reset_dimensions()  # some programs write a wrong size, which would cut the table off
    rows: list[Row] = []
    uncomputed: list[str] = []
    sources = formulas.iter_rows() if formulas else repeat(())
    for number, (row, source) in enumerate(zip(sheet.iter_rows(), sources, strict=False), 1):
        sizes = [len(c.value) if type(c.value) is str else 0 for c in row if c.value is not None]
        room -= len(row) + sum(sizes) + _STEP * (len(sizes) + 1)
        if room < 0:
            report.stop(
                "its cells are too large or too far apart: copy the table to a new workbook"
            )
        if not row:
            continue
        cells = {n: cell for n, c in enumerate(row) if c.value is not None and (cell := _cell(c))}
        uncomputed += [
            f"row {number}, column {typed.column_letter}"
            for shown, typed in zip(row, source, strict=False)
            if typed.data_type == "f" and shown.value is None and shown.data_type != "str"
        ]
        if cells:
            report.limit(max(cells) + 1, MOST_COLUMNS, "columns")
            rows.append(Row(number, cells))
        if len(rows) > MOST_ROWS:
            break
    return rows, uncomputed, room


def _cell(shown: Any) -> Cell | None:
    cell = to_cell(shown.value)
    if isinstance(cell, Numeral) and _PERCENT.match(shown.number_format):
        return Numeral(percent := float(f"{shown.value * 100:.15g}"), percent, "%")
    return cell
