"""Finding the cards' pictures. A deck may come from anyone, so its paths are not trusted."""

import base64
import os
import re
import sys
import unicodedata
import warnings
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Final, TypeAlias

from cardrules.core.checks import quote
from cardrules.core.deck import Card
from cardrules.core.errors import CardRulesError
from cardrules.core.text import clean_text
from cardrules.present.cards.artwork import Box

Folder: TypeAlias = str | os.PathLike[str]

_TENTHS_IN_AN_INCH: Final = 254
_WEB_ADDRESS: Final = re.compile(r"\s*(?:https?|ftp):/", re.IGNORECASE)
_NOT_DOWNLOADED: Final = (
    "is a web address, and nothing is downloaded; "
    "save the picture in the deck's folder, and give its file's name instead"
)
_OUTSIDE: Final = "is outside the folder of images; move it inside"
# A file is never passed on as it is, since it can tell where it was taken.
_NEEDS_PILLOW: Final = "install cardrules with its 'print' or 'web' extra"


class Pictures:
    """Reads pictures from a folder, scales them to `dpi`, and gives addresses for an `<image>`."""

    def __init__(self, folder: Folder | None, dpi: int = 300) -> None:
        if folder is not None and not os.path.isdir(os.fspath(folder) or "."):
            shown = quote(os.fspath(folder))
            raise CardRulesError(f"images must be the folder that the pictures are in, not {shown}")
        self.folder, self._dpi = None if folder is None else Path(folder).resolve(), dpi

    def of_card(self, card: Card, box: Box, crop: bool) -> str | None:
        """The address of a card's picture, if it has one. One that cannot be used is warned of."""
        if card.image is None or self.folder is None:
            return None
        if not find_spec("PIL"):
            self.folder = None  # so that there is one warning, and not one for each card
            warn(f"the cards are drawn without their pictures: {_NEEDS_PILLOW}")
            return None
        try:
            return self._scaled(find_picture(self.folder, card.image), box, crop)
        except CardRulesError as error:
            warn(f"card {card.code} is drawn without its picture: {quote(card.image)} {error}")
            return None

    def of_back(self, path: str | os.PathLike[str], box: Box) -> str:
        """The user names this picture, and not the deck, so it may be anywhere."""
        name = os.fspath(path)
        try:
            if _WEB_ADDRESS.match(name):
                raise CardRulesError(_NOT_DOWNLOADED)
            if not os.path.isfile(path):
                raise CardRulesError("is not a file; check its spelling")
            if not find_spec("PIL"):
                raise CardRulesError(f"cannot be drawn: {_NEEDS_PILLOW}")
            return self._scaled(Path(path), box, crop=True)
        except CardRulesError as error:
            raise CardRulesError(f"the picture for the back, {quote(name)}, {error}") from None

    def address(self, form: str, content: bytes) -> str:
        """The address holds the picture itself, so that a card needs no other file."""
        return f"data:image/{form};base64,{base64.b64encode(content).decode()}"

    def _scaled(self, path: Path, box: Box, crop: bool) -> str:
        from cardrules.present.cards.photos import scaled  # here, since it needs Pillow

        width, height = (max(1, round(side * self._dpi / _TENTHS_IN_AN_INCH)) for side in box[2:])
        return self.address(*scaled(path, (width, height), crop=crop))


def without_metadata(picture: Path) -> bytes:
    """The content for a copy of a picture. An error says why there is none."""
    if not find_spec("PIL"):
        raise CardRulesError(f"the pictures were not copied: {_NEEDS_PILLOW}")
    from cardrules.present.cards.photos import copied

    try:
        return copied(picture)
    except CardRulesError as error:
        raise CardRulesError(f"{clean_text(picture.name)} was not copied: it {error}") from None


def find_picture(folder: Path, name: str, *others: Path) -> Path:
    """The file that a name means from a folder. It must lie in that folder or one of the others.

    Raises:
        CardRulesError: There is no such file. The message goes on from the picture's name.
    """
    if _WEB_ADDRESS.match(name):
        raise CardRulesError(_NOT_DOWNLOADED)
    path = folder / name.replace("\\", "/")
    absolute = Path(os.path.abspath(path))
    # Checked before any look at the disk, since on Windows that would visit a network path.
    if absolute.anchor != folder.anchor:
        raise CardRulesError(_OUTSIDE)
    try:
        # Strictly, or a loop of links ends the resolving and leaves later links unchecked.
        found = _as_on_disk(path).resolve(strict=True)
    except (FileNotFoundError, NotADirectoryError):
        found = None
    except (OSError, ValueError, RuntimeError):  # the last two: a null byte, a loop of links
        raise CardRulesError("cannot be read") from None
    if not any(map((found or absolute).is_relative_to, (folder, *others))):
        raise CardRulesError(_OUTSIDE)
    if found is None or not os.path.isfile(found):
        if name.lower().startswith("www."):  # only now, since a file's name may begin so too
            raise CardRulesError(_NOT_DOWNLOADED)
        raise CardRulesError("is not a file in the folder of images; check its spelling")
    return found


def _as_on_disk(path: Path) -> Path:
    """The path with its accents as the disk has them: `é` can be one character or two."""
    if os.path.lexists(path) or path.parent == path:
        return path
    parent, wanted = _as_on_disk(path.parent), unicodedata.normalize("NFC", path.name)
    with suppress(OSError):
        for name in sorted(os.listdir(parent), key=lambda name: (name != path.name, name)):
            if unicodedata.normalize("NFC", name) == wanted:
                return parent / name
    return parent / path.name


def warn(message: str) -> None:
    """A `DeckWarning` that points at the line which called this package."""
    from cardrules.decks import DeckWarning  # here, so that drawing does not load the readers

    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("cardrules.present."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, DeckWarning, stacklevel=level)
