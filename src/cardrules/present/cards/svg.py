"""Cards as SVG: a family card, a penalty card or the back."""

from pathlib import Path
from typing import Final

from cardrules.core.codes import CARDS_STOLEN, PENALTIES, RED, YELLOW
from cardrules.core.deck import Deck
from cardrules.core.standard_pack import is_standard
from cardrules.present.arguments import card_in, check_deck
from cardrules.present.cards import artwork
from cardrules.present.cards.artwork import GOLD, INK, WHITE, Look, filled, mascot, placed
from cardrules.present.cards.faces import PANEL, face
from cardrules.present.cards.lettering import FONT, Box, block, line, markup
from cardrules.present.cards.pictures import Folder, picture, picture_folder
from cardrules.present.cards.playing_cards import playing_card
from cardrules.present.words.language import Language, language
from cardrules.present.words.sentences import Narrator

WIDTH: Final = 630  # in tenths of a millimetre, like every length on a card
HEIGHT: Final = 880

_PENALTY_COLOURS: Final = {  # the card, its rays, and its text
    YELLOW: ("#ffd21f", "#ffe272", INK),
    RED: ("#d91e2a", "#ea4a50", WHITE),
}
_NIGHT: Final = "#27306b"


def card_svg(
    deck: Deck, code: str | None, *, images: Folder | None = None, lang: str = "en"
) -> str:
    """Draw a card of 63 × 88 mm, as an `<svg>` element to save as a file or to put in a page.

    It has no ids, classes or styles, so a page can hold any number of cards. Its first child is a
    `<title>`. Each stat's row is a `<g data-stat="0">`, with the stat's index in `deck.stats`.

    Args:
        deck: The deck that the card is from.
        code: A family card's code, `"yellow"`, `"red"`, or `None` for the back.
        images: The folder that `card.image` is relative to. Only a PNG, JPEG, GIF or WebP file of
            up to 5 MB inside it is embedded. Without a folder no file is read.
        lang: The language of numbers and labels. Names come from the deck as it was loaded.

    Raises:
        CardRulesError: There is no such card, folder or language.

    Warns:
        DeckWarning: The card's picture cannot be used, so the card is drawn without it.
    """
    check_deck(deck)
    return framed(*drawing(deck, code, picture_folder(images), language(lang)))


def framed(title: str, body: str) -> str:
    """A drawing on a blank card, as a whole SVG element."""
    blank = Box(1, 1, WIDTH - 2, HEIGHT - 2).rect(WHITE, 40, 'stroke="#c9c8d4" stroke-width="2"')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="63mm" height="88mm" '
        f'viewBox="0 0 {WIDTH} {HEIGHT}" role="group" {FONT}>'
        f"<title>{markup(title)}</title>{blank}{body}</svg>"
    )


def drawing(deck: Deck, code: str | None, folder: Path | None, words: Language) -> tuple[str, str]:
    """A card's title, and the SVG of what is printed on it."""
    if code is None:
        return words.say("cards.back", deck=deck.name), _back(deck.name)
    if code in PENALTIES:
        return words.say(f"cards.{code}"), _penalty(code, words)
    card, narrator = card_in(deck, code), Narrator(deck, lang=words.code)
    if is_standard(deck):
        # Its one stat is its rank, so the whole face is that stat's row.
        title = f"<title>{markup(card.name)}</title>"
        return card.name, f'<g data-stat="0">{title}{playing_card(card, words)}</g>'
    title = words.say("cards.title", card=narrator.card(code), family=narrator.family(card.family))
    if card.super_trump:
        title = words.say("cards.super_trump_title", title=title)
    look = Look.of(list(deck.families).index(card.family))
    return title, face(deck, card, look, picture(card, folder), words)


def _penalty(penalty: str, words: Language) -> str:
    colour, ray, ink = _PENALTY_COLOURS[penalty]
    count = CARDS_STOLEN[penalty]
    outline = f'stroke="{INK}" stroke-width="6"'
    small_card = (
        Box(-78, -107, 156, 214).rect(WHITE, 18, outline)
        + Box(-64, -93, 128, 186).rect(_NIGHT, 9)
        + placed(mascot(artwork.SHAPES[-1], GOLD, 2), 0, 2, 46)
    )
    spread = [n - (count - 1) / 2 for n in range(count)]
    return (
        PANEL.rect(colour, 26)
        + artwork.sunburst(Box(34, 132, 562, 560), colour, ray)
        + Box(34, 34, 124, 86).rect(WHITE, 16)
        + line(f"+{count}", Box(44, 34, 104, 86), 64, INK, "middle")
        + block(words.say(f"cards.{penalty}"), Box(174, 34, 410, 86), 52, ink)
        + "".join(placed(small_card, 315 + 190 * n, 412, 150, 24 * n or -8) for n in spread)
        + Box(34, 704, 562, 142).rect(WHITE, 16)
        + block(words.say("cards.steal", count), Box(58, 714, 514, 122), 40, INK, "middle")
    )


def _back(name: str) -> str:
    parts = [PANEL.rect(_NIGHT, 26)]
    for row in range(9):
        for column in range(5 - row % 2):
            look = Look.of((3 * row + column) % len(artwork.SHAPES))
            x, y = 91 + 112 * column + 56 * (row % 2), 88 + 88 * row
            if not 3 <= row <= 5:
                parts.append(
                    placed(filled(look.shape, look.bright(0.7)), x, y, 27, 14 - row % 2 * 28)
                )
    parts += [
        Box(58, 322, 514, 236).rect(WHITE, 40, f'stroke="{GOLD}" stroke-width="12"'),
        block(name, Box(88, 342, 454, 196), 72, _NIGHT, "middle"),
    ]
    return "".join(parts)
