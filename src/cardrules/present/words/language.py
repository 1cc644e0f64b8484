"""The languages, from `locales/` or from a user, and how each writes numbers and lists."""

import os
import re
import tomllib
import warnings
from collections.abc import Collection, Iterable, Iterator, Mapping
from decimal import Decimal
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Any, Final, SupportsFloat

from cardrules.core import checks
from cardrules.core.deck import Stat, _number
from cardrules.core.errors import CardRulesError
from cardrules.core.text import clean_text
from cardrules.decks.native import BORROWS_FROM

# --- Which form of a message a count takes, by the patterns in a language file's `[plurals]`.
# Polish has `one = "1"`, `few = "*2-4"` and `other = "*12-14"`, where a star means "ends in". The
# count 1 is named outright, so it takes `one`. 22 ends in 2, so it takes `few`. 112 ends in 2 and
# in 12. The longer ending wins, so it takes `other`. 5 fits no pattern, so it takes `other` too.

_FORMS: Final = ("zero", "one", "two", "few", "many", "other")  # as the Unicode CLDR names them
_PATTERN: Final = re.compile(r"(\*?)([0-9]{1,3})(?:-([0-9]{1,3}))?")


class Plurals:
    """The plural rule of one language."""

    def __init__(self, table: Mapping[str, object]) -> None:
        self.forms = tuple(form for form in _FORMS if form in table or form == "other")
        self._form_of: dict[str, str] = {}
        for form, patterns in table.items():
            checks.one_of(form, "a form's name", _FORMS, CardRulesError)
            for pattern in checks.text(patterns, form, error=CardRulesError).split():
                for counts in _spelt_out(pattern):
                    if (first := self._form_of.setdefault(counts, form)) != form:
                        raise CardRulesError(f"{counts} is in both {first} and {form}")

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
        f"{checks.quote(pattern)} is not a count such as 1, a range such as 2-4, "
        f"or an ending such as *1 or *03-10. Put spaces between them"
    )


# --- The languages, from `locales/` or from a user, and how each writes numbers and lists.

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


# --- Loading a user's language file, and holding each of its messages to the English one.

_CODE: Final = re.compile(r"[a-z]{2,8}(-[A-Za-z0-9]{1,8}){0,3}")
_FIELD: Final = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")
_MAY_BE_BLANK: Final = ("numbers.thousands", "numbers.before_percent", "typed.fillers")
_MOST_BYTES: Final = 1_000_000
_MOST_FAULTS: Final = 20

Tables = dict[str, Any]


def load_language(path: str | os.PathLike[str]) -> str:
    """Check a language file of your own, and make its language one that `lang` takes.

    It lasts until the program ends. Loading a file with the same code again takes the new text.
    [Languages](../languages.md) describes the file.

    Args:
        path: A TOML file in UTF-8, laid out like the library's `en.toml`.

    Returns:
        The code that the file gives its language, for `lang=`.

    Raises:
        CardRulesError: The file cannot be read, or has faults. The message lists them, and no
            language is changed.

    Warns:
        UserWarning: The file lacks some messages, which are then in English.
    """
    if not isinstance(path, str | os.PathLike):
        raise CardRulesError(f"give the path of a language file, not {checks.quote(path)}")
    shown = clean_text(os.fsdecode(path))
    try:
        tables = _read(path)
        check(tables)
        _check_that_it_means_to_replace(tables["language"])
    except CardRulesError as error:
        lines = str(error).split("\n")
        raise CardRulesError("\n".join(f"{shown}: {line}" for line in lines)) from None
    if "based_on" not in tables["language"] and (missing := lacking(tables)):
        warnings.warn(f"{shown}: English is used for {', '.join(missing)}", stacklevel=2)
    loaded = Language(tables, built_in(tables["language"].get("based_on", "en")))
    add_language(loaded)
    return loaded.code


def _read(path: str | os.PathLike[str]) -> Tables:
    try:
        with open(path, "rb") as file:
            content = file.read(_MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        raise CardRulesError(f"it cannot be read: {getattr(error, 'strerror', error)}") from None
    if len(content) > _MOST_BYTES:
        raise CardRulesError("it is over 1 MB, which is too large for a language file")
    try:
        return tomllib.loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise CardRulesError(f"line {line} is not UTF-8: save the file as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise CardRulesError(f"it is not valid TOML: {clean_text(str(error))}") from None


def _check_that_it_means_to_replace(about: dict[str, str]) -> None:
    code = about["code"]
    if code in built_in_codes() and about.get("based_on") != code:
        raise CardRulesError(
            f'{code!r} is built in. To correct it, put based_on = "{code}" under [language]. '
            f"For another language, change the code"
        )


def lacking(tables: Tables) -> list[str]:
    """The tables and the messages that English has, and a file has not."""
    missing = []
    for name, english in built_in("en").tables.items():
        if name not in tables:
            missing.append(f"[{name}]")
        elif name != "plurals":
            missing += [f"{name}.{key}" for key in english if key not in tables[name]]
    return missing


def check(tables: Tables) -> None:
    """Raise an error with a line for each fault of a file."""
    faults, english = list(_faults_of_names(tables)), built_in("en").tables
    known = {name: it for name, it in tables.items() if name in english and isinstance(it, dict)}
    try:
        faults += _faults_of_messages(known)
    except CardRulesError as error:  # in [language] or [plurals], which the rest depends on
        faults.append(str(error))
    if len(faults) > _MOST_FAULTS:
        faults[_MOST_FAULTS:] = [f"and {len(faults) - _MOST_FAULTS} more"]
    if faults:
        raise CardRulesError("\n".join(faults))


def _faults_of_names(tables: Tables) -> Iterator[str]:
    english = built_in("en").tables
    keys = [f"{name}.{key}" for name in english for key in english[name]] + ["language.based_on"]
    for name, table in tables.items():
        if not isinstance(table, dict) and name in english:
            yield f"{checks.quote(name)} must be a table, with the heading [{name}]"
        elif not isinstance(table, dict):
            yield f"{checks.quote(name)} must be under a table's heading{_suggestion(name, keys)}"
        elif name not in english:
            yield f"there is no table {checks.quote(name)}{_suggestion(name, english)}"
        elif name != "plurals":
            for key in (f"{name}.{key}" for key in table if f"{name}.{key}" not in keys):
                yield f"there is no message {checks.quote(key)}{_suggestion(key, keys)}"


def _suggestion(name: str, known: Collection[str]) -> str:
    """The same key under another heading, or else the name that is spelt most like this one."""
    close = [key for key in known if key.endswith(f".{name.rpartition('.')[2]}")]
    close = get_close_matches(name[:100].lower(), close or known, 1, 0 if close else 0.5)
    return f". Did you mean {close[0]!r}?" if close else ""


def _faults_of_messages(tables: Tables) -> Iterator[str]:
    base = _base(tables.get("language", {}))
    try:
        plurals = Plurals(tables["plurals"]) if "plurals" in tables else base.plurals
    except CardRulesError as error:
        raise CardRulesError(f"[plurals]: {error}") from None
    english = built_in("en").tables
    for name, table in tables.items():
        for key, message in table.items():
            if name != "plurals" and key in english[name]:
                yield from _faults_of_message(f"{name}.{key}", message, english[name][key], plurals)
    numbers = base.tables["numbers"] | tables.get("numbers", {})
    if numbers["decimal"] == numbers["thousands"]:
        yield "numbers.decimal and numbers.thousands must differ: set them both"


def _base(about: dict[str, object]) -> Language:
    """Check the table `[language]`, and give the language that supplies what the file lacks."""
    code = about.get("code")
    if not isinstance(code, str) or not _CODE.fullmatch(code):
        given = "" if code is None else f", not {checks.quote(code)}"
        raise CardRulesError(f'[language] needs a code, such as code = "pl" or "pt-PT"{given}')
    if "name" not in about and code not in built_in_codes():
        raise CardRulesError('[language] needs the language\'s own name, such as name = "Polski"')
    base = about.get("based_on", "en")
    return built_in(checks.one_of(base, "language.based_on", built_in_codes(), CardRulesError))


def _faults_of_message(
    key: str, message: object, english: str | dict[str, str], plurals: Plurals
) -> Iterator[str]:
    in_english = list(map(fields_in, english.values() if isinstance(english, dict) else [english]))
    needed, allowed = set.intersection(*in_english), set.union(*in_english)
    if isinstance(english, dict):
        allowed.add("count")
    if not isinstance(message, dict):
        yield from _faults_of_text(key, message, needed, allowed)
    elif "count" not in allowed:
        yield f"{key} has no count, so it must be one text, without plural forms"
    elif set(message) != set(plurals.forms):
        yield (
            f"{key} has the forms {checks.listing(message) or 'none'}, "
            f"but [plurals] asks for {checks.listing(plurals.forms)}"
        )
    else:
        for form, text in message.items():
            may_omit = set() if form == "other" else {"count"}  # as in "a card"
            yield from _faults_of_text(f"{key}.{form}", text, needed - may_omit, allowed)


def _faults_of_text(key: str, text: object, needed: set[str], allowed: set[str]) -> Iterator[str]:
    if not isinstance(text, str):
        yield f"{key} must be text in quotes, not {checks.quote(text)}"
        return
    if not text.strip() and key not in _MAY_BE_BLANK:
        yield f"{key} is blank: translate it, or leave its line out"
        return
    braces = list(_FIELD.finditer(text))
    fields = {found[1] for found in braces if found[1] is not None}
    if any(found[0] in ("{", "}") for found in braces):
        yield f"{key} has a stray brace: close the field, or write the brace twice to show it"
    elif unknown := sorted(fields - allowed):
        field = checks.quote(f"{{{unknown[0]}}}")
        yield f"{key} cannot have {field}: it takes {_braced(allowed) or 'no fields'}"
    elif needed - fields:
        yield f"{key} must have {_braced(needed - fields)}"
    elif key == "cards.indices" and len(text.split()) != 4:
        yield f"{key} must be four words: for the jack, the queen, the king and the ace"


def _braced(fields: set[str]) -> str:
    return ", ".join(f"{{{field}}}" for field in sorted(fields))
