"""What a player of Quartet is told, and what a press does."""

import attrs
import pytest

import cardrules
from cardrules import quartet
from tests.web.browser.players import PHONE, SETTLED, SIDEWAYS, TABLET, hands, move

pytestmark = pytest.mark.heavy

CARS = cardrules.load_deck("cars")


def test_after_a_miss_the_card_that_i_drew_is_named_and_marked_also_after_a_reload(play):
    ann = play(quartet, "A1 A2 | A3 B1 B2", stock=["B3", "A4", "B4"])
    ann.use("pause").tap("card A4")
    ann.tap("target 1")
    ann.sees(".prompt", "No luck!")
    for _ in ("at once", "after a reload"):
        ann.sees(".news", "Ann asks Bob for A4 Dodge Charger 2.2 (1982), but Bob does not have it.")
        ann.sees(".news", "You drew B3 Chevrolet Caprice Classic (1979).")
        assert ann.find(".slot:has(.mark)").get_attribute("data-key") == "card B3"
        assert ann.find(".slot:has(.mark) [data-card=B3]").is_visible()
        ann.reload()


def test_on_a_phone_every_name_card_and_family_can_be_read(play):
    dealt = "A1 B1 C1 D1 E1 E2 F1 | A2 A3 B2 B3 C2 C3 D2 D3 | A4 B4 C4 D4 E3 E4 F2 F3 F4"
    ann = play(quartet, dealt, names=["Ann", "Marios", "Marina"], quartets=hands(" | G | H"))
    assert ann.find(".seat .name").all_inner_texts() == ["Ann", "Marios", "Marina"]
    ann.sees(".family:has(.name:text('Marios'))", "Small Japanese cars")
    assert ann.faults("marios-and-marina") == []
    for key in "ABCDEFG":
        ann.use(f"laid {key}" if key == "G" else f"card {key}1")
        names = [f"{card.code} {card.name}" for card in CARS if card.family == key]
        assert ann.find(".members button > :last-child").all_inner_texts() == names
        assert ann.find(f"dialog [data-card={key}1]").bounding_box()["width"] > 250
        assert ann.faults() == []
        ann.use("close")


@pytest.mark.parametrize(("deck", "lang"), [("cars", "en"), ("cars", "el"), ("countries", "el")])
def test_a_large_hand_names_every_card_of_its_eight_families(tables, device, deck, lang):
    cards = cardrules.load_deck(deck, lang=lang)
    mine = [card.code for card in cards if card.number < 3 or card.code in ("A3", "B3")]
    state = quartet.start(cards, [mine, [card.code for card in cards if card.code not in mine]])
    id = tables.at(state, "Ann", "Bob", lang=lang, deck=deck, moves=["ask 1 H3"])
    ann = device().open(tables.url, id, "Ann").on("board")
    for card, text in zip(cards, ann.find(".slot").all_inner_texts(), strict=True):
        assert card.name in text
    assert ann.faults(f"large-hand-{deck}-{lang}") == []


def test_a_tile_shows_the_whole_car(play):
    ann = play(quartet, "A1 A2 | A3 B1 B2", stock=["B3", "A4", "B4"]).on("board")
    tile = ann.find(".tile [data-card=A1]").bounding_box()
    car = ann.find(".tile [data-card=A1] path[stroke-width='5']").bounding_box()
    assert tile["x"] - 1 <= car["x"] < car["x"] + car["width"] <= tile["x"] + tile["width"] + 1


def test_a_hand_of_thirteen_families_shows_its_own_cards_and_no_code(play):
    deck = cardrules.load_deck("standard")
    mine = [card.code for card in deck if card.code[-1] in "CH"]
    dealt = " ".join([*mine, "|", *(card.code for card in deck if card.code not in mine)])
    ann = play(quartet, dealt, deck).on("board")
    assert ann.cards(".slot") == mine and not ann.find(".tile b").count()
    assert ann.faults("thirteen-families") == []
    ann.tap("card 11S")
    assert ann.find(".members [aria-pressed=true]").inner_text() == "Jack of spades"


def test_a_double_tap_where_a_players_button_will_be_leaves_the_question_open(tables, play):
    ann = play(quartet, "|".join(" ".join(key + n for key in "ABCDEFGH") for n in "1234"))
    ann.page.set_viewport_size({"width": 360, "height": 560})  # the last row is then at the bottom
    x, y = ann.double_tap("card H3", until="dialog[open]")
    under = "([x, y]) => document.elementFromPoint(x, y).closest('button').dataset.key"
    assert ann.page.evaluate(under, [x, y]).startswith("target")
    assert ann.find("dialog").is_visible() and tables.game(ann.table).move_count == 0


def test_a_tap_on_a_card_during_the_pause_ends_the_pause_and_asks_nothing(play):
    ann = play(quartet, "A1 B1 | A2 A3 A4 B2 B3 B4")
    ann.use("pause", "card A2", "target 1").sees(".prompt", "You got it!")
    ann.page.wait_for_timeout(SETTLED)
    ann.page.touchscreen.tap(*ann.middle("card B2"))
    ann.on("board 1 1")
    assert not ann.find("dialog").is_visible()


def test_a_lucky_draw_is_not_called_bad_luck(play):
    ann = play(quartet, "A1 A2 B3 | B1 B2 B4", stock=["A3", "A4"], rules={"lucky_draw": True})
    ann.use("pause", "card A3", "target 1").sees(".prompt[data-tone=good]", "A lucky draw!")


def test_a_leader_without_cards_is_not_called_out_while_the_others_play_on(play):
    ann = play(quartet, "A1 A2 | A3 A4 | ", quartets=hands(" | | B C"))
    assert ann.find("[data-seat='2']").inner_text().split() == ["Cleo", "2", "away"]


@pytest.mark.parametrize("kind", [PHONE, SIDEWAYS, TABLET])
def test_each_card_keeps_its_picture_its_colour_and_its_place_from_move_to_move(play, kind):
    dealt = "A1 A2 A3 B1 C1 D1 E1 F1 G1 | A4 B2 B3 C2 C3 D2 E2 F2 G2 H1 H2"
    stock = [card.code for card in CARS if card.code not in dealt]
    ann = play(quartet, dealt, stock=stock[::-1], kind=kind).use("pause")
    place = ann.button("card G1").bounding_box()
    for wanted in "B2", "A4", "B4":  # a hit, a quartet, and a miss that draws of a new family
        ann.use(f"card {wanted}", "target 1").on("moment").use("go on").on("board")
        assert ann.button("card G1").bounding_box() == place
    assert ann.cards("[data-state=mine]") == ["B1", "B2", "C1", "D1", "E1", "F1", "G1", "H4"]
    assert ann.cards("[data-state=laid]") == ["A1", "A2", "A3", "A4"]
    assert min(ann.find(".detail").first.bounding_box()[side] for side in ("width", "height")) > 25
    colours = "all => all.map(one => getComputedStyle(one).backgroundColor)"
    assert len(set(ann.find("[data-state=mine]").evaluate_all(colours))) == 7


def test_i_am_told_when_i_lose_a_card(tables, play):
    ann = play(quartet, "A1 A2 B1 | A3 A4 B2 B3 B4", to_move=1)
    ann.use("pause")
    move(tables.client(ann.table, "Bob"), "ask 0 A1")
    ann.use("go on").sees(".prompt", "You lose a card to Bob!")
    ann.use("go on").on("board 1 1").sees("[data-key='card A1']", "gone")


def test_the_log_has_a_quartet_from_the_deal_and_a_bot_that_takes_a_seat(play):
    ann = play(quartet, "B1 B2 | A1 A2 A3 A4 B3 B4", to_move=1)
    ann.sees(".news", "Bob lays down quartet A")
    ann.sees(".prompt", "Waiting for Bob, who is away.")
    ann.use("pause", "replace", "menu", "log").sees("dialog", "Bob lays down quartet A")
    ann.use("close").sees(".news", "A bot now plays for Bob.")
    ann.use("menu", "log").sees("dialog", "A bot now plays for Bob.")


def test_the_result_names_each_players_families_and_calls_nobody_out(play):
    ann = play(quartet, "A1 A2 A3 | A4", quartets=hands("D | B C H"))
    ann.use("pause", "card A4", "target 1").sees(".prompt", "You have a whole family!")
    ann.use("go on").on("result").sees(".result h2", "Bob wins!")
    first, second = (row.locator(".quartets .tag") for row in ann.find(".ranking li").all())
    assert first.all_inner_texts() == [CARS.family_names[key] for key in "BCH"]
    assert set(second.all_inner_texts()) == {"American coupés", "Diesels"}
    assert ann.find(".ranking .tally").all_inner_texts() == ["3", "2"]
    assert "out" not in ann.find("main").inner_text().split()


def test_a_whole_family_is_asked_for_and_handed_over(play):
    ann = play(quartet, "A1 B1 | A2 A3 B2", stock=["A4", "B3", "B4"], rules={"ask": "family"})
    ann.use("pause").tap("family A")
    ann.sees("dialog", "Whom do you ask for this family?")
    ann.tap("target 1")
    ann.sees(".prompt", "You got 2 cards!")
    assert ann.find(".fanned .mark").count() == 2


def test_a_family_of_long_words_does_not_cost_the_hand_its_names(play):
    long = {"A1": "Hippopotamus", "A2": "Schwarzschwanzhirsch", "A3": "Tyrannosaurus"}
    cards = [attrs.evolve(card, name=long.get(card.code, card.name)) for card in CARS]
    ann = play(quartet, "A1 B1 B2 | A2 A3 A4 B3 B4", attrs.evolve(CARS, cards=cards))
    for code, name in long.items():
        assert name in ann.button(f"card {code}").inner_text()
    assert ann.faults("long-words") == []
