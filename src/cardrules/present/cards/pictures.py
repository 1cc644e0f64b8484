"""Embedding pictures in cards."""

import base64
import os
import re
import sys
import warnings
from importlib.util import find_spec
from pathlib import Path
from typing import Final, TypeAlias

import attrs

from cardrules.core.card import Card
from cardrules.core.checks import quote
from cardrules.core.errors import CardRulesError
from cardrules.present.cards.lettering import Box
from cardrules.present.picture_files import NOT_DOWNLOADED, WEB_ADDRESS, find_picture

Folder: TypeAlias = str | os.PathLike[str]

MOST_BYTES: Final = 5_000_000
INSTALL: Final = "install cardrules with its 'print' extra"
TENTHS_IN_AN_INCH: Final = 254

# SVG is left out: it is a document, which can hold scripts and links.
_SIGNATURES: Final = {
    "png": rb"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "jpeg": rb"\xff\xd8\xff[\xc0-\xfe]",
    "gif": rb"GIF8[79]a",
    "webp": rb"RIFF....WEBPVP8[ LX]",
}


def picture_folder(images: Folder | None) -> Path | None:
    """The folder that pictures may come from, with its links resolved."""
    if images is None:
        return None
    if not isinstance(images, str | os.PathLike) or not os.path.isdir(images or "."):
        shown = quote(os.fspath(images) if isinstance(images, os.PathLike) else images)
        raise CardRulesError(f"images must be the folder that the pictures are in, not {shown}")
    return Path(images).resolve()


@attrs.frozen
class Pictures:
    """Gives pictures as `<image>` elements.

    Attributes:
        folder: Where the pictures of cards may come from.
        dpi: How many pixels to the inch a picture is scaled down to.
        for_browser: Whether a browser will show them. It makes the best of any file, so one that
            needs no scaling, or that cannot be scaled here, is embedded as it is.
    """

    folder: Path | None
    dpi: int = 300
    for_browser: bool = True

    def of_card(self, card: Card, box: Box, *, crop: bool) -> str:
        """No text, if the card has no picture. One that cannot be used gets a warning too."""
        if card.image is None or self.folder is None:
            return ""
        try:
            return self._image(find_picture(self.folder, card.image), box, crop)
        except CardRulesError as error:
            problem = str(error)
        except (OSError, ValueError, RuntimeError):  # the last two: a null byte, a loop of links
            problem = "cannot be read"
        warn(f"card {card.code} is drawn without its picture: {quote(card.image)} {problem}")
        return ""

    def of_back(self, path: str | os.PathLike[str], box: Box) -> str:
        """The user names this one, and not the deck, so it may be anywhere."""
        name = os.fspath(path)
        try:
            if WEB_ADDRESS.match(name):
                raise CardRulesError(NOT_DOWNLOADED)
            if not os.path.isfile(path):
                raise CardRulesError("is not a file; check its spelling")
            return self._image(Path(path), box, crop=True)
        except (CardRulesError, OSError) as error:
            problem = "cannot be read" if isinstance(error, OSError) else error
            raise CardRulesError(f"the picture for the back, {quote(name)}, {problem}") from None

    def _image(self, path: Path, box: Box, crop: bool) -> str:
        with path.open("rb") as file:
            start = file.read(MOST_BYTES + 1)
        kind = _kind(start)
        data = self._scaled(path, box, crop)
        if data is None and len(start) > MOST_BYTES:
            cure = "scale it down" if find_spec("PIL") else f"scale it down, or {INSTALL}"
            raise CardRulesError(f"is larger than {MOST_BYTES // 10**6} MB; {cure}")
        kind, data = (kind, start) if data is None else (_kind(data), data)
        url = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
        fit = "slice" if crop else "meet"
        return f'<image {box.attributes()} preserveAspectRatio="xMidYMid {fit}" href="{url}"/>'

    def _scaled(self, path: Path, box: Box, crop: bool) -> bytes | None:
        try:
            from cardrules.present.cards.photos import scaled
        except ImportError:  # the base install has no Pillow
            return None
        width, height = (max(1, round(side * self.dpi / TENTHS_IN_AN_INCH)) for side in box[2:])
        return scaled(path, (width, height), crop=crop, if_needed=self.for_browser)


def warn(message: str) -> None:
    """A `DeckWarning` that points at the line which called this package."""
    from cardrules.decks import DeckWarning  # here, so that drawing does not load the readers

    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("cardrules.present."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, DeckWarning, stacklevel=level)


def _kind(data: bytes) -> str:
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            return kind
    raise CardRulesError("is not a PNG, JPEG, GIF or WebP image; save it as one")
