"""Draws the rows and the fan of cards in this folder: python docs/images/draw.py"""

import io
from pathlib import Path

from PIL import Image

from cardrules import load_deck
from cardrules.present import Design, card_pngs, card_svg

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

# A fan for the README: the back, a card in each theme, and a playing card.
FAN = [
    ("cars", "back", "en", "classic"),
    ("cars", "H4", "en", "classic"),
    ("elements", "B2", "en", "night"),
    ("countries", "B2", "el", "vintage"),
    ("cars", "E1", "en", "outline"),
    ("standard", "12H", "en", "classic"),
]
fan = Image.new("RGBA", (3980, 1120))
for place, (deck, code, lang, theme) in enumerate(FAN):
    pngs = card_pngs(load_deck(deck, lang=lang), lang=lang, design=Design(theme=theme), dpi=260)
    side = place - (len(FAN) - 1) / 2
    card = Image.open(io.BytesIO(pngs[code]))
    card = card.rotate(-2.2 * side, Image.Resampling.BICUBIC, expand=True)
    x, y = fan.width / 2 + 644 * side, 500 + 13 * side**2
    fan.alpha_composite(card, (round(x - card.width / 2), round(y - card.height / 2)))
small = fan.reduce(2).quantize(256, Image.Quantize.FASTOCTREE)
small.save(Path(__file__).with_name("cards.png"), optimize=True)
