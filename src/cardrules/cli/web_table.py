"""What `cardrules serve` and `cardrules site` share: their decks, and the pace of their bots."""

import re
import warnings
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Container, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from cardrules import CardRulesError, Deck, DeckError, deck_names
from cardrules.cli import flags
from cardrules.cli.files import shell_quoted
from cardrules.core.checks import echo
from cardrules.present import clean_text, languages

if TYPE_CHECKING:
    from cardrules.web.menu import Menu


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("decks", nargs="*", metavar="DECK", help=f"{flags.DECK_HELP} (default: all of those)")
    text = "how long a bot takes for a move (default: 3)"
    add("--bot-delay", type=_seconds, default=3, metavar="SECONDS", help=text)
    flags.add_deck_options(parser)


def menu(args: Namespace) -> "Menu":
    """Read each deck in each language, and its pictures once, so that any warning comes now."""
    from cardrules.web.menu import (
        GAMES,
        NO_PICTURES,
        Menu,
        Offer,
        album_of,
        without_paths,  # here, so that the other commands start faster
    )

    offers: dict[str, Offer] = {}
    sources = dict.fromkeys(args.decks or deck_names())
    for source in sources:
        one = Namespace(**vars(args), deck=source)
        deck, built_in = flags.read_deck(one), source in deck_names()
        album = NO_PICTURES if built_in else album_of(deck, Path(source).parent)
        decks = {lang: without_paths(_translated(one, lang) or deck) for lang in languages()}
        offers[source if built_in else _name(source, offers)] = Offer(decks, album)
    made = Menu(offers, args.lang and flags.spoken(args.lang))
    for source, games in zip(sources, made.setups.values(), strict=True):
        shown = clean_text(source)
        if not games:
            raise CardRulesError(f"neither game can be played with {shown}: see cardrules check")
        if source not in deck_names():
            for game in set(GAMES) - games.keys():
                text = f"{game.title()} cannot be played with {shown}: cardrules check says why"
                warnings.warn(text, stacklevel=1)
    return made


def what_is_published(args: Namespace, made: "Menu") -> Iterator[str]:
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


def _translated(args: Namespace, lang: str) -> Deck | None:
    if args.lang not in (None, *languages()):  # only the deck has it, so no table could choose it
        return None
    with suppress(DeckError), warnings.catch_warnings(action="ignore"):
        return flags.explain_in(args, lang).deck
    return None


def _name(path: str, taken: Container[str]) -> str:
    """A name for addresses and for files, which no other deck has."""
    name = stem = re.sub(r"[^a-z0-9]+", "-", Path(path).stem.lower()).strip("-")[:40] or "deck"
    number = 1
    while name in taken or name in deck_names():
        number += 1
        name = f"{stem}-{number}"
    return name


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 <= float(text) <= 86_400:
            return float(text)
    raise ArgumentTypeError(f"give a number of seconds from 0 to 86400, not {echo(text)!r}")
