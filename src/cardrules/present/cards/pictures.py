"""Reading a card's picture. A deck may come from anyone, so its paths are not trusted."""

import base64
import os
import re
import warnings
from pathlib import Path
from typing import Final, TypeAlias

from cardrules.core.card import Card
from cardrules.core.checks import quote
from cardrules.core.errors import CardRulesError

Folder: TypeAlias = str | os.PathLike[str]

MOST_BYTES: Final = 5_000_000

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


def picture(card: Card, folder: Path | None) -> str | None:
    """The card's picture as a `data:` URL. One that cannot be used gets a warning."""
    if card.image is None or folder is None:
        return None
    try:
        return _embedded(folder, card.image)
    except CardRulesError as error:
        problem = str(error)
    except (OSError, ValueError, RuntimeError):  # the last two: a null byte, a loop of links
        problem = "cannot be read"
    from cardrules.decks import DeckWarning  # here, so that drawing does not load the readers

    message = f"card {card.code} is drawn without its picture: {quote(card.image)} {problem}"
    warnings.warn(message, DeckWarning, stacklevel=4)
    return None


def _embedded(folder: Path, name: str) -> str:
    path = Path(os.path.abspath(folder / name.replace("\\", "/")))
    # Checked before resolving too, since on Windows that would visit a network path.
    if path.anchor != folder.anchor or not (path := path.resolve()).is_relative_to(folder):
        raise CardRulesError("is outside the folder of images; move it inside")
    if not path.is_file():
        raise CardRulesError("is not a file in the folder of images; check its spelling")
    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise CardRulesError(f"is larger than {MOST_BYTES // 10**6} MB; scale it down")
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
    raise CardRulesError("is not a PNG, JPEG, GIF or WebP image; save it as one")
