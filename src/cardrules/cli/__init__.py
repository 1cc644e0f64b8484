"""The `cardrules` command: from its arguments to an exit status.

A mistake gets a message. Only a bug in the code of `--load` gets a traceback.
"""

import errno
import os
import re
import sys
import traceback
import warnings
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.metadata import version
from importlib.util import find_spec
from types import ModuleType
from typing import Final, NoReturn

from cardrules import CardRulesError
from cardrules.cli import flags
from cardrules.cli.flags import UsageError, add_rule_flags, as_flag, as_spelt, check_kind, same_file
from cardrules.cli.terminal import Terminal
from cardrules.core.kinds import all_kinds, variants_of
from cardrules.decks.report import SPELLING
from cardrules.present import clean_text, describe, languages, load_language

__all__ = ["main"]

# Each command's module, which has `add_NAME_flags` and `run_NAME`, and its line in `--help`.
_COMMANDS: Final = {
    "play": ("play", "play a game, with people and bots at one keyboard"),
    "serve": ("web", "start a table that people join in their browsers"),
    "site": ("web", "write a web site on which a deck can be played, with no server"),
    "advise": ("advise", "take notes of a real game of Quartet or Go Fish, and say what to ask"),
    "new": ("starting", "write a small deck to fill in, for Excel or LibreOffice"),
    "check": ("decks", "show what a deck holds, and how well it plays"),
    "trim": ("decks", "choose a fair pack from a large table"),
    "print": ("decks", "lay a deck out for printing, as a PDF, PNG files or HTML"),
    "replay": ("play", "narrate a saved game"),
    "simulate": ("simulate", "let bots play many games"),
    "decks": ("decks", "list the built-in decks"),
    "course": ("starting", "write six Jupyter lessons on programming with cards into a folder"),
}
_EXAMPLES: Final = {
    "play": "go-fish --players Ann expert casual",
    "serve": "animals.csv --host",
    "site": "animals.csv -o site",
    "advise": "--players me Ben Cleo --save notes.json",
    "new": "animals.csv --lang de",
    "check": "animals.csv --players 4",
    "trim": "countries -o pack.toml --cards 16",
    "print": "animals.csv -o animals.pdf --rules trumps",
    "replay": "game.json",
    "simulate": "trumps animals.csv --players expert casual",
    "decks": "--json",
    "course": "lessons --solutions",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command.

    Args:
        argv: The arguments after the command's name. They default to those of the process.

    Returns:
        The exit status: 0, 1 for bad input, 2 for a wrong flag, 130 after Ctrl-C, and 141 if the
        output's reader has gone.
    """
    out, err, args = Terminal(sys.stdout), Terminal(sys.stderr), Namespace(lang=None)

    def complain(problem: object) -> None:
        with suppress(OSError):
            err.lines(f"cardrules: {problem}")

    spelling = SPELLING.set(as_flag)  # so that a cure in a message names a flag
    try:
        with warnings.catch_warnings(action="always", category=UserWarning):
            warnings.showwarning = lambda message, *_, **__: complain(f"warning: {message}")
            _run(sys.argv[1:] if argv is None else argv, args, out)
    except KeyboardInterrupt:
        return 130
    except CardRulesError as error:
        translate = args.lang != "en" and args.lang in languages()  # English has more detail
        complain(describe(error, lang=args.lang) if translate else error)
        return 2 if isinstance(error, UsageError) else 1
    except OSError as error:
        if error.filename is not None:
            complain(f"{error.filename}: {error.strerror}")
            return 1
        # The output has failed. Python would try to write the rest at exit, and print a traceback.
        with suppress(OSError, AttributeError), open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), sys.stdout.fileno())
        if error.errno == errno.EPIPE or (sys.platform == "win32" and error.errno == errno.EINVAL):
            return 141
        complain(error.strerror or error)
        return 1
    finally:
        SPELLING.reset(spelling)
    return 0


def _run(argv: Sequence[str], args: Namespace, out: Terminal) -> None:
    loader = _Parser(prog="cardrules", add_help=False, allow_abbrev=False)
    text = "first import this file or module, for its variants and games (repeatable)"
    loader.add_argument("--load", action="append", default=[], metavar="FILE", help=text)
    files = loader.parse_known_args(argv)[0].load  # first, since they add to the other flags
    args.loaded = list(dict.fromkeys(map(_load, files)))
    try:
        _parser(loader, argv).parse_args(_as_meant(list(argv)), args)
    except SystemExit:  # after --help or --version
        return
    args.load, args.lang_as_typed = files, args.lang
    if args.lang and any(mark in args.lang for mark in "./\\"):  # a file, and not a code
        check_kind(args.lang, "language")
        args.lang = load_language(args.lang)
    flags.take_deck_from_players(args)
    args.run(args, out)


def _as_meant(words: list[str]) -> list[str]:
    """The arguments with `go fish` as one word, and the game after `advise` as its `--preset`."""
    if " ".join(words[1:3]).lower() in ("go fish", "top trumps"):
        words[1:3] = [" ".join(words[1:3])]
    match words:
        case ["advise", game, *_] if as_spelt(game) in flags.games_by_name():
            words[1:2] = [] if as_spelt(game) == "quartet" else ["--preset", as_spelt(game)]
        case ["play" | "simulate", word, *_] | [word, *_]:
            if word not in (*_COMMANDS, *flags.games_by_name()):
                check_kind(word)
    return words


class _Parser(ArgumentParser):
    def print_help(self, file: object = None) -> None:
        self.color = False  # the help holds users' words, so `Terminal` takes out every code
        Terminal(sys.stdout).lines(self.format_help())

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{clean_text(message)}\nSee: {self.prog} --help")


def _parser(loader: _Parser, argv: Sequence[str]) -> ArgumentParser:
    # Without abbreviations, a new flag cannot break anyone's script.
    top = _Parser(
        prog="cardrules",
        description="Play Trumps and Quartet, and check and print decks for them.",
        epilog="To begin: cardrules play trumps",
        allow_abbrev=False,
        parents=[loader],
    )
    top.add_argument("--version", action="version", version=f"cardrules {version('cardrules')}")
    top.set_defaults(run=lambda args, out: top.print_help())
    commands = top.add_subparsers(title="commands", metavar="COMMAND")
    for name, (home, text) in _COMMANDS.items():
        module = import_module(f"cardrules.cli.{home}")  # only now, so that `main` catches Ctrl-C
        description = f"{text[0].upper()}{text[1:]}."
        command = commands.add_parser(
            name, help=text, description=description, allow_abbrev=False, parents=[loader]
        )
        command.epilog = f"Example: cardrules {name} {_EXAMPLES[name]}"
        getattr(module, f"add_{name}_flags")(command)
        command.set_defaults(run=getattr(module, f"run_{name}"))
    add_rule_flags(commands.choices.values(), [word.rpartition("=")[2] for word in argv])
    return top


# --- The user's own variants and games


def _load(given: str) -> ModuleType:
    """Import a file or a module, and say what is wrong with it if that fails."""
    name = _module_name(given)
    is_new, kinds, variants = name not in sys.modules, all_kinds(), _variants()
    try:
        module = import_module(name)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        line = next((f", line {it.lineno}" for it in frames if it.name == "<module>"), "")
        raise CardRulesError(f"{given}{line}: {type(error).__name__}: {error}") from error
    except SystemExit:
        cure = 'put that under `if __name__ == "__main__":`'
        raise CardRulesError(f"{given} ends the program: {cure}") from None
    if twice := [key for key, cls in variants.items() if _variants()[key] is not cls]:
        raise CardRulesError(f"{given}: an earlier file has a variant {twice[0][1]!r} too")
    if is_new and (kinds, variants) == (all_kinds(), _variants()):
        cure = "it needs @cardrules.variant(...) or cardrules.register(...), outside any `if`"
        warnings.warn(f"{given} adds no variant and no game: {cure}", stacklevel=1)
    return module


def _variants() -> dict[tuple[str, str], type]:
    return {(it.name, name): cls for it in all_kinds() for name, cls in variants_of(it).items()}


def _module_name(given: str) -> str:
    """The name that imports a file or a module, here and in any process that this one starts."""
    folder, file = os.path.split(os.path.abspath(given))
    if given.endswith(".py") or os.path.dirname(given) or os.path.isfile(given):
        os.stat(given)  # which says so if it is missing
        is_importable = re.fullmatch(r"[^.]+\.py", file)
    else:
        is_importable = re.fullmatch(r"[^.]+(\.[^.]+)*", given)
    if not is_importable:
        check_kind(given, "python")
        raise UsageError(f"--load takes a module, or a .py file with no other dot, not {given!r}")
    if folder not in sys.path:
        sys.path.append(folder)  # last, so that a random.py in it cannot replace Python's own
    top = file.partition(".")[0]
    if (meant := PathFinder.find_spec(top, [folder])) and meant.origin:
        found = None if top == "__main__" else find_spec(top)
        if not same_file(meant.origin, other := (found and found.origin) or "built-in"):
            raise CardRulesError(f"{given}: another module is called {top} ({other}): rename yours")
    return file.removesuffix(".py")
