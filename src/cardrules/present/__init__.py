"""Words and pictures: sentences in each language, cards as SVG, and a sheet to print."""

from cardrules.core.text import clean_text
from cardrules.present.cards.sheet import print_sheet
from cardrules.present.cards.svg import card_svg
from cardrules.present.words.language import format_value, languages, phrase
from cardrules.present.words.sentences import Narrator, describe

__all__ = [
    "Narrator",
    "card_svg",
    "clean_text",
    "describe",
    "format_value",
    "languages",
    "phrase",
    "print_sheet",
]
