"""The library's own deck format, as the plain data that TOML and JSON hold."""

import json
import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib import resources
from typing import Any, Final, TypeVar

from cardrules.core import checks
from cardrules.core.checks import listing, quote
from cardrules.core.deck import Card, Deck, Stat
from cardrules.core.errors import DeckError
from cardrules.core.text import fold
from cardrules.decks.report import MOST_CARDS, MOST_STATS, Report, field, tidy, tidy_code

# --- The names of a deck in another language.

_FOLDER: Final = resources.files("cardrules.decks") / "builtin" / "names"

# For each language that a user has loaded, the one whose names it borrows if a deck has none in it.
BORROWS_FROM: Final[dict[str, str]] = {}


@cache
def built_in_languages() -> list[str]:
    files = (file.name for file in _FOLDER.iterdir())
    return sorted(["en", *(name.removesuffix(".toml") for name in files if name.endswith(".toml"))])


def translate_built_in(deck: dict[str, Any], name: str, lang: str) -> None:
    """Put a language's names in place of the English ones, in the data of a built-in deck."""
    names = tomllib.loads((_FOLDER / f"{lang}.toml").read_text("utf-8"))[name]
    deck.update(name=names["name"], source=names["source"], families=names["families"])
    for key, text in names["stats"].items():
        deck["stats"][key]["name"] = text
    for key, text in names.get("units", {}).items():
        deck["stats"][key]["unit"] = text
    for code, text in names.get("cards", {}).items():
        deck["cards"][code]["name"] = text


def language_to_use(lang: str | None, offered: list[str], report: Report) -> str | None:
    """The language to take a deck's names in, of those that it offers.

    Raises:
        DeckError: The deck lacks it, and it is not one that a user has loaded.
    """
    if lang is None or not offered or lang in offered:
        return lang
    lack = f"the deck has no names in {quote(lang)}"
    if lang not in BORROWS_FROM:
        raise DeckError(f"{lack}: lang can be {listing(offered)}")
    used = next(code for code in (BORROWS_FROM[lang], "en", *offered) if code in offered)
    if used != lang.partition("-")[0]:  # "pt-PT" expects the names of "pt"
        report.warn(f"{lack}, so those in {quote(used)} are used")
    return used


# --- The library's own deck format, as the plain data that TOML and JSON hold.

T = TypeVar("T")

FORMATS = (1, 2)  # the second adds a stat's ranks

_DECK_FIELDS = ("format", "name", "source", "yellow", "red", "stats", "families", "cards")
_STAT_FIELDS = ("name", "unit", "better", "ranks")
_CARD_FIELDS = ("name", "values", "super_trump", "image", "info")


def deck_to_native(deck: Deck) -> dict[str, Any]:
    """A deck with every field spelt out. Stats and cards are lists, so JSON keeps their order.

    Ranks are written only where there are some, so that any other deck stays in format 1.
    """
    return {
        "format": _format_for(deck.stats),
        "name": deck.name,
        "source": deck.source,
        "yellow": deck.yellow,
        "red": deck.red,
        "stats": [
            {"key": stat.key, "name": stat.name, "unit": stat.unit, "better": stat.better}
            | ({"ranks": list(stat.ranks)} if stat.ranks else {})
            for stat in deck.stats
        ],
        "families": dict(deck.family_names),
        "cards": [
            {
                "code": card.code,
                "name": card.name,
                "values": dict(card.values),
                "super_trump": card.super_trump,
                "image": card.image,
                "info": dict(card.info),
            }
            for card in deck.cards
        ],
    }


def _format_for(stats: Iterable[Stat]) -> int:
    return 2 if any(stat.ranks for stat in stats) else 1


class _Translator:
    """Picks one language from each text, which may be a plain string or a table by language."""

    def __init__(self, lang: str | None) -> None:
        self.lang = lang
        self.languages: dict[str, None] = {}

    def __call__(self, text: Any) -> Any:
        if not isinstance(text, dict) or not text:
            return text
        self.languages |= dict.fromkeys(text)
        return next(text[lang] for lang in (self.lang, "en", *text) if lang in text)


def deck_from_native(data: Any, lang: str | None, report: Report | None = None) -> Deck:
    """Build a deck in a language. The report is warned if another has to stand in for it."""
    translate = _Translator(lang)
    deck = _deck(data, translate)
    used = language_to_use(lang, list(translate.languages), report or Report())
    return deck if used == lang else _deck(data, _Translator(used))


def _deck(data: Any, translate: _Translator) -> Deck:
    """Only the shape is checked here: `Deck`, `Card` and `Stat` check the rest."""
    version = checks.mapping(data, "the deck").get("format")
    if version is None:
        cure = "start it with 'format = 1', or if it is another program's, save the cards as CSV"
        raise DeckError(f"it does not say its format: {cure}")
    if type(version) is not int or version not in FORMATS:
        raise DeckError(
            f"this version of cardrules reads files that start with 'format = 1' or 'format = 2', "
            f"and this file's format is {checks.quote(version)}"
        )
    _fields(data, "the deck", _DECK_FIELDS)
    report = Report()
    stats = _build_each(_stat, _entries(data.get("stats"), "stats", "key"), translate, report)
    cards = _build_each(_card, _entries(data.get("cards"), "cards", "code"), translate, report)
    if version < _format_for(stats):
        report.fault("format 1 has no ranks: start it with 'format = 2'")
    report.raise_faults()
    return Deck(
        translate(data.get("name")),
        cards,
        stats,
        family_names=_texts(data.get("families"), "families", translate),
        yellow=data.get("yellow", 0),
        red=data.get("red", 0),
        source=translate(data.get("source")),
    )


def _build_each(
    build: Callable[[str, Any, _Translator], T],
    entries: Iterator[tuple[str, Any]],
    translate: _Translator,
    report: Report,
) -> list[T]:
    """Build every entry, so that the report has the faults of them all."""
    built = []
    for key, entry in entries:
        try:
            built.append(build(key, entry, translate))
        except DeckError as error:
            report.fault(str(error))
    return built


def _entries(data: Any, what: str, field: str) -> Iterator[tuple[str, Any]]:
    """Each item under its code or key, from a table of them or from a list."""
    if not isinstance(data, list):
        yield from checks.mapping(data, what).items()
        return
    for index, item in enumerate(data):
        entry = checks.mapping(item, f"{what}[{index}]")
        yield checks.text(entry.pop(field, None), f"{what}[{index}].{field}"), entry


def _stat(key: str, data: Any, translate: _Translator) -> Stat:
    stat = _fields(data, f"stat {checks.quote(key)}", _STAT_FIELDS)
    name, unit = translate(stat.get("name")), translate(stat.get("unit", ""))
    ranks = checks.sequence(stat.get("ranks", ()), f"stat {checks.quote(key)}: ranks", DeckError)
    return Stat(key, name, unit, stat.get("better", "high"), ranks=map(translate, ranks))


def _card(code: str, data: Any, translate: _Translator) -> Card:
    card = _fields(data, f"card {checks.quote(code)}", _CARD_FIELDS)
    return Card(
        code,
        translate(card.get("name")),
        card.get("values"),
        super_trump=card.get("super_trump", False),
        image=translate(card.get("image")),
        info=_texts(card.get("info"), f"card {checks.quote(code)}: info", translate),
    )


def _texts(data: Any, what: str, translate: _Translator) -> dict[str, str]:
    return {key: translate(text) for key, text in checks.mapping(data, what).items()}


def _fields(data: Any, what: str, keys: tuple[str, ...]) -> dict[str, Any]:
    """A table that has no field but these."""
    table: dict[str, Any] = checks.mapping(data, what)
    for key in table:
        if key not in keys:
            raise DeckError(f"{what} has no field {checks.quote(key)}: use {checks.listing(keys)}")
    return table


# --- Files in the library's own format. People edit them, so spaces and letter case are forgiven.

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
