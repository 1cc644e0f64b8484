"""The commands and their flags."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from importlib.metadata import version
from typing import Final, NoReturn

from cardrules import deck_names
from cardrules.bots import LEVELS
from cardrules.cli import check, decks, house_rules, play, replay, simulate
from cardrules.cli.flags import UsageError, add_deck_options, number
from cardrules.cli.house_rules import GAMES
from cardrules.cli.print import print_deck
from cardrules.cli.terminal.screen import Terminal
from cardrules.present import clean_text, languages

_DECK: Final = f"a deck file, or one of {', '.join(deck_names())}"
_LEVELS: Final = ", ".join(LEVELS)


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

    def command(name: str, run: Callable[[Namespace, Terminal], None], text: str) -> ArgumentParser:
        description = f"{text[0].upper()}{text[1:]}."
        added = commands.add_parser(name, help=text, description=description, allow_abbrev=False)
        added.set_defaults(run=run)
        return added

    _play(command("play", play.play, "play a game, with people and bots at one keyboard"))
    _check(command("check", check.check, "show what a deck holds, and how well it plays"))
    _print(command("print", print_deck, "lay a deck out for printing, as an HTML file"))
    _replay(command("replay", replay.replay, "narrate a saved game"))
    _simulate(command("simulate", simulate.simulate, "let bots play many games"))
    _add_json(command("decks", decks.decks, "list the built-in decks"))
    return top


def _add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="write JSON in place of text")


def _add_table(parser: ArgumentParser, players: str) -> None:
    add = parser.add_argument
    add("--deck", help=f"{_DECK} (default: cars)")
    add("--players", nargs="+", metavar="WHO", help=players)
    add("--seed", type=number(0), metavar="N", help="the same seed gives the same deal and bots")
    house_rules.add_flags(parser, GAMES)
    add_deck_options(parser)


def _play(parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.usage = "%(prog)s {trumps,quartet} [options]\n       %(prog)s --resume FILE [options]"
    add("game", nargs="?", choices=GAMES, help="the game to play")
    _add_table(
        parser,
        f"who sits in each seat: a person's name, or a bot's level ({_LEVELS}). "
        f"One name, or a number of seats, is one person against casual bots",
    )
    add("--save", metavar="FILE", help="save the game in this new file after every move")
    add("--resume", metavar="FILE", help="go on with a saved game, and keep saving it")
    limit = "stop when bots have made N moves in a row (default: %(default)s)"
    add("--max-moves", type=number(1), default=2_000, metavar="N", help=limit)


def _check(parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.usage = "%(prog)s DECK [options]"
    add("deck", metavar="DECK", help=_DECK)
    add("--players", type=number(2), default=2, metavar="N", help="how many seats (default: 2)")
    add("--games", type=number(1), metavar="N", help="how many games the balance report plays")
    _add_json(parser)
    house_rules.add_flags(parser, ["trumps"])
    add_deck_options(parser)


def _print(parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.usage = "%(prog)s DECK -o FILE [options]"
    add("deck", metavar="DECK", help=_DECK)
    add("-o", "--output", required=True, metavar="FILE", help="the .html file to write")
    add("--paper", type=str.title, choices=("A4", "Letter"), default="A4", help="(default: A4)")
    add("--backs", action="store_true", help="add the backs, for printing on both sides")
    add_deck_options(parser)


def _replay(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a saved game")
    parser.add_argument("--lang", choices=languages(), help="(default: as it was played)")


def _simulate(parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.usage = "%(prog)s {trumps,quartet} [options]"
    add("game", choices=GAMES, help="the game to play")
    _add_table(
        parser,
        f"each bot's level ({_LEVELS}). A number of seats is one expert against casual bots",
    )
    add("--games", type=number(1), default=1_000, metavar="N", help="(default: %(default)s)")
    add("--jobs", type=number(1), default=1, metavar="N", help="how many processes (default: 1)")
    limit = "cut a game off after N moves (default: %(default)s)"
    add("--max-moves", type=number(1), default=10_000, metavar="N", help=limit)
    _add_json(parser)
