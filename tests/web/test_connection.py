"""Both `connection.js` in Chromium, with no page over them. browser/ tests the page."""

from contextlib import ExitStack

import pytest

from cardrules.cli import main
from cardrules.web.site import PYODIDE_ADDRESS
from tests.browser import browser  # noqa: F401
from tests.web.harness import FORM, Server
from tests.web.own_deck import write_deck
from tests.web.proxy import Proxy
from tests.web.sites import hosted, pyodide, static_site

pytestmark = pytest.mark.heavy

DRIVER = """async () => {
const connection = await import(location.href);
Object.assign(window, { connection, frames_: [], statuses: [], steps: [], frame: null });
window.open_ = (id) => window.table = connection.openTable(id, {
  onStatus: (...status) => statuses.push(status.join(" ").trim()),
  onFrame(frame) {
    frames_.push(frame);
    if (frame.type !== "table") return;
    window.frame = frame;
    if (!window.playing) return;
    if (frame.cover !== null) table.send({ type: "ready" });
    const moves = frame.phase === "playing" ? frame.view.legal_moves : [];
    if (moves.length) table.play(frame, moves[Math.floor(Math.random() * moves.length)]);
  },
});
}"""


class Tab:
    def __init__(self, context, home):
        self.page = context.new_page()
        settings = context.request.get(f"{home}site.json")
        static = settings.json()["static"] if settings.ok else "static/"
        self.page.goto(f"{home}{static}connection.js")  # shown as text, so only our script runs
        self.js = self.page.evaluate
        self.js(DRIVER)

    def until(self, condition):
        self.page.wait_for_function(f"() => {condition}", timeout=60_000, polling=20)
        return self.js("frame")

    def make(self, **form):
        return self.js("form => connection.makeTable(form)", FORM | form)

    def open(self, id):
        self.js("id => void open_(id)", id)
        return self.until("frame || statuses.length")

    def reload(self, id):
        self.page.reload()
        self.js(DRIVER)
        return self.open(id)

    def send(self, **message):
        count = self.js("frames_.length")
        self.js("message => table.send(message)", message)
        return self.until(f"frames_.length > {count}")

    def move(self):
        self.js("table.play(frame, frame.view.legal_moves[0])")

    def play_to_the_end(self, id):
        self.js("table.close(), window.frame = null, window.playing = true")
        self.js("id => void open_(id)", id)
        return self.until("frame?.phase === 'over'")


@pytest.fixture
def device(browser):  # noqa: F811
    """Makes a browser of its own for an address. It must not fail, or fetch from elsewhere."""
    faults = []

    def answer(route, home):
        if route.request.url.startswith(home):
            route.continue_()
        else:
            faults.append(route.request.url)
            route.abort()

    with ExitStack() as contexts:

        def device(home):
            context = browser.new_context(ignore_https_errors=True, bypass_csp=True)
            contexts.enter_context(context)
            context.route("**/*", lambda route: answer(route, home))
            context.on("weberror", lambda error: faults.append(error.error))
            return context

        yield device
    assert faults == []


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with static_site(folder, write_deck(folder), "cars", "standard") as home:
        yield home


def test_two_tabs_keep_their_own_seats_and_a_closed_tabs_seat_is_regained(server, device):
    context = device(server.url)
    ann, bob = Tab(context, server.url), Tab(context, server.url)
    id = ann.make(players=3)
    for tab, name in (ann, "Ann"), (bob, "Bob"):
        assert tab.open(id)["you"] is None
        tab.send(type="sit", name=name)
        tab.until("frame.you !== null")
    assert (ann.reload(id)["you"], bob.reload(id)["you"]) == (0, 1)
    ann.page.close()
    bob.until("!frame.seats[0].here")
    again = Tab(context, server.url)
    assert again.open(id)["you"] == again.reload(id)["you"] == 0


def test_a_token_that_the_first_releases_page_kept_still_opens_its_seat(server, device):
    _, bob = server.seat("Ann", "Bob")
    tab = Tab(device(server.url), server.url)
    tab.js("([id, token]) => localStorage.setItem(`token ${id}`, token)", [bob.id, bob.token])
    assert tab.open(bob.id)["you"] == 1
    tab.js("statuses.length = 0, window.frame = null, table.close()")
    assert tab.open("gone") is None and tab.js("statuses") == ["closed no_table"]


def test_a_move_made_while_the_server_is_down_is_sent_later_and_played_once(tmp_path, device):
    with Server(tmp_path) as server:
        tab = Tab(device(server.url), server.url)
        tab.open(id := tab.make())
        tab.send(type="sit", name="Ann")
        server.visit(id).sit("Bob")
        tab.until("frame.phase === 'playing'")
        server.kill()
        tab.until("statuses.at(-1) === 'offline'")
        tab.move(), tab.move(), tab.send(type="resign")
        assert tab.js("frames_.at(-1).reason") == "unreachable"
        server.start()
        assert tab.until("frame.count === 1")["phase"] == "playing"
        assert tab.js("statuses") == ["online", "offline", "online"]
        assert server.game(id).move_count == 1


def test_behind_https_and_a_prefix_a_silent_connection_is_noticed_and_no_move_is_lost(
    server, device
):
    with Proxy(server.port, "/school/cards/") as proxy:
        tab = Tab(device(proxy.url), proxy.url)
        tab.open(id := tab.make(rules={"max_rounds": 9}))
        assert tab.js("table.invitation()")["link"] == f"{proxy.url}?t={id}"
        assert "A1" in tab.js("table.pack()")["faces"]
        tab.send(type="sit", name="Ann"), tab.send(type="fill")
        tab.until("frame.phase === 'playing'")
        proxy.silence()
        tab.move()
        tab.until("frame.count > 0")
        assert tab.js("statuses") == ["online", "offline", "online"]
        assert tab.play_to_the_end(id)["you"] == 0
        tab.page.goto(f"{proxy.url}t/{id}")  # the real page, which must keep within the prefix too
        assert tab.page.url == f"{proxy.url}?t={id}"


def test_a_static_site_plays_both_games_and_is_in_the_same_game_after_a_reload(site, device):
    tab = Tab(device(site), site)
    tab.js("connection.ready((step) => steps.push(step))")
    steps = tab.js("steps")
    assert steps == sorted(steps) and steps[-1] == 1 and len(set(steps)) > 5

    tab.open(id := tab.make(deck="pets", game="quartet", lang="el"))
    tab.send(type="sit", name="Ann"), tab.send(type="fill"), tab.move()
    before = tab.until("frame.count && (frame.to_move === 0 || frame.outcome)")
    assert tab.reload(id) == before | {"events": []}
    (picture,) = tab.js("table.pack()")["pictures"]
    width = (
        "async (src) => { const i = new Image(); i.src = src; await i.decode(); return i.width }"
    )
    assert tab.js(width, site + picture) == 2

    for form in (
        {"game": "quartet", "deck": "standard", "preset": "go-fish"},
        {"game": "trumps", "preset": "supertrumpf", "rules": {"max_rounds": 40}},
    ):
        tab.js("table.close(), window.frame = null, window.playing = false")
        tab.open(id := tab.make(players=3, bot="expert", **form))
        tab.send(type="sit", name="Ann"), tab.send(type="sit", name="Bob")
        assert tab.send(type="fill")["cover"] == 0
        assert tab.play_to_the_end(id)["outcome"]["winners"]


def test_two_tabs_of_a_static_site_play_one_game_and_a_full_store_loses_nothing(site, device):
    context = device(site)
    first, second = Tab(context, site), Tab(context, site)
    first.open(id := first.make())
    second.open(id)
    first.send(type="sit", name="Ann")
    second.until("frame.you === 0")
    second.js("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    second.send(type="fill")
    assert second.until("frames_.at(-1).reason === 'not_saved'")["phase"] == "waiting"
    view = first.send(type="fill")["view"]
    assert second.until("frame.view")["view"] == view


def test_a_site_can_load_pyodide_from_another_origin_and_says_if_that_fails(tmp_path, device):
    assert main(["site", "cars", "-o", str(tmp_path)]) == 0
    settings = tmp_path / "site.json"
    cors = {"Access-Control-Allow-Origin": "*"}
    broken = {"pyodide.asm.wasm"}

    def from_npms_copy(route):
        name = route.request.url.removeprefix(elsewhere)
        if name in broken:
            return route.abort()
        kind = "text/javascript" if name.endswith(".mjs") else "application/octet-stream"
        route.fulfill(path=pyodide() / name, content_type=kind, headers=cors)

    with hosted(tmp_path) as home:
        elsewhere = home.replace("127.0.0.1", "localhost")  # no test fetches the public address
        settings.write_text(settings.read_text().replace(PYODIDE_ADDRESS, elsewhere))
        context = device(home)
        context.route(f"{elsewhere}*", from_npms_copy)
        tab = Tab(context, home)
        assert tab.js("connection.ready().catch((error) => error.reason)") == "not_loaded"
        broken.clear()
        assert tab.open(tab.make())["phase"] == "waiting"
