"""A class's deck: a CSV file with one photo, beside a file that nobody may be sent."""

import base64
from argparse import ArgumentParser

from cardrules.cli.web import add_table_flags, make_menu

PHOTO = base64.b64decode(  # a PNG of 2 × 2 pixels
    "iVBORw0KGgoAAAANSUhEUgAAAAIAAAACAQAAAABazTCJAAAADElEQVR4nGNgYGAAAAAEAAH2FzhVAAAAAElFTkSuQmCC"
)


def write_deck(folder, name="pets.csv", picture="rex.png"):
    (folder / "rex.png").write_bytes(PHOTO)
    (folder / "marks.png").write_bytes(PHOTO + b"private")
    rows = [
        f"Pet {letter}{letter},{['Dogs', 'Cats', 'Fish', 'Mice'][n // 4]},{n + 1},{7 * n % 16},"
        for n, letter in enumerate("abcdefghijklmnop")
    ]
    rows[0] += picture
    (folder / name).write_text("\n".join(["Name,Family,Age,Speed,Image", *rows]), encoding="utf-8")
    return folder / name


def menu_of(*decks):
    add_table_flags(parser := ArgumentParser())
    return make_menu(parser.parse_args([*map(str, decks), "--bot-delay=0"]))
