"""The languages, from `locales/` or from a user's file: their messages, numbers and plurals."""

from __future__ import annotations

import os
import re
import tomllib
import warnings
from collections.abc import Mapping
from decimal import Decimal
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from typing import Any, Final, SupportsFloat

from cardrules.core import checks
from cardrules.core.deck import Stat, _number
from cardrules.core.errors import CardRulesError
from cardrules.core.text import clean_text
from cardrules.decks.native import BORROWS_FROM, toml_names
from cardrules.decks.parsing import parse_toml

Tables = dict[str, Any]  # a language file, as `tomllib` reads it
Message = str | dict[str, str]  # one text, or a text for each plural form

_LOCALES: Final = files("cardrules.present.words") / "locales"
BUILT_IN_CODES: Final = toml_names(_LOCALES)
_RAISED: Final = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")

# A unit of money, such as `€`, `R$`, `$ million`, `Mio. €` or `£/kg`.
_SIGN: Final = r"(?:[A-Z]{0,2}\$|[£¥฿֏₠-₿])"
_SCALE: Final = r"(?i:[kmb]|[bmt]n|ml?[nd]|mrd|mio|tsd|(?:thousand|mil|bil|tril|εκ|δισ|χιλ)\w*)\.?"
_MONEY: Final = re.compile(
    rf"(?:(?P<early>{_SCALE}) ?)?(?P<sign>{_SIGN})(?: ?(?P<late>{_SCALE}))?(?P<rest>[ /].*)?"
)
_CURRENCY_CODES: Final = ("USD", "EUR", "GBP", "CHF")
_SIGN_AND_SPACE_FIRST: Final = ("nl", "nl-BE", "pt", "pt-BR")

_loaded: Final[dict[str, Language]] = {}


def languages() -> tuple[str, ...]:
    """The codes that `lang` takes, in alphabetical order.

    They are `de`, `el`, `en`, `es`, `fr`, `nl` and `pt`, and those that
    [`load_language`][cardrules.present.load_language] has added. For a menu,
    `phrase("language.name", lang=code)` is each one's name for itself.
    """
    return tuple(sorted({*BUILT_IN_CODES, *_loaded}))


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
    if key not in words.messages:
        raise CardRulesError(f"there is no message {checks.quote(key)}: en.toml lists them all")
    if "count" in fields:
        raise CardRulesError("give the count after the key, as in phrase('words.cards', 2)")
    if count is not None:
        fields["count"] = count = checks.integer(count, "count", 0, error=CardRulesError)
    text = words.text(key, count)
    for name, value in fields.items():
        if isinstance(value, str) and value.endswith("."):  # as "Max Jr." or a Greek unit does
            text = text.replace(f"{{{name}}}.", f"{{{name}}}")
    try:
        return clean_text(text.format_map(fields))
    except KeyError as field:
        raise CardRulesError(f"the message {key!r} needs a value for {field}") from None


def format_value(value: SupportsFloat | None, stat: Stat, *, lang: str = "en") -> str:
    """One value with its unit, as a card shows it: `"12.5 s"`, or in Greek `"12,5 s"`.

    Money is written as the language writes it: `"$12.50"`, or in German `"12,50 $"`. In a stat
    that has `ranks`, it is the rank's word.

    Args:
        value: Such as `card.values[stat.key]`. `None` is written as a dash, with no unit.
        stat: The stat that has the unit: one of `deck.stats`, or `deck.stat(key)`.
        lang: One of [`languages()`][cardrules.present.languages].

    Raises:
        CardRulesError: The value is no finite number, or the stat or the language is not one.
    """
    if not isinstance(stat, Stat):
        raise CardRulesError(f"stat must be a Stat, not {checks.quote(stat)}: use deck.stat(key)")
    return "".join(worded(_number(value, "the value", stat.key), stat, lang))


def worded(value: float | None, stat: Stat, lang: str) -> tuple[str, str, str]:
    """A value's figure, between what stands before and after it: `"$", "2.5", " million"`."""
    if value is None:
        return "", phrase("numbers.missing", lang=lang), ""
    unit = clean_text(stat.unit)
    spaces = {"": "", "°": "", "%": phrase("numbers.before_percent", lang=lang)}
    after = spaces.get(unit, " ") + unit
    if value in range(1, len(stat.ranks) + 1):
        return "", clean_text(stat.ranks[int(value) - 1]), after
    if not (money := _MONEY.fullmatch(unit)):
        return "", _figure(value, lang, cents=unit in _CURRENCY_CODES), after
    sign, scale, rest = money["sign"], money["early"] or money["late"] or "", money["rest"] or ""
    # Languages with a decimal point put the sign first. Of those with a comma, only a few do.
    if phrase("numbers.decimal", lang=lang) == "." or lang in _SIGN_AND_SPACE_FIRST:
        before = "-" * (value < 0) + sign + " " * (lang in _SIGN_AND_SPACE_FIRST)
        gap = " " * (len(scale) > 2)  # $2.5m, and $2.5 million
        return before, _figure(abs(value), lang, cents=not scale), gap + scale + rest
    return "", _figure(value, lang, cents=not scale), f"{scale and ' '}{scale} {sign}{rest}"


def _figure(value: float, lang: str, cents: bool) -> str:
    marks = {",": phrase("numbers.thousands", lang=lang), ".": phrase("numbers.decimal", lang=lang)}
    # Fifteen digits are all that a float is sure to keep. More would show 0.1 + 0.2's error.
    exact, power = Decimal(f"{value or 0:.15g}"), ""
    if not -7 < exact.adjusted() < 15:
        digits, _, exponent = f"{exact:e}".partition("e")
        exact, power = Decimal(digits), f" × 10{str(int(exponent)).translate(_RAISED)}"
    # Four digits are not grouped, since they may be a year. An amount of money is no year.
    written = format(exact, ",f" if exact.adjusted() > 3 or cents else "f")
    if cents and not power and written[-2:-1] == ".":
        written += "0"
    return written.translate(str.maketrans(marks)) + power


def language(lang: str) -> Language:
    code = checks.one_of(lang, "lang", languages(), CardRulesError)
    return _loaded.get(code) or built_in(code)


def add_language(words: Language) -> None:
    _loaded[words.code] = words
    BORROWS_FROM[words.code] = words.base.code


@cache
def built_in(code: str) -> Language:
    """A language as the library has it. The tests check its file, so that loading it need not."""
    tables = tomllib.loads((_LOCALES / f"{code}.toml").read_text(encoding="utf-8"))
    return Language(tables, None if code == "en" else built_in("en"))


class Language:
    """The messages of one language. What its file lacks comes from its base."""

    def __init__(self, tables: Tables, base: Language | None) -> None:
        self.code: str = tables["language"]["code"]
        self.tables, self.base = tables, base or self
        self.plurals: Plurals = (
            Plurals(tables["plurals"]) if "plurals" in tables else self.base.plurals
        )
        # A borrowed message keeps the plural rule of the language that it was written in.
        own = {key: (message, self.plurals) for key, message in _messages(tables).items()}
        self.messages: dict[str, tuple[Message, Plurals]] = base.messages | own if base else own

    def text(self, key: str, count: int | None = None) -> str:
        """A message in the form for a count, with its fields still to be filled in."""
        message, plurals = self.messages[key]
        return message if isinstance(message, str) else message[plurals.form(count)]


def _messages(tables: Tables) -> dict[str, Any]:
    """Each message by its whole key, such as `"round.won"`."""
    messages = {}
    for name, table in tables.items():
        if not isinstance(table, dict):
            messages[name] = table
        elif name != "plurals":
            messages |= {f"{name}.{key}": message for key, message in table.items()}
    return messages


# --- Plurals

_FORMS: Final = ("zero", "one", "two", "few", "many", "other")  # as the Unicode CLDR names them
_PATTERN: Final = re.compile(r"(\*?)([0-9]{1,3})(?:-([0-9]{1,3}))?")


class Plurals:
    """Which form of a message a count takes, by the patterns in a file's `[plurals]`.

    Polish has `one = "1"`, `few = "*2-4"` and `other = "*12-14"`, where a star means "ends in". The
    count 1 is named outright, so it takes `one`. 22 ends in 2, so it takes `few`. 112 ends in 2 and
    in 12, and the longer ending wins, so it takes `other`. So does 5, which fits no pattern.
    """

    def __init__(self, table: Mapping[str, object]) -> None:
        table = checks.mapping(table, "[plurals]", CardRulesError)
        self.forms = tuple(form for form in _FORMS if form in table or form == "other")
        self._form_of: dict[str, str] = {}
        for form, patterns in table.items():
            checks.one_of(form, "a key in [plurals]", _FORMS, CardRulesError)
            for pattern in checks.text(patterns, f"plurals.{form}", error=CardRulesError).split():
                for counts in _spelt_out(pattern):
                    if (first := self._form_of.setdefault(counts, form)) != form:
                        raise CardRulesError(f"[plurals]: {counts} is in both {first} and {form}")

    def form(self, count: int | None) -> str:
        if count is None:
            return "other"
        exact = str(min(count, 1000))  # no pattern has four digits
        endings = (f"*{count % 10**digits:0{digits}}" for digits in (3, 2, 1))
        fitting = (self._form_of[key] for key in (exact, *endings) if key in self._form_of)
        return next(fitting, "other")


def _spelt_out(pattern: str) -> list[str]:
    """`"*08-10"` as `["*08", "*09", "*10"]`."""
    if found := _PATTERN.fullmatch(pattern):
        star, first, last = found[1], found[2], found[3] or found[2]
        if int(first) <= int(last) and (not star or len(first) == len(last)):
            digits = len(first) if star else 1
            return [f"{star}{count:0{digits}}" for count in range(int(first), int(last) + 1)]
    raise CardRulesError(
        f"[plurals]: {checks.quote(pattern)} is not a count such as 1, a range such as 2-4, "
        f"or an ending such as *1 or *03-10. Put spaces between them"
    )


# --- A user's language file

_CODE: Final = re.compile(r"[a-z]{2,8}(-[A-Za-z0-9]{1,8}){0,3}")
_BRACES: Final = re.compile(r"\{\{|\}\}|\{[^{}]*\}|[{}]")
_MAY_BE_BLANK: Final = ("numbers.thousands", "numbers.before_percent", "typed.fillers")
_MOST_BYTES: Final = 1_000_000
_MOST_SUGGESTIONS: Final = 20  # each takes a search through every key


def load_language(path: str | os.PathLike[str]) -> str:
    """Load a language file of your own, and make its language one that `lang` takes.

    It lasts until the program ends. Loading a file with the same code again takes the new text.
    A message that this release cannot use is left out with a warning, so a file that was written
    for another release still loads. [Languages](../languages.md) describes the file.

    Args:
        path: A TOML file in UTF-8, laid out like the library's `en.toml`.

    Returns:
        The code that the file gives its language, for `lang=`.

    Raises:
        CardRulesError: The file cannot be read, or its `[language]`, its `[plurals]` or its marks
            for numbers make no sense. No language is changed.

    Warns:
        UserWarning: Some messages are left out or missing, or the file replaces English.
    """
    shown = clean_text(os.fsdecode(path))
    try:
        tables = _read(path)
        base = _base(tables.get("language"))
        usable, faults = _sorted_out(tables, Language(tables, base).plurals)
        loaded = Language(usable, base)
        if "name" not in usable["language"] and loaded.code not in BUILT_IN_CODES:
            raise CardRulesError('[language] needs its own name, such as name = "Polski"')
        if loaded.text("numbers.decimal") == loaded.text("numbers.thousands"):
            raise CardRulesError("numbers.decimal and numbers.thousands must differ: set them both")
    except CardRulesError as error:
        raise CardRulesError(f"{shown}: {error}") from None
    if faults:
        warnings.warn("\n".join(f"{shown}: left out: {fault}" for fault in faults), stacklevel=2)
    if "based_on" not in usable["language"]:
        if loaded.code == "en":
            advice = "for another language, change the code"
            warnings.warn(f"{shown}: it replaces the built-in English: {advice}", stacklevel=2)
        if missing := _lacking(usable):
            warnings.warn(f"{shown}: English is used for {', '.join(missing)}", stacklevel=2)
    add_language(loaded)
    return loaded.code


def _read(path: str | os.PathLike[str]) -> Tables:
    try:
        with open(path, "rb") as file:
            content = file.read(_MOST_BYTES + 1)
        if len(content) > _MOST_BYTES:
            raise ValueError("it is over 1 MB, which is too large")
        return parse_toml(content.decode("utf-8-sig"))
    except OSError as error:
        raise CardRulesError(f"it cannot be read: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise CardRulesError(f"line {line} is not UTF-8: save the file as UTF-8") from None
    except ValueError as error:
        raise CardRulesError(f"it cannot be read as TOML: {clean_text(str(error))}") from None


def _base(about: object) -> Language:
    """Check the table `[language]`, and give the language that supplies what the file lacks."""
    about = about if isinstance(about, dict) else {}
    code, base = about.get("code"), about.get("based_on", "en")
    if not isinstance(code, str) or not _CODE.fullmatch(code):
        given = "" if code is None else f", not {checks.quote(code)}"
        raise CardRulesError(f'[language] needs a code, such as code = "pl" or "pt-PT"{given}')
    if code in BUILT_IN_CODES and code != base:
        raise CardRulesError(
            f'{code!r} is built in. To correct it, put based_on = "{code}" under [language]. '
            f"For another language, change the code"
        )
    return built_in(checks.one_of(base, "language.based_on", BUILT_IN_CODES, CardRulesError))


def _lacking(tables: Tables) -> list[str]:
    """The tables and the messages that English has, and a file has not."""
    missing = []
    for name, english in built_in("en").tables.items():
        if name not in tables:
            missing.append(f"[{name}]")
        elif name != "plurals":
            missing += [f"{name}.{key}" for key in english if key not in tables[name]]
    return missing


def _sorted_out(tables: Tables, plurals: Plurals) -> tuple[Tables, list[str]]:
    """The tables with only the messages that can be used, and what is wrong with the others."""
    english = _messages(built_in("en").tables) | {"language.based_on": "en"}
    usable: Tables = {"plurals": tables["plurals"]} if "plurals" in tables else {}
    messages, faults = _messages(tables), []
    for key, original in english.items():
        if key in messages and (fault := _fault(key, messages[key], original, plurals)):
            faults.append(fault)
        elif key in messages:
            table, _, name = key.partition(".")
            usable.setdefault(table, {})[name] = messages[key]
    unknown = [key for key in messages if key not in english]
    for key in unknown[:_MOST_SUGGESTIONS]:
        close = get_close_matches(key[:100].lower(), english, 1, 0.5)
        suggestion = f". Did you mean {close[0]!r}?" if close else ""
        faults.append(f"there is no message {checks.quote(key)}{suggestion}")
    if more := unknown[_MOST_SUGGESTIONS:]:
        faults.append(f"{len(more)} more")
    return usable, faults


def _fault(key: str, message: object, english: Message, plurals: Plurals) -> str | None:
    """Why a message cannot stand in for the English one, or `None` if it can."""
    if isinstance(english, str):
        needed = allowed = _fields(english)
    else:
        each = [_fields(text) for text in english.values()]
        needed, allowed = set.intersection(*each), {"{count}"}.union(*each)
    if not isinstance(message, dict) or "{count}" not in allowed:
        return _fault_of_text(key, message, needed, allowed)
    if set(message) != set(plurals.forms):
        return f"{key} must have the forms that [plurals] asks for: {checks.listing(plurals.forms)}"
    for form, text in message.items():
        may_omit = set() if form == "other" else {"{count}"}  # as in "a card"
        if fault := _fault_of_text(f"{key}.{form}", text, needed - may_omit, allowed):
            return fault
    return None


def _fault_of_text(key: str, text: object, needed: set[str], allowed: set[str]) -> str | None:
    if not isinstance(text, str):
        return f"{key} must be one text in quotes, not {checks.quote(text)}"
    if not text.strip() and key not in _MAY_BE_BLANK:
        return f"{key} is blank: translate it, or delete its line"
    if unknown := _fields(text) - allowed:
        takes = ", ".join(sorted(allowed)) or "no fields"
        return f"{key} cannot have {checks.quote(min(unknown))}: it takes {takes}"
    if missing := needed - _fields(text):
        return f"{key} must have {', '.join(sorted(missing))}"
    if key == "cards.indices" and len(text.split()) != 4:
        return f"{key} must be four words: for the jack, the queen, the king and the ace"
    return None


def _fields(text: str) -> set[str]:
    """Each field with its braces, and any stray brace. A doubled brace is neither."""
    return set(_BRACES.findall(text)) - {"{{", "}}"}
