"""Finding the header, however a table is laid out."""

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
    "clean": CLEAN,
    "mark": "\ufeff" + CLEAN,
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";").replace(".", ","),
    "bars": CLEAN.replace(",", " | "),
    "lined up": CLEAN.replace(",", "   "),
    "spaces and quotes": 'Boat "Speed (km/h)" "Weight (kg) ↓" \n'
    + BODY.replace(",", " ").replace("Black Tern", '"Black Tern"'),
    "title": "Our boats\n" + CLEAN,
    "padded title": "Our boats,,\n,,\n" + CLEAN,
    "title and year": "Our boats, 2024\n" + CLEAN,
    "title of three parts": "Our boats, class 5B, spring\n\n" + CLEAN,
    "comments": "# Made on: 2024-01-02, 10:15\n# By: us\n" + CLEAN,
    "details above": "Name:,Ann\nClass:,5B\n\n" + CLEAN,
    "markdown": CLEAN.replace("\n", "\n:--,--:,---\n", 1).replace(",", "|"),
    "groups above": "About,Values,\n" + CLEAN,
    "hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty rows": "\n\n" + CLEAN.replace("\n", "\n \n,,\n"),
    "stray spaces": CLEAN.replace(",", " ,\xa0 ").replace("\n", "  \n"),
    "spaces round quotes": CLEAN.replace("Gull", ' "Gull" '),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "offset": "," + CLEAN.rstrip().replace("\n", "\n,"),
    "index": "".join(f"{n - 1 if n else ''},{row}\n" for n, row in enumerate(CLEAN.splitlines())),
    "row of units": "Boat,Speed,Weight ↓\n,km/h,kg\n" + BODY,
    "units twice": CLEAN.replace("\n", "\n,km/h,-\n", 1),
    "row of directions": "Boat,Speed (km/h),Weight (kg)\nwins,higher,lower\n" + BODY,
    "name last": "Speed (km/h),Weight (kg) ↓,Boat\n12.5,80,Gull\n15,95,Black Tern\n9,410,Petrel",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_gives_the_same_deck_as_a_clean_file(load, layout):
    assert load(LAYOUTS[layout]) == BOATS


@pytest.mark.parametrize("above", ["", "Our boats\n\n", "Name,v,m\n"])
def test_columns_names_the_columns(load, above):
    assert load(above + BODY, columns=["Boat", "Speed (km/h)", "Weight (kg) ↓"]) == BOATS


@pytest.mark.parametrize("count", [2, 4])
def test_columns_of_the_wrong_length_is_an_error(load, count):
    with pytest.raises(DeckError, match=f"3 cells for {count} columns"):
        load(BODY, columns=["name", "a", "b", "c"][:count])
