"""What the commands share: their errors, and the flags for a deck, a table and its house rules."""

import csv
import inspect
import io
import os
import re
import shlex
import sys
import warnings
from argparse import SUPPRESS, Action, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import cache, partial
from typing import Any, Final

import attrs

import cardrules
from cardrules import Deck, DeckWarning, HouseRule, State, game_kind
from cardrules.bots import LEVELS, levels_of
from cardrules.core.checks import echo
from cardrules.core.errors import CardRulesError, DeckError, RecordError, SetupError
from cardrules.core.house_rules import checked_value
from cardrules.core.kinds import own_rules, variants_of, with_changes
from cardrules.decks.saving import write_in_one_step
from cardrules.present import clean_text, languages
from cardrules.present.words.sentences import message_or_label, title_of, with_message
from cardrules.records import json_text

GAMES: Final = ("trumps", "quartet")
DECK_HELP: Final = f"a deck file, or one of {', '.join(cardrules.deck_names())}"
_KEYWORDS: Final = inspect.signature(cardrules.load_deck).parameters
DECK_OPTIONS: Final = tuple(name for name in _KEYWORDS if name not in ("source", "lang"))
_DIGITS: Final = "[0-9]{1,100}"
_SPELLINGS: Final = {"trump": "trumps", "toptrumps": "trumps", "quartets": "quartet"}
_KINDS: Final = {".py": "python", ".ipynb": "notebook", ".sqlite3": "tables"}
_KINDS.update(dict.fromkeys((".csv", ".tsv", ".xlsx", ".ods"), "deck"))
_KINDS.update(dict.fromkeys((".pdf", ".png", ".jpg", ".jpeg"), "picture"))

# --- Errors


class UsageError(CardRulesError):
    """The flags do not make sense."""


def mistake(kind: type[CardRulesError], key: str, /, **fields: object) -> CardRulesError:
    """An error whose message is in the table `command_errors` of the language files."""
    return with_message(kind(), f"command_errors.{key}", **fields)


def title_field(game: str) -> Callable[[object, str], str]:
    """A game's title as a field of a mistake, which is worded once the language is known."""
    return lambda names, lang: title_of(game, lang)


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
        if not re.fullmatch(_DIGITS, text) or int(text) < least:
            raise ArgumentTypeError(f"give a whole number from {least} up, not {echo(text)!r}")
        return int(text)

    return read


def _known(names: Collection[str], text: str) -> str:
    """A game or a preset, which may be in a file that was not loaded."""
    if text not in names:
        cure = f"choose from {', '.join(names)}, or add --load FILE for one of your own"
        raise ArgumentTypeError(f"there is no {echo(text)!r} for this command: {cure}")
    return text


def commas(text: str) -> list[str]:
    return [item.strip() for item in text.split(",")]


def tidy(name: str) -> str:
    return " ".join(clean_text(name).split())


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="write JSON in place of text")


# --- The deck and the language


def add_deck(parser: ArgumentParser, required: bool = True, default: str = "") -> None:
    """`args.deck`, from an argument or from `--deck`. `default` is only for the help."""

    class Once(Action):
        def __call__(self, _: object, args: Namespace, deck: Any, flag: object = None) -> None:
            if args.deck not in (None, deck):
                parser.error(f"give one deck, not both {echo(args.deck)!r} and {echo(deck)!r}")
            args.deck, argument.required = deck, False

    text = f"{DECK_HELP} (default: {default})" if default else DECK_HELP
    argument = parser.add_argument("deck", action=Once, metavar="DECK", help=text)
    argument.required = required  # with nargs="?", Python 3.11 would miss a deck after a flag
    parser.add_argument("--deck", action=Once, help="the same as the argument DECK")


def take_deck_from_players(args: Namespace) -> None:
    """`--players` takes all the words after it, so a deck that is typed last ends up there."""
    typed: Any = getattr(args, "players", None)
    for word in [*typed] if isinstance(typed, list) else ():
        if word.lower().endswith((*_KINDS, ".toml", ".json")) or word in cardrules.deck_names():
            check_kind(word, "" if args.deck else "deck")
            args.deck = args.deck or typed.pop(typed.index(word))


def add_deck_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("reading the deck").add_argument
    known = f"{', '.join(languages())}, a language file, or another that the deck has"
    add("--lang", help=f"the language: {known}")
    add("--name", help="the deck's name")
    add("--lower-wins", action="append", metavar="STAT", help="its lowest value wins (repeatable)")
    text = "its highest value wins, whatever its header says (repeatable)"
    add("--higher-wins", action="append", metavar="STAT", help=text)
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
    check_kind(args.deck or "", "deck")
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


def _all_games() -> list[str]:
    return list(dict.fromkeys([*GAMES, *cardrules.game_names()]))


def games_by_name() -> dict[str, str]:
    """The game that each name stands for. A preset's name, such as `go-fish`, is one too."""
    games = {game: game for game in _all_games()}
    presets = {name: it for it in games for name in game_kind(it).presets if name != "standard"}
    return games | presets | games  # the games come first, and keep their names


def as_spelt(game: str) -> str:
    """A game's name as we spell it, which is `go-fish` for `Go Fish`."""
    names = games_by_name()
    plain = {name.replace("-", ""): name for name in names} | _SPELLINGS
    return game if game in names else plain.get(re.sub("[-_ ]", "", game.lower()), game)


def add_table(parser: ArgumentParser, players: str, *, required: bool = True) -> None:
    """The game, and the flags that set it up."""
    add, games = parser.add_argument, _all_games()
    parser.usage = "%(prog)s GAME [DECK] [options]"
    text, names = f"{', '.join(games)}, or a preset such as go-fish", games_by_name()
    game = add("game", type=lambda name: _known(names, as_spelt(name)), help=text)
    game.required, game.metavar = required, "GAME"
    usual = "cars, standard for go-fish, or the first that suits a game of your own"
    add_deck(parser, required=False, default=usual)
    add("--players", nargs="+", metavar="WHO", help=players)
    add("--seed", type=number(0), metavar="N", help="the same seed gives the same deal and bots")
    add("--first", type=number(0), metavar="SEAT", help="the seat that moves first (default: 0)")
    add_house_rules(parser, games)
    add_deck_options(parser)


def read_table(args: Namespace) -> tuple[list[str], partial[State]]:
    """The names and levels in `--players`, and a function of `seed=` that deals the game."""
    if args.deck is None and args.game == "go-fish":
        args.deck = "standard"
    if (game := games_by_name()[args.game]) != args.game:
        args.game, args.preset = game, [args.game, *(args.preset or ())]
    if args.deck is None and args.game not in GAMES:
        args.deck = _first_deck_for(args.game)
    deck = read_deck(args)
    listed = [entry for text in args.players or () for entry in commas(tidy(text).strip(","))]
    listed = [entry.lower() if entry.lower() in LEVELS else entry for entry in listed]
    usual = min(game_kind(args.game).usual_players, len(deck))
    players = len(listed) if len(listed) > 1 else usual
    if len(listed) == 1 and re.fullmatch("-?[0-9]{1,18}", listed[0]):
        players = int(listed.pop())
    levels = levels_of(args.game)
    if lacking := [entry for entry in listed if entry in LEVELS and entry not in levels]:
        fields = {"text": lacking[0], "bots": ", ".join(levels)}
        raise with_message(UsageError(), "room_refusals.no_such_bot", **fields)
    rules = chosen_rules(args, args.game, deck, players)
    first = first_seat(args, players) or 0
    return listed, partial(cardrules.deal, args.game, deck, players, rules=rules, first=first)


def _first_deck_for(game: str) -> str | None:
    """The first built-in deck that can be dealt, or else one that shows the bug in the deal."""
    tripped_over = None
    for name in cardrules.deck_names():
        try:
            with suppress(SetupError):
                cardrules.deal(game, cardrules.load_deck(name), seed=0).legal_moves()
                return name
        except Exception:  # it may only be a card that the deal does not expect
            tripped_over = name
    return tripped_over


def usual_level(game: str) -> str:
    return "casual" if "casual" in levels_of(game) else "beginner"


def first_seat(args: Namespace, players: int) -> int | None:
    first: int | None = args.first
    if first is not None and first >= players:
        raise mistake(UsageError, "first", last=players - 1, given=first)
    return first


# --- House rules


def add_house_rules(parser: ArgumentParser, games: Collection[str]) -> None:
    """`--preset`, and later, by `add_rule_flags`, a flag for each of these games' house rules."""
    presets = list(dict.fromkeys(name for game in games for name in game_kind(game).presets))
    text = f"a named set of house rules, which the other flags change: {', '.join(presets)}"
    text = text.replace("%", "%%")
    known = partial(_known, presets)
    parser.add_argument("--preset", action="append", type=known, metavar="NAME", help=text)
    parser.set_defaults(rules_by_key=_rules_by_key(games), changes={})


def _rules_by_key(games: Iterable[str]) -> dict[str, dict[str, HouseRule]]:
    """Each house rule of these games and their variants: `{"bluff": {"quartet": rule}, ...}`."""
    kinds = [game_kind(game) for game in games]
    owned = [(kind.name, kind.house_rules) for kind in kinds]
    for kind in kinds:
        owned += [(name, own_rules(kind, cls())) for name, cls in variants_of(kind).items()]
    by_key: dict[str, dict[str, HouseRule]] = {}
    for owner, rules in owned:
        for rule in rules:
            by_key.setdefault(rule.key, {})[owner] = rule
    return by_key


def add_rule_flags(commands: Collection[ArgumentParser], words: Collection[str]) -> None:
    """A flag for each house rule, with `-rule` added if any command has such a flag already.

    Where games or variants have rules of one name, the flag is for the one that `words` name.
    """
    taken = {flag for command in commands for flag in command._option_string_actions}
    group_for = cache(ArgumentParser.add_argument_group)
    for key in _rules_by_key(_all_games()):
        name = key
        while taken.intersection(on_and_off := (as_flag(name), as_flag(f"no_{name}"))):
            name += "_rule"
        taken.update(on_and_off)
        for command in commands:
            if rules := (command.get_default("rules_by_key") or {}).get(key):
                owner = max(rules, key=lambda owner: owner in words)
                group = group_for(command, f"house rules of {' and '.join(rules)}")
                group.add_argument(*on_and_off, action=_RuleFlag, owner=owner, rule=rules[owner])


class _RuleFlag(Action):
    """It keeps the flag as it was typed, and its value, in `args.changes`."""

    def __init__(self, option_strings: list[str], dest: str, owner: str, rule: HouseRule) -> None:
        self._rule, is_switch = rule, isinstance(rule.default, bool)
        self._choices = {_as_typed(choice): choice for choice in rule.choices}
        text = message_or_label(f"{owner}_rules.{rule.key}", rule.key)
        if rule.default is not None:
            text += f" (default: {_as_typed(rule.default)})"
        super().__init__(
            option_strings if is_switch else option_strings[:1],
            SUPPRESS,
            nargs=0 if is_switch else None,
            metavar=f"{{{','.join(self._choices)}}}" if rule.choices else "N",
            help=text.replace("%", "%%"),
        )

    def __call__(self, _: object, args: Namespace, typed: Any, flag: str | None = None) -> None:
        try:
            value = flag == self.option_strings[0] if self.nargs == 0 else self._value(typed)
        except SetupError as error:
            raise UsageError(f"{flag}: {error}") from None
        args.changes = args.changes | {self._rule.key: (flag, value)}

    def _value(self, typed: str) -> object:
        if typed in self._choices:
            return self._choices[typed]
        if self._rule.optional and typed in ("all", "none"):
            return None
        return checked_value(self._rule, int(typed) if re.fullmatch(_DIGITS, typed) else typed)


def _as_typed(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def chosen_rules(
    args: Namespace, game: str, deck: Deck, players: int, others: Iterable[str] = ()
) -> Any:
    """A game's `Rules`: the presets' or the suggested ones, as the flags change them.

    A flag or a preset of another game is a mistake, unless that game is among the `others`.
    """
    kind, presets = game_kind(game), args.preset or []
    _check_that_all_apply(args, [game, *others])
    variants = [name for name in presets if name in variants_of(kind)]
    sets = [name for name in presets if name in kind.presets and name not in variants]
    rules = kind.rules_for(deck, players, " ".join(sets[-1:] + variants) or None)
    keys = [rule.key for rule in kind.house_rules_of(rules) if rule.key in args.changes]
    return with_changes(kind, rules, {key: args.changes[key][1] for key in keys})


def _check_that_all_apply(args: Namespace, games: list[str]) -> None:
    presets, title = args.preset or [], title_field(games[0])
    by_key = _rules_by_key(games)
    for key, (flag, _) in args.changes.items():
        if not (owners := by_key.get(key)):
            raise mistake(UsageError, "stray_flag", flag=flag, title=title)
        if owners.keys().isdisjoint(games + presets):
            raise UsageError(f"{flag} belongs to a variant: add --preset {' or '.join(owners)}")
    for name in presets:
        if not any(name in game_kind(game).presets for game in games):
            if len(offered := list(game_kind(games[0]).presets)) < 2:
                raise mistake(UsageError, "stray_flag", flag=f"--preset {name}", title=title)
            known = {"most": ", ".join(offered[:-1]), "last": offered[-1]}
            raise mistake(UsageError, "stray_preset", preset=name, title=title, **known)


def given(args: Namespace, *names: str) -> list[str]:
    """The flags that were given, among these, `--preset` and the house rules."""
    named = [as_flag(name) for name in (*names, "preset") if getattr(args, name) is not None]
    return named + [flag for flag, _ in args.changes.values()]


# --- Files


def check_kind(path: str, wanted: str = "") -> None:
    """Refuse a file that is plainly not of the wanted kind, with the command that opens it."""
    kind = _kind_of(path) if os.path.isfile(path) else None
    if path in cardrules.deck_names() and (wanted == "deck" or kind is None):
        kind = "deck"
    if kind not in (None, wanted):
        raise mistake(CardRulesError, f"is_{kind}", path=shell_quoted(path))


def _kind_of(path: str) -> str | None:
    """By its content if that shows it, and else by its ending."""
    kind = _KINDS.get(os.path.splitext(path)[1].lower())
    with suppress(OSError, RecordError), open(path, "rb") as file:
        content = file.read(json_text.MOST_BYTES)
        if toml := re.search(rb"(?m)^(?:\xef\xbb\xbf)?(\[language\]|format *=)", content):
            return kind or ("language" if toml[1] == b"[language]" else "deck")
        if isinstance(data := json_text.parse(content).value, dict | list):
            tag = str(data.get("type")) if isinstance(data, dict) else ""
            return {"record": "game", "notes": "notes", "room": "room"}.get(tag, kind or "deck")
    return kind


def same_file(one: str, other: str) -> bool:
    with suppress(OSError):  # one of them is not there
        return os.path.samefile(one, other)
    return False


def write(path: str | os.PathLike[str], content: bytes, *, private: bool = False) -> None:
    try:
        write_in_one_step(os.fspath(path), content, private=private)
    except OSError as error:
        raise mistake(CardRulesError, "unwritable", path=path, why=error.strerror) from error
