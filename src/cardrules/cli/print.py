"""`cardrules print`."""

import os
import warnings
from argparse import ArgumentParser, Namespace
from collections.abc import Hashable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Final

import cardrules
from cardrules import CardRulesError, Deck, deck_names, game_kind
from cardrules.cli import files, flags, house_rules
from cardrules.cli.flags import UsageError
from cardrules.cli.house_rules import GAMES
from cardrules.cli.terminal.screen import Terminal
from cardrules.present import Design, card_pngs, clean_text, print_pdf, print_sheet, themes

_OUR_PNG: Final = b"tEXtSoftware\0cardrules"  # near the start of each file of `card_pngs`


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.usage = "%(prog)s DECK -o FILE [options]"
    add("deck", metavar="DECK", help=flags.DECK_HELP)
    add("-o", "--output", required=True, metavar="FILE", help="the .pdf or .html file to write")
    add(
        "--png", action="store_true", help="write a PNG of each card, into the folder that -o names"
    )
    add("--dpi", type=flags.number(1), metavar="N", help="the resolution of --png (default: 300)")

    add = parser.add_argument_group("the pages").add_argument
    add("--paper", type=str.title, choices=("A4", "Letter"), help="(default: A4)")
    add("--backs", action="store_true", help="add the backs, for printing on both sides")
    text = "move the backs by so many mm, for a printer that misaligns them"
    add("--shift", type=float, nargs=2, metavar=("RIGHT", "DOWN"), help=text)

    add = parser.add_argument_group("the cards").add_argument
    add("--theme", choices=themes(), default="classic", help="(default: classic)")
    add("--flavour", metavar="COLUMN", help="show this text in italics, without its name")
    add("--back-picture", metavar="FILE", help="a picture that covers the back")
    add("--no-crop", action="store_true", help="show pictures whole, and do not fill their frames")
    add("--bleed", type=float, default=0, metavar="MM", help="extend each card beyond its cuts")
    add("--rules", action="append", choices=GAMES, help="add this game's rules card (repeatable)")
    add("--players", type=flags.number(2), metavar="N", help="how many the rules card is for")
    house_rules.add_flags(parser, GAMES, at_once=True)
    flags.add_deck_options(parser)


def run(args: Namespace, out: Terminal) -> None:
    deck, built_in = flags.read_deck(args), args.deck in deck_names()
    if not built_in and os.path.exists(args.output) and os.path.samefile(args.deck, args.output):
        raise UsageError("-o names the deck itself: give another file, such as cards.pdf")
    form, rules, lang = _form(args), _rules(args, deck), flags.spoken(args.lang)
    images = None if built_in else os.path.dirname(args.deck) or os.curdir
    design = Design(
        theme=args.theme,
        flavour=args.flavour,
        back=args.back_picture,
        crop=not args.no_crop,
        bleed=args.bleed,
    )
    if form == "png":
        dpi = args.dpi or 300
        pngs = card_pngs(deck, images=images, lang=lang, design=design, rules=rules, dpi=dpi)
        _write_pngs(Path(args.output), pngs)
        out.tell(f"Wrote {len(pngs)} PNG files into {args.output}.")
        return

    backs = bool(args.backs or args.back_picture or args.shift)
    pages = (print_pdf if form == "pdf" else print_sheet)(
        deck,
        images=images,
        lang=lang,
        paper=args.paper or "A4",
        backs=backs,
        design=design,
        shift=args.shift or (0, 0),
        rules=rules,
    )
    files.replace(args.output, pages.encode() if isinstance(pages, str) else pages)
    if form == "pdf":
        sides = ", on both sides, flipped on the long edge" if backs else ""
        out.tell(f"Wrote {args.output}. Print it at 100% (actual size){sides}.")
    else:
        out.tell(
            f"Wrote {args.output}. Open it in a browser, and print it at 100% with no margins."
        )


def _form(args: Namespace) -> str:
    """What to write. Asking for an ending also keeps a slip from replacing a deck or a picture."""
    ending = os.path.splitext(os.path.realpath(args.output))[1].lower()
    if args.png:
        if ending in (".pdf", ".html", ".htm", ".png") or os.path.isfile(args.output):
            raise UsageError(
                "--png writes a file for each card, so give -o a folder, such as cards"
            )
        if args.paper or args.shift:
            raise UsageError("--paper and --shift are for pages, so leave them out with --png")
        return "png"
    if ending not in (".pdf", ".html", ".htm"):
        raise UsageError(
            "give -o a name that ends in .pdf or .html, or a folder and --png for each card's PNG"
        )
    if args.dpi:
        raise UsageError("--dpi is the resolution of --png, so leave it out for pages")
    return "pdf" if ending == ".pdf" else "html"


def _rules(args: Namespace, deck: Deck) -> list[Hashable]:
    """The house rules for each rules card."""
    given = house_rules.flags_given(args, GAMES)
    given += [f"--{name}" for name in ("preset", "players") if getattr(args, name)]
    if given and not args.rules:
        raise UsageError(f"{given[0]} is for the rules card: add --rules {' or '.join(GAMES)}")
    chosen = []
    for game in dict.fromkeys(args.rules or ()):
        kind, own = game_kind(game), house_rules.meant_for(args, game, args.rules)
        players = args.players or kind.usual_players
        rules = kind.rules_for(deck, players, house_rules.chosen(own, game, deck, players))
        cardrules.deal(game, deck, players, seed=0, rules=rules)  # fails if so many cannot play
        chosen.append(rules)
    return chosen


def _write_pngs(folder: Path, pngs: Mapping[str, bytes]) -> None:
    """Only our own files are replaced, since A1.png may well be the photo for card A1."""
    if len({name.casefold() for name in pngs}) < len(pngs):
        raise CardRulesError("two codes differ only in letter case, so their files would be one")
    paths = {folder / f"{name}.png": png for name, png in pngs.items()}
    try:
        for path in filter(Path.exists, paths):
            if not _is_our_png(path):
                shown = clean_text(str(path))
                raise UsageError(f"{shown} is not a card that print wrote: give -o another folder")
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        shown = clean_text(str(folder))
        raise CardRulesError(f"{shown} cannot be written: {error.strerror}") from error
    for path, png in paths.items():
        files.replace(str(path), png)
    if old := sorted(p.name for p in folder.glob("*.png") if p not in paths and _is_our_png(p)):
        names = clean_text(", ".join(old))
        warnings.warn(f"the folder still has cards of an earlier pack: {names}", stacklevel=1)


def _is_our_png(path: Path) -> bool:
    with suppress(OSError):
        return path.is_file() and _OUR_PNG in path.read_bytes()[:200]
    return False
