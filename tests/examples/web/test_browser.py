"""The page in Chromium. Ann uses only a keyboard, on a desktop. Bob only taps, on a phone."""

import random
import re
import subprocess
import sys

import pytest

from cardrules import bots, present, quartet, trumps
from tests.browser import browser  # noqa: F401
from tests.docs.test_code_blocks import BLOCK, ROOT
from tests.web.harness import Server
from tests.web.secrecy import leaks

pytestmark = pytest.mark.heavy

DESKTOP = {"viewport": {"width": 1280, "height": 760}}
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True}
# Gives the page's short timers another length. A notice has a long one.
PAUSES = """{ const later = setTimeout;
  window.setTimeout = (f, time, ...rest) => later(f, time < 3000 ? LENGTH : time, ...rest); }"""


@pytest.fixture
def visit(browser):  # noqa: F811
    """Opens an address in a browser of its own. No page may fail, or fetch from elsewhere."""
    contexts, faults = [], []

    def visit(url, device=DESKTOP, hurry=True):
        motion = "reduce" if hurry else "no-preference"
        contexts.append(browser.new_context(**device, locale="en", reduced_motion=motion))
        page = contexts[-1].new_page()
        if hurry:
            page.add_init_script(PAUSES.replace("LENGTH", "0"))
        site, page.received = "/".join(url.split("/")[:3]) + "/", []
        page.on("websocket", lambda ws: ws.on("framereceived", lambda f: page.received.append(f)))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda to: to.url.startswith(site) or faults.append(to.url))
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


def reach(page, selector, key="Tab"):
    """Press a key until the element has the focus."""
    page.wait_for_selector(selector)
    for _ in range(40):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press(key)
    pytest.fail(f"{key} never reaches {selector}")


def press(page, selector, key="Tab"):
    reach(page, selector, key)
    page.keyboard.press("Enter")


def sit(page, name):
    page.fill("[name=name]", name)
    page.click("[data-key=sit]")


def play(page, move, seat, names):
    match move:
        case trumps.Call(stat):
            steps = [f'[data-key="{stat}"]']
        case trumps.Steal(key, target) | quartet.Ask(target, key):
            steps = [f'[data-key="{key}"]', f'dialog button:has([data-colour="{target}"])']
    for selector in steps:
        if names[seat] == "Ann":
            press(page, selector, "ArrowRight")
        else:
            page.tap(selector, position={"x": 12, "y": 12})  # the cards of a hand overlap


def next_move(game):
    """Trumps can last for hours, so there both players peek and let Ann win."""
    state = game.state
    if isinstance(state, quartet.State):
        return bots.choose(bots.expert, game)
    moves = state.legal_moves()
    if isinstance(moves[-1], trumps.Steal):
        return moves[-1]
    return max(moves, key=lambda move: (state.play(move).scores[0], random.random()))


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize(("name", "lang"), [("trumps", "en"), ("quartet", "el")])
def test_two_browsers_play_to_the_end_and_no_frame_names_a_hidden_card(server, visit, name, lang):
    ann, names = visit(server.url), ["Ann", "Bob"]
    reach(ann, "[name=name]")
    ann.keyboard.type("Ann")
    for field, value in ("lang", lang), ("game", name), ("players", 2):
        reach(ann, f"[name={field}]")
        reach(ann, f'[name={field}][value="{value}"]', "ArrowLeft")
    if name == "quartet":  # a small stock makes a short game
        press(ann, "summary")
        reach(ann, "[name=hand_size]")
        ann.keyboard.type("13")
    press(ann, ".primary")
    ann.wait_for_selector("[data-key=fill]")
    link = ann.input_value("[data-key=link]")
    id = link.rpartition("/")[2]
    assert link == f"{server.url}t/{id}"
    bob = visit(link, PHONE)
    sit(bob, "Bob")
    bob.wait_for_selector(f".{name}")
    watcher = server.visit(id)

    game = server.game(id)
    while (seat := game.state.to_move) is not None:
        page, move = (ann, bob)[seat], next_move(game)
        if game.move_count == 5:
            page.reload()
        page.wait_for_selector(f'main[data-count="{game.move_count}"]')
        play(page, move, seat, names)
        game = game.play(move)

    assert fits(bob)
    watcher.until(lambda table: table["phase"] == "over")
    assert server.game(id).moves == game.moves
    assert leaks(watcher.frames, game, None) == set()
    result = present.describe(game.state.outcome, game.state.deck, names=names, lang=lang)
    for seat, page in enumerate([ann, bob]):
        assert page.inner_text(".result p") == result
        assert len(page.received) > game.move_count
        assert leaks(page.received, game, seat) == set()
    press(ann, "[data-key=again]")
    bob.wait_for_selector(f'main[data-count="0"] .{name}')


def test_a_call_turns_the_cards_over_and_shows_who_won(server, visit):
    id = server.open(players=3, rules={"penalty_cards": False})
    ann = visit(f"{server.url}t/{id}", PHONE, hurry=False)
    sit(ann, "Ann")
    ann.wait_for_selector("[data-key=fill]")
    server.visit(id).sit("Bob"), server.visit(id).sit("Cy")
    watcher = visit(f"{server.url}t/{id}", PHONE)
    watcher.wait_for_selector(".trumps")
    assert watcher.locator("[data-stat], [data-move]").count() == 0 and fits(watcher)

    ann.evaluate(f"() => {PAUSES.replace('LENGTH', 'time > 2000 ? 1e6 : time')}")
    ann.tap("[data-key=weight]")
    ann.wait_for_selector(".called")
    stacks = ann.eval_on_selector_all(
        "[data-stack]",
        """all => all.map(s => [+s.dataset.stack, s.querySelector("text").textContent,
                                s.dataset.result == "best"])""",
    )
    played = server.game(id).events[0]
    assert sorted(stacks) == [[n, code, n in played.best] for n, code in enumerate(played.cards)]
    ann.keyboard.press("Escape")
    ann.wait_for_selector('main[data-count="1"]')
    assert ann.locator(".rivals [data-stat]").count() == 0


def test_the_form_sets_the_deck_and_house_rules_and_a_name_stays_text(server, visit):
    page, name = visit(server.url, PHONE), "<i>$&</i>'\""
    page.fill("[name=name]", name)
    page.check("[value=quartet]")
    page.check("[value=elements]")
    page.click("summary")
    page.check("[name=bluff]")
    page.select_option("[name=after_miss]", "next")
    page.fill("[name=hand_size]", "30")
    assert fits(page)
    page.click(".primary")
    page.wait_for_selector("#notice:has-text('hand_size')")
    page.fill("[name=hand_size]", "5")
    page.click(".primary")
    page.click("[data-key=fill]")
    page.wait_for_selector(".quartet")
    state = server.game(page.url.rpartition("/")[2]).state
    assert state.rules == quartet.Rules(bluff=True, after_miss="next", hand_size=5)
    assert state.deck.name == "Chemical elements" and fits(page)
    press(page, "[data-move]")
    page.keyboard.press("Enter")
    page.wait_for_selector("aside li")
    assert name in page.inner_text("aside") and page.inner_text('[data-seat="0"] b') == name
    assert page.locator("i").count() == 0


def test_a_page_finds_its_seat_after_a_crash_and_hands_an_empty_one_to_a_bot(tmp_path, visit):
    with Server(tmp_path) as server:
        id = server.open()
        server.visit(id).sit("Ann")
        bob = visit(f"{server.url}t/{id}", hurry=False)
        sit(bob, "Bob")
        card = bob.text_content(".mine .stack title")
        server.kill()
        bob.wait_for_selector("#notice:has-text('No connection')")
        server.start()
        bob.wait_for_selector("text=Let a bot play")
        assert bob.text_content(".mine .stack title") == card and not bob.is_visible("#notice")
        press(bob, '[data-key="replace 0"]')
        bob.wait_for_selector("aside li:has-text('Ann calls')")
        visit(f"{server.url}t/gone").wait_for_selector("text=There is no such table.")


def test_the_tutorials_tiny_table_plays_in_a_browser(tmp_path, visit):
    tutorial = (ROOT / "docs" / "front-end.md").read_text(encoding="utf-8")
    for _, title, code in BLOCK.findall(tutorial):
        if title:
            (tmp_path / title).write_text(code, encoding="utf-8")
    command = [sys.executable, "-m", "uvicorn", "tiny:app", "--port=0", "--no-access-log"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as tiny:
        try:
            line = next(line for line in tiny.stderr if "http://" in line)
            page = visit(re.search(r"http://\S+", line)[0])
            page.wait_for_selector("#card svg [data-stat]")
            page.click("text=Call Weight.")
            page.wait_for_selector("#log :text('Ann calls Weight.')")
        finally:
            tiny.kill()
