"""A deck as TOML, JSON or CSV."""

import csv
import io
import json
import re
from pathlib import PurePath
from typing import Any

from cardrules.core.checks import listing, quote
from cardrules.core.deck import Deck
from cardrules.core.errors import DeckError
from cardrules.decks.documents import read_content
from cardrules.decks.importing.numerals import read_numeral
from cardrules.decks.importing.table import FORMULA, TEXT_MARK, Column
from cardrules.decks.importing.words import is_failed_sum
from cardrules.decks.native import deck_to_native
from cardrules.decks.native_files import tidied
from cardrules.decks.options import Options
from cardrules.decks.report import MOST_BYTES, MOST_CARDS, MOST_STATS, Report, printable


def written(deck: Deck, filename: str) -> tuple[bytes, list[str]]:
    """A file's content, and what it does not hold of the deck."""
    report = Report(printable(filename))
    writers = {".toml": _toml, ".json": _json, ".csv": _csv}
    suffix = PurePath(filename).suffix.lower()
    if suffix not in writers:
        report.stop("the suffix chooses the format: end the path in .toml, .json or .csv")
    report.limit(len(deck), MOST_CARDS, "cards")
    report.limit(len(deck.stats), MOST_STATS, "stats")
    content = writers[suffix](deck).encode()
    report.limit(len(content), MOST_BYTES, "bytes (16 MB)")
    if suffix != ".csv":
        return content, []
    try:
        return content, _lost(deck, read_content(content, filename, Options(), Report()))
    except DeckError as error:
        report.stop(f"CSV cannot hold this deck, so save it as .toml or .json. As CSV: {error}")


def _native(deck: Deck) -> dict[str, Any]:
    """The deck's data, marked if loading would otherwise tidy a space or a letter away."""
    data = deck_to_native(deck)
    try:
        if tidied(data) == data:
            return data
    except DeckError:
        pass
    return {"format": data["format"], "exact": True, **data}


def _json(deck: Deck) -> str:
    return json.dumps(_native(deck), ensure_ascii=False, indent=2) + "\n"


def _toml(deck: Deck) -> str:
    data = _native(deck)
    tables = {
        "stats": {stat.pop("key"): _said(stat) for stat in data.pop("stats")},
        "families": {key: name for key, name in data.pop("families").items() if name != key},
        "cards": {card.pop("code"): _said(card) for card in data.pop("cards")},
    }
    lines = _pairs(_said(data))
    for name, table in tables.items():
        lines += ["", f"[{name}]", *_pairs(table)] if table else []
    return "\n".join(lines) + "\n"


def _said(fields: dict[str, Any]) -> dict[str, Any]:
    """The fields that are not empty, since an empty one is the default."""
    return {name: value for name, value in fields.items() if value}


def _pairs(table: dict[str, Any]) -> list[str]:
    return [
        f"{key if re.fullmatch('[A-Za-z0-9_-]+', key) else _value(key)} = {_value(value)}"
        for key, value in table.items()
        if value is not None
    ]


def _value(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(pairs)} }}" if (pairs := _pairs(value)) else "{}"
    # JSON's strings, numbers and booleans are TOML's too, but for this one character.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _csv(deck: Deck) -> str:
    columns = [("code", [card.code for card in deck]), ("name", [card.name for card in deck])]
    if any(name != key for key, name in deck.family_names.items()):
        columns.append(("family", [deck.family_names[card.family] for card in deck]))
    columns = [(title, list(map(_inert, texts))) for title, texts in columns]
    for stat in deck.stats:
        unit = f" ({stat.unit})" if stat.unit or stat.key.endswith((")", "]")) else ""
        title = f"{stat.key}{unit} {'↓' if stat.better == 'low' else '↑'}"
        columns.append((title, [_number(card.values[stat.key]) for card in deck]))
    if any(card.super_trump for card in deck):
        columns.append(("super trump", ["x" * card.super_trump for card in deck]))
    if any(card.image for card in deck):
        columns.append(("image path", [_inert(card.image or "") for card in deck]))
    labels = dict.fromkeys(label for card in deck for label in card.info)
    Report().limit(len(labels), 500, "labels in the cards' info, too many for CSV")
    for label in labels:
        texts = [card.info.get(label, "") for card in deck]
        columns.append((_info_title(label, texts), list(map(_inert, texts))))

    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(_inert(title) for title, _ in columns)
    writer.writerows(zip(*(cells for _, cells in columns), strict=True))
    for name, count in (("Yellow card", deck.yellow), ("Red card", deck.red)):
        writer.writerows([["", name, *[""] * (len(columns) - 2)]] * count)
    return "\ufeff" + file.getvalue()  # without the mark, Excel does not take it for UTF-8


def _info_title(label: str, texts: list[str]) -> str:
    """A label, marked as text if the column could be taken for anything else."""
    column = Column.titled(label)
    plain = column.role[0] is None and column.is_stat is None and not column.header.unit
    telling = re.search(r"[\d.]|(?i:trump)", "".join(texts)) or any(map(is_failed_sum, texts))
    return label if plain and not telling else label + TEXT_MARK


def _inert(text: str) -> str:
    """Text that a spreadsheet will not run."""
    return "'" + text if FORMULA.match(text) else text


def _number(value: float | None) -> str:
    if value is None:
        return ""
    numeral = read_numeral(repr(value))
    could_be_thousands = numeral and numeral.by_comma not in (None, value)
    return f"{value!r}0" if could_be_thousands else repr(value)


def _lost(deck: Deck, loaded: Deck) -> list[str]:
    """The ways in which a deck differs from what its file loads as."""
    lost = []
    if loaded.name != deck.name:
        lost.append(f"the deck's name (load it with name={quote(deck.name)})")
    if deck.source is not None:
        lost.append("the source")
    stats = {stat.key: stat for stat in loaded.stats}
    for field, what in (("name", "names"), ("unit", "units"), ("better", "directions")):
        keys = [
            stat.key
            for stat in deck.stats
            if getattr(stats.get(stat.key, stat), field) != getattr(stat, field)
        ]
        lost += [f"the {what} of the stats {listing(keys)}"] * bool(keys)
    if list(stats) != [stat.key for stat in deck.stats]:
        lost.append(f"the stats' keys, which load as {listing(stats)}")
    if loaded.family_names != deck.family_names:
        lost.append("the families' names")
    if loaded.cards != deck.cards:
        codes = [card.code for card in deck if card not in loaded]
        lost.append(f"the cards {listing(codes)} exactly as they are")
    if (loaded.yellow, loaded.red) != (deck.yellow, deck.red):
        lost.append("the penalty cards")
    return lost
