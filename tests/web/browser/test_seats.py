"""Seats, rematches, and connections that fail."""

import pytest
from playwright.sync_api import expect

import cardrules
from cardrules import trumps
from tests.web.browser.players import DESKTOP, Tables, hands, move
from tests.web.proxy import proxy_to
from tests.web.sites import static_site

pytestmark = pytest.mark.heavy

CARS = cardrules.load_deck("cars")
LONG_GAME = "A1 A2 A3 B3 F3 | G1 G2 G3 G4 F1 F2"  # seat 0 wins each round on power


def sit(player, name):
    player.button("name").fill(name)
    player.use("sit").sees(".seat:has(.tag:text('you'))", name)
    return player


def test_a_result_stays_for_those_who_have_not_pressed_play_again(tables, device):
    id = tables.at(trumps.start(CARS, hands("A1 | G1")), "Ann", "Bob", moves=["call power"])
    ann, bob = (device(DESKTOP).open(tables.url, id, name) for name in ("Ann", "Bob"))
    ann.use("again").on("board 2")
    bob.sees("[data-key=again]", "To the next game")
    bob.sees(".result", "The next game has been dealt. It is your turn!")
    bob.sees("aside", "Ann calls Power.")
    bob.sees(".result h2", "Ann wins!")
    bob.reload().sees(".result h2", "Ann wins!")

    bob.use("again").on("board 2").use("menu", "leave").sees("dialog", "Leave this game?")
    bob.use("no", "menu", "resign").sees("dialog", "Give up?")
    bob.use("yes").on("result 2").sees(".result", "Bob gives up.")
    ann.on("result 2").sees("[data-seat='0']", "Wins: 2 · Total: 18")
    ann.sees("[data-seat='1']", "Wins: 0 · Total: 16")


def test_after_a_change_of_network_the_page_says_so_and_no_move_is_lost(tables, device):
    id = tables.at(trumps.start(CARS, hands(LONG_GAME)), "Ann", "Bob")
    with proxy_to(tables.port, "/class/") as proxy:
        ann = device(ignore_https_errors=True).open(proxy.url, id, "Ann")
        ann.page.evaluate("""new MutationObserver(([one]) => window.told ??= one.target.innerText)
            .observe(document.querySelector("#connection"), { childList: true })""")
        proxy.silences += 1
        ann.use("pause", "call power").on("moment")
        assert "No connection. Your move will be sent" in ann.page.evaluate("told")
        expect(ann.find("#connection")).to_be_hidden()
        ann.page.goto(f"{proxy.url}t/{id}")  # an old link, which must keep within the prefix too
        assert ann.page.url == f"{proxy.url}?t={id}"
    assert tables.game(id).move_count == 1


def test_a_move_made_while_the_server_is_down_is_sent_later(tmp_path, device):
    with Tables(tmp_path) as tables:
        id = tables.at(trumps.start(CARS, hands(LONG_GAME)), "Ann", "Bob")
        ann = device().open(tables.url, id, "Ann")
        tables.kill()
        ann.sees("#connection", "No connection.")
        ann.use("pause", "call power").sees("#connection", "Your move will be sent")
        assert ann.faults("offline") == []
        tables.start()
        ann.on("moment 1 1").sees(".prompt", "You win the round!")
        assert tables.game(id).move_count == 1


def test_a_page_that_has_missed_moves_comes_back_in_the_present_position(tables, device):
    id = tables.at(trumps.start(CARS, hands(LONG_GAME)), "Bob", "Ann")
    with proxy_to(tables.port, "/") as proxy:
        ann = device(ignore_https_errors=True).open(proxy.url, id, "Ann").stop_the_clock()
        proxy.silences += 1
        bob = tables.client(id, "Bob")
        for _ in range(3):
            move(bob, "call power")
        ann.page.clock.resume()
        ann.on("board 1 3").sees(".news", "Bob calls Power.")
        assert ann.find(".own [data-card=G4]").is_visible() and ann.faults() == []


def test_a_hidden_tab_keeps_up_and_replays_nothing(tables, play):
    ann = play(trumps, "G1 G2 G3 G4 F1 F2 | A1 A2 A3 B3 F3", caller=1)
    bob = tables.client(ann.table, "Bob")
    ann.page.evaluate("""Object.defineProperty(document, "hidden", { value: true });
        window.screens = [];
        new MutationObserver(() => screens.push(document.querySelector("main").dataset.screen))
            .observe(document.querySelector("main"), { childList: true })""")
    for _ in range(3):
        move(bob, "call power")
    assert {name.split()[0] for name in ann.on("board 1 3").page.evaluate("screens")} == {"board"}


def test_each_tab_keeps_its_seat_and_a_new_one_regains_that_of_a_closed_one(tables, device):
    """The browser keeps the tokens under the name that the first release's page gave it."""
    id = tables.open(players=3)
    ann = sit(device().open(tables.url, id), "Ann")
    bob = sit(device(beside=ann).open(tables.url, id), "Bob")
    assert len(bob.page.evaluate("id => localStorage.getItem(`token ${id}`)", id).split()) == 2
    for player, name in (ann, "Ann"), (bob, "Bob"):
        player.reload().sees(".seat:has(.tag:text('you'))", name)
    ann.page.close()
    bob.sees(".seats", "away")
    device(beside=bob).open(tables.url, id).reload().sees(".seat:has(.tag:text('you'))", "Ann")


def test_a_latecomer_is_told_that_they_watch_and_gets_a_bots_seat_in_the_next_game(tables, device):
    id = tables.at(trumps.start(CARS, hands(LONG_GAME)), "Ann", None)
    cleo = device().open(tables.url, id)
    cleo.sees("footer", "You are watching.")
    cleo.use("join", "seat 1").sees("dialog", "Type a name first.")
    cleo.button("name").fill("Cleo")
    cleo.tap("seat 1")
    cleo.sees("footer", "You play from the next game on.")
    cleo.reload().sees("footer", "You play from the next game on.")
    assert cleo.faults("booked") == [] and not cleo.find("[data-card=G1]").count()
    tables.client(id, "Ann").send(type="resign")
    cleo.sees(".result", "Cleo plays from the next game on.")
    cleo.use("again").on("board 2").sees(".seat:has(.tag:text('you'))", "Cleo")


def test_a_player_whose_battery_died_comes_back_on_another_device_with_their_code(tables, device):
    id = tables.at(trumps.start(CARS, hands(LONG_GAME)), "Ann", "Bob", lang="de")
    phone = device().open(tables.url, id, "Ann")
    phone.sees("#notice", "Dein Code")
    code = phone.use("menu").find("dialog .note").inner_text().partition(": ")[2]
    assert phone.faults("code") == []
    phone.page.close()

    tablet = device().open(tables.url, id).use("join")
    tablet.button("code").fill("1" + code)
    tablet.tap("reclaim")
    tablet.sees("dialog", "Niemand an diesem Tisch hat diesen Code.")
    assert tablet.faults("wrong code") == tablet.barriers() == []
    tablet.button("code").fill(code)
    tablet.tap("reclaim")
    tablet.sees(".seat:has(.tag:text('du'))", "Ann")
    assert tablet.reload().find(".top-card .card").get_attribute("data-card") == "A1"


def test_a_seat_that_was_left_can_be_freed_or_taken_over_under_its_name(tables, device):
    id = tables.open(players=4)
    ann = sit(device().open(tables.url, id), "Ann")
    for name in "Bob", "Cy":
        tables.visit(id).sit(name).socket.close()
    bob = device().open(tables.url, id)
    bob.button("name").fill("Ann")
    bob.use("sit").sees("#notice", "The name Ann is taken.")
    bob.button("name").fill("bob")
    ann.tap("free 2")
    expect(bob.find(".seat.empty")).to_have_count(2)
    bob.use("sit").sees("dialog", "Play in place of bob")
    assert bob.faults("back") == []
    bob.use("take over").sees(".seat:has(.tag:text('you'))", "bob")
    bob.use("free 1")
    expect(ann.find(".seat.empty")).to_have_count(3)


def test_a_site_says_why_it_cannot_open_as_a_file_or_a_game_cannot_be_chosen(tmp_path, device):
    (tmp_path / "odd.csv").write_text("Code,Name,Age\nA1,Rex,1\nA2,Tom,2\nB1,Pip,3\n", "utf-8")
    with static_site(tmp_path, tmp_path / "odd.csv") as address:
        device().open(address).sees("form", "Quartet cannot be played with these cards.")
    device().open(next(tmp_path.rglob("index.html")).as_uri()).sees("main", "python -m http.server")


def test_the_text_of_players_and_decks_stays_text(play):
    text = "<i>x</i>{name}$&"
    stat = cardrules.Stat("s", text, unit=text)
    cards = [cardrules.Card(f"A{n}", f"{text}{n}", {"s": n}) for n in (1, 2)]
    deck = cardrules.Deck(name=text, stats=[stat], cards=cards, source=text)
    player = play(trumps, "A2 | A1", deck, names=[text, "Bob"], kind=DESKTOP)
    steps = {"dialog": ["ask"], ".news": ["close", "pause", "call s"], ".result": ["go on"]}
    for part, keys in steps.items():
        player.use(*keys).sees(part, text)
        assert player.find("i").count() == 0
