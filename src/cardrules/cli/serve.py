"""`cardrules serve`."""

from argparse import ArgumentParser, Namespace
from importlib.util import find_spec
from typing import Final

from cardrules import CardRulesError
from cardrules.cli import flags, web_table
from cardrules.cli.terminal.screen import Terminal

_EXTRA: Final = ("starlette", "uvicorn", "websockets", "segno", "ifaddr")


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.usage = "%(prog)s [DECK ...] [options]"
    text = "the address to listen on. Alone, it lets in other devices (default: 127.0.0.1)"
    add("--host", nargs="?", default="127.0.0.1", const="0.0.0.0", metavar="ADDRESS", help=text)
    add("--port", type=flags.number(0), default=8000, help="0 takes any free one (default: 8000)")
    text = "the file that keeps the games (default: tables.sqlite3)"
    add("--db", default="tables.sqlite3", metavar="FILE", help=text)
    web_table.add_arguments(parser)


def run(args: Namespace, out: Terminal) -> None:
    if missing := [name for name in _EXTRA if find_spec(name) is None]:
        raise CardRulesError(
            f"the server needs {', '.join(missing)}: install cardrules with its 'web' extra. "
            f"cardrules site needs no extra"
        )
    from cardrules.web.server import serve

    def tell(line: str) -> None:
        out.lines(line)
        out.flush()

    serve(web_table.menu(args), args.host, args.port, args.db, args.bot_delay, tell)
