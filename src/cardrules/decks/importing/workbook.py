"""From an Excel workbook to a table, as the sheet shows it and not as its cells hold it."""

import datetime
import io
import re
import warnings
import zipfile
from bisect import bisect_left
from collections import defaultdict
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from typing import Any, Final

import attrs

from cardrules.core.checks import listing, quote
from cardrules.core.errors import DeckError
from cardrules.decks.importing import words
from cardrules.decks.importing.sheets import Row, table_from_grid
from cardrules.decks.importing.table import Cell, Numeral, Table, read_numeral, to_cell
from cardrules.decks.parsing import MOST_BYTES, tidy
from cardrules.decks.report import MOST_COLUMNS, MOST_ROWS, Options, Report, several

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
_ESCAPE: Final = re.compile(r"_x(000[1-9A-F]|001[0-9A-F]|005F)_", re.IGNORECASE)
_SAVE_AGAIN: Final = "save it again as .xlsx or as CSV"


@attrs.define
class _Sheet:
    """The rows of a sheet, and what was noticed in reading them.

    Rows count from 1, and positions from 0. `formulas` has the cells that hold one, by position.
    """

    rows: list[Row] = attrs.Factory(list)
    hidden_rows: set[int] = attrs.Factory(set)
    hidden_positions: set[int] = attrs.Factory(set)
    merges: list[tuple[range, range]] = attrs.Factory(list)  # their rows and their positions
    formulas: defaultdict[int, dict[int, Any]] = attrs.Factory(lambda: defaultdict(dict))
    rounded: set[int] = attrs.Factory(set)
    oddly_shown: set[int] = attrs.Factory(set)

    @property
    def visible_rows(self) -> list[Row]:
        return [row for row in self.rows if row.number not in self.hidden_rows]


def table_from_workbook(data: bytes, options: Options, report: Report) -> Table:
    try:
        import openpyxl
    except ImportError:
        report.stop("to read a workbook, install cardrules with its 'xlsx' extra, or use CSV")
    try:
        with warnings.catch_warnings(action="ignore"):  # openpyxl's, about styles and charts
            file, reader = _repacked(data, report), _Reader(report)
            book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
            visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
            sheets = {sheet.title: reader.read(sheet) for sheet in visible}
    except DeckError:
        raise
    except Exception as error:  # a damaged workbook can make openpyxl raise nearly anything
        report.stop(f"it is not a workbook that can be read ({quote(str(error))}): {_SAVE_AGAIN}")
    sheet = _choose_sheet(sheets, report)
    for formulas in sheet.formulas.values():
        for number, cell in formulas.items():
            if cell.value is None and cell.data_type != "str":
                cure = "open the file in a spreadsheet, and save it"
                place = f"row {number}, column {cell.column_letter}"
                report.fault(f"a formula has no saved result: {cure}", place)
    report.raise_faults()
    if hidden := [row.place for row in sheet.rows if row.number in sheet.hidden_rows]:
        message = "hidden rows were left out: unhide them, or clear the filter, to have them read"
        if len(sheet.visible_rows) < 2:
            report.stop(message)
        report.warn(message, several(hidden))
    table = table_from_grid(sheet.visible_rows, options, report)
    # A program that cannot calculate writes 0, and asks the spreadsheet to do it.
    never_calculated = re.search(rb"""fullCalcOnLoad=["'][1t]""", file.getvalue())
    _note_what_differs(table, sheet, bool(never_calculated), report)
    return table


def _choose_sheet(sheets: dict[str, _Sheet], report: Report) -> _Sheet:
    if not sheets:
        report.stop("it has no sheet that is not hidden: unhide the one with the cards")
    rows = {title: sheet.visible_rows for title, sheet in sheets.items()}
    tables = [title for title in rows if sum(len(row.cells) > 1 for row in rows[title]) > 1]
    if len(tables) > 1:
        report.warn(f"sheet {quote(tables[0])} was read, and not {listing(tables[1:])}")
    if tables:
        title, reason = tables[0], "it is the first visible sheet with a table"
    else:
        title = max(rows, key=lambda title: len(rows[title]))
        reason = "it is the visible sheet with the most rows"
    report.decide("sheet", title, reason)
    if len(sheets) > 1:
        report.source += f", sheet {quote(title)}"
    return sheets[title]


def _note_what_differs(table: Table, sheet: _Sheet, never_calculated: bool, report: Report) -> None:
    """Tell where a column may not hold what the sheet shows."""
    by_position = {column.position: column for column in table.columns}
    for position, column in by_position.items():
        column.is_hidden = position in sheet.hidden_positions
        results = sheet.formulas[position]
        zeros = [f"row {row}" for row, cell in results.items() if repr(cell.value) in ("0", "0.0")]
        if zeros and (never_calculated or len(zeros) == len(results)):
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
    for rows, positions in sheet.merges:
        first = by_position.get(positions.start)
        text = first.cells.get(rows.start) if first else None
        if first and isinstance(text, str) and len(positions) > 1 and not words.is_missing(text):
            first.doubts.append(
                f"{quote(text)} in row {rows.start} is merged over several columns, and was read "
                f"in this one alone: unmerge it"
            )


# --- Reading the sheets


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


@attrs.define
class _Reader:
    """Reads the sheets of one workbook, within one budget."""

    report: Report
    cost: int = 0

    def spend(self, cost: int) -> None:
        self.cost += cost
        if self.cost > _BUDGET:
            cure = "copy the table to a new workbook"
            self.report.stop(f"its cells are too large or too far apart: {cure}")

    def read(self, worksheet: Any) -> _Sheet:
        sheet, formulas = _layout(worksheet)
        worksheet.reset_dimensions()  # some programs write a wrong size, which would cut it short
        for number, row in enumerate(worksheet.iter_rows(), 1):
            filled = {n: held for n, held in enumerate(row) if held.value is not None}
            characters = sum(len(held.value) for held in filled.values() if type(held.value) is str)
            self.spend(len(row) + characters + _COST_OF_A_CELL * (len(filled) + 1))
            for position in formulas.get(number, ()):
                sheet.formulas[position][number] = row[position]
            if cells := {n: cell for n, held in filled.items() if (cell := _cell(held, sheet))}:
                self.report.limit(max(cells) + 1, MOST_COLUMNS, "columns")
                sheet.rows.append(Row(number, cells))
            if len(sheet.rows) > MOST_ROWS:
                if sheet.hidden_rows:  # without them the count may pass, and the end would be lost
                    self.report.limit_rows(len(sheet.rows))
                break
        for numbers, positions in sheet.merges:
            self.spend(_COST_OF_A_CELL * _fill_merge(numbers, positions, sheet.rows))
        sheet.rows = [Row(n, dict(sorted(cells.items()))) for n, cells, _ in sheet.rows if cells]
        return sheet


def _layout(worksheet: Any) -> tuple[_Sheet, dict[int, list[int]]]:
    """A sheet with only what is hidden and merged, and where each visible row has formulas.

    A read-only worksheet does not tell these. Any other makes an object for every merged cell, so
    that a tiny file can fill the memory. So they come from the parser that openpyxl uses for both.
    """
    from openpyxl.worksheet._reader import WorkSheetParser

    with worksheet._get_source() as xml:
        parser: Any = WorkSheetParser(xml, worksheet._shared_strings)
        formulas = {
            number: found
            for number, cells in parser.parse()
            if (found := [cell["column"] - 1 for cell in cells if cell["data_type"] == "f"])
        }
    sheet = _Sheet()
    for number, row in parser.row_dimensions.items():
        if row.get("hidden") in ("1", "true") or row.get("ht") == "0":
            sheet.hidden_rows.add(int(number))
            formulas.pop(int(number), None)
    for column in parser.column_dimensions.values():
        if column.get("hidden") in ("1", "true"):
            first, last = int(column["min"]), min(int(column["max"]), MOST_COLUMNS)
            sheet.hidden_positions.update(range(first - 1, last))
    for merge in parser.merged_cells.mergeCell if parser.merged_cells else ():
        left, top, right, bottom = merge.bounds
        sheet.merges.append((range(top, bottom + 1), range(left - 1, min(right, MOST_COLUMNS))))
    return sheet, formulas


def _fill_merge(numbers: range, positions: range, rows: list[Row]) -> int:
    """Give a merged cell's value to the rows that it spans, and count the cells that it covers.

    Only a number beside other cells is spread sideways, or a title would look like a header.
    """
    first = bisect_left(rows, numbers.start, key=lambda row: row.number)
    spanned = rows[first : bisect_left(rows, numbers.stop, key=lambda row: row.number)]
    left = positions.start
    cell = spanned[0].cells.get(left) if spanned and spanned[0].number == numbers.start else None
    for row in spanned:
        for position in positions:
            row.cells.pop(position, None)
        if cell is not None:
            spreads = isinstance(cell, Numeral) and row.cells
            row.cells.update(dict.fromkeys(positions if spreads else [left], cell))
    return len(spanned) * len(positions)


def _cell(held: Any, sheet: _Sheet) -> Cell | None:
    if isinstance(held.value, datetime.date) and held.number_format.lower() == "yyyy":
        return to_cell(held.value.year)
    cell = to_cell(_unescaped(held.value) if type(held.value) is str else held.value)
    if not isinstance(cell, Numeral) or held.number_format == "General":
        return cell
    shown = _as_shown(held.value, held.number_format)
    if shown is None:
        sheet.oddly_shown.add(held.column - 1)
    elif isinstance(shown, Numeral) and shown.by_point != cell.by_point and shown.unit != "%":
        sheet.rounded.add(held.column - 1)
    return shown or cell


def _unescaped(text: str) -> str:
    """Text without Excel's escapes for control codes, such as `_x000D_` in a line break."""
    text = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
    return text.replace("\r\n", "\n").replace("\r", "\n")


# --- Number formats

_PLACE_OF_A_NUMBER: Final = re.compile(r"(?i:general)|@|\.?[0#?](?:[0-9#?,./]|[eE][-+])*")
_PART: Final = re.compile(rf'"[^"]*"?|[\\_*].|\[[^\]]*\]?|{_PLACE_OF_A_NUMBER.pattern}|.')
_SIGNS: Final = " +-−()"  # by which a format shows what the number itself says
_DIGITS: Final = re.compile(r"[0#?][0#?,]*(?:\.([0#?]*))?|\.([0#?]+)")
_SCALED_OR_CHOSEN: Final = re.compile(r"[0#?],+(?![0#?,])|\[")  # `0.0,,` shows millions


def _as_shown(value: float, number_format: str) -> Cell | None:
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
