"""Turning, cropping and scaling a picture. This module needs Pillow."""

import io
import warnings
from pathlib import Path
from typing import Final

from PIL import Image, ImageFilter, ImageOps

from cardrules.core.errors import CardRulesError

_FORMATS: Final = ("PNG", "JPEG", "GIF", "WEBP")
_ORIENTATION: Final = 0x0112  # the tag in EXIF. Its value is 1 for upright
_PLACE: Final = 0x8825  # the tag of where it was taken, which should not be published
# A frame is wide, and its subject's head is near the top of a tall photo.
_CUT_FROM_TOP: Final = 0.2  # the share of what is cropped off a portrait
_LEAST_SHOWN: Final = 1 / 2  # of a photo's height. A photo that would show less is too tall
_SHOWN_IF_TOO_TALL: Final = 2 / 3


def scaled(path: Path, size: tuple[int, int], *, crop: bool, if_needed: bool) -> bytes | None:
    """A JPEG of at most `size` pixels, upright and without EXIF. It is a PNG if it is see-through.

    With `if_needed` it is `None` for a picture that will do as it is, or cannot be decoded.
    """
    try:
        # Pillow warns of odd EXIF, and of the 100 million pixels that some phones have.
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as image:
            is_small = image.width <= size[0] and image.height <= size[1]
            fits = is_small and not (crop and _is_too_tall(image, size))
            exif = image.getexif()
            if if_needed and fits and exif.get(_ORIENTATION, 1) == 1 and _PLACE not in exif:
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
    if _is_too_tall(image, size):
        return _with_blurred_sides(image, size)
    share = min(1, image.width / size[0], image.height / size[1])  # it is never enlarged
    return _cropped(image, share * size[0], share * size[1])


def _is_too_tall(image: Image.Image, size: tuple[int, int]) -> bool:
    return image.width * size[1] / size[0] < _LEAST_SHOWN * image.height


def _with_blurred_sides(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """Most of a tall photo in the middle, over a blurred copy that fills the frame."""
    shown = _SHOWN_IF_TOO_TALL * image.height
    height = min(size[1], shown)  # it is never enlarged
    middle = _cropped(image, image.width * height / shown, height)
    frame = _cropped(image, size[0] * height / size[1], height)
    if _is_see_through(image):  # a cut-out has the card's own ground beside it
        frame.putalpha(0)
    frame = frame.filter(ImageFilter.GaussianBlur(frame.width / 30))
    frame.paste(middle, ((frame.width - middle.width) // 2, 0))
    return frame


def _cropped(image: Image.Image, width: float, height: float) -> Image.Image:
    size = max(1, round(width)), max(1, round(height))
    down = _CUT_FROM_TOP if image.height > image.width else 0.5
    return ImageOps.fit(image, size, Image.Resampling.LANCZOS, centering=(0.5, down))


def _is_see_through(image: Image.Image) -> bool:
    return image.mode == "RGBA" and image.getchannel("A").getextrema() != (255, 255)


def _encoded(image: Image.Image) -> bytes:
    file, profile = io.BytesIO(), image.info.get("icc_profile")
    image.info.clear()
    if _is_see_through(image):
        image.save(file, "PNG", icc_profile=profile)
    else:
        image.convert("RGB").save(file, "JPEG", quality=85, optimize=True, icc_profile=profile)
    return file.getvalue()
