"""The shapes of other people's JSON: a list of cards, an object that has one, or families."""

from collections.abc import Iterator
from typing import Any

import attrs

from cardrules.core.checks import as_integer, listing, quote
from cardrules.decks.importing import json_cards, words
from cardrules.decks.importing.headers import direction, role_hint
from cardrules.decks.importing.json_cards import refuse_shape, table_from_cards, text_in
from cardrules.decks.importing.numerals import read_numeral
from cardrules.decks.importing.table import Column, Table
from cardrules.decks.options import columns_named
from cardrules.decks.report import MOST_STATS, Report
from cardrules.decks.spelling import field, squash


def table_from_json(data: Any, lang: str | None, report: Report) -> Table:
    if not isinstance(data, list | dict):
        refuse_shape("this JSON is not a list of cards", report)
    report.limit_rows(len(data))
    if isinstance(data, list) or _is_families(data):
        return table_from_cards(_cards(data, lang, report), [], lang, report)

    parts = {key: value for key, value in data.items() if isinstance(value, list | dict) and value}
    cards_key = _cards_key(parts)
    if cards_key is None:
        refuse_shape(_why_no_cards(parts), report)
    cards = parts.pop(cards_key)
    report.limit_rows(len(cards))
    keys = [key for key in parts if _lists_stats(key, parts[key]) or _fit_cards(parts[key], cards)]
    stats = list(_listed_stats(parts.pop(keys[0]), lang, report)) if keys else []
    table = table_from_cards(_cards(cards, lang, report), stats, lang, report)
    _read_leftovers(parts, table, lang, report)
    _read_deck_fields(data, table, lang, report)
    return table


def _read_leftovers(parts: dict[str, Any], table: Table, lang: str | None, report: Report) -> None:
    """Of the other lists and objects, only one such as `"lowerWins": ["mass"]` is understood."""
    for key, value in parts.items():
        if (better := direction(key)) and _is_names(value):
            spellings = [(column, (column.title, column.header.key)) for column in table.columns]
            for column in columns_named(value, spellings, quote(key), report):
                column.add_direction(better, f"the field {quote(key)}")
        elif _is_objects(value):
            refuse_shape(f"it is not clear how the list {quote(key)} belongs to the cards", report)
        elif text_in(value, lang) is None:
            report.warn(f"the field {quote(key)} was not read")


def _read_deck_fields(data: dict[str, Any], table: Table, lang: str | None, report: Report) -> None:
    for key, value in data.items():
        is_a_rule = direction(key) or role_hint(key).is_exactly("super trump")
        if is_a_rule and value is not None and not isinstance(value, list | dict):
            report.warn(f"the field {quote(key)} was not read: use lower_wins= or super_trump=")
    table.name = text_in(field(data, words.LABEL), lang)
    table.source = text_in(field(data, {"source"}), lang)
    table.yellow = as_integer(field(data, {"yellow"})) or 0
    table.red = as_integer(field(data, {"red"})) or 0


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
        and not any(role_hint(key).is_exactly("name") for key in data)
        and not any(squash(key) in words.CARDS | {"names"} for key in data)
    )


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


def _listed_stats(stats: Any, lang: str | None, report: Report) -> Iterator[Column]:
    """An empty column for each stat in a list of them, or in an object by key."""
    report.limit(len(stats), MOST_STATS, "stats")
    for key, entry in stats.items() if isinstance(stats, dict) else ((None, s) for s in stats):
        if isinstance(entry, str):
            entry = {"better" if key and direction(entry) else "label": entry}
        if not isinstance(entry, dict):
            refuse_shape(f"{quote(entry)} does not describe a stat", report)
        label = text_in(field(entry, {"label"}) or field(entry, words.LABEL), lang)
        named = (key, field(entry, words.KEY), field(entry, words.ROLES["name"]), label)
        title = next((text_in(t, lang) for t in named if isinstance(t, str) and t.strip()), None)
        if title is None:
            refuse_shape(f"the stat {quote(entry)} has no key or name", report)
        column = Column.titled(title)
        if unit := text_in(field(entry, words.UNIT), lang):
            column.header = attrs.evolve(column.header, unit=unit)
        column.name = None if label == title else label
        column.is_stat, column.is_stat_from = True, "the file's list of stats"
        better = json_cards.direction_in(entry, report, column.place)
        column.add_direction(better, column.is_stat_from)
        yield column


def _cards(data: Any, lang: str | None, report: Report) -> Iterator[tuple[str, object]]:
    """Each card with its place. Cards that are grouped by family get a field for it."""
    if isinstance(data, dict):
        families = list(data.items())
    else:
        families = [family for item in data if (family := _family(item, lang))]
        if len(families) < len(data):
            if any(_family(item, lang) and field(item, words.CARDS) for item in data):
                refuse_shape("some of these are families of cards, and some are not", report)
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
    values = [value for key, value in item.items() if squash(key) not in ("id", "tags")]
    if len(values) == 2:
        name, members = sorted(values, key=_is_names)
        if isinstance(name, str) and _is_names(members) and len(members) > 1:
            return name, members
    return None
