"""Splitting text into cells, and finding the header however a table is laid out."""

import csv

import pytest

from cardrules import Card, Deck, DeckError, Stat

CLEAN = "Boat,Speed (km/h),Weight (kg) ↓\nGull,12.5,80\nBlack Tern,15,95\nPetrel,9,410\n"
BOATS = Deck(
    "deck",
    [
        Card("A1", "Gull", {"Speed": 12.5, "Weight": 80}),
        Card("A2", "Black Tern", {"Speed": 15, "Weight": 95}),
        Card("A3", "Petrel", {"Speed": 9, "Weight": 410}),
    ],
    [Stat("Speed", unit="km/h"), Stat("Weight", unit="kg", better="low")],
)
BODY = CLEAN.partition("\n")[2]
LAYOUTS = {
    "windows": CLEAN.replace("\n", ",\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";").replace(".", ","),
    "bars": CLEAN.replace(",", " | "),
    "lined up": CLEAN.replace(",", "   "),
    "spaces and quotes": 'Boat "Speed (km/h)" "Weight (kg) ↓" \n'
    + BODY.replace(",", " ").replace("Black Tern", '"Black Tern"'),
    "title": "Our boats\n" + CLEAN,
    "padded title": "Our boats,,\n,,\n" + CLEAN,
    "title of three parts": "Our boats, class 5B, spring\n\n" + CLEAN,
    "comments": "# Made on: 2024-01-02, 10:15\n# By: us\n" + CLEAN,
    "details above": "Name:,Ann\nClass:,5B\n\n" + CLEAN,
    "markdown": CLEAN.replace("\n", "\n:--,--:,---\n", 1).replace(",", "|"),
    "groups above": "About,Values,\n" + CLEAN,
    "hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty rows": "\n\n" + CLEAN.replace("\n", "\n \n,,\n"),
    "stray spaces": CLEAN.replace(",", " ,\xa0 ").replace("\n", "  \n"),
    "spaces round quotes": CLEAN.replace("Gull", ' "Gull" '),
    "offset": "," + CLEAN.rstrip().replace("\n", "\n,"),
    "index": "".join(f"{n - 1 if n else ''},{row}\n" for n, row in enumerate(CLEAN.splitlines())),
    "row of units": "Boat,Speed,Weight ↓\n,km/h,kg\n" + BODY,
    "units twice": CLEAN.replace("\n", "\n,km/h,-\n", 1),
    "row of directions": "Boat,Speed (km/h),Weight (kg)\nwins,higher,lower\n" + BODY,
    "header again": CLEAN + CLEAN.partition("\n")[0],
    "footnotes": CLEAN.replace(",", "[1],").replace("\n", "†\n"),
    "name last": "Speed (km/h),Weight (kg) ↓,Boat\n12.5,80,Gull\n15,95,Black Tern\n9,410,Petrel",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_gives_the_same_deck_as_a_clean_file(load, layout):
    assert load(LAYOUTS[layout]) == BOATS


@pytest.mark.parametrize("above", ["", "Our boats\n\n", "Name,v,m ↓\n"])
def test_columns_names_the_columns(load, above):
    assert load(above + BODY, columns=["Boat", "Speed (km/h)", "Weight (kg) ↓"]) == BOATS


def test_columns_says_whether_spaces_part_the_cells(load):
    assert load("Apollo 11\nApollo 13", columns=["name"])["A2"].name == "Apollo 13"
    assert load("Apollo 11\nApollo 13", columns=["name", "v"])["A2"].values == {"v": 13}


@pytest.mark.parametrize("count", [2, 4])
def test_columns_of_the_wrong_length_is_an_error(load, count):
    with pytest.raises(DeckError, match=f"3 cells for {count} columns"):
        load(BODY, columns=["name", "a", "b", "c"][:count])


def test_quoted_commas_and_units_are_read_on_every_release_of_python(load):
    deck = load('Boat,Speed,Mass\n"Gull, old",12 km/h,"6,000"\n')
    assert (deck["A1"].name, deck["A1"].values) == ("Gull, old", {"Speed": 12, "Mass": 6000})
    assert deck.stat("Speed").unit == "km/h"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (' \xa0"Gull, old" ', "Gull, old"),
        ('"Gull ""II"""', 'Gull "II"'),
        ('"Gull,\n""old"",\nslow"', 'Gull,\n"old",\nslow'),
        ('"Big" Gull', '"Big" Gull'),
        ('Gull 12"', 'Gull 12"'),
        ("C:\\Gull\\", "C:\\Gull\\"),
    ],
)
def test_quotes_count_only_round_a_whole_cell(load, typed, name):
    deck = load(f'speed,name,mass\n1,{typed},2\n3,"Tern",4\n')
    assert [card.name for card in deck] == [name, "Tern"]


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


def test_a_line_of_millions_of_cells_is_refused(load):
    with pytest.raises(DeckError, match="1,000 columns"):
        load("name,v\nGull,1\nTern,2\n" + "a," * 1_000_002)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n<!doctype html><table><tr><td>Gull</td></tr></table>", "HTML"),
        ("- name: Gull\n  v: 1\n- name: Tern\n  v: 2", "a line of its own"),
        ("[Gull]\nv=1\nm=2\n[Tern]\nv=3\nm=4", "a line of its own"),
        ("Gull\n1,5\n2\nTern\n3\n4\nWasp\n5\n6", "a line of its own"),
        ('cards = [\n{name: "Gull", v: 1},\n{name: "Tern", v: 2},\n];', "code"),
        ("INSERT INTO cards VALUES ('Gull',1,2);\n" * 4, "code"),
    ],
)
def test_what_is_no_table_is_refused_for_the_true_cause(load, text, cause):
    with pytest.raises(DeckError, match=cause):
        load(text, "deck.dat")


@pytest.mark.parametrize(
    "text",
    [
        "Boat,knots,berths # knots are negated, since lower is better\nGull,1,2\nTern,3,4",
        "Boat;knots;berths;# Stand: Mai 2024\nGull;1;2\nTern;3;4",
        "Boat,knots # negated as lower is better,berths# de waarde is negatief\nGull,1,2\nTern,3,4",
        "Boat knots berths # from 1 to 10\nGull 1 2\nTern 3 4",
        "Boat,knots,berths // HIGHER WINS\nGull,1,2\nTern,3,4",
    ],
)
def test_a_comment_at_the_end_of_the_header_is_left_out(load, text):
    assert load(text).stats == (Stat("knots"), Stat("berths"))


@pytest.mark.parametrize("title", ["# of legs", "Total # legs", "Engine #2", "# wins", "C# files"])
def test_a_hash_that_means_number_stays_in_the_key(load, title):
    assert load(f"Name,{title}\nGull,7\nTern,3").stats == (Stat(title),)


@pytest.mark.parametrize("comment", ["lower wins", "b: niedrigste gewinnt"])
def test_a_comment_that_only_says_that_lower_wins_gets_a_warning(warned, comment):
    deck, said = warned(f"Name,a,b # {comment}\nGull,1,2\nTern,3,4")
    assert deck.stats == (Stat("a"), Stat("b")) and "comment" in said


@pytest.mark.parametrize(
    ("rows", "loot", "falls"),
    [
        (",HIGHER,LOWER", "loot", "falls"),
        ("Which wins?,high,low", "loot", "falls"),
        (",max,min", "loot", "falls"),
        (",PLUS,MOINS", "loot", "falls"),
        (",le plus élevé gagne,le plus faible gagne", "loot", "falls"),
        (",ΥΨΗΛΟ,ΧΑΜΗΛΟ", "loot", "falls"),
        (",je höher desto besser,je niedriger desto besser", "loot", "falls"),
        (",quanto maior melhor,quanto menor melhor", "loot", "falls"),
        ("Richting,hoogste wint,laagste wint", "loot", "falls"),
        (",höher,niedriger\n,Meter im Jahr,Minuten im Meer", "Meter im Jahr", "Minuten im Meer"),
        (",↑,↓\n,Chests taken,Times caught", "Chests taken", "Times caught"),
        ("label,Chests taken,Times caught\nwins,high,low", "Chests taken", "Times caught"),
        ("Pirat,Beute (mehr gewinnt),Pannen (weniger gewinnt)", "Beute", "Pannen"),
        (",μεγαλύτερο,μικρότερο\n,Λεία ↑,Πτώσεις ↓", "Λεία", "Πτώσεις"),
    ],
)
def test_rows_of_directions_and_labels_stay_out_of_the_keys(load, rows, loot, falls):
    deck = load(f"name,loot,falls\n{rows}\nNell,41,2\nBo,12,7\nIvo,58,0")
    assert deck.stats == (Stat("loot", loot), Stat("falls", falls, better="low"))


@pytest.mark.parametrize("units", ["min,million people", "min,min", "J,N", "h,l"])
def test_a_row_of_units_is_not_taken_for_labels_or_signs(load, units):
    deck = load(f"name,a,b\n,{units}\nNell,41,2\nBo,12,7")
    assert [stat.unit for stat in deck.stats] == units.split(",")


@pytest.mark.parametrize("row", ["+,-", ">,<", "H,L", "?,?", "TRUE,FALSE", "ja,nein"])
def test_a_row_of_signs_that_may_be_directions_gets_a_warning(warned, row):
    deck, said = warned(f"name,loot,falls\n,{row}\nNell,41,2\nBo,12,7")
    assert deck.stats == (Stat("loot"), Stat("falls")) and "row 2" in said and "wins" in said


def test_rows_of_units_and_directions_may_have_a_note(load):
    deck = load("name,mass,note\n,kg,weighed in May\n,lower,agreed\nNell,41,tall\nBo,12,shy")
    assert deck.stats == (Stat("mass", unit="kg", better="low"),) and len(deck) == 2


@pytest.mark.parametrize("header", ["Name,Height,,v\n,m,ft,", "Name,Height,Height,v\nName,m,ft,v"])
def test_a_header_that_spans_two_units_gives_two_stats(load, header):
    deck = load(f"{header}\nGull,3,9,1\nTern,4,12,7")
    assert deck["A1"].values == {"Height (m)": 3, "Height (ft)": 9, "v": 1}


def test_titles_that_repeat_are_told_apart_by_the_row_above(load):
    deck = load(",Länge,,Gewicht,\nName,min,max,min,max\nGull,3,9,1,2\nTern,4,12,7,8")
    keys = ["Länge (min)", "Länge (max)", "Gewicht (min)", "Gewicht (max)"]
    assert [stat.key for stat in deck.stats] == keys
