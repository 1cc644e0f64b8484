"""Finding, scaling and cropping the cards' pictures.

A deck may come from anyone, so its paths are not trusted. Every picture that is written or served
comes through here, and its pixels alone are encoded anew. So nothing else in its file is passed on,
such as where it was taken or who owns the camera.
"""

from __future__ import annotations

import base64
import io
import os
import re
import sys
import unicodedata
import warnings
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Final, TypeAlias

from cardrules.core.checks import quote
from cardrules.core.deck import Card
from cardrules.core.errors import CardRulesError
from cardrules.core.text import clean_text
from cardrules.decks import DeckWarning
from cardrules.present.cards.artwork import Box

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

Folder: TypeAlias = str | os.PathLike[str]

_TENTHS_IN_AN_INCH: Final = 254
_WEB_ADDRESS: Final = re.compile(r"\s*((https?|ftp):/|www\.)", re.IGNORECASE)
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
            if not os.path.isfile(name):
                raise _no_file(name)
            return self._scaled(Path(name), box, crop=True)
        except CardRulesError as error:
            raise CardRulesError(f"the picture for the back, {quote(name)}, {error}") from None

    def address(self, form: str, content: bytes) -> str:
        """The address holds the picture itself, so that a card needs no other file."""
        return f"data:image/{form};base64,{base64.b64encode(content).decode()}"

    def _scaled(self, path: Path, box: Box, crop: bool) -> str:
        width, height = (max(1, round(side * self._dpi / _TENTHS_IN_AN_INCH)) for side in box[2:])
        image, original = _redrawn(path, (width, height), crop)
        forms = ["jpeg"] if original == "JPEG" else ["png", "jpeg"]  # a flag is smaller as a PNG
        if image.mode == "RGBA":
            forms = ["png"]
        files = [(form, _encoded(image, form, quality=85)) for form in forms]
        return self.address(*min(files, key=lambda file: len(file[1])))


def without_metadata(picture: Path) -> bytes:
    """A copy of a whole picture in its own format, large enough for any card."""
    if not find_spec("PIL"):
        raise CardRulesError(f"the pictures were not copied: {_NEEDS_PILLOW}")
    try:
        return _encoded(*_redrawn(picture, _SIZE_OF_A_COPY, crop=False), quality=95)
    except CardRulesError as error:
        raise CardRulesError(f"{clean_text(picture.name)} was not copied: it {error}") from None


def find_picture(folder: Path, name: str, *others: Path) -> Path:
    """The file that a name means from a folder. It must lie in that folder or one of the others.

    Raises:
        CardRulesError: There is no such file. The message goes on from the picture's name.
    """
    path = folder / name.replace("\\", "/")
    place, is_file = Path(os.path.abspath(path)), False
    # Another drive is not looked at, since on Windows that could visit a network path.
    if place.anchor == folder.anchor:
        with suppress(OSError, ValueError, RuntimeError):  # no file, a null byte, a loop of links
            # Strictly, or a loop of links ends the resolving and leaves later links unchecked.
            place = _as_on_disk(path).resolve(strict=True)
            is_file = place.is_file()
    if not any(map(place.is_relative_to, (folder, *others))):
        raise CardRulesError("is outside the folder of images; move it inside")
    if not is_file:
        raise _no_file(name)
    return place


def _no_file(name: str) -> CardRulesError:
    if _WEB_ADDRESS.match(name):
        cure = "save the picture in the deck's folder, and give its file's name instead"
        return CardRulesError(f"is a web address, and nothing is downloaded; {cure}")
    return CardRulesError("is not a file that can be read; check its spelling and its folder")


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
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("cardrules.present."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, DeckWarning, stacklevel=level)


# --- Pixels. Pillow is an extra, so it is imported only when a picture is read.

# SVG is left out: it is a document, which can hold scripts and links.
_FORMATS: Final = ("PNG", "JPEG", "GIF", "WEBP")
_MOST_PIXELS: Final = 64_000_000  # once decoded, at four bytes each
_SIZE_OF_A_COPY: Final = (3000, 3000)  # enough for a card at 1200 dpi
# A frame is wide, and its subject's head is near the top of a tall photo.
_CUT_FROM_TOP: Final = 0.2  # the share of what is cropped off a portrait
_LEAST_SHOWN: Final = 1 / 2  # of a photo's height. One that would show less gets blurred sides
_SHOWN_WITH_BLURRED_SIDES: Final = 2 / 3


def _redrawn(path: Path, size: tuple[int, int], crop: bool) -> tuple[Picture, str]:
    """A picture's pixels within some size, and its format. An error goes on from its name."""
    if not find_spec("PIL"):
        raise CardRulesError(f"cannot be drawn: {_NEEDS_PILLOW}")
    from PIL import Image, UnidentifiedImageError

    try:
        # Pillow warns of odd EXIF, and of the 100 million pixels that some phones have.
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as file:
            file.draft(None, (max(size), max(size)))  # a JPEG can be decoded at a smaller size
            if file.width * file.height > _MOST_PIXELS:
                raise Image.DecompressionBombError
            form = "JPEG" if file.format == "MPO" else str(file.format)  # a phone's JPEG
            return _pixels_alone(file, size, crop), form
    except PermissionError:
        raise CardRulesError("cannot be read") from None
    except UnidentifiedImageError:
        raise CardRulesError("is not a PNG, JPEG, GIF or WebP image; save it as one") from None
    except (Image.DecompressionBombError, MemoryError):
        raise CardRulesError("has too many pixels; scale it down") from None
    except Exception:  # a broken file can make Pillow raise nearly anything
        raise CardRulesError("is damaged; open it and save it again") from None


def _pixels_alone(image: Picture, size: tuple[int, int], crop: bool) -> Picture:
    """A new image, upright and in sRGB, that knows nothing of the file."""
    from PIL import Image, ImageCms, ImageOps

    image.getexif()  # which keeps the orientation
    image.info.pop("exif", None)  # or turning would write it again, and fail on an odd tag
    ImageOps.exif_transpose(image, in_place=True)
    profile = image.info.get("icc_profile") if image.mode in ("RGB", "RGBA", "P") else None
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
        image = image.point(lambda grey: grey / 256)
    mode = "RGBA" if "A" in image.mode or "transparency" in image.info else "RGB"
    image = image if image.mode == mode else image.convert(mode)  # a needless copy is large
    if crop:
        image = _filling(image, *size)
    else:
        image.thumbnail(size, Image.Resampling.LANCZOS)
    if profile:  # it can name a device or its owner, so it is applied and not passed on
        with suppress(ImageCms.PyCMSError):
            standard = ImageCms.createProfile("sRGB")
            ImageCms.profileToProfile(image, io.BytesIO(profile), standard, inPlace=True)
    mode = "RGBA" if _is_see_through(image) else "RGB"
    return Image.frombytes(mode, image.size, image.convert(mode).tobytes())


def _filling(image: Picture, width: int, height: int) -> Picture:
    """The picture in the shape of a frame. It is never enlarged."""
    from PIL import Image, ImageFilter, ImageOps

    def cropped(width: float, height: float) -> Picture:
        size = max(1, round(width)), max(1, round(height))
        down = _CUT_FROM_TOP if image.height > image.width else 0.5
        return ImageOps.fit(image, size, Image.Resampling.LANCZOS, centering=(0.5, down))

    if image.width * height / width >= _LEAST_SHOWN * image.height:
        scale = min(1, image.width / width, image.height / height)
        return cropped(scale * width, scale * height)
    # Most of a tall photo goes in the middle, over a blurred copy that fills the frame.
    shown = _SHOWN_WITH_BLURRED_SIDES * image.height
    tall = min(height, shown)
    middle, frame = cropped(image.width * tall / shown, tall), cropped(width * tall / height, tall)
    if _is_see_through(image):  # a cut-out has the card's own ground beside it
        frame.putalpha(0)
    frame = frame.filter(ImageFilter.GaussianBlur(frame.width / 30))
    frame.paste(middle, ((frame.width - middle.width) // 2, 0))
    return frame


def _is_see_through(image: Picture) -> bool:
    return image.mode == "RGBA" and image.getchannel("A").getextrema() != (255, 255)


def _encoded(image: Picture, form: str, quality: int) -> bytes:
    image.save(file := io.BytesIO(), form, quality=quality, optimize=form == "jpeg")
    return file.getvalue()
