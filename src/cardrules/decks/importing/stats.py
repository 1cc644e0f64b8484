"""Columns of numbers: the file's decimal mark, and each stat's unit, arrow and values."""

from collections import Counter
from typing import Final, NamedTuple

from cardrules.core.card import Stat
from cardrules.core.checks import quote
from cardrules.core.text import fold
from cardrules.decks.importing.headers import parse_header
from cardrules.decks.importing.numerals import is_currency, is_usual_unit, unit_key
from cardrules.decks.importing.table import Column, Table
from cardrules.decks.options import Options
from cardrules.decks.report import Report, several

_CHOOSE: Final = 'pass decimal="." or decimal=","'
_MOST_ODD_CELLS: Final = 3  # more share one warning, to leave room for those of other columns


class StatValues(NamedTuple):
    stat: Stat
    column: Column
    values: dict[int, float]


class _Unit(NamedTuple):
    """A stat's unit, and the units that its cells may have. `""` stands for a bare number."""

    text: str
    accepted: set[str]
    reason: str


def read_stats(
    table: Table, columns: list[Column], options: Options, report: Report
) -> list[StatValues]:
    units = {column: _choose_unit(column) for column in columns}
    mark: str | None = options.decimal
    reason = "decimal= says so"
    if mark is None:
        mark, reason = _choose_decimal_mark(table, units, report)
    report.decide("mark", mark or "either", reason, option="decimal=")
    return [
        StatValues(_stat(column, unit, report), column, _values(table, column, unit, mark, report))
        for column, unit in units.items()
    ]


def _choose_unit(column: Column) -> _Unit:
    """The header's unit, or else the commonest in the cells. Nothing is ever converted."""
    stated = column.header.unit
    typed = [numeral.unit for numeral in column.numerals.values() if numeral.unit]
    if not typed or column.ranks:
        return _Unit(stated, {""}, "its header says so" if stated else "it names no unit")
    key, count = Counter(map(unit_key, typed)).most_common(1)[0]
    commonest = Counter(unit for unit in typed if unit_key(unit) == key).most_common(1)[0][0]
    if not stated:
        if is_usual_unit(key):
            return _Unit(commonest, {key, ""}, "it is the commonest unit in its cells")
        if 2 * count > len(column.numerals):
            return _Unit(commonest, {key}, "most of its cells have this unit")
        return _Unit("", {""}, "no unit is in most of its cells")
    accepted = {unit_key(stated), ""}
    if is_currency(commonest) and (commonest in stated or not any(map(is_currency, stated))):
        accepted.add(key)  # as with `$3` under `Price (USD)`
    elif count == len(column.numerals) and key != unit_key(stated):
        return _Unit(commonest, {key}, "every number has this unit, and not the header's")
    return _Unit(stated, accepted, "its header says so")


def _choose_decimal_mark(
    table: Table, units: dict[Column, _Unit], report: Report
) -> tuple[str | None, str]:
    """The mark that the numbers show, and why. It is `None` if they show both."""
    examples = _examples_of_marks(table, units)
    point, comma = examples.get("1.5"), examples.get("1,5")
    in_doubt = examples.get("1.200") or examples.get("1,200")
    if point and comma:
        complain = report.fault if in_doubt else report.warn
        complain(f"{point} and {comma} have different decimal marks: mend one, or {_CHOOSE}")
        return None, f"{point} and {comma} have different marks"
    if point or comma:
        return "." if point else ",", f"{point or comma} can be read in no other way"
    if not in_doubt:
        return ".", "no number depends on it"
    if not table.separated_by_commas:
        report.fault(f"nothing shows whether {in_doubt} has decimals or thousands: {_CHOOSE}")
    elif "1.200" in examples:
        message = f"{in_doubt} was read as having decimals, not thousands: {_CHOOSE} to settle it"
        report.warn(message)
    return ".", "no number shows it, and commas separate the cells"


def _examples_of_marks(table: Table, units: dict[Column, _Unit]) -> dict[str, str]:
    """The first cell, with its place, that is like each of `1.5`, `1,5`, `1.200` and `1,200`."""
    examples: dict[str, str] = {}
    for column, unit in units.items():
        for row, numeral in () if column.ranks else column.numerals.items():
            if numeral.by_point == numeral.by_comma or unit_key(numeral.unit) not in unit.accepted:
                continue
            if numeral.by_comma is None:
                like = "1.5"
            elif numeral.by_point is None:
                like = "1,5"
            else:
                like = "1.200" if "." in column.texts[row] else "1,200"
            if like not in examples:
                examples[like] = f"{quote(column.texts[row])} ({table.rows[row]}, {column.place})"
    return examples


def _stat(column: Column, unit: _Unit, report: Report) -> Stat:
    header = column.header
    if header.lost_arrow and not header.better:
        if set(column.filled.values()) <= {"0", "1"}:  # the answers to a question
            header = parse_header(column.title)
        else:
            report.warn(
                f"the ? may be an arrow that was lost in saving, and the highest value wins for "
                f"now. If the lowest should, pass {column.option('lower_wins')}. If not, remove it",
                column.place,
            )
    if header.unit and unit.text != header.unit:
        taken = f"{quote(unit.text)} in the cells was taken"
        report.warn(f"the header has the unit {quote(header.unit)}, but {taken}", column.place)
    better: Final = "low" if header.better == "low" else "high"
    reason = f"{column.arrow_from} says so" if header.better else "nothing says that low wins"
    change = column.option("lower_wins") if better == "high" else ""
    report.decide("arrow", better, reason, column.place, change)
    report.decide("unit", unit.text, unit.reason, column.place)
    return Stat(header.key, column.name, unit.text, better, ranks=column.ranks)


def _values(
    table: Table, column: Column, unit: _Unit, mark: str | None, report: Report
) -> dict[int, float]:
    values: dict[int, float] = {}
    odd: list[tuple[str, str]] = []
    ranks = {word: value for value, word in enumerate(column.ranks, 1)}
    ranks = {fold(word): value for word, value in ranks.items()} | ranks
    for row, text in column.texts.items():
        numeral = column.numerals.get(row)
        if ranks and (rank := ranks.get(text) or ranks.get(fold(text))):
            values[row] = rank
            continue
        if row not in column.filled:
            continue
        if ranks:
            why = "is not among the words in ranks="
        elif numeral is None:
            why = "is not a number"
        elif unit_key(numeral.unit) not in unit.accepted:
            why = f"is not a number in {quote(unit.text)}" if unit.text else "is not a plain number"
        elif (value := numeral.value(mark)) is None:
            why = f"is not a number with the decimal mark {mark!r}"
        else:
            values[row] = value
            continue
        odd.append((table.rows[row], f"{quote(text)} {why}"))
    shown = odd if len(odd) <= _MOST_ODD_CELLS else odd[:1]
    for place, cause in shown:
        message = f"{cause}, so the card has no value here. The text is in its info"
        if len(shown) < len(odd):
            message += f". Other cells give no value either: {several([at for at, _ in odd[1:]])}"
        report.warn(message, place, column.place)
    return values
