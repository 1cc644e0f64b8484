"""From cards that are mappings, in JSON or in Python, to a table."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Final, NoReturn

import attrs

from cardrules.core.checks import quote
from cardrules.decks.importing import words
from cardrules.decks.importing.headers import Direction, Header, agreed, direction, phrase, role_of
from cardrules.decks.importing.numerals import Numeral
from cardrules.decks.importing.stats import is_numeric
from cardrules.decks.importing.table import Cell, Column, Table, numeral_of, text_of, tidy, to_cell
from cardrules.decks.report import MOST_COLUMNS, MOST_DEPTH, Report

Path = tuple[str, ...]

_LANGUAGE: Final = re.compile(r"[a-z]{2}(?:[-_][A-Za-z]{2,4})?")


_OF_A_MEASURE: Final = words.VALUE | words.KEY | words.LABEL | words.DIRECTION


def other_shape(why: str, report: Report, *place: str) -> NoReturn:
    report.stop(
        f"{why}. Pick the cards out yourself and pass them as rows, as in "
        f'load_deck([{{"name": "Gull", "speed": 12}}, {{"name": "Tern", "speed": 15}}])',
        *place,
    )


def field(entry: Mapping[Any, Any], known: frozenset[str]) -> Any:
    """The value of the first field that has one of these names."""
    return next((value for key, value in entry.items() if words.squash(str(key)) in known), None)


def text_in(value: object, lang: str | None) -> str | None:
    """A single value as text, or one language of a table of them."""
    if _is_by_language(value):
        assert isinstance(value, Mapping)
        value = next(value[key] for key in (lang, "en", *value) if key in value)
    cell = None if isinstance(value, Mapping | list | tuple) else to_cell(value)
    return None if cell is None else text_of(cell)


def _is_by_language(value: object) -> bool:
    return (
        isinstance(value, Mapping)
        and "en" in value
        and all(_LANGUAGE.fullmatch(str(k)) and isinstance(v, str) for k, v in value.items())
    )


def direction_in(entry: Mapping[Any, Any], report: Report, place: str) -> Direction | None:
    """Which way a stat wins, from fields such as `"higherWins": false` or `"better": "low"`."""
    said: list[Direction | None] = []
    for key, value in entry.items():
        named = phrase(str(key))
        text = text_in(value, None)
        if text is None or "".join(named) in words.LABEL | words.KEY | words.UNIT | words.VALUE:
            continue
        answer = words.squash(text)
        way = direction(str(key))
        if way and (isinstance(value, bool) or words.WINS.intersection(named)):
            other: Direction = "low" if way == "high" else "high"
            said.append(way if answer in words.YES else other if answer in words.NO else "unclear")
        elif words.UNCLEAR.intersection(named) - {"desc"}:
            said.append(None if answer in words.NO else "unclear")
        elif words.DIRECTION.intersection(named):
            shown_in_order = {"order", "sort"}.intersection(named) and text.isdigit()
            said.append(None if shown_in_order else direction(text) or "unclear")
        elif isinstance(value, bool):
            report.warn(f"{quote(key)} was not read: if it is a direction, use lower_wins=", place)
        else:
            said.append(direction(text))
    return agreed(said)


@attrs.define
class _Flattener:
    """Gathers the cells of cards by their paths, such as `("stats", "speed")`."""

    described: list[Column]
    lang: str | None
    report: Report
    directions: dict[Path, Direction | None] = attrs.Factory(dict)

    def cells(self, value: object, path: Path, place: str) -> Iterator[tuple[Path, Cell | None]]:
        if len(path) > MOST_DEPTH:
            self.report.stop(f"it is nested more than {MOST_DEPTH} deep, which is the limit", place)
        if type(value) in (str, int, float) or not isinstance(value, Mapping | list | tuple):
            yield path, to_cell(value)
        elif not isinstance(value, Mapping):
            yield from self._listed(list(value), path, place)
        elif path and _is_by_language(value):
            yield path, text_in(value, self.lang)
        elif path and words.squash(path[-1]) not in words.STATS and _is_measure(value):
            yield path, self._measure(value, path, place)
        else:
            for key, item in value.items():
                if key is None:  # where csv.DictReader puts what is left over
                    self.report.stop("it has more cells than there are columns", place)
                yield from self.cells(item, (*path, tidy(str(key))), place)

    def _measure(self, entry: Mapping[Any, Any], path: Path, place: str) -> Cell | None:
        """The cell in `{"value": 12, "unit": "km/h"}`."""
        if len(entry) > 1:
            way = direction_in(entry, self.report, place)
            self.directions[path] = agreed([self.directions.get(path), way])
        cell, unit = (
            to_cell(field(entry, words.VALUE)),
            text_in(field(entry, words.UNIT), self.lang),
        )
        if isinstance(cell, Numeral):
            return cell._replace(unit=unit or "")
        return f"{cell} {unit}" if cell and unit and cell[-1].isdigit() else cell

    def _listed(
        self, items: list[Any], path: Path, place: str
    ) -> Iterator[tuple[Path, Cell | None]]:
        where = f"{place}, field {quote(path[-1])}"
        if items and all(isinstance(item, Mapping) and _is_measure(item) for item in items):
            for item in items:
                label = text_in(field(item, words.KEY) or field(item, words.LABEL), self.lang)
                if label is None:
                    other_shape("a value has no name", self.report, where)
                yield (*path, label), self._measure(item, (*path, label), place)
        elif any(isinstance(item, Mapping | list | tuple) for item in items):
            other_shape("it is a list, but not of values or of words", self.report, where)
        elif words.squash(path[-1]) not in words.STATS and not any(
            isinstance(to_cell(item), Numeral) for item in items
        ):
            yield path, ", ".join(filter(None, (text_in(item, None) for item in items))) or None
        elif self.described and len(items) == len(self.described):
            for column, item in zip(self.described, items, strict=True):
                yield (*path, column.title), to_cell(item)
        elif self.described:
            self.report.fault(
                f"it has {len(items)} values for {len(self.described)} stats: give one for each, "
                f"or null",
                where,
            )
        elif all(isinstance(item, str) and not item[:1].isdigit() for item in items):
            yield path, ", ".join(items) or None
        else:
            other_shape("nothing says what these numbers are", self.report, where)


def _is_measure(entry: Mapping[Any, Any]) -> bool:
    """Whether an object is one value with its particulars, and not several values."""
    named = {words.squash(str(key)): value for key, value in entry.items()}
    if len(words.VALUE.intersection(named)) != 1:
        return False
    for key, value in named.items():
        if isinstance(value, Mapping | list | tuple):
            if not _is_by_language(value):
                return False
        elif key not in _OF_A_MEASURE and (found := numeral_of(to_cell(value))) and not found.unit:
            return False
    return True


def table_from_mappings(
    cards: Iterable[tuple[str, object]], described: list[Column], lang: str | None, report: Report
) -> Table:
    """Make a table of cards, each with its place. `described` has the stats that a file lists."""
    flattener = _Flattener(described, lang, report)
    found: dict[Path, dict[int, Cell]] = {}
    spellings: dict[Path, Path] = {}
    folded: dict[Path, Path] = {}
    rows: dict[int, str] = {}
    for row, (place, card) in enumerate(cards):
        report.limit_rows(row + 1)
        if not isinstance(card, Mapping):
            other_shape(f"a card must have named fields, and this is {quote(card)}", report, place)
        seen = set()
        for path, cell in flattener.cells(card, (), place):
            if path not in spellings:
                usual = folded.setdefault(tuple(key.casefold() for key in path), path)
                spellings[path] = path if usual in seen else usual
                found.setdefault(spellings[path], {})
                report.limit(len(found), MOST_COLUMNS, "columns")
            if spellings[path] in seen:
                report.fault(f"it has {quote(path[-1])} twice: remove one", place)
            seen.add(spellings[path])
            if cell is not None:
                found[spellings[path]][row] = cell
                rows[row] = place
    parents = {path[:size] for path in found for size in range(1, len(path))}
    found = {path: cells for path, cells in found.items() if cells or path not in parents}
    return Table(_columns(found, flattener, report), rows)


def _columns(found: dict[Path, dict[int, Cell]], read: _Flattener, report: Report) -> list[Column]:
    lasts = Counter(path[-1] for path in found)
    described = {words.squash(c.name): c for c in read.described if c.name}
    described |= {words.squash(c.title): c for c in read.described}
    nested = any(len(path) > 1 and words.squash(path[-1]) in described for path in found)
    others = []
    for position, (path, cells) in enumerate(found.items()):
        column = described.get(words.squash(path[-1]))
        if column is not None and not column.cells and (len(path) > 1 or lasts[path[-1]] == 1):
            column.cells = cells
        else:
            among_stats = len(path) == 2 and words.squash(path[0]) in words.STATS
            vague = role_of(path[-1])[1] or words.squash(path[-1]) in words.FILLERS
            short = lasts[path[-1]] == 1 and (among_stats or not vague)
            column = Column.titled(path[-1] if short else ".".join(path), position)
            column.cells = cells
            if among_stats and column.role[0] in ("number", "family") and is_numeric(column):
                column.is_stat = True
            column.may_be_stat = not nested or len(path) > 1
            others.append(column)
        if way := agreed([column.header.better, read.directions.get(path)]):
            column.header = Header(column.header.key, column.header.unit, way)
    for column in read.described:
        if not column.cells:
            report.warn("the file lists this stat, but no card has a value for it", column.place)
    return [*others, *read.described]
