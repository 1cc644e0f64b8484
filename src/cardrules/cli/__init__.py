"""__init__."""

from __future__ import annotations

import errno
import os
import sys
import warnings
from argparse import ArgumentParser
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from importlib.metadata import version
from typing import Final, NoReturn

from cardrules import CardRulesError
from cardrules.cli.flags import UsageError, as_flag, with_flags
from cardrules.cli.terminal import Terminal
from cardrules.decks.report import SPELLING
from cardrules.present import clean_text

# --- The `cardrules` command. It uses the library's public names and no others.

__all__ = ["main"]


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command.

    Args:
        argv: The arguments after the command's name. They default to those of the process.

    Returns:
        The exit status: 0, 1 for bad input, 2 for a wrong flag, 130 after Ctrl-C, and 141 if the
        output's reader has gone.
    """
    before = SPELLING.set(as_flag)
    try:
        return run(argv)
    except KeyboardInterrupt:
        return 130
    finally:
        SPELLING.reset(before)


# --- From the arguments to an exit status, with a message and never a traceback for a mistake.


def run(argv: Sequence[str] | None) -> int:
    out, err = Terminal(sys.stdout), Terminal(sys.stderr)

    def complain(problem: object, kind: str = "") -> None:
        with suppress(OSError):
            err.lines(f"cardrules: {kind}{with_flags(str(problem))}")

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", UserWarning)  # of a deck or a language file
            warnings.showwarning = lambda message, *_, **__: complain(message, "warning: ")
            return _dispatch(argv, out)
    except CardRulesError as error:
        complain(error)
        return 2 if isinstance(error, UsageError) else 1
    except OSError as error:
        # Python would try to write the rest at exit, and print a traceback.
        with suppress(OSError, AttributeError), open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), sys.stdout.fileno())
        if _is_a_closed_pipe(error):
            return 141
        complain(error.strerror or error)
        return 1


def _is_a_closed_pipe(error: OSError) -> bool:
    if sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None:
        return True  # Windows calls a write to a closed pipe an invalid argument
    return isinstance(error, BrokenPipeError)


def _dispatch(argv: Sequence[str] | None, out: Terminal) -> int:
    try:
        args = parser().parse_args(argv)
    except SystemExit:  # after --help or --version
        out.flush()
        return 0
    if args.run is None:
        out.lines(parser().format_help())
    else:
        args.run(args, out)
    return 0


# --- The commands. Each has a file of its name, with `add_arguments` and `run`.

_COMMANDS: Final = {
    "play": "play a game, with people and bots at one keyboard",
    "serve": "start a table that people join in their browsers",
    "site": "write a web site on which a deck can be played, with no server",
    "advise": "take notes of a real game of Quartet or Go Fish, and say what to ask",
    "check": "show what a deck holds, and how well it plays",
    "trim": "choose a fair pack from a large table",
    "print": "lay a deck out for printing, as a PDF, PNG files or HTML",
    "replay": "narrate a saved game",
    "simulate": "let bots play many games",
    "decks": "list the built-in decks",
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{clean_text(message)}\nSee: {self.prog} --help")


def parser() -> ArgumentParser:
    # Without abbreviations, a new flag cannot break anyone's script.
    top = _Parser(
        prog="cardrules",
        description="Play Trumps and Quartet, and check and print decks for them.",
        epilog="To begin: cardrules play trumps",
        allow_abbrev=False,
    )
    top.add_argument("--version", action="version", version=f"cardrules {version('cardrules')}")
    top.set_defaults(run=None)
    commands = top.add_subparsers(title="commands", metavar="COMMAND")
    for name, text in _COMMANDS.items():
        description = f"{text[0].upper()}{text[1:]}."
        added = commands.add_parser(name, help=text, description=description, allow_abbrev=False)
        command = import_module(f"cardrules.cli.{_HOMES.get(name, name)}")
        getattr(command, f"add_{name}_flags")(added)
        added.set_defaults(run=getattr(command, f"run_{name}"))
    return top


_HOMES = {
    "replay": "play",
    "serve": "web",
    "site": "web",
    "check": "decks",
    "trim": "decks",
    "print": "decks",
}
