"""Each choice that is made in reading a file is kept, with its reason."""

import io
import json

import pytest

from cardrules import explain_deck
from tests.decks.importing.test_workbook import ROWS, workbook

BOATS = "Name,Speed\nGull,12\nTern,15\n"


def decisions(content, topic, **options):
    """The decisions on a topic by their place, each as `choice: reason`."""
    file = io.BytesIO(content.encode() if isinstance(content, str) else content)
    report = explain_deck(file, **options)
    return {d.place: f"{d.choice}: {d.reason}" for d in report.decisions if d.topic == topic}


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        (BOATS, {}, "utf-8: the bytes are valid UTF-8"),
        (BOATS, {"encoding": "cp1250"}, "cp1250: encoding= says so"),
        ("\ufeff" + BOATS, {}, "utf-8: the file starts with its byte-order mark"),
    ],
    ids=["plain", "given", "mark"],
)
def test_the_encoding_has_a_reason(content, options, expected):
    assert decisions(content, "encoding", **options)[""].startswith(expected)


@pytest.mark.parametrize(
    ("text", "columns", "expected"),
    [
        (BOATS, None, ",: it splits the rows most evenly"),
        ("sep=;\nName;v\nGull;1", None, ";: the first line says so"),
        ("Name v\nGull 1,5", None, " : only spaces split the rows"),
        ("Name\nApollo 11", None, "none: nothing splits the rows evenly"),
        ("Boat1,2nd try\nGull\nTern\nWasp\nKite", None, ",: nothing else splits the rows"),
        ("Gull 1\nTern 2", ("name", "v"), " : columns= names several columns"),
        ("Apollo 11\nApollo 13", ("name",), "none: columns= names one column"),
    ],
)
def test_the_separator_has_a_reason(text, columns, expected):
    assert decisions(text, "separator", columns=columns)[""].startswith(expected)


def test_the_sheet_has_a_reason():
    assert decisions(workbook([["Read me"]], ROWS), "sheet") == {
        "": "Sheet1: it is the first visible sheet with a table"
    }
    assert "the most rows" in decisions(workbook([["Name"], ["Gull"]]), "sheet")[""]


def test_every_row_that_is_not_a_family_card_has_a_reason():
    text = "Our boats\nName,Speed,Mass\n,km/h,kg\nGull,12,1\nTern,15,2\nRed card,,\nTotal,27,3\n"
    assert decisions(text, "row") == {
        "row 1": "left out: it is above the header",
        "row 2": "header: it covers the columns best, of the rows above the first with values",
        "row 3": "part of the header: it has units or directions, and no name",
        "row 6": "red card: it is called that, and has no values",
        "row 7": "left out: it is the last row, and is called a total",
    }


@pytest.mark.parametrize(
    ("text", "columns", "expected"),
    [
        ("Name,Yard\nGull,Syros", None, "header: it is the first row with a word such as 'name'"),
        ("Boat,Yard\nGull,Syros", None, "header: it is the first full row"),
        (BOATS, ("Boat", "v"), "left out: it is above the cards, and columns= is given"),
    ],
)
def test_the_first_row_has_a_reason(text, columns, expected):
    assert decisions(text, "row", columns=columns)["row 1"].startswith(expected)


def test_every_column_has_a_role_and_a_reason():
    text = (
        ",Boat,Karte,ID,Group,Kuva2,Trump,Speed,Mass ↓,Crew,Sail (kg),Yard,Year (text),Note,Cost\n"
        "0,Gull,A1,17,Sea,a.png,x,12,80,3,,Syros,1977,-,9\n"
        "1,Tern,A2,23,Sea,b.png,,15,95,2,,Chios,1980,-,8\n"
    )
    assert decisions(text, "role", ignore=("Cost",), lower_wins=("Crew",)) == {
        "column 1": "left out: it has no header",
        "column 'Boat'": "name: it is the first column of text",
        "column 'Karte'": "code: its cells are codes that count from 1",
        "column 'ID'": "info: its header calls it an id",
        "column 'Group'": "family name: its header has a word for 'family'",
        "column 'Kuva2'": "image: most of its cells are paths of pictures",
        "column 'Trump'": "super trump: its header has a word for 'super trump'",
        "column 'Speed'": "stat: at least half of its cells are numbers",
        "column 'Mass ↓'": "stat: its header says so",
        "column 'Crew'": "stat: lower_wins= says so",
        "column 'Sail (kg)'": "stat: it is empty, but its header has a unit",
        "column 'Yard'": "info: most of its cells are not numbers",
        "column 'Year (text)'": "info: its header ends in (text)",
        "column 'Note'": "info: it has no values",
        "column 'Cost'": "left out: ignore= says so",
    }


@pytest.mark.parametrize(
    ("text", "title", "expected"),
    [
        (BOATS, "Name", "name: its header has a word for 'name'"),
        ("Car,v\n911,3\n500,1\nGolf,2", "Car", "name: it is the first column that is not all"),
        ("Car (text),v\nGolf,3", "Car (text)", "name: it is the first column that is marked"),
        ("Code,v\nA1,3\nA2,1", "Code", "name and code: it has the codes, and no other column"),
        ("id,name\nA1,Gull\nA2,Tern", "id", "code: most of its cells are codes"),
        ("Set,Nr,name\nC,1,a\nC,2,b\nD,1,c", "Set", "family key: with the column beside it"),
        ("Rank,name\n1,a\n2,b\n3,c", "Rank", "info: it is the first column, and counts the rows"),
    ],
)
def test_a_guessed_role_has_a_reason(text, title, expected):
    assert decisions(text, "role")[f"column {title!r}"].startswith(expected)


def test_json_gives_its_fields_as_reasons():
    values = {"a": 1, "b": 2, "c": {"value": 3, "better": "low"}}
    card = {"name": "Gull", "year": 1977, "stats": values | {"group": 4}}
    stats = [{"key": "a", "higherWins": False}, {"key": "b"}]
    text = json.dumps({"stats": stats, "lowerWins": ["b"], "cards": [card]})
    roles = decisions(text, "role")
    assert roles["column 'a'"] == "stat: the file's list of stats says so"
    assert roles["column 'group'"] == "stat: its place in 'stats' says so"
    assert roles["column 'year'"] == "info: the file keeps its stats in another field"
    arrows = decisions(text, "arrow")
    assert arrows["column 'a'"] == "low: the file's list of stats says so"
    assert arrows["column 'b'"] == "low: the field 'lowerWins' says so"
    assert arrows["column 'c'"] == "low: a field beside its values says so"


def test_each_arrow_has_a_reason():
    assert decisions("Name,a,b ↓,c ↑\nGull,1,2,3", "arrow", lower_wins=("c",)) == {
        "column 'a'": "high: nothing says that low wins",
        "column 'b ↓'": "low: its header says so",
        "column 'c ↑'": "low: lower_wins= says so",
    }


@pytest.mark.parametrize(
    ("header", "cells", "expected"),
    [
        ("v", "1/2/3", ": it names no unit"),
        ("v (kg)", "1/2 kg/3", "kg: its header says so"),
        ("v", "1/2 kg/3", "kg: it is the commonest unit in its cells"),
        ("v", "1 m/2 m/3", "m: most of its cells have this unit"),
        ("v", "1 m/2/3", ": no unit is in most of its cells"),
        ("v (kg)", "1 lb/2 lb", "lb: every number has this unit, and not the header's"),
    ],
)
def test_each_unit_has_a_reason(header, cells, expected):
    text = f"Name,{header}\n" + "".join(f"Gull,{cell}\n" for cell in cells.split("/"))
    assert list(decisions(text, "unit").values()) == [expected]


@pytest.mark.parametrize(
    ("text", "decimal", "expected"),
    [
        (BOATS, None, ".: no number depends on it"),
        (BOATS, ",", ",: decimal= says so"),
        ("Name;v\nGull;1.200\nTern;2,5", None, ",: '2,5' (row 3, column 'v') can be read in no"),
        ("Name;v\nGull;1.5\nTern;2,5", None, "either: '1.5' (row 2, column 'v') and '2,5'"),
        ("Name,v\nGull,1.200", None, ".: no number shows it, and commas separate the cells"),
    ],
)
def test_the_decimal_mark_has_a_reason(text, decimal, expected):
    assert decisions(text, "mark", decimal=decimal)[""].startswith(expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (BOATS, "in fours: no column has codes or families"),
        ("Code,Name\nB1,Gull", "as written: column 'Code' has them"),
        ("Family,Name\nSea,Gull", "by family: column 'Family' gives the families, and the order"),
        ("Family,No.,Name\nSea,2,Gull", "by family: column 'Family' gives the families, and col"),
    ],
)
def test_the_codes_have_a_reason(text, expected):
    assert decisions(text, "codes")[""].startswith(expected)
