"""A whole deck as one HTML file to print and cut up."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Literal

from cardrules.core.deck import Deck
from cardrules.present.cards.design import Design
from cardrules.present.cards.layout import Layout
from cardrules.present.cards.lettering import markup
from cardrules.present.cards.painter import Painter
from cardrules.present.cards.pictures import Folder, Pictures, picture_folder


def print_sheet(
    deck: Deck,
    *,
    images: Folder | None = None,
    lang: str = "en",
    paper: Literal["A4", "Letter"] = "A4",
    backs: bool = False,
    design: Design | None = None,
    shift: Sequence[float] = (0, 0),
    rules: Iterable[Hashable] = (),
) -> str:
    """Lay a deck out for printing: nine cards of 63 × 88 mm to a page, with cut marks.

    The family cards come first, then the penalty cards, the rules cards, and a card that credits
    `deck.source`. With bleed, fewer cards may fit on a page.

    Args:
        deck: The deck to print.
        images: The folder of pictures, as for [`card_svg`][cardrules.present.card_svg].
        lang: The language of numbers, labels and rules.
        paper: The size of the pages.
        backs: Whether a page of backs follows each page, for printing on both sides with a flip on
            the long edge.
        design: The theme, and other choices of how the cards look.
        shift: How many millimetres to move the backs right and down, from -5 to 5.
        rules: The house rules of each game that gets a rules card, such as `[trumps.Rules()]`.

    Returns:
        An HTML document that needs no other file. Save it as UTF-8.

    Raises:
        CardRulesError: There is no such folder, language or paper, or another argument is wrong.

    Warns:
        DeckWarning: A picture cannot be used, so its card is drawn without it.
    """
    painter = Painter(deck, Pictures(picture_folder(images)), lang, design)
    layout, words = Layout(painter, paper), painter.words
    pages = [f"<section>{page}</section>" for page in layout.pages(backs, shift, rules)]
    width, height = layout.width, layout.height

    advice = words.say("sheet.advice", paper=paper)
    if backs:
        advice += " " + words.say("sheet.advice_for_backs")
    body = "\n".join(pages)
    return f"""<!DOCTYPE html>
<html lang="{lang}">
<head>
<meta charset="utf-8">
<title>{markup(deck.name)}</title>
<style>
@page {{ size: {paper}; margin: 0 }}
body {{ margin: 0 }}
svg {{ display: block }}
/* A little shorter than the paper, so that rounding cannot spill onto a blank page. */
section {{ width: {width / 10:g}mm; height: {height / 10 - 1:g}mm; overflow: hidden }}
section + section {{ break-before: page }}
@media screen {{
  body {{ background: #e6e5ee; font: 16px sans-serif; text-align: center }}
  section {{ margin: 8mm auto; background: white; box-shadow: 0 1px 6px #0004 }}
}}
@media print {{ p {{ display: none }} }}
</style>
</head>
<body>
<p>{markup(advice)}</p>
{body}
</body>
</html>
"""
