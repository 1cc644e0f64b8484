import inspect
import io

import pytest

from cardrules import DeckDecision, DeckError, explain_deck, load_deck

BOATS = "Our boats\nName,Speed (kn),Yard,Note\nGull,12,Syros,\nTern,15,Chios,\nRed card,,,\n"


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


def test_what_is_no_deck_is_an_error():
    with pytest.raises(DeckError, match="no cards"):
        explain_deck(io.StringIO("name,speed\n"))
