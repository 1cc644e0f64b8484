"""The library's own deck format, as the data that TOML and JSON hold, and the built-in decks."""

import tomllib
from collections.abc import Callable, Iterable, Iterator, Sized
from functools import cache
from importlib import resources
from typing import Any, Final, TypeVar

import attrs

from cardrules.core import checks
from cardrules.core.checks import listing, quote
from cardrules.core.deck import Card, Deck, Stat
from cardrules.core.errors import DeckError
from cardrules.core.text import fold
from cardrules.decks.parsing import in_language, tidy, tidy_code
from cardrules.decks.report import Report

T = TypeVar("T")
Tidy = Callable[[str], str]

FORMATS: Final = (1, 2)  # the second adds a stat's ranks

_DECK_FIELDS: Final = ("format", "name", "source", "yellow", "red", "stats", "families", "cards")
_STAT_FIELDS: Final = ("name", "unit", "better", "ranks")
_CARD_FIELDS: Final = ("name", "values", "super_trump", "image", "info")
_EXACT_MARKS: Final = {"type": "deck", "exact": True}  # from `to_data` and from `save_deck`

# For each language that a user has loaded, the one whose names it borrows if a deck has none in it.
BORROWS_FROM: Final[dict[str, str]] = {}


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


def read_native(data: dict[str, Any], lang: str | None, report: Report) -> Deck:
    """The deck in a parsed file. It is tidied, unless it is marked as exact."""
    if data.get("type") == "record":
        report.stop("this is a saved game: its deck is cardrules.loads(text).state.deck")
    marks = [key for key, value in _EXACT_MARKS.items() if data.get(key) == value]
    fields = {key: value for key, value in data.items() if key not in marks}
    reader = _Reader(lang, exact=bool(marks))
    try:
        deck = reader.deck(fields)
    except DeckError as error:
        lines = (f"{report.source or 'the data'}: {line}" for line in str(error).split("\n"))
        raise DeckError("\n".join(lines)) from None
    used = _language_to_use(lang, list(reader.languages), report)
    return deck if used == lang else deck_from_native(fields, used, exact=reader.exact)


def deck_from_native(data: Any, lang: str | None = None, *, exact: bool = True) -> Deck:
    return _Reader(lang, exact).deck(data)


@attrs.define
class _Reader:
    """Builds a deck in one language, and notes the languages that it meets.

    People edit these files, so unless one is `exact`, stray spaces and letter case are forgiven.
    Only the shape is checked here: `Deck`, `Card` and `Stat` check the rest.
    """

    lang: str | None
    exact: bool
    languages: dict[str, None] = attrs.Factory(dict)
    stat_keys: dict[str, str] = attrs.Factory(dict)  # by themselves, and by their folded forms
    report: Report = attrs.Factory(Report)

    def deck(self, data: Any) -> Deck:
        version = self.table(data, "the deck", _tidy_field).get("format")
        if type(version) is not int or version not in FORMATS:
            raise DeckError(
                f"its format is {quote(version)}, and this version of cardrules reads 1 and 2: "
                f"start it with 'format = 1', or if it is another program's, save the cards as CSV"
            )
        deck = self.fields(data, "the deck", _DECK_FIELDS)
        stats = self.each(self.stat, deck.get("stats"), "stats", "key", tidy)
        keys = sorted(stat.key for stat in stats)
        self.stat_keys = {fold(key): key for key in keys} | {key: key for key in keys}
        cards = self.each(self.card, deck.get("cards"), "cards", "code", tidy_code)
        if version < _format_for(stats):
            self.report.fault("format 1 has no ranks: start it with 'format = 2'")
        self.report.raise_faults()
        return Deck(
            self.text(deck.get("name")),
            cards,
            stats,
            family_names=self.texts(deck.get("families"), "families", tidy_code),
            yellow=deck.get("yellow", 0),
            red=deck.get("red", 0),
            source=self.text(deck.get("source")),
        )

    def stat(self, key: str, data: Any) -> Stat:
        stat = self.fields(data, f"stat {quote(key)}", _STAT_FIELDS)
        name, unit = self.text(stat.get("name")), self.text(stat.get("unit", ""))
        better = self.tidied(stat.get("better", "high"), fold)
        ranks = checks.sequence(stat.get("ranks", ()), f"stat {quote(key)}: ranks", DeckError)
        return Stat(key, name, unit, better, ranks=map(self.text, ranks))

    def card(self, code: str, data: Any) -> Card:
        what = f"card {quote(code)}"
        card = self.fields(data, what, _CARD_FIELDS)
        return Card(
            code,
            self.text(card.get("name")),
            self.table(card.get("values"), f"{what}: values", self.stat_key),
            super_trump=card.get("super_trump", False),
            image=self.text(card.get("image")),
            info=self.texts(card.get("info"), f"{what}: info", tidy),
        )

    def stat_key(self, typed: str) -> str:
        return self.stat_keys.get(typed) or self.stat_keys.get(fold(typed), typed)

    def each(
        self, build: Callable[[str, Any], T], data: Any, what: str, field: str, tidy_key: Tidy
    ) -> list[T]:
        """Build the stats or the cards, from a table by key or a list, and note every fault."""
        built = []
        for key, entry in self.entries(data, what, field, tidy_key):
            try:
                built.append(build(key, entry))
            except DeckError as error:
                self.report.fault(str(error))
        return built

    def entries(self, data: Any, what: str, field: str, tidy_key: Tidy) -> Iterator[Any]:
        """Each key with its table. They come one at a time, since each may be a copy."""
        if isinstance(data, Sized):  # first, since a deck has room for every stat on every card
            self.report.limit(len(data), what)
        if not isinstance(data, list):
            yield from self.table(data, what, tidy_key).items()
            return
        for index, item in enumerate(data):
            entry = self.table(item, f"{what}[{index}]", _tidy_field)
            key = checks.text(entry.pop(field, None), f"{what}[{index}].{field}")
            yield self.tidied(key, tidy_key), entry

    def fields(self, data: Any, what: str, known: tuple[str, ...]) -> dict[str, Any]:
        """A table that has no field but these."""
        table = self.table(data, what, _tidy_field)
        for key in table:
            if key not in known:
                raise DeckError(f"{what} has no field {quote(key)}: use {listing(known)}")
        return table

    def table(self, data: Any, what: str, tidy_key: Tidy) -> dict[str, Any]:
        table = {}
        for typed, value in checks.mapping(data, what).items():
            if (key := self.tidied(typed, tidy_key)) in table:
                raise DeckError(f"{quote(key)} is there twice, spelt in two ways: remove one")
            table[key] = value
        return table

    def texts(self, data: Any, what: str, tidy_key: Tidy) -> dict[str, str]:
        return {key: self.text(text) for key, text in self.table(data, what, tidy_key).items()}

    def text(self, text: Any) -> Any:
        """A plain string, or one language from a table of them."""
        if isinstance(text, dict) and text:
            table = self.table(text, "a text", _tidy_language)
            self.languages |= dict.fromkeys(table)
            text = in_language(table, self.lang)
        return self.tidied(text, tidy)

    def tidied(self, text: Any, how: Tidy) -> Any:
        return how(text) if isinstance(text, str) and not self.exact else text


def _tidy_field(name: str) -> str:
    return "_".join(name.lower().split())


def _tidy_language(tag: str) -> str:
    language, dash, region = tag.strip().partition("-")
    return language.lower() + dash + region


def _language_to_use(lang: str | None, offered: list[str], report: Report) -> str | None:
    """The language to take a deck's names in. Only one that a user has loaded may be lacking."""
    if lang is None or not offered or lang in offered:
        return lang
    lack = f"the deck has no names in {quote(lang)}"
    if lang not in BORROWS_FROM:
        report.stop(f"{lack}: lang can be {listing(offered)}")
    used = next(code for code in (BORROWS_FROM[lang], "en", *offered) if code in offered)
    if used != lang.partition("-")[0]:  # "pt-PT" expects the names of "pt"
        report.warn(f"{lack}, so those in {quote(used)} are used")
    return used


# --- The built-in decks

_FOLDER: Final = resources.files("cardrules.decks") / "builtin"


def deck_names() -> tuple[str, ...]:
    """The names of the built-in decks, in alphabetical order."""
    return toml_names(_FOLDER)


def built_in_deck(name: str, lang: str | None, report: Report) -> Deck:
    offered = sorted(["en", *toml_names(_FOLDER / "names")])
    return _built_in(name, _language_to_use(lang, offered, report) or "en")


@cache  # holds no more than each deck in each language
def _built_in(name: str, lang: str) -> Deck:
    deck = tomllib.loads((_FOLDER / f"{name}.toml").read_text("utf-8"))
    if lang != "en":
        names = tomllib.loads((_FOLDER / "names" / f"{lang}.toml").read_text("utf-8"))[name]
        deck.update(name=names["name"], source=names["source"], families=names["families"])
        for key, text in names["stats"].items():
            deck["stats"][key]["name"] = text
        for key, text in names.get("units", {}).items():
            deck["stats"][key]["unit"] = text
        for code, text in names.get("cards", {}).items():
            deck["cards"][code]["name"] = text
    return deck_from_native(deck)


def toml_names(folder: Any) -> tuple[str, ...]:
    """The TOML files in one of the package's folders, without their suffix."""
    files = (file.name for file in folder.iterdir())
    return tuple(sorted(name.removesuffix(".toml") for name in files if name.endswith(".toml")))
