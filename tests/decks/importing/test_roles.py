"""The role of each column, as it is guessed and as the options give it."""

import io

import pytest

from cardrules import DeckError, Stat, explain_deck, load_deck
from tests.decks.importing.tables import codes, keys, names, table


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Type,Name of ship,Crew\nsail,Gull,3\nmotor,Wasp,2", "Gull Wasp"),
        ("Werft;Schiffsname;Länge\nKiel;Möwe;3\nEmden;Wespe;2", "Möwe Wespe"),
        ("ΧΩΡΑ;ΟΝΟΜΑ;ΒΑΡΟΣ\nΜάλι;Λέων;190\nΙνδία;Τίγρη;220", "Λέων Τίγρη"),
        ("国,名前,重さ\nマリ,ライオン,190\nインド,トラ,220", "ライオン トラ"),
        ("Paino,Eläin\n190,Leijona\n220,Tiikeri", "Leijona Tiikeri"),
        ("file name,Bird,Span\na.png,Gull,3\nb.png,Tern,2", "Gull Tern"),
        ("id,Bird,Span\nx-7,Gull,3\nx-9,Tern,2", "Gull Tern"),
        ("Family name,Bird,Span\nLarids,Gull,3\nLarids,Tern,2", "Gull Tern"),
        ("Car,Speed\n911 Turbo,300\n3 Series,250\n500X,180", "911 Turbo 3 Series 500X"),
        ("Car,Speed\nA4,240\nQ7,250\nX5,230", "A4 Q7 X5"),
        ("name,speed\nNone,3\n?,4\nNone,5", "None ? None"),
        ("name,speed\n't Hooft,3\n'=1+1,4", "'t Hooft =1+1"),
        ("Name\nApollo 11\nApollo 13", "Apollo 11 Apollo 13"),
        ("Name of ship\nApollo 11\nBlue Moon\nArgo", "Apollo 11 Blue Moon Argo"),
        ("Country,2019,2020\nChad,16,17\nPeru,32,33", "Chad Peru"),
        ("Runner,100 m,200 m\nAda,11.2,23.1\nBo,10.9,22.4", "Ada Bo"),
        ("Boat Speed Mass\nGull 1,5 3\nTern 2,5 4", "Gull Tern"),
        ("Our boats of 2024\nBoat Speed Mass\nGull 1 3\nTern 2 4", "Gull Tern"),
        ("Card,Speed\n#1 seed of all,3\nTern,4", "#1 seed of all Tern"),
        ("Year,2024\nBoat,Speed\nGull,1\nTern,4", "Gull Tern"),
        ("Animal,Nombre,Poids\nLion,20,190\nTigre,4,220", "Lion Tigre"),
        ("Zona,Nombre,Peso\nMali,León,190\nIndia,Tigre,220", "León Tigre"),
        ("Player ▲,Goals\nAnn,14\nBob,19", "Ann Bob"),
        ("Land ↕,Goals ↕\nChad,14\nPeru,19", "Chad Peru"),
        ("Car,0-60,v\nGolf,8.5,40\nMini,7,44", "Golf Mini"),
        ("Season,Winner,v\n2019/20,Gull,1\n2020/21,Tern,4", "2019/20 2020/21"),
        ("Unnamed: 0,Yard,v\nGull,Syros,1\nTern,Chios,4", "Gull Tern"),
        ("Boat,v\nGull,1\nGull,4\nTern,2\nWasp,3", "Gull Gull Tern Wasp"),
        ("Car,v\nMini (1977),1\nGolf (GTI),4", "Mini (1977) Golf (GTI)"),
        ("Name,Speed\n911,300\n356,180", "911 356"),
        ("Model,v\n911,300\n356,180", "911 356"),
        ("MODELL NR.,Land,v\n911,D,3\n356,D,1", "911 356"),
        ("Type,Load\n" + "Tug,1\nBarge,7\n" * 3, "Tug Barge Tug Barge Tug Barge"),
        ("# Name,v\nGull,1\nTern,2", "Gull Tern"),
        ("Car (text),v\nGolf,3", "Golf"),
        ("Code,v\nA1,3\nA2,1", "A1 A2"),
        ("name,trend,v\nMax,↑,n/a\nBo,↓,7\nIvo,↑,3", "Max Bo Ivo"),
        ('name  speed\n  "Old  Gull"   1 \nBlack Tern  2\n', "Old  Gull Black Tern"),
        ("Boat,A,B,C,D\nGull,1,,,\nTern,2,,,\nWasp,1,2,3,4", "Gull Tern Wasp"),
    ],
)
def test_the_name_is_found_in_any_language_and_any_place(load, text, expected):
    assert names(load(text)) == expected


@pytest.mark.parametrize(
    "header", ["ID", "#", "No.", "Nr", "Α/Α", "card_id", "Card number", "Ship no.", "Unnamed: 0"]
)
def test_ids_and_row_numbers_are_not_stats(load, header):
    assert keys(load(f"Name,{header},Speed\nGull,1,9\nTern,2,7\nWasp,3,8")) == ["Speed"]


@pytest.mark.parametrize(
    "header",
    ["Number of legs", "No. of legs", "Atomic number", "Family size", "Titles", "Lines of code",
     "Image size", "Image", "Name length", "Body mass index", "Super power", "Group ↑",
     "Race wins", "N"],
)  # fmt: skip
def test_a_role_word_does_not_take_a_column_of_numbers_away(load, header):
    deck = load(f"Bird,{header}\nGull,1\nTern,2\nWasp,3")
    assert keys(deck) == [header.removesuffix(" ↑")]


def test_a_first_column_that_counts_the_rows_is_no_stat_unless_it_has_an_arrow(load, warned):
    text = "Sorszám,Name,Speed\n1,Gull,9\n2,Tern,7\n3,Wasp,8"
    deck, said = warned(text)
    assert keys(deck) == ["Speed"] and "row numbers" in said
    assert keys(load(text, lower_wins="Sorszám")) == ["Sorszám", "Speed"]


@pytest.mark.parametrize(
    "header",
    ["Serial number", "Seriennummer", "Número de serie", "N° d’inventaire", "Inv.-Nr.", "SKU",
     "Αριθμός μητρώου", "catalogNo"],
)  # fmt: skip
def test_a_serial_number_is_no_stat(load, header):
    deck = load(table(header, "480213/112004/950777"))
    assert keys(deck) == ["Crew"] and deck["A1"].info == {header: "480213"}


@pytest.mark.parametrize("header", ["Series wins", "Year invented", "Número de habitantes"])
def test_a_header_that_is_nearly_that_of_a_serial_number_is_a_stat(load, header):
    assert keys(load(table(header, "480213/112004/950777"))) == [header, "Crew"]


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("World ranking", "3/1/20"),
        ("Platz", "1./2./4."),
        ("Pos.", "1/=2/4/5"),
        ("Θέση", "3/1/20"),
        ("Puesto", "1º/2º/3º"),
        ("Finish", "4th/5th/9th"),
        ("Finish", "1st/2nd/3rd"),
        ("Specimen", "480213/480214/481002"),
        ("Shirt no.", "10/7/23"),
    ],
)
def test_places_are_no_stat_until_an_option_says_which_end_wins(warned, header, cells):
    deck, said = warned(table(header, cells))
    assert keys(deck) == ["Crew"] and repr(header) in said
    read = explain_deck(io.StringIO(table(header, cells)), lower_wins=header)
    assert read.deck.stat(header).better == "low"


@pytest.mark.parametrize("places", ["1.º 2.º 3.º", "1st 2nd 3rd", "1er 2e 3e"])
def test_places_are_not_taken_for_the_names(warned, places):
    rows = zip(places.split(), ["Up", "Coco", "Cars"], strict=True)
    text = "Pos.;Film;v\n" + "".join(f"{place};{film};7\n" for place, film in rows)
    assert names(warned(text)[0]) == "Up Coco Cars"


def test_a_first_column_of_places_with_a_tie_is_no_stat_under_any_header(warned):
    rows = "".join(f"{place},Boat {place},7\n" for place in (1, 2, 3, 3, 5, 6))
    assert keys(warned("Sæti,Name,v\n" + rows)[0]) == ["v"]


def test_headers_that_repeat_are_told_apart(load):
    deck = load("Name,Height (m),Height (ft) ↓,Note,Note,Note 2\nGull,3,9,a,b,c\nTern,4,12,d,e,f")
    assert deck.stats == (Stat("Height (m)"), Stat("Height (ft)", better="low"))
    assert deck["A1"].info == {"Note": "a", "Note 2": "b", "Note 2 2": "c"}


def test_a_column_of_units_belongs_to_the_numbers_before_it(load, warned):
    deck, said = warned("Name,Länge,Einheit\nGull,3,m\nTern,4,m\nWasp,30,cm")
    assert deck.stats == (Stat("Länge", unit="m"),) and "row 4" in said
    assert [card.values["Länge"] for card in deck] == [3, 4, None]
    assert load("Name,Men,Unit\nOdo,3,Archers\nPip,4,Scouts")["A1"].info == {"Unit": "Archers"}


SORTED = "Name,Age,{}\n" + "".join(f"Odo {n},{n % 3},{90 - n}\n" for n in range(6))


@pytest.mark.parametrize("header", ["↓Rating", "Rating ▼"])
def test_an_arrow_that_follows_the_order_of_the_rows_is_doubted(load, warned, header):
    deck, said = warned(SORTED.format(header))
    assert deck.stat("Rating").better == "low" and f"higher_wins=['{header}']" in said
    assert load(SORTED.format(header), higher_wins="rating").stat("Rating").better == "high"
    assert load(SORTED.format(header), lower_wins="rating") == deck


def test_higher_wins_turns_a_built_in_stat_and_settles_an_unclear_one(load):
    assert load_deck("cars", higher_wins="weight").stat("weight").better == "high"
    assert load(SORTED.format("Rating ↔"), higher_wins="Rating").stat("Rating").better == "high"


def test_text_goes_to_info_and_a_path_to_the_image(load):
    text = "Name,Kuvake,Photo credit,Built,Year (text),Speed\nGull,a/g.PNG,Ann,Syros,1977,9"
    card = load(text)["A1"]
    assert (card.image, dict(card.values)) == ("a/g.PNG", {"Speed": 9})
    assert card.info == {"Photo credit": "Ann", "Built": "Syros", "Year": "1977"}


@pytest.mark.parametrize(
    ("header", "cells", "expected"),
    [
        ("Klasse", "Rot/Blau/Rot/Blau/Rot/Blau", "A1 B1 A2 B2 A3 B3"),
        ("Τύπος", "Α/Α/Β/Β", "Α1 Α2 Β1 Β2"),
        ("Wing", "A/A/A/B/B/B", "A1 A2 A3 B1 B2 B3"),
        ("Group", "1/1/2/2", "1A 1B 2A 2B"),
        ("Family", "2/2/2/5", "2A 2B 2C 5A"),
        ("Type", "sail/motor/sail/oar/sail/motor", "A1 A2 A3 A4 B1 B2"),
        ("Home", "Africa/Africa/Asia/Peru/Asia/Africa", "A1 A2 A3 A4 B1 B2"),
    ],
)
def test_families_are_found_by_their_cells_under_other_words(load, header, cells, expected):
    assert codes(load(table(header, cells))) == expected


CARS = """Make,Model,Name (Latin),Category,Pace,Wing
Kia,Rio,Unus,5,slow,East
Fiat,500,Duo,3,FAST,West
Kia,,Tres,4,none,East
"""
RANKS = {"pace": ["None", "Slow", "Fast"]}


def test_the_options_settle_the_names_the_families_and_the_stats(load):
    deck = load(
        CARS, name_column=["make", "MODEL"], family_column="Make", stat_columns="Category",
        ranks=RANKS, lower_wins="Pace",
    )  # fmt: skip
    assert [f"{card.code} {card.name}" for card in deck] == ["A1 Kia Rio", "B1 Fiat 500", "A2 Kia"]
    assert deck.stats == (Stat("Category"), Stat("Pace", better="low", ranks=RANKS["pace"]))
    assert [card.values["Pace"] for card in deck] == [2, 3, 1]
    assert deck["A1"].info == {"Name (Latin)": "Unus", "Wing": "East"}


def test_a_whole_header_wins_over_a_key_but_ignore_leaves_out_both(load):
    text = "Name (Latin),Name,Age (text),Age ↑\nLarus,Gull,old,3"
    card = load(text, name_column="Name", ignore="Age")["A1"]
    assert (card.name, card.values, card.info) == ("Gull", {}, {"Name (Latin)": "Larus"})


def test_a_word_that_is_not_among_the_ranks_is_a_missing_value(warned):
    deck, said = warned("Name,Pace\nOdo,slow\nWren,brisk\nPip,", ranks=RANKS)
    assert [card.values["Pace"] for card in deck] == [2, None, None]
    assert deck["A2"].info == {"Pace": "brisk"} and said.count("ranks=") == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"name_column": "Car"}, "name_column= names 'Car'.*choose from 'Make'"),
        ({"name_column": {"Make", "Model"}}, "a set has no order"),
        ({"family_column": ["Make", "Wing"]}, "family_column must be text"),
        ({"family_column": "Category", "stat_columns": "Category"}, "both name it"),
        ({"name_column": "Make", "ignore": "Make"}, "both name it"),
        ({"lower_wins": "Category", "higher_wins": "category"}, "both name 'Category'"),
        ({"higher_wins": "Wing"}, "higher_wins= names it, but .* it has no numbers"),
        ({"ranks": {"Pace": "slow"}}, "must be a list"),
        ({"ranks": {"Pace": []}}, "needs the words"),
        ({"ranks": {"Pace": ["slow", "slow"]}}, "repeated"),
    ],
)
def test_a_bad_option_is_an_error(load, options, message):
    with pytest.raises(DeckError, match=message):
        load(CARS, **options)


@pytest.mark.parametrize("header", ["%", "★", "€"])
def test_a_header_with_no_letter_or_digit_names_a_stat(load, header):
    assert keys(load(table(header, "40/12/95"))) == [header, "Crew"]
