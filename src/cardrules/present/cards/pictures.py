"""Embedding pictures in cards."""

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

import attrs

from cardrules.core.checks import quote
from cardrules.core.deck import Card
from cardrules.core.errors import CardRulesError
from cardrules.core.text import clean_text
from cardrules.present.cards.artwork import Box

# --- Finding and copying pictures. A deck may come from anyone, so its paths are not trusted.

WEB_ADDRESS: Final = re.compile(r"\s*(?:https?|ftp):/", re.IGNORECASE)
NOT_DOWNLOADED: Final = (
    "is a web address, and nothing is downloaded; "
    "save the picture in the deck's folder, and give its file's name instead"
)
NEEDS_PILLOW: Final = "install cardrules with its 'print' or 'web' extra"
_OUTSIDE: Final = "is outside the folder of images; move it inside"


def find_picture(folder: Path, name: str, *others: Path) -> Path:
    """The file that a name means from a folder. It must lie in that folder or one of the others.

    Raises:
        CardRulesError: There is no such file. The message goes on from the picture's name.
    """
    if WEB_ADDRESS.match(name):
        raise CardRulesError(NOT_DOWNLOADED)
    path = folder / name.replace("\\", "/")
    # Checked before any look at the disk, since on Windows that would visit a network path.
    if Path(os.path.abspath(path)).anchor != folder.anchor:
        raise CardRulesError(_OUTSIDE)
    try:
        # Strictly, or a loop of links ends the resolving and leaves later links unchecked.
        found = _as_on_disk(path).resolve(strict=True)
    except (FileNotFoundError, NotADirectoryError):
        found = None
    except (OSError, ValueError, RuntimeError):  # the last two: a null byte, a loop of links
        raise CardRulesError("cannot be read") from None
    if not any(map((found or Path(os.path.abspath(path))).is_relative_to, (folder, *others))):
        raise CardRulesError(_OUTSIDE)
    if found is None or not found.is_file():
        if name.lower().startswith("www."):  # which a file's name may do too
            raise CardRulesError(NOT_DOWNLOADED)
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


def has_pillow() -> bool:
    """Without it no picture is written, since a file as it is can tell where it was taken."""
    return find_spec("PIL") is not None


def without_metadata(picture: Path) -> bytes:
    """The content for a copy. An error says why there is none."""
    if not has_pillow():
        raise CardRulesError(f"the pictures were not copied: {NEEDS_PILLOW}")
    from cardrules.present.cards.photos import copied

    try:
        return copied(picture)
    except (CardRulesError, OSError) as error:
        problem = "cannot be read" if isinstance(error, OSError) else error
        raise CardRulesError(f"{clean_text(picture.name)} was not copied: it {problem}") from None


# --- Embedding pictures in cards.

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
