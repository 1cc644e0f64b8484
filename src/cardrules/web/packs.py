"""A whole deck, drawn. A page fetches it once, so no frame needs to hold a picture."""

import base64
import hashlib
import re
from typing import Final

import attrs

from cardrules.core.card import Card
from cardrules.core.deck import Deck
from cardrules.present.cards.lettering import Box
from cardrules.present.cards.painter import Painter
from cardrules.present.cards.pictures import Pictures
from cardrules.present.cards.svg import framed
from cardrules.present.words.language import format_value
from cardrules.present.words.sentences import Narrator
from cardrules.records.data import to_data
from cardrules.web.refusals import Data

_EMBEDDED: Final = re.compile(r'href="data:image/(\w+);base64,([^"]*)"')
_LINKED: Final = re.compile(r'<image [^>]* href="([^"]*)"')


@attrs.frozen
class Album(Pictures):
    """Links to a deck's pictures and does not embed them, so that all languages share them.

    Attributes:
        files: The content of each picture that has been drawn, by its address from the page.
    """

    files: dict[str, bytes] = attrs.field(factory=dict, eq=False)
    _drawn: dict[object, str] = attrs.field(factory=dict, eq=False)

    def of_card(self, card: Card, box: Box, *, crop: bool) -> str:
        key = card.image, box, crop
        if key not in self._drawn:
            self._drawn[key] = _EMBEDDED.sub(self._link, super().of_card(card, box, crop=crop))
        return self._drawn[key]

    def _link(self, embedded: re.Match[str]) -> str:
        content = base64.b64decode(embedded[2])
        address = f"pictures/{hashlib.sha256(content).hexdigest()[:20]}.{embedded[1]}"
        self.files[address] = content
        return f'href="{address}"'


def pack(deck: Deck, lang: str, album: Album) -> Data:
    painter = Painter(deck, album, lang, None)
    narrator = Narrator(deck, lang=lang)
    codes = [*(card.code for card in deck), "yellow", "red"]
    faces = {code: framed(painter.card(code), painter.border) for code in codes}
    return {
        "deck": to_data(deck),
        "families": {key: [c.code for c in deck if c.family == key] for key in deck.families},
        "family_names": dict(deck.family_names),
        "card_names": {card.code: narrator.card(card.code) for card in deck},
        "back": framed(painter.card(None), painter.border),
        "faces": faces,
        "pictures": sorted({link for face in faces.values() for link in _LINKED.findall(face)}),
        "values": {
            card.code: [format_value(card.values[s.key], s, lang=lang) for s in deck.stats]
            for card in deck
        },
    }
