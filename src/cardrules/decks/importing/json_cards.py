"""From other people's JSON, or from rows in Python, to a table.

JSON may be a list of cards, an object that has one, or families of names. A card may be nested,
and each path into it becomes a column.
"""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, Final, NoReturn

import attrs

from cardrules.core.checks import as_integer, listing, quote
from cardrules.decks.importing import words
from cardrules.decks.importing.table import Cell, Column, Numeral, Table, numeral_of, to_cell
from cardrules.decks.importing.words import Direction, agreed, direction, role_hint, squash
from cardrules.decks.parsing import MOST_DEPTH, TOO_DEEP, in_language, is_picture, tidy
from cardrules.decks.report import MOST_CARDS, Report, argument, columns_named

Path = tuple[str, ...]  # the way to a value in a card, such as ("stats", "speed")
Cells = Iterator[tuple[Path, Cell | None]]
Entry = Mapping[Any, Any]

_LANGUAGE: Final = re.compile(r"[a-z]{2}(?:[-_][A-Za-z]{2,4})?")
_BARE_ID: Final = re.compile(r"(?:[a-z]|\w+[-_])?[0-9]+|[0-9a-f-]{16,}", re.IGNORECASE)
_PLAIN_FIELDS: Final = words.VALUE | words.KEY | words.LABEL | words.UNIT
_MEASURE_FIELDS: Final = _PLAIN_FIELDS | words.DIRECTION | words.ROLES["id"]


@attrs.define
class Reader:
    """Reads one source. `stats` has an empty column for each stat that the file lists."""

    lang: str | None
    report: Report
    stats: list[Column] = attrs.Factory(list)
    directions: dict[Path, Direction | None] = attrs.Factory(dict)  # found beside the values

    def table(self, data: list[Any] | dict[str, Any] | Iterator[Any]) -> Table:
        if isinstance(data, Iterator):
            return self.flatten((f"row {number}", row) for number, row in enumerate(data, 1))
        self.report.limit(len(data), "cards")
        if isinstance(data, list) or _is_families(data):
            return self.flatten(self.cards(data))

        parts = {key: part for key, part in data.items() if isinstance(part, list | dict) and part}
        cards = parts.pop(self.cards_key(parts))
        if keys := [k for k in parts if _lists_stats(k, parts[k]) or _fit(parts[k], cards)]:
            stats = parts.pop(keys[0])
            self.report.limit(len(stats), "stats")
            entries = stats.items() if isinstance(stats, dict) else ((None, s) for s in stats)
            self.stats = [self.stat(key, entry) for key, entry in entries]
        table = self.flatten(self.cards(cards))
        for key, value in data.items():
            if key in parts or not isinstance(value, list | dict | None):
                self.other_field(key, value, table)
        table.name, table.source = self.text(data, words.LABEL), self.text(data, {"source"})
        table.yellow, table.red = (as_integer(_field(data, {c})) or 0 for c in ("yellow", "red"))
        return table

    # --- The fields at the top

    def cards_key(self, parts: dict[str, Any]) -> str:
        """The field with the cards: one that is called so, or else the only list that could be."""
        keys = [key for key, part in parts.items() if _is_list_of(dict, part) or _is_families(part)]
        families = [key for key in keys if squash(key) in words.FAMILIES]
        called = [key for key in keys if squash(key) in words.CARDS]
        called += [k for k in families if isinstance(parts[k], dict) or self.family(parts[k][0])]
        keys = [k for k in keys if isinstance(parts[k], list) and not _lists_stats(k, parts[k])]
        if len(keys) == 2:  # perhaps stats and cards, in a language that `words` does not have
            keys = [key for key in keys if any(_fit(parts[other], parts[key]) for other in keys)]
        if not called and len(keys) != 1:
            lists = listing(key for key in parts if isinstance(parts[key], list)) or "none"
            cause = "exactly one field at the top must be a list of cards that have named fields"
            self.refuse(f"{cause} (its lists: {lists})")
        return (called or keys)[0]

    def stat(self, key: str | None, entry: Any) -> Column:
        if isinstance(entry, str):
            entry = {"better" if key and direction(entry) else "label": entry}
        if not isinstance(entry, dict):
            self.refuse(f"{quote(entry)} does not describe a stat")
        label = self.text(entry, {"label"}) or self.text(entry, words.LABEL)
        named = (key, _field(entry, words.KEY), _field(entry, words.ROLES["name"]), label)
        if not (titles := [tidy(text) for text in named if isinstance(text, str) and tidy(text)]):
            self.refuse(f"the stat {quote(entry)} has no key or name")
        column = Column(titles[0])
        column.header.unit = self.text(entry, words.UNIT) or column.header.unit
        column.name = None if label == titles[0] else label
        column.is_stat, column.reason = True, "the file lists it as one"
        column.add_direction(self.direction(entry, column.place), "the file's list of stats")
        return column

    def other_field(self, key: str, value: Any, table: Table) -> None:
        """Only one such as `"lowerWins": ["mass"]` is understood. Warn of any that may matter."""
        if (better := direction(key)) and _is_list_of(str, value):
            spellings = {column: (column.title, column.header.key) for column in table.columns}
            for column in columns_named(value, spellings, quote(key), self.report):
                column.add_direction(better, f"the field {quote(key)}")
        elif _is_list_of(dict, value):
            self.refuse(f"it is not clear how the list {quote(key)} belongs to the cards")
        elif better or role_hint(key).is_exactly("super trump") or not _is_single(value):
            cure = f"for a rule, use {argument('lower_wins')} or {argument('super_trump')}"
            self.report.warn(f"the field {quote(key)} was not read: {cure}")

    def cards(self, data: Any) -> Iterator[tuple[str, object]]:
        """Each card with its place. Cards that are grouped by family get a field for it."""
        self.report.limit(len(data), "cards")
        is_object = isinstance(data, dict)
        families = list(data.items() if is_object else filter(None, map(self.family, data)))
        if len(families) == len(data):
            for family, members in families:
                for number, card in enumerate(members, 1):
                    fields = card if isinstance(card, dict) else {"name": card}
                    yield f"family {quote(family)}, card {number}", {"family": family, **fields}
        elif any(self.family(item) and _field(item, words.CARDS) for item in data):
            self.refuse("some of these are families of cards, and some are not")
        else:
            yield from ((f"card {number}", card) for number, card in enumerate(data, 1))

    def family(self, item: Any) -> tuple[str, list[Any]] | None:
        """The name and the cards of `{"name": "fruit", "cards": [...]}`."""
        if not isinstance(item, dict):
            return None
        name = self.text(item, words.LABEL) or self.text(item, words.ROLES["family"])
        if name and isinstance(members := _field(item, words.CARDS), list):
            return name, members
        # In any language, a text and a list of texts are a family and its cards.
        match [value for key, value in item.items() if squash(key) not in ("id", "tags")]:
            case [str(name), list(members)] | [list(members), str(name)] if len(members) > 1:
                return (name, members) if _is_list_of(str, members) else None
        return None

    # --- From cards to columns

    def flatten(self, cards: Iterable[tuple[str, object]]) -> Table:
        cells: dict[Path, dict[int, Cell]] = {}
        first_spellings: dict[Path, Path] = {}
        rows: dict[int, str] = {}
        cards = list(islice(cards, MOST_CARDS + 1))
        self.report.limit(len(cards), "cards")
        for row, (place, card) in enumerate(cards):
            if not isinstance(card, Mapping):
                self.refuse(f"a card must have named fields, and this is {quote(card)}", place)
            seen = set()
            for path, cell in self.walk(card, (), place):
                if path not in cells:  # `Speed` and `speed` are one, unless a card has both
                    first = first_spellings.setdefault(tuple(map(str.casefold, path)), path)
                    path = path if first in seen else first
                    cells.setdefault(path, {})
                    self.report.limit(len(cells), "columns")
                if path in seen:
                    self.report.fault(f"it has {quote(path[-1])} twice: remove one", place)
                seen.add(path)
                if cell is not None:
                    cells[path][row], rows[row] = cell, place
        # `"stats": null` on one card is no column, if other cards have values in there.
        parents = {path[:size] for path in cells for size in range(1, len(path))}
        cells = {path: found for path, found in cells.items() if found or path not in parents}
        return Table(self.columns(cells), rows)

    def columns(self, cells: dict[Path, dict[int, Cell]]) -> list[Column]:
        """Fill the columns of the listed stats, and make a column for every other path."""
        endings = Counter(path[-1] for path in cells)
        listed = {squash(column.name): column for column in self.stats if column.name}
        listed |= {squash(column.title): column for column in self.stats}
        stats_are_nested = any(len(path) > 1 and squash(path[-1]) in listed for path in cells)
        others: list[Column] = []
        for path in cells:
            last, is_nested, ends_uniquely = path[-1], len(path) > 1, endings[path[-1]] == 1
            column = listed.get(squash(last))
            if column is None or column.cells or not (is_nested or ends_uniquely):
                # It is called `speed` where that is clear, and otherwise in full, as `maker.name`.
                among_stats = len(path) == 2 and squash(path[0]) in words.STATS
                is_vague = role_hint(last).exact or squash(last) in words.FILLERS
                is_clear = ends_uniquely and (among_stats or not is_vague)
                column = Column(last if is_clear else ".".join(path), len(others))
                column.may_be_stat = is_nested or not stats_are_nested
                has_numbers = any(map(numeral_of, cells[path].values()))
                if among_stats and column.hint.role in ("number", "family") and has_numbers:
                    column.is_stat, column.reason = True, f"it is in {quote(path[0])}"
                others.append(column)
            column.cells = cells[path]
            column.add_direction(self.directions.get(path), "a field beside its values")
        for column in self.stats:
            if not column.cells:
                column.warnings.append("the file lists this stat, but no card has a value for it")
        return [*others, *self.stats]

    def walk(self, value: Any, path: Path, place: str) -> Cells:
        """The cells in a card, or in a part of one."""
        if len(path) > MOST_DEPTH:
            self.report.stop(TOO_DEEP, place)
        if path and _is_single(value):
            yield path, self.cell(value)
        elif not isinstance(value, Mapping):
            yield from self.walk_list(value, path, f"{place}, field {quote(path[-1])}")
        elif path and squash(path[-1]) not in words.STATS and _is_measure(value):
            yield path, self.measure(value, path, place)
        else:
            for key, item in value.items():
                if key is None:  # where csv.DictReader puts what is left over
                    self.report.stop("it has more cells than there are columns", place)
                label = tidy(str(key))
                if path and label.isdigit() and _is_measure(item):
                    label = self.label(item, label) or label
                yield from self.walk(item, (*path, label), place)

    def walk_list(self, items: list[Any], path: Path, place: str) -> Cells:
        """A list may hold named values, pictures, words, or a value for each listed stat."""
        if items and all(map(_is_measure, items)):
            for item in items:
                if not (label := self.label(item, self.text(item, words.KEY))):
                    self.refuse("a value has no field 'name' beside it", place)
                yield (*path, label), self.measure(item, (*path, label), place)
            return
        if not all(map(_is_single, items)):
            if not (picture := _picture_in(items[0])):
                self.refuse("its entries are not each a 'name' and a 'value'", place)
            yield path, picture
            return
        cells = [self.cell(item) for item in items]
        has_numbers = any(isinstance(cell, Numeral) for cell in cells)
        is_called_stats = squash(path[-1]) in words.STATS
        if self.stats and (has_numbers or is_called_stats):
            if len(cells) != len(self.stats):
                counts = f"{len(cells)} values for {len(self.stats)} stats"
                self.report.fault(f"it has {counts}: give one for each, or null", place)
            yield from zip(((*path, stat.title) for stat in self.stats), cells, strict=False)
        elif has_numbers or (is_called_stats and any(map(numeral_of, cells))):
            self.refuse("nothing says what these numbers are", place)
        else:
            yield path, ", ".join(str(cell) for cell in cells if cell) or None

    def measure(self, entry: Entry, path: Path, place: str) -> Cell | None:
        """The cell in `{"value": 12, "unit": "km/h"}`."""
        self.directions[path] = agreed([self.directions.get(path), self.direction(entry, place)])
        cell, unit = self.cell(_field(entry, words.VALUE)), self.text(entry, words.UNIT)
        if isinstance(cell, Numeral):
            return cell._replace(unit=unit or "")
        return f"{cell} {unit}" if cell and unit and cell[-1].isdigit() else cell

    def label(self, entry: Entry, key: str | None) -> str | None:
        """What a value is called. An id such as `2` or `t2` gives way to a name."""
        if key and (not _BARE_ID.fullmatch(key) or any(stat.title == key for stat in self.stats)):
            return key
        texts = [tidy(v) for k, v in entry.items() if isinstance(v, str) and _is_unknown(k)]
        lone_text = texts[0] if key and len(texts) == 1 else None  # as in `"trait": "chill"`
        return self.text(entry, words.LABEL) or lone_text or key

    # --- Reading a field

    def direction(self, entry: Entry, place: str) -> Direction | None:
        """Which way a stat wins, from fields such as `"higherWins": false` or `"better": "low"`."""
        directions: list[Direction | None] = []
        for key, value in entry.items():
            name, better = set(words.phrase_words(str(key))), direction(str(key))
            if squash(str(key)) in _PLAIN_FIELDS or not (cell := self.cell(value)):
                continue
            text = str(cell)
            is_yes, is_no = squash(text) in words.YES, squash(text) in words.NO
            if better and (isinstance(value, bool) or name & words.WINS):  # "higherWins": false
                opposite: Direction = "low" if better == "high" else "high"
                directions.append(better if is_yes else opposite if is_no else "unclear")
            elif name & words.UNCLEAR - {"desc"}:  # "inverse": true, but not a description
                directions.append(None if is_no else "unclear")
            elif name & words.DIRECTION:  # "better": "low"
                is_position = name & {"order", "sort"} and text.isdigit()  # "order": 2
                directions.append(None if is_position else direction(text) or "unclear")
            elif isinstance(value, bool):
                cure = f"if it is a direction, use {argument('lower_wins')}"
                self.report.warn(f"{quote(key)} was not read: {cure}", place)
            else:
                directions.append(direction(text))  # "mode": "lowerWins"
        return agreed(directions)

    def cell(self, value: Any) -> Cell | None:
        """A single value, or one language of a table of texts."""
        if not _is_single(value):
            return None
        return to_cell(in_language(value, self.lang) if isinstance(value, Mapping) else value)

    def text(self, entry: Entry, names: Container[str]) -> str | None:
        value = _field(entry, names)  # in `"unit": false`, there is no unit
        return None if isinstance(value, bool) else str(self.cell(value) or "") or None

    def refuse(self, why: str, *place: str) -> NoReturn:
        cure = "Save the cards as CSV, or pick them out yourself and pass them as rows"
        example = 'load_deck([{"name": "Gull", "speed": 12}, {"name": "Tern", "speed": 15}])'
        self.report.stop(f"{why}. {cure}, as in {example}", *place)


def _field(entry: Entry, names: Container[str]) -> Any:
    """The value of the first field that has one of these names, however it is spelt."""
    return next((value for key, value in entry.items() if squash(str(key)) in names), None)


# --- The shapes of JSON


def _is_single(value: object) -> bool:
    """Whether it is one value, which a table of texts by language is too."""
    if isinstance(value, Mapping):
        texts = (_LANGUAGE.fullmatch(str(k)) and isinstance(v, str) for k, v in value.items())
        return "en" in value and all(texts)
    return not isinstance(value, list | tuple)


def _is_list_of(kind: type, value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, kind) for item in value)


def _is_families(data: Any) -> bool:
    """Whether an object has a list of names for each family, and not one for each column."""
    return (
        isinstance(data, dict)
        and all(_is_list_of(str, names) for names in data.values())
        and len({all(map(numeral_of, names)) for names in data.values()}) == 1
        and not any(role_hint(key).is_exactly("name") for key in data)
        and not any(squash(key) in words.CARDS | {"names"} for key in data)
    )


def _lists_stats(key: str, value: Any) -> bool:
    """Whether a field is called the stats, or has entries such as `{"higherWins": true}`."""
    entries = value if isinstance(value, list) else list(value.values())
    fields = (field for entry in entries if isinstance(entry, dict) for field in entry.items())
    return squash(key) in words.STATS or any(type(v) is bool and direction(k) for k, v in fields)


def _fit(stats: Any, cards: Any) -> bool:
    """Whether the first card has a value for each of these, in their order or by their names."""
    if stats is cards or not (_is_list_of(dict, stats) and _is_list_of(dict, cards)):
        return False
    texts = {text for stat in stats for text in stat.values() if isinstance(text, str)}
    return any(
        set(values) <= texts if isinstance(values, dict) else not _is_list_of(str, values)
        for values in cards[0].values()
        if isinstance(values, list | dict) and len(values) == len(stats)
    )


def _is_measure(entry: object) -> bool:
    """Whether it is an object with one value, as `{"value": 12, "unit": "kn"}` is."""
    if not isinstance(entry, Mapping) or not all(map(_is_single, entry.values())):
        return False
    # A bare number under any other name would be a second value.
    others = (numeral_of(to_cell(value)) for key, value in entry.items() if _is_unknown(key))
    has_one_value = sum(squash(str(key)) in words.VALUE for key in entry) == 1
    return has_one_value and all(numeral.unit for numeral in others if numeral)


def _is_unknown(field: object) -> bool:
    return squash(str(field)) not in _MEASURE_FIELDS and words.words_in(str(field))[-1:] != ("id",)


def _picture_in(entry: object) -> str | None:
    """The path in a small object such as `{"id": 1, "file": "gull.png"}`, unless it has a name."""
    if not isinstance(entry, Mapping) or len(entry) > 4:
        return None
    texts = [name] if (name := _field(entry, words.ROLES["name"])) else entry.values()
    return next((tidy(text) for text in texts if isinstance(text, str) and is_picture(text)), None)
