"""Splitting text into cells."""

import csv

import pytest

from cardrules import DeckError


def test_quoted_commas_and_units_are_read_on_every_release_of_python(load):
    deck = load('Boat,Speed,Mass\n"Gull, old",12 km/h,"6,000"\n')
    assert (deck["A1"].name, deck["A1"].values) == ("Gull, old", {"Speed": 12, "Mass": 6000})
    assert deck.stat("Speed").unit == "km/h"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (' \xa0"Gull, old" ', "Gull, old"),
        ('"Gull ""II"""', 'Gull "II"'),
        ('"""Gull"', '"Gull'),
        ('"Gull,\n""old"",\nslow"', 'Gull,\n"old",\nslow'),
        ('"Big" Gull', '"Big" Gull'),
        ('Gull 12"', 'Gull 12"'),
        ("C:\\Gull\\", "C:\\Gull\\"),
    ],
)
def test_quotes_count_only_round_a_whole_cell(load, typed, name):
    deck = load(f'speed,name,mass\n1,{typed},2\n3,"Tern",4\n')
    assert [card.name for card in deck] == [name, "Tern"]


def test_spaces_inside_quotes_do_not_separate(load):
    deck = load('name  speed\n  "Old  Gull"   1 \nBlack Tern  2\n')
    assert [card.name for card in deck] == ["Old  Gull", "Black Tern"]


def test_an_unclosed_quote_names_its_row_as_a_spreadsheet_counts_them(load):
    with pytest.raises(DeckError, match=r"deck\.csv, row 4, column 2: a quote is not closed$"):
        load('speed,name\n1,"Old\nGull"\n\n2,"Tern\n3,"Wasp"\n')


def test_a_cell_of_any_size_is_read_and_the_csv_modules_limit_is_left_alone(load):
    limit = csv.field_size_limit()
    picture = "data:image/png;base64," + "A" * 200_000
    assert load(f'name,image\nGull,"{picture}"\n')["A1"].image == picture
    assert csv.field_size_limit() == limit < len(picture)


@pytest.mark.parametrize("scrap", ['"', '""x', ' "', " "])
def test_a_long_run_of_quotes_or_spaces_does_not_hang(load, scrap):
    assert len(load(f'name,speed\n"Gull",1\nTern{scrap * 100_000}!,2\n')) == 2
