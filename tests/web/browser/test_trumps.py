"""What a player of Trumps is told, and what a press does."""

import pytest
from playwright.sync_api import expect

import cardrules
from cardrules import trumps
from tests.web.browser.players import DESKTOP, PHONE, SIDEWAYS, hands, move
from tests.web.browser.screens import NAMES

pytestmark = pytest.mark.heavy


def test_a_penalty_card_that_leaves_a_count_is_accounted_for(play):
    ann = play(trumps, "A1 yellow A2 | B1 B2 red B3", rules={"max_rounds": 1})
    assert ann.find(".seat .heap b").all_inner_texts() == ["3", "4"]
    ann.use("ask").sees("dialog", "counts hidden yellow and red cards too")
    ann.use("close", "pause", "call power").on("moment")
    ann.sees(".news", "Ann turns up a yellow card. It leaves the stack.")
    assert ann.find(".seat .heap b").all_inner_texts() == ["3", "3"]
    ann.use("go on").on("result")
    assert ann.find(".seat .tally").all_inner_texts() == ["3", "2"]
    ann.sees("[data-seat='1']", "1 yellow or red card does not count.")


def test_a_tie_in_the_last_round_is_a_draw_with_the_pot_shown(play):
    ann = play(trumps, "B1 A2 | B2 A3", rules={"max_rounds": 1})
    ann.use("pause", "call engine").sees(".prompt", "It is a tie.")
    ann.use("go on").on("result").sees(".result h2", "A draw!")
    ann.sees(".pot", "2 cards stay in the pot")
    assert ann.find(".pot .card:visible").count() == 2


def test_a_round_says_who_called_and_why_a_card_won_also_after_a_reload(play):
    why = "Ann calls Weight. The super trump meets G1, so the values decide. The lowest wins: 814"
    ann = play(trumps, "G1 A2 | H4 A3")
    ann.use("pause", "call weight").on("moment").sees(".news", why)
    ann.reload().on("board").sees(".news", why)
    play(trumps, "E4 A2 | H4 A3", moves=["call weight"]).sees(".news", "The super trump beats E4.")


def test_rounds_that_come_at_once_are_shown_one_by_one_and_can_be_paused(tables, play):
    ann = play(trumps, "G1 G2 G3 G4 F1 F2 | A1 A2 A3 B3", caller=1).stop_the_clock()
    bob = tables.client(ann.table, "Bob")
    for _ in range(5):
        move(bob, "call power")
    ann.button("skip").wait_for()

    def ticks_until(screen):
        """Tenths of a second, by the page's clock, which moves only when it is told to."""
        for ticks in range(100):
            if ann.screen.startswith(screen):
                return ticks
            ann.page.clock.run_for(100)
        pytest.fail(f"the screen is {ann.screen}")

    ticks_until("moment 1 1")
    assert ticks_until("board 1 1") >= 35
    ann.page.clock.run_for(1500)
    assert ann.screen.startswith("board 1 1") and ann.find(".own [data-card=G2]").is_visible()

    ann.use("pause").page.clock.run_for(4000)
    assert ann.screen.startswith("board 1 1")
    ann.sees(".prompt", "Paused. It is Bob's turn.")
    ann.use("go on").on("moment 1 2").use("pause", "skip").on("board 1 5")


def test_picks_are_told_and_if_they_come_at_once_they_hold_a_round_up_only_briefly(tables, play):
    ann = play(trumps, "A1 | B1 B2 | C1 C2", rules={"choose_from": 3}, moves=["call power"])
    bob = tables.client(ann.table, "Bob")
    ann.sees(".prompt", "Bob is picking a card.")
    ann.stop_the_clock().use("pause")
    move(bob, "pick B1")
    move(tables.client(ann.table, "Cleo"), "pick C1")
    ann.use("go on").on("board 1 2").button("go on").wait_for()
    ann.use("pause").page.clock.run_for(600)
    ann.on("moment 1 3")


def test_a_double_tap_on_a_stat_leaves_the_round_on_the_screen(play):
    ann = play(trumps, "A1 A2 | B1 B2")
    ann.use("pause").double_tap("call power", until='main[data-screen^="moment"]')
    assert ann.screen.startswith("moment 1 1")
    ann.tap("go on")
    ann.on("board 1 1")


def test_the_prompt_names_a_penalty_card_that_can_be_played(play):
    ann = play(trumps, "A1 | B1 B2 B3", held=[["red"], []])
    ann.sees(".prompt", "or first play your red card")
    ann.tap("penalty 0")
    ann.tap("target 1")
    ann.sees(".news", "Ann plays a red card and takes 2 cards from Bob.")


def test_a_player_who_loses_the_last_card_sees_the_winners_card_and_goes_on_watching(play):
    ann = play(trumps, "G1 | F1 F2 | A1 A2").use("pause", "call power").on("moment")
    ann.sees(".prompt", "Cleo wins the round.")
    assert ann.find("[data-result=best] .card").bounding_box()["width"] > 100
    ann.use("go on").sees("footer", "You have no cards left.")
    assert ann.find(".last-round .card:visible").count() == 3
    assert "0" not in ann.find(".stage").inner_text().split()


def test_a_short_stack_lies_open_and_its_card_is_picked_after_the_call(play):
    ann = play(trumps, "G1 A1 yellow | B1 B2 B3 B4", rules={"choose_from": 3})
    ann.sees(".own", "After the call, you pick one of these cards.")
    assert ann.button("call power").locator(".value").all_inner_texts() == ["40 kW", "142 kW"]
    ann.use("stack A1").sees("dialog h2", "A1 Chrysler Cordoba")
    ann.use("close", "pause", "call power").sees(".prompt", "Tap your best card for Power.")
    assert ann.find("[data-move] .value").all_inner_texts() == ["40 kW", "142 kW"]
    ann.tap("pick A1")
    ann.sees(".prompt", "You win the round!")


def test_a_playing_card_has_one_thing_to_tap_and_keeps_its_face_in_the_round(play):
    ann = play(trumps, "13S 2C | 12H 3C", "standard")
    ann.sees(".prompt", "Tap Rank to compare the cards.")
    fills = """() => [...document.querySelector("[data-card='13S']").querySelectorAll("rect")]
        .map((shape) => getComputedStyle(shape).fill)"""
    in_hand = ann.page.evaluate(fills)
    assert in_hand and ann.use("pause", "call rank").on("moment").page.evaluate(fills) == in_hand


def test_the_stats_of_a_crowded_card_are_listed_large_enough_to_tap(play):
    stats = [cardrules.Stat(f"s{n}", f"Measure {n}") for n in range(12)]
    cards = [cardrules.Card(f"A{n}", f"Thing {n}", {s.key: n for s in stats}) for n in (1, 2, 3, 4)]
    ann = play(trumps, "A4 A1 | A2 A3", cardrules.Deck(name="Things", stats=stats, cards=cards))
    assert ann.faults("twelve-stats") == []
    ann.tap("call s11")
    ann.sees(".news", "Ann calls Measure 11.")


@pytest.mark.parametrize("players", [3, 6])
def test_a_phone_shows_whole_names_values_and_my_own_count(tables, device, players):
    names, player = (*NAMES["el"], "Αλεξάνδρα", "Ελευθερία")[:players], device()
    state = cardrules.deal("trumps", cardrules.load_deck("cars", lang="el"), players, seed=1)
    player.open(tables.url, tables.at(state, *names, lang="el"), names[0])
    assert player.find(".seat .name").all_inner_texts() == list(names)
    assert player.faults(f"{players}-players-turn") == []
    player.use("pause", "call fuel").on("moment")
    assert player.find(".shown .value:visible").count() == players
    assert player.faults(f"{players}-players-round") == []


def test_the_form_suits_the_deck_stays_greek_and_keeps_its_choices(tables, device):
    eleni = device().open(tables.url)
    eleni.button("lang").select_option("el")
    eleni.sees("[data-key=make]", "Άνοιξε τραπέζι")
    eleni.button("name").fill("Ελένη")
    eleni.find("summary").tap()
    controls = "[...document.forms[0].elements].map((control) => control.name)"
    with_them = set(eleni.use("deck cars").page.evaluate(controls))
    only_with_them = with_them - set(eleni.use("deck pets").page.evaluate(controls))
    assert only_with_them == {"super_trump", "rivals", "penalty_cards", "last_stand"}
    for key in ("deck countries", "players 2", "bot expert", "preset supertrumpf", "caller rotate"):
        eleni.button(key).check()
    eleni.button("max_rounds").fill("9" * 30)
    eleni.use("make").sees("#notice", eleni.say("trumps_labels.max_rounds"))
    eleni.button("max_rounds").fill("7")
    assert eleni.page.evaluate("scrollY") > 200
    eleni.use("make", "fill").on("board").sees(".news", eleni.say("view.rounds_left", 7))
    assert eleni.page.evaluate("scrollY") == 0
    assert eleni.find(".seat .name").last.inner_text() in eleni.say("room.bot_names").split()
    eleni.use("ask").sees("dialog", eleni.say("on_screen.caller_rotate"))

    eleni.use("close", "menu", "leave", "yes").on("home").reload()
    eleni.sees("[data-key=make]", "Άνοιξε τραπέζι")
    form = eleni.page.evaluate("Object.fromEntries(new FormData(document.forms[0]))")
    wanted = {"name": "Ελένη", "deck": "countries", "players": "2", "bot": "expert"}
    wanted |= {"preset": "supertrumpf", "caller": "rotate", "max_rounds": "7", "choose_from": "3"}
    assert wanted.items() <= form.items()


def test_by_keyboard_the_focus_is_always_on_the_next_thing_to_do(tables, device):
    ann = device(DESKTOP).open(tables.url)
    ann.press("Tab")
    ann.page.keyboard.type("Ann")
    ann.press("Enter")
    expect(ann.button("fill")).to_be_focused()

    state = trumps.start(cardrules.load_deck("cars"), hands("A1 A2 | G1 G2"))
    ann.open(tables.url, tables.at(state, "Ann", "Bob"), "Ann")
    assert ann.focus == "call power"
    ann.use("pause").press("ArrowUp", "ArrowDown", "ArrowDown", "Enter")
    ann.on("moment").sees(".news", "Ann calls Engine size.")
    assert ann.focus == "go on"
    ann.press("Escape")
    assert ann.on("board").focus == ann.reload().focus == "call power"
    expect(ann.button("call power")).to_have_css("outline-style", "solid")

    ann.use("pause").press("Space")
    ann.on("moment").press("Shift+Tab", "Enter")
    assert ann.find("dialog").is_visible() and ann.screen.startswith("moment")
    ann.press("Escape", "Escape")
    assert ann.on("result").focus == "again"


def test_whoever_picks_sees_the_cards_that_were_shown(play):
    moves = ["call power"]
    rules = {"choose_from": 3}
    ann = play(trumps, "A2 A3 | H4 B2 B3 B4 | G1 C2 C3 C4", caller=1, rules=rules, moves=moves)
    assert ann.cards(".shown:not([data-move])") == ["H4", "G1"]
    assert ann.find(".shown:not([data-move]) .rank").all_inner_texts() == ["H4 SUPER TRUMP", "G1"]
    ann.use("shown H4").sees("dialog h2", "H4 Mazda RX-7")


@pytest.mark.parametrize("kind", [PHONE, SIDEWAYS])
def test_the_last_of_six_to_pick_has_every_shown_card_on_the_screen(play, kind):
    dealt = "A2 A3 | " + " | ".join(f"{key}1 {key}2 {key}3 {key}4" for key in "BCDEF")
    names = ["Ann", "WMWMWMWMWMWMWMWM", "Cleo", "Dot", "Eve", "Flo"]
    table = {"names": names, "rules": {"choose_from": 3}, "moves": ["call fuel"], "kind": kind}
    ann = play(trumps, dealt, caller=1, **table)
    assert len(ann.cards(".shown:not([data-move])")) == 5
    assert ann.faults(f"pick-of-six-{kind['viewport']['width']}") == []


@pytest.mark.parametrize("kind", [PHONE, SIDEWAYS])
def test_a_name_of_sixteen_letters_is_whole_in_a_round_of_three(play, kind):
    names = ["Maximiliane-Anna", "Wolfgang Amadeus", "Johanna-Theresia"]
    ann = play(trumps, "A1 A2 | B1 B2 | C1 C2", names=names, kind=kind)
    assert ann.use("pause", "call fuel").on("moment").faults("sixteen-letters") == []
    assert ann.find(".shown .name").all_inner_texts() == names


def test_a_round_limit_outlasts_a_preset_and_a_look_at_the_other_game(tables, device):
    ann = device().open(tables.url).use("deck cars")
    ann.find("summary").tap()
    ann.button("max_rounds").fill("9")
    ann.use("preset supertrumpf", "game quartet", "game trumps")
    assert ann.button("max_rounds").input_value() == "9"
    assert ann.button("choose_from").input_value() == "3"
