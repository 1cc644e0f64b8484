"""The flags that several commands share: numbers, and how to read the deck."""

import re
import warnings
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from functools import partial
from typing import Final

import cardrules
from cardrules import CardRulesError, Deck, DeckError, DeckWarning
from cardrules.present import languages

DECK_HELP: Final = f"a deck file, or one of {', '.join(cardrules.deck_names())}"
DECK_OPTIONS: Final = (
    "name", "lower_wins", "columns", "ignore", "super_trump", "yellow", "red", "encoding", "decimal"
)  # fmt: skip

# The library's keyword arguments that its messages give as a cure, and that have a flag.
_ARGUMENT: Final = re.compile(
    r"(?<![\w'\"-])(columns|ignore|encoding|decimal|caller|games|lower_wins|hand_size|max_rounds)"
    r"(?:=(?:\[(.*?)\])?|(?<=_wins)|(?<=_rounds))"
)


class UsageError(CardRulesError):
    """The flags do not make sense."""


def with_flags(message: str) -> str:
    """A message of the library, with our flags in place of its keyword arguments."""

    def flag(found: re.Match[str]) -> str:
        glued = found.string[found.end() : found.end() + 1] not in ("", " ", ".", ",", ":", "\n")
        value = f" {found[2]}" if found[2] else " " * glued
        return f"--{found[1].replace('_', '-')}{value}"

    return _ARGUMENT.sub(flag, message)


def number(least: int) -> Callable[[str], int]:
    """The type of a flag that takes a whole number."""

    def read(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,100}", text) or int(text) < least:
            raise ArgumentTypeError(f"give a whole number from {least} up, not {text[:40]!r}")
        return int(text)

    return read


def commas(text: str) -> list[str]:
    return [item.strip() for item in text.split(",")]


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="write JSON in place of text")


def add_deck_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("reading the deck").add_argument
    add("--lang", help=f"the language: {', '.join(languages())}, or another that the deck has")
    add("--name", help="the deck's name")
    add("--lower-wins", action="append", metavar="STAT", help="its lowest value wins (repeatable)")
    add("--ignore", action="append", metavar="COLUMN", help="leave it out (repeatable)")
    add("--columns", type=commas, metavar="A,B,...", help="the headers, if the table has none")
    add("--super-trump", action="append", metavar="CARD", help="by code or name (repeatable)")
    add("--yellow", type=number(0), metavar="N", help="how many yellow cards there are")
    add("--red", type=number(0), metavar="N", help="how many red cards there are")
    add("--encoding", help="the file's encoding, such as cp1253")
    add("--decimal", choices=(".", ","), metavar="MARK", help='the decimal mark, "." or ","')


def read_deck(args: Namespace) -> Deck:
    given = {name: getattr(args, name) for name in DECK_OPTIONS if getattr(args, name) is not None}
    load = partial(cardrules.load_deck, "cars" if args.deck is None else args.deck, **given)
    try:
        return load(lang=args.lang)
    except DeckError as error:
        if args.lang not in languages():
            raise
        # A deck that lacks the language can still be played with prompts in it.
        try:
            deck = load()
        except DeckError:
            raise error from None
        warnings.warn(f"{error}. Its own language is used", DeckWarning, stacklevel=1)
        return deck


def spoken(lang: str | None) -> str:
    """The language of the sentences, given that of the deck."""
    if lang in languages():
        return lang
    if lang is not None:
        known = ", ".join(languages())
        warnings.warn(f"there are no sentences in {lang!r}, only in {known}", DeckWarning, 1)
    return "en"
