"""A whole deck, drawn. A page fetches it once, so no frame needs to hold a picture."""

import hashlib
import re
from typing import Final

import attrs

from cardrules.core.card import Card
from cardrules.core.deck import Deck
from cardrules.present.cards.lettering import Box
from cardrules.present.cards.painter import Painter
from cardrules.present.cards.pictures import Folder, Pictures, image_element, picture_folder
from cardrules.present.cards.svg import framed
from cardrules.present.words.language import format_value
from cardrules.present.words.sentences import Narrator
from cardrules.records.data import to_data
from cardrules.web.refusals import Data

_KEY: Final = re.compile(r"picture [0-9a-f]{12}")
_PATH: Final = re.compile(r"(?:~?/|\\\\|[A-Za-z]:[\\/]|file:)\S.*\.\w{2,4}")


@attrs.frozen(eq=False)
class Album(Pictures):
    """Links to a deck's pictures and does not embed them, so that all languages share them.

    It knows a picture by its key, so it also serves an earlier edition of the deck.

    Attributes:
        links: Each picture's address from the page, by its key.
        files: The content at each of those addresses. A browser's worker has none.
    """

    folder: None = None
    links: dict[str, str] = attrs.Factory(dict)
    files: dict[str, bytes] = attrs.Factory(dict)

    def of_card(self, card: Card, box: Box, *, crop: bool) -> str:
        address = card.image and self.links.get(card.image)
        return image_element(address, box, crop) if address else ""


NO_PICTURES: Final = Album()


def album_of(deck: Deck, folder: Folder) -> Album:
    """Read a deck's pictures. This is the only time that the web table looks at their files."""
    album, addresses = Album(), list[str]()

    class Reader(Pictures):
        def of_card(self, card: Card, box: Box, *, crop: bool) -> str:
            key = _key(card.image)
            if key and key not in album.links and super().of_card(card, box, crop=crop):
                album.links[key] = addresses[-1]
            return ""

        def address(self, form: str, content: bytes) -> str:
            addresses.append(f"pictures/{hashlib.sha256(content).hexdigest()[:20]}.{form}")
            album.files[addresses[-1]] = content
            return addresses[-1]

    painter = Painter(deck, Reader(picture_folder(folder)), "en", None)
    for card in deck:
        if card.image:
            painter.card(card.code)
    return album


def without_paths(deck: Deck) -> Deck:
    """The deck as it may be published. A picture's path becomes a key, and any other is left out.

    A path tells of its owner, as /home/alice/3b/kid.jpg does.
    """
    cards = [
        attrs.evolve(
            card,
            image=_key(card.image),
            info={label: text for label, text in card.info.items() if not _PATH.fullmatch(text)},
        )
        for card in deck
    ]
    return deck if cards == list(deck) else attrs.evolve(deck, cards=cards)


def _key(path: str | None) -> str | None:
    if path is None or _KEY.fullmatch(path):
        return path
    return f"picture {hashlib.sha256(path.encode()).hexdigest()[:12]}"


def pack(deck: Deck, lang: str, album: Album) -> Data:
    deck = without_paths(deck)  # a table of an earlier release has them still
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
        "pictures": sorted({album.links[c.image] for c in deck if c.image in album.links}),
        "values": {
            card.code: [format_value(card.values[s.key], s, lang=lang) for s in deck.stats]
            for card in deck
        },
    }
