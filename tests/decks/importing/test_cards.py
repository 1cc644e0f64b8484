"""Which rows are cards, their codes and values, and the faults of a whole table."""

import unicodedata

import pytest

from cardrules import Card, DeckError, SetupError, load_deck, quartet, trumps
from tests.decks.importing.tables import codes, keys, names, table


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "it is empty"),
        ("name,speed\n", "there are no cards"),
        ("Gull,12 kn\nTern,15 kn", "header seems to be missing"),
        ("Gull,n/a\nTern,15\nWasp,4", "header seems to be missing"),
        ("Ford,1970\nFiat,1980", "header seems to be missing"),
        ("name,speed\nGull,1,200\nTern,9", "row 2: it has 3 cells for 2 columns"),
        ("name,speed,\nGull,1,200,\nTern,9,", "column 3: it has no header"),
        ("name speed size\nGull 1\nTern 9 2\nWasp 3 1", "row 2: it has 2 cells for 3 columns"),
        ("Boat name,yard,v\n,Syros,1", "row 2, column 'Boat name': the card has no name"),
        ("code,name\nA1,Gull\nA?,Tern", "row 3, column 'code': 'A\\?' is not a code"),
        ("code,name\nA1,Gull\na1,Tern", "row 3, column 'code': the code A1 is that of row 2"),
        ("name,a,b\n,aufsteigend,absteigend\nNell,41,2", "which way this stat wins"),
        ("name,v,v ↓\nGull,1,2", "are called 'v'"),
        ("name,super trump\nGull,x\nTern,maybe", "'maybe' is neither yes nor no"),
    ],
)
def test_a_fault_names_the_file_and_the_place(load, text, message):
    with pytest.raises(DeckError, match=rf"deck\.csv.*{message}"):
        load(text)


@pytest.mark.parametrize("yes", ["1", "x", "X", "yes", "TRUE", "ΝΑΙ", "Oui", "✓", "Super trump"])
@pytest.mark.parametrize("no", ["", "0", "no", "-"])
def test_a_yes_marks_the_super_trump(load, yes, no):
    deck = load(f"Name,Is super trump?,Speed\nGull,{no},3\nTern,{yes},4")
    assert [card.super_trump for card in deck] == [False, True] and keys(deck) == ["Speed"]


def test_rows_for_penalty_cards_are_counted(load):
    deck = load("No,Name,Speed\n1,Red,3\n2,GELBE KARTE,\n3,yellow,-\n4,Red card,")
    assert (names(deck), deck.yellow, deck.red) == ("Red", 2, 1)


@pytest.mark.parametrize(
    ("header", "rows", "expected", "families"),
    [
        ("id", "c1/c2/d1/d2", "C1 C2 D1 D2", "C D"),
        ("Code", "GR/FR/DE/IT", "A1 A2 A3 A4", "A"),
        ("Engine code", "N54/B58/M20/S65", "A1 A2 A3 A4", "A"),
        ("Family", "Sail/Motor/sail/Motor", "A1 B1 A2 B2", "Sail Motor"),
        ("Gruppe,Buchstabe", "1,b/1,a/2,a/2,b", "1B 1A 2A 2B", "1 2"),
        ("Family,No.", "Sea,1/Sea,2/Air,3/Air,4", "A1 A2 B1 B2", "Sea Air"),
        ("Family,No. in family", "Sea,2/Sea,1/Air,1/Air,2", "A2 A1 B1 B2", "Sea Air"),
        ("Family,Number of masts", "Sea,2/Sea,3/Air,1/Air,1", "A1 A2 B1 B2", "Sea Air"),
        ("Family letter,Family name", "C,Sea/C,Sea/D,Air/D,Air", "C1 C2 D1 D2", "Sea Air"),
        ("Code,Ομάδα", "Γ1,Sea/Γ2,/Δ1,Air/Δ2,", "Γ1 Γ2 Δ1 Δ2", "Sea Air"),
        ("Code", "C-1/c.2/B_1/b 2", "C1 C2 B1 B2", "C B"),
        ("Thema,Nr", "Sea,2/Sea,1/Air,1/Air,2", "A2 A1 B1 B2", "Sea Air"),
        ("Set,Card", "C,2/C,1/D,1/D,2", "C2 C1 D1 D2", "C D"),
        ("Ryhmä,Kirjain", "1,B/1,A/2,A/2,B", "1B 1A 2A 2B", "1 2"),
        ("Class,Masts", "C,2/C,1/D,1/D,2", "A1 A2 A3 A4", "A"),
        ("id", "card1/card2/card3/card4", "A1 A2 A3 A4", "A"),
        ("Code,Category", "A1,Sea/A2,Air/B1,Air/B2,Air", "A1 A2 B1 B2", "A B"),
    ],
)
def test_codes_are_read_or_put_together(load, header, rows, expected, families):
    deck = load(f"{header},Name,Speed\n" + "".join(f"{row},Boat,7\n" for row in rows.split("/")))
    assert (codes(deck), " ".join(deck.family_names.values())) == (expected, families)


def test_cards_without_codes_play_trumps_and_quartet_says_what_is_lacking(load):
    deck = load("id,name,speed\n" + "".join(f"c{n},Boat,{n}\n" for n in range(1, 106)))
    assert codes(deck).endswith("Z3 Z4 AA1")
    assert trumps.deal(deck, seed=1).legal_moves()
    with pytest.raises(SetupError, match="family AA lacks 3 cards"):
        quartet.deal(deck)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [("Sea//Air/", "A1 A2 B1 B2"), ("/Rot/Ost/Rot/-", "C1 A1 B1 A2 C2"), ("B/A//B", "B1 A1 C1 B2")],
)
def test_an_empty_family_is_the_one_above_only_in_a_sorted_table(warned, cells, expected):
    deck, said = warned(table("Famille", cells))
    assert codes(deck) == expected and "column 'Famille'" in said


def test_a_pictures_path_keeps_its_accents_as_they_are(load):
    path, name = (unicodedata.normalize("NFD", text) for text in ("möwe.png", "Möwe"))
    card = load(f"name,image\n{name}, {path}")["A1"]
    assert (card.name, card.image) == ("Möwe", path)
    assert load_deck([{"name": name, "image": path}])["A1"] == card


def stat_of(*cells, header="v", separator=";"):
    return f"name{separator}{header}\n" + "".join(f'Boat{separator}"{cell}"\n' for cell in cells)


def values(deck):
    return [card.values["v"] for card in deck]


@pytest.mark.parametrize(
    ("cells", "expected", "unit"),
    [
        (["1,200", "2.5"], [1200, 2.5], ""),
        (["1.200", "1.200,5"], [1200, 1200.5], ""),
        (["1.200", "1.200.000"], [1200, 1_200_000], ""),
        (["1,200", "0,125"], [1.2, 0.125], ""),
        (["12 400", "12\xa0400,5", "1'200"], [12400, 12400.5, 1200], ""),
        (["1,00,000", ".5", "+3", "−4", "1e3", "１２"], [100_000, 0.5, 3, -4, 1000, 12], ""),
        (["$95", "-$3", "7"], [95, -3, 7], "$"),
        (["95 €", "12,- €", "€ 3"], [95, 12, 3], "€"),
        (["1 year", "12 Years"], [1, 12], "year"),
        (["5,5 l/100 km", "7 l/100 km"], [5.5, 7], "l/100 km"),
        (["12%", "3 %", "%7,5"], [12, 3, 7.5], "%"),
        (["3", "", "n/a", "N/A", "-", "?", "Unknown", "NaN"], [3, *[None] * 7], ""),
        (["9007199254740993"], [9007199254740993], ""),
        (
            ["12[1]", "14 [note 2]", "9†", "7‡[a]", "8*", "44¹", "—[4]"],
            [12, 14, 9, 7, 8, 44, None],
            "",
        ),
        (["12[1] m", "14 m[Anm. 2]", "828 m (2,717 ft)", "c. 9 m"], [12, 14, 828, 9], "m"),
        (["11,4 ± 0,3", "3 +/- 1", "7+0,3−0,2", "8 ±5%"], [11.4, 3, 7, 8], ""),
        (["11.4±0.3 km", "3 km ± 1 km", "environ 7 km"], [11.4, 3, 7], "km"),
        (["4 ★", "5★", "3", "★2"], [4, 5, 3, 2], "★"),
        (["110²", "2010¹", "7"], [110, 2010, 7], ""),
        (["4½", "3 ¼", "5¹", "-1½", "632[B]"], [4.5, 3.25, 5, -1.5, 632], ""),
        (["4 ⭐️", "5⭐"], [4, 5], "⭐"),
        (["01.250", "0004,2", "000.300"], [1250, 4.2, 300], ""),
        (["5.97×10²⁴", "3.3 × 10^23", "2×10⁻³"], [5.97e24, 3.3e23, 0.002], ""),
        (["£12.5m", "£750k", "£1.2bn", "£0"], [12_500_000, 750_000, 1_200_000_000, 0], "£"),
        (["750 Tsd. €", "8,2 Mio. €", "2 M€", "300 €"], [750_000, 8_200_000, 2_000_000, 300], "€"),
        (["2 millions d'euros", "300 000 euros"], [2_000_000, 300_000], "euros"),
        (["900 mil", "1,2 millones", "3 mil millones"], [900_000, 1_200_000, 3_000_000_000], ""),
        (["2,5 mi", "750 mil"], [2_500_000, 750_000], ""),
        (["1,2 εκατ.", "750 χιλ."], [1_200_000, 750_000], ""),
        (["1,2 млн", "750 тыс."], [1_200_000, 750_000], ""),
        (["3万", "2億", "500"], [30_000, 200_000_000, 500], ""),
        (["1.2 million km", "900 km"], [1_200_000, 900], "km"),
        (["2 million", "3 million"], [2, 3], "million"),
    ],
)
def test_numbers_are_read_as_people_type_them(load, cells, expected, unit):
    deck = load(stat_of(*cells).replace('""\n', "-\n"))
    assert (values(deck), deck.stat("v").unit) == (expected, unit)


@pytest.mark.parametrize(
    "cell",
    ["12oo", "12-10", "500 g - 2 kg", "5 K", "2m", "1:30", "1/2", "(5)", "5-", ">100", "inf",
     "1e999", "1.2.3", "12 34", "01.02.2024", "#DIV/0!", "2²", "½", "3 BC", "5 ft 11 in", "10^3",
     "1,5½", "10²"],
)  # fmt: skip
def test_an_odd_cell_is_missing_and_kept_and_warned_of(warned, cell):
    deck, said = warned(stat_of("7", cell, "9"))
    assert values(deck) == [7, None, 9]
    assert deck["A2"].info == {"v": cell}
    assert f"row 3, column 'v': {cell!r}" in said


@pytest.mark.parametrize(
    ("header", "cells", "expected"),
    [
        ("v", ["900 kg", "2 t", "800 kg"], [900, None, 800]),
        ("v (kg)", ["900", "2 lb", "800 kg"], [900, None, 800]),
        ("v", ["288 K", "165", "210 K"], [288, None, 210]),
        ("v", ["12 m", "9", "14 m"], [12, None, 14]),
        ("v", ["$5 mil", "$900", "$800"], [None, 900, 800]),
        ("v (millions)", ["83", "1.4 billion", "10"], [83, None, 10]),
        ("v (kg)", ["1 lb", "2 lb"], [1, 2]),
        ("v", ["1,5", "2.5"], [1.5, 2.5]),
        ("v", ["$2", "€3", "$4"], [2, None, 4]),
    ],
)
def test_mixed_units_or_decimal_marks_get_a_warning(warned, header, cells, expected):
    assert values(warned(stat_of(*cells, header=header))[0]) == expected


@pytest.mark.parametrize(
    ("cells", "expected", "unit"),
    [
        (["40–55", "12 to 14", "3 bis 5", "de 2 à 4", "2 έως 6", "7"], [47.5, 13, 4, 3, 4, 7], ""),
        (["40-55 cm", "40 cm – 50 cm", "ca. 3-4 cm[1]"], [47.5, 45, 3.5], "cm"),
        (["$1-2M", "$500K-1M", "$3-$4"], [1_500_000, 750_000, 3.5], "$"),
        (["$5k-10k", "$1-2M", "$3-$4"], [7_500, 1_500_000, 3.5], "$"),
        (["−10 – −5", "-5 to 10"], [-7.5, 2.5], ""),
        (["0,2-0,4", "800-1.100"], [0.3, 950], ""),
    ],
)
def test_a_range_counts_as_its_middle_with_one_warning(warned, cells, expected, unit):
    deck, said = warned(stat_of(*cells))
    assert (values(deck), deck.stat("v").unit) == (expected, unit)
    assert "column 'v': each range was read as its middle" in said and "\n" not in said


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Pelé*", "Pelé"),
        ("Tower[†]", "Tower"),
        ("Old Mill [a] (Kent)†[12]", "Old Mill (Kent)"),
        ("Gadsby[citation needed]", "Gadsby"),
        ("Μύλος[σημ. 2]", "Μύλος"),
        ("Gadsby²", "Gadsby"),
        *((name, name) for name in ("Sagittarius A*", "M*A*S*H", "Ford [US]", "Up [2009]", "***")),
    ],
)
def test_a_name_loses_its_footnote_marks_and_nothing_else(load, typed, name):
    assert load(f"Name,v\n{typed},1\nTern,4")["A1"].name == name
    assert load_deck([{"Name": typed, "v": "1[2]"}])["A1"] == Card("A1", name, {"v": 1})


def test_footnote_marks_make_no_second_family_and_spare_a_picture_and_a_text(load):
    deck = load("Name,Family,Photo,Note (text)\nGull,Sail[1],a[1].png,b[1]\nTern,Sail,b.png,c")
    assert deck.family_names == {"A": "Sail"}
    assert (deck["A1"].image, deck["A1"].info) == ("a[1].png", {"Note": "b[1]"})


@pytest.mark.parametrize("cell", ["#DIV/0!", "#WERT!", "#NAME?", "#N/A", "Err:502", "inf", "-inf"])
def test_sums_that_failed_do_not_make_a_column_text(warned, cell):
    deck, said = warned(stat_of(cell, cell, cell, "4"))
    assert values(deck) == [None, None, None, 4] and "row 2" in said and "row 3, row 4" in said


@pytest.mark.parametrize("cells", [["1.200", "950"], ["1,200", "950"], ["1,200", "2,5", "3.5"]])
def test_a_decimal_mark_that_the_file_does_not_show_must_be_given(load, cells):
    with pytest.raises(DeckError, match="decimal="):
        load(stat_of(*cells))
    assert {values(load(stat_of(cells[0]), decimal=mark))[0] for mark in ".,"} == {1.2, 1200}


def test_commas_between_cells_speak_for_a_decimal_point(load, warned):
    assert values(load(stat_of("1,200", "950", separator=","))) == [1200, 950]
    deck, said = warned(stat_of("1.008", "4.003", separator=","))
    assert values(deck) == [1.008, 4.003] and "decimal=" in said


def test_a_flood_of_warnings_is_cut_short(warned):
    _, said = warned(stat_of(*["7", ""] * 30))
    assert said.endswith("and 10 more, shown once these are mended")


def test_the_odd_cells_of_a_column_share_one_warning(warned):
    _, said = warned("Name,a,b ?\n" + "Gull,7,2\nTern,oops,3\n" * 30)
    arrow, odd = said.splitlines()
    assert "row 3, column 'a': 'oops'" in odd and odd.endswith("row 13 and 24 more")
    assert "arrow" in arrow
