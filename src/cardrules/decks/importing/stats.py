"""Columns of numbers: their units, the file's decimal mark, and the odd cells."""

from collections import Counter
from collections.abc import Mapping

from cardrules.core.card import Stat
from cardrules.core.checks import quote
from cardrules.decks.importing import words
from cardrules.decks.importing.headers import Header
from cardrules.decks.importing.numerals import is_currency
from cardrules.decks.importing.table import Column, Table
from cardrules.decks.report import Report

_CHOOSE = 'pass decimal="." or decimal=","'


def count_numbers(column: Column) -> int:
    """How many cells are meant as numbers, as `#DIV/0!` is.

    `7up` and `911 Turbo` are not, for their "units" stand alone.
    """
    units = Counter(_same(numeral.unit) for numeral in column.numerals.values())
    alone = len(column.filled) == 1
    others = (column.texts[row] for row in column.filled if row not in column.numerals)
    return sum(map(words.is_failed_sum, others)) + sum(
        count
        for unit, count in units.items()
        if count > 1 or alone or len(unit) < 2 or _is_plain(unit)
    )


def is_numeric(column: Column) -> bool:
    return 0 < len(column.filled) <= 2 * count_numbers(column)


def is_of_a_stat(header: Header) -> bool:
    """Whether a header has an arrow or a usual unit, as `Name (Latin)` has not."""
    return header.better in ("high", "low") or _is_plain(_same(header.unit))


def decimal_mark(table: Table, stats: list[Column], report: Report) -> str | None:
    """The mark that the numbers show, or `None` if each number can speak for itself."""
    first: dict[str, tuple[Column, int]] = {}
    for column in stats:
        _, accepted = _units(column, Report())  # an odd cell is no evidence
        for row, (by_point, by_comma, unit) in column.numerals.items():
            if by_point != by_comma and _same(unit) in accepted:
                shows = "." if by_comma is None else "," if by_point is None else None
                first.setdefault(
                    shows or ("1.200" if "." in column.texts[row] else "1,200"), (column, row)
                )
    cells = {
        kind: f"{quote(column.texts[row])} ({table.rows[row]}, {column.place})"
        for kind, (column, row) in first.items()
    }
    doubt = cells.get("1.200") or cells.get("1,200")
    if "." in cells and "," in cells:
        say = report.fault if doubt else report.warn
        say(f"{cells['.']} and {cells[',']} have different decimal marks: mend one, or {_CHOOSE}")
        return None
    if "." in cells or "," in cells or not doubt:
        return "," if "," in cells else "."
    if not table.commas:
        report.fault(f"nothing shows whether {doubt} has decimals or thousands: {_CHOOSE}")
    elif "1.200" in cells:
        report.warn(f"{doubt} was read as having decimals, not thousands: {_CHOOSE} to settle it")
    return "."


def read_stat(
    column: Column, rows: Mapping[int, str], mark: str | None, report: Report
) -> tuple[Stat, dict[int, float], dict[int, str]]:
    """A column's stat, its values, and the text of its odd cells."""
    unit, accepted = _units(column, report)
    values: dict[int, float] = {}
    odd: dict[int, str] = {}
    for row in column.filled:
        why = "is not a number"
        if numeral := column.numerals.get(row):
            value = numeral.value(mark or ("," if numeral.by_point is None else "."))
            if _same(numeral.unit) not in accepted:
                why = f"is not a number in {quote(unit)}" if unit else "is not a plain number"
            elif value is None:
                why += f" with the decimal mark {mark!r}"
            else:
                values[row] = value
                continue
        odd[row] = column.texts[row]
        report.warn(
            f"{quote(odd[row])} {why}, so the card has no value here. The text is in its info",
            rows[row],
            column.place,
        )
    better = "low" if column.header.better == "low" else "high"
    return Stat(column.header.key, column.name, unit, better), values, odd  # type: ignore[arg-type]


def _units(column: Column, report: Report) -> tuple[str, set[str]]:
    """The stat's unit, and the units that a cell may have. Nothing is ever converted."""
    typed = Counter(numeral.unit for numeral in column.numerals.values() if numeral.unit)
    counts: Counter[str] = Counter()
    for unit, count in typed.items():
        counts[_same(unit)] += count
    stated = column.header.unit
    if not typed:
        return stated, {""}
    commonest, count = counts.most_common(1)[0]
    usual = next(unit for unit, _ in typed.most_common() if _same(unit) == commonest)
    if not stated:
        if _is_plain(commonest):
            return usual, {commonest, ""}
        return (usual, {commonest}) if 2 * count > len(column.numerals) else ("", {""})
    if is_currency(usual) and (usual in stated or not any(map(is_currency, stated))):
        return stated, {_same(stated), commonest, ""}
    if count == len(column.numerals) and commonest != _same(stated):
        report.warn(
            f"the header has the unit {quote(stated)}, but {quote(usual)} in the cells was taken",
            column.place,
        )
        return usual, {commonest}
    return stated, {_same(stated), ""}


def _same(unit: str) -> str:
    """A unit as it compares: `Years` is `year`, but `M` is not `m`."""
    if len(unit) < 2:
        return unit
    unit = unit.casefold().rstrip(".")
    return unit.removesuffix("s") if len(unit) > 3 else unit


def _is_plain(unit: str) -> bool:
    return unit in words.PLAIN_UNITS or (is_currency(unit) and " " not in unit)
