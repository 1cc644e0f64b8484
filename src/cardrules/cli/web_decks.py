"""The decks of `cardrules serve` and `cardrules site`."""

import re
import warnings
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

import cardrules
from cardrules import CardRulesError, Deck
from cardrules.cli import flags
from cardrules.present import clean_text, languages

if TYPE_CHECKING:
    from cardrules.web.menu import Menu


def add_arguments(parser: ArgumentParser) -> None:
    text = f"{flags.DECK_HELP} (default: all of those)"
    parser.add_argument("decks", nargs="*", metavar="DECK", help=text)
    flags.add_deck_options(parser)


def menu(args: Namespace) -> "Menu":
    """Read each deck in each language, and draw it once, so that any warning comes now."""
    from cardrules.web import packs  # here, so that the other commands start faster
    from cardrules.web.menu import Menu, Offer

    offers: dict[str, Offer] = {}
    sources = dict.fromkeys(args.decks or cardrules.deck_names())
    for source in sources:
        one = Namespace(**vars(args), deck=source)
        deck, built_in = flags.read_deck(one), source in cardrules.deck_names()
        album = packs.album_in(None if built_in else Path(source).parent)
        packs.pack(deck, "en", album)
        decks = {lang: _translated(one, lang, deck) for lang in languages()}
        offers[source if built_in else _name(source, offers)] = Offer(decks, album)
    made = Menu(offers, args.lang and flags.spoken(args.lang))
    for source, games in zip(sources, made.setups.values(), strict=True):
        if not games:
            shown = clean_text(source)
            raise CardRulesError(f"neither game can be played with {shown}: see cardrules check")
    return made


def _translated(args: Namespace, lang: str, otherwise: Deck) -> Deck:
    with warnings.catch_warnings(action="ignore"):
        read = flags.explain_deck(Namespace(**vars(args) | {"lang": lang}))
    return read.deck if lang in languages() else otherwise


def _name(path: str, taken: "dict[str, object] | object") -> str:
    """A name for addresses and for files, which no other deck has."""
    name = stem = re.sub(r"[^a-z0-9]+", "-", Path(path).stem.lower()).strip("-")[:40] or "deck"
    number = 1
    while name in taken or name in cardrules.deck_names():  # type: ignore[operator]
        number += 1
        name = f"{stem}-{number}"
    return name
