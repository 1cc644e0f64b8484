"""Every screen can be read and reached: in each language on a phone, and by a screen reader."""

import pytest

from cardrules import present, quartet, trumps
from tests.web.browser.players import DESKTOP, PHONE, SIDEWAYS, TABLET, WIDE_TABLET
from tests.web.browser.screens import walk

pytestmark = pytest.mark.heavy


SIZES = {"sideways": SIDEWAYS, "tablet": TABLET, "wide-tablet": WIDE_TABLET, "desktop": DESKTOP}
PHONES = [(lang, "phone") for lang in present.languages()]


@pytest.mark.parametrize(
    ("lang", "size"), [*PHONES, *(("de", s) for s in SIZES), ("el", "sideways")]
)
def test_no_screen_cuts_a_word_off_or_loses_the_focus(tables, device, lang, size):
    player = device(SIZES.get(size, PHONE))
    faults = {name: player.faults(f"{size}-{lang}-{name}") for name in walk(tables, player, lang)}
    assert not [f"{name}: {fault}" for name, found in faults.items() for fault in found]


def test_the_check_for_cut_off_text_finds_it(tables, device):
    player = device().open(tables.url)
    player.page.evaluate("""const label = document.querySelector("fieldset label");
        Object.assign(label.style, { flex: "0 0 30px", whiteSpace: "nowrap" });
        document.querySelector("[data-key=make]").style.translate = "0 600px";
        document.querySelector("legend").style.fontSize = "4px";
        document.activeElement.blur()""")
    wanted = {"cut off by label: Trumps", "off the screen: make", "too small: Game"}
    assert wanted | {"the focus is lost"} <= set(player.faults())


def test_axe_finds_no_fault_on_any_screen(tables, device):
    player = device(DESKTOP)
    assert not [
        f"{name}: {fault}" for name in walk(tables, player, "en") for fault in player.barriers()
    ]


def test_a_screen_reader_is_told_the_table_the_moves_and_each_round(play):
    ann = play(trumps, "A1 A2 | G1 G2", held=[[], ["red"]])
    outline = ann.find("main").aria_snapshot()
    for line in [
        'img "2 cards"',
        'img "Red card"',
        'heading "Your turn! Tap your best stat."',
        'img "A1 Chrysler Cordoba (1977), family A (American coupés).',
        'button "Weight: 1962 kg, lowest wins"',
    ]:
        assert line in outline
    ann.use("pause", "call power").on("moment")
    assert ann.page.get_by_role("status").text_content() == (
        "Ann calls Power. Ann shows A1 Chrysler Cordoba (1977) with 142 kW and Bob shows G1 Honda "
        "Civic CVCC (1975) with 40 kW. Ann wins the round. Ann takes 2 cards. You win the round!"
    )
    ann.use("go on").on("board")
    assert ann.page.get_by_role("status").text_content() == "Your turn! Tap your best stat."


def test_a_screen_reader_is_told_which_cards_of_a_family_i_have(play):
    ann = play(quartet, "A1 | A2 A3 A4")
    outline = ann.page.get_by_role("group", name="American coupés").aria_snapshot()
    assert 'button "A1 Chrysler Cordoba (1977). You have this card."' in outline
    assert 'button "A3 Ford Mustang II (1975). You can ask for it."' in outline
