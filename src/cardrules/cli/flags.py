"""What the commands share: their errors, and the flags for a deck, a table and its house rules."""

import csv
import inspect
import io
import os
import re
import shlex
import sys
import traceback
import warnings
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, partial
from typing import Any, Final

import attrs

import cardrules
from cardrules import CardRulesError, Deck, DeckError, DeckWarning, HouseRule, State, game_kind
from cardrules.bots import LEVELS
from cardrules.core.checks import echo
from cardrules.decks.saving import write_in_one_step
from cardrules.present import clean_text, languages, phrase
from cardrules.present.words.sentences import with_message

GAMES: Final = ("trumps", "quartet")
DECK_HELP: Final = f"a deck file, or one of {', '.join(cardrules.deck_names())}"
_KEYWORDS: Final = inspect.signature(cardrules.load_deck).parameters
DECK_OPTIONS: Final = tuple(name for name in _KEYWORDS if name not in ("source", "lang"))
_RULE: Final = "rule_"  # `--max-rounds` is kept as `args.rule_max_rounds`, and only if it is given
_NOT_THE_USERS: Final = {"cardrules", "attr", *sys.stdlib_module_names}
_YES_OR_NO: Final = {True: "yes", False: "no"}

# --- Errors


class UsageError(CardRulesError):
    """The flags do not make sense."""


def mistake(kind: type[CardRulesError], key: str, /, **fields: object) -> CardRulesError:
    """An error whose message is in the table `command_errors` of the language files."""
    return with_message(kind(), f"command_errors.{key}", **fields)


def fault_in_users_code(error: BaseException) -> str | None:
    """`"rules.py, line 7: KeyError: 'top'"`, or `None` if no code but ours and Python's ran."""
    places = [
        (frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] not in _NOT_THE_USERS
        and not frame.f_code.co_filename.startswith("<")  # such as a dataclass's `__init__`
    ]
    cause = f"{type(error).__name__}: {error}".removesuffix(": ")
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places, cause = [(error.filename, error.lineno)], f"{type(error).__name__}: {error.msg}"
    elif isinstance(error, SystemExit):
        cause = 'it ends the program: put that under `if __name__ == "__main__":`'
    return "{}, line {}: {}".format(*places[-1], cause) if places else None


def title_of(game: str) -> Callable[[object, str], str]:
    """A game's title as a field of a mistake, which is worded once the language is known."""
    return lambda names, lang: phrase(f"command.{game}", lang=lang)


def as_flag(option: str, value: object = None) -> str:
    """How the command spells a cure, which is `ignore=['Code']` in Python: `--ignore 'Code'`."""
    flag = f"--{option.replace('_', '-')}"
    match value:
        case dict():
            texts = [f"{column}={_as_csv(words)}" for column, words in value.items()]
        case list():
            texts = [_as_csv(value)] if option == "columns" else value
        case str():
            texts = [value]
        case _:
            return flag if value is None else f"{flag} {value}"
    # After a space, a value that starts with a hyphen would be taken for a flag.
    return " ".join(
        flag + ("=" if text.startswith("-") else " ") + shell_quoted(text, always=True)
        for text in texts
    )


def _as_csv(items: Iterable[str]) -> str:
    csv.writer(line := io.StringIO()).writerow(items)
    return line.getvalue().removesuffix("\r\n")


def shell_quoted(text: str, *, always: bool = False) -> str:
    """A path or a flag's value as it must be typed in this system's shell."""
    if sys.platform == "win32":  # cmd.exe knows only double quotes
        plain = re.fullmatch(r"[\w.:/\\-]+", text) and not always
        return text if plain else '"' + text.replace('"', '""') + '"'
    if shlex.quote(text) == text and not always:
        return text
    return "'" + text.replace("'", "'\\''") + "'"


# --- Values of flags


def number(least: int) -> Callable[[str], int]:
    """The type of a flag that takes a whole number."""

    def read(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,100}", text) or int(text) < least:
            raise ArgumentTypeError(f"give a whole number from {least} up, not {echo(text)!r}")
        return int(text)

    return read


def commas(text: str) -> list[str]:
    return [item.strip() for item in text.split(",")]


def tidy(name: str) -> str:
    return " ".join(clean_text(name).split())


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="write JSON in place of text")


# --- The deck and the language


def add_deck_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("reading the deck").add_argument
    known = f"{', '.join(languages())}, a language file, or another that the deck has"
    add("--lang", help=f"the language: {known}")
    add("--name", help="the deck's name")
    add("--lower-wins", action="append", metavar="STAT", help="its lowest value wins (repeatable)")
    add("--ignore", action="append", metavar="COLUMN", help="leave it out (repeatable)")
    add("--columns", type=_cells, metavar="A,B,...", help="the headers, if the table has none")
    text = "it has the cards' names (repeat it to join several)"
    add("--name-column", action="append", metavar="COLUMN", help=text)
    add("--family-column", metavar="COLUMN", help="it has the cards' families")
    text = "it is a stat, whatever it is called (repeatable)"
    add("--stat-columns", action="append", metavar="COLUMN", help=text)
    text = "a stat of words, from the lowest to the highest (repeatable)"
    add("--ranks", action="append", type=_ranks, metavar="COLUMN=A,B,...", help=text)
    add("--super-trump", action="append", metavar="CARD", help="by code or name (repeatable)")
    add("--yellow", type=number(0), metavar="N", help="how many yellow cards there are")
    add("--red", type=number(0), metavar="N", help="how many red cards there are")
    add("--encoding", help="the file's encoding, such as cp1253")
    add("--decimal", choices=(".", ","), metavar="MARK", help='the decimal mark, "." or ","')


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


def read_deck(args: Namespace) -> Deck:
    explanation = explain_deck(args)
    for message in explanation.warnings:
        warnings.warn(message, DeckWarning, stacklevel=1)
    return explanation.deck


def explain_deck(args: Namespace) -> cardrules.DeckExplanation:
    """How the deck is read. One that lacks the language can still be played with prompts in it."""
    try:
        return explain_in(args, args.lang)
    except DeckError as error:
        if args.lang not in languages():
            raise
        try:
            read = explain_in(args, None)
        except DeckError:
            raise error from None
        return attrs.evolve(read, warnings=(*read.warnings, f"{error}. Its own language is used"))


def explain_in(args: Namespace, lang: str | None) -> cardrules.DeckExplanation:
    given = {name: getattr(args, name) for name in DECK_OPTIONS if getattr(args, name) is not None}
    given["ranks"] = dict(args.ranks or ())
    return cardrules.explain_deck("cars" if args.deck is None else args.deck, lang=lang, **given)


def spoken(lang: str | None) -> str:
    """The language of the sentences, given that of the deck."""
    if lang in languages():
        return lang
    if lang is not None:
        known = ", ".join(languages())
        problem = f"there are no sentences in {echo(lang)!r}, only in {known}"
        warnings.warn(f"{problem}. --lang also takes a language file", DeckWarning, 1)
    return "en"


# --- The table and its players


def add_table(parser: ArgumentParser, players: str) -> None:
    """The flags that set up a game."""
    add = parser.add_argument
    add("--deck", help=f"{DECK_HELP} (default: cars)")
    add("--players", nargs="+", metavar="WHO", help=players)
    add("--seed", type=number(0), metavar="N", help="the same seed gives the same deal and bots")
    add("--first", type=number(0), metavar="SEAT", help="the seat that moves first (default: 0)")
    add_house_rules(parser, GAMES)
    add_deck_options(parser)


def players_listed(args: Namespace, deck: Deck) -> tuple[list[str], int]:
    """The names and levels in `--players`, and the number of seats, which may be larger."""
    listed = [entry for text in args.players or () for entry in commas(tidy(text).strip(","))]
    if len(listed) == 1 and re.fullmatch("-?[0-9]{1,18}", listed[0]):
        return [], int(listed[0])
    listed = [entry.lower() if entry.lower() in LEVELS else entry for entry in listed]
    usual = min(game_kind(args.game).usual_players, len(deck))
    return listed, len(listed) if len(listed) > 1 else usual


def dealer(args: Namespace, deck: Deck, players: int) -> partial[State]:
    """A function of `seed=` that deals the game that the flags ask for."""
    rules = chosen_rules(args, args.game, deck, players)
    first = first_seat(args, players) or 0
    return partial(cardrules.deal, args.game, deck, players, rules=rules, first=first)


def first_seat(args: Namespace, players: int) -> int | None:
    first: int | None = args.first
    if first is not None and first >= players:
        raise mistake(UsageError, "first", last=players - 1, given=first)
    return first


# --- House rules


def add_house_rules(parser: ArgumentParser, games: Iterable[str]) -> None:
    """`--preset`, and a flag for each house rule. Games that have the same rule share its flag."""
    kinds = [game_kind(game) for game in games]
    presets = [name for kind in kinds for name in kind.presets]
    text = f"a named set of house rules, which the other flags change: {', '.join(presets)}"
    parser.add_argument("--preset", action="append", choices=presets, metavar="NAME", help=text)
    group_for = cache(parser.add_argument_group)
    for rule in dict.fromkeys(rule for kind in kinds for rule in kind.house_rules):
        names = [kind.name for kind in kinds if rule in kind.house_rules]
        group = group_for(f"house rules of {' and '.join(map(str.title, names))}")
        add = partial(group.add_argument, _flag(rule.key), dest=_RULE + rule.key, default=SUPPRESS)
        text = phrase(f"{names[0]}_rules.{rule.key}")
        if isinstance(rule.default, bool):
            add(action=BooleanOptionalAction, help=f"{text} (default: {_YES_OR_NO[rule.default]})")
            continue
        text += "" if rule.default is None else f" (default: {rule.default})"
        if rule.choices:
            add(choices=rule.choices, help=text)
        else:
            add(type=partial(_number_or_none, rule), metavar="N", help=text)


def chosen_rules(
    args: Namespace, game: str, deck: Deck, players: int, others: Iterable[str] = ()
) -> Any:
    """A game's `Rules`: the preset's or the suggested ones, as the flags change them.

    A flag or a preset of another game is a mistake, unless that game is among the `others`.
    """
    kind, changes, preset = game_kind(game), _changes(args), None
    kinds = [kind, *map(game_kind, others)]
    for key, value in changes.items():
        if not any(rule.key == key for each in kinds for rule in each.house_rules):
            raise mistake(UsageError, "stray_flag", flag=_flag(key, value), title=title_of(game))
    for name in args.preset or ():
        if name in kind.presets:
            preset = name
        elif not any(name in each.presets for each in kinds):
            *most, last = kind.presets
            known = {"most": ", ".join(most), "last": last}
            raise mistake(UsageError, "stray_preset", preset=name, title=title_of(game), **known)
    base = kind.rules_for(deck, players, preset)
    values = {rule.key: changes.get(rule.key, getattr(base, rule.key)) for rule in kind.house_rules}
    return kind.rules_for(deck, players, values)


def given(args: Namespace, *names: str) -> list[str]:
    """The flags that were given, among these, `--preset` and the house rules."""
    named = [as_flag(name) for name in (*names, "preset") if getattr(args, name) is not None]
    return named + [_flag(key, value) for key, value in _changes(args).items()]


def _changes(args: Namespace) -> dict[str, object]:
    return {key.removeprefix(_RULE): it for key, it in vars(args).items() if key.startswith(_RULE)}


def _flag(key: str, value: object = None) -> str:
    name = f"{key}_rule" if key in DECK_OPTIONS else key  # --super-trump names a card
    return as_flag(f"no_{name}" if value is False else name)


def _number_or_none(rule: HouseRule, text: str) -> int | None:
    return None if rule.optional and text in ("all", "none") else number(rule.least)(text)


# --- Files


def same_file(one: str, other: str) -> bool:
    with suppress(OSError):  # one of them is not there
        return os.path.samefile(one, other)
    return False


def write(path: str | os.PathLike[str], content: bytes, *, private: bool = False) -> None:
    try:
        write_in_one_step(os.fspath(path), content, private=private)
    except OSError as error:
        raise mistake(CardRulesError, "unwritable", path=path, why=error.strerror) from error
