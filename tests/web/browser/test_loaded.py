"""Variants and games from `--load` in a browser, served and static."""

import json

import pytest

import cardrules
from tests.web.browser.games import RECORDER, play_to_the_end
from tests.web.browser.players import Tables
from tests.web.browser.test_games import kept_game
from tests.web.own_code import EIGHTS, TO_LOAD
from tests.web.secrecy import named
from tests.web.sites import static_site

pytestmark = pytest.mark.heavy

FLAGS = "cars", "standard", "--load", str(EIGHTS), "--load", str(TO_LOAD)


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    with Tables(tmp_path_factory.mktemp("tables"), *FLAGS) as running:
        yield running


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with static_site(tmp_path_factory.mktemp("site"), *FLAGS) as address:
        yield address


def make(player, *keys, name="Ann", **typed):
    player.on("home").button("name").fill(name)
    player.find("details").evaluate("details => details.open = true")
    player.use(*keys)
    for key, text in typed.items():
        player.button(key).fill(text)
    return player.use("make")


def id_of(player):
    return player.page.url.rpartition("=")[2]


def hidden_cards(frames, game):
    """The cards that frames of Crazy Eights name, and that their seat has neither held nor seen."""
    states, found = game.states, set()
    for frame in frames:
        state, seat = states[frame.get("count", 0)], frame.get("you")
        known = {*state.pile, *(() if seat is None else state.hands[seat])}
        found |= named(frame, state.deck) - known
    return found


def hidden_on_the_page(player, game):
    records = player.page.evaluate("[...seen.values()]")
    words = (record["name"].split() for record in records)
    places = [{"count": int(w[2]), "you": json.loads([*w, "null"][3])} for w in words]
    assert len(records) > game.move_count / 4
    return hidden_cards([a | b for a, b in zip(records, places, strict=True)], game)


def test_crazy_eights_is_served_to_its_end_with_no_hidden_card_in_a_frame(tables, device, load):
    load(EIGHTS)
    ann = device()
    ann.page.add_init_script(RECORDER)
    ann.open(tables.url).sees(".welcome", "Crazy Eights")
    assert ann.faults("eights-form") == []
    assert ann.button("deck cars").is_disabled() and ann.find("[name=bot]").count() == 1
    make(ann, "players 3").on("waiting").use("fill").on("board")
    assert ann.faults("eights-phone") == ann.barriers() == []
    assert play_to_the_end(ann) >= {"board", "result"}
    played = tables.game(id_of(ann))
    ann.sees('.result [data-seat="0"] .tally', str(played.outcome.scores[0]))
    assert ann.faults("eights-result") == []
    frames = [frame for frame in map(json.loads, ann.frames) if frame["type"] != "token"]
    assert len(frames) > played.move_count > 4
    assert hidden_cards(frames, played) == hidden_on_the_page(ann, played) == set()

    first = next(frame for frame in frames if frame.get("scene"))
    assert hidden_cards([first | {"you": 1}], played) == set(played.initial.hands[0])


def test_a_static_site_plays_crazy_eights_on_one_device_and_outlasts_a_fault(site, device, load):
    """One test, since each load of Python takes seconds."""
    load(EIGHTS)
    player = device()
    player.page.add_init_script(RECORDER)
    make(player.open(site), "players 3").on("waiting").button("name").fill("Bob")
    player.use("sit").sees(".seats", "Bob")
    assert player.use("fill").on("cover").faults("eights-cover") == []
    assert play_to_the_end(player) >= {"cover", "board", "moment", "result"}
    played, frames = kept_game(player), player.page.evaluate("fromWorker")
    assert played.outcome is not None and {frame.get("you") for frame in frames} == {0, 1, None}
    assert hidden_cards(frames, played) == hidden_on_the_page(player, played) == set()

    keys = "game trumps", "deck cars", "players 2", "preset broken"
    make(player.use("home"), *keys, seat="1").on("waiting").use("fill", "call power")
    player.sees("#connection", "Broken.next_caller raised KeyError")
    player.use("resign", "yes").on("result").sees(".result", "Ann gives up.")


def test_a_variants_own_field_is_chosen_in_the_form_and_ends_the_game(tables, device):
    ann = device().open(tables.url).use("game trumps", "deck cars", "players 2")
    assert ann.button("preset race").is_visible() and ann.find("[name=enough_cards]").count() == 0
    ann.button("preset race").click()
    ann.sees(".variant", "Whoever has enough cards wins.")
    assert ann.faults("variant-form") == ann.barriers() == []
    make(ann, "ties tied", "penalty_cards", enough_cards="17").on("waiting")
    ann.sees(".waiting", "Whoever has enough cards wins.")
    ann.sees(".waiting", "only the players who tied")
    ann.use("fill").on("board")
    play_to_the_end(ann)
    ann.sees(".result", "A house rule ends the game.")
    assert json.loads(ann.frames[-1])["rules"]["variant"]["values"] == {"enough_cards": 17}

    make(ann.use("home"), enough_cards="1").on("waiting").use("fill").on("result")
    ann.use("again").on("result 2").sees(".result", "A house rule ends the game.")


def test_what_a_variant_forbids_is_shown_as_such_and_says_why(tables, device):
    ann = device().open(tables.url)
    keys = "game trumps", "deck cars", "players 3", "preset one-stat", "place 2", "penalty_cards"
    make(ann, *keys).on("waiting").use("fill").on("board")
    stat = cardrules.load_deck("cars").stats[2]
    ann.sees(".prompt", f"Tap {stat.name} to compare")
    assert ann.find("[data-move]").count() == 1 and ann.faults("barred-stats") == []
    ann.find("[aria-disabled]").first.dispatch_event("click")
    ann.sees("#notice", "does not allow that. Only <b>one</b> stat")
    ann.use("pause", f"call {stat.key}").on("moment").sees(".news", "A house rule decides")
    assert ann.find(".shown .value .icon, [data-result=shut-out]").count() == 0

    ann.use("menu", "leave", "yes")
    make(ann, "game quartet", "players 4", "preset neighbour").on("waiting").use("fill")
    ann.on("board").find(".slot[data-move]").first.dispatch_event("click")
    assert ann.find("dialog [data-move]").count() == 1 and ann.faults("barred-seats") == []
    ann.use("barred 3").sees("#notice", "Ask only the next player.")


def test_twenty_cards_and_thirty_moves_can_be_seen_and_pressed(tables, device):
    id = tables.open(game="shedding", deck="standard", bot="beginner")
    client = tables.visit(id).sit("Bob")
    ann = device().open(tables.url, id)
    ann.button("name").fill("Ann")
    ann.use("sit").on("board")
    client.until(lambda table: table["view"])
    client.play()
    ann.on("board 1 1").sees(".facts:has(li)", "Cards laid: 1")
    assert ann.page.get_by_role("group", name="Your hand").locator(".card").count() == 20
    for width, height in (1280, 720), (768, 1024), (360, 640):
        ann.page.set_viewport_size({"width": width, "height": height})
        ann.reload().on("board")
        heights = ann.find("[data-move]").evaluate_all("all => all.map(one => one.offsetHeight)")
        assert len(heights) == 30 and min(heights) >= 44
        assert ann.faults(f"general-{width}") == []
    ann.tap("move 29")
    ann.sees(".news", "Ann lays")


def test_after_a_fault_another_move_can_be_tried_and_a_table_waits_for_its_file(tmp_path, device):
    with Tables(tmp_path, *FLAGS) as server:
        ann = device().open(server.url)
        make(ann, "game trumps", "deck cars", "players 2", "preset broken", "penalty_cards")
        ann.on("waiting").use("fill", "call power").sees("#connection", "Broken.next_caller")
        assert ann.faults("fault") == []
        ann.use("call weight", "resign", "yes").on("result")
        assert server.take_log().count("VariantError: ") == 2
        server.kill()
        server.args = ["cars"]
        server.start()
        ann.reload().on("problem").sees("main", 'This table needs "broken"')
        assert ann.faults("needs-code") == [] and "--load" in server.take_log()
