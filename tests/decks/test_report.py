"""What `explain_deck` tells."""

import inspect
import io

import pytest

from cardrules import DeckDecision, DeckError, explain_deck, load_deck

BOATS = "Our boats\nName,Speed (kn),Yard,Note\nGull,12,Syros,\nTern,15,Chios,\nRed card,,,\n"


def decisions(text, topic, **options):
    made = explain_deck(io.StringIO(text), **options).decisions
    return {each.place: f"{each.choice}: {each.reason}" for each in made if each.topic == topic}


def test_it_takes_the_arguments_of_load_deck():
    assert inspect.signature(explain_deck).parameters == inspect.signature(load_deck).parameters


def test_it_holds_the_deck_and_the_warnings_that_load_deck_gives():
    with pytest.warns(UserWarning, match="'Note'") as caught:
        deck = load_deck(io.StringIO(BOATS))
    explanation = explain_deck(io.StringIO(BOATS))
    assert (explanation.deck, explanation.warnings) == (deck, (str(caught[0].message),))


def test_its_text_has_every_row_and_column_with_the_reason_and_the_option():
    lines = str(explain_deck(io.StringIO(BOATS))).splitlines()
    rows = {"row 1", "row 2", "row 3 to row 4", "row 5"}
    assert rows | {"column 'Name'", "column 'Yard'", "column 'Note'"} <= set(lines)
    assert lines[lines.index("column 'Speed (kn)'") + 1 :][:3] == [
        "  stat: at least half of its cells are numbers. To change that: ignore=['Speed (kn)']",
        "  highest wins: nothing says that low wins. To change that: lower_wins=['Speed (kn)']",
        "  unit 'kn': its header says so",
    ]
    assert lines[-1].startswith("Warning: ")


def test_a_built_in_deck_is_explained_with_what_the_options_changed():
    decisions = explain_deck("cars", lower_wins="power").decisions
    assert DeckDecision("arrow", "low", "lower_wins= says so", "column 'power'", "") in decisions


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
    ("text", "topic", "expected"),
    [
        ("Name v\nGull 1,5", "separator", " : only spaces"),
        ("Boat1,2nd try\nGull\nTern\nWasp\nKite", "separator", ",: nothing else"),
        ("Boat,Yard\nGull,Syros", "row", "header: it is the first full row"),
        ("Car (text),v\nGolf,3", "role", "name: it is the first column that is marked"),
        ("Code,v\nA1,3\nA2,1", "role", "name and code: "),
        ("Name,v\na,1 m\nb,2 m\nc,3", "unit", "m: most of its cells"),
        ("Name,v\na,1 m\nb,2\nc,3", "unit", ": no unit is in most"),
        ("Name,v (kg)\na,1 lb\nb,2 lb", "unit", "lb: every number"),
        ("Name;v\nGull;1.200\nTern;2,5", "mark", ",: '2,5' (row 3, column 'v')"),
        ('{"lowerWins": ["b"], "cards": [{"name": "a", "b": 1}]}', "arrow", "low: the field"),
    ],
)
def test_a_guess_has_its_reason(text, topic, expected):
    assert next(iter(decisions(text, topic).values())).startswith(expected)


@pytest.mark.parametrize(("faults", "lines"), [(3, 3), (20, 20), (50, 21)])
def test_an_error_lists_up_to_twenty_faults(load, faults, lines):
    with pytest.raises(DeckError) as caught:
        load("name,speed\nGull,1\n" + ",2\n" * faults)
    assert len(str(caught.value).splitlines()) == lines
