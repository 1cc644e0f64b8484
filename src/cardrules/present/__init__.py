"""Words and pictures: sentences in each language, and cards for the screen and for paper."""

from cardrules.core.text import clean_text
from cardrules.present.cards.design import Design, themes
from cardrules.present.cards.rendering import card_pngs, print_pdf
from cardrules.present.cards.sheet import print_sheet
from cardrules.present.cards.svg import card_svg
from cardrules.present.words.how_to_play import how_to_play
from cardrules.present.words.language import format_value, languages, phrase
from cardrules.present.words.language_files import load_language
from cardrules.present.words.sentences import Narrator, describe

__all__ = [
    "Design",
    "Narrator",
    "card_pngs",
    "card_svg",
    "clean_text",
    "describe",
    "format_value",
    "how_to_play",
    "languages",
    "load_language",
    "phrase",
    "print_pdf",
    "print_sheet",
    "themes",
]
