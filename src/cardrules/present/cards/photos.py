"""Scaling and cropping pictures. This module needs Pillow.

Every picture that is written or served comes through here, and its pixels alone are encoded anew.
So nothing else in its file is passed on, such as where it was taken or who owns the camera.
"""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Final

from PIL import Image, ImageCms, ImageFilter, ImageOps, UnidentifiedImageError

from cardrules.core.errors import CardRulesError

# SVG is left out: it is a document, which can hold scripts and links.
_FORMATS: Final = ("PNG", "JPEG", "GIF", "WEBP")
_MOST_PIXELS: Final = 64_000_000  # once decoded, at four bytes each
_SIZE_OF_A_COPY: Final = (3000, 3000)  # enough for a card at 1200 dpi
# A frame is wide, and its subject's head is near the top of a tall photo.
_CUT_FROM_TOP: Final = 0.2  # the share of what is cropped off a portrait
_LEAST_SHOWN: Final = 1 / 2  # of a photo's height. One that would show less gets blurred sides
_SHOWN_WITH_BLURRED_SIDES: Final = 2 / 3


def scaled(path: Path, size: tuple[int, int], *, crop: bool) -> tuple[str, bytes]:
    """A picture of at most `size` pixels, as `"png"` or `"jpeg"` and its bytes."""
    with _opened(path, size) as original:
        image = _redrawn(original, size, crop)
        forms = ["jpeg"] if original.format in ("JPEG", "MPO") else ["png", "jpeg"]
    files = [(form, _encoded(image, form)) for form in (["png"] if "A" in image.mode else forms)]
    return min(files, key=lambda file: len(file[1]))  # a PNG for a flag, and a JPEG for a photo


def copied(path: Path) -> bytes:
    """The whole picture in its own format, large enough for any card."""
    with _opened(path, _SIZE_OF_A_COPY) as original:
        form = "JPEG" if original.format == "MPO" else str(original.format)  # a phone's JPEG
        return _encoded(_redrawn(original, _SIZE_OF_A_COPY, crop=False), form, quality=95)


@contextmanager
def _opened(path: Path, size: tuple[int, int]) -> Iterator[Image.Image]:
    """Open a picture that is wanted at some size. An error's message goes on from its name."""
    try:
        # Pillow warns of odd EXIF, and of the 100 million pixels that some phones have.
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as image:
            image.draft(None, (max(size), max(size)))  # a JPEG can be decoded at a smaller size
            if image.width * image.height > _MOST_PIXELS:
                raise Image.DecompressionBombError
            yield image
    except PermissionError:
        raise CardRulesError("cannot be read") from None
    except UnidentifiedImageError:
        raise CardRulesError("is not a PNG, JPEG, GIF or WebP image; save it as one") from None
    except (Image.DecompressionBombError, MemoryError):
        raise CardRulesError("has too many pixels; scale it down") from None
    except Exception:  # a broken file can make Pillow raise nearly anything
        raise CardRulesError("is damaged; open it and save it again") from None


def _redrawn(image: Image.Image, size: tuple[int, int], crop: bool) -> Image.Image:
    """A new image with the same pixels, upright and in sRGB, that knows nothing of the file."""
    image.getexif()  # which keeps the orientation
    image.info.pop("exif", None)  # or turning would write it again, and fail on an odd tag
    ImageOps.exif_transpose(image, in_place=True)
    profile = image.info.get("icc_profile") if image.mode in ("RGB", "RGBA", "P") else None
    image = _fitted(_in_colour(image), size, crop)
    if profile:  # it can name a device or its owner, so it is applied and not passed on
        with suppress(ImageCms.PyCMSError):
            standard = ImageCms.createProfile("sRGB")
            ImageCms.profileToProfile(image, io.BytesIO(profile), standard, inPlace=True)
    mode = "RGBA" if _is_see_through(image) else "RGB"
    return Image.frombytes(mode, image.size, image.convert(mode).tobytes())


def _in_colour(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
        image = image.point(lambda grey: grey / 256)
    mode = "RGBA" if "A" in image.mode or "transparency" in image.info else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _fitted(image: Image.Image, size: tuple[int, int], crop: bool) -> Image.Image:
    if not crop:
        image.thumbnail(size, Image.Resampling.LANCZOS)
        return image
    if image.width * size[1] / size[0] < _LEAST_SHOWN * image.height:
        return _with_blurred_sides(image, size)
    share = min(1, image.width / size[0], image.height / size[1])  # it is never enlarged
    return _cropped(image, share * size[0], share * size[1])


def _with_blurred_sides(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """Most of a tall photo in the middle, over a blurred copy that fills the frame."""
    shown = _SHOWN_WITH_BLURRED_SIDES * image.height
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


def _encoded(image: Image.Image, form: str, quality: int = 85) -> bytes:
    image.save(file := io.BytesIO(), form, quality=quality, optimize=form == "jpeg")
    return file.getvalue()
