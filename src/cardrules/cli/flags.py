"""What the commands share: their errors, the flags for a deck and a table, and saved files."""

import csv
import inspect
import io
import os
import re
import shlex
import sys
import warnings
from argparse import (
    SUPPRESS,
    ArgumentParser,
    ArgumentTypeError,
    BooleanOptionalAction,
    Namespace,
)
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from typing import Any, Final, TypeVar

import attrs

import cardrules
from cardrules import (
    CardRulesError,
    Deck,
    DeckError,
    DeckExplanation,
    DeckWarning,
    HouseRule,
    RecordError,
    State,
    game_kind,
)
from cardrules.bots import LEVELS
from cardrules.core.checks import echo
from cardrules.core.errors import worded
from cardrules.decks.saving import write_in_one_step
from cardrules.present import clean_text, describe, languages, phrase

E = TypeVar("E", bound=CardRulesError)
T = TypeVar("T")

GAMES: Final = ("trumps", "quartet")
DECK_HELP: Final = f"a deck file, or one of {', '.join(cardrules.deck_names())}"
_KEYWORDS: Final = inspect.signature(cardrules.load_deck).parameters
DECK_OPTIONS: Final = tuple(name for name in _KEYWORDS if name not in ("source", "lang"))

# --- Errors


class UsageError(CardRulesError):
    """The flags do not make sense."""


def mistake(error: type[E], key: str, /, **fields: object) -> E:
    """An error whose message is in the table `command_errors` of the language files."""
    key = f"command_errors.{key}"
    english = {name: it(None, "en") if callable(it) else it for name, it in fields.items()}
    return worded(error(phrase(key, None, lang="en", **english)), key, None, **fields)


def title_of(game: str) -> Callable[[object, str], str]:
    """A game's title as a field of a mistake, which is worded once the language is known."""
    return lambda names, lang: phrase(f"command.{game}", lang=lang)


@contextmanager
def translated_errors(args: Namespace) -> Iterator[None]:
    """Put an error into the language that `args.lang` has by then. English keeps its detail."""
    try:
        yield
    except CardRulesError as error:
        if args.lang != "en" and args.lang in languages():
            error.args = (describe(error, lang=args.lang),)
        raise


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


def explain_deck(args: Namespace) -> DeckExplanation:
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


def explain_in(args: Namespace, lang: str | None) -> DeckExplanation:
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


# --- The table: its players and its house rules

_YES_OR_NO: Final = {True: "yes", False: "no"}
_NO_NUMBER: Final = ("all", "none")  # either stands for `None`


def add_table(parser: ArgumentParser, players: str) -> None:
    """The flags that set up a game."""
    add = parser.add_argument
    add("--deck", help=f"{DECK_HELP} (default: cars)")
    add("--players", nargs="+", metavar="WHO", help=players)
    add("--seed", type=number(0), metavar="N", help="the same seed gives the same deal and bots")
    add("--first", type=number(0), metavar="SEAT", help="the seat that moves first (default: 0)")
    add_house_rules(parser, GAMES)
    add_deck_options(parser)


def add_house_rules(parser: ArgumentParser, games: Iterable[str], *, at_once: bool = False) -> None:
    """`--preset`, and a flag for each house rule. Games that have the same rule share its flag.

    If the games can be asked for `at_once`, `--preset` can be repeated, and gives a list.
    """
    kinds = [game_kind(game) for game in games]
    presets = [name for kind in kinds for name in kind.presets]
    text = f"a named set of house rules, which the other flags change: {', '.join(presets)}"
    action = "append" if at_once else "store"
    parser.add_argument("--preset", action=action, choices=presets, metavar="NAME", help=text)
    games_with: dict[HouseRule, list[str]] = {}
    for kind in kinds:
        for rule in kind.house_rules:
            games_with.setdefault(rule, []).append(kind.name)
    group_for = cache(parser.add_argument_group)
    for rule, names in sorted(games_with.items(), key=lambda item: len(item[1])):
        group = group_for(f"house rules of {' and '.join(map(str.title, names))}")
        add = partial(group.add_argument, _flag(rule), dest=_dest(rule), default=SUPPRESS)
        text = phrase(f"{names[0]}_rules.{rule.key}")
        if isinstance(rule.default, bool):
            add(action=BooleanOptionalAction, help=f"{text} (default: {_YES_OR_NO[rule.default]})")
        elif rule.choices:
            add(choices=rule.choices, help=f"{text} (default: {rule.default})")
        else:
            default = "" if rule.default is None else f" (default: {rule.default})"
            add(type=partial(_number, rule), metavar="N", help=text + default)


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


def chosen_rules(args: Namespace, game: str, deck: Deck, players: int) -> Any:
    """A game's `Rules`: the preset's or the suggested ones, as the flags change them."""
    kind, own = game_kind(game), rule_flags_given(args, [game])
    if strays := [flag for flag in rule_flags_given(args, GAMES) if flag not in own]:
        raise mistake(UsageError, "stray_flag", flag=strays[0], title=title_of(game))
    if args.preset is not None and args.preset not in kind.presets:
        *most, last = kind.presets
        known = {"most": ", ".join(most), "last": last}
        raise mistake(UsageError, "stray_preset", preset=args.preset, title=title_of(game), **known)
    base, given = kind.rules_for(deck, players, args.preset), _given(args, game)
    values = {rule.key: given.get(rule, getattr(base, rule.key)) for rule in kind.house_rules}
    return kind.rules_for(deck, players, values)


def refuse_table_flags(args: Namespace) -> None:
    """With `--resume`, the deck, the players and the rules come from the file."""
    settled = ("deck", "players", "preset", "first", *DECK_OPTIONS)
    given = [as_flag(name) for name in settled if getattr(args, name) is not None]
    if given := given + rule_flags_given(args, GAMES):
        raise mistake(UsageError, "settled", flag=given[0])


def rule_flags_given(args: Namespace, games: Iterable[str]) -> list[str]:
    """The flags of these games that were given, as they were typed."""
    return [
        _flag(rule).replace("--", "--no-") if value is False else _flag(rule)
        for game in games
        for rule, value in _given(args, game).items()
    ]


def meant_for(args: Namespace, game: str, games: Iterable[str]) -> Namespace:
    """The arguments of several games at once, without the presets and flags of the others."""
    others = [other for other in games if other != game]
    theirs = {rule for other in others for rule in _given(args, other)} - {*_given(args, game)}
    own = {name: it for name, it in vars(args).items() if name not in map(_dest, theirs)}
    presets = [p for p in args.preset or () if not any(p in game_kind(o).presets for o in others)]
    return Namespace(**own | {"preset": presets[-1] if presets else None})


def _given(args: Namespace, game: str) -> dict[HouseRule, object]:
    rules = game_kind(game).house_rules
    return {rule: getattr(args, _dest(rule)) for rule in rules if hasattr(args, _dest(rule))}


def _flag(rule: HouseRule) -> str:
    clashes = rule.key in DECK_OPTIONS  # as --super-trump does, which names a card
    return as_flag(f"{rule.key}_rule" if clashes else rule.key)


def _dest(rule: HouseRule) -> str:
    return f"rule_{rule.key}"


def _number(rule: HouseRule, text: str) -> int | None:
    return None if rule.optional and text in _NO_NUMBER else number(rule.least)(text)


# --- Files

_MOST_READ: Final = 2**27  # more than `loads` accepts, so it is `loads` that refuses


class SaveFile:
    """The file of a game or of notes. It never replaces anything but what it last saw there."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.problem: CardRulesError | None = None  # why the last `try_to_write` failed
        self._seen: bytes | None = None

    def is_at(self, path: str) -> bool:
        theirs, ours = os.path.realpath(path), os.path.realpath(self.path)
        with suppress(OSError):  # on a disk that ignores case, Game.json is game.json
            return theirs.casefold() == ours.casefold() and os.path.samefile(theirs, ours)
        return theirs == ours

    def read(self, loads: Callable[[bytes], T], command: str) -> T:
        try:
            self._seen = self._content()
            return loads(self._seen)
        except OSError as error:
            raise mistake(
                RecordError, "unreadable", path=self.path, why=error.strerror, command=command
            ) from None
        except RecordError as error:
            if b"{" not in (self._seen or b"")[:100]:
                raise mistake(RecordError, "not_a_game", path=self.path, command=command) from None
            raise mistake(RecordError, "damaged", path=self.path, why=str(error)) from None

    def write(self, text: str) -> None:
        self.check_free()
        replace(self.path, text.encode(), private=True)
        self._seen = text.encode()

    def try_to_write(self, text: str) -> CardRulesError | None:
        """A failure is given back and must not end the game, since a later try may succeed."""
        try:
            self.write(text)
            self.problem = None
        except CardRulesError as error:
            self.problem = error
        return self.problem

    def check_free(self) -> None:
        with suppress(OSError):
            if os.path.isfile(self.path) and self._content() == self._seen:
                return
        if os.path.exists(self.path):
            key = "exists" if self._seen is None else "changed"
            raise mistake(CardRulesError, key, path=self.path)

    def _content(self) -> bytes:
        with open(self.path, "rb") as file:
            return file.read(_MOST_READ)


def replace(path: str, content: bytes, *, private: bool = False) -> None:
    try:
        write_in_one_step(path, content, private=private)
    except OSError as error:
        raise mistake(CardRulesError, "unwritable", path=path, why=error.strerror) from error
