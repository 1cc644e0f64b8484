import pytest

from cardrules import DeckError


def table(*cells, header="v", separator=";"):
    return f"name{separator}{header}\n" + "".join(f'Boat{separator}"{cell}"\n' for cell in cells)


def values(deck):
    return [card.values["v"] for card in deck]


@pytest.mark.parametrize(
    ("cells", "expected", "unit"),
    [
        (["1,200", "2.5"], [1200, 2.5], ""),
        (["1,200", "2,5"], [1.2, 2.5], ""),
        (["1.200", "1.200,5"], [1200, 1200.5], ""),
        (["1.200", "1.200.000"], [1200, 1_200_000], ""),
        (["1,200", "0,125"], [1.2, 0.125], ""),
        (["12 400", "12\xa0400,5", "1'200"], [12400, 12400.5, 1200], ""),
        (["1,00,000", ".5", "+3", "−4", "1e3", "１２"], [100_000, 0.5, 3, -4, 1000, 12], ""),
        (["$95", "-$3", "7"], [95, -3, 7], "$"),
        (["95 €", "12,- €", "€ 3"], [95, 12, 3], "€"),
        (["300 km", "450", "12"], [300, 450, 12], "km"),
        (["1 year", "12 Years"], [1, 12], "year"),
        (["5,5 l/100 km", "7 l/100 km"], [5.5, 7], "l/100 km"),
        (["12%", "3 %", "%7,5"], [12, 3, 7.5], "%"),
        (["3", "", "n/a", "N/A", "-", "?", "Unknown", "NaN"], [3, *[None] * 7], ""),
        (["9007199254740993"], [9007199254740993], ""),
    ],
)
def test_numbers_are_read_as_people_type_them(load, cells, expected, unit):
    deck = load(table(*cells).replace('""\n', "-\n"))
    assert (values(deck), deck.stat("v").unit) == (expected, unit)


@pytest.mark.parametrize(
    "cell",
    ["12oo", "10-12", "1.2 million", "5k", "2m", "1:30", "1/2", "(5)", "5-", ">100", "inf", "1e999",
     "1.2.3", "12 34", "01.02.2024", "#DIV/0!", "2²", "½", "3 BC", "5 ft 11 in", "10^3"],
)  # fmt: skip
def test_an_odd_cell_is_missing_and_kept_and_warned_of(warned, cell):
    deck, said = warned(table("7", cell, "9"))
    assert values(deck) == [7, None, 9]
    assert deck["A2"].info == {"v": cell}
    assert f"row 3, column 'v': {cell!r}" in said


@pytest.mark.parametrize(
    ("header", "cells", "expected"),
    [
        ("v", ["900 kg", "2 t", "800 kg"], [900, None, 800]),
        ("v (kg)", ["900", "2 lb", "800 kg"], [900, None, 800]),
        ("v", ["2 million", "900000", "3 million"], [2, None, 3]),
        ("v", ["$2", "€3", "$4"], [2, None, 4]),
    ],
)
def test_a_cell_in_another_unit_is_not_compared_with_the_rest(warned, header, cells, expected):
    assert values(warned(table(*cells, header=header))[0]) == expected


@pytest.mark.parametrize("cell", ["#DIV/0!", "#WERT!", "#NAME?", "#N/A", "Err:502", "inf", "-inf"])
def test_sums_that_failed_do_not_make_a_column_text(warned, cell):
    deck, said = warned(table(cell, cell, cell, "4"))
    assert values(deck) == [None, None, None, 4] and said.count("is not a number") == 3


def test_a_cell_in_another_unit_is_not_blamed_on_its_decimal_mark(warned):
    assert "is not a number in 'Mio.'" in warned(table("83 Mio.", "1,4 Mrd.", "10 Mio."))[1]


def test_the_decimal_mark_is_decided_from_the_whole_file(load):
    assert values(load("name;v;w\nGull;1.200;3\nTern;950;2,5")) == [1200, 950]


@pytest.mark.parametrize("cells", [["1.200", "950"], ["1,200", "950"], ["1,200", "2,5", "3.5"]])
def test_a_decimal_mark_that_the_file_does_not_show_is_an_error(load, cells):
    with pytest.raises(DeckError, match="decimal="):
        load(table(*cells))


def test_decimal_settles_the_mark(load):
    text = table("1.200", "950")
    assert [values(load(text, decimal=mark))[0] for mark in ".,"] == [1.2, 1200]


def test_commas_between_cells_speak_for_a_decimal_point(load, warned):
    assert values(load(table("1,200", "950", separator=","))) == [1200, 950]
    deck, said = warned(table("1.008", "4.003", separator=","))
    assert values(deck) == [1.008, 4.003] and "decimal=" in said


def test_two_decimal_marks_in_one_file_warn(warned):
    deck, said = warned(table("1,5", "2.5"))
    assert values(deck) == [1.5, 2.5] and "decimal=" in said


def test_a_flood_of_warnings_is_cut_short(warned):
    _, said = warned(table(*["7", ""] * 30))
    assert said.endswith("and 10 more, shown once these are mended")


def test_many_odd_cells_share_a_warning_and_do_not_hide_the_next_columns(warned):
    _, said = warned("Name,a,b ?\n" + "Gull,7,2\nTern,oops,3\n" * 30)
    odd, arrow = said.splitlines()
    assert "row 3, column 'a': 'oops'" in odd and odd.endswith("row 13 and 24 more")
    assert "arrow" in arrow
