"""What `explain_deck` tells."""

import inspect
import io

import pytest

from cardrules import DeckDecision, DeckError, explain_deck, load_deck

BOATS = "Our boats\nName,Speed (kn),Yard,Note\nGull,12,Syros,\nTern,15,Chios,\nRed card,,,\n"


def decisions(text, topic, **options):
    made = explain_deck(io.StringIO(text), **options).decisions
    return [each.choice for each in made if each.topic == topic and each.reason]


def test_it_takes_the_arguments_of_load_deck():
    assert inspect.signature(explain_deck).parameters == inspect.signature(load_deck).parameters


def test_it_holds_the_deck_and_the_warnings_that_load_deck_gives():
    with pytest.warns(UserWarning, match="'Note'") as caught:
        deck = load_deck(io.StringIO(BOATS))
    explanation = explain_deck(io.StringIO(BOATS))
    assert (explanation.deck, explanation.warnings) == (deck, (str(caught[0].message),))


def test_its_text_has_each_place_with_the_reason_and_the_option():
    lines = str(explain_deck(io.StringIO(BOATS))).splitlines()
    assert {"row 1", "row 2", "row 5", "column 'Name'", "column 'Note'"} <= set(lines)
    assert lines[lines.index("column 'Speed (kn)'") + 1 :][:3] == [
        "  stat: at least half of its cells are numbers. To change that: ignore=['Speed (kn)']",
        "  highest wins: nothing says that low wins. To change that: lower_wins=['Speed (kn)']",
        "  unit 'kn': its header says so",
    ]
    assert lines[-1].startswith("Warning: ")


def test_a_built_in_deck_is_explained_with_what_the_options_changed():
    decisions = explain_deck("cars", lower_wins="power").decisions
    assert (
        DeckDecision(
            "arrow", "low", "lower_wins= says so", "column 'power'", "higher_wins=['power']"
        )
        in decisions
    )


def test_every_column_has_a_role_and_a_reason():
    text = ",Boat,Karte,ID,Group,Kuva2,Trump,Sail (kg),Cost\n0,Gull,A1,17,Sea,a.png,x,,9"
    roles = ["left out", "name", "code", "info", "family", "image", "super trump", "stat"]
    assert decisions(text, "role", ignore="Cost") == ["left out", *roles]


def test_every_row_that_is_not_a_family_card_has_a_reason():
    text = "Our boats\nName,Speed,Mass\n,km/h,kg\nGull,12,1\nTern,15,2\nRed card,,\nTotal,27,3\n"
    rows = ["left out", "header", "part of the header", "red card", "left out"]
    assert decisions(text, "row") == rows


@pytest.mark.parametrize(("faults", "lines"), [(3, 3), (20, 20), (50, 21)])
def test_an_error_lists_up_to_twenty_faults(load, faults, lines):
    with pytest.raises(DeckError) as caught:
        load("name,speed\nGull,1\n" + ",2\n" * faults)
    assert len(str(caught.value).splitlines()) == lines
