"""Draws the rows of cards in this folder: python docs/images/draw.py"""

from pathlib import Path

from cardrules import load_deck
from cardrules.present import card_svg

ROWS = {
    "round": ("cars", ["E1", "F3", "G1"]),
    "special": ("cars", ["H4", "A1", "yellow", "red"]),
    "family": ("countries", ["B1", "B2", "B3", "B4"]),
}
WIDTH, HEIGHT, GAP = 63, 88, 3  # millimetres

for name, (deck, codes) in ROWS.items():
    cards = "\n".join(
        card_svg(load_deck(deck), code).replace(
            f'width="{WIDTH}mm" height="{HEIGHT}mm"',
            f'x="{place * (WIDTH + GAP)}" width="{WIDTH}" height="{HEIGHT}"',
        )
        for place, code in enumerate(codes)
    )
    width = len(codes) * (WIDTH + GAP) - GAP
    size = f'width="{width * 2.6:.0f}" height="{HEIGHT * 2.6:.0f}" viewBox="0 0 {width} {HEIGHT}"'
    row = f'<svg xmlns="http://www.w3.org/2000/svg" {size}>\n{cards}\n</svg>\n'
    Path(__file__).with_name(f"{name}.svg").write_text(row, encoding="utf-8")
