"""Words and pictures: sentences in each language, cards as SVG, and a sheet to print."""

from cardrules.core.text import clean_text
from cardrules.present.cards import card_svg
from cardrules.present.language import format_value, languages, phrase
from cardrules.present.sentences import describe
from cardrules.present.sheet import print_sheet

__all__ = [
    "card_svg",
    "clean_text",
    "describe",
    "format_value",
    "languages",
    "phrase",
    "print_sheet",
]
