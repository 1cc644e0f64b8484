"""Whatever a player or a browser does, there is a way on."""

import pytest
from playwright.sync_api import expect

from cardrules import trumps
from tests.web.browser.players import PHONE, SIDEWAYS, Tables, hands, move
from tests.web.browser.test_games import fill_in, kept_game
from tests.web.browser.test_seats import CARS, LONG_GAME, sit

pytestmark = pytest.mark.heavy

THREE = "A1 A2 A3 B3 F3 | G1 G2 G3 G4 | F1 F2 E1 E2"
BLOCKED = """for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError") } })
}"""


def test_a_bot_can_play_for_an_idle_player_until_they_act_again(tmp_path, device):
    with Tables(tmp_path, setup="hosting.TIME_TO_MOVE = 2") as tables:
        state = trumps.start(CARS, hands(THREE), rules=trumps.Rules(caller="rotate"))
        id = tables.at(state, "Ann", "Bob", "Cleo")
        ann, bob = (device().open(tables.url, id, name) for name in ("Ann", "Bob"))
        bob.sees(".prompt", "Ann has not moved for a minute.")
        assert bob.faults("overdue") == [] and not ann.button("replace").count()
        ann.use("menu")
        bob.use("replace").on("board 1 1")
        ann.sees("footer", "A bot plays for you.")
        assert not ann.find("dialog").is_visible()
        assert ann.faults("stood-in") == []
        ann.find("h1").tap()
        expect(ann.find("footer")).to_be_hidden()
        expect(bob.find("[data-seat='0']")).not_to_contain_text("bot")


def test_when_one_of_three_gives_up_the_others_play_on_with_a_stand_in(tables, play):
    ann = play(trumps, "A1 A2 | G1 | G2", caller=1)
    ann.use("menu", "resign").sees("dialog", "the others play on")
    ann.use("yes").sees("footer", "You have given up.")
    ann.sees("[data-seat='0']", "gave up")
    move(tables.client(ann.table, "Bob"), "call power")
    ann.on("result").sees(".result h2", "A bot wins in place of Ann!")
    assert "Ann wins" not in ann.find(".result").inner_text()


def test_the_question_before_giving_up_changes_when_another_gives_up_first(tables, play):
    ann = play(trumps, THREE, names=["Ann", "Bob", None])
    ann.use("menu", "resign").sees("dialog", "the others play on")
    tables.client(ann.table, "Bob").send(type="withdraw")
    ann.sees("dialog", "That ends the game for everyone.")


def test_the_sheet_of_seats_follows_the_table_also_while_a_round_is_shown(tables, device):
    id = tables.at(trumps.start(CARS, hands(THREE)), "Ann", None, None)
    ann, cy = tables.client(id, "Ann"), device().open(tables.url, id).use("pause")
    move(ann, "call power")
    cy.use("go on").on("moment").use("join").button("seat 1").wait_for()
    tables.visit(id).send(type="sit", name="Di", seat=1)
    expect(cy.button("seat 1")).to_be_hidden()
    cy.button("name").fill("Cy")
    cy.use("seat 2").sees("footer", "You play from the next game on.")
    assert not cy.find("dialog").is_visible()


def test_a_projector_shows_the_result_and_then_the_next_game_by_itself(tables, device):
    id = tables.at(trumps.start(CARS, hands(THREE)), "Ann", "Bob", "Cleo")
    ann, projector = tables.client(id, "Ann"), device().open(tables.url, id)
    ann.send(type="resign")
    ann.send(type="again")
    projector.on("result").on("board 2").reload().on("board 2")


def test_whoever_gives_up_against_two_bots_reads_of_no_draw(play):
    ann = play(trumps, "A1 A2 | G1 G2 | F1 F2", names=["Ann", None, None])
    ann.use("menu", "resign", "yes").on("result").sees(".result h2", "Ben and Cleo share the win!")


def test_a_player_who_is_out_can_skip_to_the_result_and_a_watcher_keeps_their_bar(tmp_path, device):
    with Tables(tmp_path, bot_delay=600) as tables:
        state = trumps.start(CARS, hands("G1 | A1 A2 A3 E1 E2 | F1 F2 F3 B3 G2"))
        id = tables.at(state, "Ann", None, None)
        ann, watcher = device().open(tables.url, id, "Ann"), device().open(tables.url, id)
        watcher.use("pause")
        bar = watcher.button("join").element_handle()
        ann.use("call power").sees("footer", "You have no cards left.")
        watcher.use("go on").on("moment").sees("footer", "You are watching.")
        assert bar.is_visible() and ann.faults("out") == []
        ann.use("finish").on("result")
        assert tables.game(id).outcome.reason == "all_cards"


def test_the_form_offers_my_game_after_back_and_in_a_new_tab_until_it_is_over(tables, device):
    ann = device().open(tables.url)
    ann.button("name").fill("Ann")
    ann.use("deck cars", "make", "fill").on("board")
    id = ann.page.url.partition("=")[2]
    tab = device(beside=ann).open(tables.url)
    tab.use(f"resume {id}").sees(".seat:has(.tag:text('you'))", "Ann")
    ann.page.go_back()
    ann.on("home").sees(".welcome", "Continue your game")
    assert ann.faults("continue") == ann.barriers() == []
    tab.use("menu", "resign", "yes").on("result")
    assert not ann.reload().on("home").button(f"resume {id}").count()


def test_a_second_tab_watches_also_after_a_reload_and_after_the_first_has_closed(tables, device):
    id = tables.open()
    ann = sit(device().open(tables.url, id), "Ann")
    early = device(beside=ann).open(tables.url, id)
    ann.use("fill").on("board")
    late = device(beside=ann).open(tables.url, id)
    ann.page.close()
    for projector in early, late:
        projector.reload().sees("footer", "You are watching.")
        assert projector.cards(".stage") == []
    assert late.faults("projector") == []
    late.use("resume").sees(".seat:has(.tag:text('you'))", "Ann")


def test_on_one_device_the_winners_next_card_waits_for_a_tap(site, device):
    player = device().open(site)
    fill_in(player, "trumps", "standard", 2)
    player.button("name").fill("Bob")
    player.use("sit")
    while True:
        state = kept_game(player.use("ready").on("board")).state
        results = {call: state.play(call) for call in state.legal_moves()}
        wins = [call for call, after in results.items() if after.to_move == state.to_move]
        if wins:
            break
        player.use("menu", "resign", "yes").on("result").use("again")
    player.stop_the_clock().use(f"call {wins[0].stat}").on("moment").page.clock.run_for(60_000)
    assert player.screen.startswith("moment")
    player.sees("[data-key='go on']", f"{['Ann', 'Bob'][state.to_move]}\nShow my cards")
    top = results[wins[0]].stacks[state.to_move][0]
    assert top not in player.cards("body") and top in player.use("go on").on("board").cards(".own")


def test_a_browser_that_blocks_site_data_plays_and_says_that_it_forgets(tables, site, device):
    for home in tables.url, site:
        ann = device()
        ann.page.add_init_script(BLOCKED)
        ann.open(home).sees("form", "This browser keeps nothing")
        assert ann.faults("forgetful") == []
        ann.button("name").fill("Ann")
        ann.use("make", "fill").find(".stat[data-move]").first.dispatch_event("click")
        ann.on("moment 1 1")


def test_old_tables_make_room_when_the_storage_is_full(site, device):
    fill = """() => { for (let size = 2 ** 22; size; size >>= 1) {
        try { localStorage.setItem(`other ${size}`, "x".repeat(size)) } catch {} } }"""
    ann, addresses = device().open(site), []
    for is_full in False, False, False, True:
        if is_full:
            ann.page.evaluate(fill)
        fill_in(ann, "trumps", "standard", 2)
        ann.use("fill").find(".stat[data-move]").first.dispatch_event("click")
        addresses.append(ann.on("moment").page.url)
        ann.use("menu", "leave", "yes").on("home")
    assert ann.open(addresses[-1]).on("board") and kept_game(ann).move_count > 0
    ann.open(addresses[0]).sees("main", "There is no such table.")


def test_the_latest_move_that_i_chose_offline_is_named_and_outlasts_a_reload(tmp_path, device):
    with Tables(tmp_path) as tables:
        id = tables.at(trumps.start(CARS, hands(LONG_GAME)), "Ann", "Bob")
        ann = device().open(tables.url, id, "Ann")
        tables.kill()
        ann.sees("#connection", "No connection.")
        ann.use("call power").sees("#connection", "Your move: Call Power.")
        ann.use("call weight").sees("#connection", "Your move: Call Weight.")
        ann.page.goto("about:blank")
        tables.start()
        ann.open(tables.url, id).sees(".news", "Ann calls Weight.")
        assert list(map(str, tables.game(id).moves)) == ["call weight"]


def test_a_double_tap_makes_one_table(tables, device):
    ann, made = device().open(tables.url), []
    ann.page.route("**/api/tables", lambda route: made.append(route))
    ann.button("name").fill("Ann")
    ann.use("make", "make").page.wait_for_timeout(300)
    (request,) = made
    request.continue_()
    ann.on("waiting")


def test_a_second_max_takes_a_free_seat_under_another_name(tables, device):
    id = tables.open(players=3)
    tables.visit(id).sit("Max").socket.close()
    second = device().open(tables.url, id)
    second.sees(".seats", "away")
    second.button("name").fill("Max")
    second.use("sit").sees("dialog", "Someone else?")
    sit(second, "Max B")
    assert second.find(".seat .name").all_inner_texts() == ["Max", "Max B"]
    assert not second.find("dialog").is_visible()


@pytest.mark.parametrize("kind", [PHONE, SIDEWAYS])
def test_a_cover_ignores_an_early_tap_and_after_a_minute_offers_a_bot(site, device, kind):
    player, width = device(kind).open(site), kind["viewport"]["width"]
    fill_in(player, "quartet", "standard", 2)
    player.button("name").fill("Bob")
    animations = player.page.context.new_cdp_session(player.page)
    animations.send("Animation.enable")
    animations.send("Animation.setPlaybackRate", {"playbackRate": 0})
    player.stop_the_clock().use("sit").on("cover")
    player.page.touchscreen.tap(*player.middle("ready"))
    assert not player.button("replace").count()
    player.page.clock.run_for(61_000)
    player.button("replace").wait_for()
    assert player.screen.startswith("cover") and player.faults(f"cover-overdue-{width}") == []
    player.use("replace").sees("footer", "Ann\nI am back")
    assert player.cards(".hand") == [] and player.faults(f"shared-stood-in-{width}") == []
    player.use("back 0").on("cover").sees(".cover h2", "Ann")
