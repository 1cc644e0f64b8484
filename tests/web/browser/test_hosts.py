"""The page on a real host: behind nginx, rewritten while it is open, and kept for Back."""

import json
import re
import subprocess
import sys

import pytest

from cardrules import trumps
from cardrules.cli import main
from tests.browser import chromium
from tests.web.browser.games import play_to_the_end
from tests.web.browser.players import PHONE, Player, hands, move
from tests.web.browser.test_games import fill_in, kept_game
from tests.web.browser.test_seats import CARS, LONG_GAME
from tests.web.own_deck import write_deck
from tests.web.proxy import nginx
from tests.web.sites import hosted, pyodide

pytestmark = pytest.mark.heavy

PROXY = """location /cards/ {{
    proxy_pass {url};
    proxy_http_version 1.1;
    proxy_set_header Host $host;  # as Debian's proxy_params has it, without the port
    proxy_set_header Upgrade $http_upgrade;
    proxy_set_header Connection upgrade;
}}"""


def write_site(folder, *flags):
    assert main(["site", "cars", "-o", str(folder), "--pyodide", str(pyodide()), *flags]) == 0


@pytest.mark.parametrize("command", ["serve", "site"])
def test_behind_nginx_a_game_is_played_to_its_end(tables, tmp_path, device, command):
    if command == "site":
        write_site(tmp_path / "cards", "--bot-delay=0")
    location = PROXY.format(url=tables.url) if command == "serve" else f"root {tmp_path};"
    with nginx(tmp_path, location) as address:
        ann = device().open(f"{address}cards/")
        fill_in(ann, "trumps", "standard", 2)
        ann.use("fill").on("board").reload().on("board")
        assert play_to_the_end(ann) == {"board", "moment", "result"}
        assert ann.page.url.startswith(f"{address}cards/?t=")


@pytest.fixture
def caching(browser):
    """A player whose browser has its back/forward cache, which Playwright turns off."""
    options = {"ignore_default_args": ["--disable-back-forward-cache"]}
    with browser.browser_type.launch(executable_path=chromium(), **options) as own:
        faults = []
        yield Player(own.new_page(**PHONE), faults)
        assert faults == []


def leave(player, to):
    player.page.evaluate("window.isTheSame = true")
    player.page.goto(to)


def come_back(player):
    player.page.evaluate("history.back()")
    player.page.wait_for_function("() => window.isTheSame")
    return player


def test_a_served_page_from_the_cache_has_its_seat_and_the_present_position(tables, caching):
    id = tables.at(trumps.start(CARS, hands(LONG_GAME)), "Bob", "Ann")
    ann, bob = caching.open(tables.url, id, "Ann"), tables.client(id, "Bob")
    leave(ann, f"{tables.url}static/style.css")
    bob.until(lambda table: not table["seats"][1]["here"])
    move(bob, "call power")
    assert come_back(ann).on("board 1 1").cards(".own") == ["G2"]
    bob.until(lambda table: table["seats"][1]["here"])


def test_a_static_page_from_the_cache_covers_the_cards_and_plays_on(site, caching):
    player = caching.open(site)
    fill_in(player, "trumps", "standard", 2)
    player.button("name").fill("Bob")
    leave(player.use("sit", "ready").on("board"), f"{site}start.js")
    assert come_back(player).on("cover").cards("body") == []
    player.use("ready").find(".stat[data-move]").first.dispatch_event("click")
    assert kept_game(player.on("moment")).move_count == 1


def test_an_open_tab_plays_on_while_the_scripts_change_and_then_loads_them(tmp_path, device):
    def scripts():
        return json.loads((tmp_path / "out/site.json").read_bytes())["static"]

    write_site(tmp_path / "out", "--bot-delay=600")
    with hosted(tmp_path / "out") as home:
        ann, old = device().open(home), scripts()
        fill_in(ann, "trumps", "standard", 2)
        ann.use("fill").on("board")
        (tmp_path / "extra.py").write_text("")  # which goes into the folder of the scripts
        flags = "site", "cars", "-o", "out", "--pyodide", pyodide(), "--load", "extra.py"
        subprocess.run([sys.executable, "-m", "cardrules", *flags], cwd=tmp_path, check=True)
        assert not (tmp_path / "out" / old).exists()
        ann.use("call power").on("moment").use("menu", "resign", "yes").on("result").use("again")
        ann.page.wait_for_selector(f'script[src^="{scripts()}"]', state="attached")
        assert kept_game(ann.on("result")).move_count == 1
        ann.use("again").on("board 2")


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
