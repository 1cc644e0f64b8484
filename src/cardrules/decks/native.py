"""The library's own deck format, as the plain data that TOML and JSON hold."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from cardrules.core import checks
from cardrules.core.card import Card, Stat
from cardrules.core.deck import Deck
from cardrules.core.errors import DeckError
from cardrules.decks.report import Report
from cardrules.decks.translations import language_to_use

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
