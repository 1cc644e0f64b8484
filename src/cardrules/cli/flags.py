"""What the commands share: their errors, and the flags for a deck, a table and its house rules."""

import csv
import inspect
import io
import linecache
import os
import re
import shlex
import sys
import traceback
import warnings
from argparse import SUPPRESS, Action, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from typing import Any, Final

import attrs

import cardrules
from cardrules import Deck, DeckWarning, GameKind, HouseRule, State, game_kind
from cardrules.bots import LEVELS, BotError, levels_of
from cardrules.core.checks import echo
from cardrules.core.decisions import sentence_of
from cardrules.core.errors import CardRulesError, DeckError, SetupError, VariantError
from cardrules.core.house_rules import checked_value
from cardrules.core.kinds import all_kinds, own_rules, variants_of, with_changes
from cardrules.decks.saving import write_in_one_step
from cardrules.present import clean_text, languages
from cardrules.present.words.sentences import message_or_label, title_of, with_message

GAMES: Final = ("trumps", "quartet")
DECK_HELP: Final = f"a deck file, or one of {', '.join(cardrules.deck_names())}"
_KEYWORDS: Final = inspect.signature(cardrules.load_deck).parameters
DECK_OPTIONS: Final = tuple(name for name in _KEYWORDS if name not in ("source", "lang"))
_NOT_THE_USERS: Final = {"cardrules", "attr", *sys.stdlib_module_names}

# --- Errors


class UsageError(CardRulesError):
    """The flags do not make sense."""


def mistake(kind: type[CardRulesError], key: str, /, **fields: object) -> CardRulesError:
    """An error whose message is in the table `command_errors` of the language files."""
    return with_message(kind(), f"command_errors.{key}", **fields)


def fault_in_users_code(error: BaseException, *, secret: bool = False) -> str | None:
    """`"rules.py, line 7: KeyError: 'top'"`, or `None` if no code but ours and Python's ran.

    In a `secret` game the line is quoted in place of a message that might name a hidden card.
    """
    places = [
        (frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] not in _NOT_THE_USERS
        and not frame.f_code.co_filename.startswith("<")  # such as a dataclass's `__init__`
    ]
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places, message = [(error.filename, error.lineno)], error.msg
    elif isinstance(error, SystemExit):
        message = 'put what ends the program under `if __name__ == "__main__":`'
    if not places:
        return None
    file, line = max(reversed(places), key=lambda place: "site-packages" not in place[0])
    if secret and not isinstance(error, NameError | AttributeError | TypeError):
        message = f"`{linecache.getline(file, line).strip()}`"
    return f"{file}, line {line}: {type(error).__name__}: {message}".removesuffix(": ")


@contextmanager
def faults_located(*, secret: bool = False) -> Iterator[None]:
    """Turn an exception in the user's game, variant or bot into an error that says where it is."""
    try:
        yield
    except Exception as error:
        cause = error.__cause__ if isinstance(error, BotError | VariantError) else None
        fault = fault_in_users_code(cause or error, secret=secret)
        if fault is None or isinstance(error, SetupError):  # which is how a deal says no
            raise
        raise CardRulesError(f"{error}\n{fault}" if cause else fault) from error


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
        if not re.fullmatch(r"[0-9]{1,100}", text) or int(text) < least:
            raise ArgumentTypeError(f"give a whole number from {least} up, not {echo(text)!r}")
        return int(text)

    return read


def _known(names: Collection[str]) -> Callable[[str], str]:
    """The type of a game or a preset, which may be in a file that was not loaded."""

    def read(text: str) -> str:
        if text not in names:
            cure = f"choose from {', '.join(names)}, or add --load FILE for one of your own"
            raise ArgumentTypeError(f"there is no {echo(text)!r} for this command: {cure}")
        return text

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


def add_table(parser: ArgumentParser, players: str, **game: Any) -> None:
    """The game, and the flags that set it up."""
    add, games = parser.add_argument, list(dict.fromkeys([*GAMES, *cardrules.game_names()]))
    parser.usage = f"%(prog)s {{{','.join(games)}}} [options]"
    add("game", type=_known(games), choices=games, help="the game to play", **game)
    add("--deck", help=f"{DECK_HELP} (default: cars, or the first that suits a game of your own)")
    add("--players", nargs="+", metavar="WHO", help=players)
    add("--seed", type=number(0), metavar="N", help="the same seed gives the same deal and bots")
    add("--first", type=number(0), metavar="SEAT", help="the seat that moves first (default: 0)")
    add_house_rules(parser, games)
    add_deck_options(parser)


@faults_located()
def read_table(args: Namespace) -> tuple[list[str], partial[State]]:
    """The names and levels in `--players`, and a function of `seed=` that deals the game.

    A game of the user's own is tried with each built-in deck, unless `--deck` names one.
    """
    listed = [entry for text in args.players or () for entry in commas(tidy(text).strip(","))]
    listed = [entry.lower() if entry.lower() in LEVELS else entry for entry in listed]
    seats = len(listed) if len(listed) > 1 else None
    if len(listed) == 1 and re.fullmatch("-?[0-9]{1,18}", listed[0]):
        seats = int(listed.pop())
    levels = levels_of(args.game)
    if lacking := [entry for entry in listed if entry in LEVELS and entry not in levels]:
        fields = {"text": lacking[0], "bots": ", ".join(levels)}
        raise with_message(UsageError(), "room_refusals.no_such_bot", **fields)
    errors, is_open = [], args.deck is None and args.game not in GAMES
    for deck in cardrules.deck_names() if is_open else [args.deck]:
        args.deck = deck
        try:
            return listed, _dealer(args, seats)
        except Exception as error:  # a deal may well trip over cards that it does not expect
            errors.append(error)
    # A deck that fails in a way of its own has got further than the others.
    raise min(errors, key=lambda error: list(map(str, errors)).count(str(error)))


def _dealer(args: Namespace, seats: int | None) -> partial[State]:
    deck = read_deck(args)
    players = min(game_kind(args.game).usual_players, len(deck)) if seats is None else seats
    rules = chosen_rules(args, args.game, deck, players)
    first = first_seat(args, players) or 0
    deal: partial[State] = partial(
        cardrules.deal, args.game, deck, players, rules=rules, first=first
    )
    deal(seed=args.seed or 0).legal_moves()  # which fails if the game cannot begin so
    return deal


def usual_level(game: str) -> str:
    return "casual" if "casual" in levels_of(game) else "beginner"


def first_seat(args: Namespace, players: int) -> int | None:
    first: int | None = args.first
    if first is not None and first >= players:
        raise mistake(UsageError, "first", last=players - 1, given=first)
    return first


# --- House rules


def add_house_rules(parser: ArgumentParser, games: Iterable[str]) -> None:
    """`--preset`, and later, by `add_rule_flags`, a flag for each of these games' house rules."""
    kinds = [game_kind(game) for game in games]
    presets = list(dict.fromkeys(name for kind in kinds for name in kind.presets))
    text = f"a named set of house rules, which the other flags change: {', '.join(presets)}"
    text = text.replace("%", "%%")
    parser.add_argument(
        "--preset", action="append", type=_known(presets), metavar="NAME", help=text
    )
    parser.set_defaults(kinds=kinds, changes={})


def add_rule_flags(commands: Collection[ArgumentParser]) -> None:
    """A flag for each house rule. Games and variants with a rule of the same name share its flag.

    If any command has such a flag already, `-rule` is added: `--super-trump` names a card.
    """
    taken = {flag for command in commands for flag in command._option_string_actions}
    spellings = {}
    for key in dict.fromkeys(rule.key for _, rules, _ in _owners(all_kinds()) for rule in rules):
        name = key
        while taken.intersection(pair := (as_flag(name), as_flag(f"no_{name}"))):
            name += "_rule"
        spellings[key] = pair
        taken.update(pair)
    for command in commands:
        owners = list(_owners(command.get_default("kinds") or ()))
        group_for, unflagged = cache(command.add_argument_group), dict(spellings)
        for owner, rules, about in owners:
            if about:  # argparse fills in a description only if it has this field
                about = about.replace("%", "%%") if "%(prog)" in about else about
                group_for(f"house rules of {owner}").description = about
            for key in (rule.key for rule in rules if rule.key in unflagged):
                users = [(name, it) for name, its, _ in owners for it in its if it.key == key]
                group = group_for(f"house rules of {' and '.join(name for name, _ in users)}")
                group.add_argument(*unflagged.pop(key), action=_RuleFlag, key=key, users=users)


def _owners(kinds: Collection[GameKind]) -> Iterator[tuple[str, tuple[HouseRule, ...], str]]:
    """The games and then their variants: the name of each, its own rules, and what it is."""
    yield from ((title_of(kind.name), kind.house_rules, "") for kind in kinds)
    for kind in kinds:
        for name, variant in variants_of(kind).items():
            about = f"A preset of {title_of(kind.name)}. {sentence_of(variant())}"
            yield name, own_rules(kind, variant()), about


class _RuleFlag(Action):
    """It keeps what was typed in `args.changes`, since only the game and its preset can read it."""

    def __init__(
        self, option_strings: list[str], dest: str, key: str, users: list[tuple[str, HouseRule]]
    ) -> None:
        self._key, self._rules = key, list(dict.fromkeys(rule for _, rule in users))
        text = _help(*users[0])
        if len(self._rules) > 1:
            text = ". ".join(f"{owner}: {_help(owner, rule)}" for owner, rule in users)
        valued = [rule for rule in self._rules if not isinstance(rule.default, bool)]
        forms = (
            f"{{{','.join(map(_as_typed, it.choices))}}}" if it.choices else "N" for it in valued
        )
        has_switch = len(valued) < len(self._rules)
        super().__init__(
            option_strings if has_switch else option_strings[:1],
            SUPPRESS,
            nargs=("?" if has_switch else None) if valued else 0,
            metavar="|".join(dict.fromkeys(forms)) or None,
            help=text.replace("%", "%%"),
        )

    def __call__(self, _: object, args: Namespace, value: object, flag: str | None = None) -> None:
        typed = value if isinstance(value, str) else _as_typed(flag == self.option_strings[0])
        if len(self._rules) == 1:  # then a wrong value can be refused before anything is begun
            _value(self._rules[0], flag, typed)
        args.changes = args.changes | {self._key: (flag, typed)}


def _help(owner: str, rule: HouseRule) -> str:
    text = message_or_label(f"{owner.lower()}_rules.{rule.key}", rule.key)
    return text if rule.default is None else f"{text} (default: {_as_typed(rule.default)})"


def _as_typed(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def chosen_rules(
    args: Namespace, game: str, deck: Deck, players: int, others: Iterable[str] = ()
) -> Any:
    """A game's `Rules`: the presets' or the suggested ones, as the flags change them.

    A flag or a preset of another game is a mistake, unless that game is among the `others`.
    """
    kind, presets = game_kind(game), args.preset or []
    kinds = [kind, *map(game_kind, others)]
    _check_that_all_apply(args, kinds)
    variants = [name for name in presets if name in variants_of(kind)]
    sets = [name for name in presets if name in kind.presets and name not in variants]
    rules = kind.rules_for(deck, players, " ".join(sets[-1:] + variants) or None)
    changed = [rule for rule in kind.house_rules_of(rules) if rule.key in args.changes]
    return with_changes(kind, rules, {it.key: _value(it, *args.changes[it.key]) for it in changed})


def _value(rule: HouseRule, flag: str | None, typed: str) -> object:
    values: dict[str, object] = dict.fromkeys(("all", "none") if rule.optional else ())
    values |= {_as_typed(choice): choice for choice in rule.choices}
    otherwise = int(typed) if re.fullmatch("[0-9]{1,100}", typed) else typed
    try:
        return checked_value(rule, values.get(typed, otherwise))
    except SetupError as error:
        raise UsageError(f"{flag}: {error}") from None


def _check_that_all_apply(args: Namespace, kinds: list[GameKind]) -> None:
    presets, game = args.preset or [], title_field(kinds[0].name)
    for key, (flag, _) in args.changes.items():
        owners = [name for name, rules, _ in _owners(kinds) if key in [it.key for it in rules]]
        if not owners:
            raise mistake(UsageError, "stray_flag", flag=flag, title=game)
        if not {*presets, *(title_of(kind.name) for kind in kinds)}.intersection(owners):
            raise UsageError(f"{flag} belongs to a variant: add --preset {' or '.join(owners)}")
    for name in presets:
        if not any(name in kind.presets for kind in kinds):
            if len(kinds[0].presets) < 2:
                raise mistake(UsageError, "stray_flag", flag=f"--preset {name}", title=game)
            *most, last = kinds[0].presets
            known = {"most": ", ".join(most), "last": last}
            raise mistake(UsageError, "stray_preset", preset=name, title=game, **known)


def given(args: Namespace, *names: str) -> list[str]:
    """The flags that were given, among these, `--preset` and the house rules."""
    named = [as_flag(name) for name in (*names, "preset") if getattr(args, name) is not None]
    return named + [flag for flag, _ in args.changes.values()]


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
