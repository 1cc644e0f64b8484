"""The flags that several commands share: numbers, and how to read the deck."""

import ast
import csv
import io
import re
import warnings
from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Final

import attrs

import cardrules
from cardrules import CardRulesError, Deck, DeckError, DeckExplanation, DeckWarning
from cardrules.cli.files import shell_quoted
from cardrules.core.checks import echo
from cardrules.present import languages, load_language

DECK_HELP: Final = f"a deck file, or one of {', '.join(cardrules.deck_names())}"
DECK_OPTIONS: Final = (
    "name", "lower_wins", "columns", "ignore", "super_trump", "yellow", "red", "encoding",
    "decimal", "name_column", "family_column", "stat_columns", "ranks",
)  # fmt: skip

# The library's keyword arguments that its messages give as a cure, and that have a flag.
_TEXT: Final = r"""(?:'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*")"""
_ARGUMENT: Final = re.compile(
    rf"(?<![\w'\".-])({'|'.join(DECK_OPTIONS[1:])}|(?<=with )name"
    r"|caller|games|hand_size|max_rounds)"
    rf"(?:=(?P<value>[\[{{]*{_TEXT}(?:[\]]?[,:] \[?{_TEXT})*[\]}}]*)?"
    r"|(?<=_wins)|(?<=_rounds)|(?<=_column)(?!s)|(?<=_columns))"
)


class UsageError(CardRulesError):
    """The flags do not make sense."""


def with_flags(message: str) -> str:
    """A message of the library, with our flags in place of its keyword arguments."""

    def flag(found: re.Match[str]) -> str:
        name, typed = f"--{found[1].replace('_', '-')}", found["value"]
        if typed is None:
            following = found.string[found.end() : found.end() + 1]
            return name if following in ("", " ", ".", ",", ":", "\n") else f"{name} "
        if found[1] in DECK_OPTIONS and found[1] != "decimal":
            with suppress(SyntaxError, ValueError):  # it was a deck's own text, and no cure
                values = _flag_values(found[1], ast.literal_eval(typed))
                return " ".join(_for_a_shell(name, value) for value in values)
        return f"{name} {typed}"

    return _ARGUMENT.sub(flag, message)


def _flag_values(option: str, value: str | list[str] | dict[str, list[str]]) -> list[str]:
    """What to give a flag, each time that it is repeated, for a keyword argument's value."""
    if isinstance(value, dict):
        return [f"{column}={_with_commas(words)}" for column, words in value.items()]
    if isinstance(value, str):
        return [value]
    return [_with_commas(value)] if option == "columns" else value


def _for_a_shell(flag: str, value: str) -> str:
    joint = "=" if value.startswith("-") else " "  # or the value would be taken for a flag
    return flag + joint + shell_quoted(value, always=True)


def _with_commas(items: Iterable[str]) -> str:
    csv.writer(line := io.StringIO()).writerow(items)
    return line.getvalue().removesuffix("\r\n")


def number(least: int) -> Callable[[str], int]:
    """The type of a flag that takes a whole number."""

    def read(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,100}", text) or int(text) < least:
            raise ArgumentTypeError(f"give a whole number from {least} up, not {echo(text)!r}")
        return int(text)

    return read


def commas(text: str) -> list[str]:
    return [item.strip() for item in text.split(",")]


def _cells(text: str) -> list[str]:
    """A row of CSV, so that a header or a rank can have a comma inside double quotes."""
    try:
        return [item.strip() for item in next(csv.reader([text], skipinitialspace=True)) or [""]]
    except csv.Error:
        raise ArgumentTypeError("give one short line, with commas between its parts") from None


def _ranks(text: str) -> tuple[str, list[str]]:
    column, _, words = text.rpartition("=")
    if not column.strip() or not words.strip():
        raise ArgumentTypeError("give a column and its words, lowest first, as in Pace=slow,fast")
    return column.strip(), _cells(words)


class LanguageFlag(Action):
    """`--lang`, which takes a code, or loads a language file and takes the code in it."""

    def __call__(self, _: object, args: Namespace, given: object, flag: object = None) -> None:
        text = str(given)
        is_path = any(mark in text for mark in "./\\")
        args.lang = load_language(text) if is_path else text


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="write JSON in place of text")


def add_deck_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("reading the deck").add_argument
    known = f"{', '.join(languages())}, a language file, or another that the deck has"
    add("--lang", action=LanguageFlag, help=f"the language: {known}")
    add("--name", help="the deck's name")
    add("--lower-wins", action="append", metavar="STAT", help="its lowest value wins (repeatable)")
    add("--ignore", action="append", metavar="COLUMN", help="leave it out (repeatable)")
    add("--columns", type=_cells, metavar="A,B,...", help="the headers, if the table has none")
    add(
        "--name-column",
        action="append",
        metavar="COLUMN",
        help="it has the cards' names (repeat it to join several)",
    )
    add("--family-column", metavar="COLUMN", help="it has the cards' families")
    add(
        "--stat-columns",
        "--stat-column",
        action="append",
        metavar="COLUMN",
        help="it is a stat, whatever it is called (repeatable)",
    )
    add(
        "--ranks",
        action="append",
        type=_ranks,
        metavar="COLUMN=A,B,...",
        help="a stat of words, from the lowest to the highest (repeatable)",
    )
    add("--super-trump", action="append", metavar="CARD", help="by code or name (repeatable)")
    add("--yellow", type=number(0), metavar="N", help="how many yellow cards there are")
    add("--red", type=number(0), metavar="N", help="how many red cards there are")
    add("--encoding", help="the file's encoding, such as cp1253")
    add("--decimal", choices=(".", ","), metavar="MARK", help='the decimal mark, "." or ","')


def read_deck(args: Namespace) -> Deck:
    explanation = explain_deck(args)
    for message in explanation.warnings:
        warnings.warn(message, DeckWarning, stacklevel=1)
    return explanation.deck


def explain_in(args: Namespace, lang: str | None) -> DeckExplanation:
    given = {name: getattr(args, name) for name in DECK_OPTIONS if getattr(args, name) is not None}
    given["ranks"] = dict(args.ranks or ())
    return cardrules.explain_deck("cars" if args.deck is None else args.deck, lang=lang, **given)


def explain_deck(args: Namespace) -> DeckExplanation:
    try:
        return explain_in(args, args.lang)
    except DeckError as error:
        if args.lang not in languages():
            raise
        # A deck that lacks the language can still be played with prompts in it.
        try:
            read = explain_in(args, None)
        except DeckError:
            raise error from None
        return attrs.evolve(read, warnings=(*read.warnings, f"{error}. Its own language is used"))


def spoken(lang: str | None) -> str:
    """The language of the sentences, given that of the deck."""
    if lang in languages():
        return lang
    if lang is not None:
        known = ", ".join(languages())
        problem = f"there are no sentences in {echo(lang)!r}, only in {known}"
        warnings.warn(f"{problem}. --lang also takes a language file", DeckWarning, 1)
    return "en"
