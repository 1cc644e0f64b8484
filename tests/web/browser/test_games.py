"""Whole games with a class's own deck, served and static, in which no hidden card is seen."""

import json

import pytest
from playwright.sync_api import expect

import cardrules
from cardrules.cli import main
from cardrules.web.site import PYODIDE_ADDRESS
from cardrules.web.table import Table
from tests.web.browser.games import RECORDER, play_to_the_end, secrets_shown
from tests.web.browser.players import DESKTOP, PHONE
from tests.web.secrecy import leaks
from tests.web.sites import hosted, pyodide

pytestmark = pytest.mark.heavy


def recorded(player):
    player.page.add_init_script(RECORDER)
    return player


@pytest.mark.parametrize(
    ("game", "rules"),
    [("trumps", None), ("trumps", "supertrumpf"), ("quartet", None), ("quartet", "go-fish")],
)
def test_two_browsers_play_a_served_game_to_its_end(tables, device, game, rules):
    deck = cardrules.load_deck(tables.folder / "pets.csv")
    state = cardrules.deal(game, deck, 2, rules=rules, seed=1)
    id = tables.at(state, "Ann", "Bob", deck="pets")
    kinds = {"Ann": DESKTOP, "Bob": PHONE}
    players = [recorded(device(kind)).open(tables.url, id, name) for name, kind in kinds.items()]
    assert play_to_the_end(*players) >= {"board", "moment", "result"}
    played = tables.game(id)
    assert played.outcome is not None and played.move_count > 8
    assert any(str(move).startswith("pick") for move in played.moves) == (rules == "supertrumpf")
    result = cardrules.present.describe(played.outcome, deck, names=["Ann", "Bob"])
    for seat, player in enumerate(players):
        player.sees(".result", result)
        assert leaks(player.frames, played, seat) == set()
        assert secrets_shown(player, played) == set()


def test_the_check_for_hidden_cards_finds_one(tables, device):
    state = cardrules.deal("trumps", cardrules.load_deck("cars"), 2, seed=1)
    id, secret = tables.at(state, "Ann", "Bob"), state.stacks[1][0]
    ann = recorded(device()).open(tables.url, id, "Ann")
    ann.page.evaluate("code => document.querySelector('.unseen').append(` ${code} `)", secret)
    assert secrets_shown(ann, tables.game(id)) == {secret}


def test_a_decks_photo_is_on_its_card(tables, site, device):
    width = "src => (i = Object.assign(new Image(), { src })).decode().then(() => i.width)"
    for home in tables.url, site:
        player = device().open(home)
        address = player.find(".fan [data-card=A1] image").get_attribute("href")
        assert player.page.evaluate(width, address) > 0


def kept_game(player):
    texts = player.page.evaluate("Object.entries(localStorage)")
    id = player.page.url.rpartition("=")[2]
    (kept,) = (json.loads(text) for key, text in texts if key.startswith("cardrules") and id in key)
    return Table.restored(kept["saved"]).played_on(kept["moves"]).room.game


def fill_in(player, game, preset, players, lang="en"):
    player.on("home").button("lang").select_option(lang)
    player.page.wait_for_selector(f"html[lang={lang}]")
    player.sees("[data-key=make]", player.say("make"))
    player.button("name").fill("Ann")
    player.find("summary").dispatch_event("click")
    player.use(f"game {game}", f"players {players}", f"preset {preset}")
    if game == "trumps":
        player.button("max_rounds").fill("12")
    player.use("make").on("waiting").sees(".seats", "Ann")
    assert player.faults() == []


def test_a_static_site_plays_both_games_against_bots_and_on_one_device(site, device):
    """One test, since each load of Python takes seconds."""
    player, requests = recorded(device()), []
    player.page.context.on("request", lambda request: requests.append(request.url))
    player.open(site)
    for game, preset, names, lang in [
        ("trumps", "standard", [], "fr"),
        ("quartet", "standard", [], "nl"),
        ("trumps", "supertrumpf", ["Bob"], "es"),
        ("quartet", "go-fish", ["Bob"], "pt"),
    ]:
        player.page.evaluate("seen.clear(), fromWorker.length = 0")
        fill_in(player, game, preset, 3, lang)
        for name in names:
            player.button("name").fill(name)
            # "Start with bots" adds a name that has been typed, as "Add" does.
            player.use("sit" if game == "trumps" else "fill").sees(".seats", name)
        player.use("fill").page.wait_for_selector("main:not([data-screen^=waiting])")
        assert ("cover" in play_to_the_end(player)) == bool(names)
        played = kept_game(player)
        assert played.outcome is not None and secrets_shown(player, played) == set()
        frames = [frame for frame in player.page.evaluate("fromWorker") if frame["type"] == "table"]
        assert len(frames) > played.move_count
        for frame in frames:
            assert leaks([json.dumps(frame)], played, frame["you"]) == set()
        player.use("home")
    assert [url for url in requests if url.startswith("http") and not url.startswith(site)] == []


def test_a_device_is_passed_on_after_my_draw_is_shown_and_outlasts_a_reload(site, device):
    player = device().open(site)
    fill_in(player, "quartet", "standard", 2)
    player.button("name").fill("Bob")
    player.use("sit").on("cover").tap("ready")
    state = kept_game(player.on("board")).state
    miss = next(ask for ask in state.legal_moves() if ask.card in state.stock)
    player.use("pause", f"card {miss.card}", "target 1").sees(".news", f"You drew {state.stock[0]}")
    player.use("go on").on("cover").sees("main", "Pass the device to Bob.")
    assert "You drew" not in player.find("body").text_content()
    assert player.find("[data-card]").count() == 0 and player.barriers() == player.faults() == []
    hand = player.use("ready").on("board").find(".slot").all_inner_texts()

    held = []
    player.page.route("**/worker.js", lambda route: held.append(route))
    player.reload().on("loading")
    expect(player.page.get_by_role("progressbar")).to_have_attribute("value", "0")
    assert player.barriers() == player.faults() == []
    held[0].continue_()
    assert player.on("cover").use("ready").on("board").find(".slot").all_inner_texts() == hand


def test_two_tabs_of_a_static_site_play_one_game_and_a_full_store_loses_nothing(site, device):
    first = device().open(site)
    fill_in(first, "trumps", "standard", 2)
    second = device(beside=first).open(first.page.url).on("waiting")
    second.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    second.use("fill").sees("#notice", "This browser has no room left")
    assert second.screen.startswith("waiting")
    first.use("fill")
    top = kept_game(first.on("board")).state.stacks[0][0]
    assert second.on("board").find(".top-card .card").get_attribute("data-card") == top


def test_a_site_can_load_pyodide_from_another_origin_and_says_if_that_fails(tmp_path, device):
    assert main(["site", "cars", "-o", str(tmp_path)]) == 0
    settings, broken = tmp_path / "site.json", {"pyodide.asm.wasm"}

    def from_npms_copy(route):
        name = route.request.url.removeprefix(elsewhere)
        if name in broken:
            return route.abort()
        kind = "text/javascript" if name.endswith(".mjs") else "application/octet-stream"
        cors = {"Access-Control-Allow-Origin": "*"}
        route.fulfill(path=pyodide() / name, content_type=kind, headers=cors)

    with hosted(tmp_path) as home:
        elsewhere = home.replace("127.0.0.1", "localhost")  # no test fetches the public address
        settings.write_text(settings.read_text().replace(PYODIDE_ADDRESS, elsewhere))
        player = device()
        player.page.context.route(f"{elsewhere}*", from_npms_copy)
        static = json.loads(settings.read_text())["static"]
        player.page.goto(f"{home}{static}connection.js")  # shown as text, so the page does not run
        ready = """import(location.href).then((one) => one.ready((step) => steps.push(step)))
            .then(() => steps, (error) => error.reason)"""
        assert player.page.evaluate(f"steps = []; {ready}") == "not_loaded"
        broken.clear()
        steps = player.page.evaluate(f"steps = []; {ready}")
        assert steps == sorted(steps) and steps[-1] == 1 and len(set(steps)) > 5


def test_the_screens_of_a_shared_device_fit_a_phone_in_every_language(site, device):
    player = device().open(site)
    for lang in cardrules.present.languages():
        fill_in(player, "quartet", "standard", 4, lang)
        player.button("name").fill("Χρυσοβαλάντης")
        player.use("sit").sees(".seats", "Χρυσοβαλάντης")
        assert player.faults(f"shared-{lang}-waiting") == []
        assert player.use("fill").on("cover").faults(f"shared-{lang}-cover") == []
        player.use("menu", "leave", "yes")
