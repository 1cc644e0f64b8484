"""Makes the pictures of the page in docs/images: python -m tests.web.browser.pictures"""

import io
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

import cardrules
from cardrules import trumps
from tests.web.browser.players import DESKTOP, PHONE, Player, Tables, hands
from tests.web.harness import ROOT

GAP = 36


def picture(player):
    return Image.open(io.BytesIO(player.page.screenshot(animations="disabled"))).convert("RGB")


def save(name, *pictures):
    """Side by side, and in few colours."""
    width, height = pictures[0].size
    row = Image.new("RGB", (len(pictures) * (width + GAP) - GAP, height), "white")
    for place, one in enumerate(pictures):
        row.paste(one, (place * (width + GAP), 0))
    row.quantize(256, Image.Quantize.FASTOCTREE).save(ROOT / "docs/images" / name, optimize=True)


def main():
    cars, countries = cardrules.load_deck("cars"), cardrules.load_deck("countries")
    stacks = hands(
        "E3 A2 B2 C2 D2 F2 G2 H2 A4 B4 | C1 A3 B3 C3 D3 F3 G3 H3 C4 D4 | "
        "G4 A1 B1 D1 E1 F1 G1 H1 E2 E4"
    )
    with TemporaryDirectory() as folder, Tables(Path(folder)) as tables, sync_playwright() as tools:
        browser = tools.chromium.launch(executable_path=shutil.which("chromium"))

        def seated(state, deck, **kind):
            id = tables.at(state, "Ann", None, None, deck=deck)
            player = Player(browser.new_page(**kind), []).open(tables.url, id, "Ann").on("board")
            player.page.wait_for_selector("#notice", state="hidden")  # the seat's code
            return player

        desktop = seated(trumps.start(cars, stacks), "cars", **DESKTOP)
        save("table.png", picture(desktop.use("call power").on("moment")))

        phone = PHONE | {"device_scale_factor": 1.5}
        call = picture(seated(trumps.start(cars, stacks), "cars", **phone))
        dealt = cardrules.deal("quartet", countries, 3, rules={"hand_size": 9}, seed=2)
        quartet = seated(dealt, "countries", **phone)
        hand = picture(quartet)
        quartet.find(".slot[data-move]").first.dispatch_event("click")
        save("phones.png", call, hand, picture(quartet))


if __name__ == "__main__":
    main()
