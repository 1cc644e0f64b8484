"""`cardrules serve` and `cardrules site`, which put decks in a browser.

They import `cardrules.web` only when they run, so that the other commands start faster.
"""

from __future__ import annotations

import os
import re
import warnings
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Container, Iterator
from contextlib import suppress
from importlib.util import find_spec
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING, Final

from cardrules import CardRulesError, Deck, DeckError, deck_names
from cardrules.cli import flags
from cardrules.cli.flags import shell_quoted
from cardrules.cli.terminal import Terminal
from cardrules.core.checks import echo
from cardrules.present import clean_text, languages

if TYPE_CHECKING:
    from cardrules.web.menu import Menu

_WEB_EXTRA: Final = ("starlette", "uvicorn", "websockets", "ifaddr", "segno")


def add_serve_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.usage = "%(prog)s [DECK ...] [options]"
    text = "the address to listen on. Alone, it lets in other devices (default: 127.0.0.1)"
    add("--host", nargs="?", default="127.0.0.1", const="0.0.0.0", metavar="ADDRESS", help=text)
    add("--port", type=flags.number(0), default=8000, help="0 takes any free one (default: 8000)")
    text = "the file that keeps the games (default: tables.sqlite3)"
    add("--db", default="tables.sqlite3", metavar="FILE", help=text)
    text = "another name that the server answers to, such as a proxy's (repeatable)"
    add("--allow-host", action="append", type=_host_name, default=[], metavar="NAME", help=text)
    add_table_flags(parser)


def run_serve(args: Namespace, out: Terminal) -> None:
    if args.host in deck_names() or os.path.isfile(args.host):
        deck = shell_quoted(args.host)
        raise CardRulesError(f"put --host after the decks: cardrules serve {deck} --host")
    if missing := [name for name in _WEB_EXTRA if find_spec(name) is None]:
        cure = "install cardrules with its 'web' extra. cardrules site needs none"
        raise CardRulesError(f"the server needs {', '.join(missing)}: {cure}")
    from cardrules.web.server import serve

    menu = make_menu(args)
    notes = list(_what_is_published(args, menu))

    def tell(addresses: str) -> None:
        out.lines("\n".join([addresses, *notes]))

    serve(menu, args.host, args.port, args.allow_host, args.db, tell)


def _host_name(text: str) -> str:
    """As a browser sends it: in small letters, and in ASCII."""
    with suppress(UnicodeError):
        if re.fullmatch(r"[\w-]+(\.[\w-]+)*", name := text.encode("idna").decode().lower()):
            return name
    raise ArgumentTypeError(f"give a name alone, such as cards.example.org, not {echo(text)!r}")


def add_site_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.usage = "%(prog)s [DECK ...] -o FOLDER [options]"
    add("-o", "--output", required=True, metavar="FOLDER", help="a new folder, or an earlier site")
    text = "copy Pyodide from here, such as node_modules/pyodide, and load nothing from elsewhere"
    add("--pyodide", type=Path, metavar="FOLDER", help=text)
    add_table_flags(parser)


def run_site(args: Namespace, out: Terminal) -> None:
    from cardrules.web import site

    menu, modules = make_menu(args), [module.__name__ for module in args.loaded]
    sources = site.users_sources(modules)
    site.write_site(site.site_files(menu, args.pyodide, modules, sources), Path(args.output))
    out.tell(f"Wrote the site into {args.output}. Put that folder on any web host.")
    for line in _what_is_published(args, menu):
        out.lines(line)
    if sources:
        out.lines(clean_text(f"Your code is published. Visitors can read {', '.join(sources)}."))
    if not args.pyodide:
        out.tell(f"It loads Python from {site.PYODIDE_ADDRESS}")
    folder = shell_quoted(args.output)
    out.lines(f"To try it: python -m http.server --bind 127.0.0.1 --directory {folder}")


# --- The decks that both offer


def add_table_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    text = f"{flags.DECK_HELP} (default: all of those)"
    add("decks", action="extend", nargs="*", metavar="DECK", help=text)
    text = "the same as an argument DECK"
    add("--deck", action="extend", nargs="+", dest="decks", metavar="DECK", help=text)
    text = "how long a bot takes for a move (default: 3)"
    add("--bot-delay", type=_seconds, default=3, metavar="SECONDS", help=text)
    flags.add_deck_options(parser)


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 <= float(text) <= 86_400:
            return float(text)
    raise ArgumentTypeError(f"give a number of seconds from 0 to 86400, not {echo(text)!r}")


def make_menu(args: Namespace) -> Menu:
    """Read each deck in each language, and its pictures once, so that any warning comes now."""
    from cardrules.web.menu import GAMES, NO_PICTURES, Menu, Offer, album_of, without_paths

    offers: dict[str, Offer] = {}
    sources = dict.fromkeys(args.decks or deck_names())
    for source in sources:
        one = Namespace(**vars(args), deck=source)
        deck, built_in = flags.read_deck(one), source in deck_names()
        album = NO_PICTURES if built_in else album_of(deck, Path(source).parent)
        decks = {lang: without_paths(_translated(one, lang) or deck) for lang in languages()}
        offers[source if built_in else _name(source, offers)] = Offer(decks, album)
    made = Menu(offers, args.lang and flags.spoken(args.lang), args.bot_delay)
    for source, games in zip(sources, made.setups.values(), strict=True):
        if not games:
            raise CardRulesError(f"neither game can be played with {source}: see cardrules check")
        if source not in deck_names():
            for game in set(GAMES) - games.keys():
                text = f"{game.title()} cannot be played with {source}: cardrules check says why"
                warnings.warn(text, stacklevel=1)
    for game in made.own_games:
        try:
            made.table(made.first_form(game) | {"lang": "en", "bot": "beginner"})
        except CardRulesError as error:
            text = f"{game} cannot be played here: {error.__cause__ or error}"
            warnings.warn(clean_text(text), stacklevel=1)
    return made


def _translated(args: Namespace, lang: str) -> Deck | None:
    if args.lang not in (None, *languages()):  # only the deck has it, so no table could choose it
        return None
    with suppress(DeckError), warnings.catch_warnings(action="ignore"):
        return flags.explain_in(args, lang).deck
    return None


def _name(path: str, taken: Container[str]) -> str:
    """A name for addresses and for files, which no other deck has."""
    stem = re.sub(r"[^a-z0-9]+", "-", Path(path).stem.lower()).strip("-")[:40] or "deck"
    names = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(name for name in names if name not in taken and name not in deck_names())


def _what_is_published(args: Namespace, made: Menu) -> Iterator[str]:
    """For each deck of the user's own, a line on the text and the photos that visitors will get."""
    for source, offer in zip(dict.fromkeys(args.decks), made.offers.values(), strict=False):
        labels = dict.fromkeys(label for card in offer.decks["en"] for label in card.info)
        if source not in deck_names():
            what = "names, values and pictures" if offer.album.files else "names and values"
            told = f"Visitors can see the {what} of {source}."
            if labels:
                told += f" They can also read these text columns: {', '.join(map(repr, labels))}."
            if labels and not source.lower().endswith(".toml"):
                told += f" To leave one out: --ignore {shell_quoted(next(iter(labels)))}"
            yield clean_text(told)
