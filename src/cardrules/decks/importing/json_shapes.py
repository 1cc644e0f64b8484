"""The shapes of other people's JSON: a list of cards, a deck round one, or families of names."""

from collections.abc import Iterator
from typing import Any

from cardrules.core import checks
from cardrules.core.checks import quote
from cardrules.decks.importing import words
from cardrules.decks.importing.headers import Header, agreed, direction, role_of
from cardrules.decks.importing.json_cards import (
    direction_in,
    field,
    other_shape,
    table_from_mappings,
    text_in,
)
from cardrules.decks.importing.numerals import read_numeral
from cardrules.decks.importing.table import Column, Table
from cardrules.decks.options import pick
from cardrules.decks.report import MOST_STATS, Report


def table_from_json(data: Any, lang: str | None, report: Report) -> Table:
    if isinstance(data, list | dict):
        report.limit_rows(len(data))
    if isinstance(data, list):
        return table_from_mappings(_cards(data, lang, report), [], lang, report)
    if not isinstance(data, dict):
        other_shape("this JSON is not a list of cards", report)
    if _is_families(data):
        return table_from_mappings(_cards(data, lang, report), [], lang, report)

    rest = {key: value for key, value in data.items() if isinstance(value, list | dict) and value}
    key = _cards_key(rest)
    if key is None:
        other_shape("this JSON has no one list of cards, and is not families of names", report)
    cards = rest.pop(key)
    report.limit_rows(len(cards))
    listed = next(
        (
            key
            for key, value in rest.items()
            if _describes_stats(key, value) or _are_described(value, cards)
        ),
        None,
    )
    described = [] if listed is None else list(_described(rest.pop(listed), lang, report))
    table = table_from_mappings(_cards(cards, lang, report), described, lang, report)
    for key, value in rest.items():
        if (way := direction(key)) and _is_names(value):
            spellings = [(column, (column.title, column.header.key)) for column in table.columns]
            for column in pick(value, spellings, quote(key), report):
                better = agreed([column.header.better, way])
                column.header = Header(column.header.key, column.header.unit, better)
        elif _is_objects(value):
            other_shape(f"{quote(key)} may hold cards too", report)
        elif text_in(value, lang) is None:
            report.warn(f"the field {quote(key)} was not read")
    for key, value in data.items():
        of_rules = direction(key) or role_of(key) == ("super trump", True)
        if of_rules and value is not None and not isinstance(value, list | dict):
            report.warn(f"the field {quote(key)} was not read: use lower_wins= or super_trump=")
    table.name = text_in(field(data, words.LABEL), lang)
    table.source = text_in(field(data, frozenset({"source"})), lang)
    table.yellow, table.red = (
        checks.as_integer(field(data, frozenset({colour}))) or 0 for colour in ("yellow", "red")
    )
    return table


def _is_names(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, str) for item in value)


def _is_objects(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def _is_families(data: Any) -> bool:
    """Whether an object has a list of names for each family, and not one for each column."""
    return (
        isinstance(data, dict)
        and bool(data)
        and all(map(_is_names, data.values()))
        and len({all(map(read_numeral, names)) for names in data.values()}) == 1
        and not any(role_of(key) == ("name", True) for key in data)
        and not any(words.squash(key) in words.CARDS | {"names"} for key in data)
    )


def _cards_key(fields: dict[str, Any]) -> str | None:
    lists = [key for key, value in fields.items() if _is_objects(value) or _is_families(value)]
    for known in (words.CARDS, words.FAMILIES):
        for key in lists:
            if words.squash(key) in known and (known is words.CARDS or _are_grouped(fields[key])):
                return key
    lists = [
        key for key in lists if _is_objects(fields[key]) and not _describes_stats(key, fields[key])
    ]
    if len(lists) == 2:  # perhaps stats and cards, in a language that is not in the table
        lists = [
            key
            for key in lists
            if any(_are_described(fields[other], fields[key]) for other in lists)
        ]
    return lists[0] if len(lists) == 1 else None


def _are_grouped(cards: Any) -> bool:
    return isinstance(cards, dict) or _family(cards[0], None) is not None


def _are_described(stats: Any, cards: Any) -> bool:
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


def _describes_stats(key: str, value: Any) -> bool:
    if words.squash(key) in words.STATS:
        return True
    entries = value if isinstance(value, list) else list(value.values())
    return _is_objects(entries) and any(
        direction(name) and isinstance(said, bool)
        for entry in entries
        for name, said in entry.items()
    )


def _described(stats: Any, lang: str | None, report: Report) -> Iterator[Column]:
    """An empty column for each stat in a list of them, or in an object by key."""
    report.limit(len(stats), MOST_STATS, "stats")
    for key, entry in stats.items() if isinstance(stats, dict) else ((None, s) for s in stats):
        if isinstance(entry, str):
            entry = {"better" if key and direction(entry) else "label": entry}
        if not isinstance(entry, dict):
            other_shape(f"{quote(entry)} does not describe a stat", report)
        label = text_in(field(entry, frozenset({"label"})) or field(entry, words.LABEL), lang)
        named = (key, field(entry, words.KEY), field(entry, words.ROLES["name"]), label)
        title = next((text_in(t, lang) for t in named if isinstance(t, str) and t.strip()), None)
        if title is None:
            other_shape(f"the stat {quote(entry)} has no key or name", report)
        column = Column.titled(title)
        column.header = Header(
            column.header.key,
            text_in(field(entry, words.UNIT), lang) or column.header.unit,
            agreed([column.header.better, direction_in(entry, report, column.place)]),
        )
        column.name, column.is_stat = None if label == title else label, True
        yield column


def _cards(data: Any, lang: str | None, report: Report) -> Iterator[tuple[str, object]]:
    """Each card with its place. Cards that are grouped by family get a field for it."""
    if isinstance(data, dict):
        families = list(data.items())
    else:
        families = [family for item in data if (family := _family(item, lang))]
        if len(families) < len(data):
            if any(_family(item, lang) and field(item, words.CARDS) for item in data):
                other_shape("some of these are families of cards, and some are not", report)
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
    name = text_in(field(item, words.LABEL) or field(item, words.ROLES["family"]), lang)
    if name and isinstance(members := field(item, words.CARDS), list):
        return name, members
    # In any language, a text and a list of texts are a family and its cards.
    values = [value for key, value in item.items() if words.squash(key) not in ("id", "tags")]
    if len(values) == 2:
        name, members = sorted(values, key=_is_names)
        if isinstance(name, str) and _is_names(members) and len(members) > 1:
            return name, members
    return None
