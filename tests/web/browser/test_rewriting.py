"""A static site that is written anew while people play."""

import re

import pytest

from cardrules.cli import main
from tests.web.own_deck import write_deck
from tests.web.sites import hosted, pyodide

pytestmark = pytest.mark.heavy


def test_each_game_has_one_deck_and_its_photos_however_the_site_changes(tmp_path, device):
    def write(speed):
        """Every card has the photo and that speed, and the ages decide."""
        rows = [f"Pet {letter},{ord(letter)},{speed},rex.png" for letter in "ABCDEFGHIJKL"]
        write_deck(tmp_path).write_text("\n".join(["Name,Age,Speed (km/h),Image", *rows]))
        flags = tmp_path / "pets.csv", "-o", tmp_path / "out", "--pyodide", pyodide()
        assert main(["site", *map(str, flags), "--bot-delay=600"]) == 0

    def speeds():
        """The speed on the card's face and in the deck that is played, once the photo has come."""
        face = ann.on("board").find(".stage .card").first
        photo = face.locator("image").get_attribute("href")
        assert ann.page.request.get(home + photo).ok
        key = f"cardrules / {ann.page.url.partition('=')[2]}"
        saved = ann.page.evaluate("key => JSON.parse(localStorage.getItem(key)).saved[2]", key)
        shown = re.search(r"Speed: (\d+)", face.text_content())[1]
        return {int(speed) for speed in [shown, *re.findall(r'"Speed": (\d+)', saved)]}

    def play_again():
        ann.use("menu", "resign", "yes").on("result").use("again")

    write(58)
    with hosted(tmp_path / "out") as home:
        ann = device().open(home)
        ann.button("name").fill("Ann")
        ann.use("make").on("waiting").use("menu", "leave").on("home")  # so Python has the old deck
        write(79)
        ann.use("make", "fill")
        assert speeds() == {79}
        write(80)
        play_again()
        assert speeds() == {80}

        write(81)
        ann.reload()
        assert speeds() == {80}
        play_again()
        assert speeds() == {81}
