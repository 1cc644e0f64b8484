"""From an `.xlsx` or `.ods` workbook to a table, as the sheet shows it and not as it is held."""

import datetime
import io
import re
import warnings
import zipfile
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from itertools import takewhile
from typing import Any, Final

from cardrules.core.checks import listing, quote
from cardrules.core.errors import DeckError
from cardrules.decks.importing import words
from cardrules.decks.importing.sheets import Row, table_from_grid
from cardrules.decks.importing.table import Cell, Numeral, Table, numeral_of, to_cell
from cardrules.decks.parsing import MOST_BYTES, tidy
from cardrules.decks.report import MOST_CARDS, MOST_COLUMNS, Options, Report, several

# A small file can use one long text many times, or merge or repeat cells without end. So the work
# of reading has a budget, in which a character costs 1.
_BUDGET: Final = 50_000_000
_COST_OF_A_CELL: Final = 30
_STRICT: Final = b"http://purl.oclc.org/ooxml/"
_USUAL: Final = b"http://schemas.openxmlformats.org/"
_USUAL_NAMES: Final = {  # of Strict Open XML, which openpyxl does not know
    _STRICT + b"spreadsheetml/main": _USUAL + b"spreadsheetml/2006/main",
    _STRICT + b"officeDocument/relationships": _USUAL + b"officeDocument/2006/relationships",
}
_ESCAPE: Final = re.compile(r"_x(000[1-9A-F]|001[0-9A-F]|005F)_", re.IGNORECASE)
_FILLED_ROW: Final = re.compile(rb"<row(?![^<>]*hidden=.[1t])[^<>]*>(?:<c[^<>]*/>)*<c[^<>]*[^/]>")
_RAISED: Final = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_RAISED_STYLE: Final = re.compile(rb'name="(\w+)"[^<>]*><[^<>]*text-position="(?:super|[1-9])')
_PHOTOS: Final = ("xl/media/", "Pictures/")
_SAVE_AGAIN: Final = "save it again as .xlsx, .ods or CSV"


def table_from_workbook(data: bytes, options: Options, report: Report) -> Table:
    sheets: dict[str, _Sheet] = {}
    try:
        with warnings.catch_warnings(action="ignore"):  # openpyxl's, about styles and charts
            file, parts = _repacked(data, report)
            for title, source in _visible_sheets(file, is_ods="content.xml" in parts):
                spent = max((sheet.cost for sheet in sheets.values()), default=0)
                sheets[title] = _Sheet(source, spent, report)
    except ImportError:
        report.stop("to read a workbook, install cardrules with its 'xlsx' extra, or use CSV")
    except DeckError:
        raise
    except Exception as error:  # a damaged workbook can make its reader raise nearly anything
        report.stop(f"it is not a workbook that can be read ({quote(str(error))}): {_SAVE_AGAIN}")
    if any(part.startswith(_PHOTOS) for part in parts):
        cure = "save each as a file beside it, and write the file's name in a column called 'Photo'"
        report.warn(f"the pictures that are pasted into it cannot be used: {cure}")
    sheet = _choose_sheet(sheets, report)
    report.limit(sheet.length, "cards")
    for formula in (formula for formulas in sheet.formulas.values() for formula in formulas):
        if formula.value is None and formula.data_type != "str":
            message = "a formula has no saved result: open the file in a spreadsheet, and save it"
            report.fault(message, f"row {formula.row}", f"column {formula.column_letter}")
    report.raise_faults()
    if hidden := [row.place for row in sheet.rows if row.number in sheet.hidden_rows]:
        complain = report.warn if len(sheet.visible_rows) > 1 else report.stop
        complain("hidden rows were left out: unhide them, or clear the filter", several(hidden))
    report.decide("values", "values as they are shown", "a cell's format may round its number")
    table = table_from_grid(sheet.visible_rows, options, report, separator="")
    # A program that cannot calculate writes 0, and asks the spreadsheet to do it.
    never_calculated = re.search(rb"""fullCalcOnLoad=["'][1t]""", file.getvalue())
    _note_what_differs(table, sheet, bool(never_calculated))
    return table


def _choose_sheet(sheets: dict[str, "_Sheet"], report: Report) -> "_Sheet":
    if not sheets:
        report.stop("it has no sheet that is not hidden: unhide the one with the cards")
    rows = {title: sheet.visible_rows for title, sheet in sheets.items()}
    tables = [title for title in rows if sum(len(row.cells) > 1 for row in rows[title]) > 1]
    if len(tables) > 1:
        report.warn(f"sheet {quote(tables[0])} was read, and not {listing(tables[1:])}")
    title = tables[0] if tables else max(rows, key=lambda title: len(rows[title]))
    report.decide("sheet", title, "it is the first visible sheet with a table, or else the longest")
    if len(sheets) > 1:
        report.source += f", sheet {quote(title)}"
    return sheets[title]


def _note_what_differs(table: Table, sheet: "_Sheet", never_calculated: bool) -> None:
    """Warn where a column may not hold what the sheet shows."""
    by_position = {column.position: column for column in table.columns}
    for position, column in by_position.items():
        column.is_hidden = position in sheet.hidden_positions
        results = sheet.formulas[position]
        zeros = [f"row {cell.row}" for cell in results if repr(cell.value) in ("0", "0.0")]
        if zeros and (never_calculated or len(zeros) == len(results)):
            cause = f"the formulas in {several(zeros)} hold 0, and may never have been calculated"
            column.warnings.append(f"{cause}: recalculate the whole sheet, and save it")
        if position in sheet.oddly_shown:
            cause = "its format shows other numbers than those that it holds, which were read"
            column.warnings.append(f"{cause}: give it a plain format to see them")
    for rows, positions in sheet.merges:
        first = by_position.get(positions.start)
        text = first.cells.get(rows.start) if first else None
        if first and isinstance(text, str) and len(positions) > 1 and not words.is_missing(text):
            cause = f"{quote(text)} in row {rows.start} is merged over several columns"
            first.warnings.append(f"{cause}, and was read in this one alone: unmerge it")


# --- Reading the sheets


def _repacked(data: bytes, report: Report) -> tuple[io.BytesIO, list[str]]:
    """A checked copy with no zip bomb, XML entity or photo, and the names of the original parts."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(file, "w") as plain:
        parts = {p.filename: p for p in packed.infolist() if not p.filename.startswith(_PHOTOS)}
        if sum(part.file_size for part in parts.values()) > MOST_BYTES:
            report.stop("it unpacks to more than 16 MB, which is the limit: save the sheet as CSV")
        for name, part in parts.items():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                report.stop(f"it is not packed as a workbook is: {_SAVE_AGAIN}")
            with packed.open(part) as member:
                content = member.read(part.file_size)  # the size that it claims, and no more
            if b"<!DOCTYPE" in content.replace(b"\0", b""):  # without NULs, to see through UTF-16
                report.stop(f"it declares XML entities, which no spreadsheet does: {_SAVE_AGAIN}")
            sheets = re.findall(rb"<(?:\w+:)?sheet\s|<table:table\s", content)
            report.limit(len(sheets), "sheets")
            for strict, usual in _USUAL_NAMES.items():
                content = content.replace(strict, usual)
            plain.writestr(name, _with_raised_letters(content))
        return file, [part.filename for part in packed.infolist() if not part.is_dir()]


def _with_raised_letters(xml: bytes) -> bytes:
    """Write a raised 1 as `¹` and a raised a as `[a]`, or a footnote would make 8281 of 828."""

    def raised(found: re.Match[bytes]) -> bytes:
        text = found[2].decode()
        return found[1] + (f"[{text}]" if text.isalpha() else text.translate(_RAISED)).encode()

    styles = b"|".join(_RAISED_STYLE.findall(xml)[:100]) or b"\0"
    starts = rb'vertAlign val="superscript"/>(?:<[^<>]*>){1,9}|span text:style-name="(?:%b)">'
    return re.sub(rb"(%b)(-?[0-9]{1,3}|[a-z])(?=<)" % (starts % styles), raised, xml)


def _visible_sheets(file: io.BytesIO, *, is_ods: bool) -> list[tuple[str, Any]]:
    if is_ods:
        from odfdo import Document

        document: Any = Document(file)
        return [(it.name, it) for it in document.body.tables if document.get_table_displayed(it)]
    from openpyxl import load_workbook

    book = load_workbook(file, read_only=True, keep_links=False)
    return [(sheet.title, sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"]


class _Sheet:
    """The rows of a sheet, and what was noticed in reading them. Positions count from 0."""

    def __init__(self, source: Any, cost_so_far: int, report: Report) -> None:
        self.cost, self.report = cost_so_far, report
        self.length = 0  # its visible rows of cards. They are counted first, to stop early
        self.rows: list[Row] = []
        self.hidden_rows: set[int] = set()
        self.hidden_positions: set[int] = set()
        self.oddly_shown: set[int] = set()
        self.merges: list[tuple[range, range]] = []  # their rows and their positions
        self.formulas: defaultdict[int, list[Any]] = defaultdict(list)  # the cells, by position
        is_xlsx = hasattr(source, "sheet_state")
        for row in self.xlsx_rows(source) if is_xlsx else self.ods_rows(source):
            texts = (cell for cell in row.cells.values() if isinstance(cell, str))
            self.spend(sum(map(len, texts)) + _COST_OF_A_CELL * (len(row.cells) + 1))
            report.limit(max(row.cells, default=0) + 1, "columns")
            self.rows += [row] if row.cells else []
            if len(self.rows) == 100 and row.cells:  # now it is known how long the heading is
                self.length -= next((n for n, it in enumerate(self.rows) if it.has_a_number), 1)
                if self.length > MOST_CARDS:
                    break
        for numbers, positions in self.merges:
            self.fill_merge(numbers, positions)
        self.rows = [Row(row.number, dict(sorted(row.cells.items()))) for row in self.rows]
        self.visible_rows = [r for r in self.rows if r.cells and r.number not in self.hidden_rows]

    def ods_rows(self, table: Any) -> Iterator[Row]:
        """The file has each cell's text as it is shown, and writes equal neighbours only once."""
        for positions, column in _spans(table.get_elements(".//table:table-column"), "columns"):
            if column.get_attribute("table:visibility") in ("collapse", "filter"):
                self.hidden_positions.update(positions[:MOST_COLUMNS])
        filled = table.get_elements(".//table:table-row[not(@table:visibility)][*/text:p]")
        self.length = max((numbers.stop for numbers, _ in _spans(filled, "rows")), default=0)
        for numbers, row in _spans(table.get_elements(".//table:table-row"), "rows", 1):
            cells: dict[int, Cell] = {}
            for positions, held in _spans(row.children, "columns"):
                if held.tag == "table:table-cell" and (cell := _ods_cell(held)):
                    cells |= dict.fromkeys(positions[: MOST_COLUMNS + 1], cell)
                    across, down = (max(size, 1) for size in held.span_area())
                    if across * down > 1:
                        top, left = numbers.start, positions.start
                        self.merges.append((range(top, top + down), range(left, left + across)))
            for number in numbers if cells else ():
                if row.get_attribute("table:visibility") in ("collapse", "filter"):
                    self.hidden_rows.add(number)
                yield Row(number, dict(cells))

    def xlsx_rows(self, sheet: Any) -> Iterator[Row]:
        """It uses openpyxl's own parser, since neither kind of its worksheets will do.

        A read-only one does not tell what is hidden or merged. Any other makes an object for every
        merged cell, so a tiny file can fill the memory.
        """
        from openpyxl.cell.read_only import ReadOnlyCell
        from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

        book, xml = sheet.parent, sheet._get_source().read()
        self.length = len(_FILLED_ROW.findall(xml))
        dates = book.epoch, book._date_formats, book._timedelta_formats
        parser: Any = WorkSheetParser(io.BytesIO(xml), sheet._shared_strings, True, *dates)
        parse = parser.parse_cell
        parser.parse_cell = lambda it: (ReadOnlyCell(sheet, **parse(it)), it.find(FORMULA_TAG))
        for number, row in parser.parse():
            layout = parser.row_dimensions.get(str(number), {})
            if layout.get("hidden") in ("1", "true") or layout.get("ht") == "0":
                self.hidden_rows.add(number)
            for held, formula in row:
                if formula is not None and number not in self.hidden_rows:
                    self.formulas[held.column - 1].append(held)
            yield Row(number, {it.column - 1: cell for it, _ in row if (cell := self.cell(it))})
        for column in parser.column_dimensions.values():
            if column.get("hidden") in ("1", "true"):
                first, last = int(column["min"]), min(int(column["max"]), MOST_COLUMNS)
                self.hidden_positions.update(range(first - 1, last))
        for merge in parser.merged_cells.mergeCell if parser.merged_cells else ():
            left, top, right, bottom = merge.bounds
            self.merges.append((range(top, bottom + 1), range(left - 1, min(right, MOST_COLUMNS))))

    def cell(self, held: Any) -> Cell | None:
        value = held.value
        if isinstance(value, datetime.date) and held.number_format.lower() == "yyyy":
            return to_cell(value.year)
        if isinstance(value, str):  # Excel escapes control codes, as `_x000D_` in a line break
            value = re.sub("\r\n?", "\n", _ESCAPE.sub(lambda found: chr(int(found[1], 16)), value))
        if not isinstance(cell := to_cell(value), Numeral) or held.number_format == "General":
            return cell
        if not (shown := _as_shown(value, held.number_format)):
            self.oddly_shown.add(held.column - 1)
        return shown or cell

    def fill_merge(self, numbers: range, positions: range) -> None:
        """Give a merged cell's value to the rows that it spans.

        Only a number beside other cells is spread sideways, or a title would look like a header.
        """
        first = bisect_left(self.rows, numbers.start, key=lambda row: row.number)
        rows = self.rows[first : bisect_left(self.rows, numbers.stop, key=lambda row: row.number)]
        self.spend(_COST_OF_A_CELL * len(rows) * len(positions))
        left = positions.start
        cell = rows[0].cells.get(left) if rows and rows[0].number == numbers.start else None
        for row in rows:
            for position in positions:
                row.cells.pop(position, None)
            if cell is not None:
                spreads = isinstance(cell, Numeral) and row.cells
                row.cells.update(dict.fromkeys(positions if spreads else [left], cell))

    def spend(self, cost: int) -> None:
        self.cost += cost
        if self.cost > _BUDGET:
            self.report.stop("its cells are too large or too many: copy them to a new file")


def _spans(items: list[Any], what: str, start: int = 0) -> Iterator[tuple[range, Any]]:
    """Each row, column or cell of an `.ods` file, with the places that it stands for."""
    for item in items:
        end = start + int(item.get_attribute(f"table:number-{what}-repeated") or 1)
        yield range(start, end), item
        start = end


def _ods_cell(held: Any) -> Cell | None:
    """The cell's text. For a number, the value that it holds settles the decimal mark."""
    text = tidy("\n".join(paragraph.inner_text for paragraph in held.get_elements("text:p")))
    if (value := held.get_attribute("office:value")) is None or not text:
        return text or to_cell(value and float(value))
    if not (read := numeral_of(text)):
        return text
    size = float(value) * (100 if "%" in text else 1)
    number = min((n for n in read[:2] if n is not None), key=lambda n: abs(n - size))
    return Numeral(number, number, read.unit, text)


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
    codes, before, after = _split_format(number_format, is_negative=value < 0)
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
    read = numeral_of(tidy(f"{before}1{after}"))
    return Numeral(value, value, read.unit, text) if read and read.by_point == 1 else text


@lru_cache(maxsize=256)
def _split_format(number_format: str, *, is_negative: bool) -> tuple[str, str, str]:
    """A format's codes, and its text before and after the number: `"€ "0.0` has `0.0` and `€ `."""
    parts = _PART.findall(number_format[:300] or "General")
    if is_negative and ";" in parts:  # the second section is for negative numbers
        parts = parts[parts.index(";") + 1 :]
    codes = before = after = ""
    for part in takewhile(lambda part: part != ";", parts):
        if _PLACE_OF_A_NUMBER.match(part) or part.startswith(("[<", "[>", "[=")):
            codes, after = codes + part, ""
            continue
        if _PLACE_OF_A_NUMBER.search(codes):
            after += _fixed_text(part)
        else:
            before += _fixed_text(part)
        codes += part if part == "%" else " "
    return codes, before, after


def _fixed_text(part: str) -> str:
    """What a part of a format shows: `"kg"` is kg, `[$€-407]` is €, and `[Red]` is nothing."""
    if part.startswith("["):
        return part[2:].rstrip("]").partition("-")[0] if part.startswith("[$") else ""
    if part.startswith('"'):
        return part.strip('"')
    if part.startswith("*"):  # fills whatever room the cell has left
        return ""
    return " " if part.startswith("_") else part.removeprefix("\\")
