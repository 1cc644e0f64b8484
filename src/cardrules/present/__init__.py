"""Words and pictures: sentences in each language, and cards for the screen and for paper."""

from cardrules.core.motion import Movement, Place, movements
from cardrules.core.text import clean_text
from cardrules.present.cards.artwork import Design, themes
from cardrules.present.cards.painter import card_svg, stat_boxes
from cardrules.present.cards.printing import card_pngs, print_pdf, print_sheet
from cardrules.present.words.language import format_value, languages, load_language, phrase
from cardrules.present.words.reading import UnclearMoveError, read_move
from cardrules.present.words.sentences import (
    Narrator,
    card_text,
    describe,
    how_to_play,
    rules_text,
    view_text,
)

__all__ = [
    "Design",
    "Movement",
    "Narrator",
    "Place",
    "UnclearMoveError",
    "card_pngs",
    "card_svg",
    "card_text",
    "clean_text",
    "describe",
    "format_value",
    "how_to_play",
    "languages",
    "load_language",
    "movements",
    "phrase",
    "print_pdf",
    "print_sheet",
    "read_move",
    "rules_text",
    "stat_boxes",
    "themes",
    "view_text",
]
