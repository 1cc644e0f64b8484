"""Finding and copying pictures. A deck may come from anyone, so its paths are not trusted."""

import os
import re
import unicodedata
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Final

from cardrules.core.errors import CardRulesError
from cardrules.core.text import clean_text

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
