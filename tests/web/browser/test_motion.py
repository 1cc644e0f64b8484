"""Cards that move, and how a player learns that it is their turn."""

import pytest
from playwright.sync_api import expect

import cardrules
from cardrules import quartet, trumps
from tests.web.browser.games import RECORDER, play_to_the_end, secrets_shown
from tests.web.browser.players import PHONE, move

pytestmark = pytest.mark.heavy

MOVING = PHONE | {"reduced_motion": "no-preference"}
# For each card in the air: its code or null, and the places nearest to its start and its end.
FLIGHTS = """() => {
  const nearest = ({ transform }) => {
    const { e, f } = new DOMMatrix(transform);
    const distance = (place) => {
      const { x, y, width, height } = place.getBoundingClientRect();
      return Math.hypot(x + width / 2 - e, y + height / 2 - f);
    };
    const places = [...document.querySelectorAll("[data-place]")];
    return places.sort((a, b) => distance(a) - distance(b))[0].dataset.place;
  };
  return [...document.querySelectorAll(".flying")].map((card) => {
    const poses = card.getAnimations()[0].effect.getKeyframes();
    return [card.firstChild.dataset.card ?? null, nearest(poses[0]), nearest(poses.at(-1))];
  });
}"""


def frozen(player):
    """Its cards stay in the air until `landed`."""
    player.tools = player.page.context.new_cdp_session(player.page)
    player.tools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    return player


def flights(player):
    return player.page.evaluate(FLIGHTS)


def landed(player):
    player.page.evaluate("document.getAnimations().forEach(one => one.finish())")
    expect(player.find(".flying")).to_have_count(0)
    return player


def heaps(player):
    """The number on each. An empty one shows none."""
    return [int(text or 0) for text in player.find(":is(.seat, .middle) .heap b").all_inner_texts()]


def test_the_cards_are_dealt_face_down_and_not_again_after_a_reload(tables, device):
    ann = frozen(device(MOVING).open(tables.url, tables.open(game="quartet")))
    ann.button("name").fill("Ann")
    ann.use("sit", "fill").on("board")
    assert {tuple(one) for one in flights(ann)} == {(None, "stock", f"hand {n}") for n in (0, 1)}
    before, after = heaps(ann), heaps(landed(ann))
    assert before[:2] == [0, 0] and after[0] == after[1] > 0 and sum(after) == 32
    assert flights(ann.reload().on("board")) == []


def test_a_round_is_turned_up_and_then_goes_to_the_pot_or_to_the_winner(play):
    ann = frozen(play(trumps, "B1 A1 A2 | B2 G1 G2", kind=MOVING)).use("pause", "call engine")
    assert flights(ann.on("moment")) == [["B1", "stack 0", "table 0"], ["B2", "stack 1", "table 1"]]
    assert heaps(landed(ann)) == [2, 2, 0]
    assert heaps(landed(ann.use("go on").on("board"))) == [2, 2, 2]
    assert heaps(landed(ann.use("call power").on("moment"))) == [1, 1, 2]
    assert {to for _, _, to in flights(ann.use("go on").on("board"))} == {"stack 0"}
    assert heaps(landed(ann)) == [5, 1]


@pytest.mark.parametrize("kind", [MOVING, PHONE])
def test_a_steal_has_a_moment_of_its_own_even_without_motion(tables, play, kind):
    ann = frozen(play(trumps, "A1 A2 A3 | B1", held=[[], ["red"]], caller=1, kind=kind))
    ann.use("pause")
    move(tables.client(ann.table, "Bob"), "steal red 0")
    ann.use("go on").on("moment").sees(".prompt", "You lose 2 cards to Bob!")
    stolen = [one for one in flights(ann) if one[0] != "red"]
    assert stolen == ([[None, "stack 0", "stack 1"]] * 2 if kind is MOVING else [])
    assert landed(ann).find(".shown .value").all_inner_texts() == ["\N{MINUS SIGN}2", "+2"]
    assert ann.cards(".stage") == ["red"] and heaps(ann) == [1, 3]


@pytest.mark.parametrize("kind", [MOVING, PHONE])
def test_a_quartet_and_a_win_have_their_moments_and_no_card_stays_in_the_air(play, kind):
    ann = frozen(play(quartet, "A1 A2 A3 | A4", kind=kind)).use("pause", "card A4", "target 1")
    assert ann.on("moment").cards(".quartet") == ["A1", "A2", "A3", "A4"]
    assert len(flights(ann)) == (5 if kind is MOVING else 0)
    assert flights(ann.use("go on").on("result")) == [] and ann.find(".trophy").is_visible()
    assert bool(ann.find(".confetti").count()) == (kind is MOVING)


@pytest.mark.parametrize(("game", "rules"), [("trumps", "max_rounds=12"), ("quartet", "go-fish")])
def test_no_card_in_the_air_is_a_hidden_one(tables, device, game, rules):
    state = cardrules.deal(game, cardrules.load_deck("cars"), 3, rules=rules, seed=2)
    id, ann = tables.at(state, "Ann", None, None), device(MOVING)
    ann.page.add_init_script(RECORDER)
    play_to_the_end(ann.open(tables.url, id, "Ann"))
    assert secrets_shown(ann, tables.game(id)) == set()


def test_the_title_a_sheet_and_if_i_wish_a_sound_say_that_it_is_my_turn(tables, play):
    ann = play(trumps, "A1 A2 A3 | G1 G2 G3 G4", caller=1, rules={"caller": "rotate"})
    ann.page.evaluate("() => { notes = 0; OscillatorNode.prototype.start = () => notes++ }")
    ann.page.evaluate("() => { OscillatorNode.prototype.stop = () => {} }")
    bob = tables.client(ann.table, "Bob")
    assert ann.page.title() == "Trumps: Classic cars"
    ann.use("ask")
    move(bob, "call power")
    ann.sees("dialog .due", "It is your turn!")
    expect(ann.page).to_have_title("It is your turn! Trumps: Classic cars")
    assert ann.faults("due") == [] and ann.page.evaluate("notes") == 0

    ann.use("due").on("board 1 1").use("menu").tap("sound")
    ann.page.wait_for_function("() => notes === 2")  # as a sample
    ann.use("call power").on("moment")
    assert ann.page.title() == "Trumps: Classic cars"
    move(bob, "call power")
    ann.page.wait_for_function("() => notes === 4")
    assert ann.screen.startswith("board 1 3")
