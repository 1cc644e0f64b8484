"""Forgiving stray spaces and letter case in a file of the library's own format.

Whatever has the wrong shape is passed on as it is, for `deck_from_native` to refuse.
"""

from collections.abc import Callable
from typing import Any

from cardrules.core.checks import quote
from cardrules.core.errors import DeckError
from cardrules.core.text import fold
from cardrules.decks.importing.card_codes import clean_code
from cardrules.decks.importing.table import tidy


def tidied(data: dict[str, Any]) -> dict[str, Any]:
    deck: dict[str, Any] = _fields(data)
    deck["stats"] = stats = _entries(deck.get("stats"), tidy, _stat)
    listed = (
        [s.get("key") for s in stats if isinstance(s, dict)] if isinstance(stats, list) else stats
    )
    keys = (
        {key for key in listed if isinstance(key, str)}
        if isinstance(listed, list | dict)
        else set()
    )
    by_fold = {fold(key): key for key in sorted(keys)}

    def stat_key(key: str) -> str:
        return key if key in keys else by_fold.get(fold(key), key)

    def card(data: Any) -> Any:
        fields = _fields(data)
        if isinstance(fields, dict):
            if isinstance(fields.get("code"), str):
                fields["code"] = clean_code(fields["code"])
            fields["values"] = _changed(fields.get("values"), stat_key, lambda value: value)
            fields["info"] = _changed(fields.get("info"), tidy, _text)
        return fields

    deck["families"] = _changed(deck.get("families"), clean_code, _text)
    deck["cards"] = _entries(deck.get("cards"), clean_code, card)
    return deck


def _changed(data: Any, key: Callable[[str], str], value: Callable[[Any], Any]) -> Any:
    if not isinstance(data, dict):
        return data
    changed = {}
    for old, item in data.items():
        if (new := key(old)) in changed:
            raise DeckError(f"{quote(new)} is there twice, spelt in two ways: remove one")
        changed[new] = value(item)
    return changed


def _entries(data: Any, key: Callable[[str], str], entry: Callable[[Any], Any]) -> Any:
    return list(map(entry, data)) if isinstance(data, list) else _changed(data, key, entry)


def _fields(data: Any) -> Any:
    fields = _changed(data, lambda name: "_".join(name.lower().split()), lambda value: value)
    if isinstance(fields, dict):
        fields |= {
            n: _text(fields[n]) for n in ("name", "key", "unit", "image", "source") if n in fields
        }
    return fields


def _stat(data: Any) -> Any:
    fields = _fields(data)
    if isinstance(fields, dict) and isinstance(fields.get("better"), str):
        fields["better"] = fold(fields["better"])
    return fields


def _text(text: Any) -> Any:
    """A text, or a table of them by language."""
    return tidy(text) if isinstance(text, str) else _changed(text, _language, _text)


def _language(tag: str) -> str:
    language, dash, region = tag.strip().partition("-")
    return language.lower() + dash + region
