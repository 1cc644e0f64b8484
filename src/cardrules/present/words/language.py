"""The languages, from `locales/` or from a user, and how each writes numbers and lists."""

import tomllib
from collections.abc import Iterable
from decimal import Decimal
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Any, Final, SupportsFloat

from cardrules.core import checks
from cardrules.core.card import Stat, _number
from cardrules.core.errors import CardRulesError
from cardrules.core.text import clean_text
from cardrules.decks.translations import BORROWS_FROM
from cardrules.present.words.plurals import Plurals

_LOCALES: Final = files("cardrules.present.words") / "locales"
_RAISED: Final = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Language:
    """The messages of one language. What its file lacks comes from its base."""

    def __init__(self, tables: dict[str, Any], base: "Language | None" = None) -> None:
        self.code: str = tables["language"]["code"]
        self.tables, self._base = tables, base
        self.plurals: Plurals = (
            Plurals(tables["plurals"]) if "plurals" in tables else self.base.plurals
        )

    @property
    def base(self) -> "Language":
        return self._base or built_in("en")

    def say(self, key: str, count: int | None = None, /, **fields: object) -> str:
        """The message `table.name`, in the form for `count`, with its fields filled in."""
        message, owner = self._find(key)
        if message is None:
            raise KeyError(key)
        if isinstance(message, dict):
            message = message[owner.plurals.form(count)]
        return message.format(count=count, **fields)

    def fields(self, key: str) -> set[str] | None:
        """The fields that a message has in any of its forms, or `None` if there is no message."""
        message, _ = self._find(key)
        if message is None:
            return None
        forms = message.values() if isinstance(message, dict) else [message]
        return {field for form in forms for field in fields_in(form)}

    def _find(self, key: str) -> "tuple[str | dict[str, str] | None, Language]":
        """A message, and the language that has it, whose plural rule it follows."""
        table, _, name = key.partition(".")
        message = self.tables.get(table, {}).get(name)
        if message is None and self is not self.base:
            return self.base._find(key)
        return message, self

    def listing(self, items: Iterable[str]) -> str:
        """`"Ann, Bob and Cleo"`."""
        *most, last = list(items) or [""]
        return self.say("words.and", most=", ".join(most), last=last) if most else last

    def number(self, value: float | None) -> str:
        """A card's value, without its unit."""
        if value is None:
            return clean_text(self.say("numbers.missing"))
        # Fifteen digits are all that a float is sure to keep. More would show 0.1 + 0.2's error.
        exact = Decimal(f"{value or 0:.15g}")
        power = ""
        if not -7 < exact.adjusted() < 15:
            digits, _, exponent = f"{exact:e}".partition("e")
            exact, power = Decimal(digits), f" × 10{str(int(exponent)).translate(_RAISED)}"
        # Four digits are not grouped, since they may be a year.
        written = format(exact, ",f" if exact.adjusted() > 3 else "f")
        marks = {",": self.say("numbers.thousands"), ".": self.say("numbers.decimal")}
        return clean_text(written.translate(str.maketrans(marks))) + power

    def value(self, value: float | None, stat: Stat) -> str:
        """A card's value with its unit."""
        figure, unit = self.figure(value, stat), stat.unit
        if value is None or not unit:
            return figure
        return figure + clean_text(self.space_before(unit) + unit)

    def space_before(self, unit: str) -> str:
        """What stands between a number and its unit."""
        if unit == "%":
            return self.say("numbers.before_percent")
        return "" if unit in ("", "°") else " "

    def figure(self, value: float | None, stat: Stat) -> str:
        """What a card shows before the unit: the word for a rank, or else the number."""
        if value is not None and 1 <= value <= len(stat.ranks) and value == int(value):
            return clean_text(stat.ranks[int(value) - 1])
        return self.number(value)


def fields_in(text: str) -> set[str]:
    return {field for _, field, _, _ in Formatter().parse(text) if field}


@cache
def built_in_codes() -> tuple[str, ...]:
    names = [file.name for file in _LOCALES.iterdir()]
    return tuple(sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml")))


@cache
def built_in(code: str) -> Language:
    """A language as the library has it. The tests check its file, so that loading it need not."""
    return Language(tomllib.loads((_LOCALES / f"{code}.toml").read_text(encoding="utf-8")))


_loaded: Final[dict[str, Language]] = {}


def add_language(words: Language) -> None:
    _loaded[words.code] = words
    BORROWS_FROM[words.code] = words.base.code


def languages() -> tuple[str, ...]:
    """The codes that `lang` takes, in alphabetical order.

    They are `de`, `el`, `en`, `es`, `fr`, `nl` and `pt`, and those that
    [`load_language`][cardrules.present.load_language] has added. For a menu,
    `phrase("language.name", lang=code)` is each one's name for itself.
    """
    return tuple(sorted({*built_in_codes(), *_loaded})) if _loaded else built_in_codes()


def language(lang: str) -> Language:
    code = checks.one_of(lang, "lang", languages(), CardRulesError)
    return _loaded.get(code) or built_in(code)


def format_value(value: SupportsFloat | None, stat: Stat, *, lang: str = "en") -> str:
    """One value with its unit, as a card shows it: `"12.5 s"`, or in Greek `"12,5 s"`.

    In a stat that has `ranks`, it is the rank's word.

    Args:
        value: Such as `card.values[stat.key]`. `None` is written as a dash, with no unit.
        stat: The stat that has the unit: one of `deck.stats`, or `deck.stat(key)`.
        lang: One of [`languages()`][cardrules.present.languages].

    Raises:
        CardRulesError: The value is no finite number, or the stat or the language is not one.
    """
    if not isinstance(stat, Stat):
        raise CardRulesError(f"stat must be a Stat, not {checks.quote(stat)}: use deck.stat(key)")
    return language(lang).value(_number(value, "the value", stat.key), stat)


def phrase(key: str, count: int | None = None, /, *, lang: str = "en", **fields: object) -> str:
    """One message from a language's file, for the labels of a front end.

    Args:
        key: A table and a name in it, such as `"words.cards"`. The keys in `words` are stable,
            and so is `"language.name"`.
        count: It chooses the singular or a plural form, and fills `{count}`.
        lang: One of [`languages()`][cardrules.present.languages].
        **fields: What the message's other fields are filled with.

    Returns:
        One line of plain text, cleaned by [`clean_text`][cardrules.present.clean_text].

    Raises:
        CardRulesError: There is no such message or language, or a field is missing.
    """
    words = language(lang)
    needed = words.fields(checks.text(key, "key", error=CardRulesError))
    if needed is None:
        raise CardRulesError(f"there is no message {checks.quote(key)}: en.toml lists them all")
    if count is not None:
        needed -= {"count"}
        count = checks.integer(count, "count", 0, error=CardRulesError)
    if "count" in fields:
        raise CardRulesError("give the count after the key, as in phrase('words.cards', 2)")
    if missing := sorted(needed - fields.keys()):
        raise CardRulesError(f"the message {key!r} needs a value for {checks.listing(missing)}")
    return clean_text(words.say(key, count, **fields))
