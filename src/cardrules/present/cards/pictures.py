"""Embedding pictures in cards."""

import base64
import os
import sys
import warnings
from pathlib import Path
from typing import Final, TypeAlias

import attrs

from cardrules.core.card import Card
from cardrules.core.checks import quote
from cardrules.core.errors import CardRulesError
from cardrules.present.cards.lettering import Box
from cardrules.present.picture_files import (
    NEEDS_PILLOW,
    NOT_DOWNLOADED,
    WEB_ADDRESS,
    find_picture,
    has_pillow,
)

Folder: TypeAlias = str | os.PathLike[str]

TENTHS_IN_AN_INCH: Final = 254


def picture_folder(images: Folder | None) -> Path | None:
    """The folder that pictures may come from, with its links resolved."""
    if images is None:
        return None
    if not isinstance(images, str | os.PathLike) or not os.path.isdir(images or "."):
        shown = quote(os.fspath(images) if isinstance(images, os.PathLike) else images)
        raise CardRulesError(f"images must be the folder that the pictures are in, not {shown}")
    return Path(images).resolve()


@attrs.frozen(eq=False)
class Pictures:
    """Gives pictures as `<image>` elements.

    Attributes:
        folder: Where the pictures of cards may come from.
        dpi: How many pixels to the inch a picture is scaled down to.
    """

    folder: Path | None
    dpi: int = 300
    _warned: set[str] = attrs.field(init=False, factory=set)

    def of_card(self, card: Card, box: Box, *, crop: bool) -> str:
        """No text, if the card has no picture. One that cannot be used gets a warning too."""
        if card.image is None or self.folder is None:
            return ""
        if not has_pillow():
            return self._left_out(f"the cards are drawn without their pictures: {NEEDS_PILLOW}")
        try:
            return self._image(find_picture(self.folder, card.image), box, crop)
        except CardRulesError as error:
            problem = str(error)
        except (OSError, ValueError, RuntimeError):  # the last two: a null byte, a loop of links
            problem = "cannot be read"
        name = quote(card.image)
        return self._left_out(f"card {card.code} is drawn without its picture: {name} {problem}")

    def of_back(self, path: str | os.PathLike[str], box: Box) -> str:
        """The user names this one, and not the deck, so it may be anywhere."""
        name = os.fspath(path)
        try:
            if WEB_ADDRESS.match(name):
                raise CardRulesError(NOT_DOWNLOADED)
            if not os.path.isfile(path):
                raise CardRulesError("is not a file; check its spelling")
            if not has_pillow():
                raise CardRulesError(f"cannot be drawn: {NEEDS_PILLOW}")
            return self._image(Path(path), box, crop=True)
        except (CardRulesError, OSError) as error:
            problem = "cannot be read" if isinstance(error, OSError) else error
            raise CardRulesError(f"the picture for the back, {quote(name)}, {problem}") from None

    def _image(self, path: Path, box: Box, crop: bool) -> str:
        from cardrules.present.cards.photos import scaled  # here, since it needs Pillow

        width, height = (max(1, round(side * self.dpi / TENTHS_IN_AN_INCH)) for side in box[2:])
        return image_element(self.address(*scaled(path, (width, height), crop=crop)), box, crop)

    def address(self, form: str, content: bytes) -> str:
        return f"data:image/{form};base64,{base64.b64encode(content).decode()}"

    def _left_out(self, warning: str) -> str:
        if warning not in self._warned:
            self._warned.add(warning)
            warn(warning)
        return ""


def image_element(address: str, box: Box, crop: bool) -> str:
    fit = "slice" if crop else "meet"
    return f'<image {box.attributes()} preserveAspectRatio="xMidYMid {fit}" href="{address}"/>'


def warn(message: str) -> None:
    """A `DeckWarning` that points at the line which called this package."""
    from cardrules.decks import DeckWarning  # here, so that drawing does not load the readers

    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("cardrules.present."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, DeckWarning, stacklevel=level)
