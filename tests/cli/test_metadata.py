"""No command passes on anything of a picture's file but its pixels."""

import base64
import io
import re
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image, ImageCms, PngImagePlugin

SECRET = b"Ann Teacher, 12 School Lane"
COMMANDS = [
    "site class/pets.csv -o out",
    "print class/pets.csv -o out/cards.html",
    "trim class/pets.csv -o out/pack.toml --cards 4",
]


def photo(form, size=(40, 30), colour="teal", **metadata):
    Image.new("RGB", size, colour).save(file := io.BytesIO(), form, **metadata)
    return file.getvalue()


def exif():
    tags = Image.Exif()
    tags[0x013B] = SECRET.decode()  # the artist
    tags[0x8825] = {1: "N", 2: (48.0, 51.0, 30.0)}  # the place
    return tags


def text_chunk():
    chunks = PngImagePlugin.PngInfo()
    chunks.add_text("Author", SECRET.decode())
    return chunks


def srgb():
    return ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


PHOTOS = {
    "exif.jpg": photo("JPEG", exif=exif()),
    "large.jpg": photo("JPEG", (1500, 1000), exif=exif()),
    "xmp.jpg": photo("JPEG", xmp=SECRET),
    "comment.jpg": photo("JPEG", comment=SECRET),
    "profile.jpg": photo("JPEG", icc_profile=srgb() + SECRET),
    "odd-profile.jpg": photo("JPEG", icc_profile=SECRET),
    "appended.jpg": photo("JPEG") + SECRET,
    "phone.jpg": photo("MPO", exif=exif(), save_all=True, append_images=[Image.new("L", (8, 8))]),
    "text.png": photo("PNG", pnginfo=text_chunk(), exif=exif()),
    "comment.gif": photo("GIF", comment=SECRET),
    "exif.webp": photo("WEBP", exif=exif(), xmp=SECRET),
}


def write_deck(photos):
    """At least four cards, of which the first have these photos."""
    for folder in "class", "out":
        Path(folder).mkdir()
    for name, content in photos.items():
        Path("class", name).write_bytes(content)
    names = [*photos, "", "", ""][: max(4, len(photos))]
    rows = [f"Pet {chr(65 + n)},{n * n},{name}" for n, name in enumerate(names)]
    Path("class/pets.csv").write_text("\n".join(["Name,Age,Photo", *rows]))


def pictures_written():
    files = [path for path in Path("out").rglob("*") if path.is_file()]
    embedded = re.findall(rb"data:image/\w+;base64,([^\"]+)", b"".join(map(Path.read_bytes, files)))
    linked = [path.read_bytes() for path in files if path.parent.name.endswith("pictures")]
    return [*map(base64.b64decode, embedded), *linked]


@pytest.mark.parametrize("command", COMMANDS)
def test_a_picture_is_written_with_its_pixels_and_nothing_else(run, command):
    assert all(SECRET in content for content in PHOTOS.values())
    write_deck(PHOTOS | {"plain.png": photo("PNG")})
    assert run(command.replace("--cards 4", "--cards 12")).status == 0
    written = pictures_written()
    assert len(written) >= (3 if command.startswith("site") else 12)  # a site keeps equal ones once
    for content in written:
        image = Image.open(io.BytesIO(content))
        assert SECRET not in content and not image.getexif()
        assert image.info.keys().isdisjoint({"icc_profile", "xmp", "comment", "Author"})
        assert image.convert("RGB").getpixel((1, 1)) == pytest.approx((0, 128, 128), abs=4)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_photo_that_lacks_its_last_bytes_is_left_out_and_named(run, command):
    write_deck({"cut.jpg": PHOTOS["exif.jpg"][:-2]})
    ran = run(command)
    assert ran.status == 0 and pictures_written() == []
    assert re.search(r"cut\.jpg.* is damaged", " ".join((ran.out + ran.err).split()))


@pytest.mark.parametrize("command", COMMANDS)
def test_without_pillow_no_picture_is_written_and_the_extra_is_named_once(
    run, command, monkeypatch
):
    write_deck(dict(list(PHOTOS.items())[:4]))
    monkeypatch.setitem(sys.modules, "PIL", None)
    ran = run(command)
    assert ran.status == 0 and pictures_written() == []
    assert " ".join((ran.out + ran.err).split()).count("'print' or 'web' extra") == 1


def test_without_pillow_a_picture_for_the_back_is_refused(run, monkeypatch):
    write_deck({"back.jpg": PHOTOS["exif.jpg"]})
    monkeypatch.setitem(sys.modules, "PIL", None)
    ran = run("print cars -o out/cards.html --back-picture class/back.jpg")
    assert ran.status == 1 and "extra" in ran.err and pictures_written() == []


def test_a_colour_profile_is_applied_before_it_is_dropped(run):
    swapped = srgb().replace(b"rXYZ", b"----").replace(b"gXYZ", b"rXYZ").replace(b"----", b"gXYZ")
    write_deck({"rex.png": photo("PNG", colour="red", icc_profile=swapped)})
    run(COMMANDS[1])
    (content,) = pictures_written()
    assert Image.open(io.BytesIO(content)).getpixel((1, 1)) == pytest.approx((0, 255, 0), abs=4)


@pytest.mark.heavy
@pytest.mark.skipif(sys.platform != "linux", reason="it limits a process's memory")
@pytest.mark.parametrize(("side", "count"), [(8_000, 1), (13_000, 0)])
def test_a_huge_picture_is_drawn_or_refused_within_two_gigabytes(run, side, count):
    Image.new("RGBA", (side, side), (0, 0, 0, 99)).save(
        file := io.BytesIO(), "PNG", compress_level=1
    )
    write_deck({"huge.png": file.getvalue()})
    command = f"ulimit -v 2000000; '{sys.executable}' -m cardrules {COMMANDS[1]}"
    done = subprocess.run(command, shell=True, capture_output=True, text=True, check=True)
    assert len(pictures_written()) == count and ("too many pixels" in done.stderr) == (not count)
