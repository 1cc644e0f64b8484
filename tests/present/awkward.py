"""Decks that are hard to draw."""

import io

from PIL import Image

from cardrules import Card, Deck, Stat

MARKUP = "<script>alert(1)</script>\"'&{0}]]>\x1b[2J\x00\u202e\uffff"


def png(width=4, height=3):
    Image.new("RGB", (width, height), (40, 120, 200)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def saying(text, stats=2, value=12.5):
    """A deck with this text in every place that takes text."""
    keys = [Stat(f"{n}{text}", text, text, "low" if n % 2 else "high") for n in range(stats)]
    values = {stat.key: value for stat in keys}
    cards = [
        Card(f"A{n}", text, values, super_trump=n == 2, info={text: text}) for n in range(1, 5)
    ]
    return Deck(text, cards, keys, family_names={"A": text}, yellow=1, red=1, source=text)


AWKWARD = {
    "wide letters": saying("W" * 90),
    "many words": saying("a very long name indeed " * 30, stats=12, value=-1.23456789012345e300),
    "Greek": saying("Μέγιστη επιτρεπόμενη ταχύτητα ΩΨΦ", stats=12, value=1234567.891),
    "other scripts": saying("Щука 東京タワー 한국어 🦖🦕 مرحبا بالعالم", stats=7, value=None),
    "thirty stats": saying("Length", stats=30),
    "no stats": saying("Pachycephalosaurus wyomingensis, the thick-headed lizard", stats=0),
    "markup": saying(MARKUP),
    "a long code": Deck("x", [Card("WWWWWWWWWWWWW999", "x")]),
}
