"""The pictures of the built-in decks' cards, from the files in `drawings/`.

A file's `picture` is a piece of SVG of its `size`, around the origin. Its fields are filled from
the card's table, from the table of the card's `kind`, and by `drawing_of`.
"""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from cardrules.core.deck import Card, Deck
from cardrules.decks import load_deck
from cardrules.present.cards.artwork import INK, Box, Palette, line, mascot, placed
from cardrules.present.words.language import BUILT_IN_CODES


def drawing_of(card: Card, deck: Deck, box: Box, palette: Palette) -> tuple[str, Box] | None:
    """A built-in card's picture in a box, and where its subject is. Any other card has none.

    A deck may have been renamed or trimmed, so its name and its codes say nothing. A card goes by
    its own name, together with its deck's source or else all of its values.
    """
    fields = _subjects().get((card.name, deck.source)) or _subjects().get((card.name, card.values))
    if fields is None:
        return None
    scale = min(box.width / fields["size"][0], box.height / fields["size"][1])
    x, y = box.x + box.width / 2, box.y + box.height / 2
    art = "".join(fields["picture"].splitlines()).format(
        **fields,
        ink=INK,
        right=box.width / 2 / scale,
        bottom=box.height / 2 / scale,
        mascot=mascot(palette.shape, palette.mascots[0], card.number),
        letters=line(fields.get("symbol", ""), Box(-72, -64, 144, 120), 112, INK, "middle"),
        atom="".join(_atom(fields.get("shells", []))),
    )
    art = re.sub(f'(?<=fill=")(?!{INK})#\\w+', lambda colour: palette.paint(colour[0]), art)
    left, top, width, height = (round(scale * length) for length in fields["window"])
    return placed(art, x, y, 100 * scale), Box(x + left, y + top, width, height)


@cache
def _subjects() -> dict[tuple[str, object], dict[str, Any]]:
    subjects: dict[tuple[str, object], dict[str, Any]] = {}
    for name in ("cars", "countries", "elements"):
        file = tomllib.loads((files(__package__) / f"drawings/{name}.toml").read_text("utf-8"))
        for deck in (load_deck(name, lang=lang) for lang in BUILT_IN_CODES):
            for card in deck:
                own = file["cards"][card.code]
                fields = file | own | (file["kinds"][own["kind"]] if "kind" in own else {})
                subjects[card.name, deck.source] = subjects[card.name, card.values] = fields
    return subjects


def _atom(shells: list[int]) -> Iterator[str]:
    """A ring for each shell, from the inside out, with its electrons evenly spread."""
    step = 92 / (len(shells) + 0.5)
    for number, count in enumerate(shells, 1):
        yield f'<circle r="{(radius := 29 + step * number):.1f}" fill="none"/>'
        for at in (radius * 1j ** (4 * (n + number / 2) / count) for n in range(count)):
            yield f'<circle cx="{at.real:.1f}" cy="{at.imag:.1f}" r="{min(11, 0.4 * step):.1f}"/>'
