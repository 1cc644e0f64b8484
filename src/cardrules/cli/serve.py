"""`cardrules serve`."""

import os
import re
import warnings
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from importlib.util import find_spec
from typing import Final

from cardrules import CardRulesError, deck_names
from cardrules.cli import flags, web_table
from cardrules.cli.files import shell_quoted
from cardrules.cli.terminal.screen import Terminal
from cardrules.core.checks import echo

_INSTALL: Final = "install cardrules with its 'web' extra"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.usage = "%(prog)s [DECK ...] [options]"
    text = "the address to listen on. Alone, it lets in other devices (default: 127.0.0.1)"
    add("--host", nargs="?", default="127.0.0.1", const="0.0.0.0", metavar="ADDRESS", help=text)
    add("--port", type=flags.number(0), default=8000, help="0 takes any free one (default: 8000)")
    text = "the file that keeps the games (default: tables.sqlite3)"
    add("--db", default="tables.sqlite3", metavar="FILE", help=text)
    text = "another name that the server answers to, such as a proxy's (repeatable)"
    add("--allow-host", action="append", type=_host_name, default=[], metavar="NAME", help=text)
    web_table.add_arguments(parser)


def run(args: Namespace, out: Terminal) -> None:
    if args.host in deck_names() or os.path.isfile(args.host):
        deck = shell_quoted(args.host)
        raise CardRulesError(f"put --host after the decks: cardrules serve {deck} --host")
    if missing := _missing("starlette", "uvicorn", "websockets"):
        raise CardRulesError(f"the server needs {missing}: {_INSTALL}. cardrules site needs none")
    if missing := _missing("ifaddr", "segno"):  # which the first release's server did not need
        warnings.warn(f"inviting other devices needs {missing}: {_INSTALL}", stacklevel=1)
    from cardrules.web.server import serve

    def tell(line: str) -> None:
        out.lines(line)
        out.flush()

    menu = web_table.menu(args)
    notes = list(web_table.what_is_published(args, menu))
    serve(menu, args.host, args.port, args.allow_host, args.db, args.bot_delay, tell, notes)


def _host_name(text: str) -> str:
    """As a browser sends it: in small letters, and in ASCII."""
    with suppress(UnicodeError):
        if re.fullmatch(r"[\w-]+(\.[\w-]+)*", name := text.encode("idna").decode().lower()):
            return name
    raise ArgumentTypeError(f"give a name alone, such as cards.example.org, not {echo(text)!r}")


def _missing(*modules: str) -> str:
    return ", ".join(name for name in modules if find_spec(name) is None)
