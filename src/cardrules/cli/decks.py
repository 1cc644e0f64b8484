"""`cardrules decks`."""

from argparse import ArgumentParser, Namespace

import attrs

import cardrules
from cardrules.cli import flags
from cardrules.cli.check import summary
from cardrules.cli.terminal.display import ARROWS
from cardrules.cli.terminal.screen import BOLD, Terminal


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_json(parser)


def run(args: Namespace, out: Terminal) -> None:
    built_in = {key: cardrules.load_deck(key) for key in cardrules.deck_names()}
    if args.json:
        out.json(
            [
                {
                    "deck": key,
                    "name": deck.name,
                    "cards": len(deck),
                    "stats": [attrs.asdict(stat) for stat in deck.stats],
                    "source": deck.source,
                }
                for key, deck in built_in.items()
            ]
        )
        return
    for key, deck in built_in.items():
        out.tell(f"{key}: {deck.name}, {summary(deck)}", BOLD)
        out.tell(", ".join(f"{stat.name} {ARROWS[stat.better]}" for stat in deck.stats))
        out.say()
    out.tell(f"To play one: cardrules play trumps --deck {next(iter(built_in))}")
