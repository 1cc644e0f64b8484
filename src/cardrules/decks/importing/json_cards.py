"""From cards that have named fields, in JSON or in Python, to a table."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Final, NoReturn, TypeGuard

import attrs

from cardrules.core.checks import quote
from cardrules.decks.importing import words
from cardrules.decks.importing.headers import Direction, agreed, direction, phrase_words, role_hint
from cardrules.decks.importing.numerals import Numeral
from cardrules.decks.importing.table import Cell, Column, Table, numeral_of, text_of, to_cell
from cardrules.decks.report import MOST_COLUMNS, MOST_DEPTH, Report
from cardrules.decks.spelling import field, is_picture, squash, tidy, words_in

Path = tuple[str, ...]
"""The way to a value in a card, such as `("stats", "speed")`."""

Cells = Iterator[tuple[Path, Cell | None]]

_LANGUAGE: Final = re.compile(r"[a-z]{2}(?:[-_][A-Za-z]{2,4})?")
_BARE_ID: Final = re.compile(r"(?:[a-z]|\w+[-_])?[0-9]+|[0-9a-f-]{16,}", re.IGNORECASE)
_MEASURE_FIELDS: Final = words.VALUE | words.KEY | words.LABEL | words.DIRECTION | words.ROLES["id"]


def refuse_shape(why: str, report: Report, *place: str) -> NoReturn:
    report.stop(
        f"{why}. Save the cards as CSV, or pick them out yourself and pass them as rows, as in "
        f'load_deck([{{"name": "Gull", "speed": 12}}, {{"name": "Tern", "speed": 15}}])',
        *place,
    )


def text_in(value: object, lang: str | None) -> str | None:
    """A single value as text, or one language of a table of them."""
    if _is_by_language(value):
        value = next(value[key] for key in (lang, "en", *value) if key in value)
    cell = to_cell(value) if _is_single(value) else None
    return None if cell is None else text_of(cell)


def _is_single(value: object) -> bool:
    return type(value) in (str, int, float) or not isinstance(value, Mapping | list | tuple)


def _is_by_language(value: object) -> TypeGuard[Mapping[Any, str]]:
    return (
        isinstance(value, Mapping)
        and "en" in value
        and all(_LANGUAGE.fullmatch(str(k)) and isinstance(v, str) for k, v in value.items())
    )


def direction_in(entry: Mapping[Any, Any], report: Report, place: str) -> Direction | None:
    """Which way a stat wins, from fields such as `"higherWins": false` or `"better": "low"`."""
    directions: list[Direction | None] = []
    for key, value in entry.items():
        name = phrase_words(str(key))
        text = text_in(value, None)
        if text is None or "".join(name) in words.LABEL | words.KEY | words.UNIT | words.VALUE:
            continue
        better = direction(str(key))
        if better and (isinstance(value, bool) or words.WINS.intersection(name)):
            if squash(text) in words.NO:  # "higherWins": false
                directions.append("low" if better == "high" else "high")
            else:
                directions.append(better if squash(text) in words.YES else "unclear")
        elif words.UNCLEAR.intersection(name) - {"desc"}:  # "inverse": true, but not a description
            directions.append(None if squash(text) in words.NO else "unclear")
        elif words.DIRECTION.intersection(name):  # "better": "low"
            is_position = {"order", "sort"}.intersection(name) and text.isdigit()  # "order": 2
            directions.append(None if is_position else direction(text) or "unclear")
        elif isinstance(value, bool):
            report.warn(f"{quote(key)} was not read: if it is a direction, use lower_wins=", place)
        else:
            directions.append(direction(text))  # "mode": "lowerWins"
    return agreed(directions)


@attrs.define
class _Flattener:
    """Turns a nested card into cells, each with its path, and notes the directions it meets."""

    listed_stats: list[Column]
    lang: str | None
    report: Report
    directions: dict[Path, Direction | None] = attrs.Factory(dict)

    def cells(self, value: Any, path: Path, place: str) -> Cells:
        if len(path) > MOST_DEPTH:
            self.report.too_deep(place)
        if _is_single(value):
            yield path, to_cell(value)
        elif not isinstance(value, Mapping):
            yield from self._cells_in_list(list(value), path, place)
        elif path and _is_by_language(value):
            yield path, text_in(value, self.lang)
        elif path and squash(path[-1]) not in words.STATS and _is_measure(value):
            yield path, self._measure(value, path, place)
        else:
            for key, item in value.items():
                if key is None:  # where csv.DictReader puts what is left over
                    self.report.stop("it has more cells than there are columns", place)
                label = tidy(str(key))
                if path and isinstance(item, Mapping) and label.isdigit() and _is_measure(item):
                    label = self._label(item, label) or label
                yield from self.cells(item, (*path, label), place)

    def _measure(self, entry: Mapping[Any, Any], path: Path, place: str) -> Cell | None:
        """The cell in `{"value": 12, "unit": "km/h"}`."""
        if len(entry) > 1:
            better = direction_in(entry, self.report, place)
            self.directions[path] = agreed([self.directions.get(path), better])
        cell = to_cell(field(entry, words.VALUE))
        unit = text_in(field(entry, words.UNIT), self.lang)
        if isinstance(cell, Numeral):
            return cell._replace(unit=unit or "")
        return f"{cell} {unit}" if cell and unit and cell[-1].isdigit() else cell

    def _label(self, entry: Mapping[Any, Any], key: str | None) -> str | None:
        """What a value is called. An id such as `2` or `t2` gives way to a name."""
        name = text_in(field(entry, words.LABEL), self.lang)
        if key is None:
            return name
        if not _BARE_ID.fullmatch(key) or any(column.title == key for column in self.listed_stats):
            return key
        known = _MEASURE_FIELDS | words.UNIT
        texts = [v for k, v in entry.items() if isinstance(v, str) and squash(str(k)) not in known]
        return name or (len(texts) == 1 and tidy(texts[0])) or key  # as in `"trait": "chill"`

    def _cells_in_list(self, items: list[Any], path: Path, place: str) -> Cells:
        """A list may hold named values, words, or a value for each stat that the file lists."""
        where = f"{place}, field {quote(path[-1])}"
        has_numbers = any(isinstance(to_cell(item), Numeral) for item in items if _is_single(item))
        if items and all(isinstance(item, Mapping) and _is_measure(item) for item in items):
            for item in items:
                if (label := self._label(item, text_in(field(item, words.KEY), self.lang))) is None:
                    refuse_shape("a value has no field 'name' beside it", self.report, where)
                yield (*path, label), self._measure(item, (*path, label), place)
        elif not all(map(_is_single, items)):
            if not (picture := _first_picture(items)):
                refuse_shape("its entries are not each a 'name' and a 'value'", self.report, where)
            yield path, picture
        elif squash(path[-1]) not in words.STATS and not has_numbers:
            yield path, ", ".join(filter(None, (text_in(item, None) for item in items))) or None
        elif self.listed_stats and len(items) == len(self.listed_stats):
            for column, item in zip(self.listed_stats, items, strict=True):
                yield (*path, column.title), to_cell(item)
        elif self.listed_stats:
            self.report.fault(
                f"it has {len(items)} values for {len(self.listed_stats)} stats: "
                f"give one for each, or null",
                where,
            )
        elif all(isinstance(item, str) and not item[:1].isdigit() for item in items):
            yield path, ", ".join(items) or None
        else:
            refuse_shape("nothing says what these numbers are", self.report, where)


def _first_picture(items: list[Any]) -> str | None:
    """The path in a list such as `[{"id": 1, "file": "gull.png"}]`, which has no names."""
    if not isinstance(items[0], Mapping) or len(items[0]) > 4:
        return None
    texts = [tidy(value) for value in items[0].values() if isinstance(value, str)]
    name = text_in(field(items[0], words.ROLES["name"]), None)
    return None if name and not is_picture(name) else next(filter(is_picture, texts), None)


def _is_measure(entry: Mapping[Any, Any]) -> bool:
    """Whether an object is one value, as `{"value": 12, "unit": "kn"}` is."""
    if len(words.VALUE.intersection(squash(str(key)) for key in entry)) != 1:
        return False
    return all(_may_describe_a_value(str(key), value) for key, value in entry.items())


def _may_describe_a_value(key: str, value: object) -> bool:
    """A bare number under any other name would be a second value."""
    if not _is_single(value):
        return _is_by_language(value)
    numeral = numeral_of(to_cell(value))
    is_known = squash(key) in _MEASURE_FIELDS or words_in(key)[-1:] == ("id",)
    return is_known or numeral is None or bool(numeral.unit)


def table_from_cards(
    cards: Iterable[tuple[str, object]],
    listed_stats: list[Column],
    lang: str | None,
    report: Report,
) -> Table:
    """Each card comes with its place. `listed_stats` are empty columns, which the cards fill."""
    flattener = _Flattener(listed_stats, lang, report)
    cells: dict[Path, dict[int, Cell]] = {}
    first_spellings: dict[Path, Path] = {}
    column_paths: dict[Path, Path] = {}
    rows: dict[int, str] = {}
    for row, (place, card) in enumerate(cards):
        report.limit_rows(row + 1)
        if not isinstance(card, Mapping):
            refuse_shape(f"a card must have named fields, and this is {quote(card)}", report, place)
        on_this_card = set()
        for path, cell in flattener.cells(card, (), place):
            if path not in column_paths:
                # `Speed` and `speed` are one column, unless one card has both.
                first = first_spellings.setdefault(tuple(key.casefold() for key in path), path)
                column_paths[path] = path if first in on_this_card else first
                cells.setdefault(column_paths[path], {})
                report.limit(len(cells), MOST_COLUMNS, "columns")
            if column_paths[path] in on_this_card:
                report.fault(f"it has {quote(path[-1])} twice: remove one", place)
            on_this_card.add(column_paths[path])
            if cell is not None:
                cells[column_paths[path]][row] = cell
                rows[row] = place
    # `"stats": null` on one card is no column, if other cards have values in there.
    parents = {path[:size] for path in cells for size in range(1, len(path))}
    cells = {path: found for path, found in cells.items() if found or path not in parents}
    return Table(_columns(cells, flattener, report), rows)


def _columns(
    cells: dict[Path, dict[int, Cell]], flattener: _Flattener, report: Report
) -> list[Column]:
    """Fill the columns of the listed stats, and make a column for every other path."""
    endings = Counter(path[-1] for path in cells)
    listed = {squash(column.name): column for column in flattener.listed_stats if column.name}
    listed |= {squash(column.title): column for column in flattener.listed_stats}
    stats_are_nested = any(len(path) > 1 and squash(path[-1]) in listed for path in cells)
    others = []
    for position, path in enumerate(cells):
        is_nested, ends_uniquely = len(path) > 1, endings[path[-1]] == 1
        column = listed.get(squash(path[-1]))
        if column is not None and not column.cells and (is_nested or ends_uniquely):
            column.cells = cells[path]
        else:
            column = _new_column(path, position, cells[path], ends_uniquely)
            column.may_be_stat = is_nested or not stats_are_nested
            others.append(column)
        column.add_direction(flattener.directions.get(path), "a field beside its values")
    for column in flattener.listed_stats:
        if not column.cells:
            report.warn("the file lists this stat, but no card has a value for it", column.place)
    return [*others, *flattener.listed_stats]


def _new_column(path: Path, position: int, cells: dict[int, Cell], ends_uniquely: bool) -> Column:
    """A column is called `speed` where that is clear, and otherwise in full, as `maker.name`."""
    among_stats = len(path) == 2 and squash(path[0]) in words.STATS
    is_vague = role_hint(path[-1]).exact or squash(path[-1]) in words.FILLERS
    is_clear = ends_uniquely and (among_stats or not is_vague)
    column = Column.titled(path[-1] if is_clear else ".".join(path), position)
    column.cells = cells
    if among_stats and column.hint.role in ("number", "family") and column.is_numeric:
        column.is_stat, column.is_stat_from = True, f"its place in {quote(path[0])}"
    return column
