"""Words and pictures: sentences in each language, and cards for the screen and for paper."""

from cardrules.core.text import clean_text
from cardrules.present.cards.design import Design, themes
from cardrules.present.cards.rendering import card_pngs, print_pdf
from cardrules.present.cards.sheet import print_sheet
from cardrules.present.cards.svg import card_svg
from cardrules.present.words.how_to_play import how_to_play
from cardrules.present.words.language import format_value, languages, phrase
from cardrules.present.words.reading import UnclearMoveError, read_move
from cardrules.present.words.rules_text import rules_text
from cardrules.present.words.sentences import Narrator, describe
from cardrules.present.words.view_text import card_text, view_text

__all__ = [
    "Design",
    "Narrator",
    "UnclearMoveError",
    "card_pngs",
    "card_svg",
    "card_text",
    "clean_text",
    "describe",
    "format_value",
    "how_to_play",
    "languages",
    "phrase",
    "print_pdf",
    "print_sheet",
    "read_move",
    "rules_text",
    "themes",
    "view_text",
]
