"""A card as an SVG element of its own."""

from cardrules.core.deck import Deck
from cardrules.present.cards.design import Design
from cardrules.present.cards.lettering import FONT, markup
from cardrules.present.cards.painter import CARD, Drawing, Painter
from cardrules.present.cards.pictures import Folder, Pictures, picture_folder


def card_svg(
    deck: Deck,
    code: str | None,
    *,
    images: Folder | None = None,
    lang: str = "en",
    design: Design | None = None,
) -> str:
    """Draw a card of 63 × 88 mm, as an `<svg>` element to save as a file or to put in a page.

    It has no ids, classes or styles, so a page can hold any number of cards. Its first child is a
    `<title>`. Each stat's row is a `<g data-stat="0">`, with the stat's index in `deck.stats`.

    Args:
        deck: The deck that the card is from.
        code: A family card's code, `"yellow"`, `"red"`, or `None` for the back.
        images: The folder that `card.image` is relative to. Only a PNG, JPEG, GIF or WebP file
            inside it is embedded, without its metadata. That needs the extra `print` or `web`.
            Without a folder no card's picture is read.
        lang: The language of numbers and labels. Names come from the deck as it was loaded.
        design: The theme, and other choices of how it looks.

    Raises:
        CardRulesError: There is no such card, folder or language, or the design cannot be used.

    Warns:
        DeckWarning: The card's picture cannot be used, so the card is drawn without it.
    """
    painter = Painter(deck, Pictures(picture_folder(images)), lang, design)
    return framed(painter.card(code), painter.border, painter.bleed)


def framed(drawing: Drawing, border: str, bleed: float = 0) -> str:
    """A drawing on a blank card, which has round corners unless it is still to be cut."""
    box = CARD.grown(bleed)
    edge = 'stroke="#c9c8d4" stroke-width="2"'
    blank = box.rect(border) if bleed else CARD.grown(-1).rect(border, 40, edge)
    size = f'width="{box.width / 10:g}mm" height="{box.height / 10:g}mm"'
    view = " ".join(f"{length:g}" for length in box)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="{view}" role="group" {FONT}>'
        f"<title>{markup(drawing.title)}</title>{blank}{drawing.body}</svg>"
    )
