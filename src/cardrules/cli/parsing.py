"""The commands. Each has a file of its name, with `add_arguments` and `run`."""

from argparse import ArgumentParser
from importlib import import_module
from importlib.metadata import version
from typing import Final, NoReturn

from cardrules.cli.flags import UsageError
from cardrules.present import clean_text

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
        command = import_module(f"cardrules.cli.{name}")
        command.add_arguments(added)
        added.set_defaults(run=command.run)
    return top
