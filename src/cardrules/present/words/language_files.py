"""Loading a user's language file, and holding each of its messages to the English one."""

import os
import re
import tomllib
import warnings
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import Any, Final

from cardrules.core import checks
from cardrules.core.errors import CardRulesError
from cardrules.core.text import clean_text
from cardrules.present.words.language import (
    Language,
    add_language,
    built_in,
    built_in_codes,
    fields_in,
)
from cardrules.present.words.plurals import Plurals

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
