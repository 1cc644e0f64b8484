import re
from collections import Counter
from functools import partial
from xml.etree import ElementTree

import pytest

from cardrules import Card, CardRulesError, Deck, Stat, deck_names, load_deck, present
from cardrules.present import Design, card_svg, languages, print_sheet, stat_boxes, themes
from cardrules.present.cards.artwork import INK, palette_of
from tests.browser import browser  # noqa: F401
from tests.present.awkward import AWKWARD, MARKUP, png, saying

SVG = "{http://www.w3.org/2000/svg}"


def drawn(deck, code, **options):
    return ElementTree.fromstring(card_svg(deck, code, **options))


def texts(element):
    return [text.text for text in element.iter(f"{SVG}text")]


def every_card(deck, lang="en"):
    codes = [*(card.code for card in deck), "yellow", "red", None]
    return [card_svg(deck, code, lang=lang) for code in codes]


def test_a_card_shows_its_code_family_name_and_stats(cars):
    card = drawn(cars, "A1")
    assert (card.get("width"), card.get("height")) == ("63mm", "88mm")
    assert card[0].text == "A1 Chrysler Cordoba (1977), family A (American coupés)"
    assert texts(card)[:6] == ["A1", "American coupés", cars["A1"].name, "Power", "142", "kW"]


def test_each_row_has_its_stats_index_and_says_which_way_wins(cars):
    rows = drawn(cars, "A1").findall(".//*[@data-stat]")
    assert [row.get("data-stat") for row in rows] == ["0", "1", "2", "3", "4"]
    assert [texts(row)[0] for row in rows] == [stat.name for stat in cars.stats]
    assert rows[0][0].text == "Power: 142 kW, highest wins"
    assert rows[2][0].text == "Acceleration: 12.2 s, lowest wins"
    assert "rotate(0)" in rows[0][-1].get("transform")
    assert "rotate(180)" in rows[2][-1].get("transform")


def test_a_missing_value_is_a_dash_without_a_unit_and_a_rank_is_its_word():
    stats = [Stat("Age", unit="y"), Stat("Pace", ranks=["slow", "fast"])]
    rows = drawn(Deck("d", [Card("A1", "x", {"Pace": 2})], stats), "A1").findall("*[@data-stat]")
    assert [texts(row) for row in rows] == [["Age", "–"], ["Pace", "fast"]]
    assert rows[0][0].text == "Age: no value, highest wins"
    assert rows[1][0].text == "Pace: fast, highest wins"


@pytest.mark.parametrize(
    ("lang", "shown", "left_blank"),
    [("en", ["$12.50"], ["$"]), ("de", ["12,50", "$"], ["$"])],
)
def test_a_card_shows_money_as_its_language_writes_it(lang, shown, left_blank):
    deck = Deck("d", [Card("A1", "x", {"Price": 12.5}), Card("A2", "y")], [Stat("Price", unit="$")])
    priced, blank = (drawn(deck, c.code, lang=lang, design=Design(blank=True)) for c in deck)
    assert (texts(priced)[3:], texts(blank)[3:]) == (shown, left_blank)
    assert " ".join(shown) in priced.find("*[@data-stat]")[0].text


def test_the_super_trump_alone_is_marked_in_words(cars):
    assert [card.code for card in cars if "SUPER TRUMP" in card_svg(cars, card.code)] == ["H4"]
    assert drawn(cars, "H4")[0].text.endswith("super trump")


def test_a_greek_card_has_greek_numbers_and_labels():
    assert {"ΣΟΥΠΕΡ ΑΤΟΥ", "12,5"} <= {*texts(drawn(load_deck("cars", lang="el"), "H4", lang="el"))}


def test_without_stats_a_card_lists_its_family():
    deck = Deck("d", [Card("A1", "Fig", info={"From": "Crete"}), Card("A2", "Plum")])
    assert texts(drawn(deck, "A1")) == ["A1", "Fig", "From: Crete", "A1", "Fig", "A2", "Plum"]


def test_penalty_cards_say_what_they_do_and_the_back_names_the_deck(cars):
    assert " ".join(texts(drawn(cars, "yellow"))).startswith("+1 Yellow card Take 1 card from")
    assert " ".join(texts(drawn(cars, "red"))).startswith("+2 Red card Take 2 cards from")
    assert texts(drawn(cars, None)) == ["Classic cars"]


def test_markup_stays_text_and_nothing_can_clash_with_a_page():
    for svg in every_card(saying(MARKUP)) + every_card(saying(MARKUP, stats=0)):
        assert svg.isprintable()
        for element in ElementTree.fromstring(svg).iter():
            tag = element.tag.removeprefix(SVG)
            assert tag in {"svg", "title", "g", "rect", "path", "circle", "ellipse", "text"}
            assert not {"id", "class", "style"} & {*element.attrib}
    assert "<script>alert(1)</script>\"'&" in drawn(saying(MARKUP), "A1")[0].text


@pytest.mark.parametrize("lang", languages())
@pytest.mark.parametrize("name", deck_names())
def test_no_text_of_a_built_in_deck_is_cut_short(name, lang):
    assert not [svg for svg in every_card(load_deck(name, lang=lang), lang) if "…" in svg]


def test_an_unknown_card_is_an_error_that_lists_the_codes(cars):
    with pytest.raises(CardRulesError, match=r"no card with the code 'a1': it has 'A1', 'A2'"):
        card_svg(cars, "a1")
    with pytest.raises(CardRulesError, match="code, 'A1', and not the card itself"):
        card_svg(cars, cars["A1"])


def test_a_line_is_not_broken_at_a_no_break_space():
    name = "Qui donc a gagné ce dernier pli\u202f? Dis\u00a0: " * 2
    for start in range(20):
        lines = texts(drawn(Deck("d", [Card("A1", name[start:])]), "A1"))
        assert len(lines) > 2 and not any(line.startswith(("?", ":")) for line in lines)


@pytest.mark.parametrize("syllable", ["कि", "क्षा", "কো", "கொ", "เก้", "👩\u200d🚀"])
def test_a_word_too_long_for_a_line_is_broken_between_whole_letters(syllable):
    for start in range(4):
        for count in 40, 400:  # the second is cut short
            lines = texts(drawn(Deck("d", [Card("A1", "i" * start + syllable * count)]), "A1"))[1:]
            assert {line.replace(syllable, "").strip("i…") for line in lines} == {""}


# --- Designs

PETS = Deck("d", [Card("A1", "Cat", info={"Fact": "It purrs.", "From": "Egypt"}), Card("B1", "Ox")])


def contrast(*colours):
    def light(colour):
        channels = [c / 255 for c in bytes.fromhex(colour[1:])]
        r, g, b = (c / 12.92 if c < 0.04 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05

    return max(map(light, colours)) / min(map(light, colours))


@pytest.mark.parametrize("code", ["A1", "H4", "red", None])
def test_each_theme_has_its_own_look_and_the_same_words(cars, code):
    cards = [card_svg(cars, code, design=Design(theme=theme)) for theme in themes()]
    assert len(set(cards)) == 4
    assert all(texts(ElementTree.fromstring(card)) == texts(drawn(cars, code)) for card in cards)


@pytest.mark.parametrize("theme", themes())
def test_families_differ_in_shape_but_not_in_border_and_their_text_can_be_read(theme):
    palettes = [palette_of(theme, place) for place in range(88)]
    assert len({palette.border for palette in palettes}) == 1
    assert len({palette.shape for palette in palettes[:8]}) == 8
    for p in palettes:
        pairs = (p.on_frame, p.frame), (p.ink, p.row), (p.faint_ink, p.row), (p.accent, p.paper)
        assert min(contrast(*pair) for pair in pairs) >= 4.5


def test_flavour_text_has_no_label_and_other_info_keeps_its_own():
    design = Design(flavour="fact")  # in any letter case
    assert texts(drawn(PETS, "A1", design=design)) == ["A1", "Cat", "It purrs.", "From: Egypt"]
    assert card_svg(PETS, "B1", design=design) == card_svg(PETS, "B1")


def test_a_flavour_that_no_card_has_is_an_error_that_lists_the_fields():
    with pytest.raises(CardRulesError, match=r"no card has the info field 'Fun'.*'Fact', 'From'"):
        card_svg(PETS, "A1", design=Design(flavour="Fun"))


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *[("theme", "pink"), ("crop", "no"), ("blank", "yes")],
        *[("bleed", -1), ("bleed", 5.1), ("bleed", float("nan"))],
    ],
)
def test_a_bad_choice_is_named(field, value):
    with pytest.raises(CardRulesError, match=f"^{field}"):
        Design(**{field: value})


@pytest.mark.parametrize("theme", themes())
def test_a_blank_card_has_a_line_with_the_unit_and_the_arrow_for_each_missing_value(theme):
    stats = [Stat("Age", unit="years", better="low"), Stat("Legs")]
    deck = Deck("d", [Card("A1", "Cat", {"Legs": 4})], stats)
    age, legs = drawn(deck, "A1", design=Design(theme=theme, blank=True)).findall("*[@data-stat]")
    assert [texts(age), texts(legs)] == [["Age", "years"], ["Legs", "4"]]
    assert [len(row.findall(f"{SVG}path")) for row in (age, legs)] == [1, 0]
    assert age.findall(f"{SVG}rect")[-1].get("fill") == "#ffffff"
    assert "rotate(180)" in age[-1].get("transform")


@pytest.mark.parametrize("theme", themes())
def test_a_blank_card_has_a_white_frame_in_place_of_any_picture_but_a_photo(theme, tmp_path):
    (tmp_path / "cat.png").write_bytes(png())
    deck = Deck("d", [Card("A1", "Cat", image="cat.png"), Card("A2", "Ox")])
    usual, blank = Design(theme=theme), Design(theme=theme, blank=True)
    with_photo = partial(card_svg, deck, "A1", images=tmp_path)
    assert with_photo(design=blank) == with_photo(design=usual)
    for pack, code in (deck, "A2"), (load_deck("cars"), "H4"), (load_deck("standard"), "13S"):
        card = drawn(pack, code, design=blank)
        assert card.findall(f".//{SVG}rect[@fill='#ffffff'][@rx='12'][@stroke]")
        assert len([*card.iter()]) < len([*drawn(pack, code, design=usual).iter()])


# --- The standard pack

RED = "#d21f2f"
PACK = load_deck("standard")


def parts(code, tag):
    return drawn(PACK, code).findall(f".//{{*}}{tag}")


@pytest.mark.parametrize(
    ("code", "index", "colour"),
    [("2C", "2", INK), ("10D", "10", RED), ("11H", "J", RED), ("12C", "Q", INK), ("14S", "A", INK)],
)
def test_two_corners_have_the_rank_in_the_colour_of_the_suit(code, index, colour):
    assert [(text.text, text.get("fill")) for text in parts(code, "text")] == [(index, colour)] * 2


@pytest.mark.parametrize("suit", "CDHS")
def test_a_card_has_as_many_pips_as_its_rank_and_one_in_each_of_two_corners(suit):
    for rank, pips in [*((n, n) for n in range(2, 11)), (14, 1)]:
        shapes = Counter(path.get("d") for path in parts(f"{rank}{suit}", "path"))
        assert list(shapes.values()) == [pips + 2]


def test_the_suits_differ_in_shape_and_so_do_the_court_cards():
    def shapes(code):
        return frozenset(path.get("d") for path in parts(code, "path"))

    assert len({shapes(f"{rank}{suit}") for rank in (11, 12, 13, 14) for suit in "CDHS"}) == 16


def test_no_code_is_shown_on_a_card_a_sheet_or_in_a_notebook():
    for page in (card_svg(PACK, "13S"), print_sheet(PACK), PACK._repr_html_()):
        words = " ".join(re.findall(r">([^<]+)</(?:text|title)>", page))
        assert "King of spades" in words
        assert not re.search(r"\d[CDHS]|\b1[1-4]\b", words)


def test_a_tap_anywhere_on_the_face_calls_the_rank():
    (row,) = parts("13S", "g[@data-stat='0']")
    assert row.find("{*}rect").get("width") == "586"


# --- In a browser

# A line's box is taller than its letters, so only the middle of it must be clear of other lines.
FAULTS = """() => [...document.querySelectorAll("svg")].flatMap(svg => {
    const texts = [...svg.querySelectorAll("text")].map(text => {
        const box = text.getBoundingClientRect();
        const onCard = (x, y) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM().inverse());
        const [{x, y}, end] = [onCard(box.left, box.top), onCard(box.right, box.bottom)];
        const [width, height] = [end.x - x, end.y - y];
        const room = text.closest("[data-stat]")?.querySelector("rect").getBBox()
            ?? {x: 34, y: 34, width: 562, height: 812};
        const [top, bottom] = [y + 0.2 * height, y + 0.8 * height];
        return {says: text.textContent, left: x, right: x + width, top, bottom, room};
    });
    const spills = ({left, right, top, bottom, room}) => left < room.x || top < room.y
        || right > room.x + room.width || bottom > room.y + room.height;
    const overlap = (a, b) => a !== b && a.left + 3 < b.right && b.left + 3 < a.right
        && a.top < b.bottom && b.top < a.bottom;
    return texts.filter(a => spills(a) || texts.some(b => overlap(a, b))).map(a => a.says);
})"""


@pytest.fixture(scope="module")
def page(browser):  # noqa: F811
    cards = [svg for deck in AWKWARD.values() for svg in every_card(deck)]
    for deck in AWKWARD.values():
        last = deck.cards[-1]
        cards += [card_svg(deck, last.code, design=Design(flavour=label)) for label in last.info]
    for name in deck_names():
        for lang in languages():
            drawings = every_card(load_deck(name, lang=lang), lang)
            cards += drawings[:-3:5] + drawings[-3:]
    page = browser.new_page()
    page.set_content("".join(cards))
    return page


@pytest.mark.parametrize("font", ["Arial", "monospace", "DejaVu Sans", "serif"])
def test_text_stays_in_its_place_in_any_font(page, font):
    page.add_style_tag(content=f"text {{ font-family: {font} }}")
    assert page.evaluate(FAULTS) == []


def test_text_would_spill_in_a_wide_font_if_its_length_were_not_held(browser, cars):  # noqa: F811
    page = browser.new_page()
    loose = card_svg(cars, "G3").replace("textLength", "data-length")
    page.set_content(f"<style>text {{ font-family: monospace }}</style>{loose}")
    assert cars["G3"].name in page.evaluate(FAULTS)


@pytest.mark.parametrize("design", [None, Design(bleed=3)])
@pytest.mark.parametrize("stats", [0, 1, 5, 30])
def test_a_stats_box_is_where_its_row_is_drawn(stats, design):
    deck = Deck("d", [Card("A1", "x"), Card("A2", "y")], [Stat(f"s{n}") for n in range(stats)])
    for pack, code in (deck, "A1"), (load_deck("standard"), "8S"):
        card, boxes = drawn(pack, code, design=design), stat_boxes(pack, code, design=design)
        left, top, width, height = map(float, card.get("viewBox").split())
        assert list(boxes) == [stat.key for stat in pack.stats]
        for row, (x, y, w, h) in zip(card.findall("*[@data-stat]"), boxes.values(), strict=True):
            rect = [float(row.find(f"{SVG}rect").get(key)) for key in ("x", "y", "width", "height")]
            box = [left + x * width, top + y * height, w * width, h * height]
            assert box == pytest.approx(rect, abs=0.01)


def test_only_a_family_card_has_stat_boxes(cars):
    assert stat_boxes(cars, "red") == stat_boxes(cars, None) == stat_boxes(cars, "back") == {}
    with pytest.raises(CardRulesError, match="no card with the code 'Z9'"):
        stat_boxes(cars, "Z9")


def test_headers_with_underscores_are_shown_as_words():
    deck = load_deck([{"Name": "Gull", "Miles_per_Gallon": 18, "Built_in": "Syros"}])
    for shown in card_svg(deck, "A1"), present.card_text(deck, "A1"):
        assert "Miles per Gallon" in shown and "Built in" in shown and "Built_in" not in shown


def test_a_star_as_a_unit_is_as_large_as_its_number():
    svg = card_svg(load_deck([{"Name": "Gull", "Tricks": "4 ★"}]), "A1")
    texts = ElementTree.fromstring(svg).iterfind(".//{*}text")
    sizes = {it.text: it.get("font-size") for it in texts}
    assert sizes["★"] == sizes["4"]
