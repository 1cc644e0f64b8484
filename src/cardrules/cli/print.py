"""`cardrules print`."""

import os
from argparse import ArgumentParser, Namespace

from cardrules import deck_names
from cardrules.cli import files, flags
from cardrules.cli.flags import UsageError
from cardrules.cli.terminal.screen import Terminal
from cardrules.present import print_sheet


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.usage = "%(prog)s DECK -o FILE [options]"
    add("deck", metavar="DECK", help=flags.DECK_HELP)
    add("-o", "--output", required=True, metavar="FILE", help="the .html file to write")
    add("--paper", type=str.title, choices=("A4", "Letter"), default="A4", help="(default: A4)")
    add("--backs", action="store_true", help="add the backs, for printing on both sides")
    flags.add_deck_options(parser)


def run(args: Namespace, out: Terminal) -> None:
    deck, built_in = flags.read_deck(args), args.deck in deck_names()
    if not built_in and os.path.exists(args.output) and os.path.samefile(args.deck, args.output):
        raise UsageError("-o names the deck itself: give another file, such as cards.html")
    # Which also keeps a slip from replacing another deck, a picture or a saved game.
    if not os.path.realpath(args.output).lower().endswith((".html", ".htm")):
        raise UsageError(
            "the sheet is a web page, so give -o a name that ends in .html. "
            "A browser can print it, or save it as a PDF"
        )
    images = None if built_in else os.path.dirname(args.deck) or os.curdir
    lang = flags.spoken(args.lang)
    sheet = print_sheet(deck, images=images, lang=lang, paper=args.paper, backs=args.backs)
    files.replace(args.output, sheet.encode())
    out.tell(f"Wrote {args.output}. Open it in a browser, and print it at 100% with no margins.")
