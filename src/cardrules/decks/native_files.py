"""Files in the library's own format. People edit them, so spaces and letter case are forgiven."""

import json
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Final

from cardrules.core.checks import quote
from cardrules.core.deck import Deck
from cardrules.core.errors import DeckError
from cardrules.core.text import fold
from cardrules.decks.native import deck_from_native, deck_to_native
from cardrules.decks.report import MOST_CARDS, MOST_STATS, Report
from cardrules.decks.spelling import field, tidy, tidy_code

_EXACT_MARKS: Final = {"type": "deck", "exact": True}  # from `to_data` and from `save_deck`
_TEXT_FIELDS: Final = ("name", "key", "unit", "image", "source")
_BARE_KEY: Final = re.compile("[A-Za-z0-9_-]+")


def read_native(data: dict[str, Any], lang: str | None, report: Report) -> Deck:
    """The deck in a parsed file. It is tidied first, unless it is marked as exact."""
    if data.get("type") == "record":
        report.stop("this is a saved game: its deck is cardrules.loads(text).state.deck")
    for key, most in (("cards", MOST_CARDS), ("stats", MOST_STATS)):
        if isinstance(items := field(data, {key}), list | dict):
            report.limit(len(items), most, key)
    marks = [key for key, value in _EXACT_MARKS.items() if data.get(key) == value]
    fields = {key: value for key, value in data.items() if key not in marks}
    try:
        return deck_from_native(fields if marks else _tidy_deck(fields), lang, report)
    except DeckError as error:
        lines = str(error).split("\n")
        raise DeckError("\n".join(f"{report.source}: {line}" for line in lines)) from None


def to_json(deck: Deck) -> str:
    return json.dumps(_data_to_save(deck), ensure_ascii=False, indent=2) + "\n"


def to_toml(deck: Deck) -> str:
    data = _data_to_save(deck)
    tables = {
        "stats": {stat.pop("key"): _without_empty(stat) for stat in data.pop("stats")},
        "families": {key: name for key, name in data.pop("families").items() if name != key},
        "cards": {card.pop("code"): _without_empty(card) for card in data.pop("cards")},
    }
    lines = _toml_pairs(_without_empty(data))
    for name, table in tables.items():
        if table:
            lines += ["", f"[{name}]", *_toml_pairs(table)]
    return "\n".join(lines) + "\n"


def _without_empty(fields: dict[str, Any]) -> dict[str, Any]:
    """An empty field need not be written, since that is its default."""
    return {name: value for name, value in fields.items() if value}


def _toml_pairs(table: dict[str, Any]) -> list[str]:
    return [
        f"{key if _BARE_KEY.fullmatch(key) else _toml_value(key)} = {_toml_value(value)}"
        for key, value in table.items()
        if value is not None
    ]


def _toml_value(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(pairs)} }}" if (pairs := _toml_pairs(value)) else "{}"
    # TOML writes strings, numbers and booleans as JSON does, except that it escapes DEL.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _data_to_save(deck: Deck) -> dict[str, Any]:
    """The deck's data, marked as exact if tidying would change it."""
    data = deck_to_native(deck)
    # Release 0.1 tidies the accents in a picture's path too.
    usual_accents = all(unicodedata.is_normalized("NFC", card.image or "") for card in deck)
    with suppress(DeckError):
        if usual_accents and _tidy_deck(data) == data:
            return data
    return {"format": data["format"], "exact": True, **data}


def _tidy_deck(data: dict[str, Any]) -> dict[str, Any]:
    """Any part that has the wrong shape is left as it is, for `deck_from_native` to refuse."""
    deck: dict[str, Any] = _tidy_fields(data)
    deck["stats"] = _tidy_entries(deck.get("stats"), tidy, _tidy_stat)
    keys = _stat_keys(deck["stats"])
    by_fold = {fold(key): key for key in sorted(keys)}

    def stat_key(key: str) -> str:
        return key if key in keys else by_fold.get(fold(key), key)

    def tidy_card(data: Any) -> Any:
        card = _tidy_fields(data)
        if isinstance(card, dict):
            if isinstance(card.get("code"), str):
                card["code"] = tidy_code(card["code"])
            card["values"] = _tidy_table(card.get("values"), stat_key)
            card["info"] = _tidy_table(card.get("info"), tidy, _tidy_text)
        return card

    deck["families"] = _tidy_table(deck.get("families"), tidy_code, _tidy_text)
    deck["cards"] = _tidy_entries(deck.get("cards"), tidy_code, tidy_card)
    return deck


def _stat_keys(stats: Any) -> set[str]:
    if isinstance(stats, list):
        keys = [stat.get("key") for stat in stats if isinstance(stat, dict)]
        return {key for key in keys if isinstance(key, str)}
    return set(stats) if isinstance(stats, dict) else set()


def _tidy_table(
    data: Any, tidy_key: Callable[[str], str], tidy_value: Callable[[Any], Any] | None = None
) -> Any:
    if not isinstance(data, dict):
        return data
    table = {}
    for typed, value in data.items():
        if (key := tidy_key(typed)) in table:
            raise DeckError(f"{quote(key)} is there twice, spelt in two ways: remove one")
        table[key] = tidy_value(value) if tidy_value else value
    return table


def _tidy_entries(data: Any, tidy_key: Callable[[str], str], tidy_one: Callable[[Any], Any]) -> Any:
    """The stats or the cards, which may be a list or a table."""
    if isinstance(data, list):
        return [tidy_one(entry) for entry in data]
    return _tidy_table(data, tidy_key, tidy_one)


def _tidy_fields(data: Any) -> Any:
    fields = _tidy_table(data, lambda name: "_".join(name.lower().split()))
    if isinstance(fields, dict):
        fields |= {name: _tidy_text(fields[name]) for name in _TEXT_FIELDS if name in fields}
    return fields


def _tidy_stat(data: Any) -> Any:
    stat = _tidy_fields(data)
    if isinstance(stat, dict) and isinstance(stat.get("better"), str):
        stat["better"] = fold(stat["better"])
    if isinstance(stat, dict) and isinstance(stat.get("ranks"), list):
        stat["ranks"] = list(map(_tidy_text, stat["ranks"]))
    return stat


def _tidy_text(text: Any) -> Any:
    """A text, or a table of them by language."""
    return tidy(text) if isinstance(text, str) else _tidy_table(text, _tidy_language, _tidy_text)


def _tidy_language(tag: str) -> str:
    language, dash, region = tag.strip().partition("-")
    return language.lower() + dash + region
