import base64
import io
import re

import pypdf
import pytest
from PIL import Image, ImageOps

from cardrules import Card, Deck, DeckWarning, Stat
from cardrules.present import Design, card_pngs, card_svg, print_pdf, print_sheet

pytestmark = pytest.mark.heavy

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
DECK = Deck("d", [Card("A1", "x", image="photo")])
CORNERS = [(38, 136), (592, 136), (38, 728), (592, 728)]  # just inside its window


def embedded(svg):
    return Image.open(io.BytesIO(base64.b64decode(re.search('base64,([^"]+)', svg)[1])))


def corners(folder):
    card = Image.open(io.BytesIO(card_pngs(DECK, images=folder, dpi=254)["A1"]))
    return [pytest.approx(card.getpixel(corner)[:3], abs=12) for corner in CORNERS]


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photo_fills_its_frame_and_is_turned_as_its_exif_says(tmp_path, orientation):
    upright = Image.new("RGB", (2, 2))
    upright.putdata([RED, GREEN, BLUE, WHITE])
    upright = upright.resize((900, 300), Image.Resampling.NEAREST)
    upright.getexif()[0x0112] = {6: 8, 8: 6}.get(orientation, orientation)  # the opposite turn
    exif = Image.Exif()
    exif[0x0112] = orientation
    ImageOps.exif_transpose(upright).save(tmp_path / "photo", "JPEG", exif=exif)
    assert corners(tmp_path) == [RED, GREEN, BLUE, WHITE]


@pytest.mark.parametrize(
    ("mode", "colour", "form", "shown"),
    [
        ("CMYK", (0, 255, 255, 0), "JPEG", RED),
        ("I;16", 32768, "PNG", (128, 128, 128)),
        ("P", BLUE, "GIF", BLUE),
        ("RGB", GREEN, "WEBP", GREEN),
        ("1", 1, "PNG", WHITE),
    ],
)
def test_every_kind_of_picture_keeps_its_colour(tmp_path, mode, colour, form, shown):
    Image.new(mode, (40, 30), colour).save(tmp_path / "photo", form)
    assert corners(tmp_path) == [shown] * 4


def shown_above_stats(photo, stats, folder):
    photo.save(folder / "photo", "PNG")
    keys = "abcdefgh"[:stats]
    card = Card("A1", "x", dict.fromkeys(keys, 1), image="photo")
    return embedded(card_svg(Deck("d", [card], map(Stat, keys)), "A1", images=folder))


@pytest.mark.parametrize("stats", range(1, 9))
@pytest.mark.parametrize("size", [(900, 1200), (900, 1600), (60, 160)])
def test_the_head_and_the_middle_of_a_portrait_show_in_any_frame(tmp_path, size, stats):
    width, height = size
    photo = Image.new("RGB", size, BLUE)
    photo.paste(GREEN, (0, 0, width, height // 6))
    photo.paste(RED, (0, height // 2, width, height))
    shown = shown_above_stats(photo, stats, tmp_path)
    middle = shown.width // 2
    assert shown.getpixel((middle, 0)) == pytest.approx(GREEN, abs=12)
    assert shown.getpixel((middle, shown.height - 1)) == pytest.approx(RED, abs=12)


def test_a_tall_photo_fills_a_wide_frame_and_is_not_stretched(tmp_path):
    photo = Image.new("RGB", (900, 1200), BLUE)
    photo.paste(WHITE, (350, 100, 550, 300))
    shown = shown_above_stats(photo, 8, tmp_path)
    assert shown.width > 3 * shown.height
    assert shown.getpixel((0, 0)) == pytest.approx(BLUE, abs=12)
    left, top, right, bottom = shown.getchannel("R").point(lambda red: red > 128).getbbox()
    assert right - left == pytest.approx(bottom - top, abs=1)


def test_a_tall_cut_out_stays_see_through_and_gets_no_blur_beside_it(tmp_path):
    photo = Image.new("RGBA", (900, 1200), RED)
    photo.putpixel((0, 0), (0, 0, 0, 0))
    shown = shown_above_stats(photo, 8, tmp_path)
    assert [shown.getpixel((x, 50))[3] for x in (0, shown.width // 2)] == [0, 255]


def test_a_photo_is_scaled_to_300_dpi_and_loses_its_exif(tmp_path):
    exif = Image.Exif()
    exif[0x013B] = "Ann Teacher"
    Image.new("RGB", (4000, 2000)).save(tmp_path / "photo", "JPEG", exif=exif)
    cropped = embedded(print_sheet(DECK, images=tmp_path))
    assert (cropped.size, dict(cropped.getexif())) == ((664, 709), {})
    whole = embedded(card_svg(DECK, "A1", images=tmp_path, design=Design(crop=False)))
    assert whole.size == (664, 332)


def test_32_phone_photos_make_a_pdf_of_under_12_mb(tmp_path):
    grain = Image.merge("RGB", [Image.effect_noise((1008, 756), 40) for _ in "RGB"])
    photo = grain.resize((4032, 3024))  # the grain is coarse enough to outlast scaling
    for n in range(32):  # each is different, since a PDF holds equal pictures once
        photo.crop((n, n, 4032, 3024)).save(tmp_path / f"{n}.jpg", quality=80)
    deck = Deck("d", [Card(f"A{n + 1}", "x", image=f"{n}.jpg") for n in range(32)])
    pdf = print_pdf(deck, images=tmp_path, backs=True)
    pages = pypdf.PdfReader(io.BytesIO(pdf)).pages
    assert len({image.data for page in pages for image in page.images}) == 32
    assert len(pdf) < 12_000_000


@pytest.mark.parametrize(("side", "why"), [(500, "is damaged"), (15_000, "has too many pixels")])
def test_a_picture_that_is_cut_off_or_huge_is_left_out_of_a_pdf(tmp_path, side, why):
    Image.new("1", (side, side)).save(file := io.BytesIO(), "PNG")
    (tmp_path / "photo").write_bytes(file.getvalue()[:60])
    with pytest.warns(DeckWarning, match=f"card A1 is drawn without its picture.*{why}"):
        assert print_pdf(DECK, images=tmp_path) == print_pdf(DECK)
