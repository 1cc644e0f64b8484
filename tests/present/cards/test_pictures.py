import os
import sys
import unicodedata

import pytest

from cardrules import Card, CardRulesError, Deck, DeckWarning
from cardrules.present import Design, card_svg, print_sheet
from tests.present.awkward import png

needs_links = pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "deck"
    (folder / "pets").mkdir(parents=True)
    (folder / "pets" / "cat.png").write_bytes(png())
    (tmp_path / "deck-private.png").write_bytes(png())
    return folder


def showing(image):
    return Deck("d", [Card("A1", "Cat", image=str(image))])


def assert_refused(image, folder, why):
    with pytest.warns(DeckWarning, match=f"card A1 is drawn without its picture.*{why}") as caught:
        svg = card_svg(showing(image), "A1", images=folder)
    assert svg == card_svg(showing(image), "A1")
    assert caught[0].filename == __file__


@pytest.mark.parametrize("image", ["pets/cat.png", "pets\\cat.png", "pets/../pets/cat.png"])
def test_a_picture_in_the_folder_is_embedded(folder, image):
    url = 'href="data:image/png;base64,'
    assert url in card_svg(showing(image), "A1", images=folder)
    assert "meet" in card_svg(showing(image), "A1", images=folder, design=Design(crop=False))
    assert url in print_sheet(showing(image), images=str(folder))


def test_without_a_folder_no_picture_is_read(folder, monkeypatch):
    monkeypatch.chdir(folder)
    assert "<image" not in card_svg(showing("pets/cat.png"), "A1")


@pytest.mark.parametrize("content", [b"", b"my diary", b"<svg></svg>", b"RIFF\0\0\0\0WAVEfmt "])
def test_a_file_that_is_only_called_a_picture_is_left_out(folder, content):
    (folder / "cat.png").write_bytes(content)
    assert_refused("cat.png", folder, "is not a PNG")


def test_a_picture_outside_the_folder_is_left_out_and_nobody_learns_whether_it_exists(folder):
    for image in ("../deck-private.png", folder.parent / "deck-private.png", "../nothing.png"):
        assert_refused(image, folder, "outside the folder")


@needs_links
def test_links_that_leave_the_folder_are_not_followed(folder):
    (folder / "link.png").symlink_to(folder.parent / "deck-private.png")
    (folder / "up").symlink_to(folder.parent)
    for image in ("link.png", "up/deck-private.png"):
        assert_refused(image, folder, "outside the folder")


@needs_links
def test_links_that_stay_inside_the_folder_are_followed(folder):
    (folder / "link.png").symlink_to("pets/cat.png")
    (folder.parent / "alias").symlink_to(folder)
    assert "<image" in card_svg(showing("link.png"), "A1", images=folder.parent / "alias")


def test_what_is_no_file_is_left_out(folder):
    for image in ("dog.png", "pets", "a\0b", "x" * 5000):
        assert_refused(image, folder, "is not a file")


def test_images_must_be_a_folder(folder):
    for images in (folder / "typo", folder / "pets" / "cat.png"):
        with pytest.raises(CardRulesError, match="images must be the folder"):
            card_svg(showing("cat.png"), "A1", images=images)


@needs_links
def test_a_pipe_is_not_opened_and_a_loop_of_links_lets_nothing_in_from_outside(folder):
    os.mkfifo(folder / "pipe")
    (folder / "loop").symlink_to("loop")
    (folder / "direct.png").symlink_to("../deck-private.png")
    (folder / "via.png").symlink_to("loop/../direct.png")
    for image in ("pipe", "loop", "via.png", "loop/../direct.png", "loop/../pets/cat.png"):
        assert_refused(image, folder, "is not a file")


def test_a_web_address_is_called_one(folder):
    for image in ("https://example.org/a.png", "HTTP://example.org/a", "www.example.org/b"):
        assert_refused(image, folder, "is a web address")


@pytest.mark.parametrize("in_cell", ["NFC", "NFD"])
@pytest.mark.parametrize("of_folder", ["NFC", "NFD"])
@pytest.mark.parametrize("of_file", ["NFC", "NFD"])
def test_accents_are_found_in_either_form(folder, in_cell, of_folder, of_file):
    inner = folder / unicodedata.normalize(of_folder, "ζώα")
    inner.mkdir()
    (inner / unicodedata.normalize(of_file, "émeu.png")).write_bytes(png())
    deck = showing(unicodedata.normalize(in_cell, "ζώα/émeu.png"))
    assert "<image" in card_svg(deck, "A1", images=folder)


def test_a_back_of_ones_own_covers_the_card_and_its_bleed_and_is_once_in_a_page(folder, cars):
    design = Design(back=folder / "pets" / "cat.png", bleed=1)
    assert '<image x="-10" y="-10" width="650" height="900"' in card_svg(cars, None, design=design)
    sheet = print_sheet(cars, backs=True, design=design)
    assert (sheet.count("<image"), sheet.count("<use")) == (4, 34)


def test_a_back_that_cannot_be_used_is_an_error(cars):
    with pytest.raises(CardRulesError, match=r"back, 'dog\.png', is not a file"):
        card_svg(cars, None, design=Design(back="dog.png"))
