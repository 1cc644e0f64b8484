"""From other people's JSON, or from rows in Python, to a table.

JSON may be a list of cards, an object that has one, or families of names. A card may be nested,
and each path into it becomes a column.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Any, Final, NoReturn, TypeGuard

import attrs

from cardrules.core.checks import as_integer, listing, quote
from cardrules.decks.importing import words
from cardrules.decks.importing.table import (
    Cell,
    Column,
    Numeral,
    Table,
    numeral_of,
    read_numeral,
    text_of,
    to_cell,
)
from cardrules.decks.importing.words import Direction, agreed, direction, role_hint, squash
from cardrules.decks.parsing import MOST_DEPTH, TOO_DEEP, is_picture, tidy
from cardrules.decks.report import MOST_COLUMNS, MOST_STATS, Report, argument, columns_named

Path = tuple[str, ...]  # the way to a value in a card, such as ("stats", "speed")
Cells = Iterator[tuple[Path, Cell | None]]

_LANGUAGE: Final = re.compile(r"[a-z]{2}(?:[-_][A-Za-z]{2,4})?")
_BARE_ID: Final = re.compile(r"(?:[a-z]|\w+[-_])?[0-9]+|[0-9a-f-]{16,}", re.IGNORECASE)
_MEASURE_FIELDS: Final = words.VALUE | words.KEY | words.LABEL | words.DIRECTION | words.ROLES["id"]

# --- Finding the cards and the stats


def table_from_json(data: Any, lang: str | None, report: Report) -> Table:
    if not isinstance(data, list | dict):
        _refuse_shape("this JSON is not a list of cards", report)
    report.limit_rows(len(data))
    if isinstance(data, list) or _is_families(data):
        return table_from_cards(_cards(data, lang, report), [], lang, report)

    parts = {key: value for key, value in data.items() if isinstance(value, list | dict) and value}
    cards_key = _cards_key(parts)
    if cards_key is None:
        _refuse_shape(_why_no_cards(parts), report)
    cards = parts.pop(cards_key)
    report.limit_rows(len(cards))
    keys = [key for key in parts if _lists_stats(key, parts[key]) or _fit_cards(parts[key], cards)]
    stats = list(_listed_stats(parts.pop(keys[0]), lang, report)) if keys else []
    table = table_from_cards(_cards(cards, lang, report), stats, lang, report)
    _read_leftovers(parts, table, lang, report)
    _read_deck_fields(data, table, lang, report)
    return table


def _cards_key(parts: dict[str, Any]) -> str | None:
    """The field with the cards: one that is called so, or else the only list that could be."""
    keys = [key for key, value in parts.items() if _is_objects(value) or _is_families(value)]
    called_cards = [key for key in keys if squash(key) in words.CARDS]
    families = [key for key in keys if squash(key) in words.FAMILIES]
    grouped = [k for k in families if isinstance(parts[k], dict) or _family(parts[k][0], None)]
    if called_cards or grouped:
        return (called_cards or grouped)[0]
    keys = [key for key in keys if _is_objects(parts[key]) and not _lists_stats(key, parts[key])]
    if len(keys) == 2:  # perhaps stats and cards, in a language that `words` does not have
        keys = [key for key in keys if any(_fit_cards(parts[other], parts[key]) for other in keys)]
    return keys[0] if len(keys) == 1 else None


def _why_no_cards(parts: dict[str, Any]) -> str:
    lists = [key for key, value in parts.items() if isinstance(value, list)]
    if len(objects := [key for key in lists if _is_objects(parts[key])]) > 1:
        return f"it is not clear which of {listing(objects)} has the cards"
    if rows := [key for key in lists if isinstance(parts[key][0], list)]:
        return f"a card must have named fields, but there are lists in {listing(rows)}"
    return "no field at the top of this JSON is a list of cards, and it is not families of names"


def _lists_stats(key: str, value: Any) -> bool:
    """Whether a field is called the stats, or has entries such as `{"higherWins": true}`."""
    if squash(key) in words.STATS:
        return True
    entries = value if isinstance(value, list) else list(value.values())
    return _is_objects(entries) and any(
        direction(name) and isinstance(flag, bool)
        for entry in entries
        for name, flag in entry.items()
    )


def _fit_cards(stats: Any, cards: Any) -> bool:
    """Whether the first card has a value for each of these, in their order or by their names."""
    if stats is cards or not (_is_objects(stats) and _is_objects(cards)):
        return False
    texts = {text for stat in stats for text in stat.values() if isinstance(text, str)}
    return any(
        len(values) == len(stats)
        and (not _is_names(values) if isinstance(values, list) else set(values) <= texts)
        for values in cards[0].values()
        if isinstance(values, list | dict)
    )


def _listed_stats(stats: Any, lang: str | None, report: Report) -> Iterator[Column]:
    """An empty column for each stat in a list of them, or in an object by key."""
    report.limit(len(stats), MOST_STATS, "stats")
    for key, entry in stats.items() if isinstance(stats, dict) else ((None, s) for s in stats):
        if isinstance(entry, str):
            entry = {"better" if key and direction(entry) else "label": entry}
        if not isinstance(entry, dict):
            _refuse_shape(f"{quote(entry)} does not describe a stat", report)
        label = _text_in(_field(entry, {"label"}) or _field(entry, words.LABEL), lang)
        named = (key, _field(entry, words.KEY), _field(entry, words.ROLES["name"]), label)
        title = next((_text_in(t, lang) for t in named if isinstance(t, str) and t.strip()), None)
        if title is None:
            _refuse_shape(f"the stat {quote(entry)} has no key or name", report)
        column = Column.titled(title)
        if unit := _text_in(_field(entry, words.UNIT), lang):
            column.header.unit = unit
        column.name = None if label == title else label
        column.is_stat, column.is_stat_from = True, "the file's list of stats"
        better = _direction_in(entry, report, column.place)
        column.add_direction(better, column.is_stat_from)
        yield column


def _cards(data: Any, lang: str | None, report: Report) -> Iterator[tuple[str, object]]:
    """Each card with its place. Cards that are grouped by family get a field for it."""
    if isinstance(data, dict):
        families = list(data.items())
    else:
        families = [family for item in data if (family := _family(item, lang))]
        if len(families) < len(data):
            if any(_family(item, lang) and _field(item, words.CARDS) for item in data):
                _refuse_shape("some of these are families of cards, and some are not", report)
            yield from ((f"card {number}", card) for number, card in enumerate(data, 1))
            return
    for family, members in families:
        for number, card in enumerate(members, 1):
            fields = card if isinstance(card, dict) else {"name": card}
            yield f"family {quote(family)}, card {number}", {"family": family, **fields}


def _family(item: Any, lang: str | None) -> tuple[str, list[Any]] | None:
    """The name and the cards of `{"name": "fruit", "cards": [...]}`."""
    if not isinstance(item, dict):
        return None
    name = _text_in(_field(item, words.LABEL) or _field(item, words.ROLES["family"]), lang)
    if name and isinstance(members := _field(item, words.CARDS), list):
        return name, members
    # In any language, a text and a list of texts are a family and its cards.
    values = [value for key, value in item.items() if squash(key) not in ("id", "tags")]
    if len(values) == 2:
        name, members = sorted(values, key=_is_names)
        if isinstance(name, str) and _is_names(members) and len(members) > 1:
            return name, members
    return None


def _is_families(data: Any) -> bool:
    """Whether an object has a list of names for each family, and not one for each column."""
    return (
        isinstance(data, dict)
        and bool(data)
        and all(map(_is_names, data.values()))
        and len({all(map(read_numeral, names)) for names in data.values()}) == 1
        and not any(role_hint(key).is_exactly("name") for key in data)
        and not any(squash(key) in words.CARDS | {"names"} for key in data)
    )


def _read_leftovers(parts: dict[str, Any], table: Table, lang: str | None, report: Report) -> None:
    """Of the other lists and objects, only one such as `"lowerWins": ["mass"]` is understood."""
    for key, value in parts.items():
        if (better := direction(key)) and _is_names(value):
            spellings = {column: (column.title, column.header.key) for column in table.columns}
            for column in columns_named(value, spellings, quote(key), report):
                column.add_direction(better, f"the field {quote(key)}")
        elif _is_objects(value):
            _refuse_shape(f"it is not clear how the list {quote(key)} belongs to the cards", report)
        elif _text_in(value, lang) is None:
            report.warn(f"the field {quote(key)} was not read")


def _read_deck_fields(data: dict[str, Any], table: Table, lang: str | None, report: Report) -> None:
    for key, value in data.items():
        is_a_rule = direction(key) or role_hint(key).is_exactly("super trump")
        if is_a_rule and value is not None and not isinstance(value, list | dict):
            cure = f"use {argument('lower_wins')} or {argument('super_trump')}"
            report.warn(f"the field {quote(key)} was not read: {cure}")
    table.name = _text_in(_field(data, words.LABEL), lang)
    table.source = _text_in(_field(data, {"source"}), lang)
    table.yellow = as_integer(_field(data, {"yellow"})) or 0
    table.red = as_integer(_field(data, {"red"})) or 0


# --- From cards to columns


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
            _refuse_shape(
                f"a card must have named fields, and this is {quote(card)}", report, place
            )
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


@attrs.define
class _Flattener:
    """Turns a nested card into cells, each with its path, and notes the directions it meets."""

    listed_stats: list[Column]
    lang: str | None
    report: Report
    directions: dict[Path, Direction | None] = attrs.Factory(dict)

    def cells(self, value: Any, path: Path, place: str) -> Cells:
        if len(path) > MOST_DEPTH:
            self.report.stop(TOO_DEEP, place)
        if _is_single(value):
            yield path, to_cell(value)
        elif not isinstance(value, Mapping):
            yield from self._cells_in_list(list(value), path, place)
        elif path and _is_by_language(value):
            yield path, _text_in(value, self.lang)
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
            better = _direction_in(entry, self.report, place)
            self.directions[path] = agreed([self.directions.get(path), better])
        cell = to_cell(_field(entry, words.VALUE))
        unit = _text_in(_field(entry, words.UNIT), self.lang)
        if isinstance(cell, Numeral):
            return cell._replace(unit=unit or "")
        return f"{cell} {unit}" if cell and unit and cell[-1].isdigit() else cell

    def _label(self, entry: Mapping[Any, Any], key: str | None) -> str | None:
        """What a value is called. An id such as `2` or `t2` gives way to a name."""
        name = _text_in(_field(entry, words.LABEL), self.lang)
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
                if (
                    label := self._label(item, _text_in(_field(item, words.KEY), self.lang))
                ) is None:
                    _refuse_shape("a value has no field 'name' beside it", self.report, where)
                yield (*path, label), self._measure(item, (*path, label), place)
        elif not all(map(_is_single, items)):
            if not (picture := _first_picture(items)):
                _refuse_shape("its entries are not each a 'name' and a 'value'", self.report, where)
            yield path, picture
        elif squash(path[-1]) not in words.STATS and not has_numbers:
            yield path, ", ".join(filter(None, (_text_in(item, None) for item in items))) or None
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
            _refuse_shape("nothing says what these numbers are", self.report, where)


def _first_picture(items: list[Any]) -> str | None:
    """The path in a list such as `[{"id": 1, "file": "gull.png"}]`, which has no names."""
    if not isinstance(items[0], Mapping) or len(items[0]) > 4:
        return None
    texts = [tidy(value) for value in items[0].values() if isinstance(value, str)]
    name = _text_in(_field(items[0], words.ROLES["name"]), None)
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
    is_known = squash(key) in _MEASURE_FIELDS or words.words_in(key)[-1:] == ("id",)
    return is_known or numeral is None or bool(numeral.unit)


# --- Reading a field


def _field(entry: Mapping[Any, Any], names: Container[str]) -> Any:
    """The value of the first field that has one of these names, however it is spelt."""
    return next((value for key, value in entry.items() if squash(str(key)) in names), None)


def _text_in(value: object, lang: str | None) -> str | None:
    """A single value as text, or one language of a table of them."""
    if _is_by_language(value):
        value = next(value[key] for key in (lang, "en", *value) if key in value)
    cell = to_cell(value) if _is_single(value) else None
    return None if cell is None else text_of(cell)


def _direction_in(entry: Mapping[Any, Any], report: Report, place: str) -> Direction | None:
    """Which way a stat wins, from fields such as `"higherWins": false` or `"better": "low"`."""
    directions: list[Direction | None] = []
    for key, value in entry.items():
        name = words.phrase_words(str(key))
        text = _text_in(value, None)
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
            report.warn(
                f"{quote(key)} was not read: if it is a direction, use {argument('lower_wins')}",
                place,
            )
        else:
            directions.append(direction(text))  # "mode": "lowerWins"
    return agreed(directions)


def _is_single(value: object) -> bool:
    return type(value) in (str, int, float) or not isinstance(value, Mapping | list | tuple)


def _is_by_language(value: object) -> TypeGuard[Mapping[Any, str]]:
    return (
        isinstance(value, Mapping)
        and "en" in value
        and all(_LANGUAGE.fullmatch(str(k)) and isinstance(v, str) for k, v in value.items())
    )


def _is_names(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, str) for item in value)


def _is_objects(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def _refuse_shape(why: str, report: Report, *place: str) -> NoReturn:
    report.stop(
        f"{why}. Save the cards as CSV, or pick them out yourself and pass them as rows, as in "
        f'load_deck([{{"name": "Gull", "speed": 12}}, {{"name": "Tern", "speed": 15}}])',
        *place,
    )
