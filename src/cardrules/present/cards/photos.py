"""Turning, cropping and scaling a picture. This module needs Pillow."""

import io
import warnings
from pathlib import Path
from typing import Final

from PIL import Image, ImageOps

from cardrules.core.errors import CardRulesError

_FORMATS: Final = ("PNG", "JPEG", "GIF", "WEBP")
_ORIENTATION: Final = 0x0112  # the tag in EXIF. Its value is 1 for upright


def scaled(path: Path, size: tuple[int, int], *, crop: bool, if_needed: bool) -> bytes | None:
    """A JPEG of at most `size` pixels, upright and without EXIF. It is a PNG if it is see-through.

    With `if_needed` it is `None` for a picture that is small and upright, or cannot be decoded.
    """
    try:
        # Pillow warns of odd EXIF, and of the 100 million pixels that some phones have.
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as image:
            is_small = image.width <= size[0] and image.height <= size[1]
            is_upright = image.getexif().get(_ORIENTATION, 1) == 1
            if if_needed and is_small and is_upright:
                return None
            image.draft(None, (max(size), max(size)))  # a JPEG is decoded much faster when smaller
            image.info.pop("exif", None)  # or turning would write it again, and fail on an odd tag
            return _encoded(_fitted(_in_colour(ImageOps.exif_transpose(image)), size, crop))
    except Image.DecompressionBombError:
        raise CardRulesError("has too many pixels; scale it down") from None
    except (OSError, ValueError, SyntaxError):  # Pillow raises each of them for a broken file
        if if_needed:
            return None
        raise CardRulesError("is damaged; open it and save it again") from None


def _in_colour(image: Image.Image) -> Image.Image:
    if image.mode not in ("RGB", "RGBA", "P"):
        image.info.pop("icc_profile", None)  # it describes greys or inks, which are converted here
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
        image = image.point(lambda grey: grey / 256)
    return image.convert("RGBA" if "A" in image.mode or "transparency" in image.info else "RGB")


def _fitted(image: Image.Image, size: tuple[int, int], crop: bool) -> Image.Image:
    if not crop:
        image.thumbnail(size, Image.Resampling.LANCZOS)
        return image
    share = min(1, image.width / size[0], image.height / size[1])  # it is never enlarged
    width, height = (max(1, round(share * side)) for side in size)
    # A portrait has its subject's head above the middle, but the middle must stay in sight.
    down = 0.4 if image.height > image.width else 0.5
    return ImageOps.fit(image, (width, height), Image.Resampling.LANCZOS, centering=(0.5, down))


def _encoded(image: Image.Image) -> bytes:
    file, profile = io.BytesIO(), image.info.get("icc_profile")
    image.info.clear()
    if image.mode == "RGBA" and image.getchannel("A").getextrema() != (255, 255):
        image.save(file, "PNG", icc_profile=profile)
    else:
        image.convert("RGB").save(file, "JPEG", quality=85, optimize=True, icc_profile=profile)
    return file.getvalue()
