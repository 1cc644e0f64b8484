"""A person at the page, and tables that stand at a chosen position."""

import json
import os
from pathlib import Path
from secrets import token_hex

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import cardrules
from cardrules import rooms
from cardrules.present import phrase
from cardrules.web.hosting import key_of
from tests.web.harness import Server

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SIDEWAYS = PHONE | {"viewport": {"width": 640, "height": 360}}
TABLET = PHONE | {"viewport": {"width": 768, "height": 1024}}
WIDE_TABLET = PHONE | {"viewport": {"width": 1024, "height": 768}}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
SETTLED = 650  # milliseconds after which a second press is no longer half of a double one
PATIENCE = 60_000

# A form may name a file with a saved room, so that one server will do for many positions.
PREPARED = """
from pathlib import Path
hosting.MAX_TABLES = 1000
usual = menu.Menu.table
def prepared(self, form):
    made = usual(self, form)
    return made.with_room(rooms.loads(Path(form["room"]).read_bytes())) if "room" in form else made
menu.Menu.table = prepared
"""

expect.set_options(timeout=PATIENCE)


def script(name):
    return (Path(__file__).parent / f"{name}.js").read_text(encoding="utf-8").rstrip(";\n")


FAULTS = script("faults")


def hands(text):
    """Each seat's cards, from text such as "A1 B2 | C3"."""
    return [hand.split() for hand in text.split("|")]


def token(name):
    return f"token-{name.encode().hex()}"


class Tables(Server):
    def __init__(self, folder, *args, setup="", bot_delay=0):
        super().__init__(folder, PREPARED + setup, args=args, bot_delay=bot_delay)

    def at(self, state, *names, lang="en", deck="cars", moves=()):
        """The id of a table in that state. The name `None` seats a bot."""
        room = rooms.Room.from_game(state, lang=lang)
        for name in names:
            room = room.add_bot() if name is None else room.sit(name, key_of(token(name)))
        for move in moves:
            room = room.play(room.to_move, cardrules.parse_move(move))
        file = self.folder / f"{token_hex(8)}.json"
        file.write_text(rooms.dumps(room), encoding="utf-8")
        game = cardrules.game_kind(state).name
        return self.open(room=file.name, game=game, lang=lang, deck=deck)

    def client(self, id, name):
        """A player without a browser."""
        return self.visit(id, token(name))


def move(client, text):
    """Play a move for a player without a browser, once it is their turn."""
    table = client.until(lambda table: table["to_move"] == table["you"])
    data = cardrules.to_data(cardrules.parse_move(text))
    client.send(type="move", count=table["count"], move=data)
    client.until(lambda now: now["count"] > table["count"])


class Player:
    """One tab. Buttons are named by their `data-key`."""

    def __init__(self, page, faults):
        self.page, self.frames = page, []
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on("console", lambda said: "Content Security" in said.text and faults.append(said))
        page.on("websocket", lambda ws: ws.on("framereceived", lambda f: self.frames.append(f)))

    def open(self, url, id=None, name=None):
        if name:
            seat = json.dumps([f"token {id}", token(name)])
            self.page.add_init_script(f"if (location.host) sessionStorage.setItem(...{seat})")
        self.page.goto(f"{url}?t={id}" if id else url)
        return self.on("")

    def reload(self):
        self.page.reload()
        return self.on("")

    def on(self, screen):
        """Wait for the screen whose name begins so, such as "board" or "result"."""
        self.page.wait_for_selector(f'main[data-screen^="{screen}"]' if screen else "main > div")
        return self

    @property
    def screen(self):
        return self.page.get_attribute("main", "data-screen")

    @property
    def focus(self):
        return self.page.evaluate("document.activeElement.dataset.key")

    def say(self, key, count=None, **fields):
        lang = self.page.get_attribute("html", "lang")
        return phrase(key if "." in key else f"web.{key}", count, lang=lang, **fields)

    def find(self, selector):
        return self.page.locator(selector)

    def button(self, key):
        return self.find(f'[data-key="{key}"]:visible').last

    def cards(self, selector):
        """The codes of the faces that are drawn in there."""
        faces = self.find(f"{selector} [data-card]")
        return faces.evaluate_all("all => all.map(one => one.dataset.card)")

    def sees(self, selector, text):
        expect(self.find(selector)).to_contain_text(text, use_inner_text=True)

    def use(self, *keys):
        """Press buttons as a screen reader does, which needs no time for the screen to settle."""
        for key in keys:
            self.button(key).dispatch_event("click")
        return self

    def tap(self, key):
        self.button(key).wait_for()
        self.page.wait_for_timeout(SETTLED)
        self.button(key).tap()

    def double_tap(self, key, until):
        """Tap, and again once that has had its effect. The page's clock stands still between."""
        point = self.middle(key)
        self.page.wait_for_timeout(SETTLED)
        self.page.evaluate("{ const now = performance.now(); performance.now = () => now; }")
        self.page.touchscreen.tap(*point)
        self.page.wait_for_selector(until)
        self.page.touchscreen.tap(*point)
        self.page.wait_for_timeout(SETTLED)
        self.page.evaluate("delete performance.now")
        return point

    def stop_the_clock(self):
        """From now on, time passes on the page only by `page.clock.run_for`."""
        self.page.clock.install()
        self.page.clock.pause_at(self.page.evaluate("Date.now() / 1000 + 60"))
        return self

    def press(self, *keys):
        for key in keys:
            if key in ("Enter", "Space"):
                self.page.wait_for_timeout(SETTLED)
            self.page.keyboard.press(key)

    def middle(self, key):
        box = self.button(key).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def faults(self, name=None):
        """With SCREENSHOTS=folder in the environment, each named screen is saved there too."""
        if name and (folder := os.environ.get("SCREENSHOTS")):
            self.page.screenshot(path=Path(folder, f"{name}.png"), animations="disabled")
        return self.page.evaluate(FAULTS)

    def barriers(self):
        """What axe-core finds, by all of its default rules."""
        found = Axe().run(self.page).response["violations"]
        return [f"{rule['id']}: {node['html'][:100]}" for rule in found for node in rule["nodes"]]
