"""The languages, one file each in `locales/`, and how each writes numbers and lists."""

import tomllib
from collections.abc import Iterable
from decimal import Decimal
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Final, SupportsFloat

from cardrules.core import checks
from cardrules.core.card import Stat, _number
from cardrules.core.errors import CardRulesError
from cardrules.core.text import clean_text

_LOCALES: Final = files("cardrules.present.words") / "locales"
_RAISED: Final = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
UNSPACED_UNITS: Final = ("%", "°")


class Language:
    """The messages of one language."""

    def __init__(self, code: str) -> None:
        self.code = code
        self._tables = tomllib.loads((_LOCALES / f"{code}.toml").read_text(encoding="utf-8"))

    def say(self, key: str, count: int | None = None, /, **fields: object) -> str:
        """The message `table.name`, in the form for `count`, with its fields filled in."""
        table, name = key.split(".")
        message: str | dict[str, str] = self._tables[table][name]
        if isinstance(message, dict):
            message = message["one" if count == 1 else "other"]
        return message.format(count=count, **fields)

    def fields(self, key: str) -> set[str] | None:
        """The fields that a message has in any of its forms, or `None` if there is no message."""
        table, _, name = key.partition(".")
        message = self._tables.get(table, {}).get(name)
        if message is None:
            return None
        forms = message.values() if isinstance(message, dict) else [message]
        return {field for form in forms for _, field, _, _ in Formatter().parse(form) if field}

    def listing(self, items: Iterable[str]) -> str:
        """`"Ann, Bob and Cleo"`."""
        *most, last = list(items) or [""]
        return self.say("words.and", most=", ".join(most), last=last) if most else last

    def number(self, value: float | None) -> str:
        """A card's value, without its unit."""
        if value is None:
            return self.say("numbers.missing")
        # Fifteen digits are all that a float is sure to keep. More would show 0.1 + 0.2's error.
        exact = Decimal(f"{value or 0:.15g}")
        power = ""
        if not -7 < exact.adjusted() < 15:
            digits, _, exponent = f"{exact:e}".partition("e")
            exact, power = Decimal(digits), f" × 10{str(int(exponent)).translate(_RAISED)}"
        # Four digits are not grouped, since they may be a year.
        written = format(exact, ",f" if exact.adjusted() > 3 else "f")
        marks = {",": self.say("numbers.thousands"), ".": self.say("numbers.decimal")}
        return written.translate(str.maketrans(marks)) + power

    def value(self, value: float | None, stat: Stat) -> str:
        """A card's value with its unit."""
        figure, unit = self.figure(value, stat), stat.unit
        if value is None or not unit:
            return figure
        return figure + ("" if unit in UNSPACED_UNITS else " ") + clean_text(unit)

    def figure(self, value: float | None, stat: Stat) -> str:
        """What a card shows before the unit: the word for a rank, or else the number."""
        if value is not None and 1 <= value <= len(stat.ranks) and value == int(value):
            return clean_text(stat.ranks[int(value) - 1])
        return self.number(value)


@cache
def languages() -> tuple[str, ...]:
    """The codes that `lang` takes, in alphabetical order: `("el", "en")`."""
    names = [file.name for file in _LOCALES.iterdir()]
    return tuple(sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml")))


_read: Final = cache(Language)  # holds no more than there are files


def language(lang: str) -> Language:
    return _read(checks.one_of(lang, "lang", languages(), CardRulesError))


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
        key: A table and a name in it, such as `"words.cards"`. The keys in `words` are stable.
        count: It chooses between the singular and the plural, and fills `{count}`.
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
