"""`cardrules site`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from cardrules.cli import web_table
from cardrules.cli.files import shell_quoted
from cardrules.cli.terminal.screen import Terminal


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.usage = "%(prog)s [DECK ...] -o FOLDER [options]"
    add("-o", "--output", required=True, metavar="FOLDER", help="a new folder, or an earlier site")
    text = "copy Pyodide from here, such as node_modules/pyodide, and load nothing from elsewhere"
    add("--pyodide", type=Path, metavar="FOLDER", help=text)
    web_table.add_arguments(parser)


def run(args: Namespace, out: Terminal) -> None:
    from cardrules.web import site  # here, so that the other commands start faster

    menu = web_table.menu(args)
    files = site.site_files(menu, bot_delay=args.bot_delay, pyodide=args.pyodide)
    site.write_site(files, Path(args.output))
    out.tell(f"Wrote the site into {args.output}. Put that folder on any web host.")
    for line in web_table.what_is_published(args, menu):
        out.lines(line)
    if not args.pyodide:
        out.tell(f"It loads Python from {site.PYODIDE_ADDRESS}")
    folder = shell_quoted(args.output)
    out.lines(f"To try it: python -m http.server --bind 127.0.0.1 --directory {folder}")
