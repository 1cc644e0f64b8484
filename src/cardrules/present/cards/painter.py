"""Every card of a pack is drawn here, once, whether it goes into SVG, a sheet, a PDF or a PNG."""

from collections.abc import Hashable, Iterable
from functools import cached_property, partial
from typing import Final, NamedTuple

from cardrules.core import checks
from cardrules.core.deck import CARDS_STOLEN, PENALTIES, RED, YELLOW, Card, Deck, is_standard
from cardrules.core.errors import CardRulesError
from cardrules.core.text import fold
from cardrules.present.cards import artwork
from cardrules.present.cards.artwork import (
    FONT,
    GOLD,
    INK,
    THEMES,
    WHITE,
    Box,
    Design,
    Look,
    block,
    filled,
    line,
    markup,
    mascot,
    placed,
)
from cardrules.present.cards.faces import Face, playing_card, text_cards
from cardrules.present.cards.pictures import Folder, Pictures, picture_folder
from cardrules.present.words.language import language
from cardrules.present.words.sentences import Narrator, card_in, check_deck, game_of, how_to_play

# --- Every card of a pack is drawn here, once, whether it goes into SVG, a sheet, a PDF or a PNG.

CARD: Final = Box(0, 0, 630, 880)

_PENALTY_COLOURS: Final = {  # the card, its rays, and its text
    YELLOW: ("#ffd21f", "#ffe272", INK),
    RED: ("#d91e2a", "#ea4a50", WHITE),
}
_PACK: Final = Look("#27306b", artwork.SHAPES[-1])  # of the cards that are in no family


class Drawing(NamedTuple):
    """What is printed on a card."""

    name: str  # for its file
    title: str
    body: str


class Painter:
    """Draws the cards of one deck in one design."""

    def __init__(self, deck: Deck, pictures: Pictures, lang: str, design: Design | None) -> None:
        check_deck(deck)
        if not isinstance(design, Design | None):
            raise CardRulesError(f"design must be a present.Design, not {checks.quote(design)}")
        self.deck, self.words, self.design = deck, language(lang), design or Design()
        self._flavour = _flavour_label(deck, self.design.flavour)
        self._pictures, self._theme = pictures, THEMES[self.design.theme]
        self._palette = self._theme(_PACK)
        self.border, self.bleed = self._palette.border, 10 * self.design.bleed

    def card(self, code: str | None) -> Drawing:
        """A family card, a penalty card or, for `None`, the back."""
        if code is None:
            return Drawing("back", self.words.say("cards.back", deck=self.deck.name), self._back())
        if code in PENALTIES:
            return Drawing(code, self.words.say(f"cards.{code}"), self._penalty(code))
        return self._family_card(card_in(self.deck, code))

    @cached_property
    def cards_to_play(self) -> list[Drawing]:
        deck = self.deck
        codes = [card.code for card in deck] + [YELLOW] * deck.yellow + [RED] * deck.red
        return [self.card(code) for code in codes]

    def cards_to_read(self, rules: Iterable[Hashable]) -> list[Drawing]:
        """The rules of some games, and then the deck's source."""
        texts = []
        for one in checks.sequence(rules, "rules", CardRulesError):
            name = game_of(one).name
            key = f"how_to_play_{name}.title"
            title = name.title() if self.words.fields(key) is None else self.words.say(key)
            texts.append(("rules", title, how_to_play(one, self.deck, lang=self.words.code)))
        if self.deck.source:
            texts.append(("source", self.words.say("sheet.source"), (self.deck.source,)))
        drawings: list[Drawing] = []
        for name, title, paragraphs in texts:
            for body in text_cards(title, self.deck.name, paragraphs, _PACK.shape, self._palette):
                number = 1 + sum(earlier.name.startswith(name) for earlier in drawings)
                drawings.append(Drawing(f"{name}-{number}", title, body))
        return drawings

    def _family_card(self, card: Card) -> Drawing:
        deck, words = self.deck, self.words
        picture = partial(self._pictures.of_card, card, crop=self.design.crop)
        if is_standard(deck):
            # Its one stat is its rank, so the whole face is that stat's row.
            row = f"<title>{markup(card.name)}</title>{playing_card(card, picture, words)}"
            return Drawing(card.code, card.name, f'<g data-stat="0">{row}</g>')
        narrator = Narrator(deck, lang=words.code)
        family = narrator.family(card.family)
        title = words.say("cards.title", card=narrator.card(card.code), family=family)
        if card.super_trump:
            title = words.say("cards.super_trump_title", title=title)
        look = Look.of(list(deck.families).index(card.family))
        face = Face(deck, card, look.shape, self._theme(look), words, self._flavour)
        return Drawing(card.code, title, face.drawn(picture))

    def _penalty(self, penalty: str) -> str:
        palette, words, count = self._palette, self.words, CARDS_STOLEN[penalty]
        colour, ray, ink = (WHITE, WHITE, INK) if palette.is_blank else _PENALTY_COLOURS[penalty]
        small_card = (
            Box(-78, -107, 156, 214).rect(WHITE, 18, f'stroke="{INK}" stroke-width="6"')
            + palette.rect(Box(-64, -93, 128, 186), palette.frame, 9)
            + placed(mascot(_PACK.shape, palette.gold, 2), 0, 2, 46)
        )
        spread = [n - (count - 1) / 2 for n in range(count)]
        return (
            palette._replace(frame=colour, outline=INK if palette.is_blank else "").panel()
            + artwork.sunburst(Box(34, 132, 562, 560), colour, ray)
            + Box(34, 34, 124, 86).rect(palette.paper, 16)
            + line(f"+{count}", Box(44, 34, 104, 86), 64, palette.ink, "middle")
            + block(words.say(f"cards.{penalty}"), Box(174, 34, 410, 86), 52, ink)
            + "".join(placed(small_card, 315 + 190 * n, 412, 150, 24 * n or -8) for n in spread)
            + Box(34, 704, 562, 142).rect(palette.paper, 16)
            + block(
                words.say("cards.steal", count), Box(58, 714, 514, 122), 40, palette.ink, "middle"
            )
        )

    def _back(self) -> str:
        if self.design.back is not None:
            return self._pictures.of_back(self.design.back, CARD.grown(self.bleed))
        palette = self._palette
        parts = [palette.panel()]
        for row in (0, 1, 2, 6, 7, 8):
            for column in range(5 - row % 2):
                look = Look.of((3 * row + column) % len(artwork.SHAPES))
                shape = filled(
                    look.shape, self._theme(look).mascots[0], INK if palette.is_blank else ""
                )
                x, y = 91 + 112 * column + 56 * (row % 2), 88 + 88 * row
                parts.append(placed(shape, x, y, 27, 14 - row % 2 * 28))
        rim = f'stroke="{palette.outline or GOLD}" stroke-width="12"'
        parts += [
            Box(58, 322, 514, 236).rect(palette.paper, 40, rim),
            block(self.deck.name, Box(88, 342, 454, 196), 72, palette.accent, "middle"),
        ]
        return "".join(parts)


def _flavour_label(deck: Deck, typed: str | None) -> str | None:
    """The info field's label as the deck spells it."""
    if typed is None:
        return None
    labels = dict.fromkeys(label for card in deck for label in card.info)
    if alike := [label for label in labels if fold(label) == fold(typed)]:
        return typed if typed in alike else alike[0]
    raise CardRulesError(
        f"no card has the info field {checks.quote(typed)} to show as flavour text: "
        f"the deck has {checks.listing(labels) or 'none'}"
    )


# --- A card as an SVG element of its own.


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
