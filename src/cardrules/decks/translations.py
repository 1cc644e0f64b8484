"""The names of a deck in another language."""

import tomllib
from functools import cache
from importlib import resources
from typing import Any, Final

from cardrules.core.checks import listing, quote
from cardrules.core.errors import DeckError
from cardrules.decks.report import Report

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
