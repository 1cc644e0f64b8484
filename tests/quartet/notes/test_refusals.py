"""A report that cannot be true is refused, with the earlier facts that rule it out."""

import pickle

import pytest

import cardrules
from cardrules import CardRulesError, SetupError, present
from cardrules.deduction import Notes, ReportError
from tests.quartet.notes.tables import notes_of, told

ANN = notes_of("A1 A2 B1 C1")
FISH = notes_of("A1 B1", hand_size=2, ask="family", lucky_draw=True)


def refused(notes, *lines):
    notes = told(notes, *lines[:-1])
    with pytest.raises(ReportError) as caught:
        notes.read(lines[-1])
    return caught.value


@pytest.mark.parametrize(
    ("lines", "numbers", "fact"),
    [
        (["ben a1 no"], (), "you were dealt just A1 A1 and A2 A2"),
        (["ben b2 no", "me b1 no"], (), "you were dealt just B1"),
        (["ben b2 no", "cleo b2 no"], (), "Cleo did not"),
        (["ben b2 no", "me b3 no", "ben b2 yes"], (1,), "Ben did not have B2"),
        (["ben b2 no", "me b3 no", "ben b3 yes"], (2,), "Ben asked for B3 B3, and so did not"),
        (["ben b2 yes", "ben c2 no", "cleo b2 yes"], (1,), "Ben handed B2 B2 to Ann"),
        (["ben b2 yes", "ben c2 no", "me b2 no"], (1,), "Ben handed B2 B2 to Ann"),
        (["ben a3 yes", "ben a4 no", "me a1 yes"], (1, 2), "and so had a card of its family"),
        (["ben a3 yes", "ben a4 yes", "lays", "ben a1 no"], (3,), "Ann laid down quartet A"),
        (["ben a3 no", "cleo me c1 yes"], (1,), "Ben did not have A3 A3. It is Ben's turn"),
        (["ben a3 yes", "ben me b1 yes"], (1,), "to Ann. It is Ann's turn"),
        (["ben lays b"], (), "you were dealt just B1"),
    ],
)
def test_a_refusal_names_the_earlier_fact(lines, numbers, fact):
    error = refused(ANN, *lines)
    assert error.contradicts == numbers
    assert fact in str(error)
    assert all(f"report {number}," in str(error) for number in numbers)


def test_a_fact_that_plays_no_part_is_not_named():
    error = refused(ANN, "ben c2 yes", "ben b2 yes", "cleo a3 yes", "ben c3 no", "cleo b2 yes")
    assert error.contradicts == (2,)
    assert "A3" not in str(error) and "C2" not in str(error)


def test_a_hand_that_would_be_too_large_is_found_by_counting():
    notes = notes_of("A1 B1 C1", size=3, any_family=True)
    error = refused(notes, "ben a2 no", "me a3 no", "ben b2 no", "me b3 no")
    assert error.contradicts == (1, 2, 3)
    assert "the number of cards that each player has" in str(error)


def test_a_quartet_that_was_not_reported_is_blamed_later():
    notes = notes_of("A1 A2 A3 B1")
    error = refused(notes, "ben b2 no", "ben lays c")
    assert "After the deal, Ben laid down no quartet C" in str(error)


@pytest.mark.parametrize(
    ("lines", "numbers", "fact"),
    [
        (["ben c no"], (), "dealt no card of family C"),
        (["ben a no", "c1", "me b no"], (), "you were dealt just B1"),
        (["ben a no", "c1", "me c no"], (2,), "you drew C1"),
        (["ben a no", "b1"], (), "you were dealt just B1"),
        (["ben a yes", "a2", "ben a yes"], (2,), "kept none of that family"),
        (["ben a yes", "a2", "gave a3"], (2,), "handed over are A2"),
        (["ben a yes", "gave b2"], (), "B2 B2 is not what was asked for"),
        (["ben a yes", "ben b no"], (), "Which cards did Ben hand over?"),
        (["ben a no", "ben me b yes"], (), "Which card did you draw?"),
        (["ben a no", "gave a2"], (), "if the answer was yes"),
        (["me drew c1"], (), "no card to draw now"),
        (["ben drew c1"], (), "Ben has no card to show"),
        (["ben a no", "c1", "cleo b no", "drew c2"], (), "not what was asked for"),
    ],
)
def test_go_fish_has_refusals_of_its_own(lines, numbers, fact):
    error = refused(FISH, *lines)
    assert error.contradicts == numbers
    assert fact in str(error)


def test_nobody_asks_themselves_or_an_empty_hand():
    assert "must ask another" in str(refused(ANN, "me me a3 no"))
    short = notes_of("A1 B1", families="AB", size=3)
    assert "Ben has no cards" in str(refused(short, "ben a2 yes", "ben b2 yes", "ben a3 no"))


def test_a_refusal_is_english_until_it_is_described_and_can_be_pickled():
    notes = Notes(ANN.deck, 3, 0, ANN.dealt, names=ANN.names, lang="el")
    error = pickle.loads(pickle.dumps(refused(notes, "ben b2 ναι", "cleo b2 ναι")))
    assert str(error).startswith("That cannot be true.") and error.contradicts == (1,)
    assert "Σημείωση 1, Ben" in present.describe(error, lang="el")
    assert "Σημείωση 1, Βάσω" in present.describe(error, names=["Α", "Βάσω", "Γ"], lang="el")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"hand": "A1 A2 B1"}, "dealt 4 cards, not 3"),
        ({"hand": ["A1", "A2", "B1", "a1"]}, "listed twice"),
        ({"hand": ["A1", "A2", "B1", 3]}, "a card"),
        ({"hand": None}, "the cards"),
        ({"seat": 3}, "seat"),
        ({"players": 1}, "players"),
        ({"first": 3}, "first"),
        ({"names": ["Ann"]}, "one for each"),
        ({"rules": "poker"}, "no preset"),
        ({"lang": "xx"}, "lang"),
        ({"deck": "cars"}, "deck"),
    ],
)
def test_no_game_begins_like_this(changes, words):
    with pytest.raises(CardRulesError, match=words):
        Notes(**{"deck": ANN.deck, "players": 3, "seat": 0, "hand": ANN.dealt} | changes)


def test_the_lowest_seats_get_the_extra_cards():
    cars = cardrules.load_deck("cars")
    eleven = [card.code for card in cars.cards[::3]]
    assert Notes(cars, 3, 1, eleven).knowledge().view.hand_sizes == (11, 11, 10)
    with pytest.raises(SetupError) as caught:
        Notes(cars, 3, 2, eleven)
    assert "dealt 10 cards, but the list has 11" in present.describe(caught.value)


@pytest.mark.parametrize("arguments", [(0, 3, "A3", True), (0, 1, 3, True), (0, 1, "A3", "no")])
def test_a_programmers_slip_is_an_error_of_the_library(arguments):
    with pytest.raises(CardRulesError):
        ANN.asked(*arguments[:3], hit=arguments[3])
