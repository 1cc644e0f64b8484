"""The `cardrules` command: from its arguments to an exit status.

A mistake gets a message, and never a traceback.
"""

import errno
import os
import sys
import warnings
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from importlib.metadata import version
from typing import Final, NoReturn

from cardrules import CardRulesError
from cardrules.cli.flags import UsageError, as_flag
from cardrules.cli.terminal import Terminal
from cardrules.decks.report import SPELLING
from cardrules.present import clean_text, describe, languages, load_language

__all__ = ["main"]

# Each command's module, which has `add_NAME_flags` and `run_NAME`, and its line in `--help`.
_COMMANDS: Final = {
    "play": ("play", "play a game, with people and bots at one keyboard"),
    "serve": ("web", "start a table that people join in their browsers"),
    "site": ("web", "write a web site on which a deck can be played, with no server"),
    "advise": ("advise", "take notes of a real game of Quartet or Go Fish, and say what to ask"),
    "check": ("decks", "show what a deck holds, and how well it plays"),
    "trim": ("decks", "choose a fair pack from a large table"),
    "print": ("decks", "lay a deck out for printing, as a PDF, PNG files or HTML"),
    "replay": ("play", "narrate a saved game"),
    "simulate": ("simulate", "let bots play many games"),
    "decks": ("decks", "list the built-in decks"),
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
            _run(argv, args, out)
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


def _run(argv: Sequence[str] | None, args: Namespace, out: Terminal) -> None:
    try:
        _parser().parse_args(argv, args)
    except SystemExit:  # after --help or --version
        out.flush()
        return
    if args.lang and any(mark in args.lang for mark in "./\\"):  # a file, and not a code
        args.lang = load_language(args.lang)
    args.run(args, out)


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{clean_text(message)}\nSee: {self.prog} --help")


def _parser() -> ArgumentParser:
    # Without abbreviations, a new flag cannot break anyone's script.
    top = _Parser(
        prog="cardrules",
        description="Play Trumps and Quartet, and check and print decks for them.",
        epilog="To begin: cardrules play trumps",
        allow_abbrev=False,
    )
    top.add_argument("--version", action="version", version=f"cardrules {version('cardrules')}")
    top.set_defaults(run=lambda args, out: out.lines(top.format_help()))
    commands = top.add_subparsers(title="commands", metavar="COMMAND")
    for name, (home, text) in _COMMANDS.items():
        module = import_module(f"cardrules.cli.{home}")  # only now, so that `main` catches Ctrl-C
        description = f"{text[0].upper()}{text[1:]}."
        command = commands.add_parser(name, help=text, description=description, allow_abbrev=False)
        getattr(module, f"add_{name}_flags")(command)
        command.set_defaults(run=getattr(module, f"run_{name}"))
    return top
